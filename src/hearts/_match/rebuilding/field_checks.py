"""Checks a view that was loaded: it rebuilds the hand from the fields, and refuses any that do not follow from it."""

from __future__ import annotations

from collections.abc import Iterator

from hearts._base.errors import InvalidPosition
from hearts._engine.record import Record, Setup
from hearts._engine.secrets import Secrets
from hearts._inference.possible import check_possible
from hearts._match.rebuilding.burial_checks import check_burial
from hearts._match.rebuilding.from_fields import earlier_results, info_in, is_scored, rebuild_loaded
from hearts._match.view import View, view_of
from hearts._match.view_fields import FIELDS
from hearts._validation import positions
from hearts._validation.deals import piles_of, placement_problems
from hearts._validation.hand_info import info_problems
from hearts._validation.results import result_problems, sheet_problems
from hearts._validation.seats import per_seat_problems, seat_problems
from hearts._validation.tricks import most_tricks


def check_view(view: View) -> View:
    """The view as the engine shows it. That equals `view`, and also fills in what equality ignores.

    :raises InvalidPosition: if no game gives `view`.
    """
    # Each step may rely on those before it.
    _refuse(_shape_problems(view))
    _refuse(_match_problems(view))
    record, secrets = rebuild_loaded(view)
    _refuse(_position_problems(record.setup))
    _refuse(_differences(view, record, secrets))
    check_burial(record, secrets)
    check_possible(record, secrets)
    return view_of(record, secrets)


def _refuse(problems: Iterator[str]) -> None:
    if found := list(problems):
        raise InvalidPosition(found)


def _shape_problems(view: View) -> Iterator[str]:
    """Lengths and seat numbers that the engine could not work with."""
    table = view.ruleset.table
    yield from per_seat_problems(
        table, passed_to=view.passed_to, received_from=view.received_from, exposed=view.exposed
    )
    tricks = (*view.tricks, view.trick)
    named = {
        "seat": [view.seat],
        "declined": view.declined,
        "A trick's leader": [trick.leader for trick in tricks],
        "Each of a trick's seats": [seat for trick in tricks for seat in trick.seats],
    }
    for name, seats in named.items():
        yield from (text for seat in seats if seat is not None for text in seat_problems(table, name, seat))
    if len(view.tricks) > most_tricks(table) or any(len(trick.cards) != len(trick.seats) for trick in tricks):
        yield "There are too many tricks, or a trick's cards and seats do not pair up."
    if is_scored(view) and not view.results:
        yield "results: the hand is scored, but the sheet is empty."
    elif view.results:
        yield from result_problems(table, view.results[-1])
    if (position := view.position) is not None:
        yield from positions.range_problems(table, position)
        each = (position.tricks_left * table.players - position.stock_size) // table.players
        sizes = position.hand_sizes if table.draws_to_follow else (each,) * table.players
        yield from per_seat_problems(table, hand_sizes=sizes)
        yield from positions.size_problems(table, sizes, position.stock_size, position.leader)
        yield from positions.stock_problems(table, position.stock_size)
        tricks_left = (sum(sizes) + position.stock_size) // table.players
        if position.tricks_left != tricks_left or (position.hand_sizes and not table.draws_to_follow):
            yield "position: tricks_left or hand_sizes does not match the rest of it."


def _match_problems(view: View) -> Iterator[str]:
    info = info_in(view)
    yield from list(info_problems(info)) or sheet_problems(view.ruleset, info, earlier_results(view))


def _position_problems(setup: Setup) -> Iterator[str]:
    if (position := setup.position) is not None:
        places = {**piles_of(position.taken), "out_of_play": position.out_of_play}
        yield from placement_problems(setup.info.table, places)
        yield from positions.past_problems(setup, position)


def _differences(view: View, record: Record, secrets: Secrets) -> Iterator[str]:
    """The first field that is not what the record and the seat's secrets give."""
    for name, shown in FIELDS.items():
        if shown(record, secrets) != getattr(view, name):
            yield f"{name}: it does not follow from the rest of the view."
            return
