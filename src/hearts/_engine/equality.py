"""When two states are the same."""

from __future__ import annotations

from hearts._engine.cursor import Cursor
from hearts._engine.records import Round, Start
from hearts._engine.sheet import results_of


def fingerprint(round_: Round, cursor: Cursor) -> tuple[object, ...]:
    """A hashable part of a state, whose size does not grow with the match."""
    info = round_.start.info
    play = [board.unplayed for board in cursor.boards()]
    hand = round_.passes, round_.answers, cursor.unplayed, *play, *cursor.held
    return info.hand_number, info.dealer, info.scores, *hand


def same(first: Round, first_cursor: Cursor, second: Round, second_cursor: Cursor) -> bool:
    return (
        fingerprint(first, first_cursor) == fingerprint(second, second_cursor)
        and first.plan == second.plan
        and (first.start is second.start or _same_start(first.start, second.start))
    )


def _same_start(first: Start, second: Start) -> bool:
    return (
        (first.chance.key, first.deal, first.position) == (second.chance.key, second.deal, second.position)
        and first.game.ruleset == second.game.ruleset
        and (first.chance is second.chance or _same_deals_to_come(first, second))
        and (first.sheet is second.sheet or results_of(first.sheet) == results_of(second.sheet))
    )


def _same_deals_to_come(first: Start, second: Start) -> bool:
    """A deal that one side has fixed is no difference if the other's seed gives it too."""
    table, now = first.game.table, first.info.hand_number
    for number in {*first.chance.deals, *second.chance.deals}:
        dealer = (first.info.dealer + number - now) % table.players
        if number > now and first.chance.deal(table, number, dealer) != second.chance.deal(table, number, dealer):
            return False
    return True
