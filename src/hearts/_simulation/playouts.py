"""Plays the current hand out at random, and adds up the points: in the kernel where it can, or else in the engine."""

from __future__ import annotations

import functools
import random
from typing import TYPE_CHECKING, Final, final

from hearts._engine import rulings, stages
from hearts._engine.play import legal, queries, tricks
from hearts._engine.record import NOBODY, Record
from hearts._engine.score import totals
from hearts._engine.score.hand_scorer import HandScorer
from hearts._engine.score.stage import scorer_for
from hearts._engine.secrets import Hidden, hand_of
from hearts._model.cards import of_mask
from hearts._model.values import Trick
from hearts._rulesets.compiled_rules import CompiledRules
from hearts._simulation.kernel import Kernel, Policy, Seat, accepts, count
from hearts.protocols import ScoringRule

if TYPE_CHECKING:
    from mypy_extensions import i64

_CHOICES_PER_HAND: Final = 40
_MOST_REMEMBERED: Final = 4096


def total_points(record: Record, hidden: Hidden, playouts: int, rng: random.Random) -> list[int]:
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
        if turn == NOBODY:  # Before the play. In it only cards are chosen, and never a claim.
            seat = stages.current(record).to_act(record)[0]
            action = rng.choice(rulings.legal_actions(record, [hidden.seats[seat]]))
        else:
            plays = legal.as_plays(turn, legal.playable(record, turn, hand_of(record, hidden.seats[turn])))
            action = plays[policy.below(len(plays)) if len(plays) > 1 else 0]
        record, hidden = stages.apply(record, hidden, action)
    return final_points(record)


def final_points(record: Record) -> list[int]:
    """Each seat's points in a hand that has been played out. An open question gets its first option."""
    assert record.score is not None
    points = totals.plain_points(record.setup.compiled, queries.taken(record, record.score.kitty))
    if points is None:
        lines = scorer_for(record, record.score.kitty)
        return lines.points(lines.assuming(record.score.answers))
    return points


@final
class _Scorer:
    """A seat or pooled partners, and their points over the playouts so far."""

    def __init__(self, seats: list[Seat]) -> None:
        self.seats = seats
        self.taken: i64 = 0
        self.total = 0


@final
class _Value:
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
    referee: Referee | None = None
    for _ in range(playouts):
        kernel.play_out(policy)
        if _only_cards_count(scorers, watched):
            for scorer in scorers:
                for value in values:
                    scorer.total += int(count(scorer.taken & value.cards) * value.points)
        else:
            referee = referee or Referee(record, hidden, kernel)
            for seat, scored in enumerate(referee.points()):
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


@functools.lru_cache(maxsize=16)
def cards_that_score(compiled: CompiledRules) -> int | None:
    """The cards whose capture settles the score, if every scoring rule says which it reads."""
    table = compiled.table
    cards = table.penalty_cards | table.bonus_cards
    for rule in table.rules:
        if isinstance(rule, ScoringRule):
            if (more := rule.depends_on(table)) is None:
                return None
            cards |= more
    return cards.mask


@final
class Referee:
    """Scores a playout by asking the rules."""

    def __init__(self, record: Record, hidden: Hidden, kernel: Kernel) -> None:
        self._record, self._hidden, self._kernel = record, hidden, kernel
        self._won_before = queries.tricks_won(record)
        self._cards = cards_that_score(record.setup.compiled)
        self._known: dict[tuple[int, ...], list[int]] = {}

    def points(self) -> list[int]:
        """Asking takes as long as a hundred playouts, and the same moon comes up again and again."""
        if self._cards is None:
            return self._ask()
        captures: tuple[int, ...] = tuple([int(seat.taken) & self._cards for seat in self._kernel.seats])
        points = self._known.get(captures) or self._ask()
        if len(self._known) < _MOST_REMEMBERED:
            self._known[captures] = points
        return points

    def _ask(self) -> list[int]:
        record, seats = self._record, self._kernel.seats
        taken = tuple([of_mask(seat.taken) for seat in seats])
        won = tuple([self._won_before[seat.number] + int(seat.tricks_won) for seat in seats])
        lines = HandScorer(
            record.setup, taken, won, functools.partial(_tricks, record, self._hidden, self._kernel.tricks())
        )
        return lines.points(lines.assuming(()))


def _tricks(record: Record, hidden: Hidden, played: list[int]) -> tuple[Trick, ...]:
    """The engine plays the kernel's tricks again, for a scoring rule that reads them."""
    for cards in played[:-1]:
        while cards & ~record.play.played:
            turn = record.play.turn
            (play,) = legal.as_plays(turn, cards & hand_of(record, hidden.seats[turn]))
            record, hidden = stages.apply(record, hidden, play)
    # The last trick goes round the stages, which would score the hand.
    so_far = record.play
    while so_far.turn != NOBODY:
        (play,) = legal.as_plays(so_far.turn, hand_of(record, hidden.seats[so_far.turn]))
        so_far = tricks.after(record.setup, so_far, play)
    return queries.finished_tricks(record.with_play(so_far))
