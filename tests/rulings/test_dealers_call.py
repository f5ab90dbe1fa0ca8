"""The dealer calls any split of the pass, or a mix."""

import pytest

import hearts
from hearts import Decline, Pass, Phase, Scatter, presets, rules
from tests.helpers import SUITS, answer, cards, game, house, refusal

CALL = house(rules.PassCycle(["dealers_call"]))


def options(players, count=3):
    ruleset = presets.for_players(players).with_rules(rules.PassCycle(["dealers_call"], count))
    return " ".join(hearts.new_game(ruleset, seed=0).choice.options)


def test_the_dealer_has_eleven_options_for_three_cards_at_four_seats():
    state = game(CALL, dealer=2)
    assert (state.phase, state.to_act, state.choice.code) == (Phase.CHOOSING, (2,), "pass")
    assert options(4) == "mix 3-0-0 2-1-0 2-0-1 1-2-0 1-1-1 1-0-2 0-3-0 0-2-1 0-1-2 0-0-3"


@pytest.mark.parametrize("players", [3, 5, 7])
def test_nothing_goes_across_at_an_odd_table(players):
    assert options(players) == "mix 3-0-0 2-0-1 1-0-2 0-0-3"


def test_two_seats_mix_or_pass_everything_left():
    assert options(2) == "mix 3-0-0"


def test_the_splits_follow_the_count():
    assert options(6, count=1) == "mix 1-0-0 0-1-0 0-0-1"


def test_everyone_splits_their_pass_alike():
    state = answer(game(CALL, *SUITS), "2-0-1")
    for seat, suit in enumerate("CDHS"):
        state = state.apply(Scatter(seat, {(seat + 1) % 4: f"AK{suit}", (seat - 1) % 4: f"Q{suit}"}))
    assert state.view(0).received_from == (cards(""), cards("QD"), cards(""), cards("AS KS"))


def test_a_split_the_wrong_way_round_is_refused():
    state = answer(game(CALL, *SUITS), "2-0-1")
    assert refusal(state, Scatter(0, {1: "QC", 3: "AC KC"})).code == "wrong_pass_count"
    assert refusal(state, Pass(0, "AKQC")).code == "must_scatter"


@pytest.mark.parametrize(("call", "recipients"), [("3-0-0", (1,)), ("0-3-0", (2,)), ("0-0-3", (3,)), ("mix", ())])
def test_a_call_with_one_recipient_or_none_is_a_plain_pass(call, recipients):
    state = answer(game(CALL, *SUITS), call)
    assert state.view(0).passing.recipients == recipients
    assert state.why_not(Pass(0, "AKQC")) is None


def test_left_is_still_left_when_the_turn_goes_right():
    state = answer(game(CALL.with_rules(rules.Anticlockwise()), *SUITS), "2-1-0")
    assert state.view(0).passing.recipients == (1, 1, 2)


def test_each_part_of_a_split_travels_on_past_a_seat_that_declined():
    state = answer(game(CALL.with_rules(rules.OptionalPassing()), *SUITS), "2-0-1").apply(Decline(1))
    for seat, suit in [(0, "C"), (2, "H"), (3, "S")]:
        state = state.apply(Scatter(seat, {(seat + 1) % 4: f"AK{suit}", (seat - 1) % 4: f"Q{suit}"}))
    assert [state.view(seat).received for seat in range(4)] == [*map(cards, ["QH AKS", "", "AKC QS", "QC AKH"])]
