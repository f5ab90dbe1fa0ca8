"""Totals, the next hand, and who wins."""

import pytest

from hearts import Choose, Decline, NextHand, Pass, Phase, Play, Violation, events, rules
from tests.helpers import PENALTY_CARDS, finish, game, house, no_pass, play_out, problems, refusal


def ending_on(totals, *modules, **table):
    """A hand in which seat 0 takes one heart, and that leaves these totals before any reset."""
    return finish(house(*modules), "2H", scores=[totals[0] - 1, *totals[1:]], **table)


def test_a_scored_hand_waits_for_any_seat_to_ask_for_the_next():
    state = ending_on([99, 40, 50, 60])
    assert (state.phase, state.to_act, state.is_over, state.winners) == (Phase.HAND_OVER, (), False, ())
    assert [list(state.legal_actions(seat)) for seat in (0, 1, 2, 3, None)] == [[NextHand()]] * 4 + [[]]
    assert list(state.legal_actions()) == [NextHand()]


@pytest.mark.parametrize(("dealer", "next_dealer"), [(0, 1), (3, 0)])
def test_the_next_hand_keeps_the_scores_and_moves_the_deal_left(dealer, next_dealer):
    before = ending_on([9, 8, 7, 6], dealer=dealer, hand_number=5)
    state = before.apply(NextHand())
    assert (state.dealer, state.hand_number, state.scores) == (next_dealer, 6, (9, 8, 7, 6))
    assert (state.phase, state.results) == (Phase.PASSING, before.results)
    assert (state.hearts_broken, state.tricks, any(state.taken)) == (False, (), False)


@pytest.mark.parametrize("total", [100, 101])
def test_the_match_ends_at_the_target_and_the_lowest_total_wins(total):
    state = ending_on([total, 50, 40, 60])
    assert (state.phase, state.is_over, state.winners, state.to_act) == (Phase.GAME_OVER, True, (2,), ())


@pytest.mark.parametrize(("total", "winners"), [(49, ()), (50, (3,))])
def test_a_table_may_set_its_own_target(total, winners):
    assert ending_on([total, 5, 0, -5], rules.PlayTo(50)).winners == winners


def test_tied_seats_share_the_win():
    assert ending_on([100, 40, 40, 54]).winners == (1, 2)


@pytest.mark.parametrize("rule", [rules.PlayTo(ties="play_on"), rules.PlayTo(exceed=True)])
def test_by_house_rule_those_totals_call_for_another_hand(rule):
    state = ending_on([100, 40, 40, 54], rule)
    assert (state.phase, state.winners) == (Phase.HAND_OVER, ())


def test_a_target_that_must_be_exceeded_ends_the_match_one_point_later():
    assert ending_on([101, 40, 40, 54], rules.PlayTo(exceed=True)).winners == (1, 2)


def test_only_a_tie_for_lowest_is_played_on():
    assert ending_on([100, 100, 40, 54], rules.PlayTo(ties="play_on")).winners == (2,)


def test_a_broken_tie_ends_the_match_only_while_someone_is_at_the_target():
    ruleset = house(rules.PlayTo(ties="play_on"), rules.Moon("subtract"))
    assert finish(ruleset, "", "2H", scores=[100, 40, 40, 54]).winners == (2,)
    assert finish(ruleset, "", "", "", PENALTY_CARDS, scores=[60, 40, 41, 100]).winners == ()


def test_nothing_is_legal_once_the_match_is_over():
    state = ending_on([100, 50, 40, 60])
    assert not any([state.legal_actions(), *map(state.legal_actions, range(4)), *map(state.legal_cards, range(4))])
    actions = [NextHand(), Play(0, "2C"), Pass(0, "2C 3C 4C"), Decline(0), Choose(0, "add")]
    assert {refusal(state, action) for action in actions} == {Violation("match_over", "The match is over.")}


# A fixed number of hands


def test_a_match_of_fixed_length_ends_after_that_many_hands():
    state, phases = game(no_pass(rules.FixedHands(3), rules.Moon("add"))), []
    for _ in range(3):
        state = play_out(state.apply(NextHand()) if phases else state)
        phases.append(state.phase)
    assert phases == [Phase.HAND_OVER, Phase.HAND_OVER, Phase.GAME_OVER]
    assert [result.hand_number for result in state.results] == [1, 2, 3]


@pytest.mark.parametrize(("hand_number", "winners"), [(3, ()), (4, (1, 3)), (5, (1, 3))])
def test_a_fixed_length_replaces_the_target_and_shares_ties(hand_number, winners):
    assert ending_on([500, 7, 8, 7], rules.FixedHands(4), hand_number=hand_number).winners == winners


def test_a_match_has_one_ending():
    assert problems(rules.PlayTo(50), rules.FixedHands(4)) == [
        "PlayTo(target=50, exceed=False, ties='share', max_hands=None, reacher_loses=False) and FixedHands(count=4) "
        "want the same place. Keep one of them."
    ]


# Resets


def test_an_exact_total_is_reset_before_the_end_is_checked():
    state = ending_on([100, 50, 40, 60], rules.ResetOnExact())
    result = state.results[-1]
    assert (result.points, result.resets, result.totals) == ((1, 0, 0, 0), (-50, 0, 0, 0), (50, 50, 40, 60))
    assert (state.phase, state.scores) == (Phase.HAND_OVER, (50, 50, 40, 60))
    assert state.events[-1] == events.ScoreReset(0, 100, 50)


@pytest.mark.parametrize("total", [99, 101])
def test_a_near_miss_is_not_reset(total):
    assert ending_on([total, 50, 40, 60], rules.ResetOnExact()).scores[0] == total


def test_every_seat_on_the_total_is_reset_whether_or_not_it_scored():
    assert ending_on([26, 26, 40, 60], rules.ResetOnExact(26, 0)).scores == (0, 0, 40, 60)


def test_a_reset_can_win_the_match():
    assert ending_on([100, 105, 60, 70], rules.ResetOnExact()).winners == (0,)


# Sides


def test_the_lowest_pooled_side_wins():
    assert finish(house(rules.Partnerships()), "2H", scores=[99, 60, 99, 60]).winners == (1, 3)


def test_a_pooled_sides_score_counts_once_towards_the_target():
    assert finish(house(rules.Partnerships()), "2H", scores=[98, 60, 98, 60]).winners == ()


def test_pooled_partners_are_not_tied_with_each_other():
    ruleset = house(rules.Partnerships(), rules.PlayTo(ties="play_on"))
    assert finish(ruleset, "2H", scores=[99, 60, 99, 60]).winners == (1, 3)
    assert finish(ruleset, "2H", scores=[99, 100, 99, 100]).winners == ()


@pytest.mark.parametrize(
    ("totals", "winners"),
    [
        ([99, 90, 90, 90], ()),
        ([100, 55, 5, 55], (0, 2)),
        ([100, 55, 11, 55], (1, 3)),
        ([100, 55, 10, 55], (0, 1, 2, 3)),
    ],
)
def test_unpooled_partners_add_their_totals_only_to_decide_who_wins(totals, winners):
    state = ending_on(totals, rules.Partnerships(pooled=False))
    assert (list(state.scores), state.winners) == (totals, winners)
