"""Where passed cards go."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from hearts._base.masks import union_of
from hearts._engine.secrets import Secrets
from hearts._model.actions import Decline, Pass, PassAction, Scatter
from hearts._model.cards import NO_CARDS, CardSet
from hearts.protocols import PassPlan


def given(action: PassAction | None) -> CardSet:
    return NO_CARDS if action is None or isinstance(action, Decline) else action.cards


def after_passing(secrets: Secrets, action: PassAction) -> Secrets:
    """A seat's secrets once it has passed or declined. At that point it has no others, except its hand."""
    return Secrets(secrets.seat, secrets.dealt, secrets.held & ~given(action).mask, action)


def addressed(plan: PassPlan, action: PassAction | None, recipient: int) -> CardSet:
    """The cards that `action` addresses to `recipient`."""
    if isinstance(action, Scatter):
        return action.parcels.get(recipient, NO_CARDS)
    if isinstance(action, Pass) and plan.routes and plan.routes[0][action.seat] == recipient:
        return action.cards
    return NO_CARDS


def deliveries(plan: PassPlan, declined: Sequence[int]) -> Iterator[tuple[int, int, int]]:
    """For each parcel: its sender, the seat that it is addressed to, and the seat that it reaches."""
    for number, route in enumerate(plan.routes):
        for sender, addressee in enumerate(route):
            # All that one seat addresses to another is one parcel, however many routes name it.
            is_first = number == 0 or addressee not in plan.recipients(sender)[:number]
            if is_first and sender not in declined:
                recipient = addressee
                while recipient in declined:
                    recipient = route[recipient]
                yield sender, addressee, recipient


def declined_in(seats: Sequence[Secrets]) -> tuple[int, ...]:
    return tuple([secrets.seat for secrets in seats if isinstance(secrets.passed, Decline)])


def parcels(plan: PassPlan, seats: Sequence[Secrets]) -> Iterator[tuple[int, int, CardSet]]:
    """Each parcel of a finished pass: sender, recipient and cards. A mix has none."""
    for sender, addressee, recipient in deliveries(plan, declined_in(seats)):
        yield sender, recipient, addressed(plan, seats[sender].passed, addressee)


def exchanged(plan: PassPlan, seats: Sequence[Secrets], mixed: Sequence[CardSet] | None) -> tuple[Secrets, ...]:
    """Each seat's secrets once it has picked up its cards. `mixed` is what each draws, in a mix."""
    senders = [[0] * len(seats) for _ in seats]
    for sender, recipient, cards in parcels(plan, seats):
        senders[recipient][sender] |= cards.mask
    after = []
    for secrets in seats:
        by_sender = senders[secrets.seat]
        received = union_of(by_sender) if mixed is None else mixed[secrets.seat].mask
        after.append(
            Secrets(secrets.seat, secrets.dealt, secrets.held | received, secrets.passed, received, tuple(by_sender))
        )
    return tuple(after)
