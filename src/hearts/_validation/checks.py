"""Finds what is impossible about a deal or the start of a hand, whether a program or a save gave it."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import SupportsIndex

from hearts._base.arguments import in_order, integer
from hearts._base.words import counted, listed
from hearts._model.cards import Card, CardSet, union
from hearts._model.values import Deal
from hearts._rulesets.compiled_rules import CompiledRules
from hearts.protocols import HandInfo, Table

#: This leaves any total or hand number room to grow, and still fit a JavaScript number.
_LARGEST = 10**15


class Default(int):
    """A default that can be told from the same number given on purpose."""


FIRST_HAND: int = Default(1)


def most_tricks(table: Table) -> int:
    """Where seats drop out, a trick can have as few as two cards."""
    return len(table.deck) // 2 if table.draws_to_follow else table.tricks


def seat_problems(table: Table, name: str, seat: int) -> Iterator[str]:
    if not 0 <= seat < table.players:
        yield f"{name} must be a seat from 0 to {table.players - 1}, not {seat}."


def per_seat_problems(table: Table, **columns: Sequence[object]) -> Iterator[str]:
    for name, column in columns.items():
        if len(column) != table.players:
            yield f"{name} must have one entry for each of the {table.players} seats, not {len(column)}."


def info_problems(info: HandInfo) -> Iterator[str]:
    table, scores = info.table, info.scores
    if not 1 <= info.hand_number <= _LARGEST:
        yield f"hand_number must be 1 to 10**15, not {info.hand_number}."
    yield from seat_problems(table, "dealer", info.dealer)
    yield from per_seat_problems(table, scores=scores)
    if any(abs(score) > _LARGEST for score in scores):
        yield "scores must be within ±10**15."
    for seats in table.scorers if len(scores) == table.players else ():
        if len({scores[seat] for seat in seats}) > 1:
            yield f"Seats {listed(seats)} pool their points, so their scores must be equal."


def tricks_won_problems(compiled: CompiledRules, won: Sequence[int], taken: Sequence[CardSet]) -> Iterator[str]:
    """For a whole hand."""
    table = compiled.table
    yield from per_seat_problems(table, tricks_won=won)
    most = most_tricks(table)
    least = 1 if compiled.round_rules or table.draws_to_follow else most
    if min(won, default=0) < 0 or not least <= sum(won) <= most:
        total = most if least == most else f"between 1 and {most}"
        yield f"tricks_won must be counts that add up to {total}."
    for seat, (count, cards) in enumerate(zip(won, taken, strict=False)):
        # The last seat with cards captures them, whether or not it has won a trick.
        if cards and not count and not table.draws_to_follow:
            yield f"Seat {seat} cannot have taken {counted(len(cards), 'card')} in 0 tricks."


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
    hands = {f"seat {seat}'s hand": hand for seat, hand in enumerate(deal.hands)}
    return {**hands, "the kitty": deal.kitty, "the stock": deal.stock}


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


def hand_info(
    table: Table, hand_number: SupportsIndex, dealer: SupportsIndex, scores: Iterable[SupportsIndex] | None
) -> HandInfo:
    """From a caller's arguments. Only their types are checked."""
    totals = (0,) * table.players
    if scores is not None:
        totals = tuple(integer(score, "each of scores") for score in in_order(scores, "scores"))
    return HandInfo(table, integer(hand_number, "hand_number"), integer(dealer, "dealer"), totals)
