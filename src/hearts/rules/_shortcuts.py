"""Ending the play early."""

from collections.abc import Iterator
from typing import ClassVar

import attrs

from hearts import CardSet
from hearts.protocols import ScoringRule, ShortcutRule, Table, Text, TrickRule
from hearts.rules._decks import Cancellation


@attrs.frozen
class Claims(ShortcutRule):
    """The seat on lead may claim the remaining tricks, once its own view proves that it wins them all.

    It needs two or more cards and an empty stock. Each of its cards must be higher than every card of that suit that
    it cannot see and that is not out of play. An unseen copy is not lower.

    A seat that holds a joker cannot claim. Nor can one that holds both copies of a card, where copies cancel and a
    trick can go round twice.

    The rest is then played out, each seat taking its first legal card. It cannot be played where seats draw to follow
    suit, or beside another rule on who wins a trick.
    """

    place: ClassVar[str] = "claims"

    def may_claim(self, table: Table) -> bool:
        return True

    def no_claim_with(self, table: Table) -> Iterator[CardSet]:
        tricks = [rule for rule in table.rules if isinstance(rule, TrickRule)]
        goes_round_twice = any(type(rule).goes_round_again is not TrickRule.goes_round_again for rule in tricks)
        if goes_round_twice and any(isinstance(rule, Cancellation) for rule in tricks):
            yield from (CardSet([card, card.face]) for card in table.deck if card.face != card)

    def problems(self, table: Table) -> Iterator[str]:
        if table.draws_to_follow:
            yield Text(
                "Claims cannot be played with DrawToFollow, where the last seat with cards takes them. Keep one."
            )
        for rule in table.rules:
            if isinstance(rule, TrickRule) and type(rule).cannot_win not in (
                TrickRule.cannot_win,
                Cancellation.cannot_win,
            ):
                yield Text(
                    "Under {rule} the highest card may not win, so Claims proves nothing. Keep one.",
                    rule=type(rule).__name__,
                )


@attrs.frozen
class EndEarly(ShortcutRule):
    """The hand ends after a trick once every card that matters to the score has been captured.

    The rest is played out, each seat taking its first legal card. A card in the kitty is not in a trick, so if it
    matters the hand is played to the end.

    It cannot be played beside a scoring rule that depends on more than some cards, such as the sun or the no-trick
    bonus, or that does not say.
    """

    place: ClassVar[str] = "end_early"

    def ends_once_captured(self, table: Table) -> CardSet:
        cards = table.penalty_cards | table.bonus_cards
        for rule in table.rules:
            if isinstance(rule, ScoringRule):
                cards |= rule.depends_on(table) or ()
        return cards

    def problems(self, table: Table) -> Iterator[str]:
        for rule in table.rules:
            if isinstance(rule, ScoringRule) and rule.depends_on(table) is None:
                yield Text(
                    "{rule} may score any trick, so EndEarly could change the score. Keep one.",
                    rule=type(rule).__name__,
                )
