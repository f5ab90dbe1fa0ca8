"""Plays the current hand out at random, and adds up the points: in the kernel where it can, or else in the engine."""

from __future__ import annotations

import random
from typing import TYPE_CHECKING, Final, final

from hearts._engine import rulings, stages
from hearts._engine.play import legal
from hearts._engine.record import NOBODY, Record
from hearts._engine.secrets import Hidden, hand_of
from hearts._simulation.board import Seat
from hearts._simulation.kernel import Kernel, accepts
from hearts._simulation.masks import count
from hearts._simulation.policy import Policy
from hearts._simulation.scoring import PlayoutScorer, final_points

if TYPE_CHECKING:
    from mypy_extensions import i64

_CHOICES_PER_HAND: Final = 40


def total_points(record: Record, hidden: Hidden, playouts: int, rng: random.Random) -> list[int]:
    """Each seat's points, added up over `playouts` with uniformly random moves."""
    policy = Policy(rng, playouts * _CHOICES_PER_HAND)
    if accepts(record):
        return in_kernel(record, hidden, playouts, policy)
    hands = [_one_hand(record, hidden, policy, rng) for _ in range(playouts)]
    return [sum(points) for points in zip(*hands, strict=True)]


def _one_hand(record: Record, hidden: Hidden, policy: Policy, rng: random.Random) -> list[int]:
    while record.score is None:
        if accepts(record):
            return in_kernel(record, hidden, 1, policy)
        turn = record.play.turn
        if turn == NOBODY:  # Any action but a play. During the play only cards are chosen, never a claim.
            seat = stages.current(record).to_act(record)[0]
            action = rng.choice(rulings.legal_actions(record, [hidden.seats[seat]]))
        else:
            plays = legal.as_plays(turn, legal.playable(record, turn, hand_of(record, hidden.seats[turn])))
            action = plays[policy.below(len(plays)) if len(plays) > 1 else 0]
        record, hidden = stages.apply(record, hidden, action)
    return final_points(record)


@final
class _Scorer:
    """A seat or pooled partners, and their points over the playouts so far."""

    def __init__(self, seats: list[Seat]) -> None:
        self.seats = seats
        self.taken: i64 = 0
        self.total = 0


@final
class _Value:
    """The cards that are worth `points` each."""

    def __init__(self, cards: i64, points: i64) -> None:
        self.cards: i64 = cards
        self.points: i64 = points


def in_kernel(record: Record, hidden: Hidden, playouts: int, policy: Policy) -> list[int]:
    """Each seat's points, added up over `playouts` in which `policy` chooses the cards."""
    kernel, compiled = Kernel(record, hidden), record.setup.compiled
    deck = compiled.table.deck.mask
    watched = [cards for cards in compiled.watched if not cards & ~deck]
    scorers = [_Scorer([kernel.seats[seat] for seat in seats]) for seats in compiled.scorers]
    values = [_Value(cards & deck, points) for cards, points in compiled.values]
    points = [0] * len(kernel.seats)
    by_rules: PlayoutScorer | None = None
    for _ in range(playouts):
        kernel.play_out(policy)
        if _only_cards_count(scorers, watched):
            for scorer in scorers:
                for value in values:
                    scorer.total += int(count(scorer.taken & value.cards) * value.points)
        else:
            by_rules = by_rules or PlayoutScorer(record, hidden, kernel)
            for seat, scored in enumerate(by_rules.points_by_the_rules()):
                points[seat] += scored
    for scorer in scorers:
        for each in scorer.seats:
            points[each.number] += scorer.total
    return points


def _only_cards_count(scorers: list[_Scorer], watched: list[int]) -> bool:
    """Pool each scorer's cards, and say whether no scoring rule has to be asked."""
    for scorer in scorers:
        scorer.taken = 0
        for seat in scorer.seats:
            scorer.taken |= seat.taken
        for cards in watched:
            if not ~scorer.taken & cards:
                return False
    return True
