"""A position in the play as a policy reads it, which is the same whether the kernel or the engine is playing."""

from __future__ import annotations

from typing import TYPE_CHECKING, final

from hearts._engine.play import queries, tricks, winner
from hearts._engine.record import NOBODY, Record, Round
from hearts._engine.secrets import Secrets, hand_of
from hearts._model.actions import Play
from hearts._rulesets.compiled_rules import CompiledRules
from hearts._simulation.masks import faces, shift_of

if TYPE_CHECKING:
    from mypy_extensions import i64


@final
class Seat:
    """One seat of a board. The seats form a ring in the order of play."""

    def __init__(self, number: i64) -> None:
        self.number: i64 = number
        #: A policy may read only the hand of the seat that it chooses for.
        self.hand: i64 = 0
        #: The cards of the tricks that it has won. The kernel adds the kitty only as a playout ends.
        self.taken: i64 = 0
        #: Every card of the suits that it has been seen to lack.
        self.voids: i64 = 0
        self.after: Seat | None = None
        #: For the kernel: the tricks won in the latest playout, and what each playout starts from.
        self.tricks_won: i64 = 0
        self.start_hand: i64 = 0
        self.start_taken: i64 = 0
        self.start_voids: i64 = 0


class Board:
    """The seats and the open trick, on machine words. The kernel updates its own, and `EngineBoard` reads a record."""

    def __init__(self, players: int) -> None:
        seats = [Seat(number) for number in range(players)]
        self.seats = seats
        #: Who led to the trick, and who is winning it. `winner` means nothing while `highest` is 0.
        self.leader = seats[0]
        self.winner = seats[0]
        #: The cards that the trick's winner takes so far, and the one that is winning, or 0.
        self.trick: i64 = 0
        self.highest: i64 = 0
        #: Every card of the suit led, or 0 before the lead, and the index of its two.
        self.suit: i64 = 0
        self.shift: i64 = 0

    def unseen_by(self, seat: Seat) -> i64:
        """The cards that the others may still play, for all that `seat` knows. It must be that seat's turn."""
        raise NotImplementedError

    def read_seats(self, record: Record) -> None:
        """Take the order of play and the captures from `record`. They change only between rounds of the table."""
        round_, seats, taken = record.play.round, self.seats, queries.taken(record, 0)
        for seat in seats:
            seat.after, seat.taken = seats[round_.next_seats[seat.number]], faces(taken[seat.number])
        self.leader = seats[round_.leader]

    def read_voids(self, record: Record, known: int) -> None:
        """Add the voids that `record` shows after its first `known` plays, which must be whole tricks."""
        so_far, compiled, piles = record.play, record.setup.compiled, record.play.round.piles
        # A void counts only since the seat last drew or picked up a card. Nobody discards before a draw in one trick.
        skipped = max(known, piles.draws[-1].plays_before) if piles.draws else known
        played, plays, cards, earlier = so_far.played, so_far.plays, so_far.cards, so_far.round.last_trick
        while (played & record.setup.in_play).bit_count() > skipped:
            played ^= cards
            suit = _suit_led(compiled, plays)
            if discards := cards & ~(suit | compiled.wild):
                picks_up = piles.kitty_taker if piles.has_buried and not played & compiled.kitty_claim else NOBODY
                for play in plays:
                    if play.card._mask & discards and play.seat != picks_up:
                        self.seats[play.seat].voids |= faces(suit)
            if earlier is None:
                break
            plays, cards, earlier = earlier.plays, earlier.cards, earlier.before

    def read_trick(self, record: Record) -> None:
        so_far = record.play
        best = winner.winning(record.setup.compiled, so_far.plays, so_far.suit)
        self.trick, self.suit = faces(so_far.cards | tricks.carried(so_far.round.last_trick)), faces(so_far.suit)
        self.shift, self.highest = shift_of(self.suit), 0
        if best is not None:
            self.highest, self.winner = faces(best.card._mask), self.seats[best.seat]


@final
class EngineBoard(Board):
    """Follows one line of play in the engine. It shows a second deck's cards as the first's, and no jokers."""

    def __init__(self, players: int) -> None:
        super().__init__(players)
        self._round: Round | None = None
        self._plays_read = 0
        self._unseen: i64 = 0

    def read(self, record: Record, secrets: Secrets) -> Seat:
        """Show the position to the seat whose turn it is, and return that seat."""
        if record.play.round is not self._round:
            self._read_round(record)
        self.read_trick(record)
        seat = self.seats[secrets.seat]
        seat.hand = faces(hand_of(record, secrets))
        self._unseen = faces(record.setup.in_play & ~(record.play.played | secrets.held | secrets.kitty))
        return seat

    def _read_round(self, record: Record) -> None:
        """Once a round will do, since a void shown later in it is that of a seat which has already played."""
        so_far = record.play
        if self._round is not None and self._round.piles is not so_far.round.piles:  # Cards may have joined a hand.
            self._plays_read = 0
            for seat in self.seats:
                seat.voids = 0
        self.read_seats(record)
        self.read_voids(record, self._plays_read)
        self._round = so_far.round
        self._plays_read = (so_far.played & ~so_far.cards & record.setup.in_play).bit_count()

    def unseen_by(self, seat: Seat) -> i64:
        return self._unseen


def _suit_led(compiled: CompiledRules, plays: tuple[Play, ...]) -> int:
    """After a joker is led, the next card sets the suit."""
    for play in plays:
        if suit := compiled.suit_of[play.card.index]:
            return suit
    return 0
