"""Every legal exposure of one seat."""

from __future__ import annotations

import math
from typing import NamedTuple

from hearts._engine.subsets import nth_subset, subset_number
from hearts._model.actions import Expose
from hearts._model.cards import CardSet, of_mask


class Exposures(NamedTuple):
    """Each subset of `cards`, by size and then in lexicographic order."""

    seat: int
    cards: CardSet

    def size(self) -> int:
        return 1 << len(self.cards)

    def at(self, index: int) -> Expose:
        count = 0
        while index >= (ways := math.comb(len(self.cards), count)):
            index -= ways
            count += 1
        return Expose(self.seat, of_mask(nth_subset(self.cards.mask, count, index)))

    def find(self, action: object) -> int | None:
        if not (isinstance(action, Expose) and action.seat == self.seat and action.cards <= self.cards):
            return None
        smaller = sum(math.comb(len(self.cards), count) for count in range(len(action.cards)))
        return smaller + subset_number(self.cards.mask, action.cards.mask)
