"""Finds one way to put cards in the places that may hold them."""

from __future__ import annotations

from collections.abc import Sequence


def bits(mask: int) -> list[int]:
    """Each card of `mask`, as a mask of its own."""
    found = []
    while mask:
        found.append(mask & -mask)
        mask &= mask - 1
    return found


def match(
    sizes: Sequence[int], allowed: Sequence[int], cards: Sequence[int], places: Sequence[int]
) -> list[int] | None:
    """Seat each card in turn, moving earlier ones along to make room. It fails only if no layout exists.

    `cards` and `places` give the order in which they are tried.
    """
    if sum(sizes) != len(cards):
        return None
    layout = [0] * len(sizes)

    def seat(card: int, tried: set[int]) -> bool:
        options = [place for place in places if allowed[place] & card and place not in tried]
        tried.update(options)
        for place in options:
            if layout[place].bit_count() < sizes[place]:
                layout[place] |= card
                return True
        for place in options:
            for other in bits(layout[place]):
                if seat(other, tried):
                    layout[place] ^= other | card
                    return True
        return False

    return layout if all(seat(card, set()) for card in cards) else None
