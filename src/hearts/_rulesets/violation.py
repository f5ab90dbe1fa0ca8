"""The reason for a refusal."""

from __future__ import annotations

from collections.abc import Mapping
from typing import final

import attrs

from hearts._base.frozen import NO_PARAMS, to_params
from hearts._base.sendable import Sendable
from hearts._base.words import english_only
from hearts.protocols._base import Rule


@final
@attrs.frozen
class Violation(Sendable):
    """Why an action is refused. It never depends on cards that the acting seat cannot see."""

    code: str
    """A stable name for the reason, such as ``must_follow_suit``. A new rule brings new codes."""
    message: str = attrs.field(converter=english_only)
    """An English sentence fit for a tooltip. Its wording may change between releases."""
    params: Mapping[str, bool | int | str] = attrs.field(default=NO_PARAMS, converter=to_params)
    """The details, for translating the message. Cards are text."""
    rule: Rule | None = None
    """The module behind the refusal, or ``None`` for the basic rules of the game."""

    def __str__(self) -> str:
        return self.message
