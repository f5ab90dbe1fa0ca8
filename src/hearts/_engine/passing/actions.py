"""Every legal pass of one seat."""

from __future__ import annotations

import math
from collections.abc import Sequence
from typing import NamedTuple

from hearts._engine.action_sequence import combination, rank_of
from hearts._model.actions import Decline, Pass, PassAction, Scatter
from hearts._model.cards import CardSet
from hearts.protocols import PassPlan


class Passes(NamedTuple):
    """One seat's passes in lexicographic order, then its decline."""

    seat: int
    cards: CardSet
    plan: PassPlan
    may_decline: bool

    def _ways(self) -> list[int]:
        """In how many ways each parcel can be picked from what the earlier ones left."""
        each = self.plan.count
        return [math.comb(len(self.cards) - gone, each) for gone in range(0, self.plan.total, each)]

    def size(self) -> int:
        return math.prod(self._ways()) + self.may_decline

    def at(self, index: int) -> PassAction:
        ways = self._ways()
        block = math.prod(ways)
        if index == block:
            return Decline(self.seat)
        left, picks = self.cards, []
        for count in ways:
            block //= count
            rank, index = divmod(index, block)
            picks.append(CardSet(combination(list(left), self.plan.count, rank)))
            left -= picks[-1]
        return pass_action(self.plan, self.seat, picks)

    def find(self, action: object) -> int | None:
        if not isinstance(action, Pass | Scatter | Decline) or action.seat != self.seat:
            return None
        if isinstance(action, Decline):
            return self.size() - 1 if self.may_decline else None
        if isinstance(action, Scatter) != (self.plan.kind == "scatter"):
            return None
        picks = [action.cards]
        if isinstance(action, Scatter):
            if set(action.parcels) != set(self.plan.recipients(self.seat)):
                return None
            picks = [action.parcels[seat] for seat in self.plan.recipients(self.seat)]
        left, index = self.cards, 0
        for cards, count in zip(picks, self._ways(), strict=True):
            if len(cards) != self.plan.count or not cards <= left:
                return None
            index = index * count + rank_of(list(left), cards)
            left -= cards
        return index


def pass_action(plan: PassPlan, seat: int, picks: Sequence[CardSet]) -> Pass | Scatter:
    """The action that sends `picks`, one per route or one into the mix."""
    if plan.kind == "scatter":
        return Scatter(seat, dict(zip(plan.recipients(seat), picks, strict=True)))
    return Pass(seat, picks[0])
