"""Estimates each side's odds of winning the match from the totals, under any ending rule.

A side's log odds fall in proportion to its total, and the more slowly the more hands are left to play.
`python -m benchmarks.fit match` fits the two constants to played matches, and checks the chances against others.
"""

from __future__ import annotations

import math
from typing import Final

import attrs

from hearts._engine.record import Setup
from hearts._engine.score import totals
from hearts._engine.score.hand_scorer import HandScorer
from hearts._model.cards import of_mask
from hearts._model.values import HandResult, ScoreItem
from hearts.protocols import Table

#: With one hand left, being behind by this share of `points_at_stake` divides the odds of winning by e.
SPREAD: Final = 0.34
#: The spread grows as this power of the hands left.
GROWTH: Final = 0.3
#: The lengths that are tried for the rest of a match. The last stands for any more.
_HANDS_AHEAD: Final = (1, 2, 3, 4, 6, 9, 13, 20)


def points_at_stake(table: Table) -> int:
    """The scale of a hand: what its penalty cards are worth, or its bonus cards if that is more."""
    return max(1, table.points(table.penalty_cards), -table.points(table.bonus_cards))


def winners_by_captures(setup: Setup, taken: list[int]) -> tuple[int, ...]:
    """Who wins the match if the hand ends with these captures and only the cards' values count. Often nobody does."""
    points = [0] * len(taken)
    for seats in setup.compiled.scorers:
        scored = sum([setup.compiled.points(taken[seat]) for seat in seats])
        for seat in seats:
            points[seat] = scored
    return _winners(setup, taken, points)


def _winners(setup: Setup, taken: list[int], points: list[int]) -> tuple[int, ...]:
    def result(scores: tuple[int, ...]) -> HandResult:
        scorer = HandScorer(setup, tuple([of_mask(cards) for cards in taken]), (0,) * len(taken), tuple)
        scorers = setup.compiled.scorers
        items = [ScoreItem(tuple(seats), "penalty_cards", points[seats[0]], "Cards") for seats in scorers]
        return scorer.result(items, scores)

    return totals.add_hand(setup, points, result)[1]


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
        if _winners(ahead, [0] * len(points), points):
            return hands
    return _HANDS_AHEAD[-1]


def spread_with(table: Table, hands: int) -> float:
    """How many points behind divide the odds of winning by e, with so many hands left."""
    return SPREAD * points_at_stake(table) * math.pow(hands, GROWTH)


def odds_of_sides(table: Table, scores: tuple[int, ...], spread: float) -> list[float]:
    """Each side's odds of winning from these totals, in proportion."""
    by_side = table.side_totals(scores)
    # The bound keeps the odds of a side that is far behind from rounding to 0.
    return [math.exp(max(-50.0, (min(by_side) - total) / spread)) for total in by_side]
