"""Sampling works on masks for speed, as the play does."""

from __future__ import annotations


def bits(mask: int) -> list[int]:
    """Each card of `mask`, as a mask of its own."""
    found = []
    while mask:
        found.append(mask & -mask)
        mask &= mask - 1
    return found


def move(cards: list[int], count: int, pile: list[int], luck: int) -> int:
    """Move `count` of `cards` to `pile`, and return what is left of `luck`.

    The pick is uniform if `luck` is uniform below a multiple of `len(cards)!`. One large random number costs far
    less than one per card.
    """
    size = len(cards)
    for left in range(size, size - count, -1):
        pile.append(cards.pop(luck % left))
        luck //= left
    return luck
