"""What the family's rules tell the table as it happens."""

import random

import pytest

import hearts
from hearts import Claim, RuleEvent, presets, rules
from tests.helpers import answer, no_pass, play, position

PAIRS = no_pass(rules.Decks(2), rules.Cancellation())
NINES = no_pass(rules.DoubleNines())


def announced(state):
    """What the latest action announced, each beside the event before it. Every seat is told the same."""
    told = [state.events_for(seat) for seat in (None, *range(state.ruleset.players))]
    own = [[event for event in events if isinstance(event, RuleEvent)] for events in told]
    assert all(events == own[0] for events in own)
    return [(told[0][at - 1], event) for at, event in enumerate(told[0]) if isinstance(event, RuleEvent)]


def by_card(state, text):
    """The code and params of what is announced as these cards are played, under the card that caused it."""
    found = []
    for card in text.split():
        state = play(state, card)
        found += caused(state)
    return found


def caused(state):
    return [(str(cause.card), event.code, event.params["card"]) for cause, event in announced(state)]


def test_a_pair_is_announced_once_as_its_second_copy_is_played():
    state = position(PAIRS, "KC' 2D", "3C 3D", "KC 4D", "3C' 5D")
    assert by_card(state, "KC' 3C KC 3C'") == [("KC", "cancelled", "KC"), ("3C'", "cancelled", "3C")]


def test_copies_in_different_tricks_and_jokers_cancel_nothing():
    state = position(PAIRS.with_rules(rules.Jokers(4)), "KC KC'", "X1 3D", "X2 4D", "3C 5D")
    assert by_card(state, "KC X1 X2 3C KC' 3D 4D 5D") == []


def test_a_pair_is_announced_when_the_rest_is_played_out_unasked():
    state = position(PAIRS.with_rules(rules.Claims()), "AC AS", "2D 3D", "2D' 4D'", "5D 6D")
    assert caused(state.apply(Claim(0))) == [("2D'", "cancelled", "2D")]


def test_a_second_round_is_announced_as_the_first_ends():
    state = position(NINES, "2C 3C 2D", "9C AC 3D", "KC 4D 2H", "4C 5C 5D")
    assert by_card(state, "2C 9C KC 4C 3C AC 4D 5C") == [("4C", "round_again", "9C")]
    ((_, event),) = announced(play(state, "2C 9C KC 4C"))
    assert str(event) == "The trick goes round again, because of the 9 of clubs."


@pytest.mark.parametrize(
    "hands", [("2C", "9C", "KC", "4C"), ("2C 3C", "9D 3D", "KC 4D", "4C 5C")], ids=["empty hands", "a discard"]
)
def test_a_nine_that_sends_nothing_round_is_not_announced(hands):
    assert by_card(position(NINES, *hands), " ".join(hand.split()[0] for hand in hands)) == []


def test_a_second_round_is_announced_when_the_rest_is_played_out_unasked():
    state = position(NINES.with_rules(rules.Claims()), "AKQJC", "9C 2D 3D 4D", "5678D", "2345S")
    assert caused(state.apply(Claim(0))) == [("2S", "round_again", "9C")]


@pytest.mark.parametrize("seed", range(3))
def test_a_whole_hand_announces_exactly_its_pairs_and_second_rounds(seed):
    ruleset = presets.cancellation(6).with_rules(rules.DoubleNines(), rules.EndEarly()).without(rules.HeartPoints)
    state, rng, codes = hearts.new_game(ruleset, seed=seed), random.Random(seed), []
    while not state.results:
        state = state.apply(rng.choice(state.legal_actions()))
        codes += [event.code for event in state.events_for(None) if isinstance(event, RuleEvent)]
    assert codes.count("cancelled") == sum(len(trick.cancelled) for trick in state.tricks) // 2 > 0
    assert codes.count("round_again") == sum(len(trick) == 12 for trick in state.tricks) > 0


@pytest.mark.parametrize(("bids", "seat", "bid"), [("2 pass 3 pass", 2, 3), ("pass pass pass pass", 0, 1)])
def test_the_auctions_winner_is_announced_after_the_last_bid(bids, seat, bid):
    state, found = hearts.new_game(presets.AUCTION, seed=0, dealer=3), []
    for option in [*bids.split(), "clubs"]:
        state = answer(state, option)
        found.append([(event.code, event.params, str(event)) for _, event in announced(state)])
    won = ("auction_won", {"seat": seat, "bid": bid}, f"Seat {seat} won the auction for {bid}.")
    assert found == [[], [], [], [won], []]


def codes_of(state):
    return [event.code for _, event in announced(state)]


@pytest.mark.parametrize(
    ("hands", "cards", "taker", "reason"),
    [
        (("2D KC", "3D KC'", "4D 5H", "5D 6H"), "2D 3D 4D 5D 6H KC KC' 5H", None, None),
        (("2D 2S", "3D 3S", "4D KC'", "5D KC"), "2D 3D 4D 5D KC 2S 3S KC'", 3, "whoever last won one"),
        (("KC", "KC'", "5H", "6H"), "KC KC' 5H 6H", 0, "whoever led it"),
        (("KC 2D", "KC' 3D", "5H 4D", "6H 5D"), "KC KC' 5H 6H", None, None),
    ],
    ids=["won", "carried after a win", "never a win", "not the last"],
)
def test_a_last_trick_that_nobody_wins_is_said_to_go_where_it_does(hands, cards, taker, reason):
    state = play(position(PAIRS, *hands), cards)
    said = [str(event) for _, event in announced(state) if event.code == "last_trick_carried"]
    assert said == ([f"No trick is left to carry it to, so it goes to {reason}."] if reason else [])
    assert taker is None or "KC" in state.taken[taker]


@pytest.mark.parametrize("ruleset", [no_pass(), PAIRS], ids=["alone", "beside Cancellation"])
def test_a_last_trick_of_jokers_is_announced_once(ruleset):
    state = position(ruleset.with_rules(rules.Jokers(4)), "X1", "X2", "X3", "X4")
    assert codes_of(play(state, "X1 X2 X3 X4")) == ["last_trick_carried"]


@pytest.mark.parametrize("seed", range(6))
def test_cards_that_were_never_played_are_announced_as_the_hand_ends(seed):
    ruleset = presets.DOMINO.with_rules(*[rules.Decks(2), rules.Cancellation()] * (seed % 2))
    state, rng, found = hearts.new_game(ruleset, seed=seed), random.Random(seed), []
    while not state.results:
        state = state.apply(rng.choice(state.legal_actions()))
        found += codes_of(state)
    has_left_over = sum(map(len, state.tricks)) < len(ruleset.table.deck)
    assert found.count("cards_left_over") == codes_of(state).count("cards_left_over") == has_left_over


def test_each_hand_on_the_way_down_is_announced_at_its_deal():
    state, rng, told = hearts.new_game(presets.HARTENJAGEN, seed=1, scores=[45, 45, 45, 45]), random.Random(1), []
    while len(told) < 3:
        told.append((codes_of(state), state.view(None).values[hearts.Card.parse("QS")]))
        while state.to_act:
            state = state.apply(rng.choice(state.legal_actions(state.to_act[0])))
        state = state.apply(hearts.NextHand())
    assert told == [([], 5), (["going_down"], -5), (["going_down"], -5)]


def test_exposing_says_what_it_will_do():
    assert presets.TURBO.get(rules.Exposing).exposing_help(presets.TURBO.table) == (
        "Exposing a card doubles its value. Exposing the ace of hearts doubles every heart. Exposing the 10 of clubs "
        "makes it multiply by 4. You must then hold the card back until its suit has been led once."
    )
    queen = rules.Exposing("QS", held_back="never")
    assert queen.exposing_help(presets.TURBO.with_rules(queen).table) == "Exposing a card doubles its value."
