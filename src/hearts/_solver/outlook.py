"""Bounds a hand's cost from the cards captured so far: the least and the most that it can still come to.

An *outlook* holds those bounds. Once both are on one side of the search's target, it need look no deeper.

The search counts costs in whole numbers. They are the public cost times `Outlooks.scale`.
"""

from __future__ import annotations

import itertools
from collections.abc import Iterator
from typing import Final, final

from hearts._base.masks import union_of
from hearts._engine.play import queries
from hearts._engine.record import Record
from hearts._engine.secrets import Hidden
from hearts._inference.budget import Budget
from hearts._model.cards import of_mask
from hearts._solver.capture_scoring import points_for
from hearts._solver.scoring_inputs import inputs_of, still_possible

#: Beyond any cost, since the points of a score fit in 53 bits.
INFINITY: Final = 1 << 100
#: To bound a hand with a moon in it, each other scoring card is given to each scorer in turn. With more such cards
#: left than this, that is too slow, and the outlook gets no bounds.
_MOST_CARDS_TRIED: Final = 1
#: Asking the scoring rules takes as long as searching about this many positions, and is charged as such.
_SCORING: Final = 100
_BYTES_PER_OUTLOOK: Final = 1200
_BYTES_PER_LINK: Final = 90


@final
class Outlook:
    """Bounds on the hand's cost after some captures.

    Lines of play that the scoring rules cannot tell apart share one outlook. `captures` are those of the first one met.
    """

    __slots__ = (
        "after",
        "captures",
        "cost",
        "counts_tricks",
        "if_ducking",
        "least",
        "left",
        "most",
        "partition",
        "tricks",
    )

    def __init__(self, captures: list[int], tricks: list[int], left: int, cost: int) -> None:
        self.captures = captures  # by scorer
        self.tricks = tricks  # won by each scorer
        self.left = left  # the cards to come that bear on the score
        self.cost = cost  # of the captured cards' values
        #: Bounds on the cost of the whole hand. They are equal once nothing more can change it.
        self.least = -INFINITY
        self.most = INFINITY
        #: The most that it can cost if the side captures nothing more.
        self.if_ducking = INFINITY
        self.counts_tricks = False
        #: The part of the transposition table that its positions go in. Where only card values still count, the same
        #: play adds the same to any `cost`, so those outlooks share partition 0. Each of the others has its own.
        self.partition = 0
        #: The outlooks that have followed this one, by the cards captured and their scorer.
        self.after: dict[int, Outlook] = {}


@final
class Outlooks:
    """Makes and caches the outlooks of one search, which is for the side of `seat`."""

    def __init__(self, record: Record, hidden: Hidden, seat: int, budget: Budget, reads_everything: bool) -> None:
        self._budget = budget
        self._setup, compiled = record.setup, record.setup.compiled
        self.side: list[int] = next(side for side in compiled.sides if seat in side)
        ours, theirs = len(self.side), max(1, compiled.table.players - len(self.side))
        self.scale: int = ours * theirs
        #: What one point costs the side, by the seat that scores it and by the scorer that captures it.
        self._seat_weights = [theirs if each in self.side else -ours for each in range(compiled.table.players)]
        self._weights = [sum([self._seat_weights[each] for each in seats]) for seats in compiled.scorers]
        self._opponents = [number for number, seats in enumerate(compiled.scorers) if seats[0] not in self.side]
        self._penalties: int = compiled.table.penalty_cards.mask

        self.inputs = inputs = inputs_of(compiled)
        captures = inputs.pooled(queries.taken(record, hidden.kitty))
        left = record.setup.in_play & ~union_of(captures)
        #: False while a scoring rule may read any play, since the captures then say too little about the cost.
        self.are_usable: bool = not (reads_everything or still_possible(inputs.reading_everything, captures, left))
        #: The cards whose capture can change the cost. While a rule counts tricks, that is every card still to come.
        self.cards: int = inputs.cards | (left if still_possible(inputs.counting_tricks, captures, left) else 0)
        self._groups = [*inputs.groups, self.cards & ~inputs.cards]
        self._made: dict[tuple[int, ...], Outlook] = {}
        self._partitions = 0
        #: About how much memory they take.
        self.bytes = 0

    def cost(self, points: list[int]) -> int:
        """The cost of a hand in which each seat scores these points."""
        return sum([weight * points[seat] for seat, weight in enumerate(self._seat_weights)])

    def at(self, record: Record, hidden: Hidden) -> Outlook:
        """The outlook after the record's finished tricks."""
        captures, tricks = self.inputs.pooled(queries.taken(record, hidden.kitty)), [0] * len(self._weights)
        if self.inputs.counting_tricks:
            won = queries.tricks_won(record)
            tricks = [sum([won[seat] for seat in seats]) for seats in self._setup.compiled.scorers]
        return self._outlook(captures, tricks, self._setup.in_play & self.cards & ~union_of(captures))

    def after(self, outlook: Outlook, scorer: int, captured: int) -> Outlook:
        """The outlook once `scorer` has won a trick, and with it the `captured` ones of `cards`."""
        move = captured << 4 | scorer
        move ^= move >> 28  # A dict is slow with integers whose low bits are alike.
        found = outlook.after.get(move)
        if found is None:
            captures, tricks, left = outlook.captures.copy(), outlook.tricks.copy(), outlook.left
            # `outlook` holds another line's captures, so move any cards that are left of the same groups.
            for group in self._groups:
                for _ in range((captured & group).bit_count()):
                    card = left & group & -(left & group)
                    captures[scorer] |= card
                    left ^= card
            tricks[scorer] += 1
            found = outlook.after[move] = self._outlook(captures, tricks, left)
            self.bytes += _BYTES_PER_LINK
        return found

    def clear(self) -> None:
        for outlook in self._made.values():
            outlook.after.clear()
        self._made.clear()
        self.bytes = 0

    def _outlook(self, captures: list[int], tricks: list[int], left: int) -> Outlook:
        inputs, cost = self.inputs, 0
        for scorer, cards in enumerate(captures):
            cost += self._weights[scorer] * self._setup.compiled.points(cards)
        watched = still_possible(inputs.watched, captures, left)
        counts_tricks = bool(watched and still_possible(inputs.counting_tricks, captures, left))
        key = (
            cost,
            left.bit_count(),
            *inputs.counts(captures if watched else [left]),
            *(tricks if counts_tricks else ()),
        )
        outlook = self._made.get(key)
        if outlook is None:
            outlook = self._made[key] = Outlook(captures, tricks, left, cost)
            outlook.counts_tricks = counts_tricks
            self.bytes += _BYTES_PER_OUTLOOK + 8 * len(key)
            if watched:
                outlook.partition = self._partitions = self._partitions + 1
            self._set_bounds(outlook, watched)
        return outlook

    def _set_bounds(self, outlook: Outlook, watched: list[int]) -> None:
        """Work out the outlook's bounds, unless the hand can still be scored in too many ways.

        `watched` has the cards of each rule, such as the moon, that may yet apply.
        """
        left = outlook.left
        if watched and not left:
            self._budget.spend(_SCORING)
            outlook.least = outlook.most = outlook.if_ducking = self.cost(
                points_for(self._setup, outlook.captures, outlook.tricks)
            )
            return
        if outlook.counts_tricks or any((left & ~cards).bit_count() > _MOST_CARDS_TRIED for cards in watched):
            return
        costs, ducking = [], [-INFINITY]
        if all(left & cards for cards in watched):  # The hand can still end with none of those rules applying.
            costs = self._card_costs(outlook, self._weights)
            ducking += self._card_costs(outlook, [self._weights[scorer] for scorer in self._opponents] or [0])
        for cards in watched:
            for captures in self._ways_to_complete(cards, outlook):
                cost = self._outlook(captures, outlook.tricks, 0).most
                costs.append(cost)
                if all(own == outlook.captures[each] or each in self._opponents for each, own in enumerate(captures)):
                    ducking.append(cost)
        outlook.least, outlook.most, outlook.if_ducking = min(costs), max(costs), max(ducking)

    def _card_costs(self, outlook: Outlook, weights: list[int]) -> list[int]:
        """The least and the most that the cards alone can cost, if the rest go to scorers with these weights."""
        compiled, low, high = self._setup.compiled, min(weights), max(weights)
        penalty = compiled.points(outlook.left & self._penalties)
        bonus = compiled.points(outlook.left & ~self._penalties)
        return [outlook.cost + low * penalty + high * bonus, outlook.cost + high * penalty + low * bonus]

    def _ways_to_complete(self, watched: int, outlook: Outlook) -> Iterator[list[int]]:
        """The scorers' captures at the end of the hand, for each way in which one of them can have all of `watched`."""
        others, scorers = [card._mask for card in of_mask(outlook.left & ~watched)], range(len(outlook.captures))
        for owner in scorers:
            if not watched & ~(outlook.captures[owner] | outlook.left):
                for takers in itertools.product(scorers, repeat=len(others)):
                    captures = outlook.captures.copy()
                    captures[owner] |= watched
                    for number, taker in enumerate(takers):
                        captures[taker] |= others[number]
                    yield captures
