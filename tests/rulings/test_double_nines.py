"""A nine sends the trick round again."""

import pytest

from hearts import Phase, Play, presets, rules
from tests.helpers import cards, game, legal, no_pass, play, position, problems, refusal

NINES = no_pass(rules.DoubleNines())


def first_round():
    return play(position(NINES, "2C 3C 2D", "9C AC 3D", "KC 4D 2H", "4C 5C 5D"), "2C 9C KC 4C")


def test_the_nine_of_the_suit_led_sends_the_trick_round_again():
    state = first_round()
    assert (state.to_act, len(state.trick), state.tricks) == ((0,), 4, ())


def test_a_discarded_nine_does_not():
    state = play(position(NINES, "2C 3C", "9D 3D", "KC 4D", "4C 5C"), "2C 9D KC 4C")
    assert (state.to_act, len(state.tricks)) == ((2,), 1)


def test_there_is_no_second_round_when_the_hands_are_empty():
    assert play(position(NINES, "2C", "9C", "KC", "4C"), "2C 9C KC 4C").phase is Phase.HAND_OVER


def test_everyone_follows_suit_again_the_leader_too():
    assert legal(first_round()) == cards("3C")
    assert refusal(first_round(), Play(0, "2D")).code == "must_follow_suit"
    assert legal(play(first_round(), "3C")) == cards("AC")


def test_a_void_leader_discards_in_the_second_round_and_the_suit_stays():
    state = play(position(NINES, "9C AH 2D", "2C 3C 3H", "4C 5C 4D", "6C 7C 5D"), "9C 2C 4C 6C")
    assert legal(state) == cards("AH 2D")
    assert legal(play(state, "AH")) == cards("3C")
    assert play(state, "AH 3C 5C 7C").tricks[-1].winner == 0


def test_the_highest_card_in_either_round_wins_and_both_are_one_trick():
    state = play(first_round(), "3C AC 2H 5C")
    assert (state.tricks[-1].seats, state.tricks[-1].winner) == ((0, 1, 2, 3) * 2, 1)
    assert (state.tricks_won, len(state.taken[1])) == ((0, 1, 0, 0), 8)


def test_a_cancelled_nine_counts_too():
    ruleset = NINES.with_rules(rules.Decks(2), rules.Cancellation())
    state = play(position(ruleset, "9C 2D", "9C' 3D", "KC 4D", "4C KC'"), "9C 9C' KC 4C")
    assert state.tricks == ()
    assert play(state, "2D 3D 4D KC'").tricks[-1].winner == 3


def test_there_is_no_third_round():
    state = position(NINES.with_rules(rules.Decks(2)), "9C 2C 2D", "3C 9C' 3D", "4C 5C 4D", "6C 7C 5D")
    state = play(state, "9C 3C 4C 6C 2C 9C' 5C 7C")
    assert (len(state.tricks), len(state.trick)) == (1, 0)


def test_the_first_trick_ban_covers_both_rounds():
    state = game(NINES.with_rules(rules.NoPointsOnFirstTrick()), "2C 3C", "9C AKQJT98765H 2D 3D", "4C", "5C")
    assert legal(play(state, "2C 9C 4C 5C 3C")) == cards("2D 3D")


@pytest.mark.parametrize("base", [presets.for_players(2), presets.DOMINO], ids=["Stock", "DrawToFollow"])
def test_double_nines_are_refused_with_a_stock(base):
    assert any(
        "DoubleNines" in problem and "stock" in problem.lower() for problem in problems(rules.DoubleNines(), base=base)
    )
