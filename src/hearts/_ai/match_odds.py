"""Estimates each side's chance of winning the match from the totals, under any ending rule.

A side's log odds fall in proportion to its total, and the more slowly the more hands are left to play.
`python -m benchmarks.fit match` fits the three constants to played matches, and checks the chances against others.
"""

from __future__ import annotations

import math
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


def hands_left(setup: Setup) -> int:
    """About how many hands the match has left, with this one, if every seat goes on scoring its share of the cards."""
    info, scorers = setup.info, setup.compiled.scorers
    share = info.table.points(info.table.deck) / len(scorers)
    ahead = Setup(setup.ruleset, info, setup.sheet, None, setup.kitty_size)
    for hands in _HANDS_AHEAD:
        points = [0] * info.table.players
        for place, seats in enumerate(scorers):
            for seat in seats:
                points[seat] = round(hands * share) + place  # Level totals would keep some matches from ending.
        ahead.info = attrs.evolve(info, hand_number=info.hand_number + hands - 1)
        if totals.add_hand(ahead, points, result_with(ahead, points))[1]:
            return hands
    return _HANDS_AHEAD[-1]


@final
class MatchOdds:
    """The chances in a match that has so many `hands` left. `table` is the ruleset's, before any exposure."""

    def __init__(self, table: Table, hands: int, constants: Constants = FITTED) -> None:
        self._table, self._upsets = table, constants.upsets
        self._spread = constants.spread * points_at_stake(table) / len(table.sides) * math.pow(hands, constants.growth)
        #: No side has less of a chance while the match goes on.
        self.least_chance = constants.upsets / len(table.sides)

    def chance(self, side: int, scores: tuple[int, ...]) -> float:
        """The chance that the side with this number goes on to win from these totals."""
        by_side = self._table.side_totals(scores)
        lowest, all_odds = min(by_side), 0.0
        for total in by_side:
            all_odds += math.exp((lowest - total) / self._spread)
        odds = math.exp((lowest - by_side[side]) / self._spread)
        return self.least_chance + (1.0 - self._upsets) * odds / all_odds
