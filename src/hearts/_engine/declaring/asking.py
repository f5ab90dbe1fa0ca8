"""The seats answer the rules' questions, one at a time. Then the hand's values and restrictions are fixed."""

from __future__ import annotations

from collections.abc import Iterable

import attrs

from hearts._base.errors import InvalidPosition
from hearts._base.words import listed, quoted
from hearts._engine.record import DeclareRecord, Record, Setup
from hearts._engine.secrets import Hidden
from hearts._engine.stage import PublicFacts, Stage
from hearts._model.actions import Action, Choose
from hearts._model.cards import of_mask
from hearts._model.values import Answer, Choice


class Asking(Stage):
    """Waits for the answer to each question that a declaring rule asks, such as for a bid."""

    def choice(self, record: Record) -> Choice | None:
        return record.declaring.choice

    def begin(self, record: Record, hidden: Hidden) -> tuple[Record, Hidden]:
        return _having_answered(record, ()), hidden

    def apply(self, record: Record, hidden: Hidden, action: Action) -> tuple[Record, Hidden]:
        assert isinstance(action, Choose)
        return _having_answered(record, [action.option]), hidden

    def is_finished(self, record: Record) -> bool:
        return record.declaring.choice is None

    def actions_made(self, record: Record, hidden: Hidden) -> list[Action]:
        answers = record.declaring.answers if record.setup.position is None else ()
        return [Choose(answer.seat, answer.option) for answer in answers]

    def rebuild(self, record: Record, facts: PublicFacts) -> Record:
        return _having_answered(record, facts.answers)


def _having_answered(record: Record, options: Iterable[str]) -> Record:
    setup = record.setup
    if setup.position is not None or not setup.rulebook.varies_by_hand:
        return record
    declaring = answered(setup, record.declaring, options)
    if declaring.choice is None:
        setup = Setup(setup.ruleset, setup.info, setup.sheet, None, setup.kitty_size, declaring)
    return Record(setup, record.stage, record.passing, declaring, record.play, None)


def answered(setup: Setup, declaring: DeclareRecord, options: Iterable[str]) -> DeclareRecord:
    """The declarations once `options` have answered the next questions, with any question that follows."""
    answers, choice = declaring.answers, declaring.choice or _question(setup, declaring, declaring.answers)
    for option in options:
        if choice is None or option not in choice.options:
            offer = (
                "nothing more is asked" if choice is None else f"the options are {listed(map(repr, choice.options))}"
            )
            raise InvalidPosition(f"answers[{len(answers)}] is {quoted(option)}, but {offer}.")
        answers = (*answers, Answer(choice.seat, choice.code, option))
        choice = _question(setup, declaring, answers)
    return declaring._replace(answers=answers, choice=choice)


def _question(setup: Setup, declaring: DeclareRecord, answers: tuple[Answer, ...]) -> Choice | None:
    if not setup.rulebook.asking:
        return None
    info = attrs.evolve(setup.info, exposed=tuple(map(of_mask, declaring.exposed)), answers=answers)
    for rule in setup.rulebook.asking:
        if (choice := rule.question(info)) is not None:
            return setup.rulebook.choice_put_by(rule, choice)
    return None
