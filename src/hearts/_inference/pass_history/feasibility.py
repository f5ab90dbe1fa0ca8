"""Decides whether a legal pass can end in a given layout, where unpassable cards may have moved.

Such a card moves only from a seat that was dealt enough of them to lift the ban, or from a kitty that was shuffled
into a mix. So some layouts have no legal history at all. For each set of seats whose ban may have lifted, a small
maximum-flow problem decides whether every unpassable card can be traced back to where it was dealt.
"""

from __future__ import annotations

import itertools
from typing import Final, TypeAlias, final

from hearts._inference.budget import Budget
from hearts._inference.burial import Burial
from hearts._inference.counting import Tallies
from hearts._inference.pass_history.max_flow import FlowNetwork
from hearts._inference.pass_history.origins import PILE, PassOrigins

#: The seats whose ban lifted.
Lifted: TypeAlias = tuple[int, ...]
#: How many unpassable cards moved: by their origin and the number of their portion, or by a seat and the PILE.
BannedMoves: TypeAlias = dict[tuple[int, int], int]

_CACHE_SIZE: Final = 50_000


@final
class PassFeasibility:
    """Decides whether a legal pass can have led to a layout.

    It needs only two *tallies* for each place: its unpassable cards, and the cards that the viewer put in a mix.
    """

    def __init__(self, origins: PassOrigins, burial: Burial | None, budget: Budget) -> None:
        self._origins, self._burial, self._budget = origins, burial, budget
        #: The two sets of cards that are tallied.
        self.marked = (origins.passed_by_viewer if origins.is_mix else 0, origins.banned)
        self._cache: dict[Tallies, Lifted | None] = {}
        #: The places of the portions that the viewer cannot see, and the unpassable cards in each of its own.
        self._unseen = [portion.place for portion in origins.portions if portion.place != origins.own.seat]
        self._received = [(own.mask & origins.banned).bit_count() for own in origins.portions[len(self._unseen) :]]

    def tallies(self, layout: list[int]) -> Tallies:
        """The tallies of the places that took part in the pass. Any burial must have been undone in `layout`."""
        origins = self._origins
        places = layout[: origins.kitty + 1 if origins.mixed_kitty else origins.players]
        return tuple([tuple([(held & cards).bit_count() for held in places]) for cards in self.marked])

    def accepts(self, tallies: Tallies) -> bool:
        """Whether a legal pass can have led to these tallies of every place, which come from the counting."""
        origins, mine, banned = self._origins, list(tallies[0]), list(tallies[1])
        if self._burial is not None:
            mine, banned = self._burial.undone(mine), self._burial.undone(banned)
        if origins.is_mix:
            # In a mix it does not matter which seat has which hand, so sorting them lets one answer serve for many.
            hands = sorted([(mine[seat], banned[seat]) for seat in origins.others])
            for seat, hand in zip(origins.others, hands, strict=True):
                mine[seat], banned[seat] = hand
        return self.lifted((tuple(mine), tuple(banned))) is not None

    def lifted(self, tallies: Tallies) -> Lifted | None:
        """Seats whose ban can have lifted in a pass that left these tallies, or None if no pass can have."""
        self._budget.spend(2 * self._origins.players)
        if tallies not in self._cache:
            if len(self._cache) >= _CACHE_SIZE:
                self._cache.clear()
            self._cache[tallies] = self._search(tallies)
        return self._cache[tallies]

    def _supply(self, tallies: Tallies) -> list[int]:
        """How many unpassable cards each portion has."""
        return [tallies[1][place] for place in self._unseen] + self._received

    def _search(self, tallies: Tallies) -> Lifted | None:
        """Try the sets of seats whose ban may have lifted, smallest first."""
        origins, supply = self._origins, self._supply(tallies)
        if not any(self._received) and max(supply[: len(origins.others)]) <= origins.kept:
            # Every unpassable card can have stayed where it was dealt.
            return ()
        # The most unpassable cards that each seat can have been dealt, and the seats that must have passed some.
        most, needed = [0] * origins.players, set()
        for portion, cards in zip(origins.portions, supply, strict=True):
            self._budget.spend(3 * len(portion.packets))
            room = sum([packet.size for packet in portion.packets])
            for origin, addressee, size in portion.packets:
                if origin != PILE:
                    most[origin] += min(size, cards)
                    if addressee is not None and cards > room - size:
                        needed.add(origin)
        from_pile = origins.plan.count if origins.is_mix else 0
        able = [seat for seat in origins.others if most[seat] + from_pile >= origins.lifts_at]
        if not needed.issubset(able):
            return None
        optional = [seat for seat in able if seat not in needed]
        for size in range(min(len(able), sum(supply) // origins.lifts_at) - len(needed) + 1):
            for seats in self._sets_of(size, optional, tallies):
                lifted = (*needed, *seats)
                if (lifted or origins.mixed_kitty) and self.moves(tallies, lifted, self._budget) is not None:
                    return lifted
        return None

    def _sets_of(self, size: int, seats: list[int], tallies: Tallies) -> list[Lifted]:
        """Each set of `size` of `seats`. In a mix, only one of the sets that have the same tallies is needed."""
        sets = list(itertools.combinations(seats, size))
        self._budget.spend(len(sets) * (1 + size))
        if not self._origins.is_mix:
            return sets
        return list(
            {tuple(sorted([(tallies[0][seat], tallies[1][seat]) for seat in each])): each for each in sets}.values()
        )

    def moves(self, tallies: Tallies, lifted: Lifted, budget: Budget | None = None) -> BannedMoves | None:
        """How the unpassable cards can have moved if just the bans of `lifted` lifted, or None if they cannot have.

        Each card is a unit of flow from its portion back to where it was dealt.
        """
        origins, supply = self._origins, self._supply(tallies)
        pile, start, end, first_portion = range(origins.players, origins.players + 4)
        pile_may_have_some = bool(lifted or origins.mixed_kitty)
        edges = []
        for number, portion in enumerate(origins.portions):
            room = 0
            for origin, addressee, size in portion.packets if supply[number] else []:
                if addressee is None or origin in lifted or (origin == PILE and pile_may_have_some):
                    edges.append((number, origin, size - tallies[0][portion.place] if origin == PILE else size))
                    room += edges[-1][2]
            if budget is not None:
                budget.spend(2 + len(portion.packets))
            if room < supply[number]:
                return None
        network = FlowNetwork(first_portion + len(supply))
        for number, cards in enumerate(supply):
            network.add(start, first_portion + number, cards)
        for number, origin, size in edges:
            network.add(first_portion + number, pile if origin == PILE else origin, size)
        # First each of `lifted` must get enough to lift its ban.
        for seat in lifted:
            network.add(pile, seat, origins.plan.count)
            network.add(seat, end, origins.lifts_at)
        is_possible = network.push(start, end, len(lifted) * origins.lifts_at)
        if is_possible:
            # Then the rest may go anywhere. More flow never takes any from an edge into the end, so those keep enough.
            for seat in origins.others:
                network.add(seat, end, origins.hand_size)
            if origins.mixed_kitty:
                network.add(pile, end, origins.mixed_kitty)
            is_possible = network.push(start, end, sum(supply))
        if budget is not None:
            budget.spend(network.work)
        if not is_possible:
            return None
        moves = {(seat, PILE): network.flow(pile, seat) for seat in lifted}
        for number, origin, _ in edges:
            if origin == PILE or origin in lifted:
                moves[origin, number] = network.flow(first_portion + number, pile if origin == PILE else origin)
        return moves
