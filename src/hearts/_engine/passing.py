"""Where passed cards go."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import TypeAlias

from hearts._base.errors import InvalidRules
from hearts._engine.game import Game
from hearts._model.actions import Decline, PassAction, Scatter
from hearts._model.cards import NO_CARDS, CardSet
from hearts.protocols import HandInfo, PassPlan, Table

#: Each seat's answer to the pass, or None while it has not acted.
Passes: TypeAlias = tuple[PassAction | None, ...]

HOLD = PassPlan("hold", "hold")


def plans_for(game: Game, info: HandInfo) -> tuple[PassPlan, ...]:
    if game.schedule is None:
        return (HOLD,)
    plans = tuple(game.schedule.plans(info))
    problems = [problem for plan in plans for problem in _plan_problems(plan, game.table)]
    if not plans or len({plan.name for plan in plans}) < len(plans):
        problems.append("it must give one plan or more, with different names.")
    if problems:
        raise InvalidRules(f"{type(game.schedule).__name__}, hand {info.hand_number}: {text}" for text in problems)
    return plans


def _plan_problems(plan: PassPlan, table: Table) -> Iterator[str]:
    seats = list(range(table.players))
    routes = {"hold": [0], "mix": [0], "pass": [1], "scatter": seats[1:]}
    if len(plan.routes) not in routes.get(plan.kind, ()):
        yield f"a plan of kind {plan.kind!r} cannot have {len(plan.routes)} routes."
    if plan.total not in ((0,) if plan.kind == "hold" else range(1, table.hand_size + 1)):
        yield f"a plan of kind {plan.kind!r} cannot take {plan.total} cards from a hand of {table.hand_size}."
    if any(sorted(route) != seats for route in plan.routes):
        yield "each route must name every seat exactly once."
    elif any(len({seat, *plan.recipients(seat)}) <= len(plan.routes) for seat in seats):
        yield "no seat may pass to itself, or twice to one seat."


def passable(game: Game, plan: PassPlan, hand: CardSet) -> CardSet:
    allowed = hand - game.unpassable
    return allowed if len(allowed) >= plan.total else hand


def given(action: PassAction | None) -> CardSet:
    return NO_CARDS if action is None or isinstance(action, Decline) else action.cards


def addressed(plan: PassPlan, action: PassAction | None, recipient: int) -> CardSet:
    """The cards that `action` addresses to `recipient`."""
    if isinstance(action, Scatter):
        return action.parcels.get(recipient, NO_CARDS)
    return given(action) if action is not None and recipient in plan.recipients(action.seat) else NO_CARDS


def deliveries(plan: PassPlan, declined: Sequence[int]) -> Iterator[tuple[int, int, int]]:
    """For each parcel: its sender, the seat that it is addressed to, and the seat that it reaches."""
    for route in plan.routes:
        for sender, addressee in enumerate(route):
            if sender not in declined:
                recipient = addressee
                while recipient in declined:
                    recipient = route[recipient]
                yield sender, addressee, recipient


def declined_in(passes: Passes) -> tuple[int, ...]:
    return tuple(action.seat for action in passes if isinstance(action, Decline))


def parcels(plan: PassPlan, passes: Passes) -> Iterator[tuple[int, int, CardSet]]:
    """Each parcel of a finished pass: sender, recipient and cards. A mix has none."""
    for sender, addressee, recipient in deliveries(plan, declined_in(passes)):
        yield sender, recipient, addressed(plan, passes[sender], addressee)


def exchanged(
    hands: Sequence[CardSet], plan: PassPlan, passes: Passes, mixed: Sequence[CardSet] | None
) -> list[CardSet]:
    """The hands after a finished pass."""
    after = [hand - given(action) for hand, action in zip(hands, passes, strict=True)]
    for _, recipient, cards in parcels(plan, passes):
        after[recipient] |= cards
    for recipient, cards in enumerate(mixed or ()):
        after[recipient] |= cards
    return after
