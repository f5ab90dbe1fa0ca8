"""Maximum flow by the Ford-Fulkerson method, for networks of a few dozen edges."""

from __future__ import annotations

from typing import final


@final
class FlowNetwork:
    """A directed graph with capacities, and the flow sent through it so far. Its nodes are numbered from 0."""

    def __init__(self, nodes: int) -> None:
        self._residual: list[dict[int, int]] = [{} for _ in range(nodes)]
        self._total = 0
        #: How many edges have been added or looked at.
        self.work = nodes

    def add(self, start: int, end: int, capacity: int) -> None:
        self._residual[start][end] = self._residual[start].get(end, 0) + capacity
        self._residual[end].setdefault(start, 0)
        self.work += 2

    def flow(self, start: int, end: int) -> int:
        """What has been sent from `start` to `end`. No edge may have been added in the other direction."""
        return self._residual[end].get(start, 0)

    def push(self, source: int, sink: int, most: int) -> bool:
        """Send more, until `most` have been sent in all. Returns whether they could be."""
        while self._total < most:
            sent = self._send(source, sink, most - self._total, {source})
            if not sent:
                return False
            self._total += sent
        return True

    def _send(self, node: int, sink: int, most: int, seen: set[int]) -> int:
        """Send up to `most` along one augmenting path from `node`. Returns how much was sent."""
        edges = self._residual[node]
        self.work += 2 + len(edges)
        for other in (sink,) if edges.get(sink) else edges:
            spare = edges[other]
            if spare and other not in seen:
                seen.add(other)
                sent = min(most, spare) if other == sink else self._send(other, sink, min(most, spare), seen)
                if sent:
                    edges[other] -= sent
                    self._residual[other][node] += sent
                    return sent
        return 0
