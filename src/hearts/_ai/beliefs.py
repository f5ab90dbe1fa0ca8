"""Deals the unseen cards for a search, favouring the layouts in which the other seats' passes and plays made sense.

It draws a uniform layout from the sampler, and then swaps cards between hands by the Metropolis algorithm, so that
each layout comes about as often as the product of its `card_odds`.
"""

from __future__ import annotations

import random
from typing import TYPE_CHECKING, Final, final

from hearts._ai.card_odds import card_odds
from hearts._ai.heuristic_tables import Heuristic
from hearts._engine.record import NOBODY, Record
from hearts._engine.secrets import Hidden, Secrets
from hearts._inference.sampler import Sampler
from hearts._simulation.masks import FACES, count
from hearts._simulation.policy import Policy

if TYPE_CHECKING:
    from mypy_extensions import i64

#: For each unseen card, the swaps that are tried between one world and the next.
_SWAPS: Final = 2
#: A fresh layout costs as much as a few playouts, so several worlds come from each.
_WORLDS_PER_LAYOUT: Final = 12
#: Likewise on a fresh layout, which owes nothing to the odds.
_SWAPS_FROM_FRESH: Final = 6


@final
class World:
    """One deal of the unseen cards: a determinisation of a seat's view."""

    def __init__(self, hands: list[int], hidden: Hidden, has_only_hands: bool) -> None:
        #: Each seat's cards, with those that it has played.
        self.hands = hands
        #: Whether `hands` is all that a playout needs. Then `hidden` is from another world, and lends only its seed.
        self.has_only_hands = has_only_hands
        self._hidden = hidden

    def hidden(self) -> Hidden:
        """The secrets that the engine needs to play on. If it `has_only_hands`, they tell nothing of the pass."""
        if not self.has_only_hands:
            return self._hidden
        seats = tuple([Secrets(seat, hand, hand) for seat, hand in enumerate(self.hands)])
        return Hidden(seats, 0, (), self._hidden.chance)


@final
class _OtherSeat:
    """A seat whose cards are unseen: those that it may hold, the odds of each, and those that it holds now."""

    def __init__(self, seat: int, allowed: i64, odds: list[float]) -> None:
        self.seat = seat
        self.allowed: i64 = allowed
        self.odds = odds
        self.cards: i64 = 0


@final
class Beliefs:
    """What one seat believes of the unseen cards, as a source of worlds that all fit its view.

    Layouts are weighted during the play of one deck that is all in the hands. Otherwise they are the sampler's.
    """

    def __init__(self, record: Record, secrets: Secrets, heuristic: Heuristic, rng: random.Random) -> None:
        sampler = Sampler(record, secrets)
        known, plan, is_playing = sampler.known, record.passing.plan, record.play.turn != NOBODY
        self._sampler, self._rng, self._played = sampler, rng, record.play.played
        self._dice = Policy(rng, 1024)
        is_all_in_hands = not (record.setup.kitty_size or record.play.round.piles.stock_size or known.has_draws)
        is_passing = plan is not None and plan.kind != "mix" and bool(record.passing.waiting)
        has_only_hands = is_all_in_hands and (is_playing or is_passing)
        hidden = sampler.hidden(rng)
        #: A world of the kind that `next_world` gives.
        self.example = World([own.held for own in hidden.seats], hidden, has_only_hands)
        self._hidden = hidden
        self._layout: list[int] = []
        self._worlds_given = 0
        self._others: list[_OtherSeat] = []
        can_swap = is_all_in_hands and not known.constraints and not sampler.banned_may_move and known.cards <= FACES
        # The odds assume that the seats try not to take points.
        if is_playing and can_swap and known.players > 2 and not heuristic.cards_are_wanted:
            for seat, odds in enumerate(card_odds(record, secrets, heuristic)):
                allowed = known.cards & ~record.play.played
                for case in known.cases:
                    allowed &= case[seat]
                if seat != secrets.seat:
                    self._others.append(_OtherSeat(seat, allowed, odds))

    def next_world(self) -> World:
        """A world, as quickly as can be. It may be much like the last."""
        if not self._others:
            return self.independent_world()
        if self._worlds_given % _WORLDS_PER_LAYOUT == 0:
            self._deal_afresh()
        else:
            self._swap(_SWAPS)
        self._worlds_given += 1
        return self._world_of_hands()

    def independent_world(self) -> World:
        """A world that owes nothing to the earlier ones, as a standard error requires."""
        if not self.example.has_only_hands:
            return self.whole_world()
        self._deal_afresh()
        return self._world_of_hands()

    def whole_world(self) -> World:
        """An independent world in which every seat has all its secrets, so that it can be given a view."""
        if self._others:
            self._deal_afresh()
            hidden = self._sampler.hidden_for(self._swapped_layout(), self._rng)
        else:
            hidden = self._sampler.hidden(self._rng)
        return World([own.held for own in hidden.seats], hidden, False)

    def _world_of_hands(self) -> World:
        return World(self._swapped_layout()[: len(self._hidden.seats)], self._hidden, True)

    def _swapped_layout(self) -> list[int]:
        layout = self._layout.copy()
        for other in self._others:
            layout[other.seat] = layout[other.seat] & self._played | int(other.cards)
        return layout

    def _deal_afresh(self) -> None:
        self._layout = self._sampler.layout(self._rng)[0]
        for other in self._others:
            other.cards = self._layout[other.seat] & ~self._played
        if self._others:
            self._swap(_SWAPS_FROM_FRESH)

    def _swap(self, for_each_card: i64) -> None:
        """Steps of the Metropolis algorithm, each of which may swap two cards between two seats."""
        others, dice = self._others, self._dice
        size: i64 = len(others)
        unseen: i64 = 0
        for each in others:
            unseen |= each.cards
        for _ in range(for_each_card * count(unseen)):
            first = dice.below(size)
            one, other = others[first], others[(first + 1 + dice.below(size - 1)) % size]
            gives, takes = one.cards & other.allowed & one.allowed, other.cards & one.allowed & other.allowed
            if gives and takes:
                given, taken = dice.any_of(gives), dice.any_of(takes)
                out, back = count(given - 1), count(taken - 1)
                now, then = one.odds[out] * other.odds[back], one.odds[back] * other.odds[out]
                if then >= now or float(dice.below(256)) * now < 256.0 * then:
                    one.cards ^= given | taken
                    other.cards ^= given | taken
