"""Turns a set of legal cards into `Play` actions, which are all made beforehand."""

from __future__ import annotations

from typing import TYPE_CHECKING, Final

from hearts._engine.hot.masks import COMPILED, MAX_PLAYERS
from hearts._model.actions import Play
from hearts._model.cards import CARDS

if TYPE_CHECKING:
    from mypy_extensions import i64

PLAYS: Final = [[Play(seat, card) for card in CARDS] for seat in range(MAX_PLAYERS)]


def list_plays(seat: i64, cards: i64) -> tuple[Play, ...]:
    plays, found = PLAYS[seat], []
    while cards:
        lowest: int = cards & -cards
        found.append(plays[lowest.bit_length() - 1])
        cards &= cards - 1
    return tuple(found)


# The interpreter looks plays up faster than it lists them. For each seat, a table for each suit by its 13 bits.
TABLES: Final[list[list[list[tuple[Play, ...]]]]] = [[] for _ in range(MAX_PLAYERS)]


def make_tables(players: int) -> None:
    for seat in range(0 if COMPILED else players):
        if not TABLES[seat]:
            TABLES[seat] = [_table(PLAYS[seat][first : first + 13]) for first in range(0, 52, 13)]


def _table(suit: list[Play]) -> list[tuple[Play, ...]]:
    table: list[tuple[Play, ...]] = [()]
    for play in suit:
        last = (play,)
        table += [plays + last for plays in table]
    return table
