"""Runs the limits on a play backwards, to find what the seat must have held for it to be legal."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import NamedTuple, final

from hearts._inference.budget import Budget
from hearts._rulesets.restrictions import CompiledRestriction


class Reading(NamedTuple):
    """One way in which a play was legal: its seat held none of `lacks`, and a card from each of `needs`."""

    lacks: int
    needs: tuple[int, ...] = ()


@final
class Move:
    """A lead, a follow or a discard that a seat may have been making."""

    def __init__(self, given: Reading, pool: int, restrictions: list[CompiledRestriction]) -> None:
        self.given = given  # what makes it this kind of move
        self.pool = pool  # the cards that it would then have had to choose from, if it held them
        self.restrictions = restrictions  # those in force

    def allows(self, hand: int, card: int) -> bool:
        if hand & self.given.lacks or not all(hand & need for need in self.given.needs):
            return False
        hand &= self.pool
        for restriction in self.restrictions:
            if hand & restriction.holding and hand & ~restriction.banned:
                hand &= ~restriction.banned
        return hand & card == card


@final
class Doubt:
    """A turn that some hands would have made impossible."""

    def __init__(self, places: list[int], card: int, moves: list[Move], sure: int) -> None:
        self.places = places  # those that made up the hand at the time
        self.card = card  # that was played, or 0 if none has been yet
        self.moves = moves  # two, for a wild card
        self.sure = sure  # the cards that the seat is known to have held
        #: The steps that one check takes.
        self.cost = 4 + sum([len(move.restrictions) for move in moves])

    def fits(self, layout: Sequence[int]) -> bool:
        hand = sum([layout[place] for place in self.places])
        return any(move.allows(hand, self.card) for move in self.moves)

    def readings(self, budget: Budget) -> Iterator[Reading]:
        """The hands that fit. Each limit can double their number."""
        held = self.sure | self.card
        # The limits, how many of them have been passed, the cards that may have survived those, and what that took.
        stack = [
            (
                move.restrictions,
                0,
                move.pool,
                Reading(move.given.lacks, tuple([n for n in move.given.needs if not n & held])),
            )
            for move in self.moves
            if not move.given.lacks & held
        ]
        while stack:
            restrictions, passed, pool, so_far = stack.pop()
            budget.spend(4 + len(so_far.needs))
            if passed == len(restrictions):
                if all(need & ~so_far.lacks for need in so_far.needs):
                    yield so_far
                continue
            restriction = restrictions[passed]
            trigger, spared = pool & restriction.holding, pool & ~restriction.banned
            if self.card & restriction.banned:
                # The limit did not bite: either nothing set it off, or it would have left no card.
                both = trigger & spared
                ways = [both] if both in (trigger, spared) else [trigger, spared]
            elif trigger & held or spared == pool:
                stack.append((restrictions, passed + 1, spared, so_far))
                ways = []
            else:
                if trigger:
                    stack.append((restrictions, passed + 1, spared, Reading(so_far.lacks, (*so_far.needs, trigger))))
                ways = [trigger]
            for lacks in ways:
                if not lacks & held:
                    stack.append((restrictions, passed + 1, pool & ~lacks, Reading(so_far.lacks | lacks, so_far.needs)))
