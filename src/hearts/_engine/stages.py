"""The stages of a hand, in order. Everything that follows the course of a hand goes through this list."""

from __future__ import annotations

from typing import Final

from hearts._engine.burying.stage import Burying
from hearts._engine.deal.chance import Chance
from hearts._engine.deal.stage import Dealing, hidden_from, new_record
from hearts._engine.declaring.asking import Asking
from hearts._engine.declaring.exposing import ExposingCards
from hearts._engine.passing.stage import Passing
from hearts._engine.play import shortcuts
from hearts._engine.play.stage import Playing, make_play
from hearts._engine.record import NOBODY, Record, Setup
from hearts._engine.score.stage import Scoring, next_setup
from hearts._engine.secrets import Hidden
from hearts._engine.stage import PublicFacts, Stage
from hearts._model.actions import Action, Claim, NextHand, Play
from hearts._model.values import Deal

STAGES: Final[list[Stage]] = [
    Dealing(),
    ExposingCards(before_pass=True),
    Passing(),
    ExposingCards(before_pass=False),
    Asking(),
    Playing(),
    Scoring(),
]
#: The play hands over to this for one action, and then goes on.
_BURYING: Final[Stage] = Burying()


def current(record: Record) -> Stage:
    return _BURYING if record.play.round.piles.must_bury else STAGES[record.stage]


def first_legal_action(record: Record, hidden: Hidden) -> Action:
    """What the seat to act does while the rest of a hand is played out unasked."""
    stage = current(record)
    return stage.actions(record, [hidden.seats[stage.to_act(record)[0]]])[0]


def begin(setup: Setup, deal: Deal, chance: Chance) -> tuple[Record, Hidden]:
    """A hand as it waits for its first action."""
    record, hidden = STAGES[0].begin(new_record(setup), hidden_from(deal, chance))
    return _move_on(record, hidden)


def apply(record: Record, hidden: Hidden, action: Action, alone: bool = False) -> tuple[Record, Hidden]:
    """What follows from a legal action. If it ends the play early the rest is played out, unless `alone`."""
    if isinstance(action, Play):
        return apply_play(record, hidden, action, alone)
    if isinstance(action, NextHand):
        setup = next_setup(record)
        return begin(setup, hidden.chance.deal(setup.info), hidden.chance)
    record, hidden = current(record).apply(record, hidden, action)
    return _play_out(record, hidden) if isinstance(action, Claim) and not alone else _move_on(record, hidden)


def apply_play(record: Record, hidden: Hidden, play: Play, alone: bool = False) -> tuple[Record, Hidden]:
    """`apply`, for a caller that knows that the action is a play."""
    record, hidden = make_play(record, hidden, play)
    if record.play.turn == NOBODY:
        record, hidden = _move_on(record, hidden)
    if record.setup.compiled.has_shortcuts and not alone and shortcuts.ends_the_play(record):
        return _play_out(record, hidden)
    return record, hidden


def _play_out(record: Record, hidden: Hidden) -> tuple[Record, Hidden]:
    while record.score is None:
        record, hidden = apply(record, hidden, first_legal_action(record, hidden), alone=True)
    return record, hidden


def _move_on(record: Record, hidden: Hidden) -> tuple[Record, Hidden]:
    while STAGES[record.stage].is_finished(record):
        record = record.in_next_stage()
        record, hidden = STAGES[record.stage].begin(record, hidden)
    return record, hidden


def actions_made(record: Record, hidden: Hidden) -> list[Action]:
    """Actions that lead from the beginning of the hand to here."""
    return [action for stage in STAGES[: record.stage + 1] for action in stage.actions_made(record, hidden)]


def rebuild(setup: Setup, facts: PublicFacts) -> Record:
    """The record of the hand that `facts` describe. Whether each seat's part in it was legal is not checked."""
    record = STAGES[0].rebuild(new_record(setup), facts)
    while STAGES[record.stage].is_finished(record):
        record = record.in_next_stage()
        record = STAGES[record.stage].rebuild(record, facts)
    return record


def rebuild_play(setup: Setup, facts: PublicFacts) -> Record:
    """Like `rebuild`, but it skips all that comes before the first lead."""
    record = new_record(setup)
    while not isinstance(current(record), Playing):
        record = record.in_next_stage()
    record = current(record).rebuild(record, facts)
    if current(record).is_finished(record):
        record = record.in_next_stage()
        return current(record).rebuild(record, facts)
    return record
