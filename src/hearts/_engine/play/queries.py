"""Answers questions about the play from the record: the tricks, the captures, the sizes of the hands."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Final

from hearts._engine.play import tricks, winner
from hearts._engine.record import NOBODY, FinishedTrick, Record
from hearts._model.actions import Play
from hearts._model.values import Trick

NO_TRICK: Final = Trick(None, (), (), None, None)


def has_begun(record: Record) -> bool:
    return record.play.round.leader != NOBODY


def hearts_broken(record: Record) -> bool:
    return record.setup.starts_broken or record.play.played & record.setup.compiled.breakers != 0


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
    return winner.as_trick(trick.plays[0].seat, trick.plays, trick.best, trick.cancelled, True)


def finished_tricks(record: Record) -> tuple[Trick, ...]:
    return tuple([as_trick(trick) for trick in finished(record)])


def open_trick(record: Record) -> Trick:
    so_far = record.play
    if so_far.turn == NOBODY:
        return NO_TRICK
    return winner.unfinished_trick(record.setup.compiled, so_far.round.leader, so_far.plays, so_far.suit)


def seat_or_none(seat: int) -> int | None:
    return None if seat == NOBODY else seat


def is_over(record: Record) -> bool:
    return record.play.turn == NOBODY and has_begun(record) and not record.play.round.piles.must_bury


def hand_sizes(record: Record) -> tuple[int, ...]:
    """How many cards each seat holds. Passed cards still count, so the sizes do not show who has declined."""
    round_ = record.play.round
    if is_over(record):
        return (0,) * len(round_.piles.given)
    sizes = [max(0, given - round_.number) for given in round_.piles.given]
    if round_.piles.must_bury:
        sizes[round_.piles.kitty_taker] += record.setup.kitty_size
        return tuple(sizes)
    seat = round_.leader
    while seat != record.play.turn:
        sizes[seat] -= 1
        seat = round_.next_seats[seat]
    return tuple(sizes)


def is_yet_to_play(record: Record, seat: int) -> bool:
    """Whether `seat` has a card to play in this round of the trick."""
    round_ = record.play.round
    return record.play.turn != NOBODY and 0 < hand_sizes(record)[seat] == round_.piles.given[seat] - round_.number


def stock_size(record: Record) -> int:
    return 0 if is_over(record) else record.play.round.piles.stock_size


def carried(record: Record) -> int:
    return 0 if is_over(record) else tricks.carried(record.play.round.last_trick)


def _final_captor(record: Record) -> int:
    """Who takes the last trick, and any that are carried with it. NOBODY while the play goes on."""
    last = record.play.round.last_trick
    return tricks.last_captor(last) if last is not None and is_over(record) else NOBODY


def left_over(record: Record, kitty: int) -> int:
    """The cards that were still in a hand or the stock when the play ended."""
    return record.setup.in_play & ~record.play.played & ~kitty if is_over(record) else 0


def taker_of_left_over(record: Record) -> int:
    round_ = record.play.round
    return round_.leader if round_.piles.given[round_.leader] > round_.number else _final_captor(record)


def _captured_tricks(record: Record) -> list[tuple[int, int]]:
    """The cards of each trick that has been captured, with the seat that has it."""
    found = []
    # Going back through the tricks, a carried one belongs to the winner met just before it.
    trick, captor = record.play.round.last_trick, _final_captor(record)
    while trick is not None:
        if trick.winner != NOBODY:
            captor = trick.winner
        if captor != NOBODY:
            found.append((trick.cards, captor))
        trick = trick.before
    return found


def taken(record: Record, kitty: int) -> list[int]:
    """The cards that each seat has captured, with `kitty` as the cards that the kitty's taker got."""
    position, round_ = record.setup.position, record.play.round
    piles: list[int] = [0] * len(round_.piles.given) if position is None else [cards.mask for cards in position.taken]
    for cards, captor in _captured_tricks(record):
        piles[captor] |= cards
    if round_.piles.kitty_taker != NOBODY:
        piles[round_.piles.kitty_taker] |= kitty
    if left := left_over(record, kitty):
        piles[taker_of_left_over(record)] |= left
    return piles


def tricks_won(record: Record) -> tuple[int, ...]:
    """How many tricks each seat has captured, carried ones included."""
    position, round_ = record.setup.position, record.play.round
    won: list[int] = [0] * len(round_.piles.given) if position is None else list(position.tricks_won)
    for _, captor in _captured_tricks(record):
        won[captor] += 1
    return tuple(won)


def draws_to_follow(record: Record) -> tuple[int, ...]:
    """How many cards were drawn before each play, and for the turn now."""
    if not record.setup.compiled.draws_to_follow or not has_begun(record):
        return ()
    counts = [0] * (len(plays(record)) + (not is_over(record)))
    for draw in record.play.round.piles.draws:
        counts[draw.plays_before] += 1
    return tuple(counts)


def turns(record: Record) -> Iterator[tuple[Record, Play]]:
    """Each play so far, with the record as it stood when the seat chose it."""
    made, draws, setup = plays(record), draws_to_follow(record), record.setup
    so_far = tricks.before_first_lead(setup, made[0].seat if made else NOBODY)
    for number, play in enumerate(made):
        if so_far.round.piles.must_bury:
            so_far = tricks.after_burial(so_far)
        for _ in range(draws[number] if draws else 0):
            so_far = tricks.with_draw(setup, so_far)
        yield Record(setup, record.stage, record.passing, record.declaring, so_far, None), play
        so_far = tricks.after(setup, so_far, play)
