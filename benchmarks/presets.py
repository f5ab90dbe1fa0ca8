"""What a move costs under each preset, beside one in the standard game."""

import functools
import itertools
import random
from collections.abc import Callable, Iterator

import hearts
from benchmarks.timing import Row, compare, seconds
from hearts import Phase, presets

HANDS = 40
_ENDS = (Phase.HAND_OVER, Phase.GAME_OVER)
_seeds = itertools.count()


def _seconds_per_move(ruleset: hearts.Ruleset) -> float:
    """Whole hands, at every step of a passing cycle. The moves are picked first, and then listed and applied again."""
    hands = []
    for seed in itertools.islice(_seeds, HANDS):
        start = state = hearts.new_game(ruleset, seed=seed, hand_number=1 + seed % 4)
        rng, picks = random.Random(seed), []
        while state.phase not in _ENDS:
            picks.append(rng.randrange(len(state.legal_actions())))
            state = state.apply(state.legal_actions()[picks[-1]])
        hands.append((start, picks, state.scores))

    def work() -> Callable[[], bool]:
        scores = []
        for state, picks, _ in hands:
            for pick in picks:
                state = state.apply(state.legal_actions()[pick])
            scores.append(state.scores)
        return lambda: scores == [expected for _, _, expected in hands]

    return seconds(lambda: work) / sum(len(picks) for _, picks, _ in hands)


def rows(rounds: int) -> Iterator[Row]:
    standard = functools.partial(_seconds_per_move, presets.STANDARD)
    sizes = {f"for_players({count})": presets.for_players(count) for count in (2, 7, 11)}
    for name, ruleset in {**presets.ALL, **sizes}.items():
        if ruleset != presets.STANDARD:
            found = compare(standard, functools.partial(_seconds_per_move, ruleset), rounds)
            measured = f"{found}: {found.second * 1e6:.2f} against {found.first * 1e6:.2f} us"
            yield Row(f"move, {name} over standard", measured, "at most 5x", found.ratio <= 5)
