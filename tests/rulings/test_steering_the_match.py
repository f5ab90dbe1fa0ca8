"""Who deals next, who is ruled out, winning with a moon, and a match that goes up and down."""

import pytest

import hearts
from hearts import NextHand, Phase, presets, rules
from hearts.events import MoonShot
from tests.helpers import (
    HEARTS,
    PENALTY_CARDS,
    SUITS,
    answer,
    cards,
    expose,
    finish,
    game,
    house,
    no_pass,
    play_out,
    position,
    problems,
)

QUEEN_DEALS = house(rules.QueenTakerDeals())


def next_dealer(ruleset, *taken, dealer=0):
    return finish(ruleset, *taken, dealer=dealer).apply(NextHand()).dealer


@pytest.mark.parametrize(("taken", "dealer"), [(["", "", "", "QS"], 3), (["QS"], 0), (["", "", "2H"], 1)])
def test_the_queens_taker_deals_next_or_else_the_deal_moves_on(taken, dealer):
    assert next_dealer(QUEEN_DEALS, *taken) == dealer


def test_with_no_taker_an_anticlockwise_deal_moves_right():
    assert next_dealer(QUEEN_DEALS.with_rules(rules.Anticlockwise())) == 3


def test_the_deal_follows_the_first_decks_queen():
    assert next_dealer(QUEEN_DEALS.with_rules(rules.Decks(2)), "", "QS'", "", "QS") == 3


def test_the_taker_deals_and_not_a_pooled_partner():
    assert next_dealer(QUEEN_DEALS.with_rules(rules.Partnerships()), "", "", "QS") == 2


def test_a_queen_in_the_kitty_was_captured_too():
    ruleset = QUEEN_DEALS.with_rules(rules.Kitty())
    assert finish(ruleset, last=2, dealer=0, kitty="QS 2D 3D 4D").apply(NextHand()).dealer == 2


def winners_at(scores, players=4, **options):
    ending = rules.PlayTo(100, reacher_loses=True, **options)
    ruleset = presets.for_players(players).with_rules(rules.Partnerships(pooled=False), ending)
    return finish(ruleset, scores=scores).winners


@pytest.mark.parametrize(
    ("scores", "winners"),
    [
        ([99, 90, 0, 90], ()),
        ([100, 90, 0, 90], (1, 3)),
        ([100, 105, 99, 0], (0, 2)),
        ([105, 105, 9, 0], (1, 3)),
        ([105, 105, 0, 0], (0, 1, 2, 3)),
    ],
    ids=["nobody reached", "the lower side is out", "the highest is out", "equally high", "equal in all"],
)
def test_a_side_with_a_seat_at_the_target_cannot_win(scores, winners):
    assert winners_at(scores) == winners


def test_the_lowest_of_the_other_sides_wins():
    assert winners_at([100, 90, 80, 0, 90, 80], players=6) == (2, 5)
    assert winners_at([110, 105, 100, 0, 20, 50], players=6) == (1, 4)


def test_a_tie_is_judged_among_the_sides_that_can_win():
    assert winners_at([100, 80, 80, 0, 80, 80], players=6, ties="play_on") == ()
    assert winners_at([100, 50, 0, 50], ties="play_on") == (1, 3)


def test_under_exceed_a_seat_must_be_above_the_target_to_be_out():
    assert winners_at([100, 101, 90, 0], exceed=True) == (0, 2)
    assert winners_at([100, 90, 0, 90], exceed=True, max_hands=1) == (0, 2)


def test_a_seat_at_the_target_is_out_on_the_last_hand_too():
    assert winners_at([100, 90, 0, 90], max_hands=1) == (1, 3)


MOON_WINS = house(rules.Moon("add"), rules.MoonWins())


def test_a_moon_is_scored_as_usual_and_wins_whatever_the_totals():
    state = finish(MOON_WINS, PENALTY_CARDS, scores=[90, 0, 10, 80])
    assert (state.scores, state.winners) == ((90, 26, 36, 106), (0,))


def test_without_a_moon_the_ending_rule_decides():
    assert finish(MOON_WINS, HEARTS, "QS").winners == ()
    assert finish(MOON_WINS, HEARTS, "QS", scores=[90, 0, 10, 20]).winners == (2,)


def test_the_shooter_still_chooses_before_winning():
    state = finish(house(rules.MoonWins()), PENALTY_CARDS, scores=[90, 0, 0, 0])
    assert (state.phase, answer(state, "subtract").winners) == (Phase.CHOOSING, (0,))


def test_an_automatic_moon_adds_as_it_cannot_lose():
    state = finish(MOON_WINS.with_rules(rules.Moon("auto")), PENALTY_CARDS, scores=[90, 0, 10, 80])
    assert (state.scores, state.winners) == ((90, 26, 36, 106), (0,))


@pytest.mark.parametrize("pooled", [True, False])
def test_the_shooters_partner_wins_too(pooled):
    assert finish(MOON_WINS.with_rules(rules.Partnerships(pooled)), "", PENALTY_CARDS).winners == (1, 3)


def test_taking_all_the_hearts_wins_as_a_moon():
    assert finish(MOON_WINS.with_rules(rules.AllHearts()), "QS", HEARTS, scores=[0, 90, 0, 0]).winners == (1,)


@pytest.mark.parametrize(
    ("base", "reason"),
    [
        (presets.BLACK_MARIA, "there is no Moon"),
        (presets.STANDARD.without(rules.HeartPoints, rules.CardPoints), "no penalty card"),
        (presets.AUCTION.without(rules.HeartPoints), "no penalty card"),
        (no_pass(rules.Players(3), rules.RemoveCards(HEARTS), rules.AllHearts()), "the deck has none"),
    ],
)
def test_moon_wins_is_refused_where_nobody_can_shoot(base, reason):
    (problem,) = problems(rules.MoonWins(), base=base)
    assert reason in problem


def test_moon_wins_is_allowed_where_an_auction_makes_the_penalty_cards():
    ruleset = presets.AUCTION.with_rules(rules.Players(3), rules.RemoveCards(HEARTS), rules.MoonWins())
    state = finish(ruleset, "", "23456789TJQKAD", answers=["pass", "pass", "pass", "diamonds"])
    assert answer(state, "add").winners == (1,)


UP_AND_DOWN = no_pass(rules.Moon("add"), rules.UpAndDown())


def test_on_the_way_up_the_cards_count_as_usual_and_0_ends_nothing():
    state = finish(UP_AND_DOWN, "QS", "2H", scores=[49, 0, 0, 0])
    assert (state.scores, state.winners) == ((62, 1, 0, 0), ())


@pytest.mark.parametrize(("total", "queen"), [(36, 13), (37, -13)])
def test_the_hand_after_a_total_reaches_the_turn_is_negated(total, queen):
    state = finish(UP_AND_DOWN, "QS", scores=[total, 5, 5, 5]).apply(NextHand())
    assert state.values["QS"] == queen


def test_a_match_that_starts_from_totals_is_going_down_only_if_one_is_at_the_turn():
    assert hearts.new_game(UP_AND_DOWN, scores=[49, 49, 49, 49], hand_number=9).values["2H"] == 1
    assert hearts.new_game(UP_AND_DOWN, scores=[50, 0, 0, 0]).values["2H"] == -1


def test_the_match_stays_on_its_way_down_once_every_total_is_below_the_turn():
    state = finish(UP_AND_DOWN, "QS", scores=[50, 45, 45, 45]).apply(NextHand())
    assert (state.scores, state.values["QS"]) == ((37, 45, 45, 45), -13)
    state = play_out(state).apply(NextHand())
    assert (max(state.scores) < 50, state.values["QS"]) == (True, -13)


def test_a_bonus_card_costs_points_on_the_way_down():
    ruleset = UP_AND_DOWN.with_rules(rules.CardPoints("JD", -10))
    assert finish(ruleset, "QS", "JD", scores=[50, 20, 20, 20]).scores == (37, 30, 20, 20)


@pytest.mark.parametrize(
    "modules",
    [
        [],
        [rules.Sun()],
        [rules.AllHearts()],
        [rules.MoonWins()],
        [rules.CardPoints("JD", -10)],
        [rules.AllHearts(), rules.Exposing()],
    ],
    ids=repr,
)
def test_there_is_no_moon_on_the_way_down(modules):
    state = finish(UP_AND_DOWN.with_rules(*modules), f"{PENALTY_CARDS} JD", scores=[50, 20, 20, 20])
    assert (state.scores[1:], state.results[-1].shooters, state.winners) == ((20, 20, 20), (), ())
    assert not any(isinstance(event, MoonShot) for event in state.events_for(None))


@pytest.mark.parametrize(
    ("scores", "winners"),
    [([14, 50, 2, 9], ()), ([13, 50, 2, 9], (0,)), ([13, 50, 1, 9], (0, 2)), ([13, 50, 0, 9], (2,))],
)
def test_the_lowest_total_wins_once_any_is_0_or_less(scores, winners):
    assert finish(UP_AND_DOWN, "QS", "", "2H", scores=scores).winners == winners


def test_a_total_that_is_reset_below_the_turn_does_not_turn_the_match():
    ruleset = UP_AND_DOWN.with_rules(rules.ResetOnExact(50, 25))
    assert finish(ruleset, "QS", scores=[37, 5, 5, 5]).apply(NextHand()).values["QS"] == 13


def test_the_moon_stays_suspended_after_the_cards_have_been_exposed():
    ruleset = UP_AND_DOWN.with_rules(rules.AllHearts(), rules.Exposing())
    state = play_out(expose(game(ruleset, *SUITS, scores=[50, 9, 9, 9])))
    assert (state.scores, state.results[-1].shooters) == ((24, 9, 9, 9), ())


def test_an_exposed_card_is_doubled_and_negated():
    ruleset = UP_AND_DOWN.with_rules(rules.Exposing())
    state = position(ruleset, "QS", "2C", "3C", "4C", exposed=["QS", "", "", ""], scores=[50, 9, 9, 9])
    assert state.values["QS"] == -26


def test_likha():
    state = position(presets.LIKHA, "AC 2H", "2C 3H", "3C 4H", "TD 5H", scores=[91, 60, 0, 60])
    assert state.legal_cards(0) == cards("AC 2H")
    state = state.apply(hearts.Play(0, "AC"))
    assert (state.to_act, state.legal_cards(3)) == ((3,), cards("TD"))
    state = play_out(state)
    assert (state.scores, state.winners) == ((101, 60, 0, 64), (1, 3))


def test_hartenjagen():
    table = presets.HARTENJAGEN.table
    assert (table.hand_size, table.points(table.deck), table.points("QS"), table.points("JC")) == (8, 15, 5, 2)
    state = hearts.new_game(presets.HARTENJAGEN, hand_number=4, seed=0)
    assert state.legal_cards(state.to_act[0]) == cards("7C")


def test_florida():
    table = presets.FLORIDA.table
    assert [table.points(card) for card in ["QS", "QC", "QD", "QH", "KH", "JD"]] == [26, 13, 13, 13, 1, -10]
    state = finish(presets.FLORIDA, f"{PENALTY_CARDS} QC QD", scores=[299, 0, 0, 0])
    assert (state.scores, state.winners) == ((299, 77, 77, 77), (0,))
