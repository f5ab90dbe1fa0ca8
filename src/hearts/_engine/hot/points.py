"""Gathers the tricks, and counts a hand that needs no scoring rule."""

from __future__ import annotations

from typing import TYPE_CHECKING

from hearts._engine.hot.masks import NO_KITTY, NOBODY
from hearts._engine.hot.play import Board

if TYPE_CHECKING:
    from mypy_extensions import i64


def harvest(board: Board, kitty: int) -> tuple[list[int], int]:
    """The cards that each seat has taken, and who took the kitty: a seat, NOBODY yet, or NO_KITTY."""
    setting = board.setting
    taken = setting.taken.copy()
    claim = setting.masks.kitty_claim
    taker: i64 = NOBODY if board.tricks_left else board.leader
    while (before := board.before) is not None:
        trick = before.unplayed - board.unplayed
        taken[board.leader] += trick
        if claim and trick & claim:
            taker = board.leader
        board = before
    if not setting.has_kitty:
        return taken, NO_KITTY
    if taker != NOBODY:
        taken[taker] |= kitty
    return taken, taker


def plain_points(board: Board, kitty: int) -> list[int] | None:
    """Each seat's points for a finished hand, or None if a scoring rule has to be asked."""
    masks = board.setting.masks
    taken = harvest(board, kitty)[0]
    if masks.pools:
        taken = [sum([taken[seat] for seat in seats]) for seats in masks.pools]
    points = []
    for each in taken:
        cards: i64 = each
        for watched in masks.watched:
            if cards & watched == watched:
                return None
        total: int = masks.points(cards)
        points.append(total)
    return points


def lowest_sides(sides: list[list[int]], totals: list[int]) -> tuple[list[int], bool]:
    """The seats of the sides with the lowest total, and whether there are several."""
    lowest: list[int] = []
    least, tied = 0, False
    for seats in sides:
        total = 0
        for seat in seats:
            total += totals[seat]
        if not lowest or total < least:
            lowest, least, tied = seats, total, False
        elif total == least:
            lowest, tied = sorted(lowest + seats), True
    return lowest, tied
