"""A maximum flow, for networks of a few dozen edges."""

from __future__ import annotations

from typing import final


@final
class Network:
    """Its nodes are numbered from 0."""

    def __init__(self, nodes: int) -> None:
        self._spare: list[dict[int, int]] = [{} for _ in range(nodes)]
        self._total = 0
        #: How many edges have been added or looked at.
        self.work = nodes

    def add(self, start: int, end: int, capacity: int) -> None:
        self._spare[start][end] = self._spare[start].get(end, 0) + capacity
        self._spare[end].setdefault(start, 0)
        self.work += 2

    def flow(self, start: int, end: int) -> int:
        """What has been sent along an edge that has no opposite."""
        return self._spare[end].get(start, 0)

    def push(self, source: int, sink: int, most: int) -> bool:
        """Send more, until `most` have been sent in all. Returns whether they could be."""
        while self._total < most:
            sent = self._send(source, sink, most - self._total, {source})
            if not sent:
                return False
            self._total += sent
        return True

    def _send(self, node: int, sink: int, most: int, seen: set[int]) -> int:
        edges = self._spare[node]
        self.work += 2 + len(edges)
        for other in (sink,) if edges.get(sink) else edges:
            spare = edges[other]
            if spare and other not in seen:
                seen.add(other)
                sent = min(most, spare) if other == sink else self._send(other, sink, min(most, spare), seen)
                if sent:
                    edges[other] -= sent
                    self._spare[other][node] += sent
                    return sent
        return 0
