"""Checks what is said to have been declared before the play: the exposed cards, and answers such as bids."""

from __future__ import annotations

from collections.abc import Sequence

from hearts._base.errors import InvalidPosition
from hearts._base.words import listed
from hearts._engine.declaring.asking import answered
from hearts._engine.record import DeclareRecord, Setup
from hearts._engine.sheet import Sheet
from hearts._model.cards import CardSet, union
from hearts._model.values import Answer
from hearts._rulesets.ruleset import Ruleset
from hearts._validation.deals import placement_problems
from hearts._validation.seats import per_seat_problems
from hearts.protocols import HandInfo


def answers_for(
    ruleset: Ruleset, info: HandInfo, sheet: Sheet | None, exposed: Sequence[CardSet], options: Sequence[str]
) -> tuple[Answer, ...]:
    """`options` as the answers to all the questions before the play.

    :raises InvalidPosition: if they are not, or if `exposed` cannot have been exposed.
    """
    setup, table = Setup(ruleset, info, sheet, None, 0), info.table
    problems = list(per_seat_problems(table, exposed=exposed)) if exposed else []
    problems += placement_problems(table, {f"seat {seat}'s exposures": cards for seat, cards in enumerate(exposed)})
    if refused := union(exposed) - setup.rulebook.exposable:
        problems.append(f"exposed: these rules do not let {refused} be exposed.")
    if problems:
        raise InvalidPosition(problems)
    declared = answered(setup, DeclareRecord(tuple([cards.mask for cards in exposed]) or (0,) * table.players), options)
    if (choice := declared.choice) is not None:
        offer = listed(map(repr, choice.options[:4]), "or") + (", and so on" if choice.options[4:] else "")
        raise InvalidPosition(
            f"answers: seat {choice.seat} has yet to answer the question {choice.code!r}. "
            f"List every answer before the play, in order. This one can be {offer}."
        )
    return declared.answers
