"""Turns a set of legal cards into `Play` actions, which are all made beforehand."""

from __future__ import annotations

from typing import TYPE_CHECKING, Final

from hearts._actions import Play
from hearts._cards import CARDS
from hearts._engine.hot.masks import MAX_PLAYERS

if TYPE_CHECKING:
    from mypy_extensions import i64

PLAYS: Final = [[Play(seat, card) for card in CARDS] for seat in range(MAX_PLAYERS)]


def list_plays(seat: i64, cards: i64) -> tuple[Play, ...]:
    plays, found = PLAYS[seat], []
    while cards:
        lowest: int = cards & -cards
        found.append(plays[lowest.bit_length() - 1])
        cards &= cards - 1
    return tuple(found)


def _subsets(seat: int, first: int, count: int) -> list[tuple[Play, ...]]:
    """The plays for every set of the `count` cards from index `first`, by mask."""
    table: list[tuple[Play, ...]] = [()]
    for play in PLAYS[seat][first : first + count]:
        table += [(*plays, play) for plays in table]
    return table


# The interpreter looks plays up faster than it lists them. Each seat's tables are filled on first use, and are
# small enough to stay in the processor's cache, which one table for a whole suit is not.
_BY_BYTE: Final[list[list[list[tuple[Play, ...]]]]] = [[] for _ in range(MAX_PLAYERS)]
BY_SUIT: Final[list[list[tuple[int, list[tuple[Play, ...]], list[tuple[Play, ...]]]]]] = [
    [] for _ in range(MAX_PLAYERS)
]


def look_up_plays(seat: int, cards: int) -> tuple[Play, ...]:
    if not _BY_BYTE[seat]:
        halves = [(first, _subsets(seat, first, 7), _subsets(seat, first + 7, 6)) for first in range(0, 52, 13)]
        # Indexed by the `bit_length` of any cards of the suit.
        BY_SUIT[seat] = [halves[(length - 1) // 13] for length in range(53)]
        _BY_BYTE[seat] = [_subsets(seat, first, 8) for first in range(0, 52, 8)]
    t0, t1, t2, t3, t4, t5, t6 = _BY_BYTE[seat]
    b0, b1, b2, b3, b4, b5, b6 = cards.to_bytes(7, "little")
    return t0[b0] + t1[b1] + t2[b2] + t3[b3] + t4[b4] + t5[b5] + t6[b6]
