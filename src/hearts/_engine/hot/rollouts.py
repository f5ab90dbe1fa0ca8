"""Random play to the end of the hand."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING, final

from hearts._engine.hot.masks import count_cards
from hearts._engine.hot.play import Moment, step
from hearts._engine.hot.points import plain_points

if TYPE_CHECKING:
    from mypy_extensions import i64


@final
class Dice:
    """Unbiased small random numbers, from bytes that are fetched in bulk."""

    __slots__ = ("_bytes", "_fetch", "_used")

    def __init__(self, fetch: Callable[[], bytes]) -> None:
        self._fetch = fetch
        self._bytes = b""
        self._used: i64 = 0

    def below(self, bound: i64) -> i64:
        """One of 0 to `bound` - 1, where `bound` is 256 at most."""
        while True:
            if self._used == len(self._bytes):
                self._bytes = self._fetch()
                self._used = 0
            byte: i64 = self._bytes[self._used]
            self._used += 1
            number = byte % bound
            # The last run of `bound` values is cut short at 256, and would favour the low numbers.
            if byte - number + bound <= 256:
                return number


def _play_out(moment: Moment, dice: Dice) -> Moment:
    while cards := moment[4]:
        if cards & (cards - 1):
            for _skipped in range(dice.below(count_cards(cards))):
                cards &= cards - 1
        moment = step(moment, cards & -cards)
    return moment


def sum_playouts(start: Moment, kitty: int, count: int, dice: Dice, score: Callable[[Moment], list[int]]) -> list[int]:
    """Each seat's points, summed over `count` random playouts. `score` scores the hands that need a rule asked."""
    totals = [0] * start[0].setting.masks.players
    for _ in range(count):
        end = _play_out(start, dice)
        points = plain_points(end[0], kitty)
        if points is None:
            points = score(end)
        for seat in range(len(totals)):
            totals[seat] += points[seat]
    return totals
