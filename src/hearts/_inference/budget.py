"""Limits work by counting steps and not seconds, so that a search stops at the same point on every machine."""

from __future__ import annotations

from typing import final

from hearts._base.errors import HeartsError


class OverBudgetError(Exception):
    """Caught by whoever set the budget. It never reaches a user."""


class GaveUpError(HeartsError):
    """No layout of the unseen cards was found within the budget, though there may be one."""


@final
class Budget:
    """The steps spent so far, and how many are allowed. A step is about as much work as one turn of a short loop."""

    def __init__(self, steps: int = 0) -> None:
        self.spent = 0
        self._limit = steps

    def allow(self, steps: int) -> None:
        """Allow this many from now on, in place of what was left."""
        self._limit = self.spent + steps

    def spend(self, steps: int) -> None:
        self.spent += steps
        if self.spent > self._limit:
            raise OverBudgetError
