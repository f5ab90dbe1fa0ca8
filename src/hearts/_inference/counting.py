"""Counts layouts exactly by dynamic programming, and uses the counts to draw them uniformly.

Cards that may go to the same places form a *group*, and places that may hold the same cards form a *pool*. Each step
decides how many cards of one group go to one pool. All that later steps need to know is the *remainder*: how many
cards of the group are left, and how much room each pool has. So each step keeps the number of ways to reach each
remainder, and a draw walks back through the steps, choosing in proportion to those numbers.

For speed a remainder is one integer, with the cards left in its lowest bits and then a field for each pool's room.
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
    """Places that may all hold the same `cards`. They are filled as one, and share their cards out afterwards."""

    def __init__(self, number: int, cards: int) -> None:
        self.number = number
        self.cards = cards
        self.places: list[int] = []
        self.room = 0
        self.shift = 0  # where its room lies in a remainder
        self.field = 0  # the bits that its room takes up in a remainder, once shifted down


@final
class _Step:
    """Gives `pool` some of `group`. A step with no pool only maps remainders to others, for the filter on tallies."""

    def __init__(
        self, before: _Step | None, ways: dict[int, int], pool: _Pool | None, group: int, group_size: int
    ) -> None:
        self.before = before
        self.ways = ways  # to each remainder before this step
        self.pool = pool
        self.group = group
        self.group_size = group_size  # the size of the group if this is its first step, or else 0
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
            before = after + share + (share << pool.shift) - self.group_size
            if before in self.ways:
                found.append((before, share, _CHOOSE[left + share][share]))
        return found


@final
class _Node:
    """A remainder after `step`. Nodes are made as draws reach them, from the last step back to the first."""

    def __init__(self, step: _Step | None, remainder: int, ways: int) -> None:
        self.step = step
        self.remainder = remainder
        self.ways = ways
        self.branches: _Branch | None = None  # until a draw goes on from here


@final
class _Branch:
    """One way back from a node, in a linked list: the step gave its pool `share` cards, starting from `node`."""

    def __init__(self, share: int, ways: int, node: _Node, other: _Branch | None) -> None:
        self.share = share
        self.ways = ways
        self.node = node
        self.other = other


@final
class LayoutCounter:
    """Counts the ways to fill places of `sizes` with `cards`, each place taking only those in `allowed`.

    With `accepts`, a layout counts only if its tallies of the `marked` sets are accepted. Those sets must be disjoint.
    """

    def __init__(
        self,
        sizes: list[int],
        allowed: list[int],
        cards: int,
        budget: Budget,
        marked: tuple[int, ...] = (),
        accepts: Callable[[Tallies], bool] | None = None,
    ) -> None:
        fixed, room, free = _place_forced_cards(sizes, allowed, cards)
        self._fixed, self._room = fixed, room
        self._pools = _pools(room, [may & free for may in allowed], accepts is None)
        self._last: _Step | None = None
        self._width = _LEFT_BITS + sum([pool.field.bit_length() for pool in self._pools])
        self._end = self._count(free, budget, marked, accepts)
        self.total = self._end.ways
        for pool in self._pools:
            left = pool.room
            for place in pool.places:
                self.total *= _CHOOSE[left][room[place]]
                left -= room[place]

    def _count(
        self, free: int, budget: Budget, marked: tuple[int, ...], accepts: Callable[[Tallies], bool] | None
    ) -> _Node:
        start = sum([pool.room << pool.shift for pool in self._pools])
        ways = {start: 1} if min(self._room) >= 0 and sum(self._room) == free.bit_count() else {}
        for number, part in enumerate([*marked, free]):
            for group in _groups(free & part, self._pools):
                free ^= group
                ways = self._share_out(group, free, ways, budget)
            if accepts is not None and number < len(marked):
                ways = (
                    self._save_room(ways, budget)
                    if number + 1 < len(marked)
                    else self._filter(accepts, marked, ways, budget)
                )
        return _Node(self._last, 0, ways.get(0, 0))

    def _share_out(self, group: int, later: int, ways: dict[int, int], budget: Budget) -> dict[int, int]:
        """Add a step for each pool that may hold `group`. The cards of `later` are still to be placed."""
        pools = [pool for pool in self._pools if pool.cards & group]
        group_size, beyond = group.bit_count(), sum([pool.room for pool in pools])
        for pool in pools:
            self._last = _Step(self._last, ways, pool, group, group_size)
            beyond -= pool.room
            ways = _give(ways, pool, group_size, (later & pool.cards).bit_count(), beyond, budget)
            group_size = 0
        return ways if pools else {}

    def _save_room(self, ways: dict[int, int], budget: Budget) -> dict[int, int]:
        """Copy the room left into the remainder's higher bits, so that a marked set's tally can be worked out later."""
        budget.spend(2 * len(ways))
        own = (1 << self._width) - 1
        return self._map_remainders(ways, {before: before << self._width | before & own for before in ways})

    def _filter(
        self, accepts: Callable[[Tallies], bool], marked: tuple[int, ...], ways: dict[int, int], budget: Budget
    ) -> dict[int, int]:
        """Keep the remainders whose tallies are accepted, and drop the copies that `_save_room` made."""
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
            if accepts(tuple([tuple(tally) for tally in tallies])):
                accepted[remainder] = remainder & ((1 << self._width) - 1)
        return self._map_remainders(ways, accepted)

    def _map_remainders(self, ways: dict[int, int], names: dict[int, int]) -> dict[int, int]:
        """Add a step that turns each remainder in `names` into the one given there, and drops any other."""
        step = self._last = _Step(self._last, ways, None, 0, 0)
        renamed: dict[int, int] = {}
        for before, after in names.items():
            step.sources.setdefault(after, []).append(before)
            renamed[after] = renamed.get(after, 0) + ways[before]
        return renamed

    def draw(self, rng: random.Random) -> list[int]:
        """A uniformly random layout."""
        random_bits = rng.getrandbits
        node = self._end
        path, cards = below(node.ways, random_bits), 0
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
                picked = cards if step.group_size else pick(cards, branch.share, random_bits)
                held[step.pool.number] |= picked
                cards ^= picked
        layout = self._fixed.copy()
        for pool in self._pools:
            cards = held[pool.number]
            for place in pool.places:
                picked = cards if place == pool.places[-1] else pick(cards, self._room[place], random_bits)
                layout[place] |= picked
                cards ^= picked
        return layout

    def counts(self) -> Iterator[tuple[int, int, int]]:
        """Triples of some cards, a place, and how many layouts put each of those cards in that place."""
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


def _give(
    ways: dict[int, int], pool: _Pool, group_size: int, later: int, beyond: int, budget: Budget
) -> dict[int, int]:
    """The ways to each remainder once `pool` has its share.

    It can get `later` more cards from other groups, and the pools still to share in this one can take `beyond`.
    """
    found: dict[int, int] = {}
    shift, field = pool.shift, pool.field
    one = (1 << shift) + 1
    for remainder, count in ways.items():
        remainder += group_size
        left, room = remainder & _LEFT, remainder >> shift & field
        least = room - later if room - later > left - beyond else left - beyond
        least, most = least if least > 0 else 0, left if left < room else room
        # Each share is charged for the memory that it may take, as well as for its time.
        budget.spend(4 + 3 * (most - least) if most >= least else 2)
        choose = _CHOOSE[left]
        for share in range(least, most + 1):
            after = remainder - share * one
            found[after] = found.get(after, 0) + count * choose[share]
    return found


def _branch_out(node: _Node, step: _Step) -> _Branch:
    """Work out the ways back from `node`, and keep them for later draws."""
    branch = None
    for before, share, picks in step.arrivals(node.remainder):
        earlier = step.nodes.get(before)
        if earlier is None:
            earlier = step.nodes[before] = _Node(step.before, before, step.ways[before])
        branch = _Branch(share, picks * earlier.ways, earlier, branch)
    assert branch is not None
    node.branches = branch
    return branch


def _place_forced_cards(sizes: list[int], allowed: list[int], cards: int) -> tuple[list[int], list[int], int]:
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
    """The places that have room, as pools. Without `merge` each is a pool of its own, as tallies need."""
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
    """Splits `cards` by which pools may hold them. Groups with the fewest pools come first, to keep remainders few."""
    groups = [(0, cards)] if cards else []
    for pool in pools:
        inside = [(width + 1, group & pool.cards) for width, group in groups if group & pool.cards]
        groups = inside + [(width, group & ~pool.cards) for width, group in groups if group & ~pool.cards]
    return [group for _, _, group in sorted([(width, group.bit_count(), group) for width, group in groups])]
