"""Picks cards from a mask at random."""

from __future__ import annotations

import random


def pick(cards: int, count: int, rng: random.Random) -> int:
    """`count` of `cards`, each such set being equally likely.

    A coin is tossed for all the cards at once. If few enough show heads they are taken, and if not, the rest are
    dropped. That treats every card alike, and halves what is left each time.
    """
    picked, size = 0, cards.bit_count()
    while 0 < count < size:
        heads = cards & rng.getrandbits(52)
        number = heads.bit_count()
        if number > count:
            cards, size = heads, number
        else:
            picked += heads
            cards -= heads
            count -= number
            size -= number
    return picked + cards if count else picked
