"""The plans that a search weighs: each legal action, or the most promising where there are too many."""

from __future__ import annotations

import itertools
from typing import Final

from hearts._ai.card_costs import Thumb, faces, thumb_for
from hearts._ai.heuristic_actions import Habits, passing
from hearts._ai.policy import to_pass
from hearts._ai.rollouts import Plan
from hearts._ai.weights import TUNED
from hearts._engine import rulings, stages
from hearts._engine.passing import refusals
from hearts._engine.play import queries
from hearts._engine.record import Record
from hearts._engine.secrets import Secrets, hand_of
from hearts._model.actions import Action, Claim, Decline, Play
from hearts._model.cards import of_mask
from hearts._model.values import Phase
from hearts._simulation.kernel import accepts

_MOST_PASSES: Final = 10
_MOST_ANSWERS: Final = 8
#: A moon is tried from a hand whose ranks, from 0 for a two, have at least this mean, or once a seat has begun one.
_RANK_TO_SHOOT: Final = 6.5


def plans_for(record: Record, secrets: Secrets) -> tuple[list[Plan], dict[Action, Action]]:
    """The plans, with the rule of thumb's first; and the actions that come to the same as one of theirs."""
    phase, usual = stages.current(record).phase(record), Habits().action(record, secrets)
    thumb = thumb_for(record.setup.compiled, TUNED)
    if phase is Phase.PASSING:
        return _passes(record, secrets, thumb), {}
    legal = rulings.legal_actions(record, [secrets])
    if phase is not Phase.PLAYING:
        actions = dict.fromkeys([usual, *itertools.islice(legal, _MOST_ANSWERS)])
        return [Plan(action, False) for action in actions], {}
    plays = [action for action in legal if isinstance(action, Play)]
    if isinstance(usual, Claim):
        return [Plan(usual, False)], dict.fromkeys(plays, usual)
    same = _equals(record, secrets, plays)
    distinct = dict.fromkeys([same.get(action, action) for action in [usual, *plays]])
    ways = [False, True] if len(distinct) > 1 and _may_shoot(record, secrets, thumb) else [False]
    return [Plan(action, shoots) for shoots in ways for action in distinct], same


def _may_shoot(record: Record, secrets: Secrets, thumb: Thumb) -> bool:
    scorer = next(seats for seats in record.setup.compiled.scorers if secrets.seat in seats)
    takers = {seat for seat, cards in enumerate(queries.taken(record, 0)) if faces(cards) & thumb.moon}
    if not thumb.moon or not takers <= set(scorer):
        return False
    ranks = [card.index % 13 for card in of_mask(hand_of(record, secrets))]
    return bool(takers) or sum(ranks) >= _RANK_TO_SHOOT * len(ranks)


def _equals(record: Record, secrets: Secrets, plays: list[Play]) -> dict[Action, Action]:
    """Two cards are as one if nobody can play between them, and no rule tells them apart."""
    setup, compiled = record.setup, record.setup.compiled
    if not accepts(record) or not all(compiled.watched):
        return {}
    marks = [*compiled.watched, compiled.kitty_claim, *(cards for cards, _ in compiled.values)]
    for _, limits in setup.restrictions.by_rule:
        marks += [cards for limit in limits for cards in (limit.banned, limit.holding, limit.until, limit.trick_has)]
    live = setup.in_play & ~record.play.played & ~hand_of(record, secrets) | record.play.cards
    same: dict[Action, Action] = {}
    for lower, higher in itertools.pairwise(plays):
        low, high = lower.card._mask, higher.card._mask
        is_next = high & compiled.suit_of[lower.card.index] and not live & (high - low)
        if is_next and all(bool(cards & low) == bool(cards & high) for cards in marks):
            same[higher] = same.get(lower, lower)
    return same


def _passes(record: Record, secrets: Secrets, thumb: Thumb) -> list[Plan]:
    """The usual pass; those that keep a card of it, or empty a suit; and one to shoot from."""
    options, hand, deck = refusals.legal_passes(record, secrets), secrets.held, record.setup.in_play
    allowed, size = options.cards.mask, options.plan.total

    def finished(cards: list[int], kept: int = 0) -> list[int]:
        rest = allowed & ~sum(cards)
        if (rest & ~kept).bit_count() >= size - len(cards):
            rest &= ~kept
        return cards + to_pass(thumb, hand & ~sum(cards), rest, deck & ~sum(cards), size - len(cards))

    usual = finished([])
    suits = [hand & cards for cards in dict.fromkeys(record.setup.compiled.suit_of) if hand & cards]
    short = [cards for cards in suits if cards.bit_count() <= size and not cards & ~allowed]
    found = [usual, *[finished([card._mask for card in of_mask(cards)]) for cards in short]]
    found += [finished([], cards) for cards in [*suits, *usual]]
    found += [finished([1 << (cards & allowed).bit_length() - 1]) for cards in suits if cards & allowed]
    found += [finished([], sum(pair)) for pair in itertools.combinations(usual[-3:], 2)]
    distinct = list({sum(cards): cards for cards in reversed(found)}.values())
    distinct.sort(key=found.index)
    plans = [Plan(passing(record, secrets.seat, cards), False) for cards in distinct[:_MOST_PASSES]]
    if options.may_decline:
        plans.append(Plan(Decline(secrets.seat), False))
    if _may_shoot(record, secrets, thumb):
        # Low cards lose tricks, and those of the moon lose it.
        low = sorted(options.cards, key=lambda card: card.index % 13 - 3 * bool(faces(card._mask) & thumb.moon))
        plans.append(Plan(passing(record, secrets.seat, [card._mask for card in low[:size]]), True))
    return plans
