"""Deals the unseen cards for a search, leaning to the layouts in which the others' passes and plays made sense."""

from __future__ import annotations

import random
from typing import TYPE_CHECKING, Final, final

from hearts._ai.card_costs import ROW, Thumb, top
from hearts._engine.play import legal, queries, winner
from hearts._engine.record import NOBODY, Record
from hearts._engine.secrets import Hidden, Secrets
from hearts._inference.sampler import Sampler
from hearts._simulation.kernel import FACES, Policy, count

if TYPE_CHECKING:
    from mypy_extensions import i64

# By how much the odds fall that a seat holds a card which it would rather have played or passed. Not tuned.
_PLAINLY: Final = 0.12
_PROBABLY: Final = 0.45
_PERHAPS: Final = 0.75
#: Tried between one world and the next.
_SWAPS: Final = 24
#: A fresh layout costs as much as a few playouts, and swaps alone move far enough between two.
_WORLDS_PER_LAYOUT: Final = 4


@final
class _Holder:
    """Another seat, with the odds of its holding each card."""

    def __init__(self, seat: int, allowed: i64) -> None:
        self.seat = seat
        self.allowed: i64 = allowed
        self.cards: i64 = 0
        self.odds = [1.0] * 52

    def doubt(self, cards: i64, factor: float) -> None:
        while cards:
            card = cards & -cards
            cards ^= card
            self.odds[count(card - 1)] *= factor


@final
class Worlds:
    def __init__(self, record: Record, secrets: Secrets, thumb: Thumb, rng: random.Random) -> None:
        self._record, self._rng, self._thumb = record, rng, thumb
        self._sampler = Sampler(record, secrets)
        self._dice = Policy(rng, 1024)
        known, piles = self._sampler.known, record.play.round.piles
        #: Whether every unseen card is in a hand, so that `hands` says it all.
        self.are_hands_alone = not (record.setup.kitty_size or piles.stock_size or known.has_draws)
        self._first = self._sampler.hidden(rng)
        self._hands: list[int] = []
        self._drawn = 0
        self._holders: list[_Holder] = []
        if self.are_hands_alone and record.play.turn != NOBODY and not known.constraints and known.cards <= FACES:
            self._read_the_others(secrets)

    def _read_the_others(self, secrets: Secrets) -> None:
        record, known = self._record, self._sampler.known
        holders = []
        for seat in range(known.players):
            allowed = known.cards & ~record.play.played
            for case in known.cases:
                allowed &= case[seat]
            holders.append(_Holder(seat, allowed))
        for seat, cards in enumerate(secrets.received_from):
            self._read_pass(holders[seat], cards)
        for before, play in queries.turns(record):
            if play.seat != secrets.seat:
                self._read_play(holders[play.seat], before, play.card._mask)
        if known.players > 2:
            self._holders = [holder for holder in holders if holder.seat != secrets.seat]

    def _read_pass(self, holder: _Holder, cards: i64) -> None:
        """A seat passes from the top of a suit, and from its short suits."""
        for suit in self._thumb.suits:
            if row := cards >> suit.shift & ROW:
                holder.doubt((ROW & -(row & -row)) << suit.shift, _PROBABLY)
                holder.doubt(ROW << suit.shift, _PERHAPS)

    def _read_play(self, holder: _Holder, before: Record, card: i64) -> None:
        so_far, thumb = before.play, self._thumb
        suit: i64 = before.setup.compiled.suit_of[count(card - 1)] & FACES
        higher, lower = suit & -(2 * card), suit & (card - 1)
        heavy = thumb.heavy & ~(so_far.played & FACES)
        if not so_far.suit:
            if heavy & higher:
                holder.doubt(suit & -(heavy & higher & -(heavy & higher)), _PROBABLY)
            return
        if not card & so_far.suit:
            free: i64 = legal.playable(before, holder.seat, int(heavy | card))
            if not card & heavy:
                holder.doubt(free & heavy, _PLAINLY)
                holder.doubt(higher, _PROBABLY)
                for each in thumb.suits:
                    if row := heavy >> each.shift & ROW:
                        holder.doubt((ROW & -(2 * top(row))) << each.shift & ~card, _PROBABLY)
            return
        best = winner.winning(before.setup.compiled, so_far.plays, so_far.suit)
        highest: i64 = 0 if best is None else best.card._mask
        is_last = so_far.round.next_seats[holder.seat] == so_far.round.leader
        is_costly = thumb.worth(so_far.cards) > 0
        if card < highest:
            if not card & heavy:
                holder.doubt(higher & (highest - 1), _PROBABLY * _PERHAPS)
                holder.doubt(suit & heavy & (highest - 1), _PLAINLY)
            if is_last and not is_costly:
                holder.doubt(higher & ~heavy, _PERHAPS)
            return
        if is_last:
            holder.doubt(higher & ~heavy, _PROBABLY)
        if card & heavy or (not is_last and heavy & lower):
            holder.doubt(lower & ~heavy, _PLAINLY)
        elif is_costly:
            holder.doubt(lower & (highest - 1), _PROBABLY)

    def hands(self) -> list[int]:
        """Each seat's cards, with those that it has played. Only where `are_hands_alone`."""
        if not self._holders or self._drawn % _WORLDS_PER_LAYOUT == 0:
            self._hands = self._sampler.layout(self._rng)[0][: len(self._first.seats)]
            for holder in self._holders:
                holder.cards = self._hands[holder.seat] & ~self._record.play.played
            if self._holders:
                self._swap(_SWAPS)
        self._drawn += 1
        if not self._holders:
            return self._hands
        self._swap(_SWAPS)
        hands = self._hands.copy()
        for holder in self._holders:
            hands[holder.seat] = hands[holder.seat] & self._record.play.played | int(holder.cards)
        return hands

    def _swap(self, times: i64) -> None:
        """Steps of the Metropolis algorithm, each of which may swap two cards between two seats."""
        holders, dice = self._holders, self._dice
        size: i64 = len(holders)
        for _ in range(times):
            first = dice.below(size)
            one, other = holders[first], holders[(first + 1 + dice.below(size - 1)) % size]
            gives, takes = one.cards & other.allowed & one.allowed, other.cards & one.allowed & other.allowed
            if gives and takes:
                given, taken = dice.any_of(gives), dice.any_of(takes)
                out, back = count(given - 1), count(taken - 1)
                now, then = one.odds[out] * other.odds[back], one.odds[back] * other.odds[out]
                if then >= now or float(dice.below(256)) * now < 256.0 * then:
                    one.cards ^= given | taken
                    other.cards ^= given | taken

    def holding(self, hands: list[int]) -> Hidden:
        seats = tuple([Secrets(seat, hand, hand) for seat, hand in enumerate(hands)])
        return Hidden(seats, 0, (), self._first.chance)

    def hidden(self) -> Hidden:
        """A whole world, in any phase."""
        if self.are_hands_alone and self._record.play.turn != NOBODY:
            return self.holding(self.hands())
        return self._sampler.hidden(self._rng)
