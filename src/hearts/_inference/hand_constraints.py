"""Works out what a seat must have held, or lacked, for one of its plays to have been legal.

A restriction bans some cards only while the seat holds certain others. So a seat that plays a banned card shows
something about its hand: one that leads a heart before they are broken has nothing else.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import NamedTuple, final

from hearts._base.masks import union_of
from hearts._inference.budget import Budget
from hearts._rulesets.restrictions import CompiledRestriction


class Explanation(NamedTuple):
    """One reason why a play was legal: its seat held none of `lacks`, and a card from each of `needs`."""

    lacks: int
    needs: tuple[int, ...] = ()


@final
class MoveKind:
    """What a play may have been (a lead, a follow or a discard), with the restrictions on such a play."""

    def __init__(self, given: Explanation, pool: int, restrictions: list[CompiledRestriction]) -> None:
        self.given = given  # what the hand must be like for the play to be of this kind
        self.pool = pool  # the cards that it would then have had to choose from, if it held them
        self.restrictions = restrictions  # those in force

    def allows(self, hand: int, card: int) -> bool:
        """Whether `card` would have been a legal play of this kind from `hand`."""
        if hand & self.given.lacks or not all(hand & need for need in self.given.needs):
            return False
        hand &= self.pool
        for restriction in self.restrictions:
            if hand & restriction.holding and hand & ~restriction.banned:
                hand &= ~restriction.banned
        return hand & card == card


@final
class HandConstraint:
    """The condition that one turn puts on a seat's hand: what the seat did must have been legal.

    Most turns only rule cards out. One is kept as a constraint if it shows more, such as "the seat has a spade", or
    "it has a club, or else no queen".
    """

    def __init__(self, places: list[int], card: int, moves: list[MoveKind], sure: int) -> None:
        self.places = places  # those that made up the hand at the time
        self.card = card  # that was played, or 0 if none has been yet
        self.moves = moves  # two for a wild card, which may have been a follow or a discard
        self.sure = sure  # the cards that the seat is known to have held
        #: The steps that one check takes.
        self.cost = 4 + sum([len(move.restrictions) for move in moves])

    def fits(self, layout: Sequence[int]) -> bool:
        hand = union_of([layout[place] for place in self.places])
        return any(move.allows(hand, self.card) for move in self.moves)

    def explanations(self, budget: Budget) -> Iterator[Explanation]:
        """Explanations that together cover every hand that fits. Each restriction can double their number."""
        held = self.sure | self.card
        # Each entry has the restrictions, how many of them have been applied, the cards that those may have left to
        # choose from, and what has been assumed about the hand so far.
        stack = [
            (
                move.restrictions,
                0,
                move.pool,
                Explanation(move.given.lacks, tuple([n for n in move.given.needs if not n & held])),
            )
            for move in self.moves
            if not move.given.lacks & held
        ]
        while stack:
            restrictions, applied, pool, so_far = stack.pop()
            budget.spend(4 + len(so_far.needs))
            if applied == len(restrictions):
                if all(need & ~so_far.lacks for need in so_far.needs):
                    yield so_far
                continue
            restriction = restrictions[applied]
            trigger, not_banned = pool & restriction.holding, pool & ~restriction.banned
            if self.card & restriction.banned:
                # The ban did not apply: either the seat held no card that sets it off, or it had no other to play.
                both = trigger & not_banned
                alternatives = [both] if both in (trigger, not_banned) else [trigger, not_banned]
            elif trigger & held or not_banned == pool:
                stack.append((restrictions, applied + 1, not_banned, so_far))
                alternatives = []
            else:
                if trigger:
                    stack.append(
                        (restrictions, applied + 1, not_banned, Explanation(so_far.lacks, (*so_far.needs, trigger)))
                    )
                alternatives = [trigger]
            for lacks in alternatives:
                if not lacks & held:
                    stack.append(
                        (restrictions, applied + 1, pool & ~lacks, Explanation(so_far.lacks | lacks, so_far.needs))
                    )
