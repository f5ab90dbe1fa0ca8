"""Fills a vector from the public record and one seat's secrets. It reads their masks, and builds no card sets."""

from __future__ import annotations

import zlib
from array import array
from typing import Final, cast, final

from hearts._base.words import as_number
from hearts._engine import stages
from hearts._engine.passing import exchange
from hearts._engine.play import queries, winner
from hearts._engine.record import NOBODY, Record
from hearts._engine.score import stage as scoring
from hearts._engine.secrets import Secrets, hand_of, seen_kitty
from hearts._model.actions import Decline
from hearts._model.cards import DECK
from hearts._rulesets.compiled_rules import CompiledRules
from hearts.encoding._layout import BUCKETS, PASS_KINDS, PHASES, SUITS, Layout
from hearts.encoding._planes import as_planes
from hearts.encoding._plays import plays_up_to
from hearts.protocols import Table

#: A hand number, or a count of options or draws, that is encoded as 0.5.
_TYPICAL_COUNT: Final = 10
#: A total of this many hands' points is encoded as 0.5.
_HANDS_IN_A_TOTAL: Final = 4


def _squashed(number: int, half: int) -> float:
    """`number` brought within -1 to 1 by the softsign function, with `half` at 0.5."""
    return number / (abs(number) + half)


def _bucket(text: str) -> int:
    """The hashing trick. Unlike `hash`, a checksum is the same in every process."""
    return zlib.crc32(text.encode("utf-8", "surrogatepass")) % BUCKETS


@final
class Scales:
    """The sizes that points and counts are divided by, to bring them within -1 to 1."""

    def __init__(self, table: Table) -> None:
        sizes = [abs(table.values.get(card, 0)) for card in table.deck]
        self.largest_value: int = max(1, *sizes)
        self.hand_points: int = max(1, sum(sizes))
        self.deck_size: int = len(table.deck)
        self.tricks: int = table.tricks


@final
class VectorWriter:
    """Encodes the views of one ruleset, and caches the parts that seldom change from one view to the next."""

    def __init__(self, table: Table) -> None:
        players, width = table.players, max(len(DECK), table.deck.mask.bit_length())
        self.layout, self.scales = Layout(players, width), Scales(table)
        self.rows_by_viewer = [[(seat - viewer) % players for seat in range(players)] for viewer in range(players)]
        # A vector with only the card values in it, and the rules that they are from. Few hands change them.
        self.template: tuple[CompiledRules, array[float]] | None = None
        # For each viewer, its latest draft in which only the base is written.
        self.bases: dict[int, Draft] = {}

    def vector(self, record: Record, own: Secrets) -> array[float]:
        base = self.bases.get(own.seat)
        if base is None or not base.is_base_for(record, own):
            base = Draft(self, record, own, self._with_values(record.setup.compiled), [0] * self.layout.planes)
            base.write_base()
            self.bases[own.seat] = base
        draft = Draft(self, record, own, base.numbers[:], base.planes.copy())
        draft.write_play()
        planes = as_planes(draft.planes, self.layout.cards)
        memoryview(draft.numbers).cast("B")[: len(planes)] = planes
        return draft.numbers

    def _with_values(self, compiled: CompiledRules) -> array[float]:
        """A new vector, which is all zeros but for the card values."""
        template = self.template
        if template is None or template[0] is not compiled:
            vector = array("f", [0.0]) * self.layout.size
            for card in compiled.table.deck:
                value = compiled.table.values.get(card, 0)
                vector[self.layout.values + card.index] = _squashed(value, self.scales.largest_value)
            template = self.template = (compiled, vector)
        return template[1][:]


@final
class Draft:
    """One view as it is being encoded.

    Sets of cards go into `planes` as masks, to be unpacked at the end. All else goes straight into `numbers`, through
    `vector`. The *base* is the parts that playing a card leaves alone, which later views of the seat copy.
    """

    def __init__(
        self, writer: VectorWriter, record: Record, own: Secrets, numbers: array[float], planes: list[int]
    ) -> None:
        self.layout, self.scales, self.record, self.own = writer.layout, writer.scales, record, own
        #: For each seat, how many places to the viewer's left it sits.
        self.rows = writer.rows_by_viewer[0 if own.seat == NOBODY else own.seat]
        self.numbers, self.planes = numbers, planes
        # Setting an item is quicker through a memoryview than on the array itself.
        self.vector = cast("memoryview[float]", memoryview(numbers))

    def write_base(self) -> None:
        """Write the parts that do not read `record.play` or `record.stage`."""
        self._write_match()
        self._write_pass()
        self._write_declarations()
        self._write_own_and_absent_cards()

    def is_base_for(self, record: Record, own: Secrets) -> bool:
        """Whether `write_base` would read the very same objects for that view as it did for this one."""
        mine = self.record
        return (
            own is self.own
            and record.setup is mine.setup
            and record.passing is mine.passing
            and record.declaring is mine.declaring
            and record.score is mine.score
        )

    def write_play(self) -> None:
        """Write all the other parts."""
        self._write_turn()
        self._write_tricks()
        self._write_captures()
        self._write_piles()

    def _write_match(self) -> None:
        at, info = self.layout, self.record.setup.info
        self.vector[at.dealer + self.rows[info.dealer]] = 1.0
        self.vector[at.hand_number] = _squashed(info.hand_number, _TYPICAL_COUNT)
        for seat, total in enumerate(scoring.scores(self.record)):
            self.vector[at.scores + self.rows[seat]] = _squashed(total, _HANDS_IN_A_TOTAL * self.scales.hand_points)
        for seat in scoring.winners(self.record):
            self.vector[at.winners + self.rows[seat]] = 1.0
        if self.own.seat != NOBODY:
            self.vector[at.seat + self.own.seat] = 1.0
        for side in self.record.setup.compiled.sides:
            if self.own.seat in side:
                for seat in side:
                    self.vector[at.side + self.rows[seat]] = 1.0

    def _write_turn(self) -> None:
        at, stage = self.layout, stages.current(self.record)
        self.vector[at.phase + PHASES.index(stage.phase(self.record))] = 1.0
        self.planes[at.hand] = hand_of(self.record, self.own)
        for seat in stage.to_act(self.record):
            self.vector[at.to_act + self.rows[seat]] = 1.0
            if seat == self.own.seat:
                self.planes[at.legal_cards] = stage.cards(self.record, self.own)
        choice = stage.choice(self.record)
        if choice is not None:
            self.vector[at.choice + _bucket(choice.code)] = 1.0
            self.vector[at.options] = _squashed(len(choice.options), _TYPICAL_COUNT)

    def _write_pass(self) -> None:
        at, plan = self.layout, self.record.passing.plan
        if plan is None:
            return
        self.vector[at.pass_kind + PASS_KINDS.index(plan.kind)] = 1.0
        self.vector[at.pass_in_doubt] = plan.unless_exposed
        if plan.kind == "hold":
            return
        self.vector[at.pass_count] = plan.total / self.scales.tricks
        for seat in self.record.passing.declined:
            self.vector[at.declined + self.rows[seat]] = 1.0
        if self.own.seat == NOBODY:
            return
        if isinstance(self.own.passed, Decline):
            self.vector[at.declined] = 1.0
        recipients = plan.recipients(self.own.seat)
        for seat in recipients:
            self.vector[at.recipients + self.rows[seat]] = recipients.count(seat) / len(recipients)
            self.planes[at.passed_to + self.rows[seat]] = exchange.addressed(plan, self.own.passed, seat).mask
        for seat, cards in enumerate(self.own.received_from):
            self.planes[at.received_from + self.rows[seat]] = cards
        self.planes[at.passed] = exchange.given(self.own.passed).mask
        self.planes[at.received] = self.own.received

    def _write_declarations(self) -> None:
        at = self.layout
        for seat, cards in enumerate(self.record.declaring.exposed):
            self.planes[at.exposed + self.rows[seat]] = cards
        self.planes[at.exposed] |= self.own.exposing
        for answer in self.record.declaring.answers:
            row, number = self.rows[answer.seat], as_number(answer.option)
            if isinstance(number, int):
                self.vector[at.bids + row] = _squashed(number, self.scales.hand_points)
            else:
                self.vector[at.answers + row * BUCKETS + _bucket(f"{answer.code} {answer.option}")] = 1.0

    def _write_own_and_absent_cards(self) -> None:
        at, setup = self.layout, self.record.setup
        self.planes[at.kitty] = seen_kitty(self.record, self.own)
        self.planes[at.picked_up] = self.own.picked_up
        for card in self.own.drawn:
            self.planes[at.drawn] |= 1 << card.index
        self.planes[at.out_of_play] = (1 << at.cards) - 1 & ~setup.info.table.deck.mask
        if setup.position is not None:
            self.planes[at.out_of_play] |= setup.position.out_of_play.mask

    def _write_tricks(self) -> None:
        at, compiled, now = self.layout, self.record.setup.compiled, self.record.play
        plays = plays_up_to(now.round.last_trick, compiled, at.cards, self.scales.deck_size)
        if now.turn != NOBODY:
            cancelled = winner.cancelled(compiled, now.plays, now.suit)
            plays = plays.with_trick(compiled, now.plays, cancelled, self.scales.deck_size)
            self.planes[at.trick] = now.cards
            self.vector[at.leader + self.rows[now.round.leader]] = 1.0
            best = winner.highest(now.plays, now.suit & ~cancelled)
            if best is not None:
                self.vector[at.winning + self.rows[best.seat]] = 1.0
        self.planes[at.led], self.planes[at.cancelled] = plays.led, plays.cancelled
        self.numbers[at.play_order : at.play_order + at.cards] = plays.order
        for seat, row in enumerate(self.rows):
            self.planes[at.played + row] = plays.played[seat]
            for suit in range(SUITS):
                if plays.voids >> seat * SUITS + suit & 1:
                    self.vector[at.voids + row * SUITS + suit] = 1.0
        self.vector[at.hearts_broken] = queries.hearts_broken(self.record)

    def _write_captures(self) -> None:
        at, compiled = self.layout, self.record.setup.compiled
        for seat, cards in enumerate(queries.taken(self.record, seen_kitty(self.record, self.own))):
            self.planes[at.taken + self.rows[seat]] = cards
            self.vector[at.points_taken + self.rows[seat]] = _squashed(compiled.points(cards), self.scales.hand_points)
        for seat, won in enumerate(queries.tricks_won(self.record)):
            self.vector[at.tricks_won + self.rows[seat]] = min(1.0, won / self.scales.tricks)
        self.planes[at.carried] = queries.carried(self.record)

    def _write_piles(self) -> None:
        """How many cards are in each hand, the kitty and the stock, and how many were drawn."""
        at, piles = self.layout, self.record.play.round.piles
        for seat, size in enumerate(queries.hand_sizes(self.record)):
            self.vector[at.hand_sizes + self.rows[seat]] = _squashed(size, self.scales.tricks)
        if piles.kitty_size:
            self.vector[at.kitty_size] = piles.kitty_size / self.scales.deck_size
        if piles.kitty_taker != NOBODY:
            self.vector[at.kitty_taker + self.rows[piles.kitty_taker]] = 1.0
        if piles.stock_size:
            self.vector[at.stock_size] = queries.stock_size(self.record) / self.scales.deck_size
        if piles.draws:
            for play, count in zip(queries.plays(self.record), queries.draws_to_follow(self.record), strict=False):
                self.vector[at.draws + play.card.index] = _squashed(count, _TYPICAL_COUNT)
