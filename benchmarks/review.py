"""Whether a review cries wolf, and how long it takes: `python -m benchmarks.review`.

The expert plays one seat of each hand and a careless player another, with `regular` in the rest. Both are reviewed,
the second twice with different generators. Every other hand starts from totals at which it can end the match.
It also compares two independent estimates of each of the expert's actions.
"""

import argparse
import collections
import math
import random

import hearts
from benchmarks.timing import clock
from hearts import State, bots, presets, search
from hearts.analysis import review

EXPERT, CARELESS = 0, 2
SERIOUS = ("mistake", "blunder")


def careless(view: hearts.View, rng: random.Random) -> hearts.Action:
    """The beginner, with half its actions left to chance, so that there are blunders to count."""
    return rng.choice(view.legal_actions()) if rng.random() < 0.5 else bots.beginner(view, rng)


def play_hand(ruleset: hearts.Ruleset, number: int, rng: random.Random) -> tuple[State, float]:
    """A finished hand, and the seconds that the expert took over it."""
    scores = [rng.randrange(50, 95) if number % 2 else 0 for _ in range(ruleset.players)]
    state = hearts.new_game(ruleset, seed=rng.getrandbits(32), hand_number=1 + number // 2 % 4, scores=scores)
    players, seconds = {EXPERT: bots.expert, CARELESS: careless}, 0.0
    while state.to_act:
        seat, start = state.to_act[0], clock()
        action = players.get(seat, bots.regular)(state.view(seat), rng)
        seconds += clock() - start if seat == EXPERT else 0.0
        state = state.apply(action)
    return state, seconds


def gaps_in_errors(state: State, indices: list[int], rng: random.Random) -> list[float]:
    """For each of these actions whose cost is uncertain, how many combined errors lie between two estimates of it."""
    gaps = []
    for index in indices:
        view, action = state.timeline()[index].view(EXPERT), state.history[index]
        one, other = (search.estimates(view, rng, actions=[action], playouts=100)[action] for _ in range(2))
        if error := math.hypot(one.error, other.error):
            gaps.append(abs(one.cost - other.cost) / error)
    return gaps


def share(part: int, whole: int) -> str:
    return f"{part} of {whole} ({part / max(1, whole):.1%})"


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.review", description=__doc__)
    parser.add_argument("--hands", type=int, default=40)
    parser.add_argument("--seed", type=int, default=0)
    arguments = parser.parse_args()
    if arguments.hands < 1:
        parser.error("--hands must be at least 1")
    rng = random.Random(arguments.seed)
    grades: collections.Counter[str] = collections.Counter()
    blunders_again, times, gaps = [], [], []
    for number in range(arguments.hands):
        state, played_in = play_hand(presets.STANDARD, number, rng)
        start = clock()
        verdicts = review(state, EXPERT, rng)
        middle = clock()
        first = review(state, CARELESS, rng)
        times.append((played_in, middle - start, clock() - middle))
        grades.update(verdict.grade for verdict in verdicts)
        gaps += gaps_in_errors(state, [verdict.index for verdict in verdicts], rng)
        if any(verdict.grade == "blunder" for verdict in first):
            pairs = zip(first, review(state, CARELESS, rng), strict=True)
            blunders_again += [again.grade in SERIOUS for verdict, again in pairs if verdict.grade == "blunder"]

    playing, of_expert, of_careless = map(sum, zip(*times, strict=True))
    serious, far_apart = sum(grades[grade] for grade in SERIOUS), sum(gap > 2 for gap in gaps)
    print(f"{'Compiled' if hearts.COMPILED else 'Pure'} build, {arguments.hands} hands")
    print("The expert's grades:", ", ".join(f"{count} {grade}" for grade, count in grades.most_common()))
    print(f"A mistake or worse, of the expert's decisions (at most 5%): {share(serious, grades.total())}")
    print(f"A mistake or worse again, of blunders (at least 90%): {share(sum(blunders_again), len(blunders_again))}")
    print(f"Time to review the expert's hand, over its time to play (at most 10): {of_expert / playing:.1f}")
    print(f"Time to review the careless hand, over the same (at most 10): {of_careless / playing:.1f}")
    print(f"Two estimates more than two errors apart (about 5%): {share(far_apart, len(gaps))}")


if __name__ == "__main__":
    main()
