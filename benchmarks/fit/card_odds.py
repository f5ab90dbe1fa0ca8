"""Fits the weights of the clues to who holds each card (`_ai/card_odds.py`).

It plays hands, and takes the views of some seats at some moments. A logistic regression learns to tell the real layout
from one in which two unseen cards have changed places, which is the choice that the expert's beliefs make as they swap
cards. The players are a mix, and none is exact, so that the clues do not rest on the habits of one.
"""

import random
import statistics
from collections.abc import Iterator
from pathlib import Path

import numpy as np

import hearts
from benchmarks.fit.descent import Descent, stored
from hearts import CardSet, Pass, Phase, State, presets
from hearts._ai.card_odds import CELLS, Clues
from hearts._ai.heuristic_actions import HeuristicActions
from hearts._ai.heuristic_tables import heuristic_for
from hearts._ai.model import ModelPlayers
from hearts._ai.players import RolloutPlayers
from hearts._ai.weight_files import MODEL_FILE, UNIT, ZERO, weights_in
from hearts._ai.weights import TUNED
from hearts._match.state import parts
from hearts._simulation.board import EngineBoard
from hearts._simulation.equivalence import equivalent_plays

STEPS = 250
HANDS_A_STEP = 50
RULESETS = (presets.MICROSOFT, presets.MICROSOFT, presets.STANDARD, presets.OMNIBUS)
#: The chances that the heuristic has a seat, that a card is played at random, and that a moment gives a view.
HEURISTIC_SHARE = 0.25
SLIPS = 0.06
VIEWS = 0.2
#: The standard deviation that is added to each weight of the model, to make players of many styles.
STYLE = 0.1
STYLES = 50
SWAPS_A_VIEW = 40


def styles(rng: random.Random) -> list[bytes]:
    weights = (np.frombuffer(weights_in(MODEL_FILE), np.uint8) - float(ZERO)) / UNIT
    noise = np.random.default_rng(rng.getrandbits(32))
    return [stored(weights + noise.normal(0, STYLE, len(weights))) for _ in range(STYLES)]


def positions(models: list[bytes], rng: random.Random) -> Iterator[State]:
    """Each position in the play of one hand."""
    state = hearts.new_game(rng.choice(RULESETS), seed=rng.getrandbits(32), hand_number=rng.randint(1, 4))
    setup, board = parts(state)[0].setup, EngineBoard(4)
    players: list[RolloutPlayers] = [
        HeuristicActions().players(setup)
        if rng.random() < HEURISTIC_SHARE
        else ModelPlayers(setup, heuristic_for(setup.compiled, TUNED), rng.choice(models))
        for _ in range(4)
    ]
    while state.phase is Phase.PASSING:
        seat = state.to_act[0]
        hand, recipient = state.hands[seat].mask, parts(state)[0].passing.plan.routes[0][seat]
        state = state.apply(Pass(seat, CardSet.from_mask(players[seat].cards_to_pass(seat, recipient, hand, hand, 3))))
    while state.phase is Phase.PLAYING:
        yield state
        record, hidden = parts(state)
        seat, plays = record.play.turn, list(state.legal_actions())
        play = rng.choice(plays)
        if len(plays) > 1 and rng.random() > SLIPS:
            by_card = {1 << each.card.index: each for each in plays}
            play = by_card[players[seat].choose(board, board.read(record, hidden.seats[seat]), sum(by_card))]
            lowest = equivalent_plays(record, state.hands[seat].mask, plays)
            play = rng.choice([each for each in plays if lowest.get(each, each) == lowest.get(play, play)])
        state = state.apply(play)


def swaps(state: State, rng: random.Random) -> Iterator[tuple[int, int, int, int]]:
    """Swaps that the seat to play cannot rule out: the places of two cards, and then their places once swapped."""
    record, hidden = parts(state)
    own, board = hidden.seats[record.play.turn], EngineBoard(4)
    board.read(record, own)
    unseen = [
        (seat, card.index)
        for seat, hand in enumerate(state.hands)
        for card in hand
        if seat != own.seat and not own.dealt >> card.index & 1
    ]
    drawn = rng.choices(unseen, k=2 * SWAPS_A_VIEW) if unseen else []
    for (one, given), (other, taken) in zip(drawn[::2], drawn[1::2], strict=True):
        if one != other and not (board.seats[one].voids >> taken | board.seats[other].voids >> given) & 1:
            yield 52 * one + given, 52 * other + taken, 52 * one + taken, 52 * other + given


def fit(steps: int, output: Path, rng: random.Random) -> None:
    descent, models, losses = Descent(CELLS, rate=0.2, damping=20.0), styles(rng), []
    signs = np.array([1.0, 1.0, -1.0, -1.0])
    for step in range(1, steps + 1):
        states = [each for _ in range(HANDS_A_STEP) for each in positions(models, rng) if rng.random() < VIEWS]
        places, cells, examples = [], [], []
        for number, state in enumerate(states):
            record, hidden = parts(state)
            clues = Clues(record, hidden.seats[record.play.turn], heuristic_for(record.setup.compiled, TUNED))
            places.append(np.array(clues.places, int) + number * 4 * 52)
            cells.append(np.array(clues.cells, int))
            examples.append(np.array(list(swaps(state, rng)), int).reshape(-1, 4) + number * 4 * 52)
        place, cell, example, size = *map(np.concatenate, (places, cells, examples)), len(states) * 4 * 52
        wrong = 1 / (1 + np.exp(np.bincount(place, descent.weights[cell], size)[example] @ signs))
        by_place = np.bincount(example.ravel(), np.outer(-wrong, signs).ravel(), size)
        descent.step(np.bincount(cell, by_place[place], CELLS))
        losses.append(-np.log2(1 - wrong).mean())
        if step % 50 == 0 or step == steps:
            output.write_bytes(stored(descent.mean))
            print(f"Step {step}. {statistics.fmean(losses[-50:]):.3f} bits of doubt a swap, from 1.", flush=True)
