"""What a seat knows about where each card has been.

A *layout* gives the cards of each place. The places are each seat's first hand (after the exchange, if it has
happened), the kitty, what remains of the stock, and then each draw from the stock.
"""

from __future__ import annotations

import itertools
from typing import Final, final

from hearts._base.errors import InvalidPosition
from hearts._deduction.budget import Budget, OverBudgetError
from hearts._deduction.readings import Doubt
from hearts._engine.passing import exchange
from hearts._engine.play import legal, reading
from hearts._engine.record import NOBODY, Record
from hearts._engine.secrets import Secrets, seen_kitty
from hearts._model.actions import Play
from hearts._model.cards import CardSet, of_mask, union
from hearts._rulesets.terms import DISCARD, FOLLOW, LEAD, Limit

UNDEALT: Final = -1
#: For the readings of one play, beyond one pass through its limits. Past that, the play stays a doubt.
_STEPS_TO_READ: Final = 600


def no_game() -> InvalidPosition:
    return InvalidPosition("No game under these rules shows this view: its fields contradict each other.")


def pin(allowed: list[int], cards: int, places: list[int]) -> None:
    """Record that `cards` can only be in `places`."""
    for place in range(len(allowed)):
        if place not in places:
            allowed[place] &= ~cards


def rule_out(allowed: list[int], cards: int, places: list[int]) -> None:
    for place in places:
        allowed[place] &= ~cards


@final
class Knowledge:
    """`cases` are disjoint, and each gives the cards allowed in each place."""

    def __init__(self, record: Record, secrets: Secrets) -> None:
        setup, piles = record.setup, record.play.round.piles
        table, position = setup.info.table, setup.position
        players = table.players
        self.record, self.secrets, self.seat, self.players = record, secrets, secrets.seat, players
        self.kitty, self.stock, self.first_draw = players, players + 1, players + 2
        #: Whether the hands are those that the play begins with.
        self.started = reading.has_begun(record)
        drawers = [draw.seat for draw in piles.draws]
        self.has_draws = bool(drawers)
        self.hand_size = piles.given[0] - drawers.count(0)
        self.cards = (
            table.deck if position is None else table.deck - position.out_of_play - union(position.taken)
        ).mask
        #: For each place, its seat or UNDEALT, and how many cards it has.
        self.owners = [*range(players), UNDEALT, UNDEALT, *drawers]
        self.sizes = [self.hand_size] * players + [setup.kitty_size, piles.stock_size] + [1] * len(drawers)
        #: The viewer's.
        self.first_hand = secrets.held if self.started else secrets.dealt
        for card in secrets.drawn:
            self.first_hand &= ~card._mask
        self.doubts: list[Doubt] = []

        turns = list(reading.turns(record))
        allowed = self._as_played(turns)
        self._pin_what_is_seen(allowed)
        self._pin_own_pass(allowed)
        for before, play in turns:
            if play.seat != self.seat:
                self._learn(allowed, before, play)
        self.cases = self._opening_cases(allowed, turns[0][1].seat if turns else record.play.turn)

    def unseen(self) -> CardSet:
        own = self.secrets.held | self.first_hand
        return of_mask(self.cards & ~(self.record.play.played | own | seen_kitty(self.record, self.secrets)))

    def _hand_places(self, seat: int, record: Record) -> list[int]:
        """The places whose cards `seat` had been given by the time of `record`."""
        draws = len(record.play.round.piles.draws)
        if not draws:
            return [seat]
        return [place for place in range(self.first_draw + draws) if self.owners[place] == seat]

    def _as_played(self, turns: list[tuple[Record, Play]]) -> list[int]:
        """The cards allowed in each place, given only who played what."""
        allowed = [self.cards & ~self.record.play.played] * len(self.sizes)
        for before, play in turns:
            for place in self._hand_places(play.seat, before):
                allowed[place] |= play.card._mask & self.cards
        return allowed

    def _pin_what_is_seen(self, allowed: list[int]) -> None:
        pin(allowed, seen_kitty(self.record, self.secrets), [self.kitty])
        if self.seat != NOBODY:
            pin(allowed, self.first_hand, [self.seat])
            for place, drawn in zip(self._hand_places(self.seat, self.record)[1:], self.secrets.drawn, strict=False):
                pin(allowed, drawn._mask, [place])

    def _pin_own_pass(self, allowed: list[int]) -> None:
        plan, declined, passed = self.record.passing.plan, self.record.passing.declined, self.secrets.passed
        if not self.started or plan is None or passed is None:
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
        if limits:
            self._learn_from_limits(allowed, places, card, pool, limits)

    def _learn_from_limits(
        self, allowed: list[int], places: list[int], card: int, pool: int, limits: list[Limit]
    ) -> None:
        possible = elsewhere = 0
        for place, cards in enumerate(allowed):
            if place in places:
                possible |= cards
            else:
                elsewhere |= cards
        pool &= possible
        doubt = Doubt(places, card, limits, pool, pool & ~elsewhere)
        try:
            readings = list(itertools.islice(doubt.readings(Budget(_STEPS_TO_READ + 8 * len(limits))), 2))
        except OverBudgetError:
            self.doubts.append(doubt)
            return
        if not readings:
            raise no_game()
        if len(readings) == 1 and not readings[0].needs:
            rule_out(allowed, readings[0].lacks, places)
        else:
            self.doubts.append(doubt)

    def _opening_cases(self, allowed: list[int], leader: int) -> list[list[int]]:
        """One case for each card that may have given the first leader the lead."""
        if not self.started or not self.record.setup.starts_whole:
            return [allowed]
        cases = []
        opening = self.record.setup.rulebook.opening.opening(self.record.setup.info)
        undealt = sum(self.sizes[self.kitty :])
        for card in opening.cards:
            bit = card._mask
            if not bit & self.cards:
                continue
            if bit & allowed[leader]:
                case = allowed.copy()
                pin(case, bit, [leader])
                cases.append(case)
            undealt -= 1
            if undealt < 0 or not any(bit & cards for cards in allowed[self.kitty :]):
                return cases
            rule_out(allowed, bit, list(range(self.players)))
        return [*cases, allowed] if leader == opening.seat else cases
