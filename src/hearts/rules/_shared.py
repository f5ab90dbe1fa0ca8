"""Small helpers that several rules use."""

from hearts import Card, CardSet, HandResult, Trick, View
from hearts.protocols import Fault, Rule, Table, Text


def as_card(card: Card | str) -> Card:
    """The converter of an option that holds one card."""
    return Card.parse(card)


def in_deck(cards: CardSet, table: Table) -> bool:
    """Whether either copy of any of `cards` is in use."""
    return any(card.face in cards for card in table.deck)


def queen_taker(result: HandResult) -> int | None:
    """The seat that captured the first deck's queen of spades, if any did."""
    return next((seat for seat, taken in enumerate(result.taken) if "QS" in taken), None)


def trick_with(card: Card, view: View) -> Trick:
    """The trick that `card` was played to. One action can finish several, so it need not be the latest."""
    return next(trick for trick in (view.trick, *reversed(view.tricks)) if card in trick.cards)


def direction(table: Table) -> Text:
    """The way that the turn goes: "left" or "right"."""
    return Text("left") if table.clockwise else Text("right")


def no_effect(rule: Rule, reason: Text, option: str | None = None) -> Fault:
    """The warning that `rule` changes nothing at this table."""
    return Fault(Text("{rule} has no effect, as {reason}.", rule=type(rule).__name__, reason=reason), option=option)
