"""Tricks that go round twice."""

from collections.abc import Iterator
from typing import ClassVar

import attrs

from hearts import CardSet, Rank, Trick
from hearts.protocols import Table, TrickRule
from hearts.rules._words import in_deck, no_effect


@attrs.frozen
class DoubleNines(TrickRule):
    """If the nine of the suit led is played in a trick's first round, the trick goes round again.

    Everyone follows suit again, the leader too, unless the hands are empty. The highest card of that suit in either
    round wins. A cancelled nine counts too, and there is no third round.

    Both rounds are one trick, to the first-trick ban too. It cannot be played with a stock.
    """

    place: ClassVar[str] = "double_nines"

    def goes_round_again(self, trick: Trick) -> bool:
        is_first_round = trick.seats.count(trick.seats[0]) == 1
        nines = [card for card in trick if not card.is_joker and card.rank is Rank.NINE]
        return is_first_round and any(nine.suit is trick.suit for nine in nines)

    def problems(self, table: Table) -> Iterator[str]:
        if table.stock_size:
            yield "DoubleNines cannot be played with a stock, as nothing says when a second round draws. Keep one."

    def warnings(self, table: Table) -> Iterator[str]:
        if not in_deck(CardSet("9C 9D 9H 9S"), table):
            yield no_effect(self, "the deck has no nines")
