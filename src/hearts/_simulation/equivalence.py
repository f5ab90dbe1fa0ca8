"""Finds the cards of a hand that are equivalent: nobody can play between them, and no rule tells them apart."""

from __future__ import annotations

import itertools

from hearts._engine.record import Record, Setup
from hearts._model.actions import Play
from hearts._model.cards import CardSet
from hearts._rulesets.memory import is_built_in
from hearts._simulation.kernel import accepts


def distinguishing_masks(setup: Setup) -> list[int] | None:
    """The sets by which the rules tell cards apart, in a hand that the kernel supports.

    The rules treat alike two cards of a suit that are in the same sets. None if a scoring rule may read any card.
    """
    compiled = setup.compiled
    masks = [*compiled.watched, compiled.kitty_claim, *[cards for cards, _ in compiled.values]]
    for rule, watched in zip(compiled.scoring, compiled.watched, strict=True):
        cards = rule.depends_on(compiled.table)
        if cards is not None:
            masks += [card._mask for card in CardSet(cards) if not card._mask & watched]
        elif not is_built_in(rule):  # Those of the library that name no cards read only who won how many tricks.
            return None
    for _, restrictions in setup.restrictions.by_rule:
        for each in restrictions:
            masks += [each.banned, each.holding, each.until, each.trick_has]
    return masks


def equivalent_plays(record: Record, hand: int, plays: list[Play]) -> dict[Play, Play]:
    """For each of `plays` that is equivalent to a lower one, the lowest such. They must be in the order of the deck."""
    masks = distinguishing_masks(record.setup) if accepts(record) else None
    if masks is None:
        return {}
    live = record.setup.in_play & ~record.play.played & ~hand | record.play.cards
    lowest: dict[Play, Play] = {}
    for lower, higher in itertools.pairwise(plays):
        low, high = lower.card._mask, higher.card._mask
        are_adjacent = high & record.setup.compiled.suit_of[lower.card.index] and not live & (high - low)
        if are_adjacent and all(bool(cards & low) == bool(cards & high) for cards in masks):
            lowest[higher] = lowest.get(lower, lower)
    return lowest
