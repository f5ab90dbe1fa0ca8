"""Unbiased random numbers and random sets of cards, drawn from the caller's generator."""

from __future__ import annotations

import random
import struct
from collections.abc import Callable
from typing import TypeAlias

#: A generator's `getrandbits`.
RandomBits: TypeAlias = Callable[[int], int]


def standard_generator(rng: random.Random) -> random.Random:
    """`rng` itself, or if it is of a subclass, a standard `random.Random` seeded from it.

    A subclass need only override `random`, and then its `getrandbits` and `randbytes` would not use that method.
    """
    if type(rng) is random.Random:
        return rng
    return random.Random(struct.pack("<16d", *[rng.random() for _ in range(16)]))


def below(bound: int, random_bits: RandomBits) -> int:
    """A random number from 0 to `bound` - 1, however large that is."""
    width = (bound - 1).bit_length()
    while (number := random_bits(width)) >= bound:
        pass
    return number


def pick(cards: int, count: int, random_bits: RandomBits) -> int:
    """`count` of `cards`, each such set being equally likely, or all of them if they are too few.

    A coin is tossed for all the cards at once. If few enough show heads they are taken, and if not, the rest are
    dropped. That treats every card alike, and halves what is left each time.
    """
    picked, size, width = 0, cards.bit_count(), cards.bit_length()
    while 0 < count < size:
        heads = cards & random_bits(width)
        number = heads.bit_count()
        if number > count:
            cards, size = heads, number
        else:
            picked += heads
            cards -= heads
            count -= number
            size -= number
    return picked + cards if count else picked
