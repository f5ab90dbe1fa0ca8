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

from hearts._base.errors import HeartsError, IllegalAction, InvalidPosition, InvalidRules, ParseError
from hearts._engine.hot import masks as _masks
from hearts._match.state import State
from hearts._model.actions import Action, Choose, Decline, NextHand, Pass, Play, Scatter
from hearts._model.cards import ByCard, Card, CardSet, Rank, Suit
from hearts._model.values import Choice, Deal, HandResult, PassRequest, Phase, Position, ScoreItem, Trick
from hearts._rulesets.ruleset import Ruleset
from hearts._rulesets.violation import Violation

__version__ = "0.1.0"

COMPILED: _typing.Final[bool] = _masks.COMPILED
"""Whether the hot modules were compiled by mypyc. Both builds behave alike."""

__all__ = [
    "COMPILED",
    "Action",
    "ByCard",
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
    from hearts import catalogue, codec, events, presets, protocols, rules, search, svg
    from hearts._match.view import View
    from hearts._start import new_game, new_position
    from hearts.events import Event, RuleEvent
else:
    # These load on first use, so that a program pays only for what it needs.
    _LATE = {
        "new_game": "_start",
        "new_position": "_start",
        "View": "_match.view",
        "Event": "events",
        "RuleEvent": "events",
    }

    def __getattr__(name: str) -> object:
        if name not in __all__:
            raise AttributeError(f"module 'hearts' has no attribute {name!r}")
        module = _importlib.import_module(f"hearts.{_LATE.get(name, name)}")
        globals()[name] = getattr(module, name) if name in _LATE else module
        return globals()[name]

    def __dir__() -> list[str]:
        return sorted({*globals(), *__all__})
