"""When the play may end early."""

from __future__ import annotations

from hearts._base.masks import union_of
from hearts._engine.play import queries
from hearts._engine.record import Record
from hearts._engine.secrets import Secrets, hand_of
from hearts._model.cards import of_mask
from hearts._rulesets.refusals import refusal
from hearts._rulesets.violation import Violation


def why_not_claim(record: Record, secrets: Secrets) -> Violation | None:
    """The seat's own view must prove that it wins the rest, wherever the unseen cards are."""
    compiled, so_far, hand = record.setup.compiled, record.play, hand_of(record, secrets)
    if not compiled.may_claim:
        return refusal("cannot_claim", reason="not_allowed")
    if so_far.plays:
        return refusal("cannot_claim", reason="not_on_lead")
    if hand.bit_count() < 2:
        return refusal("cannot_claim", reason="last_card")
    if so_far.round.piles.stock_size:
        return refusal("cannot_claim", reason="stock")
    if so_far.round.piles.kitty_size and compiled.kitty_exchanged and compiled.kitty_claim:
        return refusal("cannot_claim", reason="kitty")
    unseen = of_mask(record.setup.in_play & ~(so_far.played | hand | secrets.kitty))
    barred = union_of([cards for cards in compiled.no_claim_with if hand & cards == cards])
    for card in of_mask(hand):
        if card.is_joker or card._mask & barred or any(other.rank >= card.rank for other in unseen.of_suit(card.suit)):
            return refusal("claim_not_proved", card=str(card))
    return None


def ends_the_play(record: Record) -> bool:
    """Whether a trick has just finished, and all the cards that some rule waits for have been captured."""
    if record.play.plays:
        return False
    to_come = record.setup.in_play & ~union_of(queries.taken(record, 0))
    return any(not cards & to_come for cards in record.setup.compiled.ends_once_captured)
