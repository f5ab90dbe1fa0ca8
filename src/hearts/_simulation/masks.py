"""Counts and picks apart sets of cards that fit a machine word: one deck, with bit `card.index` for each card.

A *holding* is the thirteen bits of one suit, shifted down so that the two is bit 0.
mypyc compiles `i64` to a machine word. In the pure build the annotations do nothing, and the results are the same.
"""

from __future__ import annotations

from typing import TYPE_CHECKING, Final

if TYPE_CHECKING:
    from mypy_extensions import i64

#: All thirteen ranks, as a holding.
ALL_RANKS: Final = 0x1FFF
#: All the cards of one deck.
FACES: Final = (1 << 52) - 1
_DIAMONDS: Final = ALL_RANKS << 13
_HEARTS: Final = ALL_RANKS << 26
_SPADES: Final = ALL_RANKS << 39

#: For each holding, how many cards it has.
SIZES: Final = bytes([holding.bit_count() for holding in range(ALL_RANKS + 1)])
#: For each holding, the shift that leaves only the ranks above its highest card.
BIT_LENGTHS: Final = bytes([holding.bit_length() for holding in range(ALL_RANKS + 1)])


def count(cards: i64) -> i64:
    clubs: i64 = SIZES[cards & ALL_RANKS]
    diamonds: i64 = SIZES[cards >> 13 & ALL_RANKS]
    hearts: i64 = SIZES[cards >> 26 & ALL_RANKS]
    spades: i64 = SIZES[cards >> 39]
    return clubs + diamonds + hearts + spades


def top(holding: i64) -> i64:
    """The highest card of a holding, or 0 if it is empty."""
    length: i64 = BIT_LENGTHS[holding]
    one: i64 = 1
    return one << length >> 1


def shift_of(cards: i64) -> i64:
    """The index of the two of the suit that `cards` are all in."""
    upper: i64 = 26 if cards & (_HEARTS | _SPADES) else 0
    return upper + 13 if cards & (_DIAMONDS | _SPADES) else upper


def first_deck(cards: int) -> i64:
    """`cards` without any joker or card of a second deck, which a rule may name even when they are not in use."""
    return cards & FACES


def faces(cards: int) -> i64:
    """`cards` without jokers, and with each card of a second deck as its copy in the first."""
    return (cards | cards >> 52) & FACES
