"""Reads the lists that a caller gives. Only their types are checked, and an error names the argument."""

from __future__ import annotations

from collections.abc import Iterable
from typing import SupportsIndex

from hearts._base.arguments import in_order, instance, integer
from hearts._model.cards import Card, CardSet, distinct_cards


def integers(given: Iterable[SupportsIndex], name: str) -> tuple[int, ...]:
    return tuple([integer(each, f"each of {name}") for each in in_order(given, name)])


def strings(given: Iterable[str], name: str) -> tuple[str, ...]:
    return tuple([instance(each, str, f"each of {name}") for each in in_order(given, name)])


def card_sets(given: Iterable[Iterable[Card | str] | str], name: str) -> tuple[CardSet, ...]:
    return tuple([distinct_cards(cards, name) for cards in in_order(given, name)])
