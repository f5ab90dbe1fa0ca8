"""When the play may end early."""

from __future__ import annotations

from hearts._engine.play import reading
from hearts._engine.record import Record
from hearts._engine.secrets import Secrets, hand_of
from hearts._model.actions import Action, Claim, Play
from hearts._model.cards import of_mask
from hearts._rulesets.violation import Violation


def why_not_claim(record: Record, secrets: Secrets) -> Violation | None:
    """The seat's own view must prove that it wins the rest, wherever the unseen cards are."""
    terms, so_far, hand = record.setup.terms, record.play, hand_of(record, secrets)
    if not terms.may_claim:
        return _cannot("These rules have no claims.", "not_allowed")
    if so_far.plays:
        return _cannot("You can only claim when you are on lead.", "not_on_lead")
    if hand.bit_count() < 2:
        return _cannot("You have only one card left, so play it.", "last_card")
    if so_far.round.piles.stock_size:
        return _cannot("You cannot claim while there are cards in the stock.", "stock")
    unseen = of_mask(record.setup.in_play & ~(so_far.played | hand | secrets.kitty))
    barred = sum({cards for cards in terms.no_claim_with if hand & cards == cards})
    for card in of_mask(hand):
        if card.is_joker or card._mask & barred or any(other.rank >= card.rank for other in unseen.of_suit(card.suit)):
            message = f"You cannot claim the rest, as the {card.name} might not win."
            return Violation("claim_not_proved", message, {"card": str(card)})
    return None


def _cannot(message: str, reason: str) -> Violation:
    return Violation("cannot_claim", message, {"reason": reason})


def ends_the_play(record: Record, action: Action) -> bool:
    """Whether the rest is to be played out, now that `action` has led to `record`."""
    if not isinstance(action, Play) or record.play.plays:
        return isinstance(action, Claim)
    to_come = record.setup.in_play & ~sum(reading.taken(record, 0))
    return any(not cards & to_come for cards in record.setup.terms.ends_once_captured)
