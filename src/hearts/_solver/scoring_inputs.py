"""What a hand's scoring rules can tell apart in the play. Lines of play that agree on that much get the same score."""

from __future__ import annotations

import functools
from collections.abc import Sequence
from typing import final

from hearts._base.masks import union_of
from hearts._model.cards import CardSet
from hearts._rulesets.compiled_rules import CompiledRules
from hearts._rulesets.memory import is_built_in
from hearts._rulesets.two_decks import by_face
from hearts.protocols import EndingRule, WinRule


def split(groups: list[int], masks: Sequence[int]) -> list[int]:
    """`groups` of cards, divided until each lies wholly inside or outside every one of `masks`."""
    for mask in masks:
        groups = [part for group in groups for part in (group & mask, group & ~mask) if part]
    return groups


@final
class ScoringInputs:
    """Sorts the scoring rules by what they read, and the cards into groups that no such rule tells apart.

    A rule is asked only if one scorer takes all the cards that it watches (`only_if_taken`). So each list here holds
    a rule's watched cards, and the rule stops mattering once two scorers have some of them.
    """

    def __init__(self, compiled: CompiledRules) -> None:
        table = compiled.table
        self._scorers = compiled.scorers
        self.watched: list[int] = compiled.watched
        #: For the rules that also read how many tricks each scorer won.
        self.counting_tricks: list[int] = []
        #: For the rules that do not say what they read, and so may read every play.
        self.reading_everything: list[int] = []
        masks = [cards & table.deck.mask for cards, _ in compiled.values] + self.watched
        for rule, watched in zip(compiled.scoring, self.watched, strict=True):
            read = rule.depends_on(table)
            if read is not None:
                masks += [card._mask for card in by_face(CardSet(read), table.deck) if not card._mask & watched]
            elif is_built_in(rule):
                # No built-in rule reads more than this, as a test of `position_key` checks.
                self.counting_tricks.append(watched)
            else:
                self.reading_everything.append(watched)
        #: The cards whose capture can change the score.
        self.cards: int = union_of(masks)
        self.groups: list[int] = split([self.cards], masks)
        #: A scoring rule may ask who would win the match (`winners_if`), and such a rule may then read any capture.
        self.has_outside_ending: bool = any(
            isinstance(rule, EndingRule | WinRule) and not is_built_in(rule) for rule in table.rules
        )

    def pooled(self, taken: Sequence[int]) -> list[int]:
        """Each scorer's cards, from each seat's."""
        return [union_of([taken[seat] for seat in seats]) for seats in self._scorers]

    def counts(self, captures: list[int]) -> tuple[int, ...]:
        """How many cards of each group are in each of `captures`."""
        return tuple([(cards & group).bit_count() for cards in captures for group in self.groups])


@functools.lru_cache(maxsize=16)
def inputs_of(compiled: CompiledRules) -> ScoringInputs:
    return ScoringInputs(compiled)


def still_possible(watched: list[int], captures: list[int], left: int) -> list[int]:
    """Those of the `watched` sets that one scorer can still complete, with `captures` captured and `left` to come."""
    found = []
    for cards in watched:
        for own in captures:
            if not cards & ~(own | left):
                found.append(cards)
                break
    return found
