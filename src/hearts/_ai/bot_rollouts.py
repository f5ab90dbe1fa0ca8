"""A rollout policy made from a user's bot, which plays every seat from that seat's view of the world."""

from __future__ import annotations

import random
from collections.abc import Callable
from typing import final

from hearts._ai.beliefs import World
from hearts._ai.expert_rollouts import before_any_pass
from hearts._ai.rollouts import Candidate
from hearts._base.arguments import wrong_type
from hearts._base.errors import HeartsError
from hearts._engine import stages
from hearts._engine.record import Record
from hearts._match.view import View, view_of
from hearts._model.actions import Action
from hearts._model.values import HandResult
from hearts._simulation.scoring import final_points, final_result


@final
class BotRollouts:
    """A `RolloutPolicy` for one decision. It needs whole worlds, as a view shows a seat what it passed and received."""

    def __init__(self, record: Record, bot: Callable[[View, random.Random], Action], rng: random.Random) -> None:
        self._record, self._bot, self._rng = record, bot, rng
        self._end = record

    def play_out(self, world: World, candidate: Candidate) -> list[int]:
        record, hidden = before_any_pass(self._record, world.hidden())
        record, hidden = stages.apply(record, hidden, candidate.action)
        while to_act := stages.current(record).to_act(record):
            record, hidden = stages.apply(record, hidden, self._action(view_of(record, hidden.seats[to_act[0]])))
        self._end = record
        return final_points(record)

    def result(self, scores: tuple[int, ...]) -> HandResult:
        return final_result(self._end, scores)

    def _action(self, view: View) -> Action:
        action = self._bot(view, self._rng)
        if not isinstance(action, Action):
            wrong_type("what the policy returns", "an action", action)
        if (violation := view.why_not(action)) is not None:
            raise HeartsError(f"The policy gave seat {view.seat} an illegal action, {action!r}. {violation.message}")
        return action
