"""Every legal burial."""

from __future__ import annotations

import math
from typing import NamedTuple

from hearts._engine.subsets import nth_subset, subset_number
from hearts._model.actions import Bury
from hearts._model.cards import CardSet, of_mask


class Burials(NamedTuple):
    """Each way to bury `wanted` of `cards`, in lexicographic order."""

    seat: int
    cards: CardSet
    wanted: int

    def size(self) -> int:
        return math.comb(len(self.cards), self.wanted)

    def at(self, index: int) -> Bury:
        return Bury(self.seat, of_mask(nth_subset(self.cards.mask, self.wanted, index)))

    def find(self, action: object) -> int | None:
        if not isinstance(action, Bury) or action.seat != self.seat:
            return None
        is_legal = len(action.cards) == self.wanted and action.cards <= self.cards
        return subset_number(self.cards.mask, action.cards.mask) if is_legal else None
