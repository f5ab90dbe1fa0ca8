"""Jokers."""

import random

import pytest

from hearts import InvalidRules, Play, Suit, presets, rules, search
from tests.helpers import HEARTS, cards, finish, game, house, legal, no_pass, play, position, refusal

JOKERS = no_pass(rules.Jokers(4))


@pytest.mark.parametrize(("count", "removed"), [(1, "2C"), (2, "2C 2D"), (3, "2C 2D 2S")])
def test_jokers_join_the_deck(count, removed):
    deck = house(rules.Jokers(count), rules.RemoveCards(removed)).table.deck
    assert [str(card) for card in deck if card.is_joker] == ["X1", "X2", "X3"][:count]


@pytest.mark.parametrize("count", [0, 5])
def test_there_are_one_to_four_jokers(count):
    with pytest.raises(InvalidRules, match="count"):
        house(rules.Jokers(count))


def test_a_joker_is_worth_nothing():
    assert finish(JOKERS, "X1 X2 2H", "X3").scores == (1, 0, 0, 0)


def test_a_joker_never_wins():
    state = play(position(JOKERS, "X1", "2C", "X2", "AD"), "X1 2C X2 AD")
    assert state.tricks[-1].winner == 1


def test_a_joker_may_be_played_by_a_seat_that_could_follow_suit():
    state = position(JOKERS, "3C 4C", "5C X1 2D", "6C 7C 8C", "9C TC JC", trick="2C")
    assert legal(state) == cards("5C X1")
    assert refusal(state, Play(1, "2D")).code == "must_follow_suit"


def test_a_void_seat_need_not_play_its_joker():
    assert legal(position(JOKERS, "3C 4C", "2H X1 2D", "6C 7C 8C", "9C TC JC", trick="2C")) == cards("2H X1 2D")


def test_a_joker_shows_no_void():
    view = play(position(JOKERS, "2C 3C", "X1 2D", "4C 5C", "6C 3D"), "2C X1").view(0)
    samples = search.samples(view, random.Random(0))
    assert any(next(samples).hands[1] & Suit.CLUBS.cards for _ in range(30))


def test_after_a_joker_is_led_the_first_other_card_sets_the_suit():
    state = play(position(JOKERS, "X1 2C", "X2 3C", "5D 4C", "6D 5C"), "X1 X2")
    assert (state.trick.suit, state.trick.winning, legal(state)) == (None, None, cards("4C 5D"))
    state = play(state, "5D")
    assert (state.trick.suit, legal(state)) == (Suit.DIAMONDS, cards("6D"))


def test_the_first_other_card_counts_as_the_lead_for_the_heart_ban():
    state = play(position(JOKERS, "X1 2C", "2H 3C", "5D 4C", "6D 5C"), "X1")
    assert refusal(state, Play(1, "2H")).code == "hearts_not_broken"


def test_the_first_other_card_is_a_lead_and_so_not_a_forced_discard():
    state = play(position(JOKERS.with_rules(rules.ForceQueen()), "X1 2C", "QS 3C", "5D 4C", "6D 5C"), "X1")
    assert legal(state) == cards("QS 3C")


def test_a_leader_with_only_unbroken_hearts_and_a_joker_must_lead_the_joker():
    assert legal(position(JOKERS, "X1 2H", "3C 4C", "5C 6C", "7C 8C")) == cards("X1")


def test_a_joker_is_another_card_to_the_first_trick_ban():
    state = game(JOKERS.with_rules(rules.NoPointsOnFirstTrick()), "2C", f"{HEARTS} X1")
    assert legal(play(state, "2C")) == cards("X1")


@pytest.mark.parametrize("any_club", [False, True])
def test_a_joker_cannot_stand_in_for_the_opening_club(any_club):
    state = game(JOKERS.with_rules(rules.LowestClubLeads(any_club)), "2C X1")
    assert "2C" in legal(state)
    assert refusal(state, Play(0, "X1"))


def test_a_joker_cannot_stand_in_for_a_forced_queen():
    ruleset = JOKERS.with_rules(rules.ForceQueen(under_higher_spade=True))
    assert legal(position(ruleset, "3C 4C", "QS X1 2D", "6C 7C 8C", "9C TC JC", trick="2C")) == cards("QS")
    assert legal(position(ruleset, "3C 4C", "QS X1 2S", "6C 7C 8C", "9C TC JC", trick="AS")) == cards("QS")


def test_a_trick_of_only_jokers_is_carried():
    state = play(position(JOKERS, "X1 2C", "X2 3C", "X3 AC", "X4 4C", leader=1), "X2 X3 X4 X1")
    assert (state.tricks[-1].winner, state.carried, state.to_act) == (None, cards("X1 X2 X3 X4"), (1,))
    assert play(state, "3C AC 4C 2C").tricks_won == (0, 0, 2, 0)


def test_joker_hearts_opens_with_the_three_of_clubs():
    assert legal(game(presets.JOKER, "", "3C X1", hand_number=4)) == cards("3C")
