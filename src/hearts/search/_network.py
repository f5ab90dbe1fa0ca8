"""A maximum flow, for networks of a few dozen edges."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Hashable
from typing import TypeAlias

Flow: TypeAlias = dict[tuple[Hashable, Hashable], int]


class Network:
    def __init__(self) -> None:
        self._spare: dict[Hashable, dict[Hashable, int]] = defaultdict(dict)
        self._total = 0
        self.flow: Flow = defaultdict(int)

    def add(self, start: Hashable, end: Hashable, capacity: int) -> None:
        self._spare[start][end] = self._spare[start].get(end, 0) + capacity
        self._spare[end].setdefault(start, 0)

    def push(self, source: Hashable, sink: Hashable) -> int:
        """Send all that still fits, and return the total sent so far."""
        while self._send_one(source, sink, {source}):
            self._total += 1
        return self._total

    def _send_one(self, node: Hashable, sink: Hashable, seen: set[Hashable]) -> bool:
        if node == sink:
            return True
        for other, spare in self._spare[node].items():
            if spare > 0 and other not in seen:
                seen.add(other)
                if self._send_one(other, sink, seen):
                    self._spare[node][other] -= 1
                    self._spare[other][node] += 1
                    self.flow[node, other] += 1
                    self.flow[other, node] -= 1
                    return True
        return False
