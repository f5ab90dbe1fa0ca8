"""Hands and matches as text that people can read, post and type.

The text shows every hand as it was dealt, so give it to the players only once the hand is over.

>>> from hearts import notation
>>> state = notation.read('''
...     Leader: P0
...     P0: 9H 5C
...     P1: KC 4D
...     P2: 2D 3D
...     P3: AS QS
...     1. P0: 5C KC 2D QS
...     2. P1: 4D 3D AS 9H
... ''')
>>> state.scores
(0, 14, 0, 0)
>>> print(notation.write(state).splitlines()[-1])
Score: 0 14 0 0
"""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from typing import SupportsIndex

from hearts._base.arguments import in_order, instance, integer
from hearts._base.errors import HeartsError
from hearts._match.state import State
from hearts.codec._registry import rule_classes
from hearts.codec._text import MAX_BYTES
from hearts.notation import _errors, _reading, _writing
from hearts.protocols import Rule

__all__ = ["names", "read", "write"]


def write(state: State, *, hand: SupportsIndex | None = None, names: Sequence[str] | None = None) -> str:
    """The match as far as `state`. It never holds the seed or a later deal.

    :param hand: Write only the hand with this number, with its dealer and the totals before it.
    :param names: A name for each seat. Any text will do.
    :raises HeartsError: if `hand` is not in the state's history, `names` does not fit the table, or the text would
        be too large for :func:`read`.
    """
    players = instance(state, State, "state").ruleset.players
    if names is not None:
        names = [instance(name, str, "each of names") for name in in_order(names, "names")]
        if len(names) != players:
            raise HeartsError(f"names must have one name for each of the {players} seats, not {len(names)}")
    lines = _writing.match_lines(state, None if hand is None else integer(hand, "hand"), names)
    text = "".join(f"{line}\n" for line in lines)
    if len(text.encode()) > MAX_BYTES:
        raise HeartsError("This would be over 16 MiB, which read() refuses. Write one hand at a time.")
    return text


def read(text: str | bytes, *, extra_rules: Iterable[type[Rule]] = ()) -> State:
    """The state after the text's last line, with its ruleset, results and history. Every move and score is checked.

    Later hands come from a new secret seed, so two readings of one text are not equal states.

    :param text: At most 16 MiB. Bytes may be UTF-8, UTF-16 or UTF-32.
    :param extra_rules: The classes of any outside rules that the text may name.
    :raises ParseError: with the line and the cause, if the text cannot be read or cannot have happened.
    """
    known = rule_classes(extra_rules)
    with _errors.as_parse_errors():
        return _reading.state_in(text, known)


def names(text: str | bytes) -> tuple[str, ...] | None:
    """The players' names in `text`, by seat, or ``None`` if it has none. Its deals and moves are not checked.

    >>> from hearts import notation
    >>> notation.names('Names: Ann, Bo, "Cy, Jr.", Di')
    ('Ann', 'Bo', 'Cy, Jr.', 'Di')

    :raises ParseError: with the line, if the tags cannot be read.
    """
    with _errors.as_parse_errors():
        return _reading.names_in(text)
