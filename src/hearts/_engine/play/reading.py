"""Reads the tricks and the captures out of the record."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Final

from hearts._engine.play import tricks
from hearts._engine.record import NOBODY, FinishedTrick, Record
from hearts._model.actions import Play
from hearts._model.values import Trick

NO_TRICK: Final = Trick(None, (), (), None, None)


def has_begun(record: Record) -> bool:
    return record.play.round.leader != NOBODY


def hearts_broken(record: Record) -> bool:
    return record.setup.starts_broken or record.play.played & record.setup.terms.breakers != 0


def finished(record: Record) -> list[FinishedTrick]:
    found = []
    trick = record.play.round.last_trick
    while trick is not None:
        found.append(trick)
        trick = trick.before
    found.reverse()
    return found


def plays(record: Record) -> list[Play]:
    return [play for trick in finished(record) for play in trick.plays] + list(record.play.plays)


def as_trick(trick: FinishedTrick) -> Trick:
    return _trick(trick.plays[0].seat, trick.plays, trick.winner, trick.winner)


def finished_tricks(record: Record) -> tuple[Trick, ...]:
    return tuple([as_trick(trick) for trick in finished(record)])


def open_trick(record: Record) -> Trick:
    so_far = record.play
    if so_far.turn == NOBODY:
        return NO_TRICK
    return _trick(so_far.round.leader, so_far.plays, tricks.winning(so_far.plays, so_far.suit), NOBODY)


def _trick(leader: int, made: tuple[Play, ...], winning: int, winner: int) -> Trick:
    cards, seats = tuple([play.card for play in made]), tuple([play.seat for play in made])
    return Trick(leader, cards, seats, seat_or_none(winning), seat_or_none(winner))


def seat_or_none(seat: int) -> int | None:
    return None if seat == NOBODY else seat


def hand_sizes(record: Record) -> tuple[int, ...]:
    """The record learns nothing from a pass, so these do not give away a decline."""
    so_far = record.play
    sizes = [given - so_far.round.number for given in so_far.round.piles.given]
    for play in so_far.plays:
        sizes[play.seat] -= 1
    return tuple(sizes)


def taken(record: Record, kitty: int) -> list[int]:
    """The cards that each seat has captured, with `kitty` as the cards that the kitty's taker got."""
    position, round_ = record.setup.position, record.play.round
    piles: list[int] = [0] * len(round_.piles.given) if position is None else [cards.mask for cards in position.taken]
    trick = round_.last_trick
    while trick is not None:
        piles[trick.winner] |= trick.cards
        trick = trick.before
    if round_.piles.kitty_taker != NOBODY:
        piles[round_.piles.kitty_taker] |= kitty
    return piles


def tricks_won(record: Record) -> tuple[int, ...]:
    position = record.setup.position
    won = [0] * record.setup.info.table.players if position is None else list(position.tricks_won)
    for trick in finished(record):
        won[trick.winner] += 1
    return tuple(won)


def turns(record: Record) -> Iterator[tuple[Record, Play]]:
    """Each play so far, with the record as it stood before it."""
    made = plays(record)
    if made:
        so_far = tricks.before_first_lead(record.setup, made[0].seat)
        for play in made:
            yield record.with_play(so_far), play
            so_far = tricks.after(record.setup, so_far, play)
