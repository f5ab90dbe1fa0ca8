"""Random playouts of the current hand."""

from __future__ import annotations

import random

from hearts._engine import rulings, stages
from hearts._engine.deal.chance import Dice
from hearts._engine.play import reading
from hearts._engine.record import Record
from hearts._engine.score import totals
from hearts._engine.score.stage import lines_of
from hearts._match.state import State, parts


def total_points(start: State, count: int, rng: random.Random) -> list[int]:
    dice = Dice(lambda: rng.randbytes(256))
    hands = [_points(_played_out(start, dice, rng)) for _ in range(count)]
    return [sum(points) for points in zip(*hands, strict=True)]


def _played_out(start: State, dice: Dice, rng: random.Random) -> Record:
    record, hidden = parts(start)
    while record.score is None:
        seat = stages.current(record).to_act(record)[0]
        actions = rulings.legal_actions(record, [hidden.seats[seat]])
        if reading.has_begun(record):
            action = actions[dice.below(len(actions)) if len(actions) > 1 else 0]
        else:
            action = rng.choice(actions)
        record, hidden = stages.apply(record, hidden, action)
    return record


def _points(record: Record) -> list[int]:
    assert record.score is not None
    points = totals.plain_points(record.setup.terms, reading.taken(record, record.score.kitty))
    if points is None:
        lines = lines_of(record, record.score.kitty)
        return lines.points(lines.assuming(record.score.answers))
    return points
