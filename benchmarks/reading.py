"""Times what a server reads after each move, for `first_release`. It runs on 0.1.0 too, so it uses no later name.

It prints the folder of the package in use. Then for each line of input, a job, it prints the seconds per call.
"""

import functools
import itertools
import json
import random
import sys
from collections.abc import Callable
from pathlib import Path

import hearts
from benchmarks.timing import seconds
from hearts import codec, presets, rules

HANDS = 4
_seeds = itertools.count()


def _moments() -> list[tuple[hearts.State, int]]:
    """Each state of a new match's first hands, with a seat. Nothing has been read from them, so nothing is cached."""
    seed = next(_seeds)
    ruleset = presets.STANDARD.with_rules(rules.FixedHands(HANDS))
    states, rng = [hearts.new_game(ruleset, seed=seed)], random.Random(seed)
    while not states[-1].is_over:
        states.append(states[-1].apply(rng.choice(states[-1].legal_actions())))
    return [(state, rng.randrange(4)) for state in states]


def _events(moments: list[tuple[hearts.State, int]]) -> Callable[[], bool]:
    told = [state.events_for(seat) for state, seat in moments]
    return lambda: sum(isinstance(event, hearts.events.CardPlayed) for each in told for event in each) == 52 * HANDS


def _view_json(moments: list[tuple[hearts.State, int]]) -> Callable[[], bool]:
    texts = [codec.dumps(state.view(seat)) for state, seat in moments]
    return lambda: all(
        hearts.CardSet(json.loads(text)["hand"]) == state.hands[seat]
        for text, (state, seat) in zip(texts, moments, strict=True)
    )


JOBS = {"events_for": _events, "a view's JSON": _view_json}


def _seconds_per_call(job: str) -> float:
    moments = _moments()
    return seconds(lambda: functools.partial(JOBS[job], moments)) / len(moments)


if __name__ == "__main__":
    print(Path(hearts.__file__).resolve().parent, flush=True)
    for line in sys.stdin:
        print(_seconds_per_call(line.strip()), flush=True)
