"""Decides whether a legal pass can end in given hands, where a ban on passing can lift.

An unpassable card may then have moved, but only from a seat that was dealt enough of them, and some hands have no
legal history at all. For each set of seats whose ban may have lifted, a small flow problem decides it.
"""

from __future__ import annotations

import itertools
from typing import Final, TypeAlias, final

from hearts._inference.budget import Budget
from hearts._inference.counting import Tallies
from hearts._inference.pass_history.max_flow import FlowNetwork
from hearts._inference.pass_history.origins import PILE, PassOrigins

#: The seats whose ban lifted.
Lifted: TypeAlias = tuple[int, ...]
#: How many unpassable cards came from an origin to a source, by the source's number, or from a seat to the PILE.
BannedMoves: TypeAlias = dict[tuple[int, int], int]

_MOST_REMEMBERED: Final = 50_000


@final
class PassFeasibility:
    def __init__(self, ways: PassOrigins, budget: Budget) -> None:
        self._ways, self._budget = ways, budget
        #: The cards whose number in each hand is all that a verdict depends on.
        self.marked = (ways.mine if ways.is_mix else 0, ways.banned)
        self._verdicts: dict[Tallies, Lifted | None] = {}
        self._received = [(source.mask & ways.banned).bit_count() for source in ways.sources[len(ways.others) :]]

    def tallies(self, layout: list[int]) -> Tallies:
        hands = layout[: self._ways.players]
        return tuple([tuple([(hand & cards).bit_count() for hand in hands]) for cards in self.marked])

    def accepts(self, tallies: Tallies) -> bool:
        ways = self._ways
        if ways.is_mix:
            # In a mix it does not matter which seat has which hand, so one verdict serves for many.
            mine, banned = list(tallies[0]), list(tallies[1])
            hands = sorted([(mine[seat], banned[seat]) for seat in ways.others])
            for seat, hand in zip(ways.others, hands, strict=True):
                mine[seat], banned[seat] = hand
            tallies = (tuple(mine), tuple(banned))
        return self.lifted(tallies) is not None

    def lifted(self, tallies: Tallies) -> Lifted | None:
        """Seats whose ban can have lifted in a pass that left these tallies, or None if no pass can have."""
        self._budget.spend(2 * self._ways.players)
        if tallies not in self._verdicts:
            if len(self._verdicts) >= _MOST_REMEMBERED:
                self._verdicts.clear()
            self._verdicts[tallies] = self._search(tallies)
        return self._verdicts[tallies]

    def _supply(self, tallies: Tallies) -> list[int]:
        """The unpassable cards of each source."""
        return [tallies[1][seat] for seat in self._ways.others] + self._received

    def _search(self, tallies: Tallies) -> Lifted | None:
        ways, supply = self._ways, self._supply(tallies)
        if not any(self._received) and max(supply) <= ways.kept:
            return ()
        # The most unpassable cards that each seat can have been dealt, and the seats that must have passed some.
        most, needed = [0] * ways.players, set()
        for source, cards in zip(ways.sources, supply, strict=True):
            self._budget.spend(3 * len(source.packets))
            room = sum([packet.size for packet in source.packets])
            for origin, addressee, size in source.packets:
                if origin != PILE:
                    most[origin] += min(size, cards)
                    if addressee is not None and cards > room - size:
                        needed.add(origin)
        from_pile = ways.plan.count if ways.is_mix else 0
        able = [seat for seat in ways.others if most[seat] + from_pile > ways.kept]
        if not needed.issubset(able):
            return None
        optional = [seat for seat in able if seat not in needed]
        for size in range(min(len(able), sum(supply) // (ways.kept + 1)) - len(needed) + 1):
            for seats in self._sets_of(size, optional, tallies):
                lifted = (*needed, *seats)
                if lifted and self.traffic(tallies, lifted, self._budget) is not None:
                    return lifted
        return None

    def _sets_of(self, size: int, seats: list[int], tallies: Tallies) -> list[Lifted]:
        sets = list(itertools.combinations(seats, size))
        self._budget.spend(len(sets) * (1 + size))
        if not self._ways.is_mix:
            return sets
        return list(
            {tuple(sorted([(tallies[0][seat], tallies[1][seat]) for seat in each])): each for each in sets}.values()
        )

    def traffic(self, tallies: Tallies, lifted: Lifted, budget: Budget | None = None) -> BannedMoves | None:
        """Send the unpassable cards back to the seats that were dealt them, with a full quota for each of `lifted`."""
        ways, supply = self._ways, self._supply(tallies)
        pile, start, end, first_source = range(ways.players, ways.players + 4)
        edges = []
        for number, source in enumerate(ways.sources):
            room = 0
            for origin, addressee, size in source.packets if supply[number] else []:
                if addressee is None or origin in lifted or (lifted and origin == PILE):
                    edges.append((number, origin, size - tallies[0][source.seat] if origin == PILE else size))
                    room += edges[-1][2]
            if budget is not None:
                budget.spend(2 + len(source.packets))
            if room < supply[number]:
                return None
        network = FlowNetwork(first_source + len(supply))
        for number, cards in enumerate(supply):
            network.add(start, first_source + number, cards)
        for number, origin, size in edges:
            network.add(first_source + number, pile if origin == PILE else origin, size)
        for seat in lifted:
            network.add(pile, seat, ways.plan.count)
            network.add(seat, end, ways.kept + 1)
        is_possible = network.push(start, end, len(lifted) * (ways.kept + 1))
        if is_possible:
            # More flow never takes any away from an edge into the end, so the quotas stay met.
            for seat in ways.others:
                network.add(seat, end, ways.hand_size)
            is_possible = network.push(start, end, sum(supply))
        if budget is not None:
            budget.spend(network.work)
        if not is_possible:
            return None
        traffic = {(seat, PILE): network.flow(pile, seat) for seat in lifted}
        for number, origin, _ in edges:
            if origin == PILE or origin in lifted:
                traffic[origin, number] = network.flow(first_source + number, pile if origin == PILE else origin)
        return traffic
