"""Fits the weights of the expert's playout model (`_ai/model.py`).

This is policy iteration. Each step plays some deals with the weights so far, and at each decision tries one other
choice on the same deal (`_ai/self_play.py`). A logistic regression, weighted by the points between the two, then moves
the weights towards the better choice. The heuristic takes some seats, so the model does not learn to beat only itself.
"""

import random
import statistics
from pathlib import Path

import numpy as np

import hearts
from benchmarks.fit.descent import Descent, stored
from hearts import Ruleset, presets
from hearts._ai.features import CELLS, CELLS_OF_A_CARD, CELLS_OF_AN_AIM
from hearts._ai.self_play import SelfPlay
from hearts._match.state import parts

#: Each ruleset, and its deals in one step.
GAMES = {
    "microsoft": (presets.MICROSOFT, 70),
    "standard": (presets.STANDARD, 90),
    "omnibus": (presets.OMNIBUS, 40),
    "3 players": (presets.for_players(3), 10),
    "5 players": (presets.for_players(5), 10),
}
#: The chance that the heuristic has a seat.
HEURISTIC_SHARE = 0.2
STEPS = 1000
WARM_UP_STEPS = 60


class Table:
    """Deals and plays the hands of one ruleset."""

    def __init__(self, ruleset: Ruleset, weights: bytes, rng: random.Random) -> None:
        starts = {}
        while len(starts) < ruleset.players:
            state = hearts.new_game(ruleset, seed=rng.getrandbits(32))
            while state.phase is not hearts.Phase.PLAYING:
                state = state.apply(state.legal_actions()[0])
            starts[state.to_act[0]] = parts(state)
        self.play = SelfPlay(starts, weights, rng)
        self.players, self._rng = ruleset.players, rng
        self._deck = [1 << card.index for hand in state.hands for card in hand]

    def deal(self) -> tuple[list[int], int]:
        """The hands, and how many seats on the pass goes."""
        self._rng.shuffle(self._deck)
        return [sum(self._deck[seat :: self.players]) for seat in range(self.players)], self._rng.randrange(
            self.players
        )

    def lead(self, deals: int) -> str:
        """The model's lead over the heuristic on mirrored deals, with no search."""
        evens, leads = range(0, self.players, 2), []
        mask = sum(1 << seat for seat in evens)
        for _ in range(deals):
            hands, offset = self.deal()
            one, other = (self.play.play(hands, offset, seats) for seats in (mask, (1 << self.players) - 1 - mask))
            gaps = [(one[seat] - other[seat]) * (1 if seat in evens else -1) for seat in range(self.players)]
            leads.append(statistics.fmean(gaps))
        return f"{statistics.fmean(leads):+.2f} ± {1.96 * np.std(leads) / deals**0.5:.2f}"


def gradient(weights: np.ndarray, cells: list[int], signs: list[int], gaps: list[float]) -> np.ndarray:
    """Of the loss, where each example's cells, with these signs, should add up to more than 0 if its gap is."""
    gap = np.array(gaps)
    rows = np.fromiter(cells, np.int32, len(cells)).reshape(-1, len(signs))[gap != 0]
    gap = gap[gap != 0]
    slope = np.abs(gap) * (1 / (1 + np.exp(-(weights[rows] @ np.array(signs, float)))) - (gap > 0))
    return np.bincount(rows.ravel(), np.outer(slope, signs).ravel(), CELLS)


def fit(steps: int, output: Path, rng: random.Random) -> None:
    """Write the running mean of the later steps' weights to `output`, and report on it now and then."""
    descent = Descent(CELLS, rate=0.06, damping=300.0)
    tables = {name: Table(ruleset, stored(descent.weights), rng) for name, (ruleset, _) in GAMES.items()}
    for step in range(1, steps + 1):
        slope, current = np.zeros(CELLS), stored(descent.weights)
        for name, table in tables.items():
            play = table.play
            play.model.weights, play.is_warming_up = current, step <= WARM_UP_STEPS
            play.card_cells, play.card_gaps, play.aim_cells, play.aim_gaps = [], [], [], []
            for _ in range(GAMES[name][1]):
                seats = sum(1 << seat for seat in range(table.players) if rng.random() < HEURISTIC_SHARE)
                play.learn_from(*table.deal(), seats)
            slope += gradient(
                descent.weights, play.card_cells, [-1] * CELLS_OF_A_CARD + [1] * CELLS_OF_A_CARD, play.card_gaps
            )
            slope += gradient(descent.weights, play.aim_cells, [1] * CELLS_OF_AN_AIM, play.aim_gaps)
        descent.step(slope)
        if step % 250 == 0 or step == steps:
            output.write_bytes(stored(descent.mean))
            for table in tables.values():
                table.play.model.weights = stored(descent.mean)
            leads = [f"{name} {table.lead(20 * GAMES[name][1])}" for name, table in tables.items()]
            print(f"Step {step}. Lead over the heuristic:", ", ".join(leads), flush=True)
