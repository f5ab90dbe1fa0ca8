"""Every legal burial."""

from __future__ import annotations

import math
from typing import NamedTuple

from hearts._engine.action_sequence import combination, rank_of
from hearts._model.actions import Bury
from hearts._model.cards import CardSet


class Burials(NamedTuple):
    """Each way to bury `wanted` of `cards`, in lexicographic order."""

    seat: int
    cards: CardSet
    wanted: int

    def size(self) -> int:
        return math.comb(len(self.cards), self.wanted)

    def at(self, index: int) -> Bury:
        return Bury(self.seat, CardSet(combination(list(self.cards), self.wanted, index)))

    def find(self, action: object) -> int | None:
        if not isinstance(action, Bury) or action.seat != self.seat:
            return None
        is_legal = len(action.cards) == self.wanted and action.cards <= self.cards
        return rank_of(list(self.cards), action.cards) if is_legal else None
