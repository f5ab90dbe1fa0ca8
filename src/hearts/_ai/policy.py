"""Plays cards by rule of thumb, in the kernel and in the engine. Both fill in an `Outlook` with what the seat knows."""

from __future__ import annotations

import random
from typing import TYPE_CHECKING, Final, final

from hearts._ai.card_costs import Outlook, Thumb, faces
from hearts._engine.play import legal, queries, winner
from hearts._engine.record import FinishedTrick, Record
from hearts._model.actions import Play
from hearts._rulesets.compiled_rules import CompiledRules
from hearts._simulation.kernel import Kernel, Policy, Seat, count

if TYPE_CHECKING:
    from mypy_extensions import i64

_BYTES_AT_A_TIME: Final = 1024
#: A card that cannot win is kept until every other would cost this much.
_WILD_IS_WORTH: Final = 1.0


@final
class _Player:
    def __init__(self, seat: int, compiled: CompiledRules, thumb: Thumb) -> None:
        self.outlook = Outlook(thumb)
        #: Sets of seats, one bit each.
        self.bit: i64 = 1 << seat
        self.side: i64 = sum([1 << each for side in compiled.sides if seat in side for each in side])
        self.scorer: i64 = sum([1 << each for seats in compiled.scorers if seat in seats for each in seats])
        self.has_partner = self.side != 1 << seat
        #: The suits in which it has shown out.
        self.voids: i64 = 0
        self.first_voids: i64 = 0
        self.after = self


@final
class ThumbPlayers:
    """Every seat's rules of thumb, and what all have seen of the hand."""

    def __init__(self, compiled: CompiledRules, thumbs: list[Thumb]) -> None:
        self.compiled = compiled
        self.seats = [_Player(seat, compiled, thumb) for seat, thumb in enumerate(thumbs)]
        for seat, after in enumerate(compiled.next_seats):
            self.seats[seat].after = self.seats[after]
        self.moon: i64 = thumbs[0].moon
        #: The seats that shoot for as long as they can, however their hands look.
        self.shooting: i64 = 0
        #: The seats that have taken any card of the moon. If they are one scorer: its seats, and its share of the moon.
        self._takers: i64 = 0
        self._shooters: i64 = 0
        self._share = 0.0
        self._thumb = thumbs[0]
        self._moon_worth = max(1.0, self._thumb.worth(self.moon))
        self._read_up_to: FinishedTrick | None = None

    def forget_captures(self) -> None:
        self._takers, self._shooters, self._share = 0, 0, 0.0

    def note_captures(self, seat: i64, cards: i64) -> None:
        if cards & self.moon:
            one: i64 = 1
            self._takers |= one << seat
            scorer = self.seats[seat].scorer
            self._shooters = 0 if self._takers & ~scorer else scorer
            self._share += self._thumb.worth(cards & self.moon) / self._moon_worth

    def minds_who_wins(self, player: _Player) -> bool:
        return player.has_partner or self._shooters != 0

    def pick(self, player: _Player, cards: i64, winning: i64) -> i64:
        """Finish filling in the player's outlook, and ask it. `winning` has the bit of the seat that is, if any."""
        outlook, other = player.outlook, player.after
        voids: i64 = 0
        behind: i64 = 0
        for _ in range(outlook.behind):
            voids |= other.voids
            behind |= other.bit
            other = other.after
        outlook.voids = voids
        outlook.partner_is_winning = winning & player.side != 0
        outlook.alarm = 0.0
        if self.moon and not self._takers & ~player.scorer:
            can_run = self._takers != 0 and outlook.thumb.can_run(outlook.hand, outlook.unseen, self._share)
            if can_run or self.shooting & player.scorer:
                return outlook.pick_to_shoot(cards)
        elif self._shooters and not self._shooters & player.side:
            # A search that tries the moon must expect the others to see it coming.
            share = 1.0 if self._shooters & self.shooting else min(self._share, 1.0)
            outlook.alarm = max(0.0, outlook.thumb.wary + outlook.thumb.alarm * share)
            outlook.shooter_is_behind = behind & self._shooters != 0
            outlook.shooter_is_winning = winning & self._shooters != 0
        return outlook.pick(cards)

    def read(self, record: Record) -> None:
        """Take in all that `record` shows."""
        for player in self.seats:
            player.voids = 0
        position = record.setup.position
        if position is not None and faces(position.out_of_play.mask) & self.moon:
            self.moon = 0
        self._read_up_to = None
        self._read_captures(record)
        self._catch_up(record)
        for player in self.seats:
            player.first_voids = player.voids

    def _read_captures(self, record: Record) -> None:
        self.forget_captures()
        for seat, cards in enumerate(queries.taken(record, 0)):
            self.note_captures(seat, faces(cards))

    def _catch_up(self, record: Record) -> None:
        trick = last = record.play.round.last_trick
        if last is not self._read_up_to:
            self._read_captures(record)
        # A seat that draws may hold the suit again.
        if not record.play.round.piles.stock_size:
            self._read_voids(record.play.plays)
            while trick is not None and trick is not self._read_up_to:
                self._read_voids(trick.plays)
                trick = trick.before
        self._read_up_to = last

    def _read_voids(self, plays: tuple[Play, ...]) -> None:
        suit = 0
        for play in plays:
            index: int = play.card.index
            suit = suit or self.compiled.suit_of[index]
            if not (suit | self.compiled.wild) >> index & 1:
                self.seats[play.seat].voids |= faces(suit)

    def play(self, record: Record, hand: int) -> Play:
        """The play of the seat whose turn it is in the engine. `record` follows on from the one last read."""
        seat = record.play.turn
        cards = legal.playable(record, seat, hand)
        if cards & (cards - 1):
            wild = cards >> 104 << 104
            if cards != wild:
                face = int(self._pick_in_engine(record, hand, faces(cards)))
                if not wild or self.seats[seat].outlook.cost < _WILD_IS_WORTH:
                    wild = cards & (face | face << 52)
            cards = wild
        return legal.PLAYS[seat][cards.bit_length() - 1]

    def _pick_in_engine(self, record: Record, hand: int, cards: i64) -> i64:
        self._catch_up(record)
        so_far, round_ = record.play, record.play.round
        player, best = self.seats[so_far.turn], winner.winning(self.compiled, so_far.plays, so_far.suit)
        outlook = player.outlook
        outlook.hand, outlook.unseen = faces(hand), faces(record.setup.in_play & ~so_far.played & ~hand)
        outlook.suit, outlook.trick = faces(so_far.suit), faces(so_far.cards | queries.carried(record))
        outlook.highest = 0 if best is None else faces(best.card._mask)
        outlook.behind, seat = 0, round_.next_seats[so_far.turn]
        while seat != round_.leader:
            outlook.behind, seat = outlook.behind + 1, round_.next_seats[seat]
        return self.pick(player, cards, 0 if best is None else 1 << best.seat)


@final
class ThumbPolicy(Policy):
    """Chooses the kernel's cards. `slips` in 256 of them are left to chance."""

    def __init__(self, players: ThumbPlayers, record: Record, slips: int, rng: random.Random) -> None:
        super().__init__(rng, _BYTES_AT_A_TIME)
        players.read(record)
        best = winner.winning(players.compiled, record.play.plays, record.play.suit)
        self.players = players
        self._slips: i64 = slips
        self._live: i64 = faces(record.setup.in_play)
        self._others: i64 = len(players.seats) - 1
        self._first_winning: i64 = 0 if best is None else 1 << best.seat
        self._opening: i64 = 0
        self._finished: i64 = -1

    def start(self, opening: i64) -> None:
        """Get ready for a playout whose first choice is `opening`, unless that is 0."""
        self._opening, self._finished = opening, -1
        for player in self.players.seats:
            player.voids = player.first_voids

    def choose(self, kernel: Kernel, seat: Seat, cards: i64) -> i64:
        players = self.players
        player = players.seats[seat.number]
        if not cards & kernel.suit:
            player.voids |= kernel.suit
        if self._opening:
            card, self._opening = self._opening, 0
            if card & cards:  # If it was forced, this is already a later turn.
                return card
        if self._slips and self.below(256) < self._slips:
            return self.any_of(cards)
        if self._finished != kernel.played ^ kernel.trick:
            self._finished = kernel.played ^ kernel.trick
            players.forget_captures()
            for each in kernel.seats:
                players.note_captures(each.number, each.taken)
        outlook = player.outlook
        outlook.hand, outlook.unseen = seat.hand, self._live & ~(kernel.played | seat.hand)
        outlook.suit, outlook.highest, outlook.trick = kernel.suit, kernel.highest, kernel.trick
        outlook.behind = self._others - count(kernel.trick)
        return players.pick(player, cards, self._winning(kernel) if players.minds_who_wins(player) else 0)

    def _winning(self, kernel: Kernel) -> i64:
        if not kernel.highest:
            return 0
        one: i64 = 1
        for each in kernel.seats:
            if each.first_hand & kernel.highest:
                return one << each.number
        return self._first_winning


def to_pass(thumb: Thumb, hand: int, allowed: int, deck: int, size: int) -> list[int]:
    """`size` cards of `allowed`, the most dangerous first."""
    outlook = Outlook(thumb)
    outlook.unseen = faces(deck & ~hand)
    picked = []
    for _ in range(size):
        outlook.hand = faces(hand)
        face = int(outlook.pick_to_pass(faces(allowed)))
        cards = allowed & (face | face << 52) if face else allowed
        card = cards & -cards
        picked.append(card)
        hand ^= card
        allowed ^= card
    return picked
