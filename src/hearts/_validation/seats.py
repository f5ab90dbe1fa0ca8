"""Checks seat numbers, and lists that need an entry for each seat."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from hearts.protocols import Table


def seat_problems(table: Table, name: str, seat: int) -> Iterator[str]:
    if not 0 <= seat < table.players:
        yield f"{name} must be a seat from 0 to {table.players - 1}, not {seat}."


def per_seat_problems(table: Table, **columns: Sequence[object]) -> Iterator[str]:
    for name, column in columns.items():
        if len(column) != table.players:
            yield f"{name} must have one entry for each of the {table.players} seats, not {len(column)}."
