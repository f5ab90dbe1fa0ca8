"""Numbers the subsets of a set of cards in lexicographic order, so that one can be found without listing the rest."""

from __future__ import annotations

import math


def nth_subset(cards: int, size: int, number: int) -> int:
    """The subset of `size` cards that comes at `number`, counting from 0."""
    subset, left = 0, cards.bit_count()
    while size:
        card = cards & -cards
        cards ^= card
        left -= 1
        with_card = math.comb(left, size - 1)
        if number < with_card:
            subset |= card
            size -= 1
        else:
            number -= with_card
    return subset


def subset_number(cards: int, subset: int) -> int:
    """Where `subset` comes among the subsets of `cards` that have its size."""
    number = 0
    while subset:
        card = cards & -cards
        cards ^= card
        if card & subset:
            subset ^= card
        else:
            number += math.comb(cards.bit_count(), subset.bit_count() - 1)
    return number
