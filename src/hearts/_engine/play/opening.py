"""Who leads to the first trick. The engine, inference and the bots all ask here."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

from hearts._engine.record import Setup
from hearts._model.cards import SECOND_DECK, Card, CardSet
from hearts._rulesets.rule_answers import instance_from
from hearts._rulesets.two_decks import by_face
from hearts.protocols import Opening


class FirstLead(NamedTuple):
    """The opening rule's answer, checked, and with each card's second copy straight after it."""

    cards: tuple[Card, ...]  # the holder of the first of these that is in any hand leads
    seat: int  # who leads if nobody holds one

    def leader(self, hands: Sequence[int]) -> int:
        """Who leads when the seats hold these cards after the pass."""
        for card in self.cards:
            for seat, hand in enumerate(hands):
                if card._mask & hand:
                    return seat
        return self.seat


def opening_for(setup: Setup) -> FirstLead:
    rule, deck = setup.rulebook.opening, setup.info.table.deck
    opening = instance_from(rule, "opening", rule.opening(setup.info), Opening)
    cards = opening.cards
    if deck.mask & SECOND_DECK.mask:
        cards = tuple([copy for card in cards if card.face is card for copy in by_face(CardSet(card), deck)])
    return FirstLead(cards, setup.rulebook.seat_named_by(rule, opening.seat))


def first_leader(setup: Setup, hands: Sequence[int]) -> int:
    return opening_for(setup).leader(hands)
