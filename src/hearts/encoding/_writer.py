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
from hearts._model.actions import Decline, Play
from hearts._model.cards import DECK
from hearts._rulesets.compiled_rules import CompiledRules
from hearts.encoding._layout import BUCKETS, PASS_KINDS, PHASES, SUITS, Layout
from hearts.encoding._planes import as_planes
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
    """What a table's amounts are measured against."""

    def __init__(self, table: Table) -> None:
        sizes = [abs(table.values.get(card, 0)) for card in table.deck]
        self.largest_value: int = max(1, *sizes)
        self.hand_points: int = max(1, sum(sizes))
        self.deck_size: int = len(table.deck)
        self.tricks: int = table.tricks


@final
class VectorWriter:
    """Encodes the views of one table, and keeps what they have in common."""

    def __init__(self, table: Table) -> None:
        players, width = table.players, max(len(DECK), table.deck.mask.bit_length())
        self.layout, self.scales = Layout(players, width), Scales(table)
        self.not_in_deck: int = (1 << width) - 1 & ~table.deck.mask
        self.rows_by_viewer = [[(seat - viewer) % players for seat in range(players)] for viewer in range(players)]
        # A vector with only the card values in it, and the rules that they are from. Few hands change them.
        self.template: tuple[CompiledRules, array[float]] | None = None

    def vector(self, record: Record, own: Secrets) -> array[float]:
        vector = self._with_values(record.setup.compiled)
        draft = Draft(self, record, own, vector)
        draft.write()
        planes = as_planes(draft.planes, self.layout.cards)
        memoryview(vector).cast("B")[: len(planes)] = planes
        return vector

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
    """One view as it is being encoded. Sets of cards go into `planes` as masks, and all else into `vector`."""

    def __init__(self, writer: VectorWriter, record: Record, own: Secrets, vector: array[float]) -> None:
        self.layout, self.scales, self.record, self.own = writer.layout, writer.scales, record, own
        #: For each seat, how many places to the viewer's left it sits.
        self.rows = writer.rows_by_viewer[0 if own.seat == NOBODY else own.seat]
        # Setting an item is quicker through a memoryview than on the array itself.
        self.vector = cast("memoryview[float]", memoryview(vector))
        self.planes = [0] * writer.layout.planes
        self.planes[writer.layout.out_of_play] = writer.not_in_deck

    def write(self) -> None:
        self._write_match()
        self._write_turn()
        self._write_pass()
        self._write_declarations()
        self._write_tricks()
        self._write_captures()
        self._write_other_cards()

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

    def _write_tricks(self) -> None:
        at, compiled, so_far = self.layout, self.record.setup.compiled, self.record.play
        played = 0
        for trick in queries.finished(self.record):
            self._write_plays(trick.plays, played)
            self.planes[at.cancelled] |= trick.cancelled
            played += len(trick.plays)
        if so_far.turn != NOBODY:
            self._write_plays(so_far.plays, played)
            cancelled = winner.cancelled(compiled, so_far.plays, so_far.suit)
            self.planes[at.cancelled] |= cancelled
            self.planes[at.trick] = so_far.cards
            self.vector[at.leader + self.rows[so_far.round.leader]] = 1.0
            best = winner.highest(so_far.plays, so_far.suit & ~cancelled)
            if best is not None:
                self.vector[at.winning + self.rows[best.seat]] = 1.0
        self.vector[at.hearts_broken] = queries.hearts_broken(self.record)

    def _write_plays(self, plays: tuple[Play, ...], earlier: int) -> None:
        """Write the `plays` of one trick, which come after `earlier` other plays."""
        at, compiled, following, suit = self.layout, self.record.setup.compiled, 0, 0
        for number, play in enumerate(plays):
            index: int = play.card.index
            row = self.rows[play.seat]
            self.planes[at.played + row] |= 1 << index
            self.vector[at.play_order + index] = (earlier + number + 1) / self.scales.deck_size
            if number == 0:
                self.planes[at.led] |= 1 << index
            if not following:
                # A joker has no suit, so after one is led the next card sets it.
                following, suit = compiled.suit_of[index], index // 13 % SUITS
            elif not (following | compiled.wild) >> index & 1:
                self.vector[at.voids + row * SUITS + suit] = 1.0

    def _write_captures(self) -> None:
        at, compiled = self.layout, self.record.setup.compiled
        for seat, cards in enumerate(queries.taken(self.record, seen_kitty(self.record, self.own))):
            self.planes[at.taken + self.rows[seat]] = cards
            self.vector[at.points_taken + self.rows[seat]] = _squashed(compiled.points(cards), self.scales.hand_points)
        for seat, won in enumerate(queries.tricks_won(self.record)):
            self.vector[at.tricks_won + self.rows[seat]] = min(1.0, won / self.scales.tricks)
        self.planes[at.carried] = queries.carried(self.record)

    def _write_other_cards(self) -> None:
        """The kitty, the stock, the cards that are out of play, and how many each seat holds."""
        at, piles, position = self.layout, self.record.play.round.piles, self.record.setup.position
        for seat, size in enumerate(queries.hand_sizes(self.record)):
            self.vector[at.hand_sizes + self.rows[seat]] = _squashed(size, self.scales.tricks)
        self.planes[at.kitty] = seen_kitty(self.record, self.own)
        self.planes[at.picked_up] = self.own.picked_up
        if piles.kitty_size:
            self.vector[at.kitty_size] = piles.kitty_size / self.scales.deck_size
        if piles.kitty_taker != NOBODY:
            self.vector[at.kitty_taker + self.rows[piles.kitty_taker]] = 1.0
        if piles.stock_size:
            self.vector[at.stock_size] = queries.stock_size(self.record) / self.scales.deck_size
        for card in self.own.drawn:
            self.planes[at.drawn] |= 1 << card.index
        if piles.draws:
            for play, count in zip(queries.plays(self.record), queries.draws_to_follow(self.record), strict=False):
                self.vector[at.draws + play.card.index] = _squashed(count, _TYPICAL_COUNT)
        if position is not None:
            self.planes[at.out_of_play] |= position.out_of_play.mask
