"""Estimates each side's chance of winning the match from the totals, under any ending rule.

A side's log odds fall in proportion to its total, and the more slowly the more hands are left to play.
`python -m benchmarks.fit match` fits the three constants to played matches, and checks the chances against others.
"""

from __future__ import annotations

import math
from collections.abc import Sequence
from typing import Final, NamedTuple, final

import attrs

from hearts._engine.record import Setup
from hearts._engine.score import totals
from hearts._engine.score.hand_scorer import HandScorer
from hearts._model.cards import NO_CARDS
from hearts._model.values import HandResult, ScoreItem
from hearts.protocols import Table


class Constants(NamedTuple):
    #: With one hand left, being behind by this many times a side's share of `points_at_stake` divides its odds by e.
    spread: float
    #: The spread grows as this power of the hands left.
    growth: float
    #: The fraction of matches that any side may win, whatever the totals.
    upsets: float


FITTED: Final = Constants(spread=1.13, growth=0.37, upsets=0.006)
#: The lengths that are tried for the rest of a match. The last stands for any more.
_HANDS_AHEAD: Final = (1, 2, 3, 4, 6, 9, 13, 20)


def points_at_stake(table: Table) -> int:
    """The scale of a hand: what its penalty cards are worth, or its bonus cards if that is more."""
    return max(1, table.points(table.penalty_cards), -table.points(table.bonus_cards))


def result_with(setup: Setup, points: list[int]) -> totals.ResultBuilder:
    """The result of an imagined hand, of which only the points are known."""

    def result(scores: tuple[int, ...]) -> HandResult:
        scorer = HandScorer(setup, (NO_CARDS,) * len(points), (0,) * len(points), tuple)
        scorers = setup.compiled.scorers
        items = [ScoreItem(tuple(seats), "penalty_cards", points[seats[0]], "Cards") for seats in scorers]
        return scorer.result(items, scores)

    return result


def _after(setup: Setup, hands: int, points: list[int]) -> tuple[tuple[int, ...], tuple[int, ...]]:
    """The totals and any winners after so many hands, counting this one, that score `points` in all."""
    info = attrs.evolve(setup.info, hand_number=setup.info.hand_number + hands - 1)
    ahead = Setup(setup.ruleset, setup.info, setup.sheet, None, setup.kitty_size)
    ahead.info = info
    return totals.add_hand(ahead, points, result_with(ahead, points))


def hands_left(setup: Setup) -> int:
    """About how many hands the match has left, with this one, if every seat goes on scoring its share of the cards."""
    info, scorers = setup.info, setup.compiled.scorers
    share = info.table.points(info.table.deck) / len(scorers)
    for hands in _HANDS_AHEAD:
        points = [0] * info.table.players
        for place, seats in enumerate(scorers):
            for seat in seats:
                points[seat] = round(hands * share) + place  # Level totals would keep some matches from ending.
        if _after(setup, hands, points)[1]:
            return hands
    return _HANDS_AHEAD[-1]


def highest_wins(setup: Setup) -> bool:
    """Whether the ending rule gives the match to the highest total, as an outside rule may."""
    info, scorers = setup.info, setup.compiled.scorers
    hands = hands_left(setup)
    total = max(info.scores) + round(hands * info.table.points(info.table.deck) / len(scorers))
    points = [0] * info.table.players
    for place, seats in enumerate(scorers):
        for seat in seats:
            points[seat] = total + place - info.scores[seat]
    scores, winners = _after(setup, hands, points)
    by_side = info.table.side_totals(scores)
    winning = {by_side[number] for number, side in enumerate(info.table.sides) if side[0] in winners}
    return winning == {max(by_side)} and max(by_side) > min(by_side)


@final
class MatchOdds:
    """The chances in a match that has so many `hands` left. `table` is the ruleset's, before any exposure."""

    def __init__(self, table: Table, hands: int, constants: Constants = FITTED) -> None:
        self._table, self._upsets = table, constants.upsets
        #: A side's share of the points at stake in one hand.
        self.share = points_at_stake(table) / len(table.sides)
        self._spread = constants.spread * self.share * math.pow(hands, constants.growth)
        #: No side has less of a chance while the match goes on.
        self.least_chance = constants.upsets / len(table.sides)

    def chance(self, side: int, scores: Sequence[int], head_start: float = 0.0) -> float:
        """The chance that the side with this number goes on to have the lowest total, with some points in hand."""
        by_side = self._table.side_totals(scores)
        own, against = by_side[side] - head_start, 0.0
        for other, total in enumerate(by_side):
            if other != side:
                against += math.exp(min((own - total) / self._spread, 100.0))  # The bound prevents an overflow.
        return self.least_chance + (1.0 - self._upsets) / (1.0 + against)
