"""Counts layouts exactly, and draws from the counts.

Cards that may go to the same places form a group, and places that may hold the same cards form a pool. Sharing
out one group at a time among the pools leaves few enough distinct remainders to count them all.
"""

from __future__ import annotations

import bisect
import math
import random
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple, TypeAlias

from hearts._deduction.matching import bits
from hearts.search._picking import pick

Room: TypeAlias = tuple[int, ...]
#: Given, for each marked set of cards, how many of them each place holds.
Judge: TypeAlias = Callable[[tuple[tuple[int, ...], ...]], bool]


class _Group(NamedTuple):
    cards: int
    pools: tuple[int, ...]


class _Node:
    """The ways to finish a layout, from one step with a given room left in each pool."""

    __slots__ = ("bounds", "branches", "total")

    def __init__(self, total: int = 0) -> None:
        self.total = total
        self.bounds: list[int] = []
        # The group's cards for each pool, the ways to pick them, and what follows.
        self.branches: list[tuple[list[tuple[int, int]], int, _Node]] = []


class Layouts:
    """Every way to fill places of `sizes` with `cards`, each place taking only those in `allowed`.

    With a `judge`, only the layouts that it accepts count. The `marked` sets must be disjoint.
    """

    def __init__(
        self,
        sizes: Sequence[int],
        allowed: Sequence[int],
        cards: int,
        marked: Sequence[int] = (),
        judge: Judge | None = None,
    ) -> None:
        self._marked, self._judge = marked, judge
        self._fixed, self._room, free = _settle(sizes, allowed, cards)
        alike: dict[tuple[int, int], list[int]] = defaultdict(list)
        for place, room in enumerate(self._room):
            if room:
                alike[allowed[place] & free, place if judge else 0].append(place)
        self._pools = list(alike.values())
        self._steps = _steps(free, [cards for cards, _ in alike], marked)
        self._start = tuple(sum(self._room[place] for place in pool) for pool in self._pools)
        self._nodes: dict[tuple[int, Room, tuple[Room, ...]], _Node] = {}
        possible = min(self._room) >= 0 and sum(self._room) == free.bit_count()
        self._root = self._node(0, self._start, ()) if possible else _Node()
        self.total = self._root.total
        if self.total:
            self.total *= math.prod(_ways([self._room[place] for place in pool]) for pool in self._pools)
        self._pool_shares = [[(place, self._room[place]) for place in pool] for pool in self._pools]
        self._sure = [
            sum(group.cards for group in self._steps if group is not None and group.pools == (pool,))
            for pool in range(len(self._pools))
        ]

    def _node(self, step: int, room: Room, marks: tuple[Room, ...]) -> _Node:
        node = self._nodes.get((step, room, marks))
        if node is not None:
            return node
        node = self._nodes[step, room, marks] = _Node(int(step == len(self._steps)))
        if step == len(self._steps):
            return node
        group = self._steps[step]
        if group is None:
            marks = (*marks, room)
            judged = len(marks) == len(self._marked)
            if not judged or self._accepts(marks):
                self._branch(node, [], 1, self._node(step + 1, room, () if judged else marks))
            return node
        later = [each for each in self._steps[step + 1 :] if each is not None]
        least = [
            room[pool] - sum(each.cards.bit_count() for each in later if pool in each.pools) for pool in group.pools
        ]
        for counts in _splits(group.cards.bit_count(), least, [room[pool] for pool in group.pools]):
            shares = [(pool, count) for pool, count in zip(group.pools, counts, strict=True) if count]
            left = list(room)
            for pool, count in shares:
                left[pool] -= count
            self._branch(node, shares, _ways(counts), self._node(step + 1, tuple(left), marks))
        return node

    @staticmethod
    def _branch(node: _Node, shares: list[tuple[int, int]], ways: int, after: _Node) -> None:
        if after.total:
            node.total += ways * after.total
            node.bounds.append(node.total)
            node.branches.append((shares, ways, after))

    def _accepts(self, marks: tuple[Room, ...]) -> bool:
        tallies = []
        for cards, before, after in zip(self._marked, (self._start, *marks), marks, strict=False):
            tally = [(fixed & cards).bit_count() for fixed in self._fixed]
            for pool, (place,) in enumerate(self._pools):
                tally[place] += before[pool] - after[pool]
            tallies.append(tuple(tally))
        return self._judge is None or self._judge(tuple(tallies))

    def draw(self, rng: random.Random) -> list[int]:
        """A uniformly random layout."""
        node = self._root
        path = rng.randrange(node.total)
        pooled = self._sure.copy()
        for group in self._steps:
            shares, _, node = node.branches[bisect.bisect(node.bounds, path)]
            # The branch spans a whole multiple of what follows it, so the remainder is still uniform.
            path %= node.total
            if group is not None and len(group.pools) > 1:
                _share(group.cards, shares, pooled, rng)
        layout = self._fixed.copy()
        for pool, shares in enumerate(self._pool_shares):
            _share(pooled[pool], shares, layout, rng)
        return layout

    def counts(self) -> Iterator[tuple[int, int, int]]:
        """A card, a place, and how many layouts put it there. Those of one card and place are to be added."""
        for place, cards in enumerate(self._fixed):
            yield from ((card, place, self.total) for card in bits(cards))
        reached = {self._root: self.total // self._root.total}
        for group in self._steps:
            placed = [0] * len(self._pools)
            following: dict[_Node, int] = defaultdict(int)
            for node, paths in reached.items():
                for shares, ways, after in node.branches:
                    following[after] += paths * ways
                    for pool, count in shares:
                        placed[pool] += paths * ways * after.total * count
            reached = following
            if group is not None:
                for pool in group.pools:
                    for place in self._pools[pool]:
                        each = placed[pool] * self._room[place] // (self._start[pool] * group.cards.bit_count())
                        yield from ((card, place, each) for card in bits(group.cards))


def _settle(sizes: Sequence[int], allowed: Sequence[int], cards: int) -> tuple[list[int], list[int], int]:
    """Put down the cards that only one place has room for. Returns them, the room left, and the other cards."""
    fixed, room = [0] * len(sizes), list(sizes)
    while True:
        once = twice = 0
        for place, may in enumerate(allowed):
            if room[place] > 0:
                twice |= once & may
                once |= may
        forced = cards & once & ~twice
        if not forced:
            return fixed, room, cards
        cards &= ~forced
        for place, may in enumerate(allowed):
            if room[place] > 0:
                fixed[place] |= forced & may
                room[place] -= (forced & may).bit_count()


def _steps(cards: int, pools: list[int], marked: Sequence[int]) -> list[_Group | None]:
    """The groups of each marked set, followed by None, and then the rest. The tightest come first."""
    steps: list[_Group | None] = []
    for number, part in enumerate([*marked, cards & ~sum(marked)]):
        groups: dict[tuple[int, ...], list[int]] = defaultdict(list)
        for card in bits(cards & part):
            groups[tuple([pool for pool, may in enumerate(pools) if may & card])].append(card)
        steps += [_Group(sum(groups[key]), key) for key in sorted(groups, key=lambda key: (len(key), len(groups[key])))]
        if number < len(marked):
            steps.append(None)
    return steps


def _splits(count: int, least: list[int], most: list[int]) -> Iterator[list[int]]:
    if not most:
        if not count:
            yield []
        return
    spare = count - sum(max(0, each) for each in least[1:])
    for first in range(max(0, least[0], count - sum(most[1:])), min(most[0], spare) + 1):
        for rest in _splits(count - first, least[1:], most[1:]):
            yield [first, *rest]


def _ways(counts: Sequence[int]) -> int:
    return math.factorial(sum(counts)) // math.prod(map(math.factorial, counts))


def _share(cards: int, shares: list[tuple[int, int]], piles: list[int], rng: random.Random) -> None:
    for pile, count in shares:
        picked = pick(cards, count, rng)
        piles[pile] += picked
        cards -= picked
