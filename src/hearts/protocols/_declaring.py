"""Rules that ask the seats something before the play."""

from __future__ import annotations

from collections.abc import Mapping

from hearts._model.cards import NO_CARDS, Card, CardSet
from hearts._model.values import Choice
from hearts.protocols._base import Rule
from hearts.protocols._table import HandInfo, Table


class DeclaringRule(Rule):
    """Has the seats expose cards or answer questions after the pass, and may change the cards' values for the hand.

    Exposing comes before the questions. Every later rule finds the outcome in :attr:`HandInfo.exposed` and
    :attr:`HandInfo.answers`.
    """

    __slots__ = ()

    def exposable(self, table: Table) -> CardSet:
        """The cards that a seat may :class:`~hearts.Expose`. If any module names one, every seat is asked."""
        return NO_CARDS

    def exposes_in_secret(self, table: Table) -> bool:
        """Whether each seat answers once and unseen. If not, an exposure shows at once and the others answer again."""
        return False

    def exposing_help(self, table: Table) -> str:
        """What exposing a card will do, as a sentence for the prompt. By default, nothing is said."""
        return ""

    def question(self, hand: HandInfo) -> Choice | None:
        """The next question, given the answers so far. It is asked until it has none."""
        return None

    def revalue(self, hand: HandInfo, values: Mapping[Card, int]) -> Mapping[Card, int]:
        """The value of each card for this hand, given `values` as the modules before this one leave them.

        The moon, the kitty and the restrictions all follow the new values.
        """
        return values
