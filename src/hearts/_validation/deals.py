"""Checks that a deal fits the rules, and that no card is in two places."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping, Sequence

from hearts._base.words import counted
from hearts._model.cards import Card, CardSet, union
from hearts._model.values import Deal
from hearts._validation.seats import per_seat_problems
from hearts.protocols import Table


def placement_problems(table: Table, places: Mapping[str, Iterable[Card]]) -> Iterator[str]:
    """The cards that are in two places, or that the rules leave out of the deck."""
    seen: dict[Card, str] = {}
    for place, cards in places.items():
        for card in cards:
            if card in seen:
                copies = " ".join(str(each) for each in table.deck if each.face is card.face)
                hint = f" Name each copy once: {copies}." if " " in copies else ""
                yield f"{card} is both in {seen[card]} and in {place}.{hint}"
            elif card not in table.deck:
                yield f"{card} is in {place}, but these rules leave it out of the deck."
            seen.setdefault(card, place)


def places_of(deal: Deal) -> dict[str, Iterable[Card]]:
    """Each hand, the kitty and the stock, under the name that an error gives it."""
    hands = {f"seat {seat}'s hand": hand for seat, hand in enumerate(deal.hands)}
    return {**hands, "the kitty": deal.kitty, "the stock": deal.stock}


def piles_of(taken: Sequence[CardSet]) -> dict[str, CardSet]:
    """Each seat's captured cards, under the name that an error gives them."""
    return {f"the cards that seat {seat} took": cards for seat, cards in enumerate(taken)}


def taken_problems(table: Table, taken: Sequence[CardSet]) -> Iterator[str]:
    yield from per_seat_problems(table, taken=taken)
    yield from placement_problems(table, piles_of(taken))


def cards_of(deal: Deal) -> CardSet:
    return union(deal.hands) | deal.kitty | deal.stock


def deal_problems(table: Table, deal: Deal) -> Iterator[str]:
    if len(deal.hands) != table.players:
        yield f"There are {table.players} players, but {counted(len(deal.hands), 'hand')}."
    for seat, hand in enumerate(deal.hands[: table.players]):
        if len(hand) != table.hand_size:
            yield f"Seat {seat} has {counted(len(hand), 'card')}, and should have {table.hand_size}."
    for name, size, wanted in (
        ("kitty", len(deal.kitty), table.kitty_size),
        ("stock", len(deal.stock), table.stock_size),
    ):
        if size != wanted:
            yield f"The {name} has {counted(size, 'card')}, and should have {wanted}."
    if deal.mixed is not None:
        yield from per_seat_problems(table, mixed=deal.mixed)
    yield from placement_problems(table, places_of(deal))
    if missing := table.deck - cards_of(deal):
        yield f"The deal is missing {missing}."
