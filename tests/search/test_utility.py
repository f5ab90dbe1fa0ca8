"""The utility is the chance of winning the match, under any ending rule, and it can be read as points."""

import itertools
import random
import statistics

import attrs
import pytest

import hearts
from examples.bots import play_hand
from hearts import bots, presets, rules
from hearts._ai.match_odds import FITTED, MatchOdds, hands_left, highest_wins, result_with
from hearts._ai.utility import Utility
from hearts._match.state import parts

STANDARD = presets.STANDARD


def setup_of(ruleset=STANDARD, **more):
    return parts(hearts.new_game(ruleset, seed=1, **more))[0].setup


def losses_of_seat_0(setup):
    utility = Utility(setup, 0)
    return lambda *points: utility.loss_and_cost(list(points), result_with(setup, list(points)))[0]


@pytest.mark.parametrize(
    ("ending", "scores", "hand_number", "left"),
    [
        (rules.PlayTo(100), [0, 0, 0, 0], 1, 20),
        (rules.PlayTo(100), [78, 20, 30, 40], 1, 4),
        (rules.PlayTo(100), [20, 30, 40, 95], 1, 1),
        (rules.PlayTo(1000, max_hands=5), [0, 0, 0, 0], 3, 3),
    ],
)
def test_the_ending_rule_says_how_many_hands_are_left(ending, scores, hand_number, left):
    state = hearts.new_game(presets.STANDARD.with_rules(ending), seed=1, scores=scores, hand_number=hand_number)
    assert hands_left(parts(state)[0].setup) == left


@pytest.mark.parametrize("name", presets.ALL)
def test_no_preset_is_taken_for_a_race_to_the_highest_total(name):
    ruleset = presets.ALL[name]
    for total in (0, 30, 60, 99):
        assert not highest_wins(setup_of(ruleset, scores=[total * (seat % 2) for seat in range(ruleset.players)]))


def test_the_leader_counts_for_more_as_the_match_nears_its_end():
    def gain_from_giving_the_leader_the_queen(target):
        loss = losses_of_seat_0(setup_of(STANDARD.with_rules(rules.PlayTo(target)), scores=[40, 30, 45, 45]))
        return loss(0, 0, 13, 13) - loss(0, 13, 0, 13)

    assert gain_from_giving_the_leader_the_queen(75) > gain_from_giving_the_leader_the_queen(300) > 0


@pytest.mark.parametrize(("scores", "gambles"), [([50, 15, 20, 25], True), ([5, 50, 45, 55], False)])
def test_a_seat_that_is_far_behind_gambles_and_one_far_ahead_does_not(scores, gambles):
    """An even chance of a moon or of 25 points is worth about as many points as an even split."""
    loss = losses_of_seat_0(setup_of(scores=scores))
    gamble = (loss(0, 26, 26, 26) + loss(25, 1, 0, 0)) / 2
    assert gamble < loss(6, 7, 7, 6) - 5 if gambles else gamble > loss(6, 7, 7, 6) + 5


def test_the_first_hand_is_played_for_the_match_and_shown_in_plain_points():
    setup = setup_of()
    on_one, shared = (Utility(setup, 0).loss_and_cost(each, None) for each in ([2, 24, 0, 0], [2, 8, 8, 8]))
    assert on_one[1] == shared[1] == -6
    assert shared[0] < on_one[0] - 1  # It is better to lead every rival.


@pytest.mark.parametrize("behind", [30, 300, 30_000])
def test_no_saving_of_points_pays_for_a_certain_loss(behind):
    loss = losses_of_seat_0(setup_of(scores=[60, 60 - behind, 70, 99]))
    assert loss(-26, 0, 0, 1000) > loss(25, 0, 1, 0)


def test_the_best_and_worst_hands_are_about_52_points_apart_at_any_totals():
    kinds = ([0, 26, 26, 26], [-26, 0, 0, 0], [25, 1, 0, 0], [13, 13, 0, 0])
    hands, rng = {points for kind in kinds for points in itertools.permutations(kind)}, random.Random(1)
    for scores in [[30, 99, 1, 2], *[[rng.randrange(100) for _ in range(4)] for _ in range(40)]]:
        loss = losses_of_seat_0(setup_of(scores=scores))
        losses = [loss(*points) for points in hands]
        assert max(losses) - min(losses) == pytest.approx(52, rel=0.2)


@attrs.frozen
class MostTricksWin(hearts.protocols.WinRule):
    def outright_winners(self, standing):
        return [seat for seat, tricks in enumerate(standing.result.tricks_won) if tricks > 6]


def test_hands_with_the_same_points_differ_if_a_rule_reads_more_of_them():
    setup, points = setup_of(STANDARD.with_rules(MostTricksWin())), [6, 7, 7, 6]
    utility, result = Utility(setup, 0), result_with(setup, points)

    def loss(*tricks):
        return utility.loss_and_cost(points, lambda scores: attrs.evolve(result(scores), tricks_won=tricks))[0]

    assert loss(7, 2, 2, 2) < loss(4, 3, 3, 3) < loss(2, 7, 2, 2)


def test_the_odds_foretell_played_matches_better_than_timid_or_bold_ones():
    ruleset, rng, moments = STANDARD.with_rules(rules.PlayTo(40)), random.Random(1), []
    for seed in range(25):
        state, starts = hearts.new_game(ruleset, seed=seed), []
        while not (state := play_hand(state, [bots.regular] * 4, rng)).is_over:
            state = state.apply(hearts.NextHand())
            starts.append((hands_left(parts(state)[0].setup), state.scores))
        moments += [(*start, state.winners[0]) for start in starts]

    def likelihood(boldness):
        constants = FITTED._replace(spread=FITTED.spread / boldness)
        return statistics.geometric_mean(
            MatchOdds(ruleset.table, hands, constants).chance(winner, scores) for hands, scores, winner in moments
        )

    assert likelihood(1 / 3) < likelihood(1) > likelihood(3)
