"""Rules that score a hand."""

from __future__ import annotations

import abc
from collections.abc import Callable, Iterable
from typing import final

import attrs

from hearts._model.cards import NO_CARDS, CardSet
from hearts._model.values import Choice, ScoreItem, Trick
from hearts.protocols._base import Rule
from hearts.protocols._table import HandInfo, Table


@final
@attrs.frozen
class Scorer:
    """A seat, or pooled partners, at the end of a hand."""

    seats: tuple[int, ...]
    """The seat or seats."""
    taken: CardSet
    """The cards that they captured, the kitty included."""
    tricks_won: int
    """How many tricks they won."""
    points: int
    """Their points in this hand so far, from the cards and from modules that ran earlier."""


@final
@attrs.frozen
class Tally(HandInfo):
    """A hand that has been played out, and is part-way through its scoring."""

    scorers: tuple[Scorer, ...]
    """Each seat, or each pooled side."""
    items: tuple[ScoreItem, ...]
    """The lines scored so far."""
    chosen: str | None
    """The answer to this module's :meth:`~ScoringRule.choice`, if it asked one."""
    _tricks: Callable[[], tuple[Trick, ...]] = attrs.field(repr=False, eq=False)
    _preview: Callable[[Iterable[ScoreItem]], tuple[int, ...]] = attrs.field(repr=False, eq=False)

    @property
    def tricks(self) -> tuple[Trick, ...]:
        """The hand's tricks. In a position, only those played since it began."""
        return self._tricks()

    def winners_if(self, items: Iterable[ScoreItem]) -> tuple[int, ...]:
        """Who would win the match now if this module scored `items`. Empty if the match would go on.

        It takes in the modules still to run, with the first option of any choice, and the resets.
        """
        return self._preview(items)


class ScoringRule(Rule):
    """Adds lines to a hand's score, after the cards have been counted.

    The priorities are 100 for the moon, 200 for the sun, 250 for the no-trick bonus, 300 for a doubler and 400
    for a bid.
    """

    __slots__ = ()

    def only_if_taken(self, table: Table) -> CardSet:
        """Skip this module unless one scorer took all of these cards. It keeps playouts fast."""
        return NO_CARDS

    def depends_on(self, table: Table) -> CardSet | None:
        """The cards whose capture is all that this module reads of the play. By default, ``None``: it may read more."""
        return None

    def choice(self, tally: Tally) -> Choice | None:
        """A question to settle before :meth:`score` runs. Random playouts and the solver take its first option."""
        return None

    @abc.abstractmethod
    def score(self, tally: Tally) -> Iterable[ScoreItem]:
        """The lines to add. A line for one pooled partner counts for both."""
