"""Starts a cursor, and reads tricks and draws back from it."""

from __future__ import annotations

import functools
import itertools
from collections.abc import Iterable, Sequence

from hearts._engine.cursor import Cursor
from hearts._engine.game import Game, applying
from hearts._engine.hot.listing import PLAYS
from hearts._engine.hot.masks import ALL, BREAKER, NOBODY, Limit
from hearts._engine.hot.play import Board, Moment, Setting, winning
from hearts._engine.hot.points import harvest
from hearts._model.actions import Play
from hearts._model.cards import CARDS, NO_CARDS, Card, CardSet, of_mask, union
from hearts._model.values import Position, Trick
from hearts.protocols import HandInfo, Opening, Turn

NO_TRICK = Trick(None, (), (), None, None)


def as_masks(cards: Iterable[Card]) -> list[int]:
    return [card._mask for card in cards]


def new_cursor(game: Game, info: HandInfo, position: Position | None, *, has_kitty: bool) -> Cursor:
    """A cursor before the first lead, which holds no cards yet."""
    played, taken, tricks_left = 0, [0] * game.players, game.masks.tricks
    if position is not None:
        # Only `hearts_broken` says whether they are: a captured heart may have come from the kitty.
        gone = union(position.taken)
        played = gone.mask | BREAKER if position.hearts_broken else (gone - game.breakers).mask
        taken = [cards.mask for cards in position.taken]
        tricks_left = position.tricks_left
    ask = functools.partial(_limits_now, game, info) if game.asks_each_turn else None
    setting = Setting(game.masks, ask, taken, has_kitty, tricks_left == game.masks.tricks, [0] * game.players, [])
    unplayed = (ALL | BREAKER) & ~played
    return Cursor(Board(None, setting, unplayed, NOBODY, tricks_left), unplayed, 0, NOBODY, 0)


def _limits_now(game: Game, info: HandInfo, moment: Moment, move: int) -> list[Limit]:
    cursor = Cursor(*moment)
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
    return applying(limits, move, first_trick=cursor.board.setting.first_trick)


def opening_for(game: Game, info: HandInfo) -> Opening:
    opening = game.opening.opening(info)
    return Opening(opening.cards, game.seat_named_by(game.opening, opening.seat))


def first_leader(game: Game, info: HandInfo, hands: Sequence[CardSet]) -> int:
    opening = opening_for(game, info)
    holders = (seat for card in opening.cards for seat, hand in enumerate(hands) if card in hand)
    return next(holders, opening.seat)


def hearts_broken(game: Game, cursor: Cursor) -> bool:
    return not game.breakers or bool(~cursor.unplayed & (game.breakers.mask | BREAKER))


def taken(cursor: Cursor, kitty: CardSet) -> tuple[CardSet, ...]:
    return tuple(map(of_mask, harvest(cursor.board, kitty.mask)[0]))


def tricks_won(cursor: Cursor, position: Position | None) -> tuple[int, ...]:
    won = [0] * len(cursor.held) if position is None else list(position.tricks_won)
    for board in cursor.boards()[1:]:
        won[board.leader] += 1
    return tuple(won)


def _trick(held: list[int], leader: int, cards: int, ahead: int | None, winner: int | None) -> Trick:
    seats = tuple([(leader + turn) % len(held) for turn in range(cards.bit_count())])
    played = tuple([CARDS[(held[seat] & cards).bit_length() - 1] for seat in seats])
    return Trick(leader, played, seats, ahead, winner)


def open_trick(cursor: Cursor) -> Trick:
    if not cursor.started or cursor.played_out:
        return NO_TRICK
    board = cursor.board
    ahead = winning(board, cursor.unplayed, cursor.led) if cursor.led else None
    return _trick(cursor.held, board.leader, board.unplayed ^ cursor.unplayed, ahead, None)


def finished_tricks(cursor: Cursor) -> tuple[Trick, ...]:
    return tuple(
        _trick(cursor.held, before.leader, before.unplayed ^ after.unplayed, after.leader, after.leader)
        for before, after in itertools.pairwise(cursor.boards())
    )


def plays_in(tricks: Iterable[Trick]) -> list[Play]:
    return [PLAYS[seat][card.index] for trick in tricks for seat, card in zip(trick.seats, trick.cards, strict=True)]


def drawers(cursor: Cursor, stock_size: int) -> list[int]:
    """Who drew each card that has left a stock of `stock_size`, in order."""
    players = len(cursor.held)
    boards = cursor.boards()[1 : 1 + stock_size // players] if stock_size else []
    return [(board.leader + turn) % players for board in boards for turn in range(players)]
