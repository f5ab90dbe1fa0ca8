"""Plays ordinary hands out on machine words. A card is one bit, and no play makes an object.

It repeats what `_engine/play` does for one deck and one card from each seat to a trick. Property tests check that the
two agree.
"""

from __future__ import annotations

from typing import TYPE_CHECKING, final

from hearts._engine.record import NOBODY, Record
from hearts._engine.secrets import Hidden, hand_of
from hearts._simulation.bans import allowed, bans_for
from hearts._simulation.board import Board, Seat
from hearts._simulation.masks import ALL_RANKS, FACES, count, first_deck, shift_of
from hearts._simulation.policy import Policy

if TYPE_CHECKING:
    from mypy_extensions import i64


def accepts(record: Record) -> bool:
    """Whether the kernel plays the rest of this hand exactly as the engine does."""
    compiled = record.setup.compiled
    if record.play.turn == NOBODY or compiled.asks_each_turn or compiled.draws_to_follow:
        return False
    if compiled.round_rules or compiled.winner_rules or compiled.ends_once_captured:
        return False
    if record.play.round.piles.kitty_size and compiled.kitty_exchanged and compiled.kitty_claim:
        return False
    return not compiled.table.deck.mask & (compiled.wild | ~FACES)


@final
class _TrickSlot:
    """Keeps the cards of one trick of the latest playout, and links to the next."""

    def __init__(self, after: _TrickSlot | None) -> None:
        self.cards: i64 = 0
        self.after = after


@final
class Kernel(Board):
    """A hand that the kernel supports (see `accepts`), ready to be played out from one position again and again."""

    def __init__(self, record: Record, hidden: Hidden) -> None:
        super().__init__(len(hidden.seats))
        setup, so_far, piles = record.setup, record.play, record.play.round.piles
        last_trick = so_far.round.last_trick
        first_bans, later_bans = bans_for(setup.restrictions, setup.starts_broken)
        stock = [card._mask for card in hidden.stock[len(piles.draws) :]]
        slot = None
        for _ in range(count(hand_of(record, hidden.seats[so_far.turn])) + len(stock) // len(self.seats)):
            slot = _TrickSlot(slot)

        self._slots = slot
        self._in_play: i64 = setup.in_play
        self._stock = stock
        self._kitty: i64 = hidden.kitty
        self._kitty_claim: i64 = first_deck(setup.compiled.kitty_claim)
        self._later_bans = later_bans
        # These change as a playout goes. The open trick joins the played cards when it ends.
        self._played: i64 = 0
        self._kitty_taker: Seat | None = None
        # Each playout starts from these.
        self._start_bans = first_bans if setup.starts_whole and last_trick is None else later_bans
        self._start_played: i64 = so_far.played
        self._start_suits_led: i64 = 0 if last_trick is None else first_deck(last_trick.suits_led)
        self._start_kitty_taker = None if piles.kitty_taker == NOBODY else self.seats[piles.kitty_taker]
        self._start_turn = self.seats[so_far.turn]
        self._start_leader = self.seats[so_far.round.leader]
        self._start_winner = self._start_leader
        self._start_trick: i64 = so_far.cards
        self._start_suit: i64 = first_deck(so_far.suit)
        self._start_highest: i64 = 0

        self.read_seats(record)
        self.read_trick(record)
        self._start_winner, self._start_highest = self.winner, self.highest
        for seat in self.seats:
            seat.start_hand = hand_of(record, hidden.seats[seat.number])
            seat.start_taken = seat.taken

    def recall_voids(self, record: Record) -> None:
        """Before any playout, have each start with the voids that `record` shows. A random policy can do without."""
        self.read_voids(record, 0)
        for seat in self.seats:
            seat.start_voids = seat.voids

    def redeal(self, hands: list[int]) -> None:
        """Start later playouts from other hands. Any cards in them that have been played are left out."""
        for seat in self.seats:
            hand: i64 = hands[seat.number]
            seat.start_hand = hand & ~self._start_played

    def unseen_by(self, seat: Seat) -> i64:
        seen = self._played | self.trick | seat.hand
        return self._in_play & ~(seen | self._kitty if seat is self._kitty_taker else seen)

    def play_out(self, policy: Policy) -> None:
        """Play from the start to the last trick, and leave in each seat what it took."""
        for each in self.seats:
            each.hand, each.taken, each.voids = each.start_hand, each.start_taken, each.start_voids
            each.tricks_won = 0
        self.trick, self.suit, self._played = self._start_trick, self._start_suit, self._start_played
        self.shift, self.highest = shift_of(self.suit), self._start_highest
        self.leader, self.winner, self._kitty_taker = self._start_leader, self._start_winner, self._start_kitty_taker
        seat, bans, suits_led, slot = self._start_turn, self._start_bans, self._start_suits_led, self._slots
        drawn: i64 = 0
        while slot is not None:
            suit = self.suit
            while True:
                if cards := seat.hand & suit:
                    ban = bans.follow
                elif suit:
                    cards, ban = seat.hand, bans.discard
                    seat.voids |= suit
                else:
                    cards, ban = seat.hand, bans.lead
                if ban is not None:
                    cards = allowed(cards, ban, self._played | self.trick, self.trick, suits_led)
                card = policy.choose(self, seat, cards) if cards & (cards - 1) else cards
                seat.hand ^= card
                self.trick |= card
                if not suit:
                    self.shift = shift_of(card)
                    suit = self.suit = ALL_RANKS << self.shift
                if card & suit > self.highest:
                    self.highest, self.winner = card, seat
                assert seat.after is not None
                seat = seat.after
                if seat is self.leader:
                    break
            self._played |= self.trick
            seat = self.leader = self.winner
            seat.taken |= self.trick
            seat.tricks_won += 1
            slot.cards, slot = self.trick, slot.after
            if self._kitty and self._kitty_taker is None and (slot is None or self.trick & self._kitty_claim):
                self._kitty_taker = seat
            if drawn < len(self._stock):
                drawn = self._each_draws(seat, drawn)
            bans = self._later_bans
            suits_led |= suit
            self.trick, self.suit, self.highest = 0, 0, 0
        if self._kitty_taker is not None:
            self._kitty_taker.taken |= self._kitty

    def _each_draws(self, seat: Seat, drawn: i64) -> i64:
        """Each seat draws a card, from `seat` on. Returns how many have then been drawn in this playout."""
        for _ in self.seats:
            seat.hand |= self._stock[drawn]
            seat.voids = 0
            drawn += 1
            assert seat.after is not None
            seat = seat.after
        return drawn

    def tricks(self) -> list[int]:
        """The cards of each trick of the latest playout."""
        found: list[int] = []
        slot = self._slots
        while slot is not None:
            found.append(slot.cards)
            slot = slot.after
        return found
