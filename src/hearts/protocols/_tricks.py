"""Rules of the trick, and of ending the play early."""

from __future__ import annotations

from collections.abc import Iterable

from hearts._model.cards import NO_CARDS, CardSet
from hearts._model.values import Trick
from hearts.protocols._base import Rule
from hearts.protocols._table import Table


class TrickRule(Rule):
    """Changes who must follow suit, when a trick ends, or who wins it.

    The highest card of the suit led wins, and of two copies the one played first. A joker has no suit, so it neither
    sets one nor wins. A trick that no card can win is carried to the next winner.
    """

    __slots__ = ()

    def wild(self, table: Table) -> CardSet:
        """The cards that may be played even by a seat that could follow suit."""
        return NO_CARDS

    def goes_round_again(self, trick: Trick) -> bool:
        """Whether everyone plays to `trick` once more. It is asked after each round, if they all have a card left."""
        return False

    def cannot_win(self, trick: Trick) -> CardSet:
        """The cards of `trick`, finished or not, that cannot win it. Each copy of a card counts by itself here.

        Its ``winning`` seat is as the modules before this one leave it.
        """
        return NO_CARDS


class ShortcutRule(Rule):
    """Lets the play end early. The engine plays the rest out, each seat taking its first legal card."""

    __slots__ = ()

    def may_claim(self, table: Table) -> bool:
        """Whether the seat on lead may :class:`~hearts.Claim`, once nothing unseen can beat its cards."""
        return False

    def no_claim_with(self, table: Table) -> Iterable[CardSet]:
        """A seat that holds the whole of any of these sets may not claim. Each copy of a card counts by itself."""
        return ()

    def ends_once_captured(self, table: Table) -> CardSet | None:
        """The play ends after a trick once all these cards have been captured in tricks. By default, it does not."""
        return None
