"""Makes up a legal pass that ends in a given layout, so that a sample can be saved and replayed."""

from __future__ import annotations

import random

from hearts._base.masks import union_of
from hearts._engine.passing import exchange
from hearts._engine.secrets import Secrets
from hearts._inference.knowledge import impossible_view
from hearts._inference.pass_history.feasibility import BannedMoves
from hearts._inference.pass_history.origins import PILE, PassOrigins
from hearts._inference.random_draws import pick
from hearts._model.actions import Decline, Pass, PassAction, Scatter
from hearts._model.cards import of_mask


def invent_pass(
    origins: PassOrigins, layout: list[int], moves: BannedMoves, rng: random.Random
) -> tuple[list[Secrets], int]:
    """Each seat's secrets just after the pass, and the kitty as it was dealt. The viewer's secrets are a stand-in.

    `moves` says how many unpassable cards must have gone each way. No others are moved.
    """
    plan, random_bits = origins.plan, rng.getrandbits
    still_to_move = moves.copy()

    def take(cards: int, size: int, way: tuple[int, int]) -> int:
        banned = min(size, still_to_move.get(way, 0))
        picked = pick(cards & ~origins.banned, size - banned, random_bits)
        if banned:
            still_to_move[way] -= banned
            picked |= pick(cards & origins.banned, banned, random_bits)
        if picked.bit_count() != size:
            raise impossible_view()
        return picked

    # For each seat, the cards that it addressed to each recipient or to the PILE.
    sent: list[dict[int, int]] = [{} for _ in range(origins.players)]
    # What each hand, and then the kitty, drew from a mix. `pile` has those cards, apart from the viewer's own.
    drawn = [cards & origins.passed_by_viewer for cards in layout[: origins.kitty + 1]]
    pile = 0
    for number, portion in enumerate(origins.portions):
        cards = layout[portion.place] & portion.mask
        for origin, addressee, size in portion.packets:
            if origin == PILE:
                picked = take(cards, size - drawn[portion.place].bit_count(), (origin, number))
                drawn[portion.place] |= picked
                pile |= picked
            elif addressee is not None:
                sent[origin][addressee] = take(cards, size, (origin, number))
                cards ^= sent[origin][addressee]
    if origins.is_mix:
        for seat in origins.others:
            sent[seat][PILE] = take(pile, plan.count, (seat, PILE))
            pile ^= sent[seat][PILE]

    received = [[0] * origins.players for _ in range(origins.players)]
    for sender, addressee, recipient in origins.deliveries:
        if sender == origins.own.seat:
            sent[sender][addressee] = exchange.addressed(plan, origins.own.passed, addressee).mask
        received[recipient][sender] |= sent[sender][addressee]
    seats = []
    for seat, by_sender in enumerate(received):
        got = drawn[seat] if origins.is_mix else union_of(by_sender)
        dealt = layout[seat] & ~got | union_of(sent[seat].values())
        seats.append(Secrets(seat, dealt, layout[seat], _action(origins, seat, sent[seat]), got, tuple(by_sender)))
    return seats, pile if origins.mixed_kitty else layout[origins.kitty]


def _action(origins: PassOrigins, seat: int, parcels: dict[int, int]) -> PassAction:
    if seat not in origins.others:
        return Decline(seat)
    if origins.plan.kind == "scatter":
        return Scatter(seat, {addressee: of_mask(cards) for addressee, cards in parcels.items()})
    return Pass(seat, of_mask(union_of(parcels.values())))
