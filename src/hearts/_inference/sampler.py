"""Draws layouts for a view, and makes up every seat's secrets to go with each."""

from __future__ import annotations

import random
from collections.abc import Mapping
from typing import Final, final

from hearts._engine.deal.chance import KEY_BITS, Chance
from hearts._engine.passing import exchange, refusals
from hearts._engine.play.stage import hand_out
from hearts._engine.record import NOBODY, Record
from hearts._engine.secrets import SPECTATOR, Hidden, Secrets
from hearts._inference.budget import Budget, OverBudgetError
from hearts._inference.counting import LayoutCounter
from hearts._inference.knowledge import Knowledge, impossible_view
from hearts._inference.layout_finder import LayoutFinder
from hearts._inference.matching import bits
from hearts._inference.pass_history.feasibility import Lifted, PassFeasibility
from hearts._inference.pass_history.inventing import invent_pass
from hearts._inference.pass_history.origins import PassOrigins
from hearts._inference.random_draws import below
from hearts._model.cards import CARDS, Card, CardSet
from hearts._model.values import Deal

#: For counting the layouts, and for counting those among them that a legal pass can have led to.
_STEPS_TO_COUNT: Final = 1_100_000
_STEPS_TO_JUDGE: Final = 3_000_000
#: Counting with the judge is slow at a large table, and a plain draw nearly always satisfies it.
_STEPS_FOR_PLAIN_DRAWS: Final = 100_000
_STEPS_PER_DRAW: Final = 400
_NOTHING_YET: Final[tuple[object, ...]] = tuple(SPECTATOR)[3:]
_NO_DEALS: Final[Mapping[int, Deal]] = {}
_NO_MIXES: Final[Mapping[int, tuple[CardSet, ...]]] = {}


@final
class Sampler:
    def __init__(self, record: Record, secrets: Secrets) -> None:
        known, budget = Knowledge(record, secrets), Budget()
        ways = PassOrigins(known)
        self.known, self.budget, self._ways = known, budget, ways
        self._judge = PassFeasibility(ways, budget) if ways.ban_can_lift else None
        self._finder: LayoutFinder | None = None
        #: The layouts that fit, in disjoint parts: first without the judge, and then with it. None until counted.
        self._plain: list[LayoutCounter] | None = None
        self._judged: list[LayoutCounter] | None = None
        #: Whether the counting applies, and has not gone past its budget.
        self._can_count = not known.has_draws and not known.constraints

    def counted(self) -> list[LayoutCounter] | None:
        """The layouts that fit, in disjoint parts, if they can be counted."""
        plain = self._counted_plainly()
        if plain is None or self._judge is None:
            return plain
        if self._judged is None and self._can_count:
            self._judged = self._count(_STEPS_TO_JUDGE, self._judge)
        return self._judged

    def _counted_plainly(self) -> list[LayoutCounter] | None:
        if self._plain is None and self._can_count:
            self._plain = self._count(_STEPS_TO_COUNT, None)
        return self._plain

    def _count(self, steps: int, judge: PassFeasibility | None) -> list[LayoutCounter] | None:
        known, budget = self.known, self.budget
        marked, accepts = ((), None) if judge is None else (judge.marked, judge.accepts)
        budget.allow(steps)
        try:
            cases = [LayoutCounter(known.sizes, case, known.cards, budget, marked, accepts) for case in known.cases]
        except OverBudgetError:
            self._can_count = False
            return None
        possible = [case for case in cases if case.total]
        if not possible:
            raise impossible_view()
        return possible

    def layout(self, rng: random.Random) -> tuple[list[int], Lifted]:
        """A layout that fits, and the seats whose ban on passing lifted on the way to it."""
        plain, judge = self._counted_plainly(), self._judge
        if plain is not None and self._finder is None:
            if judge is None:
                return _draw(plain, rng), ()
            drawn = self._draw_until_legal(self._judged or plain, judge, rng)
            if drawn is None and (counted := self.counted()) is not None:
                drawn = self._draw_until_legal(counted, judge, rng)
            if drawn is not None:
                return drawn
        if self._finder is None:
            self._finder = LayoutFinder(self.known, self._ways, self.budget)
        return self._finder.draw(rng)

    def _draw_until_legal(
        self, cases: list[LayoutCounter], judge: PassFeasibility, rng: random.Random
    ) -> tuple[list[int], Lifted] | None:
        # It stops between draws, as stopping within one would favour the layouts that are quick to judge.
        budget, enough = self.budget, self.budget.spent + _STEPS_FOR_PLAIN_DRAWS
        budget.allow(_STEPS_FOR_PLAIN_DRAWS + _STEPS_TO_JUDGE)
        try:
            while budget.spent < enough:
                budget.spend(_STEPS_PER_DRAW)
                layout = _draw(cases, rng)
                if (lifted := judge.lifted(judge.tallies(layout))) is not None:
                    return layout, lifted
        except OverBudgetError:
            pass
        return None

    def hidden(self, rng: random.Random) -> Hidden:
        """Secrets for every seat, made up to go with the view's own record."""
        known, record = self.known, self.known.record
        layout, lifted = self.layout(rng)
        seats = self._after_the_pass(layout, lifted, rng)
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
        return Hidden(tuple(seats), layout[known.kitty], stock, Chance(rng.getrandbits(KEY_BITS), _NO_DEALS, _NO_MIXES))

    def _after_the_pass(self, layout: list[int], lifted: Lifted, rng: random.Random) -> list[Secrets]:
        known, judge = self.known, self._judge
        if self._ways.sources or self._ways.declined:
            traffic = judge.traffic(judge.tallies(layout), lifted) if lifted and judge is not None else {}
            assert traffic is not None
            return invent_pass(self._ways, layout, traffic, rng)
        ready = NOBODY if known.has_draws else known.seat
        seats = [known.secrets if seat == ready else _as_dealt(seat, layout[seat]) for seat in range(known.players)]
        if not known.record.passing.waiting:
            return seats
        return [self._having_passed(secrets, rng) for secrets in seats]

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
    return tuple.__new__(Secrets, fields + _NOTHING_YET)


def _draw(cases: list[LayoutCounter], rng: random.Random) -> list[int]:
    path = below(sum([case.total for case in cases]), rng.getrandbits) if len(cases) > 1 else 0
    for case in cases:
        path -= case.total
        if path < 0:
            break
    return case.draw(rng)
