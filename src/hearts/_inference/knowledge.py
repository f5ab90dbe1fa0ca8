"""What one seat knows about where each card has been.

The places of a layout are, in order: each seat's starting hand (after the pass, once that is over), the kitty (after
any mix), what remains of the stock, each card drawn from the stock, and any places of buried cards (see `burial`).
A card stays in its place when it is played, so one layout describes the whole hand so far.
"""

from __future__ import annotations

import itertools
from typing import Final, final

from hearts._base.errors import InvalidPosition
from hearts._engine.passing import exchange
from hearts._engine.play import legal, queries
from hearts._engine.play.opening import opening_for
from hearts._engine.record import NOBODY, Record
from hearts._engine.secrets import Secrets, seen_kitty
from hearts._inference.budget import Budget, OverBudgetError
from hearts._inference.burial import Burial
from hearts._inference.hand_constraints import Explanation, HandConstraint, MoveKind
from hearts._model.actions import Play
from hearts._model.cards import CardSet, of_mask
from hearts._rulesets.restrictions import DISCARD, FOLLOW, LEAD, CompiledRestriction

#: For explaining one play, beyond one pass through its restrictions. Past that, the play is kept as a constraint.
_STEPS_TO_EXPLAIN: Final = 600


def impossible_view() -> InvalidPosition:
    return InvalidPosition("No game under these rules shows this view: its fields contradict each other.")


def pin(allowed: list[int], cards: int, places: list[int]) -> None:
    """Record that `cards` can only be in `places`."""
    for place in range(len(allowed)):
        if place not in places:
            allowed[place] &= ~cards


def rule_out(allowed: list[int], cards: int, places: list[int]) -> None:
    """Record that `cards` cannot be in `places`."""
    for place in places:
        allowed[place] &= ~cards


def held_without_kitty(secrets: Secrets) -> int:
    """`secrets.held` as it would be if the seat had not picked up the kitty or buried anything."""
    return (secrets.held | secrets.kitty) & ~secrets.picked_up if secrets.picked_up else secrets.held


def _relevant_restrictions(before: Record, move: int, card: int) -> list[CompiledRestriction]:
    """Those in force, up to the last that bans `card`. Playing the card says nothing about any later one."""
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
    """All that the viewer, the seat whose `secrets` these are, can deduce from the record and the rules.

    It is mostly a list of the cards *allowed* in each place. There is one such list in `cases` for each card that may
    have given the first leader the lead, and no layout fits two of them. A layout must also fit all the `constraints`,
    which hold what such a list cannot say.
    """

    def __init__(self, record: Record, secrets: Secrets) -> None:
        setup, piles = record.setup, record.play.round.piles
        players, plan = len(piles.given), record.passing.plan
        self.record, self.secrets, self.seat, self.players = record, secrets, secrets.seat, players
        self.kitty, self.stock, self.first_draw = players, players + 1, players + 2
        #: The pass, once its cards have changed hands.
        self.exchanged = None if plan is None or plan.unless_exposed or record.passing.waiting else plan
        #: Whether the kitty has been shuffled into a mix, and dealt anew.
        self.kitty_was_mixed = (
            self.exchanged is not None and self.exchanged.kind == "mix" and setup.info.table.kitty_in_mix
        )
        #: The seat that has picked the kitty up, or NOBODY.
        self.taker = piles.kitty_taker if piles.must_bury or piles.has_buried else NOBODY
        drawers = [draw.seat for draw in piles.draws]
        self.has_draws = bool(drawers)
        self.cards = setup.in_play
        #: For each place, the seat in whose hand its cards are, or NOBODY.
        self.owners = [*range(players), self.taker, NOBODY, *drawers]
        #: For each place, how many cards it had before any burial.
        self.sizes = [given - drawers.count(seat) for seat, given in enumerate(piles.given)]
        self.sizes += [setup.kitty_size, piles.stock_size] + [1] * len(drawers)
        #: The viewer's cards after the pass, before any draw or kitty.
        self.starting_hand = secrets.dealt if record.passing.waiting else held_without_kitty(secrets)
        for card in secrets.drawn:
            self.starting_hand &= ~card._mask
        self.constraints: list[HandConstraint] = []

        turns = list(queries.turns(record))
        #: Another seat's burial. The viewer's own needs no places, as it knows where each of those cards came from.
        self.burial = self._burial_in(turns) if piles.has_buried and self.taker != self.seat else None
        if self.burial is not None:
            self.owners += [NOBODY] * len(self.burial.buried_from)
            self.sizes += [0] * len(self.burial.buried_from)
        allowed = self._as_played(turns)
        self._pin_kitty(allowed)
        self._pin_hands(allowed)
        self._pin_own_pass(allowed)
        for number, (before, play) in enumerate(turns):
            self._learn_from_draws(allowed, before, number, play.card._mask)
            if play.seat != self.seat:
                self._learn_from_play(allowed, before, play.card._mask)
        self._learn_from_draws(allowed, record, len(turns), 0)
        if self.burial is not None and not self.burial.narrow(allowed):
            raise impossible_view()
        self.cases = self._opening_cases(allowed, turns[0][1].seat if turns else record.play.turn)

    def unseen(self) -> CardSet:
        """The cards whose whereabouts the viewer has not been shown."""
        if self.record.score is not None:
            return of_mask(0)
        own = self.secrets.held | self.starting_hand
        return of_mask(self.cards & ~(self.record.play.played | own | seen_kitty(self.record, self.secrets)))

    def _burial_in(self, turns: list[tuple[Record, Play]]) -> Burial:
        # Nobody draws between the burial and the next lead.
        then = next((before for before, _ in turns if before.play.round.piles.has_buried), self.record)
        return Burial(self.sizes[self.kitty], self._places_given(self.taker, then), self.sizes.copy())

    def _places_given(self, seat: int, then: Record) -> list[int]:
        """The places whose cards `seat` had been given by `then`, leaving out the places of buried cards."""
        piles = then.play.round.piles
        places = [seat, self.kitty] if piles.has_buried and seat == self.taker else [seat]
        if piles.draws:
            places += [self.first_draw + number for number, draw in enumerate(piles.draws) if draw.seat == seat]
        return places

    def _with_buried(self, places: list[int]) -> list[int]:
        """`places`, and the places of any cards that were buried from them."""
        if self.burial is None:
            return places
        return places + [self.burial.buried_from[place] for place in places if place in self.burial.buried_from]

    def _hand_places(self, then: Record) -> list[int]:
        """The places that made up the hand of the seat whose turn it was `then`."""
        places = self._places_given(then.play.turn, then)
        return places if then.play.round.piles.has_buried else self._with_buried(places)

    def _as_played(self, turns: list[tuple[Record, Play]]) -> list[int]:
        """The cards allowed in each place, given only who played what."""
        allowed = [self.cards & ~self.record.play.played] * len(self.sizes)
        for before, play in turns:
            for place in self._places_given(play.seat, before):
                allowed[place] |= play.card._mask & self.cards
        return allowed

    def _pin_kitty(self, allowed: list[int]) -> None:
        """The kitty as the viewer picked it up, or else any face-down cards that it has been shown."""
        if self.secrets.picked_up:
            pin(allowed, self.secrets.picked_up, [self.kitty])
        elif seen := seen_kitty(self.record, self.secrets):
            places = [self.kitty] if self.burial is None else list(self.burial.buried_from.values())
            pin(allowed, seen, places)
            if self.burial is not None:
                rule_out(allowed, ~seen, places)

    def _pin_hands(self, allowed: list[int]) -> None:
        """The viewer's own cards, and the exposed ones, which cannot be buried."""
        for seat, cards in enumerate(self.record.declaring.exposed):
            if cards:
                pin(allowed, cards, [seat])
        if self.seat != NOBODY:
            pin(allowed, self.starting_hand, [self.seat])
            draws = [place for place in self._places_given(self.seat, self.record) if place >= self.first_draw]
            for place, drawn in zip(draws, self.secrets.drawn, strict=False):
                pin(allowed, drawn._mask, [place])

    def _pin_own_pass(self, allowed: list[int]) -> None:
        plan, declined, passed = self.exchanged, self.record.passing.declined, self.secrets.passed
        if plan is None or passed is None:
            return
        if plan.kind == "mix":
            places = [seat for seat in range(self.players) if seat not in declined]
            if self.kitty_was_mixed:
                places.append(self.kitty)
            pin(allowed, exchange.given(passed).mask, self._with_buried(places))
        for sender, addressee, recipient in exchange.deliveries(plan, declined):
            if sender == self.seat:
                pin(allowed, exchange.addressed(plan, passed, addressee).mask, self._with_buried([recipient]))

    def _learn_from_draws(self, allowed: list[int], before: Record, plays: int, card: int) -> None:
        """A seat that draws to follow does so until it has the suit or the stock is empty.

        This is for the turn after `plays` plays. The seat then played `card`, which is 0 if it has yet to play.
        """
        if not before.setup.compiled.draws_to_follow or not before.play.suit:
            return
        if before.play.turn == self.seat == self.taker:
            # The viewer's places still hold the cards that it buried, and it has nothing to learn about itself.
            return
        piles, suit = before.play.round.piles, before.play.suit & ~before.play.played
        places = self._hand_places(before)
        if piles.draws and piles.draws[-1].plays_before == plays:
            last_draw = self._with_buried([self.first_draw + len(piles.draws) - 1])
            rule_out(allowed, suit, [place for place in places if place not in last_draw])
            if piles.stock_size:
                rule_out(allowed, ~suit, last_draw)
        elif piles.stock_size and not card & suit:
            self._learn(allowed, places, 0, [MoveKind(Explanation(0, (suit,)), suit, [])])

    def _learn_from_play(self, allowed: list[int], before: Record, card: int) -> None:
        """Deduce what follows from `card` having been legal."""
        unplayed, wild = self.cards & ~before.play.played, before.setup.compiled.wild
        suit = before.play.suit & unplayed
        if card & wild and before.play.suit and not card & suit:
            # A wild card shows no void, so the seat may have been following or discarding.
            choices = suit | wild & unplayed
            follow = MoveKind(Explanation(0, (suit,)), choices, _relevant_restrictions(before, FOLLOW, card))
            discard = MoveKind(Explanation(suit), unplayed & ~suit, _relevant_restrictions(before, DISCARD, card))
            if follow.restrictions or discard.restrictions:
                self._learn(allowed, self._hand_places(before), card, [follow, discard])
            return
        move = FOLLOW if card & suit else DISCARD if before.play.suit else LEAD
        restrictions = _relevant_restrictions(before, move, card)
        if restrictions or move == DISCARD:
            places = self._hand_places(before)
            if move == DISCARD:
                rule_out(allowed, suit, places)
            if restrictions:
                choices = suit | wild & unplayed if move == FOLLOW else unplayed
                self._learn(allowed, places, card, [MoveKind(Explanation(0), choices, restrictions)])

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
        budget = Budget(_STEPS_TO_EXPLAIN + 8 * constraint.cost)
        try:
            explanations = list(itertools.islice(constraint.explanations(budget), 2))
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
        """One case for each card that may have given `leader` the first lead, because no seat had an earlier one."""
        setup = self.record.setup
        # In a position that begins after a draw, the hands are no longer those that decided the lead.
        starts_as_dealt = setup.position is None or setup.position.stock_size == setup.info.table.stock_size
        if not (queries.has_begun(self.record) and setup.starts_whole and starts_as_dealt):
            return [allowed]
        opening = opening_for(setup)
        leaders_hand, hands = self._with_buried([leader]), self._with_buried(list(range(self.players)))
        undealt = sum(self.sizes[self.kitty :])
        cases = []
        for card in opening.cards:
            bit = card._mask & self.cards
            if not bit:
                continue
            if any(bit & allowed[place] for place in leaders_hand):
                case = allowed.copy()
                pin(case, bit, leaders_hand)
                cases.append(case)
            # In every later case, this card was in the kitty or the stock.
            rule_out(allowed, bit, hands)
            undealt -= 1
            if undealt < 0 or not any(bit & cards for cards in allowed):
                return cases
        return [*cases, allowed] if leader == opening.seat else cases
