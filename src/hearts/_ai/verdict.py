"""What a review says of one decision."""

from __future__ import annotations

from typing import Literal, TypeAlias, final

import attrs

from hearts._model.actions import Action

Grade: TypeAlias = Literal["best", "good", "inaccuracy", "mistake", "blunder"]


@final
@attrs.frozen
class Verdict:
    """How good one decision was, judged from what the seat knew when it made it."""

    index: int
    """Where the action is in :attr:`State.history <hearts.State.history>`. ``timeline()[index]`` is just before it."""
    action: Action
    """What the seat did."""
    best: Action
    """The best action found. It is `action` itself when the grade is ``"best"``."""
    loss: float
    """How much more `action` costs than `best`, in points, with the state of the match counted in. Never negative."""
    error: float
    """The standard error of `loss`."""
    grade: Literal["best", "good", "inaccuracy", "mistake", "blunder"]
    """How serious the loss is, less two errors. ``"good"`` means that it is small, or may be no more than noise."""
