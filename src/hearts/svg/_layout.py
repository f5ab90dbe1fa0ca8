"""Where things lie on the felt, for each size of table."""

from __future__ import annotations

import math

import attrs

from hearts._match.view import View

FELT, SHADE, CHALK, FAINT, GOLD = "#1d6a49", "#10382a", "#ffffff", "#c4ddd0", "#f6cd61"


@attrs.frozen
class Layout:
    width: int
    height: int
    trick_ring: tuple[int, int]
    card_scale: float
    #: How wide a seat's cards in the trick may spread, before they are scaled.
    trick_room: int

    @property
    def centre(self) -> tuple[float, float]:
        return self.width / 2, self.height / 2 + 12

    def plate(self, view: View, seat: int) -> tuple[float, float]:
        (x, y), (across, down) = self.centre, _direction(view, seat)
        # A squarer ring than an ellipse leaves the corner seats of a large table clear of the trick.
        reach = (abs(across) ** 2.6 + abs(down) ** 2.6) ** (-1 / 2.6)
        return x + (self.width / 2 - 100) * across * reach, y + (self.height / 2 - 52) * down * reach

    def played(self, view: View, seat: int) -> tuple[float, float]:
        (x, y), (across, down) = self.centre, _direction(view, seat)
        return x + self.trick_ring[0] * across, y + self.trick_ring[1] * down


def layout_for(players: int) -> Layout:
    if players <= 4:
        return Layout(760, 492, (96, 62), 1.0, 94)
    if players <= 6:
        return Layout(760, 492, (112, 92), 0.9, 94)
    if players <= 8:
        return Layout(760, 492, (148, 100), 0.78, 80)
    return Layout(920, 600, (215, 150), 0.78, 94)


def _direction(view: View, seat: int) -> tuple[float, float]:
    """From the centre towards `seat`. The viewer is at the bottom, and the seats run clockwise."""
    angle = math.tau * (seat - (view.seat or 0)) / view.ruleset.players
    return -math.sin(angle), math.cos(angle)
