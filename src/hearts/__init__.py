"""The rules of the card game Hearts: an immutable, typed game state, and house rules that compose.

>>> import random
>>> import hearts
>>> state = hearts.new_game(hearts.presets.STANDARD, seed=7)
>>> while not state.is_over:
...     state = state.apply(random.choice(state.legal_actions()))
>>> max(state.scores) >= 100
True
"""

import importlib as _importlib
import typing as _typing

from hearts._actions import Action, Choose, Decline, NextHand, Pass, Play, Scatter
from hearts._cards import Card, CardSet, Rank, Suit
from hearts._engine import hot as _hot
from hearts._errors import HeartsError, IllegalAction, InvalidPosition, InvalidRules, ParseError
from hearts._ruleset import Ruleset
from hearts._state import State
from hearts._values import Choice, Deal, HandResult, PassRequest, Phase, Position, ScoreItem, Trick
from hearts._violation import Violation

# The built-in rules import the names above from here, as an outside rule does.
# isort: split
from hearts import presets, protocols, rules
from hearts._start import new_game, new_position

__version__ = "0.1.0"

COMPILED: _typing.Final[bool] = _hot.COMPILED
"""Whether the hot modules were compiled by mypyc. Both builds behave alike."""

__all__ = [
    "COMPILED",
    "Action",
    "Card",
    "CardSet",
    "Choice",
    "Choose",
    "Deal",
    "Decline",
    "Event",
    "HandResult",
    "HeartsError",
    "IllegalAction",
    "InvalidPosition",
    "InvalidRules",
    "NextHand",
    "ParseError",
    "Pass",
    "PassRequest",
    "Phase",
    "Play",
    "Position",
    "Rank",
    "RuleEvent",
    "Ruleset",
    "Scatter",
    "ScoreItem",
    "State",
    "Suit",
    "Trick",
    "View",
    "Violation",
    "catalogue",
    "codec",
    "events",
    "new_game",
    "new_position",
    "presets",
    "protocols",
    "rules",
    "search",
    "svg",
]

if _typing.TYPE_CHECKING:
    from hearts import catalogue, codec, events, search, svg
    from hearts._view import View
    from hearts.events import Event, RuleEvent
else:
    # A program that only plays never pays for importing these.
    _LATE_NAMES = {"View": "hearts._view", "Event": "hearts.events", "RuleEvent": "hearts.events"}
    _LATE_MODULES = ("catalogue", "codec", "events", "search", "svg")

    def __getattr__(name: str) -> object:
        if name in _LATE_MODULES:
            return _importlib.import_module(f"hearts.{name}")
        if name in _LATE_NAMES:
            return getattr(_importlib.import_module(_LATE_NAMES[name]), name)
        raise AttributeError(f"module 'hearts' has no attribute {name!r}")

    def __dir__() -> list[str]:
        return sorted({*globals(), *_LATE_NAMES, *_LATE_MODULES})
