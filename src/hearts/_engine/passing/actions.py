"""Every legal pass of one seat."""

from __future__ import annotations

import math
from collections.abc import Sequence
from typing import final

from hearts._engine.subsets import nth_subset, subset_number
from hearts._model.actions import Decline, Pass, PassAction, Scatter
from hearts._model.cards import NO_CARDS, CardSet, of_mask
from hearts.protocols import PassPlan


@final
class Passes:
    """One seat's passes in lexicographic order, then its decline."""

    __slots__ = ("_allowed", "_passes", "_sizes", "_ways", "may_decline", "plan", "seat")

    def __init__(self, seat: int, allowed: int, plan: PassPlan, may_decline: bool) -> None:
        self.seat, self._allowed, self.plan, self.may_decline = seat, allowed, plan, may_decline
        #: For each parcel, its size, and in how many ways it can be picked from what the earlier ones left.
        self._sizes: list[int] = list(plan.parcel_sizes(seat).values()) if plan.kind == "scatter" else [plan.count]
        self._ways: list[int] = []
        self._passes = 1
        left = allowed.bit_count()
        for size in self._sizes:
            self._ways.append(math.comb(left, size))
            self._passes *= self._ways[-1]
            left -= size

    @property
    def cards(self) -> CardSet:
        """The cards that the seat may pass."""
        return of_mask(self._allowed)

    def size(self) -> int:
        return self._passes + self.may_decline

    def at(self, index: int) -> PassAction:
        if index == self._passes:
            return Decline(self.seat)
        left, block, parcels = self._allowed, self._passes, []
        for number, size in enumerate(self._sizes):
            block //= self._ways[number]
            parcel = nth_subset(left, size, index // block)
            parcels.append(of_mask(parcel))
            left, index = left ^ parcel, index % block
        if self.plan.kind == "scatter":
            return Scatter(self.seat, dict(zip(self.plan.parcel_sizes(self.seat), parcels, strict=True)))
        return Pass(self.seat, parcels[0])

    def find(self, action: object) -> int | None:
        if not isinstance(action, (Pass, Scatter, Decline)) or action.seat != self.seat:
            return None
        if isinstance(action, Decline):
            return self._passes if self.may_decline else None
        if isinstance(action, Scatter) != (self.plan.kind == "scatter"):
            return None
        parcels = [action.cards.mask]
        if isinstance(action, Scatter):
            recipients = self.plan.parcel_sizes(self.seat)
            if set(action.parcels) != set(recipients):
                return None
            parcels = [action.parcels[seat].mask for seat in recipients]
        left, index = self._allowed, 0
        for parcel, size, ways in zip(parcels, self._sizes, self._ways, strict=True):
            if parcel.bit_count() != size or parcel & ~left:
                return None
            index = index * ways + subset_number(left, parcel)
            left ^= parcel
        return index

    def _arguments(self) -> tuple[object, ...]:
        return self.seat, self._allowed, self.plan, self.may_decline

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Passes) and self._arguments() == other._arguments()

    def __reduce__(self) -> tuple[object, ...]:
        return Passes, self._arguments()


def pass_action(plan: PassPlan, seat: int, picks: Sequence[CardSet]) -> Pass | Scatter:
    """The action that sends `picks`, one per route or one into the mix."""
    if plan.kind != "scatter":
        return Pass(seat, picks[0])
    parcels: dict[int, CardSet] = {}
    for recipient, cards in zip(plan.recipients(seat), picks, strict=True):
        parcels[recipient] = parcels.get(recipient, NO_CARDS) | cards
    return Scatter(seat, parcels)
