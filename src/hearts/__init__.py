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
import types as _types
import typing as _typing

from hearts._base import field_docs as _field_docs
from hearts._base.errors import HeartsError, IllegalAction, InvalidPosition, InvalidRules, ParseError
from hearts._match.position import new_position
from hearts._match.rebuilding.observe import observe
from hearts._match.score_sheet import ScoreSheet
from hearts._match.state import State
from hearts._match.view import View
from hearts._model.actions import Action, Bury, Choose, Claim, Decline, Expose, NextHand, Pass, Play, Scatter
from hearts._model.cards import ByCard, Card, CardSet, Rank, Suit
from hearts._model.values import Answer, Choice, Deal, HandResult, PassRequest, Phase, Position, ScoreItem, Trick
from hearts._rulesets.ruleset import Ruleset
from hearts._rulesets.violation import Violation
from hearts.events import Event, RuleEvent

# isort: split
# The rules import the names above from `hearts`, as an outside rule does, so these come last.
from hearts import events, presets, protocols, rules
from hearts._start import new_game

__version__ = "0.3.0"

COMPILED: _typing.Final[bool] = not isinstance(State.apply, _types.FunctionType)
"""Whether the engine was compiled by mypyc. Both builds behave alike."""

__all__ = [
    "COMPILED",
    "Action",
    "Answer",
    "Bury",
    "ByCard",
    "Card",
    "CardSet",
    "Choice",
    "Choose",
    "Claim",
    "Deal",
    "Decline",
    "Event",
    "Expose",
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
    "ScoreSheet",
    "State",
    "Suit",
    "Trick",
    "View",
    "Violation",
    "analysis",
    "bots",
    "catalogue",
    "codec",
    "encoding",
    "events",
    "messages",
    "new_game",
    "new_position",
    "notation",
    "observe",
    "presets",
    "protocols",
    "rules",
    "search",
    "svg",
]

_field_docs.document_fields(__name__, "hearts.events", "hearts.protocols", "hearts.rules")

if _typing.TYPE_CHECKING:
    from hearts import analysis, bots, catalogue, codec, encoding, messages, notation, search, svg
else:

    def __getattr__(name: str) -> object:
        # The tools load on first use, so that a program pays only for those that it needs.
        if name not in __all__:
            raise AttributeError(f"module 'hearts' has no attribute {name!r}")
        return _importlib.import_module(f"hearts.{name}")

    def __dir__() -> list[str]:
        return sorted({*globals(), *__all__})
