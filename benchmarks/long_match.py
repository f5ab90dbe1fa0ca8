"""Whether a hand costs the same in a match to 10,000 points as in one to 1,000."""

import copy
import functools
import pickle
import random
from collections.abc import Callable, Iterator

import hearts
from benchmarks.timing import Row, clock, compare
from hearts import State, codec, presets, rules

_LONG = 10_000


def _play(target: int) -> State:
    state, rng = hearts.new_game(presets.STANDARD.with_rules(rules.PlayTo(target)), seed=1), random.Random(1)
    while not state.is_over:
        state = state.apply(rng.choice(state.legal_actions()))
    return state


def _jobs(target: int) -> dict[str, Callable[[], float]]:
    """Each job returns its seconds per hand."""
    state = _play(target)
    text = codec.dumps(state)

    def per_hand(work: Callable[[], object], expected: object) -> float:
        # Both sides do as many hands, so that they are as exposed to noise and to the garbage collector.
        repeats = _LONG // target
        start = clock()
        answers = [work() for _ in range(repeats)]
        elapsed = clock() - start
        assert answers[-1] == expected
        return elapsed / (repeats * state.hand_number)

    jobs: dict[str, tuple[Callable[[], object], object]] = {
        "play": (lambda: _play(target), state),
        "save": (lambda: codec.dumps(state), text),
        "load": (lambda: codec.loads(text, State), state),
        "copy": (lambda: [copy.deepcopy(state) for _ in range(10_000)][-1], state),
        "pickle": (lambda: pickle.loads(pickle.dumps(state)), state),
    }
    return {name: functools.partial(per_hand, *job) for name, job in jobs.items()}


def rows(rounds: int) -> Iterator[Row]:
    short, long = _jobs(1_000), _jobs(_LONG)
    for name in short:
        found = compare(short[name], long[name], max(2, rounds // 4))
        yield Row(f"{name}, per hand: to 10,000 over to 1,000", str(found), "at most 1.5x", found.ratio <= 1.5)
