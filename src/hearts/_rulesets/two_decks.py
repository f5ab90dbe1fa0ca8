"""A rule that names a card means both its copies, so rules written for one deck work with two."""

from __future__ import annotations

from collections.abc import Mapping

from hearts._model.cards import DECK, JOKERS, SECOND_DECK, Card, CardSet, of_mask


def by_face(cards: CardSet, deck: CardSet) -> CardSet:
    """A second-deck card of `deck` is in the result exactly when its face is in `cards`.

    A union would be wrong: `deck - "QS"` still holds the second queen.
    """
    copies = (cards.mask & DECK.mask) << len(DECK) & deck.mask
    return of_mask(cards.mask & ~SECOND_DECK.mask | copies)


def with_jokers(holding: CardSet, banned: CardSet, deck: CardSet) -> CardSet:
    """Where a restriction holds for a seat with any other card, a joker is such a card."""
    return holding | (deck & JOKERS) - banned if (deck & DECK) - banned <= holding else holding


def values_by_face(values: Mapping[Card, int], deck: CardSet) -> dict[Card, int]:
    faces = {card: points for card, points in values.items() if card.face is card}
    return faces | {card: faces[card.face] for card in deck & SECOND_DECK if card.face in faces}
