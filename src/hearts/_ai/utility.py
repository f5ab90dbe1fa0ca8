"""The utility of a search: what the outcome of a hand costs one side, with the state of the match counted in."""

from __future__ import annotations

from typing import Final, final

from hearts._ai.match_odds import hands_left, odds_of_sides, points_at_stake, spread_with, winners_by_captures
from hearts._engine.record import Setup
from hearts._engine.score import totals
from hearts._simulation.scoring import hand_cost

#: The unit in which a chance of winning is said as points: the whole match is this many times `points_at_stake`.
_MATCH: Final = 4.0
#: How much a hand's points still count beside that chance, so that a bot plays on sensibly in a decided match.
_TIE_BREAK: Final = 0.1
#: Until the match ends, a side has this chance to win it, and to lose it. It is just more than the tie-break can
#: outweigh, so no saving of points pays for a certain loss.
_HOPE: Final = 2.1 * _TIE_BREAK / _MATCH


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

    That is its points less an opponent's, where each opponent counts by its odds of winning the match. For small
    changes that is in proportion to the chance of winning that the side loses. If the hand can end the match, or if
    `counts_the_match` says so, the cost is that lost chance itself.
    """

    def __init__(self, setup: Setup, seat: int, counts_the_match: bool = False) -> None:
        self._setup, self._sides = setup, setup.compiled.sides
        self._side = next(side for side in self._sides if seat in side)
        self._hand = float(points_at_stake(setup.info.table))
        self._counts_the_match = counts_the_match or _can_end_the_match(setup)
        self._spread = spread_with(setup.info.table, max(1, hands_left(setup) - 1))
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
        if winners:
            chance = len(self._side) / len(winners) if self._side[0] in winners else 0.0
        else:
            chance = self._chance(scores)
        cost = max(-self._hand, min(self._cost_in_points(points), self._hand))
        return _TIE_BREAK * cost + _MATCH * self._hand * (self._chance_before - chance)

    def _chance(self, scores: tuple[int, ...]) -> float:
        """The chance that the side goes on to win, if the hand leaves these totals and the match is not over."""
        odds = odds_of_sides(self._setup.info.table, scores, self._spread)
        return _HOPE + (1.0 - 2.0 * _HOPE) * odds[self._sides.index(self._side)] / sum(odds)

    def _weights_of_rivals(self) -> list[tuple[int, float]]:
        """For each opponent, how much more its points count than in a plain average. Empty when they are level."""
        odds = odds_of_sides(self._setup.info.table, self._setup.info.scores, self._spread)
        rivals = {seat: odds[number] for number, side in enumerate(self._sides) for seat in side if side != self._side}
        if len(set(rivals.values())) < 2:
            return []
        total = sum(rivals.values())
        return [(seat, each / total - 1.0 / len(rivals)) for seat, each in rivals.items()]
