"""The exceptions that the library raises."""

from __future__ import annotations

from collections.abc import Iterable
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from hearts._rulesets.violation import Violation


class HeartsError(ValueError):
    """The base of every error that the library raises for a bad value.

    A value of the wrong type gets a plain :exc:`TypeError`.
    """


class ParseError(HeartsError):
    """Card text or JSON could not be read. The message says where and why."""


class IllegalAction(HeartsError):
    """The rules refuse an action. Its text is fit to show to the player."""

    violation: Violation
    """Why the action was refused."""

    def __init__(self, violation: Violation) -> None:
        super().__init__(violation)
        self.violation = violation


class _Problems(HeartsError):
    problems: tuple[str, ...]
    """Everything that is wrong, one sentence or two each."""

    def __init__(self, problems: Iterable[str]) -> None:
        self.problems = tuple(dict.fromkeys([problems] if isinstance(problems, str) else problems))
        super().__init__(self.problems)

    def __str__(self) -> str:
        if len(self.problems) == 1:
            return self.problems[0]
        return "\n- ".join([f"{len(self.problems)} problems:", *self.problems])


class InvalidRules(_Problems):
    """A rule module, or a combination of them, cannot be played. ``problems`` lists every fault."""


class InvalidPosition(_Problems):
    """A deal, a position or the start of a match is impossible. ``problems`` lists every fault."""
