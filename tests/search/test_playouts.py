"""Playouts against the exact expectation."""

import random
import statistics

import pytest
from hypothesis import settings

import hearts
from hearts import Choose, Claim, HeartsError, Phase, presets, rules, search
from hearts._engine.deal.chance import Dice
from hearts._match.state import parts
from hearts._simulation.kernel import accepts
from tests import outside_rules
from tests.helpers import PENALTY_CARDS, finish, house, position
from tests.search.test_exactness import SIX, tiny


def moments(state):
    """Each seat's mean points and mean squared points, over the whole tree."""
    if state.phase in (Phase.HAND_OVER, Phase.GAME_OVER):
        return [(points, points**2) for points in state.results[-1].points]
    actions = state.legal_actions(state.to_act[0])
    actions = [action for action in actions if not isinstance(action, Claim)]
    if state.phase is Phase.CHOOSING and state.tricks:
        actions = actions[:1]
    branches = [moments(state.apply(action)) for action in actions]
    return [tuple(map(statistics.fmean, zip(*seat, strict=True))) for seat in zip(*branches, strict=True)]


HANDS = ("AS 2H 9D", "QS 3D KH", "4S JD 5C", "7H 8D 3C")
NEARLY_A_MOON = [hearts.CardSet(PENALTY_CARDS) - "QS 2H KH 7H", "", "", ""]
ENDINGS = {
    "standard": position(house(), *HANDS),
    "a moon in reach": position(house(), *HANDS, taken=NEARLY_A_MOON),
    "subtracting": position(house(rules.Moon("subtract"), rules.NoTrickBonus()), *HANDS, taken=NEARLY_A_MOON),
    "partners": position(presets.OMNIBUS.with_rules(rules.Partnerships()), *HANDS, taken=NEARLY_A_MOON),
    "kitty": position(house(rules.Kitty(), rules.ForceQueen()), *HANDS, kitty="AH 3H 2D 2C"),
    "stock": position(presets.for_players(2), "AS 2H", "QS 3D", stock="KH 4S 9D 5H"),
    "outside rules": position(house(outside_rules.MustBeat(), outside_rules.Forfeit("5C")), *HANDS),
    "jokers": position(presets.JOKER, "AS X1", "QS 3D", "X2 JD", "7H 8D"),
    "carried tricks": position(
        house(rules.Decks(2), rules.Cancellation(), rules.Players(2)), "AS 2H 9D", "AS' 3H QS", hearts_broken=True
    ),
    "second rounds": position(house(rules.DoubleNines()), "AS 9D", "QS 3D", "2H JD", "7H 8D"),
    "drawing to follow": position(presets.domino(3), "AS 2H", "3D", "4H 4S", stock="KH 5S 9D 5H"),
    "a claim": position(house(rules.Claims()), "AS AH", "QS 3H", "2S 2D", "4H 4D"),
    "exposing": hearts.new_game(tiny(3, SIX, rules.Exposing("QS AS", secret=True)), seed=2),
    "an exchange": position(house(rules.Players(2), rules.Kitty(2, exchange=True)), "AS 2H", "QS 3D", kitty="KH 4S"),
    "a forced discard": position(house(rules.ForceDiscard("QS TD")), *HANDS),
    "on the way down": position(presets.HARTENJAGEN, "AS 7H", "QS JC", "8S 9D", "KH 8D", scores=[50] * 4),
    "before the pass": hearts.new_game(
        tiny(3, SIX, rules.PassCycle(["dealers_choice"], 1), rules.OptionalPassing()), seed=2
    ),
}


@pytest.mark.parametrize("name", ENDINGS)
def test_the_mean_is_the_exact_expectation(name):
    count = 3000 if accepts(parts(ENDINGS[name])[0]) or settings.default.max_examples >= 60 else 1000
    means = search.playouts(ENDINGS[name], count, random.Random(1))
    for mean, (expected, squared) in zip(means, moments(ENDINGS[name]), strict=True):
        assert mean == pytest.approx(expected, abs=4 * (max(0, squared - expected**2) / count) ** 0.5 + 1e-9)


def test_an_open_moon_choice_counts_as_adding_and_a_made_one_stands():
    state = finish(house(), PENALTY_CARDS)
    assert search.playouts(state, 2, random.Random()) == (0, 26, 26, 26)
    assert search.playouts(state.apply(Choose(0, "subtract")), 2, random.Random()) == (-26, 0, 0, 0)


def test_a_reset_is_not_among_the_points():
    state = position(house(rules.ResetOnExact(13, 0)), "AS", "QS", "2D", "3D")
    assert search.playouts(state, 1, random.Random()) == (13, 0, 0, 0)


@pytest.mark.parametrize("bound", [1, 2, 3, 7, 13, 52, 129, 256])
def test_dice_favour_no_number(bound):
    dice = Dice(lambda: bytes(range(256)))
    each = 256 // bound
    assert sorted(dice.below(bound) for _ in range(2 * each * bound)) == sorted(list(range(bound)) * 2 * each)


def test_bad_arguments_are_named():
    state = hearts.new_game(seed=1)
    with pytest.raises(HeartsError, match="count must be at least 1, not 0"):
        search.playouts(state, 0, random.Random())
    with pytest.raises(TypeError, match="state must be a State, not View"):
        search.playouts(state.view(0), 1, random.Random())


def test_a_playout_reaches_the_lowest_cards_and_counts_the_kitty():
    ruleset = presets.for_players(2).without(rules.Stock).with_rules(rules.Kitty(2), rules.CardPoints("4C", 3))
    state = position(ruleset, "234C", "5C 2D 3D", kitty="2H 3H")
    means = search.playouts(state, 600, random.Random(0))
    # Seat 1 wins every trick, whatever is led.
    assert means == (0, 5)
    ruleset = ruleset.without(rules.Kitty).with_rules(rules.CardPoints("5C", 30))
    assert search.playouts(position(ruleset, "235C", "4C 2D 3D"), 900, random.Random(0))[0] == pytest.approx(11, abs=2)
