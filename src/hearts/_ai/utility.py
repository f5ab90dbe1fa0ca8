"""The utility of a search: how much of its chance of winning the match a side loses by the outcome of a hand."""

from __future__ import annotations

import functools
import math
from collections.abc import Sequence
from typing import Final, final

from hearts._ai.match_odds import MatchOdds, hands_left, highest_wins, points_at_stake, result_with
from hearts._engine.record import Setup
from hearts._engine.score import totals
from hearts._engine.score.hand_scorer import HandScorer
from hearts._model.values import Choice, HandResult, ScoreItem
from hearts._simulation.scoring import hand_cost

#: The search expects to outplay the others by this fraction of a side's share of each hand to come, which is about its
#: lead over other good bots. A search that thinks itself average takes gambles that do not pay.
_EDGE: Final = 0.2
#: Of the outcomes of one hand.
_MOST_REMEMBERED: Final = 4096
#: Of the options of a question in the scoring, a playout weighs only so many.
_MOST_OPTIONS: Final = 4


@final
class Utility:
    """Gives each outcome of a hand two numbers for the side of `seat`, both in points. Lower is better.

    The *loss* is the chance of winning that is lost, and the bots choose by it. The *cost* is what a person is shown.
    It is the same, except while the totals are level and the end is out of reach. Then it is the side's points less an
    opponent's.
    """

    def __init__(self, setup: Setup, seat: int) -> None:
        self._setup = setup
        hands = max(1, hands_left(setup) - 1)
        self._odds = MatchOdds(setup.rulebook.table, hands)
        self._head_start = _EDGE * self._odds.share * hands
        self._highest_wins = highest_wins(setup)
        self._sides = setup.compiled.sides
        self._number = next(number for number, side in enumerate(self._sides) if seat in side)
        self._side = self._sides[self._number]
        self._stake = float(points_at_stake(setup.info.table))
        nothing = [0] * setup.info.table.players
        self._chance_before = self._chance(nothing, result_with(setup, nothing))[0]
        extremes = [self._chance(points, result_with(setup, points)) for points in _extreme_hands(setup)]
        chances = [chance for chance, _ in extremes]
        # Where a rule can award the match outright, no lead is safe.
        swing = max(max(chances) - min(chances), 0.5 if setup.rulebook.win_rules else 0.0)
        # The scale puts the best and the worst hand as far apart as they are in points.
        self._points_for_the_match = 2.0 * self._stake / (swing + self._odds.least_chance)
        is_level = len(set(setup.info.table.side_totals(setup.info.scores))) == 1
        #: Whether the end of the match is in reach of this hand, doublers and the like aside.
        self.may_end = bool(setup.rulebook.win_rules) or any(is_over for _, is_over in extremes)
        self._shows_plain_points = is_level and not self.may_end and not self._highest_wins
        self._known: dict[tuple[int, ...], tuple[float, float]] = {}

    def loss_and_cost(self, points: list[int], result: totals.ResultBuilder) -> tuple[float, float]:
        """For a hand with these points. `result` is for any rule that reads more of it to end the match."""
        key = tuple(points)
        found = self._known.get(key)
        if found is None:
            watched = _WatchedResult(result)
            found = self._work_out(points, watched.build)
            if not watched.was_read and len(self._known) < _MOST_REMEMBERED:
                self._known[key] = found
        return found

    def is_defeat(self, loss: float) -> bool:
        """Whether an outcome with this loss ends the match with the side beaten."""
        return loss > self._points_for_the_match * (self._chance_before - self._odds.least_chance / 2.0)

    def _work_out(self, points: list[int], result: totals.ResultBuilder) -> tuple[float, float]:
        chance, is_over = self._chance(points, result)
        plain = hand_cost(points, self._side)
        # Points break ties, so that a bot plays on sensibly in a decided match. Their whole range is worth no more
        # than the least chance of winning, so no saving of them pays for a certain loss.
        tie_break = self._odds.least_chance / 2.0 * math.tanh((-plain if self._highest_wins else plain) / self._stake)
        loss = self._points_for_the_match * (self._chance_before - chance + tie_break)
        return loss, plain if self._shows_plain_points and not is_over else loss

    def _chance(self, points: list[int], result: totals.ResultBuilder) -> tuple[float, bool]:
        """The side's chance of winning after the hand, and whether the match is over. Sides that tie share the win."""
        scores, winners = totals.add_hand(self._setup, points, result)
        if not winners:
            low_is_good = [-total for total in scores] if self._highest_wins else scores
            return self._odds.chance(self._number, low_is_good, self._head_start), False
        sides = [side for side in self._sides if side[0] in winners]
        return 1.0 / len(sides) if self._side in sides else 0.0, True


@final
class _WatchedResult:
    """Notes whether a rule read a hand's result. If none did, any hand with the same points has the same winners."""

    def __init__(self, result: totals.ResultBuilder) -> None:
        self._result = result
        self.was_read = False

    def build(self, scores: tuple[int, ...]) -> HandResult:
        self.was_read = True
        return self._result(scores)


def _extreme_hands(setup: Setup) -> list[list[int]]:
    """The points of each hand in which one seat or pooled side scores all that is at stake, or shoots the moon."""
    table = setup.info.table
    stake = points_at_stake(table)
    return [
        [own if seat in seats else others for seat in range(table.players)]
        for seats in setup.compiled.scorers
        for own, others in ((stake, 0), (0, stake), (-stake, 0))
    ]


@functools.lru_cache(maxsize=16)
def utility_for(setup: Setup, seat: int) -> Utility:
    """A seat's searches in one hand meet mostly the same outcomes, so they share what it remembers."""
    return Utility(setup, seat)


def loss_of_option(scorer: HandScorer, answers: Sequence[str], choice: Choice, option: str) -> float:
    """What its chooser loses by an option of a question in the scoring, if any later one gets its first option."""
    items = scorer.assuming((*answers, option))
    result = functools.partial(scorer.result, items)
    return utility_for(scorer.setup, choice.seat).loss_and_cost(scorer.points(items), result)[0]


def lines_with_best_options(scorer: HandScorer) -> list[ScoreItem]:
    """A hand's lines, if whoever has a choice in the scoring takes the option that suits it best."""
    answers: list[str] = []
    while isinstance(found := scorer.run(answers), Choice):
        loss = functools.partial(loss_of_option, scorer, answers, found)
        answers.append(min(found.options[:_MOST_OPTIONS], key=loss))
    return found
