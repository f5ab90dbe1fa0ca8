"""Tricks that go round twice."""

from collections.abc import Iterator
from typing import ClassVar

import attrs

from hearts import Card, CardSet, Rank, RuleEvent, Trick, View
from hearts.events import CardPlayed, Event
from hearts.protocols import Table, Text, TrickRule
from hearts.rules._shared import in_deck, no_effect, trick_with


def _first_round(trick: Trick) -> tuple[Card, ...]:
    return trick.cards[: len(set(trick.seats))]


def _nine_of_the_suit_led(trick: Trick) -> Card | None:
    """The first such nine in the trick's first round."""
    suited = [card for card in _first_round(trick) if not card.is_joker and card.suit is trick.suit]
    return next((card for card in suited if card.rank is Rank.NINE), None)


@attrs.frozen
class DoubleNines(TrickRule):
    """If the nine of the suit led is played in a trick's first round, the trick goes round again.

    Everyone follows suit again, the leader too, unless the hands are empty. The highest card of that suit in either
    round wins. A cancelled nine counts too, and there is no third round.

    Both rounds are one trick, to the first-trick ban too. It cannot be played with a stock.
    """

    place: ClassVar[str] = "double_nines"

    def goes_round_again(self, trick: Trick) -> bool:
        return _first_round(trick) == trick.cards and _nine_of_the_suit_led(trick) is not None

    def announce(self, event: Event, view: View) -> Iterator[Event]:
        if not isinstance(event, CardPlayed):
            return
        trick = trick_with(event.card, view)
        first_round, nine = _first_round(trick), _nine_of_the_suit_led(trick)
        # The second round is about to start or, if the hand was played out unasked, is over already.
        has_second_round = len(trick) > len(first_round) or (trick == view.trick and view.to_act == (trick.leader,))
        if nine is not None and event.card is first_round[-1] and has_second_round:
            text = Text("The trick goes round again, because of {card}.")
            yield RuleEvent("round_again", {"card": str(nine)}, str(text))

    def problems(self, table: Table) -> Iterator[str]:
        # Cards that are left over from an uneven deal are a fault of their own, and no stock.
        if table.hand_size < table.tricks or (table.draws_to_follow and table.stock_size > 0):
            yield Text(
                "DoubleNines cannot be played with a stock, as nothing says when a second round draws. Keep one."
            )

    def warnings(self, table: Table) -> Iterator[str]:
        if not in_deck(CardSet("9C 9D 9H 9S"), table):
            yield no_effect(self, Text("the deck has no nines"))
