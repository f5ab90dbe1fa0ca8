"""Exposing cards before the play, holding them back, and the keeper hand."""

import pytest

import hearts
from hearts import Deal, Expose, Pass, Phase, Play, events, rules
from tests.helpers import (
    SUITS,
    cards,
    expose,
    finish,
    game,
    house,
    legal,
    no_pass,
    pass_lowest,
    play,
    position,
    problems,
    refusal,
)

OPEN = no_pass(rules.Exposing())
SECRET = no_pass(rules.Exposing(secret=True))
NOTHING = (cards(""),) * 4


def dealt(ruleset=OPEN):
    return game(ruleset, "QS JD 2C", "AH", "TC")


def test_exposing_comes_after_the_pass():
    state = game(house(rules.Exposing()))
    assert state.phase is Phase.PASSING
    assert pass_lowest(state).phase is Phase.EXPOSING


def test_every_seat_is_asked_whatever_it_holds():
    assert dealt().to_act == (0, 1, 2, 3)
    assert list(dealt().legal_actions(3)) == [Expose(3, "")]


def test_a_seat_may_expose_any_of_the_cards_that_it_holds_or_none():
    assert dealt().legal_cards(0) == cards("QS JD")
    assert list(dealt().legal_actions(0)) == [Expose(0, text) for text in ("", "JD", "QS", "JD QS")]


def test_only_the_named_cards_may_be_exposed():
    assert refusal(dealt(), Expose(0, "QS 2C")).code == "cannot_expose"
    assert dealt(no_pass(rules.Exposing("2C"))).legal_cards(0) == cards("2C")


def test_a_card_that_is_not_held_may_not_be_exposed():
    assert refusal(dealt(), Expose(0, "AH")).code == "card_not_held"


def test_a_card_may_not_be_exposed_twice():
    state = dealt().apply(Expose(0, "QS")).apply(Expose(1, "AH"))
    assert state.legal_cards(0) == cards("JD")
    assert refusal(state, Expose(0, "QS JD")).code == "already_exposed"


def test_nothing_is_exposed_outside_its_phase_and_nothing_is_played_within_it():
    assert refusal(dealt(), Play(0, "2C"))
    assert refusal(expose(dealt()), Expose(0, "QS"))
    assert refusal(dealt(no_pass()), Expose(0, ""))


def test_an_exposed_card_stays_in_its_hand():
    assert expose(dealt(), "QS").hands == dealt().hands


def test_exposing_a_card_doubles_its_value():
    ruleset = OPEN.with_rules(rules.CardPoints("JD", -10))
    assert finish(ruleset, "QS", "JD", "2H", exposed=["JD", "", "", "QS"]).scores == (26, -20, 1, 0)


def test_exposing_the_ace_of_hearts_doubles_every_heart_once_itself_included():
    assert finish(OPEN, "AH", "2H 3H", "QS", exposed=["AH", "", "", ""]).scores == (2, 4, 13, 0)


def test_a_moon_is_worth_the_doubled_cards():
    state = finish(OPEN.with_rules(rules.Moon("add")), OPEN.table.penalty_cards, exposed=["AH QS", "", "", ""])
    assert state.scores == (0, 52, 52, 52)


def test_values_are_doubled_for_one_hand_only():
    state = finish(OPEN, "QS", exposed=["QS", "", "", ""])
    later = expose(state.apply(hearts.NextHand()))
    queen = hearts.Card.parse("QS")
    assert (state.values[queen], later.values[queen], later.exposed) == (26, 13, NOTHING)


def test_exposing_is_refused_with_two_decks():
    assert any("Exposing" in problem for problem in problems(rules.Exposing(), rules.Decks(2)))


# In the open, and in secret


def test_seats_answer_in_any_order_and_everyone_sees_each_answer_at_once():
    state = dealt().apply(Expose(2, "TC"))
    for seat in (0, 2, None):
        assert state.view(seat).exposed[2] == cards("TC")
        assert state.events_for(seat) == (events.CardsExposed(2, cards("TC")),)


def test_after_a_seat_exposes_something_the_others_must_answer_again():
    state = dealt().apply(Expose(3, "")).apply(Expose(1, ""))
    assert state.to_act == (0, 2)
    assert refusal(state, Expose(1, "AH")).code == "already_answered"
    state = state.apply(Expose(0, "QS"))
    assert state.to_act == (1, 2, 3)
    assert state.apply(Expose(1, "AH")).to_act == (0, 2, 3)


def test_the_play_begins_once_every_seat_has_answered_the_latest_exposure():
    state = dealt()
    for seat, text in enumerate(["QS", "", "", ""]):
        state = state.apply(Expose(seat, text))
    assert (state.phase, state.to_act) == (Phase.PLAYING, (0,))


def test_in_secret_each_seat_answers_once():
    state = dealt(SECRET).apply(Expose(1, "")).apply(Expose(0, "QS"))
    assert state.to_act == (2, 3)
    assert refusal(state, Expose(1, "AH")).code == refusal(state, Expose(0, "JD")).code == "already_answered"


def test_in_secret_nobody_learns_an_answer_until_all_have_answered():
    state = dealt(SECRET).apply(Expose(0, "QS"))
    assert state.view(0).exposed[0] == cards("QS")
    for seat in (1, None):
        assert state.view(seat).exposed == NOTHING
        assert state.events_for(seat) == (events.CardsExposed(0, None),)
    state = expose(state)
    assert state.view(None).exposed == (cards("QS"), *NOTHING[1:])
    assert events.ExposuresShown(state.exposed) in state.events_for(None)


# Holding back


def holding(hand, *modules, held_back="always", exposed="QS", trick=""):
    """A later trick, for a seat with three cards that leads or plays second."""
    ruleset = no_pass(rules.Exposing(held_back=held_back), *modules)
    if trick:
        return position(ruleset, "3C 4C", hand, "5C 6C 7C", "8C 9C JC", trick=trick, exposed=["", exposed, "", ""])
    return position(ruleset, hand, "2C 3C 4C", "5C 6C 7C", "8C 9C JC", exposed=[exposed, "", "", ""])


@pytest.mark.parametrize("held_back", ["always", "unless_singleton"])
def test_an_exposed_card_may_not_follow_suit_beside_an_unexposed_one(held_back):
    state = holding("QS 2S 2D", held_back=held_back, trick="AS")
    assert legal(state) == cards("2S")
    assert refusal(state, Play(1, "QS")).code == "held_back"


def test_an_exposed_card_follows_suit_if_it_is_the_only_one():
    assert legal(holding("QS 2D 3D", trick="AS")) == cards("QS")


def test_a_joker_does_not_hold_an_exposed_card_back_from_following():
    assert legal(holding("QS X1 3D", rules.Jokers(4), trick="AS")) == cards("QS X1")


def test_an_exposed_card_may_be_discarded():
    assert legal(holding("QS 2S 2D", trick="2C")) == cards("QS 2S 2D")


def test_an_exposed_card_may_not_be_led_by_a_seat_with_another_legal_lead():
    state = holding("QS 2D 3D")
    assert legal(state) == cards("2D 3D")
    assert refusal(state, Play(0, "QS")).code == "held_back"


def test_a_seat_whose_legal_leads_are_all_held_back_may_lead_any_of_them():
    assert legal(holding("QS JD TC", exposed="QS JD TC")) == cards("QS JD TC")


def test_holding_back_comes_after_the_heart_ban():
    assert legal(holding("QS 2H 3H")) == cards("QS")


def test_holding_back_comes_before_the_forced_queen():
    assert legal(holding("QS 2S 2D", rules.ForceQueen(under_higher_spade=True), trick="AS")) == cards("2S")
    assert legal(holding("QS 2S 2D", rules.ForceQueen(), trick="2C")) == cards("QS")


def test_a_card_is_free_once_a_trick_led_in_its_suit_has_been_finished():
    state = position(OPEN, "AS KS 2C", "QS 2S 3S", "5C 6C 7C", "8C 9C JC", exposed=["", "QS", "", ""])
    assert legal(play(state, "AS 2S 5C 8C KS")) == cards("QS 3S")


def test_a_discard_of_its_suit_does_not_free_it():
    state = position(OPEN, "AS KS AC", "QS 2S 3S", "5C 6C 7C", "8C 9C JC", exposed=["", "QS", "", ""])
    assert legal(play(state, "AC 2S 5C 8C KS")) == cards("3S")


def test_it_is_still_held_back_in_the_second_round_of_that_trick():
    ruleset = OPEN.with_rules(rules.DoubleNines())
    state = position(ruleset, "9S KS 2C", "QS 2S 3S", "5C 6C 7C", "8C 9C JC", exposed=["", "QS", "", ""])
    assert legal(play(state, "9S 2S 5C 8C KS")) == cards("3S")


def test_unless_singleton_lets_a_seat_with_no_unexposed_card_of_the_suit_lead_it():
    assert legal(holding("QS 2D 3D", held_back="unless_singleton")) == cards("QS 2D 3D")
    assert legal(holding("QS 2S 3D", held_back="unless_singleton")) == cards("2S 3D")


@pytest.mark.parametrize("trick", ["", "AS"])
def test_never_sets_no_limit(trick):
    assert legal(holding("QS 2S 3S", held_back="never", trick=trick)) == cards("QS 2S 3S")


# The keeper hand

KEEPER = house(rules.PassCycle(["keeper"]), rules.Exposing())


def test_in_a_keeper_hand_exposing_comes_first_and_if_anything_is_exposed_there_is_no_pass():
    start = dealt(KEEPER)
    assert start.phase is Phase.EXPOSING
    state = expose(start, "", "AH")
    assert (state.phase, state.hands) == (Phase.PLAYING, start.hands)


@pytest.mark.parametrize("secret", [False, True])
def test_if_nothing_is_exposed_there_is_a_mix_and_then_exposing_again(secret):
    state = expose(dealt(KEEPER.with_rules(rules.Exposing(secret=secret))))
    assert (state.phase, state.view(0).passing.kind) == (Phase.PASSING, "mix")
    state = pass_lowest(state)
    assert (state.phase, state.to_act) == (Phase.EXPOSING, (0, 1, 2, 3))
    assert expose(state).phase is Phase.PLAYING


def test_without_exposing_a_keeper_hand_is_a_mix():
    state = dealt(KEEPER.without(rules.Exposing))
    assert (state.phase, state.view(0).passing.kind) == (Phase.PASSING, "mix")
    assert pass_lowest(state).phase is Phase.PLAYING


def mixed(draws):
    state = hearts.new_game(house(rules.PassCycle(["mix"], 1)), seed=0, deals=[Deal(SUITS, mixed=draws)])
    for seat, card in enumerate(["2C", "2D", "2H", "2S"]):
        state = state.apply(Pass(seat, card))
    return [str(state.view(seat).received) for seat in range(4)]


@pytest.mark.parametrize("draws", [["2S", "2C", "2H", "2D"], ["2D", "2H", "2S", "2C"]])
def test_a_deal_can_fix_what_each_seat_draws_from_a_mix(draws):
    assert mixed(draws) == draws


def test_the_seed_decides_a_mix_that_the_deal_does_not_share_out_exactly():
    assert mixed(["3S", "2C", "2H", "2D"]) == mixed(None)
