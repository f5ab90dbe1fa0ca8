"""The play of the cards, on plain integers. mypyc compiles this file unchanged.

A set of cards is a mask with bit `card.index` set. Moves, views, sampling and playouts all go through `Cursor`,
so legality and the trick winner are written only here.
"""

from __future__ import annotations

from collections.abc import Callable
from typing import Final, final

from hearts._actions import Play
from hearts._cards import CARDS

MAX_PLAYERS: Final = 8

LEAD: Final = 0
FOLLOW: Final = 1
DISCARD: Final = 2

NOBODY: Final = -1
NO_KITTY: Final = -2

ALL: Final = 0xF_FFFF_FFFF_FFFF
#: In `Cursor.played`, it stands for whichever card broke hearts before the record begins.
BROKEN: Final = 0x10_0000_0000_0000
#: `Cursor.taken` counts tricks in the bits above the cards, so one addition records a trick.
ONE_TRICK: Final = 0x10_0000_0000_0000

_CLUBS: Final = 0x1FFF
_DIAMONDS: Final = 0x3FF_E000
_HEARTS: Final = 0x7F_FC00_0000
_SPADES: Final = 0xF_FF80_0000_0000

BIT: Final = [1 << index for index in range(52)]
SUIT: Final = [_CLUBS << index // 13 * 13 for index in range(52)]
_BYTE: Final = [bytes([number]) for number in range(52)]

PLAYS: Final = [[Play(seat, card) for card in CARDS] for seat in range(MAX_PLAYERS)]
# For each seat, the plays for cards of a single suit. That bounds it, whereas whole hands never repeat.
_RUNS: Final[list[dict[int, tuple[Play, ...]]]] = [{} for _ in range(MAX_PLAYERS)]


def plays_of(seat: int, cards: int) -> tuple[Play, ...]:
    runs = _RUNS[seat]
    found = runs.get(cards)
    if found is not None:
        return found
    plays: tuple[Play, ...] = ()
    for suit in (_CLUBS, _DIAMONDS, _HEARTS, _SPADES):
        run = cards & suit
        if run:
            found = runs.get(run)
            if found is None:
                found = runs[run] = tuple([PLAYS[seat][i] for i in range(52) if run & BIT[i]])
            plays += found
    return plays


@final
class Limit:
    """A `Restriction` as masks."""

    __slots__ = ("allowed", "holding", "reason", "trick_has", "until")

    def __init__(self, banned: int, holding: int, until: int, trick_has: int, reason: object) -> None:
        self.allowed = ALL ^ banned
        self.holding = holding
        self.until = until
        self.trick_has = trick_has
        self.reason = reason

    def holds(self, played: int, trick: int) -> bool:
        return not played & self.until and (not self.trick_has or trick & self.trick_has != 0)


@final
class Masks:
    """What a ruleset means for the play, worked out once."""

    __slots__ = ("first_limits", "kitty_claim", "limits", "players", "scorers", "tricks", "values", "watched")

    def __init__(
        self,
        players: int,
        tricks: int,
        first_limits: list[list[Limit]],
        limits: list[list[Limit]],
        kitty_claim: int,
        values: list[int],
        scorers: list[list[int]],
        watched: list[int],
    ) -> None:
        self.players = players
        self.tricks = tricks
        # On the first trick and on later ones, for each of LEAD, FOLLOW and DISCARD.
        self.first_limits = first_limits
        self.limits = limits
        self.kitty_claim = kitty_claim
        # The cards of each value but 0, as (cards, value).
        self.values = [
            (sum([BIT[i] for i in range(52) if values[i] == value]), value) for value in set(values) if value
        ]
        self.scorers = scorers
        # For each scoring rule, the cards that one scorer must take for the rule to matter.
        self.watched = watched

    def points(self, cards: int) -> int:
        total = 0
        for group, value in self.values:
            rest = cards & group
            while rest:
                rest &= rest - 1
                total += value
        return total


@final
class Cursor:
    """How far a hand's play has got.

    `play` changes it in place, so a state plays on a `copy`. Copies share their lists, and replace one rather
    than write to it.
    """

    __slots__ = (
        "ask",
        "best",
        "held",
        "leader",
        "leaders",
        "led",
        "legal",
        "masks",
        "played",
        "plays",
        "seat",
        "stock",
        "taken",
        "taker",
        "trick",
        "tricks_left",
        "winning",
    )

    def __init__(
        self,
        masks: Masks,
        ask: Callable[[Cursor, int], list[Limit]] | None,
        held: list[int],
        stock: bytes,
        played: int,
        taken: list[int],
        taker: int,
        tricks_left: int,
        plays: bytes = b"",
        leaders: bytes = b"",
        leader: int = NOBODY,
        seat: int = NOBODY,
        legal: int = 0,
        trick: int = 0,
        led: int = 0,
        best: int = 0,
        winning: int = NOBODY,
    ) -> None:
        self.masks = masks
        self.ask = ask  # gives the limits, when some rule works them out turn by turn
        self.held = held  # each seat's cards, those it has since played included
        self.stock = stock  # the cards still to be drawn
        self.played = played
        self.taken = taken  # without the kitty
        self.taker = taker  # who took the kitty: a seat, NOBODY yet, or NO_KITTY
        self.tricks_left = tricks_left
        self.plays = plays  # every card in order
        self.leaders = leaders  # the first leader, then each trick's winner
        self.leader = leader
        self.seat = seat  # who is to play
        self.legal = legal  # 0 before and after the play
        self.trick = trick
        self.led = led  # the whole suit that was led
        self.best = best
        self.winning = winning

    def copy(self) -> Cursor:
        return Cursor(
            self.masks,
            self.ask,
            self.held,
            self.stock,
            self.played,
            self.taken,
            self.taker,
            self.tricks_left,
            self.plays,
            self.leaders,
            self.leader,
            self.seat,
            self.legal,
            self.trick,
            self.led,
            self.best,
            self.winning,
        )

    def hand(self, seat: int) -> int:
        return self.held[seat] & ~self.played

    def hold(self, held: list[int], stock: bytes) -> None:
        """Put other hidden cards behind the same public play."""
        self.held = held
        self.stock = stock
        self.legal = self.narrow(self.hand(self.seat), None) if self.leaders else 0

    def open(self, leader: int, held: list[int]) -> None:
        self.leaders = _BYTE[leader]
        self.leader = self.seat = leader
        self.hold(held, self.stock)

    def limits(self, move: int) -> list[Limit]:
        if self.ask is not None:
            return self.ask(self, move)
        masks = self.masks
        return masks.first_limits[move] if self.tricks_left == masks.tricks else masks.limits[move]

    def narrow(self, hand: int, cuts: list[tuple[object, int]] | None) -> int:
        """The cards of `hand` that may be played. `cuts` collects each reason with the cards it took away."""
        if not hand:
            return 0
        led = self.led
        if not led:
            move = LEAD
        elif hand & led:
            move = FOLLOW
            if cuts is not None:
                cuts.append((None, hand & ~led))
            hand &= led
        else:
            move = DISCARD
        for limit in self.limits(move):
            if hand & limit.holding and limit.holds(self.played, self.trick):
                left = hand & limit.allowed
                if left:
                    if cuts is not None:
                        cuts.append((limit.reason, hand ^ left))
                    hand = left
        return hand

    def play(self, card: int) -> None:
        """Play `card` for the seat whose turn it is, unchecked."""
        bit = BIT[card]
        seat = self.seat
        self.plays += _BYTE[card]
        self.played |= bit
        self.trick |= bit
        if not self.led:
            self.led = SUIT[card]
            self.best = card
            self.winning = seat
        elif card > self.best and bit & self.led:
            self.best = card
            self.winning = seat
        seat += 1
        if seat == self.masks.players:
            seat = 0
        if seat == self.leader:
            seat = self.winning
            self._gather(seat)
        self.seat = seat
        self.legal = self.narrow(self.held[seat] & ~self.played, None)

    def _gather(self, winner: int) -> None:
        self.taken = self.taken.copy()
        self.taken[winner] += self.trick + ONE_TRICK
        self.tricks_left -= 1
        if self.taker == NOBODY and (self.trick & self.masks.kitty_claim or not self.tricks_left):
            self.taker = winner
        if len(self.stock):
            players = self.masks.players
            self.held = self.held.copy()
            for turn in range(players):
                self.held[(winner + turn) % players] |= BIT[self.stock[turn]]
            self.stock = self.stock[players:]
        self.leaders += _BYTE[winner]
        self.leader = winner
        self.trick = self.led = 0

    def captured(self, seat: int, kitty: int) -> int:
        return self.taken[seat] & ALL | (kitty if seat == self.taker else 0)

    def tricks_won(self, seat: int) -> int:
        return self.taken[seat] >> 52

    def plain_points(self, kitty: int) -> list[int] | None:
        """Each seat's points for a finished hand, or None if a scoring rule has to be asked."""
        masks = self.masks
        points = [0] * masks.players
        for seats in masks.scorers:
            cards = 0
            for seat in seats:
                cards |= self.captured(seat, kitty)
            for watched in masks.watched:
                if cards & watched == watched:
                    return None
            total = masks.points(cards)
            for seat in seats:
                points[seat] = total
        return points


@final
class Dice:
    """Unbiased small random numbers, from bytes that are fetched in bulk."""

    __slots__ = ("_bytes", "_fetch", "_used")

    def __init__(self, fetch: Callable[[], bytes]) -> None:
        self._fetch = fetch
        self._bytes = b""
        self._used = 0

    def below(self, bound: int) -> int:
        """One of 0 to `bound` - 1, where `bound` is 256 at most."""
        fair = 256 - 256 % bound
        while True:
            if self._used == len(self._bytes):
                self._bytes = self._fetch()
                self._used = 0
            byte = self._bytes[self._used]
            self._used += 1
            if byte < fair:
                return byte % bound


def play_out(start: Cursor, dice: Dice) -> Cursor:
    """The end of a hand that goes on from `start` with uniformly random legal cards."""
    cursor = start.copy()
    while cursor.legal:
        cards = cursor.legal
        count = 1
        rest = cards & (cards - 1)
        while rest:
            rest &= rest - 1
            count += 1
        if count > 1:
            for _ in range(dice.below(count)):
                cards &= cards - 1
        cursor.play((cards & -cards).bit_length() - 1)
    return cursor


def sum_playouts(start: Cursor, kitty: int, count: int, dice: Dice, score: Callable[[Cursor], list[int]]) -> list[int]:
    """Each seat's points, summed over `count` playouts. `score` scores the hands that need a rule asked."""
    totals = [0] * start.masks.players
    for _ in range(count):
        end = play_out(start, dice)
        points = end.plain_points(kitty)
        if points is None:
            points = score(end)
        for seat in range(len(totals)):
            totals[seat] += points[seat]
    return totals
