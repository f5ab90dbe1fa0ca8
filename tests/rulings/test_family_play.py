"""The strict first-trick ban, and the queen that waits for a heart."""

from hearts import Play, rules
from tests.helpers import cards, expose, game, legal, no_pass, play, position, refusal

JACK = rules.CardPoints("JD", -10)
STRICT = no_pass(rules.NoPointsOnFirstTrick(strict=True), JACK)
WAITS = no_pass(rules.QueenAfterHearts())


def second_hand(hand, ruleset=STRICT):
    return play(expose(game(ruleset, "2C", hand)), "2C")


def test_a_strict_ban_bans_bonus_cards_too():
    hand = "AKQJT98765H QS JD 2D"
    assert legal(second_hand(hand)) == cards("2D")
    assert refusal(second_hand(hand), Play(1, "JD")).code == "no_points_on_first_trick"
    assert legal(second_hand(hand, STRICT.with_rules(rules.NoPointsOnFirstTrick()))) == cards("2D JD")


def test_under_a_strict_ban_a_seat_with_nothing_else_must_play_a_bonus_card():
    state = second_hand("AKQJT987654H QS JD")
    assert legal(state) == cards("JD")
    assert refusal(state, Play(1, "QS")).code == "no_points_on_first_trick"


def test_or_else_one_of_its_penalty_cards_of_the_highest_value():
    assert legal(second_hand("AKQJT9876543H QS")) == cards("QS")
    assert legal(second_hand("AKQJT98765432H")) == cards("AKQJT98765432H")
    assert legal(second_hand("AKQJT9876543H QS", STRICT.with_rules(rules.HeartPoints("rank")))) == cards("AH")


def test_the_highest_value_is_this_hands():
    ruleset = STRICT.with_rules(rules.HeartPoints("rank"), rules.Exposing())
    assert legal(play(expose(game(ruleset, "2C", "AKQJT9876543H QS"), "", "QS"), "2C")) == cards("QS")


def test_following_suit_comes_before_a_strict_ban():
    state = game(STRICT.with_rules(rules.DealersLeftLeads()), "2D", "AKQJT987654S 3S JD", dealer=3)
    assert legal(play(state, "2D")) == cards("JD")


def following(trick, hand, ruleset=WAITS, **table):
    return position(ruleset, "3C", hand, "5C 6C", "7C 8C", trick=trick, **table)


def test_until_a_heart_has_been_played_the_queen_may_not_be_led():
    state = position(WAITS, "QS 2S", "3C 4C", "5C 6C", "7C 8C")
    assert legal(state) == cards("2S")
    assert refusal(state, Play(0, "QS")).code == "queen_before_hearts"


def test_until_a_heart_has_been_played_the_queen_may_not_be_discarded():
    assert legal(following("2C", "QS 2H")) == cards("2H")
    assert legal(following("2C", "QS 2D", WAITS.without(rules.BreakHearts))) == cards("2D")


def test_the_queen_may_follow_suit():
    assert legal(following("AS", "QS 2S")) == cards("QS 2S")


def test_a_heart_in_the_same_trick_frees_the_queen():
    state = play(position(WAITS, "2C 3C", "2H 2D", "QS 3D", "7C 8C"), "2C 2H")
    assert legal(state) == cards("QS 3D")


def test_a_heart_captured_before_a_position_frees_the_queen():
    assert legal(following("2C", "QS 2D", taken=["2H", "", "", ""])) == cards("QS 2D")


def test_the_heart_ban_comes_first_so_the_queen_is_led_before_an_unbroken_heart():
    assert legal(position(WAITS, "QS 2H", "3C 4C", "5C 6C", "7C 8C")) == cards("QS")


def test_a_queen_that_waits_for_a_heart_is_not_forced():
    assert legal(following("2C", "QS 2D", WAITS.with_rules(rules.ForceQueen()))) == cards("2D")
