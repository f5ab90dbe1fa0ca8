"""Starts a cursor, and reads tricks and draws back from it."""

from __future__ import annotations

import functools
from collections.abc import Iterable, Sequence

from hearts._actions import Play
from hearts._cards import CARDS, NO_CARDS, Card, CardSet, of_mask, union
from hearts._engine.game import Game, applying
from hearts._engine.hot import BROKEN, NO_KITTY, NOBODY, ONE_TRICK, PLAYS, Cursor, Limit
from hearts._errors import InvalidRules
from hearts._values import Position, Trick
from hearts.protocols import HandInfo, Opening, Turn

NO_TRICK = Trick(None, (), (), None, None)


def as_bytes(cards: Sequence[Card]) -> bytes:
    return bytes([card.index for card in cards])


def new_cursor(game: Game, info: HandInfo, position: Position | None, *, has_kitty: bool) -> Cursor:
    """A cursor before the first lead, which holds no cards yet."""
    played, taken, tricks_left = 0, [0] * game.players, game.masks.tricks
    if position is not None:
        # Only `hearts_broken` says whether they are: a captured heart may have come from the kitty.
        gone = union(position.taken)
        played = gone.mask | BROKEN if position.hearts_broken else (gone - game.breakers).mask
        taken = [cards.mask + won * ONE_TRICK for cards, won in zip(position.taken, position.tricks_won, strict=True)]
        tricks_left = position.tricks_left
    ask = functools.partial(_limits_now, game, info) if game.asks_each_turn else None
    taker = NOBODY if has_kitty else NO_KITTY
    return Cursor(game.masks, ask, [0] * game.players, b"", played, taken, taker, tricks_left)


def _limits_now(game: Game, info: HandInfo, cursor: Cursor, move: int) -> list[Limit]:
    turn = Turn(
        info.table,
        info.hand_number,
        info.dealer,
        info.scores,
        seat=cursor.seat,
        trick=open_trick(cursor),
        tricks=finished_tricks(cursor),
        taken=taken(cursor, NO_CARDS),
        hearts_broken=hearts_broken(game, cursor),
    )
    limits = []
    for rule, fixed in game.restrictions:
        limits += [*fixed, *game.as_limits(rule, rule.restrictions_now(turn))]
    return applying(limits, move, first_trick=cursor.tricks_left == game.masks.tricks)


def opening_for(game: Game, info: HandInfo) -> Opening:
    opening = game.opening.opening(info)
    if type(opening.seat) is not int or not 0 <= opening.seat < game.players:
        raise InvalidRules(f"{type(game.opening).__name__} opens with seat {opening.seat!r}, which is not a seat.")
    return opening


def first_leader(game: Game, info: HandInfo, hands: Sequence[CardSet]) -> int:
    opening = opening_for(game, info)
    holders = (seat for card in opening.cards for seat, hand in enumerate(hands) if card in hand)
    return next(holders, opening.seat)


def hearts_broken(game: Game, cursor: Cursor) -> bool:
    return not game.breakers or bool(cursor.played & (game.breakers.mask | BROKEN))


def taken(cursor: Cursor, kitty: CardSet) -> tuple[CardSet, ...]:
    return tuple([of_mask(cursor.captured(seat, kitty.mask)) for seat in range(cursor.masks.players)])


def tricks_won(cursor: Cursor) -> tuple[int, ...]:
    return tuple([cursor.tricks_won(seat) for seat in range(cursor.masks.players)])


def _trick(cursor: Cursor, number: int, winning: int | None, winner: int | None) -> Trick:
    players = cursor.masks.players
    leader = cursor.leaders[number]
    cards = tuple([CARDS[index] for index in cursor.plays[number * players : (number + 1) * players]])
    return Trick(leader, cards, tuple([(leader + turn) % players for turn in range(len(cards))]), winning, winner)


def open_trick(cursor: Cursor) -> Trick:
    if not cursor.leaders or not cursor.tricks_left:
        return NO_TRICK
    return _trick(cursor, len(cursor.leaders) - 1, cursor.winning if cursor.trick else None, None)


def finished_tricks(cursor: Cursor) -> tuple[Trick, ...]:
    return tuple([_trick(cursor, number, winner, winner) for number, winner in enumerate(cursor.leaders[1:])])


def plays_in(tricks: Iterable[Trick]) -> list[Play]:
    return [PLAYS[seat][card.index] for trick in tricks for seat, card in zip(trick.seats, trick.cards, strict=True)]


def drawers(cursor: Cursor, stock_size: int) -> list[int]:
    """Who drew each card that has left a stock of `stock_size`, in order."""
    players = cursor.masks.players
    winners = cursor.leaders[1 : 1 + stock_size // players]
    return [(winner + turn) % players for winner in winners for turn in range(players)]
