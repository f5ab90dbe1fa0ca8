"""Find the weights of the heuristic by self-play: `python -m benchmarks.tune`, in the compiled build.

Each step nudges every weight up or down at random, plays that set against its opposite on the same deals from both
sides of the table, and moves towards the winner (simultaneous perturbation).
It prints `TUNED` for `_ai/weights.py`.
"""

import argparse
import random
import statistics

import hearts
from hearts import presets
from hearts._ai.expert_rollouts import KernelRollout
from hearts._ai.heuristic_tables import Heuristic
from hearts._ai.players import HeuristicPlayers, PlayersPolicy, cards_to_pass
from hearts._ai.weights import Weights
from hearts._engine.play.opening import first_leader
from hearts._match.state import parts

#: Two steps in three are in the usual game, and the third has a bonus card.
RULESETS = (presets.MICROSOFT, presets.MICROSOFT, presets.OMNIBUS)
HOLD = 4
#: Left free, these learn to shoot against each other in a quarter of all hands, which no other player does.
FIXED = ("moon_threat", "moon_threat_growth", "stopper", "moon_stopper", "feeding", "losers", "losers_growth")
NUDGE = 0.25
RATE = 0.25
DECK = [1 << index for index in range(52)]


def lead(ruleset: hearts.Ruleset, ours: Weights, theirs: Weights, deals: int, rng: random.Random) -> float:
    """How many fewer points a hand a seat takes with `ours` than with `theirs`."""
    starts = {}
    while len(starts) < 4:
        record, hidden = parts(hearts.new_game(ruleset, seed=rng.getrandbits(32), hand_number=HOLD))
        starts[record.play.turn] = record, hidden
    setup = record.setup
    pair = [Heuristic(setup.compiled, ours), Heuristic(setup.compiled, theirs)]
    seatings = [(1, pair * 2), (-1, pair[::-1] * 2)]
    kernels = {
        (sign, leader): KernelRollout(record, hidden, PlayersPolicy(HeuristicPlayers(setup, heuristics), 0, rng))
        for sign, heuristics in seatings
        for leader, (record, hidden) in starts.items()
    }
    total = 0
    for deal in range(deals):
        cards = rng.sample(DECK, 52)
        dealt = [sum(cards[start : start + 13]) for start in range(0, 52, 13)]
        for sign, heuristics in seatings:
            hands = dealt.copy()
            for seat in range(4 if deal % 4 else 0):
                passed = sum(cards_to_pass(heuristics[seat], dealt[seat], dealt[seat], sum(dealt), 3))
                hands[seat] ^= passed
                hands[(seat + deal) % 4] ^= passed
            points = kernels[sign, first_leader(setup, hands)].points(hands, 0)
            total += sign * (points[1] + points[3] - points[0] - points[2])
    return total / deals / 4


def tuned(steps: int, deals: int, rng: random.Random) -> Weights:
    """The mean of the weights over the last third of the steps."""
    scales = [0.0 if name in FIXED else max(weight, 0.1) for name, weight in Weights()._asdict().items()]
    weights, path = list(Weights()), []
    for step in range(steps):
        nudges = [rng.choice((-NUDGE, NUDGE)) * scale for scale in scales]
        up = Weights(*[weight + nudge for weight, nudge in zip(weights, nudges, strict=True)])
        down = Weights(*[weight - nudge for weight, nudge in zip(weights, nudges, strict=True)])
        gain = lead(RULESETS[step % len(RULESETS)], up, down, deals, rng)
        weights = [weight + RATE * gain * nudge for weight, nudge in zip(weights, nudges, strict=True)]
        path.append(weights)
    return Weights(*[round(statistics.mean(values), 2) for values in zip(*path[2 * steps // 3 :], strict=True)])


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.tune", description=__doc__)
    parser.add_argument("--steps", type=int, default=900)
    parser.add_argument("--deals", type=int, default=300, help="in each step")
    arguments = parser.parse_args()
    if min(arguments.steps, arguments.deals) < 1:
        parser.error("--steps and --deals must be at least 1")
    rng = random.Random(0)
    weights = tuned(arguments.steps, arguments.deals, rng)
    listed = ", ".join(f"{name}={weight}" for name, weight in weights._asdict().items() if name not in FIXED)
    print(f"TUNED = Weights({listed})")
    gain = lead(presets.MICROSOFT, weights, Weights(), 50 * arguments.deals, rng)
    print(f"They lead the first guesses by {gain:+.2f} points a hand.")


if __name__ == "__main__":
    main()
