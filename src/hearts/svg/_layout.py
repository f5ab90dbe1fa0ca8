"""The colours of a table, and where the seats and the trick go on it for each number of players."""

from __future__ import annotations

import math

import attrs

from hearts._match.view import View

FELT, SHADE, CHALK, FAINT, GOLD = "#1d6a49", "#10382a", "#ffffff", "#c4ddd0", "#f6cd61"


@attrs.frozen
class Layout:
    """The measurements of a table, in pixels. The seats lie on an outer ring, and the trick's cards on an inner one."""

    width: int
    height: int
    #: The inner ring's radius, across and down.
    trick_ring: tuple[int, int]
    #: The size of a card in the trick, where one in the hand is 1.
    card_scale: float
    #: How wide a seat's cards in the trick may spread, before they are scaled.
    trick_room: int
    #: From the side of the picture to the middle of the nearest name plate.
    inset: int = 100
    #: The height kept above each name plate for an open hand.
    headroom: float = 0

    @property
    def centre(self) -> tuple[float, float]:
        return self.width / 2, self.height / 2 + 12

    def plate(self, view: View, seat: int) -> tuple[float, float]:
        """The middle of the seat's name plate."""
        (x, y), (across, down) = self.centre, _direction(view, seat)
        # A squarer ring than an ellipse leaves the corner seats of a large table clear of the trick.
        reach = (abs(across) ** 2.6 + abs(down) ** 2.6) ** (-1 / 2.6)
        radius = self.width / 2 - self.inset, (self.height - self.headroom) / 2 - 52
        return x + radius[0] * across * reach, y + radius[1] * down * reach + self.headroom / 2

    def played(self, view: View, seat: int) -> tuple[float, float]:
        """The middle of the seat's card in the trick."""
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


def open_layout_for(players: int, headroom: float) -> Layout:
    """A larger table, with `headroom` above each name plate."""
    usual = layout_for(players)
    # A side of the table has up to this many seats one above another, and the top and bottom this many side by side.
    stacked, abreast = (2, 1) if players <= 4 else (3, 2) if players <= 7 else (4, 3) if players <= 9 else (5, 4)
    width, height = usual.width + 100 * abreast, usual.height + round(stacked * headroom)
    return attrs.evolve(usual, width=width, height=height, inset=130, headroom=headroom)


def _direction(view: View, seat: int) -> tuple[float, float]:
    """From the centre towards `seat`. The viewer is at the bottom, and the seats run clockwise."""
    angle = math.tau * (seat - (view.seat or 0)) / view.ruleset.players
    return -math.sin(angle), math.cos(angle)
