"""The built-in rule modules. Combine them with :meth:`hearts.Ruleset.with_rules`."""

from hearts.rules._auction import Auction
from hearts.rules._dealing import Anticlockwise, Partnerships, Players, QueenTakerDeals, RemoveCards
from hearts.rules._decks import Cancellation, Decks, Jokers
from hearts.rules._drawing import DrawToFollow, Stock
from hearts.rules._ending import FixedHands, PlayTo
from hearts.rules._exposing import Exposing
from hearts.rules._kitty import Kitty
from hearts.rules._leading import BreakHearts, DealersLeftLeads, LowestClubLeads, QueenTakerLeads
from hearts.rules._moon import AllHearts, Moon, Sun
from hearts.rules._nines import DoubleNines
from hearts.rules._pass_cycle import PassCycle
from hearts.rules._passing import OptionalPassing, Unpassable
from hearts.rules._playing import ForceDiscard, ForceQueen, NoPointsOnFirstTrick, QueenAfterHearts
from hearts.rules._points import CardPoints, Doubler, HeartPoints, NoTrickBonus
from hearts.rules._resetting import ResetOnExact
from hearts.rules._shortcuts import Claims, EndEarly
from hearts.rules._up_and_down import UpAndDown
from hearts.rules._winning import MoonWins

__all__ = [
    "AllHearts",
    "Anticlockwise",
    "Auction",
    "BreakHearts",
    "Cancellation",
    "CardPoints",
    "Claims",
    "DealersLeftLeads",
    "Decks",
    "DoubleNines",
    "Doubler",
    "DrawToFollow",
    "EndEarly",
    "Exposing",
    "FixedHands",
    "ForceDiscard",
    "ForceQueen",
    "HeartPoints",
    "Jokers",
    "Kitty",
    "LowestClubLeads",
    "Moon",
    "MoonWins",
    "NoPointsOnFirstTrick",
    "NoTrickBonus",
    "OptionalPassing",
    "Partnerships",
    "PassCycle",
    "PlayTo",
    "Players",
    "QueenAfterHearts",
    "QueenTakerDeals",
    "QueenTakerLeads",
    "RemoveCards",
    "ResetOnExact",
    "Stock",
    "Sun",
    "Unpassable",
    "UpAndDown",
]
