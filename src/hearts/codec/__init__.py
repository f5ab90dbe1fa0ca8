"""JSON for states, views, score sheets, rulesets, actions, events and violations.

A saved state holds every secret: all the hands, and the seed of the deals to come. Send clients their views.

>>> import hearts
>>> from hearts import codec
>>> print(codec.dumps(hearts.Play(0, "QS")))
{"format": 1, "kind": "action", "type": "play", "seat": 0, "card": "QS"}
>>> state = hearts.new_game(seed=7)
>>> codec.loads(codec.dumps(state), hearts.State) == state
True
"""

from __future__ import annotations

from collections.abc import Iterable
from typing import Any, cast, overload

from typing_extensions import TypeForm, TypeVar

from hearts._base.errors import ParseError
from hearts._match.score_sheet import ScoreSheet
from hearts._match.state import State
from hearts._match.view import View
from hearts._model.actions import Action
from hearts._rulesets.ruleset import Ruleset
from hearts._rulesets.violation import Violation
from hearts.codec import _text
from hearts.codec._documents import document_for, document_of_kind
from hearts.codec._registry import rule_classes
from hearts.events import Event
from hearts.protocols import Rule

__all__ = ["dumps", "from_data", "loads", "schema", "to_data"]

_T = TypeVar("_T", bound=State | View | ScoreSheet | Ruleset | Action | Event | Violation, default=Action | Event)


def dumps(value: State | View | ScoreSheet | Ruleset | Action | Event | Violation) -> str:
    """`value` as JSON text, laid out for a person to read.

    :raises HeartsError: if the text would be too large for :func:`loads`.
    """
    return _text.within_limit(document_for(value).text(value))


# The first overload, and the default of `_T`, are for type checkers that do not know `TypeForm`.
@overload
def loads(text: str | bytes, kind: type[_T], *, extra_rules: Iterable[type[Rule]] = ()) -> _T: ...
@overload
def loads(text: str | bytes, kind: TypeForm[_T], *, extra_rules: Iterable[type[Rule]] = ()) -> _T: ...
def loads(text: str | bytes, kind: TypeForm[_T], *, extra_rules: Iterable[type[Rule]] = ()) -> _T:
    """Read and validate JSON text. Nothing that it names is imported, evaluated or unpickled.

    :param text: At most 16 MiB, nested at most 32 deep. Bytes may be UTF-8, UTF-16 or UTF-32.
    :param kind: ``State``, ``View``, ``ScoreSheet``, ``Ruleset``, ``Action``, ``Event`` or ``Violation``.
    :param extra_rules: The classes of any outside rules that the text may name.
    :raises HeartsError: saying where and why. It is a :exc:`~hearts.ParseError`, unless the text reads well and
        holds rules that cannot be played or a position that is impossible.
    """
    return from_data(_text.read(text), kind, extra_rules=extra_rules)


def to_data(value: State | View | ScoreSheet | Ruleset | Action | Event | Violation) -> dict[str, Any]:
    """`value` as plain dicts and lists, to put inside a larger JSON message."""
    return document_for(value).write(value)


@overload
def from_data(data: object, kind: type[_T], *, extra_rules: Iterable[type[Rule]] = ()) -> _T: ...
@overload
def from_data(data: object, kind: TypeForm[_T], *, extra_rules: Iterable[type[Rule]] = ()) -> _T: ...
def from_data(data: object, kind: TypeForm[_T], *, extra_rules: Iterable[type[Rule]] = ()) -> _T:
    """Like :func:`loads`, for JSON that has been parsed already. It has no limit on size."""
    document = document_of_kind(kind)
    value = document.read(data, rule_classes(extra_rules))
    if isinstance(kind, type) and not isinstance(value, kind):
        raise ParseError(f"type: Expected a {kind.__name__}, but found a {type(value).__name__}.")
    return cast(_T, value)


def schema(
    kind: TypeForm[State | View | ScoreSheet | Ruleset | Action | Event | Violation], *, inline: bool = False
) -> dict[str, Any]:
    """The JSON Schema (draft 2020-12) of what :func:`dumps` writes for `kind`.

    :param inline: Write each definition where it is used. The schema is then longer, but has no references, so it
        can go anywhere inside another schema or an OpenAPI document.
    """
    return document_of_kind(kind).schema(inline=inline)
