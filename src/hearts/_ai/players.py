"""The players of a rollout, and the heuristic's. They read a `Board`, so they play alike in the kernel and engine."""

from __future__ import annotations

import random
from typing import TYPE_CHECKING, Final, final

from hearts._ai.card_costs import Situation
from hearts._ai.heuristic_tables import Heuristic
from hearts._base.masks import union_of
from hearts._engine.play import legal
from hearts._engine.record import Record, Setup
from hearts._engine.secrets import Secrets
from hearts._model.actions import Play
from hearts._simulation.board import Board, EngineBoard, Seat
from hearts._simulation.masks import faces
from hearts._simulation.policy import Policy

if TYPE_CHECKING:
    from mypy_extensions import i64

_BYTES_AT_A_TIME: Final = 1024
#: A joker is kept until every other card would cost this much.
_JOKER_IS_WORTH: Final = 1.0


def _seats_with(seat: int, groups: list[list[int]]) -> int:
    return union_of([1 << each for group in groups if seat in group for each in group])


def moon_in_play(setup: Setup, heuristic: Heuristic) -> i64:
    """The cards of the moon, or 0 if there is none or a position has put some of them out of play."""
    position = setup.position
    return 0 if position is not None and faces(position.out_of_play.mask) & heuristic.moon else heuristic.moon


class RolloutPlayers:
    """Chooses the cards of every seat in a rollout."""

    def __init__(self) -> None:
        #: A bit for each seat that shoots the moon for as long as it can, however its hand looks.
        self.shooting: i64 = 0

    def choose(self, board: Board, seat: Seat, cards: i64) -> i64:
        """One of `cards`, which `seat` may play now."""
        raise NotImplementedError

    def cards_to_pass(self, seat: i64, recipient: i64, hand: i64, allowed: i64, size: i64) -> i64:
        """`size` cards of `allowed`, in a game of one deck."""
        raise NotImplementedError


@final
class _Player:
    """One seat's heuristic. Sets of seats have one bit for each."""

    def __init__(self, seat: int, setup: Setup, heuristic: Heuristic) -> None:
        self.situation = Situation(heuristic)
        self.bit: i64 = 1 << seat
        #: The seats that win or lose with it, and those whose captures count with its own.
        self.side: i64 = _seats_with(seat, setup.compiled.sides)
        self.scorer: i64 = _seats_with(seat, setup.compiled.scorers)


@final
class HeuristicPlayers(RolloutPlayers):
    """Chooses a card for any seat, from that seat's hand and what everyone can see. It remembers nothing."""

    def __init__(self, setup: Setup, heuristics: list[Heuristic]) -> None:
        super().__init__()
        moon = moon_in_play(setup, heuristics[0])
        self._deck = setup.in_play
        self._players = [_Player(seat, setup, heuristic) for seat, heuristic in enumerate(heuristics)]
        self._moon: i64 = moon
        self._moon_worth = max(1.0, heuristics[0].worth(moon))

    def cards_to_pass(self, seat: i64, recipient: i64, hand: i64, allowed: i64, size: i64) -> i64:
        return union_of(cards_to_pass(self._players[seat].situation.heuristic, hand, allowed, self._deck, size))

    def choose(self, board: Board, seat: Seat, cards: i64) -> i64:
        player = self._players[seat.number]
        situation = player.situation
        situation.hand, situation.unseen = seat.hand, board.unseen_by(seat)
        situation.suit, situation.highest, situation.trick = board.suit, board.highest, board.trick
        one: i64 = 1
        winning: i64 = one << board.winner.number if board.highest else 0
        situation.partner_is_winning = winning & player.side != 0
        later_seats: i64 = 0
        situation.seats_to_play, situation.later_voids, situation.threat = 0, 0, 0.0
        other = seat.after
        while other is not None and other is not board.leader:
            later_seats |= one << other.number
            situation.seats_to_play += 1
            situation.later_voids |= other.voids
            other = other.after
        if situation.heuristic.cards_are_wanted:
            return situation.pick_to_capture(cards)
        if not self._moon:
            return situation.pick(cards)
        return self._choose_with_a_moon(board, player, cards, winning, later_seats)

    def _choose_with_a_moon(self, board: Board, player: _Player, cards: i64, winning: i64, later_seats: i64) -> i64:
        situation, heuristic = player.situation, player.situation.heuristic
        # The shooters are the seats of the one scorer that has taken every card of the moon so far.
        shooters: i64 = 0
        taken: i64 = 0
        for seat in board.seats:
            if seat.taken & self._moon:
                scorer = self._players[seat.number].scorer
                if shooters and shooters != scorer:
                    return situation.pick(cards)
                shooters, taken = scorer, taken | seat.taken
        if not shooters:
            return situation.pick_to_shoot(cards) if self.shooting & player.scorer else situation.pick(cards)

        last_needed = self._moon & (situation.hand | situation.unseen)
        is_one_card = not last_needed & (last_needed - 1)
        if winning & shooters and is_one_card and cards & last_needed and last_needed & board.suit < board.highest:
            # That card would complete the moon.
            if shooters & player.side:
                return last_needed
            cards = cards ^ last_needed or cards

        share = heuristic.worth(taken & self._moon) / self._moon_worth
        if shooters & player.bit:
            if self.shooting & shooters or heuristic.can_shoot(situation.hand, situation.unseen, share):
                return situation.pick_to_shoot(cards)
        elif not shooters & player.side:
            # A search that tries the moon must expect the others to see it coming.
            share = 1.0 if shooters & self.shooting else min(share, 1.0)
            situation.threat = max(0.0, heuristic.moon_threat + heuristic.moon_threat_growth * share)
            situation.shooter_plays_later = later_seats & shooters != 0
            situation.shooter_is_winning = winning & shooters != 0
        return situation.pick(cards)

    def play(self, board: EngineBoard, record: Record, secrets: Secrets, cards: int) -> Play:
        """The play of one of `cards` in the engine, where they may include jokers and a second deck's."""
        if cards & (cards - 1):
            jokers = cards >> 104 << 104
            if cards == jokers:
                return legal.PLAYS[secrets.seat][cards.bit_length() - 1]
            face = int(self.choose(board, board.read(record, secrets), faces(cards)))
            spends_joker = jokers and self._players[secrets.seat].situation.cost >= _JOKER_IS_WORTH
            cards = jokers if spends_joker else cards & (face | face << 52)
        return legal.PLAYS[secrets.seat][cards.bit_length() - 1]


@final
class PlayersPolicy(Policy):
    """The kernel's policy for a rollout. Of every 256 cards, it chooses `slips` at random."""

    def __init__(self, players: RolloutPlayers, slips: int, rng: random.Random) -> None:
        super().__init__(rng, _BYTES_AT_A_TIME)
        self._players = players
        self._slips: i64 = slips
        #: The card that the next playout begins with, or 0 to choose that one too.
        self.first_card: i64 = 0

    def choose(self, board: Board, seat: Seat, cards: i64) -> i64:
        if self.first_card:
            card, self.first_card = self.first_card, 0
            if card & cards:  # Otherwise it was the only legal card, and this is already a later turn.
                return card
        if self._slips and self.below(256) < self._slips:
            return self.any_of(cards)
        return self._players.choose(board, seat, cards)


def cards_to_pass(heuristic: Heuristic, hand: int, allowed: int, deck: int, size: int) -> list[int]:
    """`size` cards of `allowed`, starting with the one that `hand` is best rid of."""
    situation = Situation(heuristic)
    situation.unseen = faces(deck & ~hand)
    picked = []
    for _ in range(size):
        situation.hand = faces(hand)
        face = int(situation.pick_to_pass(faces(allowed)))
        cards = allowed & (face | face << 52) if face else allowed
        card = cards & -cards
        picked.append(card)
        hand ^= card
        allowed ^= card
    return picked
