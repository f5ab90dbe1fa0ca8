"""The kernel in a form that can be searched: a hand on machine integers, whose plays can be taken back.

It plays the hands that the kernel supports (see `kernel.accepts`), with their restrictions as the kernel's `Bans`.
"""

from __future__ import annotations

from collections.abc import Hashable
from typing import TYPE_CHECKING, Final, final

from hearts._engine.record import Record
from hearts._engine.secrets import Hidden, hand_of
from hearts._simulation.bans import Bans, allowed, bans_for
from hearts._simulation.masks import ALL_RANKS, FACES, shift_of, top
from hearts._solver.suits import SuitPatterns

if TYPE_CHECKING:
    from mypy_extensions import i64

#: Set in the keys of the relaxed game (see `kernel_search`), above the suits, the suits led and the leader.
_RELAXED_KEY: Final = 1 << 60


def highest(cards: i64) -> i64:
    """The highest of `cards`, which are of one suit."""
    shift = shift_of(cards)
    return top(cards >> shift) << shift


@final
class SearchSeat:
    """A seat and its cards. `before` and `after` link the seats into a ring, in the order of play."""

    __slots__ = ("after", "before", "hand", "held", "is_ours", "number", "scorer")

    def __init__(self, number: i64, scorer: int, is_ours: bool) -> None:
        self.number: i64 = number
        self.scorer = scorer
        self.is_ours = is_ours
        self.hand: i64 = 0
        self.held: i64 = 0  # its hand, and the cards that it has played
        self.before: SearchSeat = self
        self.after: SearchSeat = self


@final
class TrickToReopen:
    """What `SearchBoard.reopen_trick` puts back."""

    __slots__ = ("bans", "cards", "kitty", "leader", "suit", "suits_led")

    def __init__(self, board: SearchBoard) -> None:
        self.leader: SearchSeat = board.leader
        self.cards: i64 = board.trick
        self.suit: i64 = board.suit
        self.suits_led: i64 = board.suits_led
        self.kitty: i64 = board.kitty
        self.bans: Bans = board.bans


@final
class SearchBoard:
    """One deal, searched for one side. `load` sets it to any position in which the seats have held the same cards."""

    def __init__(self, record: Record, hidden: Hidden, side: list[int], masks: list[int]) -> None:
        """The rules tell two cards apart only if one of `masks` does."""
        setup, compiled = record.setup, record.setup.compiled
        scorer_of = {seat: scorer for scorer, seats in enumerate(compiled.scorers) for seat in seats}
        self.seats = [SearchSeat(seat, scorer_of[seat], seat in side) for seat in range(len(hidden.seats))]
        for seat in self.seats:
            seat.held = hidden.seats[seat.number].held
            seat.after = self.seats[compiled.next_seats[seat.number]]
            seat.after.before = seat
        self._first_bans, self._later_bans = bans_for(setup.restrictions, setup.starts_broken)
        self._kitty_claim: i64 = compiled.kitty_claim & FACES
        self._stock = [card._mask for card in hidden.stock[len(record.play.round.piles.draws) :]]
        #: The suits' patterns need every card to have an owner, so they are not used with a stock.
        self.has_stock = bool(self._stock)
        later = self._later_bans
        self._is_free_to_duck = not self.has_stock and later.follow is None and later.discard is None
        self._patterns = SuitPatterns([int(seat.held) for seat in self.seats], side, masks)
        self.ours: i64 = self._patterns.ours
        #: Where a run of equivalent cards must start: the twos, and each card that a rule tells from the one below it.
        self._edges: i64 = 1 | 1 << 13 | 1 << 26 | 1 << 39
        for mask in masks:
            self._edges |= (mask ^ (mask << 1)) & FACES
        #: The suits in which a lead lifts a restriction.
        self._leads_that_lift: i64 = 0
        for _, restrictions in setup.restrictions.by_rule:
            for restriction in restrictions:
                if restriction.source.until_suit_led:
                    self._leads_that_lift |= restriction.banned & FACES

        self.turn = self.leader = self.seats[0]
        self.trick: i64 = 0
        self.suit: i64 = 0  # every card of the suit led, or 0 before the lead
        self.played: i64 = 0  # to finished tricks
        self.live: i64 = 0  # in the hands, the stock or the trick on the table
        self.suits_led: i64 = 0
        self.kitty: i64 = 0  # until it is claimed
        self.bans = self._later_bans
        self._drawn: i64 = 0

    def is_for(self, hidden: Hidden) -> bool:
        """Whether `hidden` is this board's deal."""
        return all(seat.held == hidden.seats[seat.number].held for seat in self.seats)

    def load(self, record: Record, hidden: Hidden) -> None:
        so_far, last = record.play, record.play.round.last_trick
        self.turn, self.leader = self.seats[so_far.turn], self.seats[so_far.round.leader]
        self.trick, self.suit, self.played = so_far.cards, so_far.suit & FACES, so_far.played & ~so_far.cards
        self.suits_led = 0 if last is None else last.suits_led & FACES
        self.kitty = hidden.kitty if so_far.round.piles.kitty_size else 0
        self.bans = self._first_bans if record.setup.starts_whole and last is None else self._later_bans
        self.live = so_far.cards + sum(self._stock)
        for seat in self.seats:
            seat.hand = hand_of(record, hidden.seats[seat.number])
            self.live |= seat.hand

    def legal(self) -> i64:
        cards = self.turn.hand & self.suit
        if cards:
            ban = self.bans.follow
        else:
            cards, ban = self.turn.hand, self.bans.discard if self.suit else self.bans.lead
        return cards if ban is None else allowed(cards, ban, self.played | self.trick, self.trick, self.suits_led)

    def distinct(self, cards: i64, relaxed: bool) -> i64:
        """One of `cards` from each run of equivalent ones: alike to the rules, and with no live card between them."""
        between = self.live & ~self.trick
        if relaxed and not self.turn.is_ours:
            between = self.live & self.ours
        elif self.suit:
            between |= highest(self.trick & self.suit)
        # The addition carries a bit up from each card, through the ranks that do not count, to the next that does.
        gaps = FACES & ~(between | cards | self._edges)
        return cards & ~(((cards << 1) + gaps) & ~self._edges)

    def push(self, card: i64) -> None:
        """Play `card`. The trick is complete when the turn is back with the leader."""
        self.turn.hand ^= card
        self.trick |= card
        if not self.suit:
            self.suit = ALL_RANKS << shift_of(card)
        self.turn = self.turn.after

    def pop(self, card: i64) -> None:
        self.turn = self.turn.before
        self.turn.hand |= card
        self.trick ^= card
        if not self.trick:
            self.suit = 0

    def holder(self, card: i64) -> SearchSeat:
        seat = self.leader
        while not seat.held & card:
            seat = seat.after
        return seat

    def captured(self) -> i64:
        """What the winner of the complete trick gets."""
        if self.kitty and (self.trick & self._kitty_claim or self.live == self.trick):
            return self.trick | self.kitty
        return self.trick

    def finish_trick(self, winner: SearchSeat) -> TrickToReopen:
        """Clear the complete trick away, and give `winner` the lead."""
        finished = TrickToReopen(self)
        if self.kitty:
            self.kitty &= ~self.captured()
        self.played |= self.trick
        self.live ^= self.trick
        self.suits_led |= self.suit
        self.trick, self.suit, self.bans = 0, 0, self._later_bans
        self.turn = self.leader = winner
        if self.has_stock:
            self._toggle_draws()
            self._drawn += len(self.seats)
        return finished

    def reopen_trick(self, finished: TrickToReopen) -> None:
        if self.has_stock:
            self._drawn -= len(self.seats)
            self._toggle_draws()
        self.turn = self.leader = finished.leader
        self.trick, self.suit, self.bans = finished.cards, finished.suit, finished.bans
        self.suits_led, self.kitty = finished.suits_led, finished.kitty
        self.played ^= self.trick
        self.live |= self.trick

    def _toggle_draws(self) -> None:
        """Each seat draws its next card, from the leader on, or gives it back."""
        seat = self.leader
        for card in self._stock[self._drawn : self._drawn + len(self.seats)]:
            seat.hand ^= card
            seat.held ^= card
            if seat.is_ours:
                self.ours ^= card
            seat = seat.after

    def key(self, relaxed: bool) -> Hashable:
        """Between tricks: equal for positions in which the same play is left, apart from the cards' actual ranks.

        It counts the live cards of each kind, so it also tells which restrictions a played card has lifted, and
        whether the kitty has been claimed.
        """
        lifted = self.suits_led & self._leads_that_lift
        if self.has_stock:
            return self.leader.number, lifted, *[int(seat.hand) for seat in self.seats]
        key = self._patterns.key(self.live, relaxed) | self.leader.number << 56
        if lifted:
            for number in range(4):
                if (lifted >> 13 * number) & ALL_RANKS:
                    key |= 1 << (52 + number)
        return key | _RELAXED_KEY if relaxed else key

    def side_can_duck(self) -> bool:
        """With an opponent to lead: true only if the side can lose every trick to come."""
        if not self._is_free_to_duck:
            return False
        return self._patterns.side_can_duck(self.live)
