"""A board that follows a hand in the engine keeps up with it."""

import random

import pytest

import hearts
from hearts import Phase, presets, rules
from hearts._match.view import known_to
from hearts._simulation.board import EngineBoard
from tests.helpers import no_pass
from tests.search.family import at_random


def seats_after_reading(board, state):
    board.read(*known_to(state.view(state.to_act[0])))
    return [(seat.voids, seat.taken, seat.after.number) for seat in board.seats]


@pytest.mark.parametrize(
    "ruleset",
    [presets.TURBO, presets.DOMINO, presets.JOKER, presets.for_players(2), no_pass(rules.Kitty(4, exchange=True))],
    ids=["second rounds", "drawing to follow", "jokers", "a stock", "an exchange"],
)
def test_it_shows_what_a_fresh_board_does_as_each_trick_begins(ruleset):
    board = EngineBoard(ruleset.players)
    for state in at_random(hearts.new_game(ruleset, seed=1), random.Random(1)):
        if state.phase is Phase.PLAYING:
            followed = seats_after_reading(board, state)
            assert state.trick or followed == seats_after_reading(EngineBoard(ruleset.players), state)
    assert any(seat.voids for seat in board.seats)
