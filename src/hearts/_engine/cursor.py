"""A moment of the play with names for its parts, for everything off the hot path."""

from __future__ import annotations

from typing import NamedTuple

from hearts._cards import Card
from hearts._engine import hot
from hearts._engine.hot import Board, Limit


class Cursor(NamedTuple):
    """How far a hand's play has got. It is a `hot.Moment`."""

    board: Board
    unplayed: int
    led: int
    seat: int
    legal: int

    @property
    def started(self) -> bool:
        return self.seat != hot.NOBODY

    @property
    def played_out(self) -> bool:
        return not self.board.tricks_left

    @property
    def taker(self) -> int:
        """Who took the kitty: a seat, NOBODY yet, or NO_KITTY."""
        return hot.harvest(self.board)[1]

    @property
    def stock(self) -> list[int]:
        return self.board.setting.stock

    def hand(self, seat: int) -> int:
        return self.board.held[seat] & self.unplayed

    def boards(self) -> list[Board]:
        """The board of each trick so far, and of the one now to be played."""
        boards = [self.board]
        while (before := boards[-1].before) is not None:
            boards.append(before)
        return boards[::-1]

    def after(self, card: Card) -> Cursor:
        return Cursor._make(hot.step(self, card._mask))

    def holding(self, held: list[int], stock: list[int], leader: int = hot.NOBODY) -> Cursor:
        """The same public play, with other hidden cards behind it. Given a first `leader`, it opens the play."""
        old, unplayed, led, seat, _ = self
        if leader == hot.NOBODY:
            leader = old.leader
        else:
            seat = leader
        board = Board(old.before, old.setting.holding(held, stock), old.unplayed, leader, old.tricks_left)
        legal = 0 if seat == hot.NOBODY else hot.narrow(board, unplayed, led, seat, held[seat] & unplayed, None)
        return Cursor(board, unplayed, led, seat, legal)

    def narrow(self, hand: int, cuts: list[tuple[object, int]] | None = None) -> int:
        return hot.narrow(self.board, self.unplayed, self.led, self.seat, hand, cuts)

    def limits_in_force(self, move: int) -> list[Limit]:
        ask = self.board.setting.ask
        limits = self.board.limits[move] if ask is None else ask(self, move)
        return [limit for limit in limits if limit.holds(self.board, self.unplayed)]
