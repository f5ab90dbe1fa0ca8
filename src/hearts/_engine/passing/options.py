"""Every legal pass as a sequence, without building them all."""

from __future__ import annotations

import itertools
import math
from collections.abc import Iterator, Sequence
from typing import NamedTuple, SupportsIndex, overload

from hearts._base.arguments import integer
from hearts._model.actions import Action, Decline, Pass, PassAction, Scatter
from hearts._model.cards import Card, CardSet
from hearts.protocols import PassPlan


class SeatOptions(NamedTuple):
    """One seat's passes in lexicographic order, then its decline."""

    seat: int
    cards: CardSet
    plan: PassPlan
    may_decline: bool

    def _ways(self) -> list[int]:
        """In how many ways each parcel can be picked from what the earlier ones left."""
        each = self.plan.count
        return [math.comb(len(self.cards) - gone, each) for gone in range(0, self.plan.total, each)]

    def size(self) -> int:
        return math.prod(self._ways()) + self.may_decline

    def at(self, index: int) -> PassAction:
        ways = self._ways()
        block = math.prod(ways)
        if index == block:
            return Decline(self.seat)
        left, picks = self.cards, []
        for count in ways:
            block //= count
            rank, index = divmod(index, block)
            picks.append(CardSet(_combination(list(left), self.plan.count, rank)))
            left -= picks[-1]
        return pass_action(self.plan, self.seat, picks)

    def find(self, action: object) -> int | None:
        if not isinstance(action, Pass | Scatter | Decline) or action.seat != self.seat:
            return None
        if isinstance(action, Decline):
            return self.size() - 1 if self.may_decline else None
        if isinstance(action, Scatter) != (self.plan.kind == "scatter"):
            return None
        picks = [action.cards]
        if isinstance(action, Scatter):
            if set(action.parcels) != set(self.plan.recipients(self.seat)):
                return None
            picks = [action.parcels[seat] for seat in self.plan.recipients(self.seat)]
        left, index = self.cards, 0
        for cards, count in zip(picks, self._ways(), strict=True):
            if len(cards) != self.plan.count or not cards <= left:
                return None
            index = index * count + _rank(list(left), cards)
            left -= cards
        return index


def pass_action(plan: PassPlan, seat: int, picks: Sequence[CardSet]) -> Pass | Scatter:
    """The action that sends `picks`, one per route or one into the mix."""
    if plan.kind == "scatter":
        return Scatter(seat, dict(zip(plan.recipients(seat), picks, strict=True)))
    return Pass(seat, picks[0])


def _combination(cards: list[Card], count: int, rank: int) -> Iterator[Card]:
    for position, card in enumerate(cards, start=1):
        if not count:
            return
        with_card = math.comb(len(cards) - position, count - 1)
        if rank < with_card:
            count -= 1
            yield card
        else:
            rank -= with_card


def _rank(cards: list[Card], picked: CardSet) -> int:
    rank, count = 0, len(picked)
    for position, card in enumerate(cards, start=1):
        if card in picked:
            count -= 1
        elif count:
            rank += math.comb(len(cards) - position, count - 1)
    return rank


class PassOptions(Sequence[Action]):
    """The options of one seat or more, end to end. It equals a tuple of the same actions."""

    def __init__(self, seats: Sequence[SeatOptions]) -> None:
        self._seats = tuple(seats)
        self._starts = list(itertools.accumulate((seat.size() for seat in seats), initial=0))

    def __len__(self) -> int:
        return self._starts[-1]

    @overload
    def __getitem__(self, index: SupportsIndex) -> Action: ...
    @overload
    def __getitem__(self, index: slice) -> Sequence[Action]: ...
    def __getitem__(self, index: SupportsIndex | slice) -> Action | Sequence[Action]:
        if isinstance(index, slice):
            return tuple(self[number] for number in range(len(self))[index])
        number = integer(index, "index")
        if number < 0:
            number += len(self)
        for seat, (start, stop) in zip(self._seats, itertools.pairwise(self._starts), strict=True):
            if start <= number < stop:
                return seat.at(number - start)
        raise IndexError("action index out of range")

    def _find(self, action: object) -> int | None:
        for seat, start in zip(self._seats, self._starts, strict=False):
            if (index := seat.find(action)) is not None:
                return start + index
        return None

    def __contains__(self, action: object) -> bool:
        return self._find(action) is not None

    def index(self, value: object, start: int = 0, stop: int | None = None) -> int:
        found = self._find(value)
        if found is None or found not in range(len(self))[start:stop]:
            raise ValueError("the action is not among the legal actions")
        return found

    def count(self, value: object) -> int:
        return int(value in self)

    def __eq__(self, other: object) -> bool:
        if isinstance(other, PassOptions) and self._seats == other._seats:
            return True
        if not isinstance(other, PassOptions | tuple):
            return NotImplemented
        return len(self) == len(other) and all(a == b for a, b in zip(self, other, strict=True))

    def __repr__(self) -> str:
        return f"<{len(self)} ways to pass>"
