"""The bots choose legal actions under any rules, and the Monte-Carlo bot chooses well."""

import random

import pytest
from hypothesis import given, settings

import hearts
from examples.bots import MonteCarloBot, play_hand, random_bot
from hearts import Choose, Deal, Decline, Play, Suit, presets, rules, testing

HOUSES = {
    **presets.ALL,
    **{f"{count} players": presets.for_players(count) for count in (2, 3, 5, 8)},
    **{step: presets.STANDARD.with_rules(rules.PassCycle([step])) for step in ("scatter", "mix", "dealers_choice")},
    "declines and a kitty": presets.STANDARD.with_rules(rules.OptionalPassing(), rules.Kitty()),
    "an exchanged kitty": presets.STANDARD.with_rules(rules.Kitty(exchange=True)),
}


@pytest.mark.parametrize("ruleset", HOUSES.values(), ids=HOUSES)
def test_bots_finish_a_hand(ruleset):
    bots = [MonteCarloBot(1) if seat % 2 == 0 else random_bot for seat in range(ruleset.players)]
    end = play_hand(hearts.new_game(ruleset, seed=1, dealer=0), bots, random.Random(1))
    assert len(end.results) == 1


@settings(max_examples=25)
@given(testing.states(extended=True))
def test_bots_choose_legal_actions_in_any_state(state):
    for seat in state.to_act[:1]:
        for bot in (random_bot, MonteCarloBot(1)):
            assert state.why_not(bot(state.view(seat), random.Random(1))) is None


def test_bot_ducks_under_the_queen():
    state = hearts.new_position(presets.STANDARD, ["2D", "3D", "4D", "AS 2S"], leader=0, trick="KS QS 3S")
    assert MonteCarloBot()(state.view(3), random.Random(1)) == Play(3, "2S")


@pytest.mark.parametrize(("ruleset", "discard"), [(presets.STANDARD, "QS"), (presets.PARTNERSHIP, "2D")])
def test_bot_gives_the_queen_to_an_opponent_but_not_to_a_partner(ruleset, discard):
    # Seat 1, the partner, takes this trick. Kept, the queen wins the last trick only if a spade is led.
    state = hearts.new_position(ruleset, ["3S", "4C", "5C", "QS 2D"], leader=0, trick="4H AH 5H")
    assert MonteCarloBot(400)(state.view(3), random.Random(1)) == Play(3, discard)


@pytest.mark.parametrize(("scores", "option"), [((90, 80, 10, 10), "subtract"), ((30, 80, 10, 10), "add")])
def test_bot_scores_its_moon_so_as_to_win_the_match(scores, option):
    taken = [Suit.HEARTS.cards | "QS 2S 3S", "", "", ""]
    state = hearts.new_position(presets.STANDARD, ["AC", "2C", "3C", "4C"], leader=0, taken=taken, scores=scores)
    while state.choice is None:
        state = state.apply(state.legal_actions()[0])
    assert MonteCarloBot()(state.view(0), random.Random(1)) == Choose(0, option)


def test_bot_declines_to_break_up_a_sure_moon():
    house = presets.STANDARD.with_rules(rules.OptionalPassing())
    state = hearts.new_game(house, seed=1, deals=[Deal([suit.cards for suit in Suit])])
    assert MonteCarloBot(800)(state.view(0), random.Random(1)) == Decline(0)


@pytest.mark.parametrize("seed", range(3))
def test_bot_does_not_bid_more_than_the_suit_could_save_it(seed):
    state = hearts.new_game(presets.AUCTION, seed=seed, dealer=3)
    assert MonteCarloBot()(state.view(0), random.Random(1)).option in ("pass", "1", "2", "3", "4")
