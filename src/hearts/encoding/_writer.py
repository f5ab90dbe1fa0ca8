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
from hearts._model.cards import CARDS, DECK
from hearts._rulesets.compiled_rules import CompiledRules
from hearts.encoding._layout import BUCKETS, PASS_KINDS, PHASES, SUITS, Layout
from hearts.protocols import Table

_ONE_DECK: Final[int] = len(DECK)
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


def _mark(vector: memoryview[float], start: int, cards: int) -> None:
    """Put a 1 for each of `cards` in the part that begins at `start`."""
    while cards:
        lowest = cards & -cards
        vector[start + lowest.bit_length() - 1] = 1.0
        cards ^= lowest


@final
class VectorWriter:
    """Encodes the views of one table.

    A seat's *row* is how many places to the viewer's left it sits. The methods take `rows`, which has each seat's.
    """

    def __init__(self, table: Table) -> None:
        self.players: int = table.players
        self.width: int = max(_ONE_DECK, table.deck.mask.bit_length())
        self.layout = Layout(self.players, self.width)
        self.deck_size: int = len(table.deck)
        self.tricks: int = table.tricks
        sizes = [abs(table.values.get(card, 0)) for card in table.deck]
        self.largest_value: int = max(1, *sizes)
        self.hand_points: int = max(1, sum(sizes))
        self.absent = [card.index for card in CARDS[: self.width] if card not in table.deck]
        self.rows_by_viewer = [
            [(seat - viewer) % self.players for seat in range(self.players)] for viewer in range(self.players)
        ]
        # A vector with only the card values in it, and the rules that they are from. Few hands change them.
        self.template: tuple[CompiledRules, array[float]] | None = None

    def vector(self, record: Record, own: Secrets) -> array[float]:
        numbers = self._with_values(record.setup.compiled)
        # Setting an item takes a third less time through a memoryview than on the array itself.
        vector = cast("memoryview[float]", memoryview(numbers))
        rows = self.rows_by_viewer[0 if own.seat == NOBODY else own.seat]
        self._write_match(vector, record, own.seat, rows)
        self._write_turn(vector, record, own, rows)
        self._write_pass(vector, record, own, rows)
        self._write_declarations(vector, record, own, rows)
        self._write_tricks(vector, record, rows)
        self._write_captures(vector, record, own, rows)
        self._write_other_cards(vector, record, own, rows)
        return numbers

    def _with_values(self, compiled: CompiledRules) -> array[float]:
        """A new vector, which is all zeros but for the card values and the cards that the deck lacks."""
        template = self.template
        if template is None or template[0] is not compiled:
            vector = array("f", [0.0]) * self.layout.size
            for card in compiled.table.deck:
                value = compiled.table.values.get(card, 0)
                vector[self.layout.values + card.index] = _squashed(value, self.largest_value)
            for index in self.absent:
                vector[self.layout.out_of_play + index] = 1.0
            template = self.template = (compiled, vector)
        return template[1][:]

    def _write_match(self, vector: memoryview[float], record: Record, viewer: int, rows: list[int]) -> None:
        at, info = self.layout, record.setup.info
        vector[at.dealer + rows[info.dealer]] = 1.0
        vector[at.hand_number] = _squashed(info.hand_number, _TYPICAL_COUNT)
        for seat, total in enumerate(scoring.scores(record)):
            vector[at.scores + rows[seat]] = _squashed(total, _HANDS_IN_A_TOTAL * self.hand_points)
        for seat in scoring.winners(record):
            vector[at.winners + rows[seat]] = 1.0
        if viewer != NOBODY:
            vector[at.seat + viewer] = 1.0
        for side in record.setup.compiled.sides:
            if viewer in side:
                for seat in side:
                    vector[at.side + rows[seat]] = 1.0

    def _write_turn(self, vector: memoryview[float], record: Record, own: Secrets, rows: list[int]) -> None:
        at, stage = self.layout, stages.current(record)
        vector[at.phase + PHASES.index(stage.phase(record))] = 1.0
        _mark(vector, at.hand, hand_of(record, own))
        for seat in stage.to_act(record):
            vector[at.to_act + rows[seat]] = 1.0
            if seat == own.seat:
                _mark(vector, at.legal_cards, stage.cards(record, own))
        choice = stage.choice(record)
        if choice is not None:
            vector[at.choice + _bucket(choice.code)] = 1.0
            vector[at.options] = _squashed(len(choice.options), _TYPICAL_COUNT)

    def _write_pass(self, vector: memoryview[float], record: Record, own: Secrets, rows: list[int]) -> None:
        at, plan = self.layout, record.passing.plan
        if plan is None:
            return
        vector[at.pass_kind + PASS_KINDS.index(plan.kind)] = 1.0
        vector[at.pass_in_doubt] = plan.unless_exposed
        if plan.kind == "hold":
            return
        vector[at.pass_count] = plan.total / self.tricks
        for seat in record.passing.declined:
            vector[at.declined + rows[seat]] = 1.0
        if own.seat == NOBODY:
            return
        if isinstance(own.passed, Decline):
            vector[at.declined] = 1.0
        recipients = plan.recipients(own.seat)
        for seat in recipients:
            vector[at.recipients + rows[seat]] = recipients.count(seat) / len(recipients)
            _mark(vector, at.passed_to + rows[seat] * self.width, exchange.addressed(plan, own.passed, seat).mask)
        for seat, cards in enumerate(own.received_from):
            _mark(vector, at.received_from + rows[seat] * self.width, cards)
        _mark(vector, at.passed, exchange.given(own.passed).mask)
        _mark(vector, at.received, own.received)

    def _write_declarations(self, vector: memoryview[float], record: Record, own: Secrets, rows: list[int]) -> None:
        at = self.layout
        for seat, cards in enumerate(record.declaring.exposed):
            _mark(vector, at.exposed + rows[seat] * self.width, cards)
        _mark(vector, at.exposed, own.exposing)
        for answer in record.declaring.answers:
            row, number = rows[answer.seat], as_number(answer.option)
            if isinstance(number, int):
                vector[at.bids + row] = _squashed(number, self.hand_points)
            else:
                vector[at.answers + row * BUCKETS + _bucket(f"{answer.code} {answer.option}")] = 1.0

    def _write_tricks(self, vector: memoryview[float], record: Record, rows: list[int]) -> None:
        at, compiled, so_far = self.layout, record.setup.compiled, record.play
        played = 0
        for trick in queries.finished(record):
            self._write_plays(vector, compiled, trick.plays, played, rows)
            _mark(vector, at.cancelled, trick.cancelled)
            played += len(trick.plays)
        if so_far.turn != NOBODY:
            self._write_plays(vector, compiled, so_far.plays, played, rows)
            cancelled = winner.cancelled(compiled, so_far.plays, so_far.suit)
            _mark(vector, at.cancelled, cancelled)
            _mark(vector, at.trick, so_far.cards)
            vector[at.leader + rows[so_far.round.leader]] = 1.0
            best = winner.highest(so_far.plays, so_far.suit & ~cancelled)
            if best is not None:
                vector[at.winning + rows[best.seat]] = 1.0
        vector[at.hearts_broken] = queries.hearts_broken(record)

    def _write_plays(
        self, vector: memoryview[float], compiled: CompiledRules, plays: tuple[Play, ...], earlier: int, rows: list[int]
    ) -> None:
        """Write the `plays` of one trick, which come after `earlier` other plays."""
        at, following, suit = self.layout, 0, 0
        for number, play in enumerate(plays):
            index: int = play.card.index
            row = rows[play.seat]
            vector[at.played + row * self.width + index] = 1.0
            vector[at.play_order + index] = (earlier + number + 1) / self.deck_size
            if number == 0:
                vector[at.led + index] = 1.0
            if not following:
                # A joker has no suit, so after one is led the next card sets it.
                following, suit = compiled.suit_of[index], index // 13 % SUITS
            elif not (following | compiled.wild) >> index & 1:
                vector[at.voids + row * SUITS + suit] = 1.0

    def _write_captures(self, vector: memoryview[float], record: Record, own: Secrets, rows: list[int]) -> None:
        at, compiled = self.layout, record.setup.compiled
        for seat, cards in enumerate(queries.taken(record, seen_kitty(record, own))):
            _mark(vector, at.taken + rows[seat] * self.width, cards)
            vector[at.points_taken + rows[seat]] = _squashed(compiled.points(cards), self.hand_points)
        for seat, won in enumerate(queries.tricks_won(record)):
            vector[at.tricks_won + rows[seat]] = min(1.0, won / self.tricks)
        _mark(vector, at.carried, queries.carried(record))

    def _write_other_cards(self, vector: memoryview[float], record: Record, own: Secrets, rows: list[int]) -> None:
        """The kitty, the stock, the cards that are out of play, and how many each seat holds."""
        at, piles, position = self.layout, record.play.round.piles, record.setup.position
        for seat, size in enumerate(queries.hand_sizes(record)):
            vector[at.hand_sizes + rows[seat]] = _squashed(size, self.tricks)
        _mark(vector, at.kitty, seen_kitty(record, own))
        _mark(vector, at.picked_up, own.picked_up)
        if piles.kitty_size:
            vector[at.kitty_size] = piles.kitty_size / self.deck_size
        if piles.kitty_taker != NOBODY:
            vector[at.kitty_taker + rows[piles.kitty_taker]] = 1.0
        if piles.stock_size:
            vector[at.stock_size] = queries.stock_size(record) / self.deck_size
        for card in own.drawn:
            vector[at.drawn + card.index] = 1.0
        if piles.draws:
            for play, count in zip(queries.plays(record), queries.draws_to_follow(record), strict=False):
                vector[at.draws + play.card.index] = _squashed(count, _TYPICAL_COUNT)
        if position is not None:
            _mark(vector, at.out_of_play, position.out_of_play.mask)
