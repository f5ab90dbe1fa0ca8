"""The utility of a search: what the outcome of a hand costs one side, with the state of the match counted in."""

from __future__ import annotations

import math
from typing import Final, final

from hearts._engine.record import Setup
from hearts._engine.score import totals
from hearts._engine.score.hand_scorer import HandScorer
from hearts._model.cards import of_mask
from hearts._model.values import HandResult, ScoreItem
from hearts._simulation.scoring import hand_cost
from hearts.protocols import Table

# These are in hands: multiples of `points_at_stake`.
#: What the whole chance of winning the match is worth.
_MATCH: Final = 3.0
#: Near the end, being this far behind divides the odds of winning by e.
_SPREAD: Final = 0.4
#: An opponent who is this far behind another counts for 1/e as much.
_RIVAL_SPREAD: Final = 1.0

#: Until the match ends, a side has at least this fraction of an even chance to win it, and as much to lose it.
_HOPE: Final = 0.4
#: How much a hand's points still count once they have ended the match.
_TIE_BREAK: Final = 0.1


def points_at_stake(table: Table) -> int:
    """The scale of a hand: what its penalty cards are worth, or its bonus cards if that is more."""
    return max(1, table.points(table.penalty_cards), -table.points(table.bonus_cards))


def winners_by_captures(setup: Setup, taken: list[int]) -> tuple[int, ...]:
    """Who wins the match if the hand ends with these captures and only the cards' values count. Often nobody does."""
    points, compiled = [0] * len(taken), setup.compiled
    for seats in compiled.scorers:
        scored = sum([compiled.points(taken[seat]) for seat in seats])
        for seat in seats:
            points[seat] = scored

    def result(scores: tuple[int, ...]) -> HandResult:
        scorer = HandScorer(setup, tuple([of_mask(cards) for cards in taken]), (0,) * len(taken), tuple)
        items = [ScoreItem(tuple(seats), "penalty_cards", points[seats[0]], "Cards") for seats in compiled.scorers]
        return scorer.result(items, scores)

    return totals.add_hand(setup, points, result)[1]


def _can_end_the_match(setup: Setup) -> bool:
    """Whether a rule can award the match outright, or it ends if one seat takes every penalty or bonus card."""
    table = setup.info.table
    seats = range(table.players)
    return bool(setup.rulebook.win_rules) or any(
        winners_by_captures(setup, [cards.mask if seat == taker else 0 for seat in seats])
        for cards in (table.penalty_cards, table.bonus_cards)
        if cards
        for taker in seats
    )


@final
class Utility:
    """Turns a hand's points into one number for the side of `seat` to minimise.

    That is its points less an opponent's, where the opponents who are doing best in the match count for most. If the
    hand can end the match, or if `counts_the_match` says so, the chance of winning that is lost is added.
    """

    def __init__(self, setup: Setup, seat: int, counts_the_match: bool = False) -> None:
        self._setup, self._sides = setup, setup.compiled.sides
        self._side = next(side for side in self._sides if seat in side)
        self._hand = float(points_at_stake(setup.info.table))
        self._counts_the_match = counts_the_match or _can_end_the_match(setup)
        self._chance_before = self._chance(setup.info.scores)
        self._extra_weights = self._weights_of_rivals()
        self._known: dict[tuple[int, ...], float] = {}

    def cost(self, points: list[int], result: totals.ResultBuilder) -> float:
        """The cost of a hand with these points. `result` is for any rule that reads more of it to end the match."""
        if not self._counts_the_match:
            return self._cost_in_points(points)
        key = tuple(points)
        if key not in self._known:
            self._known[key] = self._cost_with_the_match(points, result)
        return self._known[key]

    def _cost_in_points(self, points: list[int]) -> float:
        cost = hand_cost(points, self._side)
        for seat, weight in self._extra_weights:
            cost -= weight * points[seat]
        return cost

    def _cost_with_the_match(self, points: list[int], result: totals.ResultBuilder) -> float:
        scores, winners = totals.add_hand(self._setup, points, result)
        cost = max(-self._hand, min(self._cost_in_points(points), self._hand))
        if winners:
            # A lost match costs more than any hand after which it goes on, and a match won outright costs less.
            chance = len(self._side) / len(winners) if self._side[0] in winners else 0.0
            cost = _TIE_BREAK * cost + self._hand * (1.0 - 2.0 * chance)
        else:
            chance = self._chance(scores)
        return cost + _MATCH * self._hand * (self._chance_before - chance)

    def _odds(self, scores: tuple[int, ...], spread: float) -> list[float]:
        """Each side's odds of winning from these totals, in proportion."""
        by_side = self._setup.info.table.side_totals(scores)
        # The bound keeps the odds of a side that is far behind from rounding to 0.
        return [math.exp(max(-50.0, (min(by_side) - total) / self._hand / spread)) for total in by_side]

    def _chance(self, scores: tuple[int, ...]) -> float:
        """Roughly, the chance that the side goes on to win from these totals."""
        odds, least = self._odds(scores, _SPREAD), _HOPE / len(self._sides)
        return max(least, min(odds[self._sides.index(self._side)] / sum(odds), 1.0 - least))

    def _weights_of_rivals(self) -> list[tuple[int, float]]:
        """For each opponent, how much more its points count than in a plain average. Empty when they are level."""
        odds = self._odds(self._setup.info.scores, _RIVAL_SPREAD)
        rivals = {seat: odds[number] for number, side in enumerate(self._sides) for seat in side if side != self._side}
        if len(set(rivals.values())) < 2:
            return []
        total = sum(rivals.values())
        return [(seat, each / total - 1.0 / len(rivals)) for seat, each in rivals.items()]
