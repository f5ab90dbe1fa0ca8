"""Checks the cards that a seat says it picked up from the kitty, and those that it says it buried."""

from __future__ import annotations

from hearts._base.errors import InvalidPosition
from hearts._base.words import counted
from hearts._engine.passing import exchange
from hearts._engine.play import queries
from hearts._engine.record import Record
from hearts._engine.secrets import Secrets
from hearts._model.cards import CardSet, of_mask


def has_picked_up(record: Record, seat: int) -> bool:
    piles = record.play.round.piles
    return piles.kitty_taker == seat and (piles.must_bury or piles.has_buried)


def check_burial(record: Record, secrets: Secrets) -> None:
    """The seat picked up a whole kitty of cards that were new to it, and buried only cards that it could."""
    seat, picked_up = secrets.seat, of_mask(secrets.picked_up)
    size = record.setup.kitty_size if has_picked_up(record, seat) else 0
    if len(picked_up) != size:
        raise InvalidPosition(f"picked_up must be the {counted(size, 'card')} that seat {seat} took from the kitty.")
    if not size:
        return
    played = CardSet(play.card for before, play in queries.turns(record) if not before.play.round.piles.has_buried)
    draws = sum(draw.seat == seat and draw.plays_before <= len(played) for draw in record.play.round.piles.draws)
    starting_hand = of_mask(secrets.dealt) - exchange.given(secrets.passed) | of_mask(secrets.received)
    if elsewhere := picked_up & (starting_hand | secrets.drawn | played) | picked_up - of_mask(record.setup.in_play):
        raise InvalidPosition(f"picked_up names {elsewhere}, which cannot have been in the kitty.")
    hand = (starting_hand | secrets.drawn[:draws] | picked_up) - played
    if lacking := of_mask(secrets.kitty) - hand:
        raise InvalidPosition(f"kitty names {lacking}, which seat {seat} did not hold when it buried its cards.")
    if exposed := of_mask(secrets.kitty & record.declaring.exposed[seat]):
        raise InvalidPosition(f"kitty names {exposed}, which seat {seat} had exposed, and so could not bury.")
