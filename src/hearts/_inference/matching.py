"""Bipartite matching of cards to the places that may hold them, by augmenting paths."""

from __future__ import annotations

from collections.abc import Sequence


def in_several(masks: Sequence[int]) -> int:
    """The cards that are in more than one of `masks`."""
    once = twice = 0
    for mask in masks:
        twice |= once & mask
        once |= mask
    return twice


def fill(layout: list[int], sizes: Sequence[int], allowed: Sequence[int], cards: int) -> int:
    """Add as many of `cards` to `layout` as will fit, moving others to make room. Returns those left over."""
    # Places that can get no more cards, even if others are moved.
    stuck: set[int] = set()
    for place, size in enumerate(sizes):
        for _ in range(size - layout[place].bit_count()):
            tried = stuck | {place}
            card = _augment(place, layout, allowed, cards, tried)
            if not card:
                stuck = tried
                break
            cards ^= card
    return cards


def _augment(place: int, layout: list[int], allowed: Sequence[int], cards: int, tried: set[int]) -> int:
    """Give `place` one more card. If it takes that from another place, the other is refilled in the same way.

    Returns the one of `cards` that was used in the end, or 0 if none could be.
    """
    wanted = allowed[place]
    if free := cards & wanted:
        layout[place] |= free & -free
        return free & -free
    for other, held in enumerate(layout):
        if held & wanted and other not in tried:
            tried.add(other)
            if card := _augment(other, layout, allowed, cards, tried):
                moved = held & wanted & -(held & wanted)
                layout[other] ^= moved
                layout[place] |= moved
                return card
    return 0
