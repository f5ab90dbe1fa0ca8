"""A move with its encoding, beside OpenSpiel's with its tensor: `python -m benchmarks --only encoding`.

Each side plays out random hands from just after a pass to the left, so that both encode the pass too.
"""

import functools
import itertools
import random
from collections.abc import Callable, Iterator

import pyspiel

import hearts
from benchmarks.timing import Row, compare, seconds
from hearts import presets
from hearts.encoding import Encoder

HANDS = 20
TARGET = 5.0
GAME = pyspiel.load_game("hearts")
PASS_LEFT = 1
Work = Callable[[], Callable[[], bool]]

_seeds = itertools.count()


def _ours() -> Work:
    starts, choice, encoder = [], random.Random(1).choice, Encoder(presets.MICROSOFT)
    for seed in itertools.islice(_seeds, HANDS):
        state = hearts.new_game(presets.MICROSOFT, seed=seed)
        for _ in range(4):
            state = state.apply(choice(state.legal_actions()))
        starts.append(state)

    def work() -> Callable[[], bool]:
        last = []
        for state in starts:
            for _ in range(52):
                vector = encoder.encode(state.view(state.to_act[0]))
                state = state.apply(choice(state.legal_actions()))
            last.append(vector)
        return lambda: all(sum(vector[encoder.layout["played"]]) == 51 for vector in last)

    return work


def _theirs() -> Work:
    starts, choice = [GAME.new_initial_state() for _ in range(HANDS)], random.Random(next(_seeds)).choice
    for state in starts:
        state.apply_action(PASS_LEFT)
        for _ in range(52 + 12):  # The deal and the pass go a card at a time.
            state.apply_action(choice(state.legal_actions()))

    def work() -> Callable[[], bool]:
        last = []
        for state in starts:
            for _ in range(52):
                tensor = state.information_state_tensor()
                state.apply_action(choice(state.legal_actions()))
            last.append(tensor)
        return lambda: all(state.is_terminal() for state in starts) and all(sum(tensor) > 51 for tensor in last)

    return work


def rows(rounds: int) -> Iterator[Row]:
    found = compare(functools.partial(seconds, _ours), functools.partial(seconds, _theirs), rounds)
    moves = HANDS * 52
    measured = f"{found}: {found.first / moves * 1e6:.2f} against {found.second / moves * 1e6:.2f} us"
    if hearts.COMPILED:
        yield Row("move with its encoding", measured, f"at least {TARGET}x", found.ratio >= TARGET)
    else:
        yield Row("move with its encoding", measured, "")
