"""Runs the limits on a play backwards, to find what the seat must have held for it to be legal."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import NamedTuple, final

from hearts._deduction.budget import Budget
from hearts._rulesets.terms import Limit


class Reading(NamedTuple):
    """One way in which a play was legal: its seat held none of `lacks`, and a card from each of `needs`."""

    lacks: int
    needs: tuple[int, ...] = ()


@final
class Doubt:
    """A play that a limit would have banned in some hands."""

    def __init__(self, places: list[int], card: int, limits: list[Limit], pool: int, sure: int) -> None:
        self.places = places  # those that made up the hand at the time
        self.card = card
        self.limits = limits  # those in force
        self.pool = pool  # the cards that the seat may have had to choose from, once it had followed suit
        self.sure = sure  # those that it did have

    def fits(self, layout: Sequence[int]) -> bool:
        hand = self.pool & sum([layout[place] for place in self.places])
        for limit in self.limits:
            if hand & limit.holding and hand & ~limit.banned:
                hand &= ~limit.banned
        return hand & self.card != 0

    def readings(self, budget: Budget) -> Iterator[Reading]:
        """The hands that fit. Each limit can double their number."""
        held = self.sure | self.card
        # How many limits have been passed, the cards that may have survived them, and what that took.
        stack = [(0, self.pool, Reading(0))]
        while stack:
            passed, pool, so_far = stack.pop()
            budget.spend(4 + len(so_far.needs))
            if passed == len(self.limits):
                if all(need & ~so_far.lacks for need in so_far.needs):
                    yield so_far
                continue
            limit = self.limits[passed]
            trigger, spared = pool & limit.holding, pool & ~limit.banned
            if self.card & limit.banned:
                # The limit did not bite: either nothing set it off, or it would have left no card.
                both = trigger & spared
                ways = [both] if both in (trigger, spared) else [trigger, spared]
            elif trigger & held or spared == pool:
                stack.append((passed + 1, spared, so_far))
                ways = []
            else:
                if trigger:
                    stack.append((passed + 1, spared, Reading(so_far.lacks, (*so_far.needs, trigger))))
                ways = [trigger]
            for lacks in ways:
                if not lacks & held:
                    stack.append((passed + 1, pool & ~lacks, Reading(so_far.lacks | lacks, so_far.needs)))
