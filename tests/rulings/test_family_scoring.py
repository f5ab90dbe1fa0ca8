"""Doublers, all the hearts, a moon of fixed value, and a limit on hands."""

import pytest

from hearts import Phase, presets, rules
from tests.helpers import HEARTS, PENALTY_CARDS, SUITS, finish, game, house, lines, no_pass, play_out, problems

GONG_ZHU = presets.GONG_ZHU
DOUBLER = house(rules.Doubler(), rules.Exposing())
ALONE = DOUBLER.with_rules(rules.Doubler(alone=-50), rules.HeartPoints("gong_zhu"), rules.CardPoints("JD", -10))
TEN_EXPOSED = ["", "TC", "", ""]


def test_gong_zhu_hearts_are_worth_nothing_to_fifty():
    table = house(rules.HeartPoints("gong_zhu")).table
    assert [table.points(f"{rank}H") for rank in "23456789TJQKA"] == [0, 0, 0, *[10] * 6, 20, 30, 40, 50]


# Doubler


def test_a_doubler_doubles_all_that_its_taker_has_scored():
    state = finish(DOUBLER.with_rules(rules.CardPoints("JD", -10)), "TC QS JD 2H", "3H")
    assert state.scores == (8, 1, 0, 0)
    assert lines(state)[-1][:3] == ((0,), "doubler", 4)


def test_a_doubler_may_be_any_card():
    assert finish(house(rules.Doubler("QS")), "QS 2H", "TC 3H").scores == (28, 1, 0, 0)


def test_a_doubler_comes_after_the_moon():
    assert finish(DOUBLER.with_rules(rules.Moon("subtract")), f"{PENALTY_CARDS} TC").scores == (-52, 0, 0, 0)
    assert finish(DOUBLER.with_rules(rules.Moon("add")), PENALTY_CARDS, "TC").scores == (0, 52, 26, 26)


def test_a_doubler_comes_after_the_sun():
    ruleset = no_pass(rules.Doubler(), rules.Moon("subtract"), rules.Sun())
    assert play_out(game(ruleset, *SUITS)).scores == (-104, 0, 0, 0)


def test_a_doubler_comes_after_the_no_trick_bonus():
    ruleset = presets.domino(2).with_rules(rules.DrawToFollow(1), rules.Doubler(), rules.NoTrickBonus())
    state = play_out(game(ruleset, "AC", "2D", stock="2C", dealer=1))
    assert (state.tricks_won, state.scores) == ((1, 0), (0, 2 * (13 - 5)))


def test_an_exposed_doubler_multiplies_by_four():
    assert finish(DOUBLER, "TC QS", exposed=TEN_EXPOSED).scores == (52, 0, 0, 0)


def test_a_doubler_alone_scores_alone_and_twice_that_if_exposed():
    assert finish(ALONE, "TC 2D").scores == (-50, 0, 0, 0)
    assert [line[:3] for line in lines(finish(ALONE, "TC"))] == [((0,), "doubler_alone", -50)]
    assert finish(ALONE, "TC 2D", exposed=TEN_EXPOSED).scores == (-100, 0, 0, 0)


@pytest.mark.parametrize(("company", "points"), [("2H", 0), ("JD", -20), ("JD 5H", 0)])
def test_a_doubler_is_not_alone_beside_any_heart_or_card_of_value(company, points):
    assert finish(ALONE, f"TC {company}").scores == (points, 0, 0, 0)


def test_a_doubler_that_is_a_heart_is_never_alone():
    assert finish(ALONE.with_rules(rules.Doubler("2H", alone=-50)), "2H").scores == (0, 0, 0, 0)


def test_a_doubler_with_a_value_of_its_own_can_be_alone():
    assert finish(ALONE.with_rules(rules.Doubler("JD", alone=-50)), "JD").scores == (-70, 0, 0, 0)


def test_alone_is_added_to_what_was_doubled():
    ruleset = house(rules.Doubler(alone=-50), rules.Moon("add"))
    assert finish(ruleset, PENALTY_CARDS, "TC").scores == (0, 2, 26, 26)


def test_a_doubler_doubles_a_pooled_side():
    assert finish(DOUBLER.with_rules(rules.Partnerships()), "TC", "2H", "QS").scores == (26, 1, 26, 1)


# All the hearts


def test_all_hearts_takes_the_place_of_the_moon():
    assert house(rules.AllHearts()).get(rules.Moon) is None


def test_whoever_captures_every_heart_scores_their_value_negated():
    state = finish(GONG_ZHU, HEARTS, "QS")
    assert state.scores == (-200, 100, 0, 0)
    assert "all_hearts" in [code for _, code, _, _ in lines(state)]


def test_the_worthless_hearts_are_needed_too():
    assert finish(GONG_ZHU, "AKQJT9876543H", "2H").scores == (200, 0, 0, 0)


def test_exposed_hearts_are_negated_at_their_doubled_value():
    assert finish(GONG_ZHU, HEARTS, exposed=["AH", "", "", ""]).scores == (-400, 0, 0, 0)


@pytest.mark.parametrize(
    ("queen_turns", "others", "points"),
    [
        ("always", "QS", -300),
        ("never", "QS", -100),
        ("never", "QS JD TC", -400),
        ("grand_slam", "QS", -100),
        ("grand_slam", "QS JD", -200),
        ("grand_slam", "QS TC", -200),
        ("grand_slam", "QS JD TC", -800),
    ],
)
def test_the_queen_is_negated_too(queen_turns, others, points):
    assert finish(GONG_ZHU.with_rules(rules.AllHearts(queen_turns)), f"{HEARTS} {others}").scores == (points, 0, 0, 0)


def test_another_seats_queen_is_never_negated():
    assert finish(GONG_ZHU.with_rules(rules.AllHearts("always")), HEARTS, "QS").scores == (-200, 100, 0, 0)


def test_without_a_doubler_a_grand_slam_is_every_card_with_a_value():
    state = finish(GONG_ZHU.without(rules.Doubler), f"{HEARTS} QS JD", "TC")
    assert state.scores == (-400, 0, 0, 0)
    assert ((0,), "queen_turned", -200) in [line[:3] for line in lines(state)]


def test_all_hearts_counts_as_a_moon_to_the_no_trick_bonus():
    ruleset = house(rules.AllHearts(), rules.NoTrickBonus())
    assert finish(ruleset, HEARTS).scores == (-13, 0, 0, 0)
    assert finish(ruleset, "2H").scores == (1, -5, -5, -5)


def test_all_hearts_is_refused_with_the_sun():
    assert any("Sun" in problem for problem in problems(rules.AllHearts(), rules.Sun()))


# Options


@pytest.mark.parametrize(("way", "scores"), [("add", (0, 150, 150, 150)), ("subtract", (-150, 0, 0, 0))])
def test_a_number_fixes_what_the_moon_adds_or_subtracts(way, scores):
    ruleset = house(rules.Moon(way, value=150), rules.Exposing())
    assert finish(ruleset, PENALTY_CARDS).scores == scores
    assert finish(ruleset, PENALTY_CARDS, exposed=["QS", "", "", ""]).scores == scores


def test_the_sun_doubles_a_fixed_moon():
    assert play_out(game(no_pass(rules.Moon("subtract", value=150), rules.Sun()), *SUITS)).scores == (-300, 0, 0, 0)


def test_the_match_also_ends_after_max_hands_and_tied_sides_then_share_the_win():
    ruleset = house(rules.PlayTo(ties="play_on", max_hands=3))
    assert finish(ruleset, "QS", hand_number=2).phase is Phase.HAND_OVER
    assert finish(ruleset, "QS", hand_number=3).winners == (1, 2, 3)
    assert finish(ruleset, "QS", hand_number=3, scores=[99, 0, 0, 5]).winners == (1, 2)


def test_the_target_still_ends_a_match_before_max_hands():
    assert finish(house(rules.PlayTo(max_hands=3)), "QS", scores=[99, 0, 1, 1]).winners == (1,)
