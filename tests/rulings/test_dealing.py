"""The table, the deal, the kitty and the stock."""

import collections

import pytest

import hearts
from hearts import Card, Deal, InvalidPosition, InvalidRules, NextHand, Ruleset, presets, rules
from tests.helpers import (
    CLUBS,
    DIAMONDS,
    HEARTS,
    SPADES,
    SUITS,
    cards,
    game,
    house,
    legal,
    no_pass,
    play,
    play_out,
    position,
    problems,
)

DECK = cards(" ".join(SUITS))


def faults(ruleset=presets.STANDARD, **start):
    with pytest.raises(InvalidPosition) as raised:
        hearts.new_game(ruleset, **start)
    return list(raised.value.problems)


# The deal


def test_the_first_dealer_is_drawn_at_random():
    dealers = collections.Counter(hearts.new_game(seed=seed).dealer for seed in range(200))
    assert sorted(dealers) == [0, 1, 2, 3]
    assert min(dealers.values()) > 30


def test_cards_go_out_from_the_dealers_left():
    hands = hearts.new_game(seed=5, dealer=0).hands
    for dealer in (1, 2, 3):
        assert hearts.new_game(seed=5, dealer=dealer).hands == hands[-dealer:] + hands[:-dealer]


def test_cards_go_out_one_at_a_time_and_the_rest_keep_their_order():
    in_order = hearts.new_game(no_pass(rules.Stock(1)), seed=5, dealer=3)
    order = [*(card for hand in in_order.hands for card in hand), *in_order.stock]
    state = hearts.new_game(no_pass(rules.Stock(10), rules.Kitty()), seed=5, dealer=3)
    assert list(state.hands) == [set(order[seat:40:4]) for seat in range(4)]
    assert (state.kitty, list(state.stock)) == (set(order[40:44]), order[44:])


def test_each_seed_and_each_hand_has_its_own_deal():
    seeds = [1, 2, -1, "1", b"1", 2**200, None, None]
    deals = [hearts.new_game(seed=seed, dealer=0, hand_number=number).hands for seed in seeds for number in (1, 2)]
    assert len(set(deals)) == 16


def test_fixed_deals_come_first_and_later_hands_come_from_the_seed():
    ruleset = no_pass(rules.Moon("add"))
    fixed = [Deal(SUITS), Deal(SUITS[::-1])]
    state, dealt = hearts.new_game(ruleset, seed=9, dealer=0, deals=fixed, hand_number=5), []
    for _ in range(2):
        dealt.append(Deal(state.hands))
        state = play_out(state).apply(NextHand())
    assert dealt == fixed
    assert state.hands == hearts.new_game(ruleset, seed=9, dealer=2, hand_number=7).hands


def test_a_faulty_deal_is_refused_with_every_fault():
    short_and_doubled = Deal([CLUBS, "AKQJT987654D 2C", HEARTS, SPADES], kitty="3D")
    assert faults(deals=[Deal(SUITS), short_and_doubled]) == [
        "deals[1]: Seat 1 has 12 cards, and should have 13.",
        "deals[1]: The kitty has 1 card, and should have 0.",
        "deals[1]: 2C is both in seat 0's hand and in seat 1's hand.",
        "deals[1]: The deal is missing 2D.",
    ]


def test_a_deal_must_fit_the_table():
    ruleset = presets.for_players(2).with_rules(rules.RemoveCards("2C 2S"))
    assert faults(ruleset, deals=[Deal([CLUBS, DIAMONDS, HEARTS], stock="2H")]) == [
        "deals[0]: There are 2 players, but 3 hands.",
        "deals[0]: The stock has 1 card, and should have 24.",
        "deals[0]: 2C is in seat 0's hand, but these rules leave it out of the deck.",
        "deals[0]: 2H is both in seat 2's hand and in the stock.",
        "deals[0]: The deal is missing 3S 4S 5S 6S 7S 8S 9S TS JS QS KS AS.",
    ]


def test_a_faulty_start_is_refused_with_every_fault():
    assert faults(dealer=4, scores=[0, 0, 10**15 + 1], hand_number=0) == [
        "hand_number must be 1 to 10**15, not 0.",
        "dealer must be a seat from 0 to 3, not 4.",
        "scores must have one entry for each of the 4 seats, not 3.",
        "scores must be within ±10**15.",
    ]
    assert faults(presets.PARTNERSHIP, scores=[5, 6, 5, 7]) == [
        "Seats 1 and 3 pool their points, so their scores must be equal."
    ]


# The table


@pytest.mark.parametrize("count", [1, 12])
def test_a_table_seats_two_to_eleven(count):
    with pytest.raises(InvalidRules, match="count"):
        rules.Players(count)


def test_three_players_cannot_just_sit_down_to_the_standard_game():
    assert problems(rules.Players(3)) == [
        "52 cards do not share out evenly among 3 players. Take 1 more card out of the deal, "
        "or start from presets.for_players(3).",
        "Nobody sits across at a table of 3. Take 'across' out of PassCycle, or start from presets.for_players(3).",
    ]


def test_the_cards_left_after_the_kitty_must_share_out():
    assert problems(rules.Kitty(2)) == [
        "50 cards (52 less a kitty of 2) do not share out evenly among 4 players. "
        "Take 2 more cards out of the deal, or start from presets.for_players(4)."
    ]


def test_every_seat_needs_a_card():
    assert problems(rules.Kitty(49), base=no_pass()) == [
        "There are too few cards (52 less a kitty of 49) for 4 players. Remove fewer, or set fewer aside."
    ]
    assert list(map(len, game(no_pass(rules.Kitty(48))).hands)) == [1, 1, 1, 1]


def test_a_ruleset_needs_players_an_opening_and_an_ending():
    with pytest.raises(InvalidRules) as raised:
        Ruleset()
    assert sorted(raised.value.problems) == [
        "Nothing says how many people play. Add a module for the players.",
        "Nothing says when the match ends. Add a module for the ending.",
        "Nothing says who leads first. Add a module for the opening.",
    ]


def test_removed_cards_are_dealt_to_nobody():
    state = hearts.new_game(house(rules.RemoveCards("2C 7D 2H QS")), seed=1)
    assert list(map(len, state.hands)) == [12, 12, 12, 12]
    assert DECK - {card for hand in state.hands for card in hand} == cards("2C 7D 2H QS")
    assert state.view(None).out_of_play == cards("2C 7D 2H QS")


@pytest.mark.parametrize(
    ("players", "sides"), [(4, ((0, 2), (1, 3))), (6, ((0, 3), (1, 4), (2, 5))), (8, ((0, 4), (1, 5), (2, 6), (3, 7)))]
)
def test_partners_sit_opposite_each_other(players, sides):
    assert presets.for_players(players).with_rules(rules.Partnerships()).table.sides == sides


@pytest.mark.parametrize("players", [2, 3, 5, 7])
def test_partnerships_need_an_even_table_of_four_or_more(players):
    assert problems(rules.Partnerships(), base=presets.for_players(players)) == [
        f"Partnerships needs 4, 6, 8 or 10 players, not {players}. Change Players, or leave Partnerships out."
    ]


# The kitty

KITTY = "QS AH 2S 3S"


def three_tricks(goes_to, *modules, discard="2H"):
    """Seats 0, 1 and 2 win a trick in turn, and `discard` falls on the second. The states after each."""
    ruleset = no_pass(rules.Kitty(4, goes_to), *modules)
    hands = ["AC 2D 4S", "2C AD 5S", "3C 3D AS", f"4C {discard} 6S"]
    kept = cards(" ".join([*hands, KITTY]))
    state = game(ruleset.with_rules(rules.RemoveCards(DECK - kept)), *hands, kitty=KITTY)
    first = play(state, "2C 3C 4C AC")
    second = play(first, f"2D AD 3D {discard}")
    return first, second, play(second, "5S AS 6S 4S")


def test_a_kitty_of_four_leaves_four_players_twelve_cards_each():
    state = hearts.new_game(house(rules.Kitty()), seed=1)
    assert (list(map(len, state.hands)), len(state.kitty), state.view(0).kitty_size) == ([12, 12, 12, 12], 4, 4)


@pytest.mark.parametrize(
    ("goes_to", "takers", "scores"),
    [
        ("first_trick", [0, 0, 0], (14, 1, 2, 0)),
        ("first_penalty", [None, 1, 1], (0, 15, 2, 0)),
        ("last_trick", [None, None, 2], (0, 1, 16, 0)),
    ],
)
def test_the_kitty_goes_with_the_trick_that_the_rule_names_and_scores(goes_to, takers, scores):
    states = three_tricks(goes_to, rules.CardPoints("AS", 2))
    assert [state.view(None).kitty_taker for state in states] == takers
    for state, taker in zip(states, takers, strict=True):
        assert state.kitty == cards(KITTY if taker is None else "")
        assert [seat for seat in range(4) if cards(KITTY) <= state.taken[seat]] == ([] if taker is None else [taker])
    assert states[-1].scores == scores


def test_a_kitty_that_no_penalty_card_claims_goes_with_the_last_trick():
    states = three_tricks("first_penalty", rules.CardPoints("7S", -10), discard="7S")
    assert [state.view(None).kitty_taker for state in states] == [None, None, 2]


def test_the_kitty_counts_towards_a_moon():
    assert three_tricks("first_penalty", rules.Moon("add"))[-1].scores == (15, 0, 15, 15)


def test_a_heart_in_the_kitty_does_not_break_hearts():
    first, _, _ = three_tricks("first_trick", rules.BreakHearts(queen_breaks=True))
    assert cards("QS AH") <= first.taken[0]
    assert not first.hearts_broken


# The stock


def test_two_players_get_thirteen_cards_and_play_26_tricks():
    state = hearts.new_game(presets.for_players(2), seed=1)
    assert (list(map(len, state.hands)), len(state.stock)) == ([13, 13], 26)
    assert len(play_out(state).tricks) == 26


def test_the_winner_draws_first_and_then_each_seat_to_the_left():
    ruleset = presets.for_players(3).with_rules(rules.Stock(3))
    state = position(ruleset, "2C 5D 6D", "AC 7D 8D", "3C 9D TD", stock="2S 3S 4S 5S 6S 7S")
    state = play(state, "2C AC")
    assert len(state.stock) == 6
    state = play(state, "3C")
    assert state.hands == tuple(map(cards, ["5D 6D 4S", "7D 8D 2S", "9D TD 3S"]))
    assert state.stock == tuple(map(Card.parse, ["5S", "6S", "7S"]))
    assert [state.view(seat).drawn for seat in range(3)] == [(Card.parse(card),) for card in ["4S", "2S", "3S"]]


def test_play_goes_on_without_drawing_once_the_stock_is_empty():
    state = position(presets.for_players(2).with_rules(rules.Stock(2)), "2C 3C", "AC KC", stock="4D 5D")
    state = play(state, "2C AC KC 3C")
    assert (state.hands, state.stock) == ((cards("5D"), cards("4D")), ())


def test_a_seat_must_follow_with_a_suit_that_it_has_drawn_since_showing_out():
    state = position(presets.for_players(2).with_rules(rules.Stock(2)), "AC KC", "2D 3D", stock="4D 2C")
    assert legal(play(state, "AC 2D KC")) == cards("2C")


def test_a_hand_size_that_uses_every_card_leaves_no_stock():
    assert hearts.new_game(house(rules.Stock()), seed=1).stock == ()


def test_a_hand_size_larger_than_the_share_is_refused():
    assert problems(rules.Stock(14)) == [
        "52 cards cannot give 4 players 14 each. Set the hand size to between 1 and 13."
    ]
