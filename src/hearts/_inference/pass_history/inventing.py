"""Invents a legal pass that ends in given hands, so that a sample can be saved and replayed."""

from __future__ import annotations

import random

from hearts._engine.passing import exchange
from hearts._engine.passing.actions import pass_action
from hearts._engine.secrets import Secrets
from hearts._inference.knowledge import impossible_view
from hearts._inference.pass_history.feasibility import BannedMoves
from hearts._inference.pass_history.origins import PILE, PassOrigins
from hearts._inference.random_draws import pick
from hearts._model.actions import Decline
from hearts._model.cards import of_mask


def invent_pass(ways: PassOrigins, layout: list[int], traffic: BannedMoves, rng: random.Random) -> list[Secrets]:
    """Each seat's secrets once the cards were exchanged. The viewer's are to be replaced by its own."""
    plan, random_bits = ways.plan, rng.getrandbits
    unmoved = traffic.copy()

    def take(cards: int, size: int, way: tuple[int, int]) -> int:
        banned = min(size, unmoved.get(way, 0))
        picked = pick(cards & ~ways.banned, size - banned, random_bits)
        if banned:
            unmoved[way] -= banned
            picked |= pick(cards & ways.banned, banned, random_bits)
        if picked.bit_count() != size:
            raise impossible_view()
        return picked

    sent: dict[tuple[int, int], int] = {}
    drawn = [layout[seat] & ways.mine for seat in range(ways.players)]
    pile = 0
    for number, source in enumerate(ways.sources):
        cards = layout[source.seat] & source.mask
        for origin, addressee, size in source.packets:
            if origin == PILE:
                picked = take(cards, size - drawn[source.seat].bit_count(), (origin, number))
                drawn[source.seat] |= picked
                pile |= picked
            elif addressee is not None:
                sent[origin, addressee] = take(cards, size, (origin, number))
                cards ^= sent[origin, addressee]
    if ways.is_mix:
        for seat in ways.others:
            sent[seat, PILE] = take(pile, plan.count, (seat, PILE))
            pile ^= sent[seat, PILE]

    received = [[0] * ways.players for _ in range(ways.players)]
    picks = [[sent[seat, PILE]] if (seat, PILE) in sent else [] for seat in range(ways.players)]
    for sender, addressee, recipient in ways.deliveries:
        mine = sender == ways.own.seat
        cards = exchange.addressed(plan, ways.own.passed, addressee).mask if mine else sent[sender, addressee]
        received[recipient][sender] |= cards
        picks[sender].append(cards)
    seats = []
    for seat, by_sender in enumerate(received):
        passed = seat in ways.others
        action = pass_action(plan, seat, [of_mask(cards) for cards in picks[seat]]) if passed else Decline(seat)
        got = drawn[seat] if ways.is_mix else sum(by_sender)
        seats.append(Secrets(seat, layout[seat] & ~got | sum(picks[seat]), layout[seat], action, got, tuple(by_sender)))
    return seats
