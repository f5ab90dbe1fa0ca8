"""Who leads to the first trick."""

from __future__ import annotations

from collections.abc import Sequence

from hearts._engine.record import Setup
from hearts._model.cards import CardSet
from hearts._rulesets.two_decks import by_face
from hearts.protocols import Opening


def opening_for(setup: Setup) -> Opening:
    rule = setup.rulebook.opening
    opening = rule.opening(setup.info)
    # Each card's copy comes straight after it.
    cards = [
        copy for card in opening.cards if card.face is card for copy in by_face(CardSet(card), setup.info.table.deck)
    ]
    return Opening(cards, setup.rulebook.seat_named_by(rule, opening.seat))


def first_leader(setup: Setup, hands: Sequence[int]) -> int:
    opening = opening_for(setup)
    holders = (seat for card in opening.cards for seat, hand in enumerate(hands) if card._mask & hand)
    return next(holders, opening.seat)
