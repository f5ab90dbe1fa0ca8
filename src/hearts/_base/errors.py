"""The exceptions that the library raises."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from typing import TYPE_CHECKING

from hearts._base.words import clipped

if TYPE_CHECKING:
    from hearts._rulesets.violation import Violation

_LONGEST_PROBLEM = 400
_PROBLEMS_SHOWN = 10


class HeartsError(ValueError):
    """The base of every error that the library raises for a bad value.

    A value of the wrong type gets a plain :exc:`TypeError`. However large the input, the message is short.
    """

    def __str__(self) -> str:
        return clipped(super().__str__(), 2 * _LONGEST_PROBLEM)

    def __repr__(self) -> str:
        return clipped(super().__repr__(), 2 * _LONGEST_PROBLEM)


class ParseError(HeartsError):
    """Text could not be read: cards, a typed move, notation or JSON. The message says where and why, in English.

    :meth:`Narrator.say <hearts.messages.Narrator.say>` puts an error in cards or a move into the player's language.
    """

    code: str
    """A stable name for what is wrong with cards or a move, such as ``not_a_card``. Otherwise ``unreadable``."""
    params: Mapping[str, bool | int | str]
    """The details, such as the ``text`` at fault and the ``candidates`` that it could mean. Cards are text."""

    def __init__(
        self, *args: object, code: str = "unreadable", params: Mapping[str, bool | int | str] | None = None
    ) -> None:
        super().__init__(*args)
        self.code, self.params = code, dict(params or {})


class IllegalAction(HeartsError):
    """The rules refuse an action. Its text is fit to show to the player."""

    violation: Violation
    """Why the action was refused."""

    def __init__(self, violation: Violation) -> None:
        super().__init__(violation)
        self.violation = violation


class _Problems(HeartsError):
    """An error that reports several problems at once."""

    problems: tuple[str, ...]
    """Everything that is wrong, one sentence or two each. The message shows the first ten, and counts the rest."""

    def __init__(self, problems: Iterable[str]) -> None:
        self.problems = tuple(dict.fromkeys([problems] if isinstance(problems, str) else problems))
        super().__init__(self.problems)

    def __str__(self) -> str:
        shown = [clipped(problem, _LONGEST_PROBLEM) for problem in self.problems[:_PROBLEMS_SHOWN]]
        if len(shown) == 1:
            return shown[0]
        if rest := len(self.problems) - len(shown):
            shown.append(f"And {rest:,} more.")
        return "\n- ".join([f"{len(self.problems):,} problems:", *shown])


class InvalidRules(_Problems):
    """A rule module, or a combination of them, cannot be played. ``problems`` lists every fault."""


class InvalidPosition(_Problems):
    """A deal, a position or the start of a match is impossible. ``problems`` lists every fault."""
