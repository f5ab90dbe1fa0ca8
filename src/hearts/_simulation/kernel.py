"""Plays ordinary hands out on machine integers. A card is one bit, and no play makes an object.

It repeats what `_engine/play` does for one deck and one card each a trick, and property tests hold the two together.
mypyc compiles `i64` to a machine word. In the pure build the annotations do nothing, and the results are the same.
"""

from __future__ import annotations

import functools
import random
from typing import TYPE_CHECKING, Final, final

from hearts._engine.play import queries, winner
from hearts._engine.record import NOBODY, Record
from hearts._engine.secrets import Hidden, hand_of
from hearts._rulesets.restrictions import DISCARD, FOLLOW, LEAD, CompiledRestriction, RestrictionSet

if TYPE_CHECKING:
    from mypy_extensions import i64

_CLUBS: Final = 0x1FFF
_DIAMONDS: Final = _CLUBS << 13
_HEARTS: Final = _CLUBS << 26
_SPADES: Final = _CLUBS << 39
FACES: Final = (1 << 52) - 1
_MOST_BYTES: Final = 4096


def _holdings() -> list[bytes]:
    """For each mask of one suit, its ranks from 0."""
    holdings = [b""]
    for rank in range(13):
        holdings += [ranks + bytes([rank]) for ranks in holdings]
    return holdings


#: Sixteen bytes for each mask of one suit: its ranks, and last how many they are.
_HOLDINGS: Final = b"".join([ranks.ljust(15, b"\0") + bytes([len(ranks)]) for ranks in _holdings()])
#: The counts again, where they lie closer together.
SIZES: Final = _HOLDINGS[15::16]
#: For each bound, how many of a byte's 256 values must be thrown away for the rest to divide evenly.
_SPARE: Final = bytes([256 % max(bound, 1) for bound in range(257)])


def count(cards: i64) -> i64:
    clubs: i64 = SIZES[cards & _CLUBS]
    diamonds: i64 = SIZES[cards >> 13 & _CLUBS]
    hearts: i64 = SIZES[cards >> 26 & _CLUBS]
    spades: i64 = SIZES[cards >> 39]
    return clubs + diamonds + hearts + spades


def _word(cards: int) -> i64:
    """A rule may name cards that are not in this deck."""
    return cards & FACES


def accepts(record: Record) -> bool:
    """Whether the kernel plays the rest of this hand exactly as the engine does."""
    compiled = record.setup.compiled
    if record.play.turn == NOBODY or compiled.asks_each_turn or compiled.draws_to_follow:
        return False
    if compiled.round_rules or compiled.winner_rules or compiled.ends_once_captured:
        return False
    return not compiled.table.deck.mask & (compiled.wild | ~FACES)


@final
class Seat:
    """One of a ring, in the order of play."""

    def __init__(self, number: i64, hand: i64, taken: i64) -> None:
        self.number: i64 = number
        self.hand: i64 = hand
        self.taken: i64 = taken
        self.tricks_won: i64 = 0  # in this playout alone
        self.first_hand: i64 = hand
        self.first_taken: i64 = taken
        self.after: Seat | None = None


@final
class _Ban:
    """A `Limit`, linked to the next that applies."""

    def __init__(self, restriction: CompiledRestriction, after: _Ban | None) -> None:
        self.allowed: i64 = _word(~restriction.banned)
        self.holding: i64 = _word(restriction.holding)
        self.until_suit_led: i64 = _word(restriction.banned) if restriction.source.until_suit_led else 0
        self.until: i64 = _word(restriction.until)
        self.trick_has: i64 = _word(restriction.trick_has)
        self.after = after


@final
class _Bans:
    def __init__(self, restrictions: RestrictionSet, first_trick: bool, starts_broken: bool) -> None:
        self.lead = _linked(restrictions.on(LEAD, first_trick, 0), starts_broken)
        self.follow = _linked(restrictions.on(FOLLOW, first_trick, 0), starts_broken)
        self.discard = _linked(restrictions.on(DISCARD, first_trick, 0), starts_broken)


def _linked(restrictions: list[CompiledRestriction], starts_broken: bool) -> _Ban | None:
    ban = None
    for restriction in reversed(restrictions):
        if not (restriction.until_broken and starts_broken) and (
            _word(restriction.trick_has) or not restriction.trick_has
        ):
            ban = _Ban(restriction, ban)
    return ban


@functools.lru_cache(maxsize=16)
def _bans_for(restrictions: RestrictionSet, starts_broken: bool) -> tuple[_Bans, _Bans]:
    """On the first trick, and on later ones."""
    return _Bans(restrictions, True, starts_broken), _Bans(restrictions, False, starts_broken)


@final
class _Slot:
    """Keeps the cards of one trick of the latest playout."""

    def __init__(self, after: _Slot | None) -> None:
        self.cards: i64 = 0
        self.after = after


class Policy:
    """Chooses each card of a playout. This one chooses uniformly, and a subclass can play by rules of thumb."""

    def __init__(self, rng: random.Random, choices: int) -> None:
        """`choices` is about how many there will be."""
        self._rng = rng
        self._size: i64 = min(choices + 1, _MOST_BYTES)
        self._bytes = b""
        self._left: i64 = 0

    def choose(self, kernel: Kernel, seat: Seat, cards: i64) -> i64:
        """One of `cards`, which are two or more that `seat` may play to the kernel's trick."""
        if not cards & kernel.suit:
            return self.any_of(cards)
        row = cards >> kernel.shift << 4
        rank: i64 = _HOLDINGS[row + self.below(_HOLDINGS[row + 15])]
        return (kernel.suit & -kernel.suit) << rank

    def below(self, bound: i64) -> i64:
        """One of 0 to `bound` - 1, where `bound` is 256 at most."""
        while True:
            if not self._left:
                self._bytes, self._left = self._rng.randbytes(self._size), self._size
            self._left -= 1
            byte: i64 = self._bytes[self._left]
            spare: i64 = _SPARE[bound]
            if byte * bound & 255 >= spare:
                return byte * bound >> 8

    def any_of(self, cards: i64) -> i64:
        clubs: i64 = SIZES[cards & _CLUBS]
        diamonds: i64 = SIZES[cards >> 13 & _CLUBS]
        hearts: i64 = SIZES[cards >> 26 & _CLUBS]
        spades: i64 = SIZES[cards >> 39]
        place = self.below(clubs + diamonds + hearts + spades)
        # Find the suit without a branch, which the processor could not predict. Each `past` is 0, or all ones.
        past = (clubs + diamonds - 1 - place) >> 8
        place -= (clubs + diamonds) & past
        shift = 26 & past
        lower = clubs ^ ((clubs ^ hearts) & past)
        past = (lower - 1 - place) >> 8
        shift += 13 & past
        rank: i64 = _HOLDINGS[((cards >> shift & _CLUBS) << 4) + place - (lower & past)]
        one: i64 = 1
        return one << (shift + rank)


@final
class Kernel:
    """A hand that `accepts` lets by, ready to be played out again and again."""

    def __init__(self, record: Record, hidden: Hidden) -> None:
        setup, so_far, piles = record.setup, record.play, record.play.round.piles
        taken = queries.taken(record, hidden.kitty)
        seats = [Seat(own.seat, hand_of(record, own), taken[own.seat]) for own in hidden.seats]
        for number, after in enumerate(setup.compiled.next_seats):
            seats[number].after = seats[after]
        first, later = _bans_for(setup.restrictions, setup.starts_broken)
        stock = [card._mask for card in hidden.stock[len(piles.draws) :]]
        slot = None
        for _ in range(count(seats[so_far.turn].hand) + len(stock) // len(seats)):
            slot = _Slot(slot)

        self.seats = seats
        #: As a playout goes: the cards of the trick, of its suit (0 before the lead), and all that have been played.
        self.trick: i64 = 0
        self.suit: i64 = 0
        self.played: i64 = 0
        #: The suits led to the tricks that have been finished.
        self.suits_led: i64 = 0
        #: The index of the lowest card of that suit.
        self.shift: i64 = 0
        #: The card that is winning the trick, or 0.
        self.highest: i64 = 0
        self._first_trick: i64 = so_far.cards
        self._first_suit: i64 = _word(so_far.suit)
        self._first_played: i64 = so_far.played
        self._turn, self._leader = seats[so_far.turn], seats[so_far.round.leader]
        best, last = winner.winning(setup.compiled, so_far.plays, so_far.suit), so_far.round.last_trick
        self._winning = seats[0 if best is None else best.seat]
        self._first_suits_led: i64 = 0 if last is None else _word(last.suits_led)
        self._first_highest: i64 = 0 if best is None else best.card._mask
        self._first_bans = first if setup.starts_whole and last is None else later
        self._later_bans = later
        self._stock = stock
        self._kitty: i64 = hidden.kitty if piles.kitty_size else 0
        self._kitty_claim: i64 = _word(setup.compiled.kitty_claim)
        self._slots = slot

    def play_out(self, policy: Policy) -> None:
        """Play from the start to the last trick, and leave in each seat what it took."""
        for each in self.seats:
            each.hand, each.taken, each.tricks_won = each.first_hand, each.first_taken, 0
        self.trick, self.suit, self.played = self._first_trick, self._first_suit, self._first_played
        self.suits_led = self._first_suits_led
        self.shift, self.highest = _shift_of(self.suit), self._first_highest
        seat, leader, taker = self._turn, self._leader, self._winning
        bans, kitty, slot = self._first_bans, self._kitty, self._slots
        drawn: i64 = 0
        while slot is not None:
            while True:
                cards = seat.hand & self.suit
                if not cards:
                    cards = self._allowed(seat.hand, bans.discard if self.suit else bans.lead)
                elif bans.follow is not None:
                    cards = self._allowed(cards, bans.follow)
                card = policy.choose(self, seat, cards) if cards & (cards - 1) else cards
                seat.hand ^= card
                self.trick |= card
                self.played |= card
                if not self.suit:
                    self.shift = _shift_of(card)
                    self.suit = _CLUBS << self.shift
                if card & self.suit > self.highest:
                    self.highest, taker = card, seat
                assert seat.after is not None
                seat = seat.after
                if seat is leader:
                    break
            taker.taken |= self.trick
            taker.tricks_won += 1
            slot.cards, slot = self.trick, slot.after
            if kitty and (slot is None or self.trick & self._kitty_claim):
                taker.taken |= kitty
                kitty = 0
            if drawn < len(self._stock):
                drawn = self._each_draws(taker, drawn)
            seat, leader, bans = taker, taker, self._later_bans
            self.suits_led |= self.suit
            self.trick, self.suit, self.highest = 0, 0, 0

    def _allowed(self, hand: i64, ban: _Ban | None) -> i64:
        while ban is not None:
            if not self.played & ban.until and (not ban.trick_has or self.trick & ban.trick_has):
                freed = ban.until_suit_led & self.suits_led
                if hand & (ban.holding | freed) and hand & (ban.allowed | freed):
                    hand &= ban.allowed | freed
            ban = ban.after
        return hand

    def _each_draws(self, seat: Seat, drawn: i64) -> i64:
        for _ in self.seats:
            seat.hand |= self._stock[drawn]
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


def _shift_of(cards: i64) -> i64:
    """Where the suit of `cards` begins."""
    upper: i64 = 26 if cards & (_HEARTS | _SPADES) else 0
    return upper + 13 if cards & (_DIAMONDS | _SPADES) else upper
