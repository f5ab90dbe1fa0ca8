"""The places of the cards that the kitty's taker has buried.

A buried card was first in the taker's starting hand, in the kitty, or one of its draws. What the taker showed of that
place before the burial binds the card, and what it showed afterwards does not. So each of those places is split in
two: the cards that were kept, which stay under its number, and the cards that were buried, which get a new place.
How many went to each is not known, so a layout may have any sizes that add up.
"""

from __future__ import annotations

import random
from typing import TypeAlias, final

from hearts._base.masks import union_of
from hearts._inference.matching import in_several

#: One buried card: the place that it came from, and which of that place's cards it was, counting from 0.
Slot: TypeAlias = tuple[int, int]


@final
class Burial:
    """The burial of `count` cards from the places `sources`. `sizes` has the size of every place before it."""

    def __init__(self, count: int, sources: list[int], sizes: list[int]) -> None:
        self.count = count
        self._sizes = sizes
        #: For each place that cards may have been buried from, the place of those cards. These come after all others.
        self.buried_from = {source: len(sizes) + number for number, source in enumerate(sources)}
        #: The fewest and the most cards that can have been buried from each source. See `narrow`.
        self._least = dict.fromkeys(sources, 0)
        self._most = {source: sizes[source] for source in sources}

    def narrow(self, allowed: list[int]) -> bool:
        """Take account of the cards that only one place is `allowed`. Returns whether any burial is left."""
        movable = in_several(allowed)
        for source, buried in self.buried_from.items():
            self._least[source] = (allowed[buried] & ~movable).bit_count()
            self._most[source] = self._sizes[source] - (allowed[source] & ~movable).bit_count()
            if self._least[source] > self._most[source]:
                return False
        return sum(self._least.values()) <= self.count <= sum(self._most.values())

    def cards_in(self, layout: list[int]) -> int:
        """The buried cards."""
        return union_of(layout[len(self._sizes) :])

    def undone(self, by_place: list[int]) -> list[int]:
        """A layout, or a count of some cards in each place, with the buried cards back in the places they came from."""
        before = by_place[: len(self._sizes)]
        for source, buried in self.buried_from.items():
            # No card is in two places, so adding joins masks as well as counts.
            before[source] += by_place[buried]
        return before

    def possible_sizes(self) -> list[list[int]]:
        """Each way that the places' sizes may be now. Only for a taker that had not drawn, so there are two sources."""
        hand, kitty = self.buried_from
        found = []
        for from_hand in range(self._least[hand], self._most[hand] + 1):
            from_kitty = self.count - from_hand
            if self._least[kitty] <= from_kitty <= self._most[kitty]:
                sizes = [*self._sizes, from_hand, from_kitty]
                sizes[hand] -= from_hand
                sizes[kitty] -= from_kitty
                found.append(sizes)
        return found

    def relaxations(self, allowed: list[int]) -> list[tuple[list[int], list[int]]]:
        """The sizes and allowed cards of two matching problems, which both have a solution if any layout fits.

        The first ignores which of the taker's cards were buried, and the second ignores where they came from.
        """
        by_source = allowed[: len(self._sizes)]
        for source, buried in self.buried_from.items():
            by_source[source] |= allowed[buried]
        sources = list(self.buried_from)
        others = [place for place in range(len(self._sizes)) if place not in self.buried_from]
        sizes = [self._sizes[place] for place in others]
        sizes += [sum([self._sizes[place] for place in sources]) - self.count, self.count]
        by_fate = [allowed[place] for place in others]
        by_fate += [union_of([allowed[place] for place in sources]), self.cards_in(allowed)]
        return [(self._sizes, by_source), (sizes, by_fate)]

    def completed(self, slots: list[Slot], rng: random.Random) -> list[Slot]:
        """`slots`, with random others added to make a whole burial."""
        slots, sources = slots.copy(), list(self.buried_from)
        taken = dict.fromkeys(sources, 0)
        for source, _ in slots:
            taken[source] += 1
        while len(slots) < self.count:
            short = [source for source in sources if taken[source] < self._least[source]]
            source = (short or rng.choices(sources, [self._most[each] - taken[each] for each in sources]))[0]
            slots.append(rng.choice([(source, n) for n in range(self._sizes[source]) if (source, n) not in slots]))
            taken[source] += 1
        return slots
