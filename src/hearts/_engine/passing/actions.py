"""Every legal pass of one seat."""

from __future__ import annotations

import math
from collections.abc import Sequence
from typing import NamedTuple

from hearts._engine.action_sequence import combination, rank_of
from hearts._model.actions import Decline, Pass, PassAction, Scatter
from hearts._model.cards import NO_CARDS, CardSet
from hearts.protocols import PassPlan


class Passes(NamedTuple):
    """One seat's passes in lexicographic order, then its decline."""

    seat: int
    cards: CardSet  # those that it may pass
    plan: PassPlan
    may_decline: bool

    def _sizes(self) -> list[int]:
        return list(self.plan.parcel_sizes(self.seat).values()) if self.plan.kind == "scatter" else [self.plan.count]

    def _ways(self) -> list[int]:
        """In how many ways each parcel can be picked from what the earlier ones left."""
        ways, left = [], len(self.cards)
        for size in self._sizes():
            ways.append(math.comb(left, size))
            left -= size
        return ways

    def size(self) -> int:
        return math.prod(self._ways()) + self.may_decline

    def at(self, index: int) -> PassAction:
        ways = self._ways()
        block = math.prod(ways)
        if index == block:
            return Decline(self.seat)
        left, picks = self.cards, []
        for size, count in zip(self._sizes(), ways, strict=True):
            block //= count
            rank, index = divmod(index, block)
            picks.append(CardSet(combination(list(left), size, rank)))
            left -= picks[-1]
        if self.plan.kind == "scatter":
            return Scatter(self.seat, dict(zip(self.plan.parcel_sizes(self.seat), picks, strict=True)))
        return Pass(self.seat, picks[0])

    def find(self, action: object) -> int | None:
        if not isinstance(action, Pass | Scatter | Decline) or action.seat != self.seat:
            return None
        if isinstance(action, Decline):
            return self.size() - 1 if self.may_decline else None
        if isinstance(action, Scatter) != (self.plan.kind == "scatter"):
            return None
        picks = [action.cards]
        if isinstance(action, Scatter):
            recipients = self.plan.parcel_sizes(self.seat)
            if set(action.parcels) != set(recipients):
                return None
            picks = [action.parcels[seat] for seat in recipients]
        left, index = self.cards, 0
        for cards, size, count in zip(picks, self._sizes(), self._ways(), strict=True):
            if len(cards) != size or not cards <= left:
                return None
            index = index * count + rank_of(list(left), cards)
            left -= cards
        return index


def pass_action(plan: PassPlan, seat: int, picks: Sequence[CardSet]) -> Pass | Scatter:
    """The action that sends `picks`, one per route or one into the mix."""
    if plan.kind != "scatter":
        return Pass(seat, picks[0])
    parcels: dict[int, CardSet] = {}
    for recipient, cards in zip(plan.recipients(seat), picks, strict=True):
        parcels[recipient] = parcels.get(recipient, NO_CARDS) | cards
    return Scatter(seat, parcels)
