"""Which cards of a hand may be played. It reads the record and that one hand."""

from __future__ import annotations

from typing import Final

import attrs

from hearts._engine.play import queries
from hearts._engine.record import Record
from hearts._model.actions import Play
from hearts._model.cards import CARDS, Card, of_mask
from hearts._rulesets.refusals import refusal
from hearts._rulesets.restrictions import DISCARD, FOLLOW, LEAD, CompiledRestriction, RestrictionSet
from hearts._rulesets.table_building import MAX_PLAYERS
from hearts._rulesets.violation import Violation
from hearts.protocols import Turn

#: An action never changes, so each seat's play of each card is made only once.
PLAYS: Final = [[Play(seat, card) for card in CARDS] for seat in range(MAX_PLAYERS)]

# It names no card, because whoever holds the card, the seat cannot see it.
_NOT_HELD: Final = refusal("card_not_held")


def playable(record: Record, seat: int, hand: int, refused: dict[int, Violation] | None = None) -> int:
    """The cards of `hand` that follow suit and obey each restriction in turn. One that would leave none is skipped.

    If `refused` is given, it collects the cards that were taken away, with the reason.
    """
    suit = record.play.suit
    move = LEAD
    if hand & suit:
        following = hand & (suit | record.setup.compiled.wild)
        if refused is not None:
            refused[hand ^ following] = _must_follow(suit)
        move, hand = FOLLOW, following
    elif suit:
        move = DISCARD
    for restriction in restrictions_on(record, seat, move):
        if hand & restriction.holding and hand & ~restriction.banned and is_in_force(restriction, record):
            if refused is not None:
                refused[hand & restriction.banned] = restriction.reason
            hand &= ~restriction.banned
    return hand


def restrictions_on(record: Record, seat: int, move: int) -> list[CompiledRestriction]:
    """The restrictions on a LEAD, FOLLOW or DISCARD to this trick, whether or not each is still in force."""
    setup, last = record.setup, record.play.round.last_trick
    found = _restrictions_now(record, seat) if setup.compiled.asks_each_turn else setup.restrictions
    if last is None:
        return found.first_trick[move] if setup.starts_whole else found.later_tricks[move]
    return found.on(move, False, last.suits_led) if found.lift_by_suit else found.later_tricks[move]


def is_in_force(restriction: CompiledRestriction, record: Record) -> bool:
    if record.play.played & restriction.until or (restriction.until_broken and queries.hearts_broken(record)):
        return False
    return not restriction.trick_has or record.play.cards & restriction.trick_has != 0


def _restrictions_now(record: Record, seat: int) -> RestrictionSet:
    setup = record.setup
    turn = Turn(
        **attrs.asdict(setup.info, recurse=False),
        seat=seat,
        trick=queries.open_trick(record),
        tricks=queries.finished_tricks(record),
        taken=tuple([of_mask(cards) for cards in queries.taken(record, 0)]),
        hearts_broken=queries.hearts_broken(record),
    )
    return setup.compiled.added_to(setup.restrictions, lambda rule: rule.restrictions_now(turn))


def why_not(record: Record, hand: int, card: Card) -> Violation | None:
    """Why the seat whose turn it is may not play `card`."""
    if not hand & card._mask:
        return _NOT_HELD
    refused: dict[int, Violation] = {}
    playable(record, record.play.turn, hand, refused)
    return next((reason for cards, reason in refused.items() if cards & card._mask), None)


def _must_follow(cards: int) -> Violation:
    suit = str(CARDS[cards.bit_length() - 1].suit)
    return refusal("must_follow_suit", suit=suit)


def as_plays(seat: int, cards: int) -> tuple[Play, ...]:
    """The seat's play of each of `cards`, from the lowest index up."""
    plays, found = PLAYS[seat], []
    while cards:
        index = cards.bit_length() - 1
        found.append(plays[index])
        cards ^= 1 << index
    found.reverse()
    return tuple(found)
