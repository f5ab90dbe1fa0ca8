"""Samples and odds against brute force."""

import collections
import itertools
import random

import pytest
from hypothesis import given
from hypothesis import strategies as st

import hearts
from hearts import CardSet, Phase, presets, rules, search, testing
from hearts.testing._strategies import walk
from tests import outside_rules
from tests.helpers import share_of_examples
from tests.search import brute_force


def assert_uniform(view, layouts, rng):
    """Every layout and no other turns up, about equally often."""
    each = 20
    seen = collections.Counter(
        brute_force.layout_of(state) for state in itertools.islice(search.samples(view, rng), each * len(layouts))
    )
    assert set(seen) == layouts
    chi_squared, freedom = sum((count - each) ** 2 / each for count in seen.values()), len(layouts) - 1
    assert chi_squared <= freedom + 6 * (2 * freedom) ** 0.5 + 12


def assert_exact(state, seat, layouts, rng):
    view = state.view(seat)
    assert brute_force.layout_of(state) in layouts
    odds = search.odds(view)
    assert odds.exact
    assert set(odds) >= {card for other, hand in enumerate(state.hands) if other != seat for card in hand}
    assert dict(odds) == brute_force.odds(layouts, odds)
    assert_uniform(view, layouts, rng)


@pytest.mark.parametrize("players", [2, 3, 4, 5, 6, 8])
@share_of_examples(0.12)
@given(data=st.data(), seed=st.integers(0, 2**32))
def test_endings_of_full_games(players, data, seed):
    ruleset = data.draw(testing.rulesets(players=players))
    ruleset = ruleset.without(rules.Stock, rules.Unpassable, rules.OptionalPassing, rules.PassCycle)
    if ruleset.table.kitty_size > 2:
        ruleset = presets.for_players(players).without(rules.Stock, rules.PassCycle).with_rules(rules.ForceQueen())
    ruleset = ruleset.with_rules(rules.PassCycle([data.draw(st.sampled_from(["left", "hold"]))], 2))
    rng = random.Random(seed)
    seat = rng.randrange(players)
    start = hearts.new_game(ruleset, deals=[data.draw(testing.deals(ruleset))], seed=seed)
    most = 7 if players < 5 else 5
    state = next(
        state
        for state in walk(start, rng, 1)
        if state.phase is Phase.PLAYING
        and sum(map(len, state.hands)) - len(state.hands[seat]) + ruleset.table.kitty_size <= most
    )
    assert_exact(state, seat, brute_force.endings(state, seat), rng)


def tiny(players, deck, *modules):
    removed = rules.RemoveCards(presets.STANDARD.table.deck - deck)
    return presets.STANDARD.without(rules.PassCycle).with_rules(rules.Players(players), removed, *modules)


NINE = "2C 3C KC 4D 5H 6H QS KS AS"
EIGHT = "2C 3C 4D 5H 6H QS KS AS"
SIX = "2C 4D 5H QS KS AS"
TINY = {
    "kitty and opening": tiny(3, f"{NINE} 4C", rules.Kitty(1), rules.NoPointsOnFirstTrick()),
    "any club": tiny(2, f"{NINE} 4C", rules.Kitty(2, "last_trick"), rules.LowestClubLeads(any_club=True)),
    "no club dealt": tiny(3, f"{SIX} 7D", rules.Kitty(1, "first_trick")),
    "queens": tiny(3, NINE, rules.ForceQueen(True), rules.BreakHearts(queen_waits=True), rules.DealersLeftLeads()),
    "declines": tiny(4, EIGHT, rules.PassCycle(["left"], 1), rules.OptionalPassing()),
    "scatter": tiny(3, NINE, rules.PassCycle(["scatter"], 2), rules.OptionalPassing()),
    "mix": tiny(3, f"{SIX} 3C", rules.PassCycle(["mix"], 1), rules.Kitty(1), rules.OptionalPassing()),
    "lifted ban": tiny(3, NINE, rules.PassCycle(["left"], 2), rules.Unpassable("QS KS AS")),
    "lifted ban, four seats": tiny(4, EIGHT, rules.PassCycle(["across"], 1), rules.Unpassable("6H QS KS AS")),
    "lifted ban in a scatter": tiny(3, NINE, rules.PassCycle(["scatter"], 2), rules.Unpassable("6H QS KS AS")),
    "lifted ban in a mix": tiny(3, NINE, rules.PassCycle(["mix"], 1), rules.Unpassable("5H 6H QS KS AS")),
    "lifted ban in a mix of two": tiny(
        2, f"{SIX} 3C 6H", rules.PassCycle(["mix"], 2), rules.Unpassable("QS KS AS"), rules.Kitty(2)
    ),
    "a rule asked each turn": tiny(3, "2C 5C 9C KC 3S 7S TS QS AS", outside_rules.MustBeat()),
    "an outside opening": tiny(3, f"{NINE} AH", outside_rules.HighestHeartLeads(), rules.Kitty(1)),
}


def early_states(ruleset, seed):
    rng = random.Random(seed)
    states = [state for state in walk(hearts.new_game(ruleset, seed=seed), rng, 1) if state.phase is Phase.PLAYING]
    return rng.choice(states[: ruleset.players + 2]), rng.randrange(ruleset.players), rng


@pytest.mark.parametrize("name", TINY)
@share_of_examples(0.07)
@given(seed=st.integers(0, 2**32))
def test_whole_tiny_games(name, seed):
    state, seat, rng = early_states(TINY[name], seed)
    assert_exact(state, seat, brute_force.tiny_games(state, seat), rng)


@pytest.mark.parametrize("seed", range(3))
def test_a_spectator(seed):
    state, _, rng = early_states(tiny(3, SIX, rules.PassCycle(["left"], 1), rules.Unpassable("QS KS AS")), seed)
    assert_exact(state, None, brute_force.tiny_games(state, None), rng)


def test_rules_that_teach_an_either_or_give_every_fitting_layout_and_no_other():
    modules = [outside_rules.GuardTheAce(), outside_rules.KingShunsDiamonds(), rules.DealersLeftLeads()]
    ruleset = tiny(3, "2C KC 4D 5D 5H 6H QS KS AS", *modules)
    estimates = 0
    for seed in range(40):
        state, seat, rng = early_states(ruleset, seed)
        view, layouts = state.view(seat), brute_force.tiny_games(state, seat)
        samples = itertools.islice(search.samples(view, rng), 20 * len(layouts))
        assert set(map(brute_force.layout_of, samples)) == layouts
        odds = search.odds(view)
        exact = brute_force.odds(layouts, odds)
        estimates += not odds.exact
        for card, chances in odds.items():
            assert chances == (exact[card] if odds.exact else pytest.approx(exact[card], abs=0.15))
    assert estimates >= 3


def test_before_the_exchange_every_layout_is_alike():
    state = hearts.new_game(tiny(3, f"{SIX} 3C", rules.PassCycle(["left"], 1), rules.Kitty(1)), seed=1)
    unseen = list(state.ruleset.table.deck - state.hands[0])
    layouts = {((state.hands[0], one, other), CardSet()) for one, other, _ in brute_force.shares(unseen, [2, 2, 1])}
    assert_exact(state, 0, layouts, random.Random(1))
