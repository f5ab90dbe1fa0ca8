"""Play that goes to the right."""

import pytest

import hearts
from hearts import Choose, NextHand, presets, rules
from tests.helpers import cards, finish, game, house, no_pass, pass_lowest, play, position

RIGHT = no_pass(rules.Anticlockwise())


def test_the_turn_goes_to_the_right():
    state = play(position(RIGHT, "2C", "3C", "4C", "5C", leader=1), "3C 2C 5C 4C")
    assert (state.tricks[-1].seats, state.tricks[-1].winner) == ((1, 0, 3, 2), 3)


def test_a_positions_trick_is_laid_out_to_the_right():
    state = position(RIGHT, "", "3C", "4C", "", trick="2C 5C")
    assert (state.trick.seats, state.to_act) == ((0, 3), (2,))


def test_draws_go_to_the_right():
    state = position(RIGHT.with_rules(rules.Stock(1)), "2C", "AC", "4C", "5C", stock="2D 3D 4D 5D")
    assert play(state, "2C 5C 4C AC").hands == tuple(map(cards, ["3D", "2D", "5D", "4D"]))


def test_bids_go_to_the_right_and_the_dealers_right_has_it_if_all_pass():
    state, asked = game(presets.AUCTION.with_rules(rules.Anticlockwise()), dealer=1), []
    while state.choice.code == "bid":
        asked.append(state.choice.seat)
        state = state.apply(Choose(state.choice.seat, "pass"))
    assert (asked, state.choice.seat) == ([0, 3, 2, 1], 0)


def test_the_deal_goes_to_the_right():
    assert finish(RIGHT, dealer=0).apply(NextHand()).dealer == 3


def test_the_dealers_left_becomes_the_dealers_right():
    assert game(RIGHT.with_rules(rules.DealersLeftLeads()), dealer=2).to_act == (1,)


@pytest.mark.parametrize("opening", [rules.LowestClubLeads(), rules.QueenTakerLeads()], ids=repr)
def test_the_dealers_right_leads_when_nobody_holds_the_opening_card(opening):
    assert game(RIGHT.with_rules(opening, rules.Kitty(16)), kitty="AKQJT98765432C", dealer=2).to_act == (1,)


def test_a_pass_named_left_still_goes_left():
    state = pass_lowest(game(house(rules.Anticlockwise()), "2C 3C 4C"))
    assert state.view(1).received == cards("2C 3C 4C")


@pytest.mark.parametrize("dealer", range(4))
def test_a_seed_gives_each_seat_the_same_cards_as_it_does_clockwise(dealer):
    left, right = (hearts.new_game(each, seed=5, dealer=dealer, hand_number=3) for each in (no_pass(), RIGHT))
    assert right.hands == left.hands
