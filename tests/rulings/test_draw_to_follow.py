"""Domino Hearts: a seat that cannot follow suit draws."""

import hearts
from hearts import Card, Phase, events, presets, rules
from tests.helpers import cards, game, legal, play, play_out, position

DOMINO = presets.DOMINO
JOKERS = DOMINO.with_rules(rules.Jokers(4))


def stock(state):
    return " ".join(map(str, state.stock))


def test_it_takes_the_place_of_a_stock():
    assert presets.for_players(2).with_rules(rules.DrawToFollow()).get(rules.Stock) is None


def test_the_undealt_cards_form_a_stock_and_need_not_share_out_evenly():
    state = hearts.new_game(presets.domino(5), seed=1)
    assert (list(map(len, state.hands)), len(state.stock)) == ([6] * 5, 22)


def test_a_seat_that_cannot_follow_draws_until_it_can_inside_the_apply_that_gave_it_the_turn():
    state = play(position(DOMINO, "2C 3C", "2D", "4C", "5C", stock="2H 3S 9C TC"), "2C")
    assert (state.hands[1], stock(state), legal(state)) == (cards("2D 2H 3S 9C"), "TC", cards("9C"))
    assert state.events[1:] == tuple(events.CardDrawn(1, Card.parse(card)) for card in ("2H", "3S", "9C"))
    assert state.events_for(0)[1:] == (events.CardDrawn(1, None),) * 3
    assert (len(state.history), state.view(None).draws) == (1, (0, 3))


def test_a_seat_that_can_follow_does_not_draw_and_nobody_draws_after_a_trick():
    state = play(position(DOMINO, "2C 2D", "3C 3D", "4C 4D", "5C 5D", stock="2H 9C"), "2C 3C 4C 5C")
    assert stock(state) == "2H 9C"


def test_a_joker_does_not_spare_a_seat_from_drawing_nor_end_a_draw():
    state = play(position(JOKERS, "2C", "X1", "4C", "5C", stock="X2 9C TC"), "2C")
    assert (legal(state), stock(state)) == (cards("X1 X2 9C"), "TC")


def test_with_the_stock_empty_a_seat_discards():
    state = play(position(DOMINO, "2C", "2D", "4C", "5C", stock="2H 3S"), "2C")
    assert (legal(state), stock(state)) == (cards("2D 2H 3S"), "")


def test_a_leader_never_draws_even_after_a_joker():
    state = position(JOKERS, "X1", "2D", "4D", "5D", stock="2H 9C")
    assert stock(state) == stock(play(state, "X1")) == "2H 9C"


def test_a_seat_with_no_cards_drops_out():
    state = play(position(DOMINO, "2C 2D", "", "4C 4D", "5C 5D", stock="9C"), "2C 4C 5C")
    assert (state.tricks[-1].seats, state.to_act, stock(state)) == ((0, 2, 3), (3,), "9C")


def test_if_the_winner_has_no_cards_the_next_seat_with_cards_leads():
    state = play(position(DOMINO, "2C 2D", "AC", "4C", "5C 5D"), "2C AC 4C 5C")
    assert (state.tricks[-1].winner, state.to_act) == (1, (3,))


def test_if_the_leader_of_a_carried_trick_has_no_cards_the_next_seat_with_cards_leads():
    state = play(position(JOKERS, "X1", "X2", "X3 4D", "X4 5D"), "X1 X2 X3 X4")
    assert (state.tricks[-1].winner, state.to_act) == (None, (2,))


def test_the_last_seat_with_cards_captures_them_and_the_stock():
    state = play(position(DOMINO, "AC", "2C 2H 3D", "4C", "5C", stock="3H 4H"), "AC 2C 4C 5C")
    assert (state.phase, state.scores) == (Phase.HAND_OVER, (0, 3, 0, 0))
    assert (any(state.hands), state.stock, state.tricks_won) == (False, (), (1, 0, 0, 0))
    assert events.CardsCaptured(1, cards("2H 3D 3H 4H"), 3) in state.events


def test_a_moon_from_the_stock_is_no_sun_when_another_seat_won_every_trick():
    ruleset = presets.domino(2).with_rules(rules.DrawToFollow(1), rules.Moon("add"), rules.Sun())
    state = play_out(game(ruleset, "AC", "2D", stock="2C", dealer=1))
    assert (state.tricks_won, state.scores) == ((1, 0), (13, 0))


def test_if_no_seat_has_cards_the_stock_goes_with_the_last_trick():
    state = play(position(DOMINO, "2C", "3C", "AC", "5C", stock="3H 4H"), "2C 3C AC 5C")
    assert (state.phase, state.scores) == (Phase.HAND_OVER, (0, 0, 2, 0))


def test_the_stock_goes_with_a_carried_last_trick_to_the_latest_winner():
    state = play(position(JOKERS, "2C X1", "AC", "3C X2", "", stock="3H 4H"), "2C AC 3C X2 X1")
    assert state.scores == (0, 2, 0, 0)


def test_an_unclaimed_kitty_goes_with_the_last_trick_and_not_to_the_last_seat():
    state = position(DOMINO.with_rules(rules.Kitty(1)), "AC", "2C 2H", "4C", "5C", kitty="AH")
    assert play(state, "AC 2C 4C 5C").scores == (1, 1, 0, 0)
