"""Sampling works on masks for speed, as the play does."""

from __future__ import annotations


def bits(mask: int) -> list[int]:
    """Each card of `mask`, as a mask of its own."""
    found = []
    while mask:
        found.append(mask & -mask)
        mask &= mask - 1
    return found


def take(cards: list[int], count: int, luck: int) -> tuple[int, int]:
    """Remove `count` of `cards`, and return them with what is left of `luck`.

    The pick is uniform if `luck` is uniform below a multiple of `len(cards)!`. One large random number costs far
    less than one per card.
    """
    taken = 0
    for size in range(len(cards), len(cards) - count, -1):
        luck, index = divmod(luck, size)
        taken |= cards.pop(index)
    return taken, luck
