"""Wording that several rules share."""

from hearts import CardSet
from hearts.protocols import Fault, Rule, Table, Text


def side(table: Table) -> Text:
    """The way that the turn goes."""
    return Text("left") if table.clockwise else Text("right")


def no_effect(rule: Rule, reason: str, option: str | None = None) -> Fault:
    return Fault(f"{type(rule).__name__} has no effect, as {reason}.", option=option)


def in_deck(cards: CardSet, table: Table) -> bool:
    """Whether either copy of any of `cards` is in use."""
    return any(card.face in cards for card in table.deck)
