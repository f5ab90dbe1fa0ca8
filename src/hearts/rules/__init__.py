"""The built-in rule modules. Combine them with :meth:`hearts.Ruleset.with_rules`."""

from hearts.rules._dealing import Kitty, Partnerships, Players, RemoveCards, Stock
from hearts.rules._ending import FixedHands, PlayTo, ResetOnExact
from hearts.rules._leading import BreakHearts, DealersLeftLeads, LowestClubLeads
from hearts.rules._moon import Moon, Sun
from hearts.rules._passing import OptionalPassing, PassCycle, Unpassable
from hearts.rules._playing import ForceQueen, NoPointsOnFirstTrick
from hearts.rules._points import CardPoints, HeartPoints, NoTrickBonus

__all__ = [
    "BreakHearts",
    "CardPoints",
    "DealersLeftLeads",
    "FixedHands",
    "ForceQueen",
    "HeartPoints",
    "Kitty",
    "LowestClubLeads",
    "Moon",
    "NoPointsOnFirstTrick",
    "NoTrickBonus",
    "OptionalPassing",
    "Partnerships",
    "PassCycle",
    "PlayTo",
    "Players",
    "RemoveCards",
    "ResetOnExact",
    "Stock",
    "Sun",
    "Unpassable",
]
