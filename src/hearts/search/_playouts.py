"""Random playouts of the current hand."""

from __future__ import annotations

import random

from hearts._engine import flow, prompt
from hearts._engine.cursor import Cursor
from hearts._engine.hot.play import Moment
from hearts._engine.hot.rollouts import Dice, sum_playouts
from hearts._engine.records import Round
from hearts._engine.scoring import Scoring


def total_points(round_: Round, cursor: Cursor, count: int, rng: random.Random) -> list[int]:
    start = round_.start
    kitty = start.kitty
    dice = Dice(lambda: rng.randbytes(256))

    def score(end: Moment) -> list[int]:
        scoring = Scoring(start, Cursor(*end))
        return scoring.points(scoring.assuming(round_.answers))

    if cursor.started:
        return sum_playouts(cursor, kitty.mask, count, dice, score)
    hands = [sum_playouts(_after_passing(round_, cursor, rng), kitty.mask, 1, dice, score) for _ in range(count)]
    return [sum(points) for points in zip(*hands, strict=True)]


def _after_passing(round_: Round, cursor: Cursor, rng: random.Random) -> Cursor:
    while not cursor.started:
        seat = flow.to_act(round_, cursor)[0]
        round_, cursor = flow.advance(round_, cursor, rng.choice(prompt.prompt_for(round_, cursor, seat).actions()))
    return cursor
