"""What a seat knows about where each card has been.

A *layout* gives the cards of each place. The places are each seat's first hand (after the exchange, if it has
happened), the kitty, what remains of the stock, and then each draw from the stock.
"""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from hearts._base.errors import InvalidPosition
from hearts._deduction.readings import Reading, readings_of
from hearts._engine.passing import exchange
from hearts._engine.play import legal, reading
from hearts._engine.play.opening import opening_for
from hearts._engine.record import NOBODY, Record
from hearts._engine.secrets import Secrets, seen_kitty
from hearts._model.actions import Play
from hearts._model.cards import CardSet, of_mask, union
from hearts._rulesets.limits import DISCARD, FOLLOW, LEAD

UNDEALT = -1


class Place(NamedTuple):
    seat: int  # or UNDEALT
    size: int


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

    def __init__(self, record: Record, secrets: Secrets) -> None:
        self.record, self.secrets = record, secrets
        setup, piles = record.setup, record.play.round.piles
        table, position = setup.info.table, setup.position
        self.players = table.players
        self.kitty, self.stock, self.first_draw = table.players, table.players + 1, table.players + 2
        #: Whether the hands are those that the play begins with.
        self.started = reading.has_begun(record)
        self.hand_size = piles.given[0] - sum(draw.seat == 0 for draw in piles.draws)
        self.cards = (
            table.deck if position is None else table.deck - position.out_of_play - union(position.taken)
        ).mask
        self.places = [
            *[Place(seat, self.hand_size) for seat in range(table.players)],
            Place(UNDEALT, setup.kitty_size),
            Place(UNDEALT, piles.stock_size),
            *[Place(draw.seat, 1) for draw in piles.draws],
        ]
        self.has_draws = bool(piles.draws)
        #: The viewer's.
        self.first_hand = secrets.held & ~CardSet(secrets.drawn).mask if self.started else secrets.dealt

        turns = list(reading.turns(record))
        self._first_leader = turns[0][1].seat if turns else record.play.turn
        allowed = [self.cards] * len(self.places)
        self._pin_what_is_seen(allowed, turns)
        self._pin_own_pass(allowed)
        self.doubts: list[Doubt] = []
        for before, play in turns:
            if play.seat != secrets.seat:
                self._learn(allowed, before, play)
        self.cases = list(self._opening_cases(allowed))

    def unseen(self) -> CardSet:
        own = self.secrets.held | self.first_hand
        return of_mask(self.cards & ~(self.record.play.played | own | seen_kitty(self.record, self.secrets)))

    def _hand_places(self, seat: int, record: Record) -> list[int]:
        """The places whose cards `seat` had been given by the time of `record`."""
        draws = enumerate(record.play.round.piles.draws, self.first_draw)
        return [seat, *[place for place, draw in draws if draw.seat == seat]]

    def _pin_what_is_seen(self, allowed: list[int], turns: list[tuple[Record, Play]]) -> None:
        secrets = self.secrets
        for before, play in turns:
            pin(allowed, play.card._mask, self._hand_places(play.seat, before))
        pin(allowed, seen_kitty(self.record, secrets), [self.kitty])
        if secrets.seat != NOBODY:
            pin(allowed, self.first_hand, [secrets.seat])
            for place, drawn in zip(self._hand_places(secrets.seat, self.record)[1:], secrets.drawn, strict=False):
                pin(allowed, drawn._mask, [place])

    def _pin_own_pass(self, allowed: list[int]) -> None:
        plan, declined, passed = self.record.passing.plan, self.record.passing.declined, self.secrets.passed
        if not self.started or plan is None:
            return
        if plan.kind == "mix":
            pin(allowed, exchange.given(passed).mask, [seat for seat in range(self.players) if seat not in declined])
        for sender, addressee, recipient in exchange.deliveries(plan, declined):
            if sender == self.secrets.seat:
                pin(allowed, exchange.addressed(plan, passed, addressee).mask, [recipient])

    def _learn(self, allowed: list[int], before: Record, play: Play) -> None:
        """Draw the lesson from `play` having been legal."""
        places, card, suit = self._hand_places(play.seat, before), play.card._mask, before.play.suit
        pool = self.cards & ~before.play.played
        move = LEAD if not suit else FOLLOW if card & suit else DISCARD
        if move == FOLLOW:
            pool &= suit
        elif move == DISCARD:
            rule_out(allowed, pool & suit, places)
            pool &= ~suit
        limits = [limit for limit in legal.limits_on(before, play.seat, move) if legal.is_in_force(limit, before)]
        # Only a limit that bans the card teaches anything, so those after the last such do not matter.
        while limits and not card & limits[-1].banned:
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
        readings = list(readings_of(limits, card, pool, pool & ~elsewhere, Reading(0)))
        if len(readings) == 1 and not readings[0].needs:
            rule_out(allowed, readings[0].lacks, places)
        else:
            self.doubts.append(Doubt(places, readings))

    def _opening_cases(self, allowed: list[int]) -> Iterator[list[int]]:
        """One case for each card that may have given the first leader the lead."""
        if not self.started or not self.record.setup.starts_whole:
            yield allowed
            return
        leader = self._first_leader
        opening = opening_for(self.record.setup)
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
            rule_out(allowed, bit, range(self.players))
        if leader == opening.seat:
            yield allowed
