"""Reads the other seats' passes and plays for clues to which cards they hold.

A seat that ducked with a low card, for example, probably has no higher card that would have ducked too. A clue is a
cell of a table, picked by the card that the seat chose and by an unseen card. Its fitted weight is added to the log
odds that the seat holds the unseen card.
"""

from __future__ import annotations

import math
from typing import TYPE_CHECKING, Final, final

from hearts._ai.heuristic_tables import Heuristic
from hearts._ai.weight_files import CARD_ODDS_FILE, UNIT, ZERO, weights_in
from hearts._engine.play import queries, winner
from hearts._engine.record import NOBODY, Record
from hearts._engine.secrets import Secrets
from hearts._simulation.masks import ALL_RANKS, count, first_deck, shift_of

if TYPE_CHECKING:
    from mypy_extensions import i64

# The kinds of move. To duck or overtake as the last seat to play is the next kind after each.
_LEAD: Final = 0
_DISCARD: Final = 1
_DUCK: Final = 2
_OVERTAKE: Final = 4
#: An occasion is a move in the first trick, in one with points or in another, or else it is the pass.
_PASS: Final = 6 * 3
_OCCASIONS: Final = _PASS + 1

# The roles of a card.
_PLAIN: Final = 0
_SMALL_PENALTY: Final = 1
_BELOW_HEAVY: Final = 2
_ABOVE_HEAVY: Final = 3
_HEAVY: Final = 4
_BONUS: Final = 5
_ROLES: Final = 6

# Where each table starts. Beside it is what picks its cell.
_SAME_SUIT: Final = 0  # the occasion, both roles, and whether the unseen card is higher, would win, and is near
_BY_HEIGHT: Final = _SAME_SUIT + _OCCASIONS * _ROLES * _ROLES * 8  # the occasion, the role, and both heights
_OTHER_SUIT: Final = _BY_HEIGHT + _OCCASIONS * _ROLES * 18  # the occasion, both roles, and both heights
_AFTER_THE_PASS: Final = _OTHER_SUIT + _OCCASIONS * _ROLES * _ROLES * 9  # who passed to whom, the role and the rank
CELLS: Final = _AFTER_THE_PASS + 4 * _ROLES * 13


def card_odds(record: Record, secrets: Secrets, heuristic: Heuristic) -> list[list[float]]:
    """For each seat and each card of one deck, a factor on the odds that the seat holds it. 1 means no sign."""
    clues, weights = Clues(record, secrets, heuristic), weights_in(CARD_ODDS_FILE)
    sums = [0] * (52 * record.setup.info.table.players)
    for number, place in enumerate(clues.places):
        sums[place] += weights[clues.cells[number]] - ZERO
    return [[math.exp(total / UNIT) for total in sums[start : start + 52]] for start in range(0, len(sums), 52)]


@final
class Clues:
    """Every clue that one seat has. Each has a cell, and a place: 52 times the other seat, plus the unseen card."""

    def __init__(self, record: Record, secrets: Secrets, heuristic: Heuristic) -> None:
        self.places: list[int] = []
        self.cells: list[int] = []
        self._heuristic = heuristic
        self._unseen: i64 = first_deck(record.setup.in_play & ~record.play.played & ~secrets.held)
        #: The cards that had not been played on the occasion being read.
        self._unplayed: i64 = first_deck(record.setup.in_play)
        self._read_pass(record, secrets)
        for before, play in queries.turns(record):
            if play.seat != secrets.seat:
                self._unplayed = first_deck(record.setup.in_play & ~before.play.played)
                self._read_play(before, first_deck(play.card._mask))

    def _read_pass(self, record: Record, secrets: Secrets) -> None:
        plan = record.passing.plan
        if plan is None or secrets.seat == NOBODY or not any(secrets.received_from):
            return
        for seat, received in enumerate(secrets.received_from):
            if seat == secrets.seat:
                continue
            relation: i64 = (2 if received else 0) + (1 if seat in plan.recipients(secrets.seat) else 0)
            for card in _each(self._unseen):
                self._add(
                    seat, card, _AFTER_THE_PASS + (relation * _ROLES + self._role(card)) * 13 + count(card - 1) % 13
                )
            for card in _each(first_deck(received)):
                self._read_choice(seat, _PASS, card, 0, self._unseen)

    def _read_play(self, before: Record, card: i64) -> None:
        so_far, rivals = before.play, self._unseen
        highest: i64 = 0
        move: i64 = _DISCARD if so_far.suit else _LEAD
        if card & first_deck(so_far.suit):
            best = winner.winning(before.setup.compiled, so_far.plays, so_far.suit)
            highest = 0 if best is None else first_deck(best.card._mask)
            is_last = so_far.round.next_seats[so_far.turn] == so_far.round.leader
            move = (_DUCK if card < highest else _OVERTAKE) + (1 if is_last else 0)
            rivals &= first_deck(so_far.suit)
        is_first = before.setup.starts_whole and so_far.round.last_trick is None
        trick: i64 = 0 if is_first else 1 if self._heuristic.worth(so_far.cards) > 0 else 2
        self._read_choice(so_far.turn, move * 3 + trick, card, highest, rivals)

    def _read_choice(self, seat: i64, occasion: i64, chosen: i64, highest: i64, rivals: i64) -> None:
        """`seat` chose that card, and not any of `rivals` that it held. `highest` was winning the trick."""
        suit, height = ALL_RANKS << shift_of(chosen), self._height(chosen)
        row = occasion * _ROLES + self._role(chosen)
        for card in _each(rivals):
            roles = row * _ROLES + self._role(card)
            heights = height * 3 + self._height(card)
            if not card & suit:
                self._add(seat, card, _OTHER_SUIT + roles * 9 + heights)
                continue
            is_higher: i64 = 1 if card > chosen else 0
            between = self._unplayed & (card - 2 * chosen if is_higher else chosen - 2 * card)
            kind = is_higher * 4 + (2 if card > highest else 0) + (0 if between else 1)
            self._add(seat, card, _SAME_SUIT + roles * 8 + kind)
            self._add(seat, card, _BY_HEIGHT + row * 18 + heights * 2 + is_higher)

    def _add(self, seat: i64, card: i64, cell: i64) -> None:
        self.places.append(52 * seat + count(card - 1))
        self.cells.append(cell)

    def _role(self, card: i64) -> i64:
        heuristic = self._heuristic
        if card & heuristic.valued:
            return _HEAVY if card & heuristic.heavy else _SMALL_PENALTY if card & heuristic.small else _BONUS
        if heavy := heuristic.heavy & self._unplayed & ALL_RANKS << shift_of(card):
            return _ABOVE_HEAVY if heavy & (card - 1) else _BELOW_HEAVY
        return _PLAIN

    def _height(self, card: i64) -> i64:
        """Whether the card is in the lowest (0), middle (1) or highest (2) third of what is left of its suit."""
        suit = self._unplayed & ALL_RANKS << shift_of(card) | card
        return (6 * count(suit & (card - 1)) + 3) // (2 * count(suit))


def _each(cards: i64) -> list[int]:
    found: list[int] = []
    while cards:
        found.append(cards & -cards)
        cards &= cards - 1
    return found
