"""When two states are the same."""

from __future__ import annotations

import attrs

from hearts._engine.deal.chance import Chance
from hearts._engine.play import queries
from hearts._engine.record import Record, Setup
from hearts._engine.secrets import Hidden, kitty_as_dealt
from hearts._engine.sheet import results_of


def fingerprint(record: Record, hidden: Hidden) -> tuple[object, ...]:
    """This hand's part of a state. It is hashable, and its size does not grow with the match."""
    info, answers = record.setup.info, () if record.score is None else record.score.answers
    plays = tuple([(play.seat, play.card) for play in queries.plays(record)])
    cards = hidden.seats, hidden.kitty, kitty_as_dealt(hidden), hidden.stock
    return info.hand_number, info.dealer, info.scores, record.passing, record.declaring, plays, answers, cards


def same(first: Record, first_hidden: Hidden, second: Record, second_hidden: Hidden) -> bool:
    return (
        fingerprint(first, first_hidden) == fingerprint(second, second_hidden)
        and _same_setup(first.setup, second.setup)
        and _same_deals_to_come(first.setup, first_hidden.chance, second_hidden.chance)
    )


def _same_setup(first: Setup, second: Setup) -> bool:
    return (
        first.ruleset == second.ruleset
        and first.position == second.position
        and (first.sheet is second.sheet or results_of(first.sheet) == results_of(second.sheet))
    )


def _same_deals_to_come(setup: Setup, first: Chance, second: Chance) -> bool:
    """One state may have a later deal fixed, as after loading and undoing. It is equal if the other's seed gives it."""
    if first is second or first.key != second.key:
        return first is second
    now = setup.info
    if first.fixed_mix(now.hand_number) != second.fixed_mix(now.hand_number):
        return False
    table = now.table
    for number in [number for number in {*first.deals, *second.deals} if number > now.hand_number]:
        # Where a rule picks the dealer, it may turn out to be any seat.
        in_turn = [table.next_seat(now.dealer, number - now.hand_number)]
        for dealer in in_turn if setup.rulebook.next_dealer is None else range(table.players):
            then = attrs.evolve(now, hand_number=number, dealer=dealer)
            if first.deal(then) != second.deal(then):
                return False
    return True
