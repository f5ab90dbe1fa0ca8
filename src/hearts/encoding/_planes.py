"""Unpacks masks into *planes*: runs of 32-bit floats with a 1 for each card in the set, and a 0 for the others.

It looks up a suit at a time and joins the bytes, which is much quicker than setting each float.
"""

from __future__ import annotations

import struct
from typing import Final

_RANKS: Final = 13
_FLOAT_BYTES: Final = 4


def _suit_table() -> list[bytes]:
    table = [b""]
    for _ in range(_RANKS):
        table = [lower + bit for bit in (struct.pack("f", 0), struct.pack("f", 1)) for lower in table]
    return table


#: For each mask of one suit's cards, its 13 floats.
_SUIT_FLOATS: Final = _suit_table()


def as_planes(masks: list[int], width: int) -> bytes:
    """A plane of `width` floats for each of `masks`, end to end."""
    suits, jokers = width // _RANKS, width % _RANKS
    empty = bytes(width * _FLOAT_BYTES)
    pieces: list[bytes] = []
    for mask in masks:
        if not mask:
            pieces.append(empty)
            continue
        for suit in range(suits):
            pieces.append(_SUIT_FLOATS[mask >> suit * _RANKS & 0x1FFF])
        if jokers:
            pieces.append(_SUIT_FLOATS[mask >> suits * _RANKS][: jokers * _FLOAT_BYTES])
    return b"".join(pieces)
