"""The heuristic plays alike in the kernel and in the engine, and the rollouts use whatever they are given."""

import random

import pytest

import hearts
from hearts import Bury, CardSet, Phase, Play, Suit, presets, rules, search
from hearts._ai.beliefs import World
from hearts._ai.heuristic_actions import HeuristicActions
from hearts._ai.players import PlayersPolicy
from hearts._ai.rollouts import Candidate, Rollouts
from hearts._match.state import parts
from hearts._match.view import known_to
from hearts._simulation.board import EngineBoard
from hearts._simulation.kernel import Kernel, accepts
from tests.helpers import house, no_pass, play, position
from tests.search.family import at_random


def tricks_in_the_kernel(state):
    record, hidden = parts(state)
    kernel = Kernel(record, hidden)
    kernel.recall_voids(record)
    kernel.play_out(PlayersPolicy(HeuristicActions().players(record.setup), 0, random.Random()))
    return kernel.tricks()


def tricks_in_the_engine(start):
    """Each card is chosen from the seat's view, so a kernel that agrees has read nothing that the seat cannot."""
    players, board = HeuristicActions().players(parts(start)[0].setup), EngineBoard(start.ruleset.players)
    state = start
    while state.phase is Phase.PLAYING:
        view = state.view(state.to_act[0])
        state = state.apply(players.play(board, *known_to(view), view.legal_cards().mask))
    return [CardSet(trick.cards).mask for trick in state.tricks[len(start.tricks) :]]


RULESETS = {
    "standard": no_pass(),
    "a stock": presets.for_players(2),
    "a kitty": no_pass(rules.Kitty(4, "first_trick")),
    "an exchange": no_pass(rules.Kitty(4, exchange=True)),
    "partners": no_pass(rules.Partnerships()),
    "forced discards": presets.LIKHA,
}


@pytest.mark.parametrize("name", RULESETS)
def test_the_heuristic_plays_alike_in_the_kernel_and_the_engine(name):
    for seed in range(6):
        rng = random.Random(seed)
        states = at_random(hearts.new_game(RULESETS[name], seed=seed), rng)
        states = [each for each in states if accepts(parts(each)[0])]
        for state in (states[0], rng.choice(states)):
            assert tricks_in_the_kernel(state) == tricks_in_the_engine(state)


def voids(state):
    board = EngineBoard(state.ruleset.players)
    board.read(*known_to(state.view(state.to_act[0])))
    return [CardSet.from_mask(seat.voids) for seat in board.seats]


def test_a_void_counts_only_once_the_stock_is_empty():
    state = play(position(presets.for_players(2), "AC KC 2S", "2D 3D 4D", stock="5D 6D"), "AC 2D")
    assert voids(state) == [CardSet(), CardSet()]
    assert voids(play(state, "KC 3D")) == [CardSet(), Suit.CLUBS.cards]


def test_picking_up_the_kitty_cancels_the_takers_voids_alone():
    hands = ["AC 2D 3S 4S", "2S AD 5S 6S", "7S 2H 8S 9S", "2C 3D TS JS"]
    state = position(house(rules.Kitty(4, exchange=True)), *hands, kitty="3C 4C 5C 6C")
    state = play(state, "AC 2S 7S 2C 2D AD 2H 3D").apply(Bury(1, "3C 4C 5C 5S"))
    assert voids(state) == [CardSet(), CardSet(), Suit.CLUBS.cards | Suit.DIAMONDS.cards, CardSet()]


def test_rollouts_put_together_the_beliefs_policy_and_utility_that_they_are_given():
    hidden = parts(hearts.new_game(seed=1))[1]
    worlds = iter([World([number], hidden, True) for number in (1, 2, 6)])

    class Policy:
        result = None

        def play_out(self, world, candidate):
            return [world.hands[0] * (3 if candidate.shoots else 1)]

    calm, bold = Candidate(Play(0, "2C"), False), Candidate(Play(0, "2C"), True)
    Rollouts(worlds.__next__, Policy(), lambda points, result: (2.0 * points[0], -1.0 * points[0])).run([calm, bold], 3)
    assert (calm.costs, bold.costs) == ([-1, -2, -6], [-3, -6, -18])
    assert calm.mean_gap_in_loss(bold)[0] == -12
    assert calm.mean_cost() == pytest.approx((-3, (7 / 3) ** 0.5))
    assert calm.mean_gap(bold) == pytest.approx((6, 2 * (7 / 3) ** 0.5))


def test_a_card_that_a_scoring_rule_reads_is_not_taken_for_its_neighbour():
    ruleset = house(rules.Doubler("TC"))
    state = position(ruleset, "2D", "3D", "4D", "9C TC", trick="AS QS 2S", taken=["", "2H", "", ""])
    found = search.estimates(state.view(3), random.Random(1), playouts=8)
    assert found[Play(3, "TC")].cost < found[Play(3, "9C")].cost
