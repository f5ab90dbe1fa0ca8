"""The transposition table: what the search has proved about the positions that it has met."""

from __future__ import annotations

from collections.abc import Hashable
from typing import final

from hearts._solver.interrupts import allow_interrupts
from hearts._solver.outlook import INFINITY, Outlooks


@final
class Bounds:
    """The least and the most that a position can cost."""

    __slots__ = ("least", "most")

    def __init__(self) -> None:
        self.least = -INFINITY
        self.most = INFINITY

    def narrow(self, result: int, is_upper_bound: bool) -> None:
        if is_upper_bound:
            self.most = result
        else:
            self.least = result


@final
class TranspositionTable:
    """Keeps the `Bounds` of each position searched.

    It is emptied when it and the `outlooks` hold about `most_bytes`, so memory is bounded under any budget.
    """

    def __init__(self, outlooks: Outlooks, most_bytes: int) -> None:
        self._outlooks, self._most_bytes = outlooks, most_bytes
        self._partitions: dict[int, dict[Hashable, Bounds]] = {}
        self._bytes = 0

    def bounds(self, partition: int, key: Hashable, size: int) -> Bounds:
        """The entry for `key` in that partition of the table. A new one takes about `size` bytes."""
        entries = self._partitions.get(partition)
        if entries is None:
            entries = self._partitions[partition] = {}
        found = entries.get(key)
        if found is None:
            found = entries[key] = Bounds()
            self._bytes += size
            allow_interrupts()
            if self._bytes + self._outlooks.bytes > self._most_bytes:
                self._partitions, self._bytes = {}, 0
                self._outlooks.clear()
        return found
