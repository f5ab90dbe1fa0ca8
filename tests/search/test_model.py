"""The fitted model plays from what a seat can see, beats the heuristic, and its weights fit its tables."""

import random
import statistics

import pytest

import hearts
from hearts import CardSet, Pass, Phase, Play, presets, rules
from hearts._ai import card_odds, features
from hearts._ai.candidates import shortlist
from hearts._ai.first_look import first_look
from hearts._ai.model import model_for
from hearts._ai.players import PlayersPolicy
from hearts._ai.rollouts import Candidate
from hearts._ai.self_play import SelfPlay
from hearts._ai.weight_files import CARD_ODDS_FILE, MODEL_FILE, weights_in
from hearts._match.state import parts
from hearts._match.view import known_to
from hearts._simulation.board import EngineBoard
from hearts._simulation.kernel import Kernel
from tests.helpers import no_pass, position


def test_there_is_one_weight_for_each_cell():
    assert len(weights_in(MODEL_FILE)) == features.CELLS
    assert len(weights_in(CARD_ODDS_FILE)) == card_odds.CELLS
    assert features.CELLS + card_odds.CELLS < 100_000


@pytest.mark.parametrize("more", [(), (rules.CardPoints("JD", -10),), (rules.Kitty(4, "first_trick"),)])
def test_the_model_plays_in_the_kernel_as_it_does_from_each_seats_view(more):
    for seed in range(4):
        state = hearts.new_game(no_pass(*more), seed=seed)
        record, hidden = parts(state)
        kernel, model, board = Kernel(record, hidden), model_for(record.setup), EngineBoard(4)
        kernel.play_out(PlayersPolicy(model_for(record.setup), 0, random.Random()))
        while state.phase is Phase.PLAYING:
            view = state.view(state.to_act[0])
            cards = view.legal_cards()
            if len(cards) > 1:
                cards = CardSet.from_mask(model.choose(board, board.read(*known_to(view)), cards.mask))
            state = state.apply(Play(view.seat, *cards))
        assert kernel.tricks() == [CardSet(trick.cards).mask for trick in state.tricks]


@pytest.mark.parametrize("name", ["partnership", "joker", "domino", "cancellation", "hartenjagen"])
def test_the_model_is_not_used_in_a_game_unlike_those_that_it_was_fitted_to(name):
    assert model_for(parts(hearts.new_game(presets.ALL[name], seed=1))[0].setup) is None


def self_play():
    games = [parts(hearts.new_game(no_pass(), seed=seed)) for seed in range(20)]
    return SelfPlay({game[0].play.turn: game for game in games}, weights_in(MODEL_FILE), random.Random(1))


def deal(rng):
    cards = rng.sample([1 << index for index in range(52)], 52)
    return [sum(cards[seat::4]) for seat in range(4)]


def test_the_model_takes_fewer_points_than_the_heuristic():
    table, rng, leads = self_play(), random.Random(1), []
    for number in range(250):
        hands = deal(rng)
        one, other = table.play(hands, number % 4, 0b0101), table.play(hands, number % 4, 0b1010)
        leads.append(sum((one[seat] - other[seat]) * (-1) ** seat for seat in range(4)) / 4)
    assert statistics.fmean(leads) > 2 * statistics.stdev(leads) / len(leads) ** 0.5


def test_the_examples_for_fitting_show_that_the_models_own_choices_cost_less():
    table, rng = self_play(), random.Random(2)
    for number in range(8):
        table.learn_from(deal(rng), number % 4, 0b0001)
    assert len(table.card_cells) == 2 * features.CELLS_OF_A_CARD * len(table.card_gaps)
    assert len(table.aim_cells) == features.CELLS_OF_AN_AIM * len(table.aim_gaps)
    assert statistics.fmean(table.card_gaps) > 0
    assert statistics.fmean(table.aim_gaps) > 0  # Most hands cannot shoot.


def test_the_first_look_doubts_a_card_that_takes_the_queen():
    hands = ["2D 5D 6D 2H 3H", "3D 7D 8D 4H 5H", "4D 9D TD 6H 7H", "KS 3S 2C 3C 8H 9H"]
    state = position(presets.STANDARD, *hands, trick="5S QS 7S", taken=["TH", "JH", "", ""])
    look = first_look(*known_to(state.view(3)))
    assert look.doubt(Candidate(Play(3, "3S"), False)) == 0
    assert look.doubt(Candidate(Play(3, "KS"), False)) > 1


def test_the_passes_that_are_weighed_are_legal_and_differ():
    state = hearts.new_game(presets.STANDARD.with_rules(rules.Unpassable("AKQS AKQH")), seed=3)
    for seat in range(4):
        candidates = shortlist(*known_to(state.view(seat))).candidates
        assert len({(each.action, each.shoots) for each in candidates}) == len(candidates) >= 10
        assert all(isinstance(each.action, Pass) and state.why_not(each.action) is None for each in candidates)
