"""Checks the number of tricks that each seat has won against the cards that it has captured."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from hearts._base.words import counted
from hearts._model.cards import CardSet
from hearts._rulesets.compiled_rules import CompiledRules
from hearts._validation.seats import per_seat_problems
from hearts.protocols import Table


def most_tricks(table: Table) -> int:
    """The most tricks that a hand can have. Where seats drop out, a trick can have as few as two cards."""
    return len(table.deck) // 2 if table.draws_to_follow else table.tricks


def whole_hand_problems(compiled: CompiledRules, taken: Sequence[CardSet], won: Sequence[int]) -> Iterator[str]:
    """What is wrong with `won` as the trick counts of a hand that has been played out."""
    table, most = compiled.table, most_tricks(compiled.table)
    least = 1 if compiled.round_rules or table.draws_to_follow else most
    yield from per_seat_problems(table, tricks_won=won)
    if min(won, default=0) < 0 or not least <= sum(won) <= most:
        total = most if least == most else f"between 1 and {most}"
        yield f"tricks_won must be counts that add up to {total}."
    elif len(won) == table.players:
        # Where seats drop out, one seat captures the cards that are left at the end, without winning a trick.
        exempt_seats = range(table.players) if table.draws_to_follow else [None]
        attempts = [
            list(capture_problems(compiled, taken, won, len(table.deck), table.kitty_size, exempt=seat))
            for seat in exempt_seats
        ]
        yield from min(attempts, key=len)


def capture_problems(
    compiled: CompiledRules,
    taken: Sequence[CardSet],
    won: Sequence[int],
    captured: int,
    kitty_size: int,
    *,
    exempt: int | None = None,
) -> Iterator[str]:
    """Each seat whose `taken` cannot have come from the tricks that it `won`. Not every card need be named.

    `captured` is how many cards have been captured in all. `kitty_size` of them came from the kitty, to one seat.
    """
    table = compiled.table
    for seat, (cards, tricks) in enumerate(zip(taken, won, strict=True)):
        extra = len(cards) - tricks * table.players
        # A trick that goes round again can hold any number of cards.
        if extra <= 0 or seat == exempt or (tricks and compiled.round_rules):
            continue
        if tricks and extra <= kitty_size:
            kitty_size = 0
        else:
            yield f"Seat {seat} cannot have taken {counted(len(cards), 'card')} in {counted(tricks, 'trick')}."
    if compiled.round_rules or table.draws_to_follow:
        smallest_trick = 2 if table.draws_to_follow else table.players
        needed = sum(max(len(cards), tricks * smallest_trick) for cards, tricks in zip(taken, won, strict=True))
        if needed > captured:
            yield f"taken and tricks_won need {counted(needed, 'card')}, but only {captured} can have been captured."
