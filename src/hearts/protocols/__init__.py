"""What a rule module is made of. The built-in modules use nothing else.

A module is a frozen attrs class that extends one of the protocols here and answers its questions. It keeps no
state and never sees a hand, so it cannot leak a card.
"""

from hearts._language.wording import Text
from hearts.protocols._base import Fault, Rule
from hearts.protocols._dealing import CardValueRule, DealingRule
from hearts.protocols._declaring import DeclaringRule
from hearts.protocols._match import EndingRule, HandRule, NextDealerRule, ResetRule, Standing, WinRule
from hearts.protocols._passing import PassBan, PassingRule, PassPlan, PassSchedule
from hearts.protocols._play import Opening, OpeningRule, PlayRule, Restriction, Turn
from hearts.protocols._scoring import Scorer, ScoringRule, Tally
from hearts.protocols._table import HandInfo, Table
from hearts.protocols._tricks import ShortcutRule, TrickRule

__all__ = [
    "CardValueRule",
    "DealingRule",
    "DeclaringRule",
    "EndingRule",
    "Fault",
    "HandInfo",
    "HandRule",
    "NextDealerRule",
    "Opening",
    "OpeningRule",
    "PassBan",
    "PassPlan",
    "PassSchedule",
    "PassingRule",
    "PlayRule",
    "ResetRule",
    "Restriction",
    "Rule",
    "Scorer",
    "ScoringRule",
    "ShortcutRule",
    "Standing",
    "Table",
    "Tally",
    "Text",
    "TrickRule",
    "Turn",
    "WinRule",
]
