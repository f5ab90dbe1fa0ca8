"""Legal actions that are too many to build, as a sequence that makes each when it is asked for."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Protocol, SupportsIndex, overload

from hearts._base.arguments import any_integer
from hearts._model.actions import Action

#: Up to this length the sequence hashes like the tuple that it equals. There can be billions of passes.
_MOST_HASHED = 50_000


class SeatActions(Protocol):
    """One seat's actions, numbered from 0."""

    def size(self) -> int: ...
    def at(self, index: int) -> Action: ...
    def find(self, action: object) -> int | None: ...


class ActionSequence(Sequence[Action]):
    """The actions of one seat or more, end to end. It equals a tuple of the same actions."""

    __slots__ = ("_length", "_seats", "_verb")

    def __init__(self, verb: str, seats: Sequence[SeatActions]) -> None:
        self._verb = verb
        self._seats = seats
        self._length = 0
        for seat in seats:
            self._length += seat.size()

    def __len__(self) -> int:
        return self._length

    @overload
    def __getitem__(self, index: SupportsIndex) -> Action: ...
    @overload
    def __getitem__(self, index: slice) -> Sequence[Action]: ...
    def __getitem__(self, index: SupportsIndex | slice) -> Action | Sequence[Action]:
        if isinstance(index, slice):
            return tuple(self[number] for number in range(len(self))[index])
        number = index if type(index) is int else any_integer(index, "index")
        if number < 0:
            number += self._length
        for seat in self._seats:
            size = seat.size()
            if 0 <= number < size:
                return seat.at(number)
            number -= size
        raise IndexError("action index out of range")

    def _find(self, action: object) -> int | None:
        start = 0
        for seat in self._seats:
            if (index := seat.find(action)) is not None:
                return start + index
            start += seat.size()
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

    def __reduce__(self) -> tuple[object, ...]:
        return ActionSequence, (self._verb, self._seats)

    def __repr__(self) -> str:
        return f"<{len(self)} ways to {self._verb}>"
