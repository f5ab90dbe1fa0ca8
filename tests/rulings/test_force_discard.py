"""Cards that must be discarded at the first chance."""

import pytest

from hearts import Play, rules
from tests.helpers import cards, game, legal, no_pass, play, position, refusal

FORCED = no_pass(rules.ForceDiscard("QS TD"))


def after_a_club(hand, ruleset=FORCED):
    return position(ruleset, "5C 6C", hand, "7C 8C 9C", "TC JC QC", trick="4C")


@pytest.mark.parametrize(
    ("hand", "allowed"),
    [("QS TD 2H", "QS TD"), ("TD 3D 2H", "TD"), ("KS 3D 2H", "KS 3D 2H"), ("QS TD 2C", "2C")],
    ids=["either", "the one held", "none held", "following suit comes first"],
)
def test_a_void_seat_must_play_one_of_them(hand, allowed):
    assert legal(after_a_club(hand)) == cards(allowed)


def test_the_refusal_names_the_cards():
    violation = refusal(after_a_club("QS TD 2H"), Play(1, "2H"))
    assert (violation.code, violation.params) == ("must_discard", {"cards": "TD QS"})
    assert violation.message == "You must discard the 10 of diamonds or the queen of spades."


def test_nothing_is_forced_on_a_lead_or_within_the_suit_led():
    state = position(FORCED, "TD 2D", "QS 2S", "3D 3S", "4D 4S")
    assert legal(state) == cards("TD 2D")
    assert legal(play(position(FORCED, "TD 2D", "QS 2S", "3D 3S", "4D 4S", leader=3), "4D")) == cards("TD 2D")


@pytest.mark.parametrize(("hand", "allowed"), [("QS 23456789TJQKD", "TD"), ("QS 23456789JQKAD", "23456789JQKAD")])
def test_the_first_trick_ban_comes_first(hand, allowed):
    state = game(FORCED.with_rules(rules.NoPointsOnFirstTrick()), "2C", hand)
    assert legal(play(state, "2C")) == cards(allowed)


def test_a_forced_queen_goes_first():
    both = no_pass(rules.ForceDiscard("TD"), rules.ForceQueen())
    assert legal(after_a_club("QS TD 2H", both)) == cards("QS")
    assert legal(after_a_club("KS TD 2H", both)) == cards("TD")


def test_it_means_both_copies():
    assert legal(after_a_club("QS' TD 2H", FORCED.with_rules(rules.Decks(2)))) == cards("QS' TD")


def test_a_joker_cannot_stand_in_but_can_be_named():
    jokers = FORCED.with_rules(rules.Jokers(4))
    assert legal(after_a_club("QS X1 2H", jokers)) == cards("QS")
    assert legal(after_a_club("X1 X2 2H", jokers.with_rules(rules.ForceDiscard("X2")))) == cards("X2")
