"""The play of the cards, on plain integers. mypyc compiles this file unchanged.

A set of cards is a mask with bit `card.index` set, and a card is a set of one. Moves, views, sampling and playouts
all go through `step` and `narrow`, so legality and the trick winner are written only here.
"""

from __future__ import annotations

from collections.abc import Callable
from types import FunctionType
from typing import TYPE_CHECKING, Final, TypeAlias, final

from hearts._actions import Play
from hearts._cards import CARDS

if TYPE_CHECKING:
    # To mypyc it is a machine integer. To everything else it is an int.
    from mypy_extensions import i64

MAX_PLAYERS: Final = 8

LEAD: Final = 0
FOLLOW: Final = 1
DISCARD: Final = 2

NOBODY: Final = -1
NO_KITTY: Final = -2

ALL: Final = 0xF_FFFF_FFFF_FFFF
#: A 53rd card, which counts as played if hearts were broken before the record begins.
BREAKER: Final = 0x10_0000_0000_0000
#: `harvest` counts tricks in the bits above the cards, so one addition records a trick.
ONE_TRICK: Final = 0x10_0000_0000_0000

_CLUBS: Final = 0x1FFF
_DIAMONDS: Final = 0x3FF_E000
_HEARTS: Final = 0x7F_FC00_0000
_SPADES: Final = 0xF_FF80_0000_0000

PLAYS: Final = [[Play(seat, card) for card in CARDS] for seat in range(MAX_PLAYERS)]


def list_plays(seat: i64, cards: i64) -> tuple[Play, ...]:
    plays, found = PLAYS[seat], []
    while cards:
        lowest: int = cards & -cards
        found.append(plays[lowest.bit_length() - 1])
        cards &= cards - 1
    return tuple(found)


COMPILED: Final = not isinstance(list_plays, FunctionType)

# The interpreter looks plays up faster than it lists them. Keeping them by suit bounds the store, whereas whole
# hands never repeat.
KNOWN_PLAYS: Final[list[dict[int, tuple[Play, ...]]]] = [{} for _ in range(MAX_PLAYERS)]


def look_up_plays(seat: int, cards: int) -> tuple[Play, ...]:
    known = KNOWN_PLAYS[seat]
    try:
        return known[cards & _CLUBS] + known[cards & _DIAMONDS] + known[cards & _HEARTS] + known[cards & _SPADES]
    except KeyError:
        for suit in (_CLUBS, _DIAMONDS, _HEARTS, _SPADES):
            if cards & suit not in known:
                known[cards & suit] = list_plays(seat, cards & suit)
        return look_up_plays(seat, cards)


@final
class Limit:
    """A `Restriction` as masks."""

    __slots__ = ("allowed", "holding", "reason", "trick_has", "until")

    def __init__(self, banned: i64, holding: i64, until: i64, trick_has: i64, reason: object) -> None:
        self.allowed = ALL ^ banned
        self.holding = holding
        self.until = until
        self.trick_has = trick_has
        self.reason = reason

    def holds(self, board: Board, unplayed: i64) -> bool:
        if unplayed & self.until != self.until:
            return False
        return not self.trick_has or (board.unplayed ^ unplayed) & self.trick_has != 0


@final
class Masks:
    """What a ruleset means for the play, worked out once."""

    __slots__ = ("first_limits", "kitty_claim", "limits", "players", "scorers", "tricks", "values", "watched")

    def __init__(
        self,
        players: i64,
        tricks: i64,
        first_limits: list[list[Limit]],
        limits: list[list[Limit]],
        kitty_claim: i64,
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
        self.values = [(sum([1 << i for i in range(52) if values[i] == each]), each) for each in set(values) if each]
        self.scorers = scorers
        # For each scoring rule, the cards that one scorer must take for the rule to matter.
        self.watched = watched

    def points(self, cards: i64) -> i64:
        total: i64 = 0
        for group, value in self.values:
            some: int = cards & group
            total += some.bit_count() * value
        return total


@final
class Setting:
    """What stays the same for a whole hand, or from one draw to the next. Nothing writes to its lists."""

    __slots__ = ("ask", "has_kitty", "held", "masks", "stock", "taken")

    def __init__(
        self,
        masks: Masks,
        ask: Callable[[Moment, int], list[Limit]] | None,
        taken: list[int],
        has_kitty: bool,
        held: list[int],
        stock: list[int],
    ) -> None:
        self.masks = masks
        self.ask = ask  # gives the limits, when some rule works them out turn by turn
        self.taken = taken  # before the record begins, as `harvest` gives it
        self.has_kitty = has_kitty
        # Each seat's cards, those that it has played included. So it also tells who played what, and a play
        # needs no record of its own.
        self.held = held
        self.stock = stock  # the cards still to be drawn

    def holding(self, held: list[int], stock: list[int]) -> Setting:
        return Setting(self.masks, self.ask, self.taken, self.has_kitty, held, stock)


@final
class Board:
    """The table as a trick is led, linked to the trick before."""

    __slots__ = ("before", "follows_freely", "held", "leader", "limits", "setting", "tricks_left", "unplayed")

    def __init__(self, before: Board | None, setting: Setting, unplayed: i64, leader: i64, tricks_left: i64) -> None:
        self.before = before
        self.setting = setting
        self.unplayed = unplayed
        self.leader = leader
        self.tricks_left = tricks_left
        masks = setting.masks
        self.limits = masks.first_limits if tricks_left == masks.tricks else masks.limits
        self.follows_freely = not self.limits[FOLLOW] and setting.ask is None
        self.held = setting.held


#: The board, the cards not played, the whole suit that was led or 0, the seat to play, and its legal cards, which
#: are 0 before and after the play. A tuple costs a tenth of an object to make, and nothing once compiled.
Moment: TypeAlias = "tuple[Board, i64, i64, i64, i64]"


def narrow(board: Board, unplayed: i64, led: i64, seat: i64, hand: i64, cuts: list[tuple[object, int]] | None) -> i64:
    """The cards of `hand` that may be played. `cuts` collects each reason with the cards that it took away."""
    move: i64 = LEAD
    if led:
        move = DISCARD
        if left := hand & led:
            move = FOLLOW
            if cuts is not None:
                cuts.append((None, hand ^ left))
            hand = left
    ask = board.setting.ask
    for limit in board.limits[move] if ask is None or not hand else ask((board, unplayed, led, seat, 0), move):
        if hand & limit.holding and limit.holds(board, unplayed) and (left := hand & limit.allowed):
            if cuts is not None:
                cuts.append((limit.reason, hand ^ left))
            hand = left
    return hand


def step(moment: Moment, card: i64) -> Moment:
    """The moment after the seat whose turn it is plays `card`, unchecked."""
    board, unplayed, led, seat, _ = moment
    unplayed ^= card
    seat += 1
    if seat == len(board.held):
        seat = 0
    if not led:
        led = (
            (_CLUBS if card <= _CLUBS else _DIAMONDS) if card <= _DIAMONDS else _HEARTS if card <= _HEARTS else _SPADES
        )
    elif seat == board.leader:
        seat = winning(board, unplayed, led)
        setting = board.setting
        board = Board(board, _draw(setting, seat) if setting.stock else setting, unplayed, seat, board.tricks_left - 1)
        led = 0
    hand: i64 = board.held[seat]
    hand &= unplayed
    # Most plays follow suit with no limit in force, and this spares them a call.
    if board.follows_freely and (legal := hand & led):
        return board, unplayed, led, seat, legal
    return board, unplayed, led, seat, narrow(board, unplayed, led, seat, hand, None)


def winning(board: Board, unplayed: i64, led: i64) -> i64:
    """Who played the highest card of the suit led."""
    followed: int = (board.unplayed ^ unplayed) & led
    highest: int = 1 << followed.bit_length() - 1
    held = board.held
    seat: i64 = 0
    while not held[seat] & highest:
        seat += 1
    return seat


def _draw(setting: Setting, winner: int) -> Setting:
    held, players = setting.held.copy(), len(setting.held)
    for turn in range(players):
        held[(winner + turn) % players] |= setting.stock[turn]
    return setting.holding(held, setting.stock[players:])


def harvest(board: Board) -> tuple[list[int], int]:
    """Each seat's tricks and their cards, and who took the kitty: a seat, NOBODY yet, or NO_KITTY."""
    setting = board.setting
    taken = setting.taken.copy()
    claim = setting.masks.kitty_claim
    taker: i64 = NOBODY if board.tricks_left else board.leader
    while (before := board.before) is not None:
        trick = before.unplayed ^ board.unplayed
        won: int = trick | ONE_TRICK
        taken[board.leader] += won
        if claim and trick & claim:
            taker = board.leader
        board = before
    return taken, taker if setting.has_kitty else NO_KITTY


def captured(board: Board, kitty: int) -> list[int]:
    """The cards that each seat has taken."""
    taken, taker = harvest(board)
    if taker >= 0:
        taken[taker] |= kitty
    return [cards & ALL for cards in taken]


def plain_points(board: Board, kitty: int) -> list[int] | None:
    """Each seat's points for a finished hand, or None if a scoring rule has to be asked."""
    masks = board.setting.masks
    taken = captured(board, kitty)
    points = [0] * len(taken)
    for seats in masks.scorers:
        cards: i64 = 0
        for seat in seats:
            cards |= taken[seat]
        for watched in masks.watched:
            if cards & watched == watched:
                return None
        total = masks.points(cards)
        for seat in seats:
            points[seat] = total
    return points


def lowest_sides(sides: list[list[int]], totals: list[int]) -> tuple[list[int], bool]:
    """The seats of the sides with the lowest total, and whether there are several."""
    lowest: list[int] = []
    least, tied = 0, False
    for seats in sides:
        total = 0
        for seat in seats:
            total += totals[seat]
        if not lowest or total < least:
            lowest, least, tied = seats, total, False
        elif total == least:
            lowest, tied = sorted(lowest + seats), True
    return lowest, tied


@final
class Dice:
    """Unbiased small random numbers, from bytes that are fetched in bulk."""

    __slots__ = ("_bytes", "_fetch", "_used")

    def __init__(self, fetch: Callable[[], bytes]) -> None:
        self._fetch = fetch
        self._bytes = b""
        self._used: i64 = 0

    def below(self, bound: i64) -> i64:
        """One of 0 to `bound` - 1, where `bound` is 256 at most."""
        while True:
            if self._used == len(self._bytes):
                self._bytes = self._fetch()
                self._used = 0
            byte: i64 = self._bytes[self._used]
            self._used += 1
            number = byte % bound
            # The last run of `bound` values is cut short at 256, and would favour the low numbers.
            if byte - number + bound <= 256:
                return number


def _play_out(moment: Moment, dice: Dice) -> Moment:
    while cards := moment[4]:
        count: i64 = 1
        rest = cards & (cards - 1)
        while rest:
            rest &= rest - 1
            count += 1
        if count > 1:
            for _ in range(dice.below(count)):
                cards &= cards - 1
        moment = step(moment, cards & -cards)
    return moment


def sum_playouts(start: Moment, kitty: int, count: int, dice: Dice, score: Callable[[Moment], list[int]]) -> list[int]:
    """Each seat's points, summed over `count` random playouts. `score` scores the hands that need a rule asked."""
    totals = [0] * len(start[0].held)
    for _ in range(count):
        end = _play_out(start, dice)
        points = plain_points(end[0], kitty)
        if points is None:
            points = score(end)
        for seat in range(len(totals)):
            totals[seat] += points[seat]
    return totals
