"""Puts cards in the places that may hold them, in time that grows no faster than a power of their number."""

from __future__ import annotations

from collections.abc import Sequence


def bits(mask: int) -> list[int]:
    """Each card of `mask`, as a mask of its own."""
    found = []
    while mask:
        found.append(mask & -mask)
        mask &= mask - 1
    return found


def fill(layout: list[int], sizes: Sequence[int], allowed: Sequence[int], cards: int) -> int:
    """Add as many of `cards` to `layout` as can be, moving others along to make room. Returns those left over."""
    # Places that can get no more cards, even by way of others.
    stuck: set[int] = set()
    for place, size in enumerate(sizes):
        for _ in range(size - layout[place].bit_count()):
            tried = stuck | {place}
            card = _fetch(place, layout, allowed, cards, tried)
            if not card:
                stuck = tried
                break
            cards ^= card
    return cards


def _fetch(place: int, layout: list[int], allowed: Sequence[int], cards: int, tried: set[int]) -> int:
    """Give `place` one more card, and every other as many as it had. Returns the one of `cards` that it took, or 0."""
    wanted = allowed[place]
    if free := cards & wanted:
        layout[place] |= free & -free
        return free & -free
    for other, held in enumerate(layout):
        if held & wanted and other not in tried:
            tried.add(other)
            if card := _fetch(other, layout, allowed, cards, tried):
                moved = held & wanted & -(held & wanted)
                layout[other] ^= moved
                layout[place] |= moved
                return card
    return 0
