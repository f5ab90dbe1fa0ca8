"""Asks for `results` when a later hand is described without them, and the rules need them."""

from __future__ import annotations

from collections.abc import Callable
from typing import NoReturn, cast

import attrs

from hearts._base.errors import InvalidPosition
from hearts._model.values import HandResult
from hearts._rulesets.memory import remembered_by
from hearts._rulesets.rulebook import Rulebook
from hearts.protocols import HandInfo

_GIVE_RESULTS = "Give results, or () for a match that began at this hand."


def check_no_rule_declares_a_need(rulebook: Rulebook) -> None:
    """Refuse rules that declare, in `Rule.remembers`, that they read the score sheet.

    An opening that reads only the hand before is let through, since most of a hand does not depend on who led first.
    """
    for rule in rulebook.table.rules:
        name, remembers = type(rule).__name__, remembered_by(rule)
        if remembers == "match":
            raise InvalidPosition(f"Under {name} this hand depends on all those before it. {_GIVE_RESULTS}")
        is_declared = type(rule).remembers == remembers
        if remembers == "last_hand" and is_declared and rule is not rulebook.opening:
            raise InvalidPosition(f"Under {name} this hand depends on the one before. {_GIVE_RESULTS}")


class _WasRead(Exception):
    """A rule read the result that was not given."""


class _Unreadable:
    """Takes the place of `HandInfo.previous`, to find out whether a rule reads it."""

    def __getattribute__(self, name: str) -> NoReturn:
        raise _WasRead


def check_hand_before_is_not_read(info: HandInfo, answer: Callable[[HandInfo], object]) -> None:
    """Refuse `info` if `answer` depends on the hand before it. This is for rules that may read it but need not.

    A rule can use that hand in two ways. It may read its result, or it may only test whether there is one.
    """

    def attempt(previous: object) -> object:
        try:
            return answer(attrs.evolve(info, previous=cast("HandResult | None", previous)))
        except InvalidPosition as error:
            return error.problems

    try:
        depends = attempt(_Unreadable()) != attempt(None)
    except _WasRead:
        depends = True
    if depends:
        raise InvalidPosition(f"Under these rules this hand depends on the one before. {_GIVE_RESULTS}")
