"""Determinisation: draws layouts for a view, and makes up every seat's secrets to go with each."""

from __future__ import annotations

import random
from collections.abc import Mapping
from typing import Final, final

from hearts._base.masks import bits
from hearts._engine.burying.stage import bury, pick_up
from hearts._engine.deal.chance import KEY_BITS, Chance
from hearts._engine.passing import exchange, refusals
from hearts._engine.play.stage import hand_out
from hearts._engine.record import NOBODY, Record
from hearts._engine.secrets import SPECTATOR, Hidden, Secrets, with_secrets
from hearts._inference.budget import Budget, OverBudgetError
from hearts._inference.counting import LayoutCounter
from hearts._inference.knowledge import Knowledge, impossible_view
from hearts._inference.layout_finder import LayoutFinder
from hearts._inference.pass_history.feasibility import BannedMoves, Lifted, PassFeasibility
from hearts._inference.pass_history.inventing import invent_pass
from hearts._inference.pass_history.origins import PassOrigins
from hearts._inference.random_draws import below
from hearts._model.cards import CARDS, Card, CardSet
from hearts._model.values import Deal

#: For counting the layouts, and for counting those among them that a legal pass can have led to.
_STEPS_TO_COUNT: Final = 1_100_000
_STEPS_TO_COUNT_FEASIBLE: Final = 3_000_000
#: The second count is slow at a large table, and most layouts have a legal pass, so rejection sampling is tried first.
_STEPS_FOR_REJECTION: Final = 100_000
_STEPS_PER_DRAW: Final = 400
#: The fields of `Secrets` after `held`, at their defaults.
_DEFAULT_SECRETS: Final[tuple[object, ...]] = tuple(SPECTATOR)[3:]
_NO_DEALS: Final[Mapping[int, Deal]] = {}
_NO_MIXES: Final[Mapping[int, tuple[CardSet, ...]]] = {}


@final
class Sampler:
    """Draws the hidden cards for one view, again and again.

    It counts the layouts where it can, and then its draws are exactly uniform. Otherwise it searches for them.
    """

    def __init__(self, record: Record, secrets: Secrets) -> None:
        known, budget = Knowledge(record, secrets), Budget()
        origins = PassOrigins(known)
        self.known, self.budget, self._origins = known, budget, origins
        #: Whether unpassable cards may have moved. If not, every layout that fits `known` has a legal pass.
        self.banned_may_move = origins.banned_may_move
        self._feasibility = PassFeasibility(origins, known.burial, budget) if origins.banned_may_move else None
        self._finder: LayoutFinder | None = None
        #: The layouts that fit `known`, and those of them that have a legal pass. Each is None until counted.
        self._all: list[LayoutCounter] | None = None
        self._feasible: list[LayoutCounter] | None = None
        #: Whether the counting applies, and has not gone past its budget.
        self._can_count = not known.has_draws and not known.constraints

    def counted(self) -> list[LayoutCounter] | None:
        """The layouts that fit, in disjoint parts, if they can be counted."""
        counted = self._counted_ignoring_bans()
        if counted is None or self._feasibility is None:
            return counted
        if self._feasible is None and self._can_count:
            self._feasible = self._count(_STEPS_TO_COUNT_FEASIBLE, self._feasibility)
        return self._feasible

    def _counted_ignoring_bans(self) -> list[LayoutCounter] | None:
        if self._all is None and self._can_count:
            self._all = self._count(_STEPS_TO_COUNT, None)
        return self._all

    def _count(self, steps: int, feasibility: PassFeasibility | None) -> list[LayoutCounter] | None:
        known, budget = self.known, self.budget
        marked, accepts = ((), None) if feasibility is None else (feasibility.marked, feasibility.accepts)
        budget.allow(steps)
        try:
            cases = [
                LayoutCounter(sizes, case, known.cards, budget, marked, accepts)
                for sizes in ([known.sizes] if known.burial is None else known.burial.possible_sizes())
                for case in known.cases
            ]
        except OverBudgetError:
            self._can_count = False
            return None
        possible = [case for case in cases if case.total]
        if not possible:
            raise impossible_view()
        return possible

    def layout(self, rng: random.Random) -> tuple[list[int], Lifted]:
        """A layout that fits, and the seats whose ban on passing lifted on the way to it."""
        counted, feasibility = self._counted_ignoring_bans(), self._feasibility
        if counted is not None and self._finder is None:
            if feasibility is None:
                return _draw(counted, rng), ()
            drawn = self._draw_until_feasible(self._feasible or counted, feasibility, rng)
            if drawn is None and (feasible := self.counted()) is not None:
                drawn = self._draw_until_feasible(feasible, feasibility, rng)
            if drawn is not None:
                return drawn
        if self._finder is None:
            self._finder = LayoutFinder(self.known, self._origins, self.budget)
        return self._finder.draw(rng)

    def _draw_until_feasible(
        self, cases: list[LayoutCounter], feasibility: PassFeasibility, rng: random.Random
    ) -> tuple[list[int], Lifted] | None:
        # It stops between draws, as stopping within one would favour the layouts that are quick to check.
        budget, enough = self.budget, self.budget.spent + _STEPS_FOR_REJECTION
        burial = self.known.burial
        budget.allow(_STEPS_FOR_REJECTION + _STEPS_TO_COUNT_FEASIBLE)
        try:
            while budget.spent < enough:
                budget.spend(_STEPS_PER_DRAW)
                layout = _draw(cases, rng)
                tallies = feasibility.tallies(layout if burial is None else burial.undone(layout))
                if (lifted := feasibility.lifted(tallies)) is not None:
                    return layout, lifted
        except OverBudgetError:
            pass
        return None

    def hidden(self, rng: random.Random) -> Hidden:
        """Secrets for every seat, made up to go with the view's own record."""
        layout, lifted = self.layout(rng)
        return self.hidden_for(layout, rng, lifted)

    def hidden_for(self, layout: list[int], rng: random.Random, lifted: Lifted = ()) -> Hidden:
        """Secrets that go with a layout that fits, made by going through the hand: the pass, the draws, the kitty."""
        known, record = self.known, self.known.record
        buried = known.secrets.kitty if known.secrets.picked_up else 0
        if known.burial is not None:
            buried, layout = known.burial.cards_in(layout), known.burial.undone(layout)
        seats, dealt_kitty = self._after_the_pass(layout, lifted, rng)
        stock: tuple[Card, ...] = ()
        if layout[known.stock] or known.has_draws:
            rest = bits(layout[known.stock])
            rng.shuffle(rest)
            stock = tuple([CARDS[card.bit_length() - 1] for card in layout[known.first_draw :] + rest])
        if known.has_draws or layout[known.kitty]:
            seats = hand_out(seats, layout[known.kitty], stock, record.play.round.piles)
        if record.declaring.waiting and record.setup.rulebook.exposes_in_secret:
            seats = [self._having_exposed(secrets, rng) for secrets in seats]
        if known.seat != NOBODY:
            seats[known.seat] = known.secrets
        chance = Chance(rng.getrandbits(KEY_BITS), _NO_DEALS, _NO_MIXES)
        hidden = Hidden(tuple(seats), layout[known.kitty], stock, chance, dealt_kitty)
        if known.taker == NOBODY:
            return hidden
        hidden = pick_up(hidden, known.taker)
        if buried:
            hidden = bury(hidden, known.taker, buried)
        return hidden if known.seat == NOBODY else with_secrets(hidden, known.secrets)

    def _after_the_pass(self, layout: list[int], lifted: Lifted, rng: random.Random) -> tuple[list[Secrets], int]:
        """Each seat's secrets after as much of the pass as has happened, and the kitty as it was dealt."""
        known, origins, feasibility = self.known, self._origins, self._feasibility
        moves: BannedMoves | None = {}
        if feasibility is not None and (lifted or origins.mixed_kitty):
            moves = feasibility.moves(feasibility.tallies(layout), lifted)
        assert moves is not None
        if origins.portions or origins.declined:
            return invent_pass(origins, layout, moves, rng)
        # The viewer's own secrets save making any, unless there are draws still to be added to them.
        ready = NOBODY if known.has_draws else known.seat
        seats = [known.secrets if seat == ready else _as_dealt(seat, layout[seat]) for seat in range(known.players)]
        if known.record.passing.waiting:
            seats = [self._having_passed(secrets, rng) for secrets in seats]
        return seats, layout[known.kitty]

    def _having_passed(self, secrets: Secrets, rng: random.Random) -> Secrets:
        """Before the exchange, a seat that has acted may have done anything."""
        record = self.known.record
        if secrets.seat == self.known.seat or secrets.seat in record.passing.waiting:
            return secrets
        options = refusals.legal_passes(record, secrets)
        return exchange.after_passing(secrets, options.at(rng.randrange(options.size())))

    def _having_exposed(self, secrets: Secrets, rng: random.Random) -> Secrets:
        """Until all have answered, a seat that has done so in secret may have exposed any cards that it could."""
        record = self.known.record
        if secrets.seat in record.declaring.waiting:
            return secrets
        cards = secrets.held & record.setup.rulebook.exposable.mask
        return secrets._replace(exposing=cards & rng.getrandbits(cards.bit_length()))


def _as_dealt(seat: int, hand: int) -> Secrets:
    """`Secrets(seat, hand, hand)`, without the call into Python that a named tuple's constructor makes."""
    fields: tuple[object, ...] = (seat, hand, hand)
    return tuple.__new__(Secrets, fields + _DEFAULT_SECRETS)


def _draw(cases: list[LayoutCounter], rng: random.Random) -> list[int]:
    """A uniformly random layout from among all those of `cases`."""
    path = below(sum([case.total for case in cases]), rng.getrandbits) if len(cases) > 1 else 0
    for case in cases:
        path -= case.total
        if path < 0:
            break
    return case.draw(rng)
