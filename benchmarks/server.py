"""What a server reads after each move, beside the cost of making that move."""

import functools
import itertools
import json
import random
from collections.abc import Callable, Iterator

import hearts
from benchmarks.timing import Row, compare, seconds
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


def _moves(moments: list[tuple[hearts.State, int]], actions: tuple[hearts.Action, ...]) -> Callable[[], bool]:
    after = [state.apply(action) for (state, _), action in zip(moments, actions, strict=False)]
    return lambda: after[-1] == moments[-1][0]


def _seconds_per_move() -> float:
    moments = _moments()
    actions = moments[-1][0].history
    return seconds(lambda: functools.partial(_moves, moments, actions)) / len(actions)


def _seconds_per_call(job: Callable[[list[tuple[hearts.State, int]]], Callable[[], bool]]) -> float:
    moments = _moments()
    return seconds(lambda: functools.partial(job, moments)) / len(moments)


def rows(rounds: int) -> Iterator[Row]:
    for name, job in (("events_for", _events), ("a view's JSON", _view_json)):
        found = compare(_seconds_per_move, functools.partial(_seconds_per_call, job), rounds)
        yield Row(f"{name}, over apply", f"{found}: {found.second * 1e6:.1f} against {found.first * 1e6:.1f} us", "")
