"""Small random choices that the ruleset strategies share."""

from __future__ import annotations

import functools

from hypothesis import strategies as st

from hearts._model.cards import DECK, Card, CardSet

FIRST_DECK = tuple(DECK)
_NAMED_BY_RULES = tuple(CardSet("2C 3C 7C JD AH 2H QS KS AS"))


def one_in(draw: st.DrawFn, chances: int) -> bool:
    """True about once in `chances` draws. It shrinks to false."""
    return draw(st.sampled_from([False] * (chances - 1) + [True]))


@functools.cache
def some_cards(most: int) -> st.SearchStrategy[list[Card]]:
    """Up to `most` cards, often those that other rules name too."""
    return st.lists(st.sampled_from(_NAMED_BY_RULES) | st.sampled_from(FIRST_DECK), max_size=most, unique=True)
