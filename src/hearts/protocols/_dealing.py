"""Rules that set up the table."""

from __future__ import annotations

import abc
from collections.abc import Mapping

from hearts._model.cards import Card
from hearts.protocols._base import Rule
from hearts.protocols._table import Table


class DealingRule(Rule):
    """Sets the seats, deck, kitty, stock or sides."""

    __slots__ = ()

    @abc.abstractmethod
    def arrange(self, table: Table) -> Table:
        """The table with this rule's changes, made with :func:`attrs.evolve`.

        The card values and the number of players are already set.
        """


class CardValueRule(Rule):
    """Says what cards are worth."""

    __slots__ = ()

    @abc.abstractmethod
    def values(self) -> Mapping[Card, int]:
        """Points for some cards, negative for a bonus. A module that runs later overrides them."""
