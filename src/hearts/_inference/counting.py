"""Counts layouts exactly, and draws from the counts.

Cards that may go to the same places form a group, and places that may hold the same cards form a pool. Each step
gives one pool its share of one group. That leaves few enough distinct remainders to count the ways to each of them.

A *remainder* is one integer: the cards left of the group in its lowest bits, and then the room left in each pool.
"""

from __future__ import annotations

import math
import random
from collections.abc import Callable, Iterator
from typing import Final, TypeAlias, final

from hearts._inference.budget import Budget
from hearts._inference.random_draws import below, pick

#: For each marked set of cards, how many of them each place holds.
Tallies: TypeAlias = tuple[tuple[int, ...], ...]

_LEFT_BITS: Final = 7
_LEFT: Final = (1 << _LEFT_BITS) - 1
_CHOOSE: Final = [[math.comb(size, count) for count in range(size + 1)] for size in range(_LEFT + 1)]


@final
class _Pool:
    def __init__(self, number: int, cards: int) -> None:
        self.number = number
        self.cards = cards
        self.places: list[int] = []
        self.room = 0
        self.shift = 0
        self.field = 0  # the bits that its room takes up in a remainder, once shifted down


@final
class _Step:
    """Gives `pool` some of `group`. With no pool, it notes the room left or asks the judge."""

    def __init__(self, before: _Step | None, ways: dict[int, int], pool: _Pool | None, group: int, opens: int) -> None:
        self.before = before
        self.ways = ways  # to each remainder before this step
        self.pool = pool
        self.group = group
        self.opens = opens  # the size of the group if this is its first step, or else 0
        self.sources: dict[int, list[int]] = {}  # with no pool, the remainders that lead to each one
        self.nodes: dict[int, _Node] = {}

    def arrivals(self, after: int) -> list[tuple[int, int, int]]:
        """Each way to the remainder `after`: the one before, the pool's share, and the ways to pick that."""
        pool = self.pool
        if pool is None:
            return [(before, 0, 1) for before in self.sources[after]]
        found = []
        left, room = after & _LEFT, after >> pool.shift & pool.field
        for share in range(min(pool.room - room, _LEFT - left) + 1):
            before = after + share + (share << pool.shift) - self.opens
            if before in self.ways:
                found.append((before, share, _CHOOSE[left + share][share]))
        return found


@final
class _Node:
    """A remainder after `step`, which a draw has come by. A draw runs from the last step to the first."""

    def __init__(self, step: _Step | None, remainder: int, ways: int) -> None:
        self.step = step
        self.remainder = remainder
        self.ways = ways
        self.branches: _Branch | None = None  # until a draw goes on from here


@final
class _Branch:
    def __init__(self, share: int, ways: int, node: _Node, other: _Branch | None) -> None:
        self.share = share
        self.ways = ways
        self.node = node
        self.other = other


@final
class Layouts:
    """Every way to fill places of `sizes` with `cards`, each place taking only those in `allowed`.

    With a `judge`, only the layouts that it accepts count. The `marked` sets must be disjoint.
    """

    def __init__(
        self,
        sizes: list[int],
        allowed: list[int],
        cards: int,
        budget: Budget,
        marked: tuple[int, ...] = (),
        judge: Callable[[Tallies], bool] | None = None,
    ) -> None:
        fixed, room, free = _settle(sizes, allowed, cards)
        self._fixed, self._room = fixed, room
        self._pools = _pools(room, [may & free for may in allowed], judge is None)
        self._last: _Step | None = None
        self._width = _LEFT_BITS + sum([pool.field.bit_length() for pool in self._pools])
        self._end = self._count(free, budget, marked, judge)
        self.total = self._end.ways
        for pool in self._pools:
            left = pool.room
            for place in pool.places:
                self.total *= _CHOOSE[left][room[place]]
                left -= room[place]

    def _count(
        self, free: int, budget: Budget, marked: tuple[int, ...], judge: Callable[[Tallies], bool] | None
    ) -> _Node:
        start = sum([pool.room << pool.shift for pool in self._pools])
        ways = {start: 1} if min(self._room) >= 0 and sum(self._room) == free.bit_count() else {}
        for number, part in enumerate([*marked, free]):
            for group in _groups(free & part, self._pools):
                free ^= group
                ways = self._share_out(group, free, ways, budget)
            if judge is not None and number < len(marked):
                ways = self._note(ways, budget) if number + 1 < len(marked) else self._ask(judge, marked, ways, budget)
        return _Node(self._last, 0, ways.get(0, 0))

    def _share_out(self, group: int, later: int, ways: dict[int, int], budget: Budget) -> dict[int, int]:
        pools = [pool for pool in self._pools if pool.cards & group]
        opens, beyond = group.bit_count(), sum([pool.room for pool in pools])
        for pool in pools:
            self._last = _Step(self._last, ways, pool, group, opens)
            beyond -= pool.room
            ways = _give(ways, pool, opens, (later & pool.cards).bit_count(), beyond, budget)
            opens = 0
        return ways if pools else {}

    def _note(self, ways: dict[int, int], budget: Budget) -> dict[int, int]:
        """Keep a copy of the room left, above the remainder."""
        budget.spend(2 * len(ways))
        own = (1 << self._width) - 1
        return self._rename(ways, {before: before << self._width | before & own for before in ways})

    def _ask(
        self, judge: Callable[[Tallies], bool], marked: tuple[int, ...], ways: dict[int, int], budget: Budget
    ) -> dict[int, int]:
        budget.spend(len(ways) * len(marked) * (4 + len(self._pools)))
        fixed = [[(held & cards).bit_count() for held in self._fixed] for cards in marked]
        accepted = {}
        for remainder in ways:
            tallies = [tally.copy() for tally in fixed]
            for pool in self._pools:
                room, shift = pool.room, pool.shift + self._width * len(marked)
                for tally in tallies:
                    shift -= self._width
                    then = remainder >> shift & pool.field
                    tally[pool.places[0]] += room - then
                    room = then
            if judge(tuple([tuple(tally) for tally in tallies])):
                accepted[remainder] = remainder & ((1 << self._width) - 1)
        return self._rename(ways, accepted)

    def _rename(self, ways: dict[int, int], names: dict[int, int]) -> dict[int, int]:
        step = self._last = _Step(self._last, ways, None, 0, 0)
        renamed: dict[int, int] = {}
        for before, after in names.items():
            step.sources.setdefault(after, []).append(before)
            renamed[after] = renamed.get(after, 0) + ways[before]
        return renamed

    def draw(self, rng: random.Random) -> list[int]:
        """A uniformly random layout."""
        toss = rng.getrandbits
        node = self._end
        path, cards = below(node.ways, toss), 0
        held = [0] * len(self._pools)
        while (step := node.step) is not None:
            branch = node.branches or _branch_out(node, step)
            while branch.other is not None and path >= branch.ways:
                path -= branch.ways
                branch = branch.other
            node = branch.node
            # The branch spans a whole multiple of the ways to its node, so what is left over is still uniform.
            path %= node.ways
            if branch.share and step.pool is not None:
                cards = cards or step.group
                picked = cards if step.opens else pick(cards, branch.share, toss)
                held[step.pool.number] |= picked
                cards ^= picked
        layout = self._fixed.copy()
        for pool in self._pools:
            cards = held[pool.number]
            for place in pool.places:
                picked = cards if place == pool.places[-1] else pick(cards, self._room[place], toss)
                layout[place] |= picked
                cards ^= picked
        return layout

    def counts(self) -> Iterator[tuple[int, int, int]]:
        """Some cards, a place, and how many layouts put each of them there."""
        for place, cards in enumerate(self._fixed):
            yield cards, place, self.total
        onward, step = {0: self.total // self._end.ways}, self._last
        while step is not None:
            placed = 0
            earlier: dict[int, int] = {}
            for after, ways in onward.items():
                for before, share, picks in step.arrivals(after):
                    earlier[before] = earlier.get(before, 0) + picks * ways
                    placed += step.ways[before] * picks * ways * share
            if step.pool is not None:
                for place in step.pool.places:
                    yield step.group, place, placed * self._room[place] // (step.pool.room * step.group.bit_count())
            onward, step = earlier, step.before


def _give(ways: dict[int, int], pool: _Pool, opens: int, later: int, beyond: int, budget: Budget) -> dict[int, int]:
    """The ways to each remainder once `pool` has its share.

    It can get `later` more cards from other groups, and the pools still to share in this one can take `beyond`.
    """
    found: dict[int, int] = {}
    shift, field = pool.shift, pool.field
    one = (1 << shift) + 1
    for remainder, count in ways.items():
        remainder += opens
        left, room = remainder & _LEFT, remainder >> shift & field
        least = room - later if room - later > left - beyond else left - beyond
        least, most = least if least > 0 else 0, left if left < room else room
        # A share counts for more than its time, as it may take memory too.
        budget.spend(4 + 3 * (most - least) if most >= least else 2)
        choose = _CHOOSE[left]
        for share in range(least, most + 1):
            after = remainder - share * one
            found[after] = found.get(after, 0) + count * choose[share]
    return found


def _branch_out(node: _Node, step: _Step) -> _Branch:
    branch = None
    for before, share, picks in step.arrivals(node.remainder):
        earlier = step.nodes.get(before)
        if earlier is None:
            earlier = step.nodes[before] = _Node(step.before, before, step.ways[before])
        branch = _Branch(share, picks * earlier.ways, earlier, branch)
    assert branch is not None
    node.branches = branch
    return branch


def _settle(sizes: list[int], allowed: list[int], cards: int) -> tuple[list[int], list[int], int]:
    """Put down the cards that only one place has room for. Returns them, the room left, and the other cards."""
    fixed, room = [0] * len(sizes), sizes.copy()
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


def _pools(room: list[int], allowed: list[int], merge: bool) -> list[_Pool]:
    alike: dict[int, _Pool] = {}
    for place, cards in enumerate(allowed):
        if room[place] > 0:
            pool = alike.setdefault(cards if merge else place, _Pool(len(alike), cards))
            pool.places.append(place)
            pool.room += room[place]
    shift = _LEFT_BITS
    for pool in alike.values():
        pool.shift, pool.field = shift, (1 << pool.room.bit_length()) - 1
        shift += pool.room.bit_length()
    return list(alike.values())


def _groups(cards: int, pools: list[_Pool]) -> list[int]:
    """The tightest come first."""
    groups = [(0, cards)] if cards else []
    for pool in pools:
        inside = [(width + 1, group & pool.cards) for width, group in groups if group & pool.cards]
        groups = inside + [(width, group & ~pool.cards) for width, group in groups if group & ~pool.cards]
    return [group for _, _, group in sorted([(width, group.bit_count(), group) for width, group in groups])]
