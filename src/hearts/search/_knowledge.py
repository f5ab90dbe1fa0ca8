"""What a view says about where each card has been.

A *layout* gives the cards of each place. The places are each seat's first hand (after the exchange, if it has
happened), the kitty, what remains of the stock, and then each draw from the stock.
"""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from hearts._base.errors import InvalidPosition
from hearts._engine import passing, tricks
from hearts._engine.cursor import Cursor
from hearts._engine.hot.masks import DISCARD, FOLLOW, LEAD, Limit
from hearts._match.view import View, info_in, opening_cursor, plan_in
from hearts._model.cards import CardSet, union
from hearts._rulesets.ruleset import game_of

UNDEALT = -1


class Place(NamedTuple):
    seat: int  # or UNDEALT
    size: int


class Reading(NamedTuple):
    """One way in which a play was legal: its seat held none of `lacks`, and a card from each of `needs`."""

    lacks: int
    needs: tuple[int, ...] = ()


class Doubt(NamedTuple):
    """A play whose lesson does not come down to the cards that its seat may hold."""

    places: list[int]  # those that made up the hand at the time
    readings: list[Reading]

    def fits(self, layout: Sequence[int]) -> bool:
        hand = sum(layout[place] for place in self.places)
        return any(not hand & each.lacks and all(hand & need for need in each.needs) for each in self.readings)


def no_game() -> InvalidPosition:
    return InvalidPosition("No game under these rules shows this view: its fields contradict each other.")


def pin(allowed: list[int], cards: int, places: Sequence[int]) -> None:
    """Record that `cards` can only be in `places`."""
    for place in range(len(allowed)):
        if place not in places:
            allowed[place] &= ~cards


def rule_out(allowed: list[int], cards: int, places: Iterable[int]) -> None:
    for place in places:
        allowed[place] &= ~cards


class Knowledge:
    """`cases` are disjoint, and each gives the cards allowed in each place."""

    def __init__(self, view: View) -> None:
        self.view = view
        self.game = game = game_of(view.ruleset)
        self.info = info_in(view)
        self.plan = plan_in(view)
        self.kitty, self.stock, self.first_draw = game.players, game.players + 1, game.players + 2

        table, position = game.table, view.position
        stock_size = table.stock_size if position is None else position.stock_size
        self.cursor = opening_cursor(view)
        self.started = self.cursor.started
        self._tricks, self._first_leader = self.cursor.board.tricks_left, self.cursor.seat
        self.hand_size = self._tricks - stock_size // game.players
        self.cards = (table.deck - view.out_of_play - union(position.taken if position else ())).mask

        turns = []
        for trick in (*view.tricks, view.trick):
            for card in trick:
                turns.append((self.cursor, card._mask))
                self.cursor = self.cursor.after(card)
        drawers = tricks.drawers(self.cursor, stock_size)
        self.places = [
            *[Place(seat, self.hand_size) for seat in range(game.players)],
            Place(UNDEALT, table.kitty_size if view.kitty_size or view.kitty_taker is not None else 0),
            Place(UNDEALT, stock_size - len(drawers)),
            *[Place(seat, 1) for seat in drawers],
        ]
        self.has_draws = bool(drawers)

        self.first_hand = 0  # the viewer's
        allowed = [self.cards] * len(self.places)
        self._pin_what_is_seen(allowed, turns)
        self._pin_own_pass(allowed)
        self.doubts: list[Doubt] = []
        for cursor, mask in turns:
            if cursor.seat != view.seat:
                self._learn(allowed, cursor, mask)
        self.cases = list(self._opening_cases(allowed))

    def unseen(self) -> CardSet:
        view = self.view
        hidden = CardSet.from_mask(self.cards & self.cursor.unplayed) - view.hand - view.kitty
        return hidden if self.started else hidden - view.passed

    def _hand_places(self, seat: int, cursor: Cursor) -> list[int]:
        """The places whose cards `seat` had been given by the time of `cursor`."""
        if not self.has_draws:
            return [seat]
        drawn = self.places[: self.first_draw + (self._tricks - cursor.board.tricks_left) * self.game.players]
        return [number for number, place in enumerate(drawn) if place.seat == seat]

    def _pin_what_is_seen(self, allowed: list[int], turns: list[tuple[Cursor, int]]) -> None:
        view = self.view
        for cursor, card in turns:
            pin(allowed, card, self._hand_places(cursor.seat, cursor))
        pin(allowed, view.kitty.mask, [self.kitty])
        if view.seat is None:
            return
        own = view.hand.mask | sum({card for cursor, card in turns if cursor.seat == view.seat})
        if not self.started:
            own |= view.passed.mask
        self.first_hand = own & ~CardSet(view.drawn).mask
        pin(allowed, self.first_hand, [view.seat])
        for place, drawn in zip(self._hand_places(view.seat, self.cursor)[1:], view.drawn, strict=False):
            pin(allowed, drawn._mask, [place])

    def _pin_own_pass(self, allowed: list[int]) -> None:
        view = self.view
        if not self.started or self.plan is None:
            return
        if self.plan.kind == "mix":
            passers = [seat for seat in range(self.game.players) if seat not in view.declined]
            pin(allowed, view.passed.mask, passers)
        for sender, addressee, recipient in passing.deliveries(self.plan, view.declined):
            if sender == view.seat:
                pin(allowed, view.passed_to[addressee].mask, [recipient])

    def _learn(self, allowed: list[int], cursor: Cursor, card: int) -> None:
        """Draw the lesson from `card` having been legal at `cursor`."""
        places = self._hand_places(cursor.seat, cursor)
        pool = self.cards & cursor.unplayed
        move = LEAD if not cursor.led else FOLLOW if card & cursor.led else DISCARD
        if move == FOLLOW:
            pool &= cursor.led
        elif move == DISCARD:
            rule_out(allowed, pool & cursor.led, places)
            pool &= ~cursor.led
        limits = cursor.limits_in_force(move)
        # Only a limit that bans the card teaches anything, so those after the last such do not matter.
        while limits and card & limits[-1].allowed:
            limits.pop()
        if not limits:
            return
        possible = elsewhere = 0
        for place, cards in enumerate(allowed):
            if place in places:
                possible |= cards
            else:
                elsewhere |= cards
        pool &= possible
        readings = list(_readings(limits, card, pool, pool & ~elsewhere, Reading(0)))
        if len(readings) == 1 and not readings[0].needs:
            rule_out(allowed, readings[0].lacks, places)
        else:
            self.doubts.append(Doubt(places, readings))

    def _opening_cases(self, allowed: list[int]) -> Iterator[list[int]]:
        """One case for each card that may have given the first leader the lead."""
        position, table = self.view.position, self.game.table
        if not self.started or (position is not None and position.tricks_left < table.tricks):
            yield allowed
            return
        leader = self._first_leader
        opening = tricks.opening_for(self.game, self.info)
        undealt = sum(place.size for place in self.places[self.kitty :])
        for card in opening.cards:
            bit = card._mask
            if not bit & self.cards:
                continue
            if bit & allowed[leader]:
                case = allowed.copy()
                pin(case, bit, [leader])
                yield case
            undealt -= 1
            if undealt < 0 or not any(bit & cards for cards in allowed[self.kitty :]):
                return
            rule_out(allowed, bit, range(self.game.players))
        if leader == opening.seat:
            yield allowed


def _readings(limits: list[Limit], card: int, pool: int, sure: int, so_far: Reading) -> Iterator[Reading]:
    """The hands in which `card` gets past `limits`, undoing `hot.play.narrow`.

    `pool` is the cards that may be held and have survived the earlier limits. Those in `sure` are held.
    """
    if not limits:
        if all(need & ~so_far.lacks for need in so_far.needs):
            yield so_far
        return
    limit, later = limits[0], limits[1:]
    trigger, spared = pool & limit.holding, pool & limit.allowed
    if card & limit.allowed:
        if trigger & (sure | card) or spared == pool:
            yield from _readings(later, card, spared, sure, so_far)
            return
        if trigger:
            yield from _readings(later, card, spared, sure, so_far._replace(needs=(*so_far.needs, trigger)))
        ways = [trigger]
    else:
        # The limit did not bite: either nothing set it off, or it would have left no card.
        both = trigger & spared
        ways = [both] if both in (trigger, spared) else [trigger, spared]
    for lacks in ways:
        if not lacks & (sure | card):
            yield from _readings(later, card, pool & ~lacks, sure, so_far._replace(lacks=so_far.lacks | lacks))
