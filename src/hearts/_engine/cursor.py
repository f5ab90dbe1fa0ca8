"""A moment of the play with names for its parts, for everything off the hot path."""

from __future__ import annotations

from typing import NamedTuple

from hearts._engine.hot.masks import NOBODY, Limit
from hearts._engine.hot.play import Board, narrow, step
from hearts._engine.hot.points import harvest
from hearts._model.cards import Card


class Cursor(NamedTuple):
    """How far a hand's play has got. It is a `hot.play.Moment`."""

    board: Board
    unplayed: int
    led: int
    seat: int
    legal: int

    @property
    def started(self) -> bool:
        return self.seat != NOBODY

    @property
    def played_out(self) -> bool:
        return not self.board.tricks_left

    @property
    def taker(self) -> int:
        """Who took the kitty: a seat, NOBODY yet, or NO_KITTY."""
        return harvest(self.board, 0)[1]

    @property
    def held(self) -> list[int]:
        return self.board.setting.held

    @property
    def stock(self) -> list[int]:
        return self.board.setting.stock

    def hand(self, seat: int) -> int:
        return self.held[seat] & self.unplayed

    def boards(self) -> list[Board]:
        """The board of each trick so far, and of the one now to be played."""
        boards = [self.board]
        while (before := boards[-1].before) is not None:
            boards.append(before)
        return boards[::-1]

    def after(self, card: Card) -> Cursor:
        return Cursor._make(step(self, card._mask))

    def holding(self, held: list[int], stock: list[int], leader: int = NOBODY) -> Cursor:
        """The same public play, with other hidden cards behind it. Given a first `leader`, it opens the play."""
        old, unplayed, led, seat, _ = self
        if leader == NOBODY:
            leader = old.leader
        else:
            seat = leader
        setting = old.setting.replaced(old.setting.first_trick, held, stock)
        board = Board(old.before, setting, old.unplayed, leader, old.tricks_left)
        legal = 0 if seat == NOBODY else narrow(board, unplayed, led, seat, held[seat] & unplayed, None)
        return Cursor(board, unplayed, led, seat, legal)

    def narrow(self, hand: int, cuts: list[tuple[object, int]] | None = None) -> int:
        return narrow(self.board, self.unplayed, self.led, self.seat, hand, cuts)

    def limits_in_force(self, move: int) -> list[Limit]:
        ask = self.board.setting.ask
        limits = self.board.setting.limits[move] if ask is None else ask(self, move)
        return [limit for limit in limits if limit.holds(self.board.unplayed, self.unplayed)]
