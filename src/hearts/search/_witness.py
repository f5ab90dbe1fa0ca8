"""Validates a view that came from outside, by finding a game that shows it."""

from __future__ import annotations

import random
from collections.abc import Iterator

from hearts._base.errors import HeartsError, InvalidPosition
from hearts._engine import checks
from hearts._match.saving import record, restore
from hearts._match.view import View, info_in, is_scored, plan_in
from hearts._model.cards import CardSet, union
from hearts._model.values import Phase
from hearts.search._knowledge import no_game
from hearts.search._sampler import Sampler


def check_view(view: View) -> None:
    # Each stage may rely on those before it.
    for stage in (_shape_problems, _match_problems, _hand_problems):
        if problems := list(stage(view)):
            raise InvalidPosition(problems)
    try:
        witness = restore(record(Sampler(view).state(random.Random(0)))).view(view.seat)
    except HeartsError:
        raise no_game() from None
    for field in View.__attrs_attrs__:
        if getattr(witness, field.name) != getattr(view, field.name):
            raise InvalidPosition(f"{field.name}: it does not follow from the rest of the view.")


def _shape_problems(view: View) -> Iterator[str]:
    table = view.ruleset.table
    yield from checks.per_seat_problems(table, passed_to=view.passed_to, received_from=view.received_from)
    tricks = (*view.tricks, view.trick)
    named = {
        "seat": [view.seat],
        "declined": view.declined,
        "A trick's leader": [trick.leader for trick in tricks],
        "Each of a trick's seats": [seat for trick in tricks for seat in trick.seats],
    }
    for name, seats in named.items():
        yield from (text for seat in seats if seat is not None for text in checks.seat_problems(table, name, seat))
    if len(view.tricks) > table.tricks or any(len(trick.cards) != len(trick.seats) for trick in tricks):
        yield "There are too many tricks, or a trick's cards and seats do not pair up."
    if is_scored(view) and not view.results:
        yield "results: the hand is scored, but the sheet is empty."
    elif view.results:
        yield from checks.result_problems(table, view.results[-1])
    if (position := view.position) is not None:
        yield from checks.history_problems(table, position)
        if not 0 <= position.stock_size < position.tricks_left * table.players <= table.tricks * table.players:
            yield "position: tricks_left or stock_size is out of range."


def _match_problems(view: View) -> Iterator[str]:
    info = info_in(view)
    yield from checks.info_problems(info)
    yield from checks.sheet_problems(info, view.results[:-1] if is_scored(view) else view.results)


def _hand_problems(view: View) -> Iterator[str]:
    table, position = view.ruleset.table, view.position
    tricks = (*view.tricks, view.trick)
    started = tricks[0].leader is not None
    if not started and (any(tricks) or position is not None or view.phase is Phase.PLAYING):
        yield "trick: the play has begun, but nobody led."
    played = [card for trick in tricks for card in trick]
    if len(CardSet(played) - union(position.taken if position else ())) < len(played):
        yield "tricks: a card is played twice."
    order = [
        (trick.leader + turn) % table.players
        for trick in tricks
        if trick.leader is not None
        for turn in range(len(trick))
    ]
    if (
        order != [seat for trick in tricks for seat in trick.seats]
        or any(len(trick) != table.players for trick in view.tricks)
        or len(view.trick) >= table.players
    ):
        yield "tricks: each seat must play once to a trick, in turn from its leader."
    if len(played) > (table.tricks if position is None else position.tricks_left) * table.players:
        yield "tricks: more cards were played than were dealt."
    if (plan_in(view) is None) != (position is not None or (view.phase is Phase.CHOOSING and not started)):
        yield "passing: it is not this hand's pass."
