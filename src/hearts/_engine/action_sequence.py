"""Legal actions that are too many to build, as a sequence that makes each when it is asked for."""

from __future__ import annotations

import itertools
import math
from collections.abc import Iterator, Sequence
from typing import Protocol, SupportsIndex, overload

from hearts._base.arguments import any_integer
from hearts._model.actions import Action
from hearts._model.cards import Card, CardSet

#: Up to this length the sequence hashes like the tuple that it equals. There can be billions of passes.
_MOST_HASHED = 50_000


class SeatActions(Protocol):
    """One seat's actions, numbered from 0."""

    def size(self) -> int: ...
    def at(self, index: int) -> Action: ...
    def find(self, action: object) -> int | None: ...


def combination(cards: list[Card], count: int, rank: int) -> Iterator[Card]:
    """The `count` of `cards` that come at `rank` in lexicographic order."""
    for position, card in enumerate(cards, start=1):
        if not count:
            return
        with_card = math.comb(len(cards) - position, count - 1)
        if rank < with_card:
            count -= 1
            yield card
        else:
            rank -= with_card


def rank_of(cards: list[Card], picked: CardSet) -> int:
    rank, count = 0, len(picked)
    for position, card in enumerate(cards, start=1):
        if card in picked:
            count -= 1
        elif count:
            rank += math.comb(len(cards) - position, count - 1)
    return rank


class ActionSequence(Sequence[Action]):
    """The options of one seat or more, end to end. It equals a tuple of the same actions."""

    def __init__(self, deed: str, seats: Sequence[SeatActions]) -> None:
        self._deed = deed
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
        number = any_integer(index, "index")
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
        if isinstance(other, ActionSequence) and self._seats == other._seats:
            return True
        if not isinstance(other, ActionSequence | tuple):
            return NotImplemented
        return len(self) == len(other) and all(a == b for a, b in zip(self, other, strict=True))

    def __hash__(self) -> int:
        return hash(tuple(self) if len(self) <= _MOST_HASHED else (len(self), self[0], self[-1]))

    def __repr__(self) -> str:
        return f"<{len(self)} ways to {self._deed}>"
