"""Reads and checks a hand's number, its dealer and the totals before it."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from typing import SupportsIndex

from hearts._base.arguments import integer
from hearts._base.words import listed
from hearts._validation.lists import integers
from hearts._validation.seats import per_seat_problems, seat_problems
from hearts.protocols import HandInfo, Table

#: This leaves any total or hand number room to grow, and still fit a JavaScript number.
_LARGEST = 10**15


class Default(int):
    """An argument's default, which `is` can tell from the same number given on purpose."""


FIRST_HAND: int = Default(1)


def hand_info(
    table: Table, hand_number: SupportsIndex, dealer: SupportsIndex, scores: Iterable[SupportsIndex] | None
) -> HandInfo:
    """A `HandInfo` from a caller's arguments. Only their types are checked."""
    totals = (0,) * table.players if scores is None else integers(scores, "scores")
    return HandInfo(table, integer(hand_number, "hand_number"), integer(dealer, "dealer"), totals)


def info_problems(info: HandInfo) -> Iterator[str]:
    if not 1 <= info.hand_number <= _LARGEST:
        yield f"hand_number must be 1 to 10**15, not {info.hand_number}."
    yield from seat_problems(info.table, "dealer", info.dealer)
    yield from score_problems(info.table, "scores", info.scores)


def score_problems(table: Table, name: str, scores: tuple[int, ...]) -> Iterator[str]:
    """What is wrong with `scores` as a number of points for each seat, whether in one hand or in the match."""
    if len(scores) != table.players:
        yield from per_seat_problems(table, **{name: scores})
    if scores and max(map(abs, scores)) > _LARGEST:
        yield f"{name} must be within ±10**15."
    if table.pooled and len(scores) == table.players:
        for seats in table.scorers:
            if len({scores[seat] for seat in seats}) > 1:
                yield f"Seats {listed(seats)} pool their points, so their {name} must be equal."
