"""A kitty that is picked up and exchanged, or shuffled into a mix."""

import pytest

import hearts
from hearts import Bury, Claim, Phase, Play, rules
from tests.helpers import (
    cards,
    game,
    house,
    legal,
    no_pass,
    pass_lowest,
    play,
    play_out,
    position,
    problems,
    refusal,
)

# The 2 of clubs is a penalty card here, so that a trick claims the kitty without breaking hearts.
EXCHANGE = no_pass(rules.Kitty(exchange=True), rules.CardPoints("2C", 1))
HANDS = ("AC 4D 5S", "2C 6D 6S", "3C 7D 7S", "4C 8D 8S")


def picked_up(ruleset=EXCHANGE, kitty="9C 2H 3H QS", **table):
    """Seat 0 has won the trick that claims the kitty."""
    return play(position(ruleset, *HANDS, kitty=kitty, **table), "AC 2C 3C 4C")


def test_the_taker_picks_the_kitty_up_as_the_trick_ends():
    state = picked_up()
    assert (state.phase, state.to_act) == (Phase.BURYING, (0,))
    assert state.hands[0] == state.legal_cards(0) == cards("4D 5S 9C 2H 3H QS")
    assert refusal(state, Play(0, "4D")).code == "wrong_phase"


def test_the_taker_buries_as_many_and_then_leads():
    state = picked_up().apply(Bury(0, "4D 5S 2H 3H"))
    assert (state.phase, state.to_act, legal(state)) == (Phase.PLAYING, (0,), cards("9C QS"))


@pytest.mark.parametrize(
    ("buried", "code"),
    [("4D 5S 2H", "wrong_bury_count"), ("4D 5S 2H 3H QS", "wrong_bury_count"), ("4D 5S 2H 8D", "card_not_held")],
)
def test_an_illegal_burial_has_a_code(buried, code):
    assert refusal(picked_up(), Bury(0, buried)).code == code


def test_only_the_taker_buries():
    assert refusal(picked_up(), Bury(1, "6D 6S")).code == "not_your_turn"


def test_an_exposed_card_cannot_be_buried():
    state = picked_up(EXCHANGE.with_rules(rules.Exposing("5S")), exposed=["5S", "", "", ""])
    assert state.legal_cards(0) == cards("4D 9C 2H 3H QS")
    assert refusal(state, Bury(0, "5S 2H 3H QS")).code == "cannot_bury"


def test_the_buried_cards_score_in_the_kittys_place():
    state = play(picked_up().apply(Bury(0, "9C 5S 3H QS")), "4D 6D 7D 8D 8S 2H 6S 7S")
    assert state.scores == (15, 0, 0, 1)


def test_buried_hearts_do_not_break_hearts():
    state = picked_up().apply(Bury(0, "9C 5S 3H QS"))
    assert legal(state) == cards("4D")


def test_buried_cards_count_towards_a_moon():
    state = picked_up(EXCHANGE.with_rules(rules.Moon("add")).without(rules.HeartPoints))
    assert play_out(state.apply(Bury(0, "9C 2H 3H QS"))).scores == (0, 14, 14, 14)


def test_only_the_taker_sees_the_buried_cards_until_the_hand_is_played_out():
    one, other = (picked_up().apply(Bury(0, buried)) for buried in ("9C 2H 3H QS", "4D 5S 9C 2H"))
    assert one.view(0).kitty == cards("9C 2H 3H QS")
    for seat in (1, 2, 3, None):
        assert (one.view(seat), one.events_for(seat)) == (other.view(seat), other.events_for(seat))
    assert play_out(other).view(1).kitty == cards("4D 5S 9C 2H")


def test_a_seat_that_showed_a_void_may_pick_that_suit_up():
    ruleset = no_pass(rules.Kitty(exchange=True))
    state = position(ruleset, "2S AC 5S", "6D 2H 6S", "7D 3C 7S", "8D 4C 8S", leader=1, kitty="2D 3D 4D 5D")
    state = play(state, "6D 7D 8D 2S 4C AC 2H 3C")
    assert legal(state.apply(Bury(0, "5S 3D 4D 5D"))) == cards("2D")


def test_a_kitty_claimed_with_the_last_trick_is_not_exchanged():
    state = play(position(EXCHANGE, "AC", "2C", "3C", "4C", kitty="9C 2H 3H QS"), "AC 2C 3C 4C")
    assert (state.phase, state.scores) == (Phase.HAND_OVER, (16, 0, 0, 0))


def test_a_kitty_for_the_last_trick_is_refused_an_exchange():
    (problem,) = problems(rules.Kitty(4, "last_trick", exchange=True))
    assert "last trick cannot be exchanged" in problem


def test_nobody_claims_while_an_exchange_is_to_come():
    ruleset = EXCHANGE.with_rules(rules.Claims())
    state = position(ruleset, "AC KC QC", "2C 6D 6S", "3C 7D 7S", "4C 8D 8S", kitty="9D 2H 3H QS")
    assert refusal(state, Claim(0)).params == {"reason": "kitty"}
    assert play(state, "AC 2C 3C 4C").apply(Bury(0, "9D 2H 3H QS")).why_not(Claim(0)) is None


def kitty_after_the_pass(step, *, in_mix, seed):
    ruleset = house(rules.Kitty(4, "last_trick", in_mix=in_mix), rules.PassCycle([step]))
    state = game(ruleset, kitty="AH KH AS KS", seed=seed)
    passed = hearts.CardSet(card for hand in state.hands for card in list(hand)[:3])
    state = pass_lowest(state)
    assert [len(hand) for hand in state.hands] == [12] * 4
    return ruleset.table.deck - [card for hand in state.hands for card in hand], passed


def test_a_mix_shuffles_the_kitty_in_and_deals_it_anew():
    found = [kitty_after_the_pass("mix", in_mix=True, seed=seed) for seed in range(5)]
    assert all(kitty <= passed | "AH KH AS KS" for kitty, passed in found)
    assert len({kitty for kitty, _ in found}) == 5


@pytest.mark.parametrize(("step", "in_mix"), [("left", True), ("mix", False)])
def test_any_other_pass_leaves_the_kitty_alone(step, in_mix):
    assert kitty_after_the_pass(step, in_mix=in_mix, seed=0)[0] == cards("AH KH AS KS")
