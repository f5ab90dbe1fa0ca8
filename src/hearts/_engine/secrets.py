"""What the record leaves out: each seat's secrets, and the cards that nobody has seen."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Final, NamedTuple

from hearts._engine.deal.chance import Chance
from hearts._engine.record import NOBODY, Record
from hearts._model.actions import PassAction
from hearts._model.cards import Card


class Secrets(NamedTuple):
    """What one seat knows beyond the record. Sets of cards are masks."""

    seat: int
    dealt: int
    held: int  # its hand, and the cards that it has played, so that a play changes no secret
    passed: PassAction | None = None
    received: int = 0
    received_from: tuple[int, ...] = ()  # by sender; empty before the exchange
    drawn: tuple[Card, ...] = ()
    kitty: int = 0  # once it has taken it; after an exchange, the cards that it buried
    exposing: int = 0  # in secret, until everyone has answered
    picked_up: int = 0  # the kitty, if it took it into its hand


class Hidden(NamedTuple):
    """Every secret of a match: what each seat knows, the face-down cards, and the seed. Only a state has it."""

    seats: tuple[Secrets, ...]
    kitty: int  # as it lies now: none while it is picked up, and then the buried cards
    stock: tuple[Card, ...]  # as dealt, so the cards already drawn come first
    chance: Chance
    dealt_kitty: int = 0  # needed only once a mix or a burial has changed it


SPECTATOR: Final = Secrets(NOBODY, 0, 0)


def hand_of(record: Record, secrets: Secrets) -> int:
    """The seat's hand now. It is empty once the play is over, since any cards still held are then captured."""
    return secrets.held & ~record.play.played if record.score is None else 0


def seen_kitty(record: Record, secrets: Secrets) -> int:
    """Its taker sees the kitty at once, and everyone when the hand is played out."""
    return secrets.kitty if record.score is None else record.score.kitty


def kitty_as_dealt(hidden: Hidden) -> int:
    return hidden.dealt_kitty or hidden.kitty


def with_seats(hidden: Hidden, seats: Sequence[Secrets]) -> Hidden:
    return Hidden(tuple(seats), hidden.kitty, hidden.stock, hidden.chance, hidden.dealt_kitty)


def with_secrets(hidden: Hidden, secrets: Secrets) -> Hidden:
    """`hidden`, with new secrets for one seat."""
    seats = list(hidden.seats)
    seats[secrets.seat] = secrets
    return with_seats(hidden, seats)
