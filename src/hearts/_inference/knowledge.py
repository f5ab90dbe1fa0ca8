"""What a seat knows about where each card has been.

A *layout* gives the cards of each place. The places are each seat's first hand (after the exchange, if it has
happened), the kitty, what remains of the stock, and then each draw from the stock.
"""

from __future__ import annotations

import itertools
from collections.abc import Iterator
from typing import Final, final

from hearts._base.errors import InvalidPosition
from hearts._engine.passing import exchange
from hearts._engine.play import legal, queries
from hearts._engine.record import NOBODY, Record
from hearts._engine.secrets import Secrets, seen_kitty
from hearts._inference.budget import Budget, OverBudgetError
from hearts._inference.hand_constraints import Explanation, HandConstraint, MoveKind
from hearts._inference.matching import bits
from hearts._model.actions import Play
from hearts._model.cards import Card, CardSet, of_mask
from hearts._rulesets.restrictions import DISCARD, FOLLOW, LEAD, CompiledRestriction
from hearts._rulesets.two_decks import by_face

UNDEALT: Final = -1
#: For the readings of one play, beyond one pass through its limits. Past that, the play stays a constraint.
_STEPS_TO_READ: Final = 600


def impossible_view() -> InvalidPosition:
    return InvalidPosition("No game under these rules shows this view: its fields contradict each other.")


def pin(allowed: list[int], cards: int, places: list[int]) -> None:
    """Record that `cards` can only be in `places`."""
    for place in range(len(allowed)):
        if place not in places:
            allowed[place] &= ~cards


def rule_out(allowed: list[int], cards: int, places: list[int]) -> None:
    for place in places:
        allowed[place] &= ~cards


def _in_play(faces: tuple[Card, ...], cards: int) -> Iterator[int]:
    for face in faces:
        yield from bits(by_face(CardSet(face), of_mask(cards)).mask & cards)


def _limits_that_teach(before: Record, move: int, card: int) -> list[CompiledRestriction]:
    """Only a limit that bans the card teaches anything, so those after the last such do not matter."""
    restrictions = [
        restriction
        for restriction in legal.restrictions_on(before, before.play.turn, move)
        if legal.is_in_force(restriction, before)
    ]
    while restrictions and not card & restrictions[-1].banned:
        restrictions.pop()
    return restrictions


@final
class Knowledge:
    """`cases` are disjoint, and each gives the cards allowed in each place."""

    def __init__(self, record: Record, secrets: Secrets) -> None:
        setup, piles = record.setup, record.play.round.piles
        players, plan = len(piles.given), record.passing.plan
        self.record, self.secrets, self.seat, self.players = record, secrets, secrets.seat, players
        self.kitty, self.stock, self.first_draw = players, players + 1, players + 2
        #: The pass, once its cards have been exchanged.
        self.exchanged = None if plan is None or plan.unless_exposed or record.passing.waiting else plan
        drawers = [draw.seat for draw in piles.draws]
        self.has_draws = bool(drawers)
        self.cards = setup.in_play
        #: For each place, its seat or UNDEALT, and how many cards it has.
        self.owners = [*range(players), UNDEALT, UNDEALT, *drawers]
        self.sizes = [given - drawers.count(seat) for seat, given in enumerate(piles.given)]
        self.sizes += [setup.kitty_size, piles.stock_size] + [1] * len(drawers)
        #: The viewer's.
        self.first_hand = secrets.dealt if record.passing.waiting else secrets.held
        for card in secrets.drawn:
            self.first_hand &= ~card._mask
        self.constraints: list[HandConstraint] = []

        turns = list(queries.turns(record))
        allowed = self._as_played(turns)
        self._pin_what_is_seen(allowed)
        self._pin_own_pass(allowed)
        for number, (before, play) in enumerate(turns):
            self._learn_from_draws(allowed, before, number, play.card._mask)
            if play.seat != self.seat:
                self._learn_from_play(allowed, before, play.card._mask)
        self._learn_from_draws(allowed, record, len(turns), 0)
        self.cases = self._opening_cases(allowed, turns[0][1].seat if turns else record.play.turn)

    def unseen(self) -> CardSet:
        if self.record.score is not None:
            return of_mask(0)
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
        for seat, cards in enumerate(self.record.declaring.exposed):
            if cards:
                pin(allowed, cards, [seat])
        if self.seat != NOBODY:
            pin(allowed, self.first_hand, [self.seat])
            for place, drawn in zip(self._hand_places(self.seat, self.record)[1:], self.secrets.drawn, strict=False):
                pin(allowed, drawn._mask, [place])

    def _pin_own_pass(self, allowed: list[int]) -> None:
        plan, declined, passed = self.exchanged, self.record.passing.declined, self.secrets.passed
        if plan is None or passed is None:
            return
        if plan.kind == "mix":
            pin(allowed, exchange.given(passed).mask, [seat for seat in range(self.players) if seat not in declined])
        for sender, addressee, recipient in exchange.deliveries(plan, declined):
            if sender == self.secrets.seat:
                pin(allowed, exchange.addressed(plan, passed, addressee).mask, [recipient])

    def _learn_from_draws(self, allowed: list[int], before: Record, plays: int, card: int) -> None:
        """A seat that draws to follow does so until it has the suit or the stock is empty. It then played `card`."""
        if not before.setup.compiled.draws_to_follow or not before.play.suit:
            return
        piles, suit = before.play.round.piles, before.play.suit & ~before.play.played
        places = self._hand_places(before.play.turn, before)
        if piles.draws and piles.draws[-1].plays_before == plays:
            rule_out(allowed, suit, places[:-1])
            if piles.stock_size:
                allowed[places[-1]] &= suit
        elif piles.stock_size and not card & suit:
            self._learn(allowed, places, 0, [MoveKind(Explanation(0, (suit,)), suit, [])])

    def _learn_from_play(self, allowed: list[int], before: Record, card: int) -> None:
        """Draw the lesson from `card` having been legal."""
        unplayed, wild = self.cards & ~before.play.played, before.setup.compiled.wild
        suit = before.play.suit & unplayed
        if card & wild and before.play.suit and not card & suit:
            # It shows no void, so the seat may have been following or discarding.
            follow = MoveKind(Explanation(0, (suit,)), suit | wild & unplayed, _limits_that_teach(before, FOLLOW, card))
            discard = MoveKind(Explanation(suit), unplayed & ~suit, _limits_that_teach(before, DISCARD, card))
            if follow.restrictions or discard.restrictions:
                self._learn(allowed, self._hand_places(before.play.turn, before), card, [follow, discard])
            return
        move = FOLLOW if card & suit else DISCARD if before.play.suit else LEAD
        restrictions = _limits_that_teach(before, move, card)
        if restrictions or move == DISCARD:
            places = self._hand_places(before.play.turn, before)
            if move == DISCARD:
                rule_out(allowed, suit, places)
            if restrictions:
                pool = suit | wild & unplayed if move == FOLLOW else unplayed
                self._learn(allowed, places, card, [MoveKind(Explanation(0), pool, restrictions)])

    def _learn(self, allowed: list[int], places: list[int], card: int, moves: list[MoveKind]) -> None:
        """Rule cards out of `places` if that is all there is to learn from `moves`, or else keep a constraint."""
        possible = elsewhere = choices = 0
        for place, cards in enumerate(allowed):
            if place in places:
                possible |= cards
            else:
                elsewhere |= cards
        for move in moves:
            move.given = Explanation(move.given.lacks, tuple([need & possible for need in move.given.needs]))
            move.pool &= possible
            choices |= move.pool
        constraint = HandConstraint(places, card, moves, choices & ~elsewhere)
        try:
            explanations = list(
                itertools.islice(constraint.explanations(Budget(_STEPS_TO_READ + 8 * constraint.cost)), 2)
            )
        except OverBudgetError:
            self.constraints.append(constraint)
            return
        if not explanations:
            raise impossible_view()
        if len(explanations) == 1 and not explanations[0].needs:
            rule_out(allowed, explanations[0].lacks, places)
        else:
            self.constraints.append(constraint)

    def _opening_cases(self, allowed: list[int], leader: int) -> list[list[int]]:
        """One case for each card that may have given the first leader the lead."""
        if not queries.has_begun(self.record) or not self.record.setup.starts_whole:
            return [allowed]
        cases = []
        opening = self.record.setup.rulebook.opening.opening(self.record.setup.info)
        undealt = sum(self.sizes[self.kitty :])
        for bit in _in_play(opening.cards, self.cards):
            if bit & allowed[leader]:
                case = allowed.copy()
                pin(case, bit, [leader])
                cases.append(case)
            undealt -= 1
            if undealt < 0 or not any(bit & cards for cards in allowed[self.kitty :]):
                return cases
            rule_out(allowed, bit, list(range(self.players)))
        return [*cases, allowed] if leader == opening.seat else cases
