"""Sets of cards as plain integers, with one bit for each card."""

from __future__ import annotations

from collections.abc import Iterable


def union_of(masks: Iterable[int]) -> int:
    """The bits that are in any of `masks`. Unlike `sum`, it is right when they overlap."""
    union = 0
    for mask in masks:
        union |= mask
    return union


def bits(mask: int) -> list[int]:
    """Each card of `mask`, as a mask of its own, from the lowest up."""
    found = []
    while mask:
        found.append(mask & -mask)
        mask &= mask - 1
    return found
