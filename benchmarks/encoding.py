"""A move with its encoding, beside OpenSpiel's with its tensor: `python -m benchmarks --only encoding`."""

import functools
import random
from collections.abc import Callable, Iterator

import hearts
from benchmarks.openspiel import RULES, _deals, _twin
from benchmarks.timing import Row, compare, seconds
from hearts.encoding import Encoder

HANDS = 20
TARGET = 5.0
Work = Callable[[], Callable[[], bool]]


def _ours() -> Work:
    starts, choice, encoder = _deals(HANDS), random.Random(1).choice, Encoder(RULES)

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
    starts, choice = list(map(_twin, _deals(HANDS))), random.Random(1).choice

    def work() -> Callable[[], bool]:
        last = []
        for state in starts:
            for _ in range(52):
                tensor = state.information_state_tensor()
                state.apply_action(choice(state.legal_actions()))
            last.append(tensor)
        return lambda: all(sum(tensor) > 51 for tensor in last)

    return work


def rows(rounds: int) -> Iterator[Row]:
    found = compare(functools.partial(seconds, _ours), functools.partial(seconds, _theirs), rounds)
    moves = HANDS * 52
    measured = f"{found}: {found.first / moves * 1e6:.2f} against {found.second / moves * 1e6:.2f} us"
    if hearts.COMPILED:
        yield Row("move with its encoding", measured, f"at least {TARGET}x", found.ratio >= TARGET)
    else:
        yield Row("move with its encoding", measured, "")
