"""Bidding to name the penalty suit, and the lead that goes to the queen's taker."""

import pytest

from hearts import Answer, Choose, NextHand, Phase, Play, presets, rules
from tests.helpers import SPADES, answer, cards, finish, game, legal, no_pass, pass_lowest, play, problems, refusal

AUCTION = presets.AUCTION
SPADES_FOR_3 = {"dealer": 0, "answers": ["pass", "3", "pass", "pass", "spades"]}


def test_an_auction_takes_the_place_of_the_opening():
    assert AUCTION.get(rules.LowestClubLeads) is None
    assert AUCTION.with_rules(rules.DealersLeftLeads()).get(rules.Auction) is None


def test_the_auction_comes_after_the_pass():
    state = game(AUCTION.with_rules(rules.PassCycle(["left"])))
    assert state.phase is Phase.PASSING
    assert pass_lowest(state).choice.code == "bid"


def test_each_seat_is_asked_once_from_the_dealers_left():
    state = answer(game(AUCTION, dealer=2), "1 2 pass pass")
    assert state.answers == tuple(
        Answer(seat, "bid", option) for seat, option in [(3, "1"), (0, "2"), (1, "pass"), (2, "pass")]
    )
    assert (state.choice.seat, state.choice.code) == (0, "suit")


def test_a_bid_is_a_pass_or_a_number_above_the_standing_bid_and_up_to_the_highest():
    state = game(AUCTION.with_rules(rules.Auction(4)))
    assert state.choice.options == ("pass", "1", "2", "3", "4")
    assert answer(state, "2 pass").choice.options == ("pass", "3", "4")
    assert answer(state, "4").choice.options == ("pass",)


@pytest.mark.parametrize("option", ["3", "2", "0", "21", "-4", "04", "4.0", "spades", ""])
def test_any_other_bid_is_refused(option):
    assert refusal(answer(game(AUCTION), "3"), Choose(2, option)).code == "no_such_option"


def test_nobody_bids_out_of_turn_or_plays_during_the_auction():
    state = game(AUCTION, "", "2C")
    assert refusal(state, Choose(2, "3")).code == "not_your_turn"
    assert refusal(state, Play(1, "2C"))


def test_if_all_pass_the_dealers_left_has_it_for_one():
    state = finish(AUCTION, dealer=2, answers=["pass"] * 4 + ["hearts"])
    assert state.scores == (0, 0, 0, 1)


def test_the_winner_names_a_suit_and_leads_any_card():
    state = answer(game(AUCTION, "2C", "", "AH QS"), "pass 3 pass pass")
    assert state.choice.options == ("clubs", "diamonds", "hearts", "spades")
    assert refusal(state, Choose(2, "pass")).code == "no_such_option"
    state = answer(state, "diamonds")
    assert (state.to_act, legal(state)) == ((2,), state.hands[2])


def test_the_suit_named_has_the_hearts_values_and_hearts_have_none():
    state = finish(AUCTION.with_rules(rules.HeartPoints("rank")), "AS 2S", "AH 2H", **SPADES_FOR_3)
    assert state.scores == (16, 0, 3, 0)


def test_hearts_keep_their_values_if_they_are_named():
    assert finish(AUCTION, "AS", "AH 2H", dealer=0, answers=["1", *["pass"] * 3, "hearts"]).scores == (0, 3, 0, 0)


def test_card_points_still_override():
    ruleset = AUCTION.with_rules(rules.CardPoints("QS", 13), rules.CardPoints("AH", 5))
    assert finish(ruleset, "QS 2S", "AH 2H", **SPADES_FOR_3).scores == (14, 5, 3, 0)


def test_the_first_trick_ban_follows_the_suit_named():
    state = game(AUCTION.with_rules(rules.NoPointsOnFirstTrick()), "", "AKQJT9876543S 2H")
    assert legal(answer(state, "1 pass pass pass spades")) == cards("2H")


def test_a_kitty_waits_for_a_penalty_card_of_the_suit_named():
    state = game(AUCTION.with_rules(rules.Kitty()), "2D 2H", "AD AH", "3D 3H", "4D 4H")
    state = play(answer(state, "1 pass pass pass diamonds"), "AH 3H 4H 2H")
    assert state.view(None).kitty_taker is None
    assert play(state, "AD 3D 4D 2D").view(None).kitty_taker == 1


def test_the_bid_is_added_after_a_moon():
    ruleset = AUCTION.with_rules(rules.Moon("add"))
    assert finish(ruleset, "", "", SPADES, **SPADES_FOR_3).scores == (13, 13, 3, 13)
    assert finish(ruleset, SPADES, **SPADES_FOR_3).scores == (0, 13, 16, 13)


def test_the_bid_is_added_after_a_doubler():
    state = finish(AUCTION.with_rules(rules.Doubler()), "", "", "TC 2S", **SPADES_FOR_3)
    assert state.scores == (0, 0, 5, 0)
    assert [(item.code, item.points) for item in state.results[-1].items][-2:] == [("doubler", 1), ("bid", 3)]


def test_pooled_partners_share_the_bid():
    assert finish(AUCTION.with_rules(rules.Partnerships()), **SPADES_FOR_3).scores == (3, 0, 3, 0)


@pytest.mark.parametrize(
    "module", [rules.BreakHearts(), rules.QueenAfterHearts(), rules.AllHearts(), rules.Exposing()], ids=repr
)
def test_an_auction_is_refused_with(module):
    assert any("Auction" in problem and type(module).__name__ in problem for problem in problems(module, base=AUCTION))


# The queen's taker leads

TAKER = no_pass(rules.QueenTakerLeads())


def test_whoever_captured_the_queen_leads_any_card_in_the_next_hand():
    state = finish(TAKER.without(rules.BreakHearts), "", "", "QS").apply(NextHand())
    assert (state.to_act, legal(state)) == ((2,), state.hands[2])


@pytest.mark.parametrize("first", ["2C", "JD"])
def test_with_no_hand_before_the_holder_of_the_first_card_must_lead_it(first):
    state = game(no_pass(rules.QueenTakerLeads(first)), "", "", "", f"{first} 2S", hand_number=2)
    assert (state.to_act, legal(state)) == ((3,), cards(first))
    assert refusal(state, Play(3, "2S")).code == "must_lead_card"


def test_if_nobody_captured_the_queen_the_holder_of_the_first_card_must_lead_it():
    assert legal(finish(TAKER).apply(NextHand())) == cards("2C")


def test_if_nobody_holds_the_first_card_the_dealers_left_leads():
    state = game(TAKER.with_rules(rules.Kitty()).without(rules.BreakHearts), kitty="2C", dealer=1)
    assert (state.to_act, legal(state)) == ((2,), state.hands[2])
