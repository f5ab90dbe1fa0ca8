"""Rules of the match: what changes from hand to hand, who deals next, and who wins."""

from __future__ import annotations

import abc
from collections.abc import Callable, Iterable, Mapping
from typing import ClassVar, final

import attrs

from hearts._base.errors import HeartsError
from hearts._model.cards import Card
from hearts._model.values import HandResult
from hearts.protocols._base import Rule
from hearts.protocols._scoring import ScoringRule
from hearts.protocols._table import HandInfo, Table


# A test of an ending rule may make a `Standing` from its first five fields alone.
def _with_no_past(standing: Standing) -> HandInfo:
    return HandInfo(standing.table, standing.hand_number, 0, (0,) * len(standing.scores))


def _no_result(totals: tuple[int, ...]) -> HandResult:
    raise HeartsError("This Standing was made without a result.")


@final
@attrs.frozen
class Standing:
    """The match just after a hand has been scored."""

    hand_number: int
    """The hand just scored."""
    scores: tuple[int, ...]
    """Each seat's total, after any reset."""
    lowest: tuple[int, ...]
    """The seats of the side or sides with the lowest total."""
    tied: bool
    """Whether several sides share that total."""
    table: Table = attrs.field(repr=False)
    """The table."""
    hand: HandInfo = attrs.field(default=attrs.Factory(_with_no_past, takes_self=True), repr=False)
    """How that hand began: its dealer, the totals before it and the earlier results, but no exposures or answers."""
    _result: Callable[[tuple[int, ...]], HandResult] = attrs.field(default=_no_result, repr=False, eq=False)

    @property
    def result(self) -> HandResult:
        """The result of the hand just scored."""
        return self._result(self.scores)


class HandRule(Rule):
    """Changes a whole hand, from the deal on, by what everyone knows as it begins, such as the totals."""

    __slots__ = ()

    def values_this_hand(self, hand: HandInfo, values: Mapping[Card, int]) -> Mapping[Card, int]:
        """The value of each card in this hand, given `values` as the other modules leave them.

        It is asked at the deal, and again after any :meth:`DeclaringRule.revalue`. The moon, the kitty and the
        restrictions all follow the new values.
        """
        return values

    def suspends(self, hand: HandInfo) -> Iterable[ScoringRule]:
        """The scoring modules that are left out of this hand's table, and so neither score nor announce."""
        return ()


class ResetRule(Rule):
    """Changes a match total after a hand, before the end is checked."""

    __slots__ = ()

    @abc.abstractmethod
    def reset(self, total: int) -> int:
        """What `total` becomes."""


class WinRule(Rule):
    """Lets a side win the match at once. It is asked after each hand, before the ending rule."""

    __slots__ = ()

    @abc.abstractmethod
    def outright_winners(self, standing: Standing) -> Iterable[int]:
        """The winning seats, or none to leave it to the other modules."""


class EndingRule(Rule):
    """Says when the match is over. A ruleset holds exactly one."""

    __slots__ = ()
    place: ClassVar[str] = "ending"

    @abc.abstractmethod
    def winners(self, standing: Standing) -> Iterable[int]:
        """The winning seats, or none if another hand is to be played."""


class NextDealerRule(Rule):
    """Says who deals the next hand. A ruleset holds at most one."""

    __slots__ = ()
    place: ClassVar[str] = "next_dealer"

    @abc.abstractmethod
    def next_dealer(self, standing: Standing) -> int | None:
        """The seat that deals next, or ``None`` for the deal to move on as usual."""
