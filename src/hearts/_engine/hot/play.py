"""The play of the cards.

Moves, views, sampling and playouts all go through `step` and `narrow`, so legality and the trick winner are written
only here.
"""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING, Final, TypeAlias, final

from hearts._engine.hot.masks import CLUBS, COMPILED, DIAMONDS, DISCARD, FOLLOW, HEARTS, LEAD, SPADES, Limit, Masks

if TYPE_CHECKING:
    from mypy_extensions import i64

blank: Final = object.__new__


@final
class Setting:
    """What stays the same from trick to trick, but for the first and for draws. Nothing writes to its lists."""

    __slots__ = (
        "ask",
        "changes",
        "first_trick",
        "frees_leads",
        "has_kitty",
        "held",
        "left_of",
        "limits",
        "masks",
        "only_suit_matters",
        "stock",
        "taken",
    )

    def __init__(
        self,
        masks: Masks,
        ask: Callable[[Moment, int], list[Limit]] | None,
        taken: list[int],
        has_kitty: bool,
        first_trick: bool,
        held: list[int],
        stock: list[int],
    ) -> None:
        self.masks = masks
        self.ask = ask  # gives the limits, when some rule works them out turn by turn
        self.taken = taken  # before the record begins
        self.has_kitty = has_kitty
        self.first_trick = first_trick
        # Each seat's cards, those that it has played included. So it also tells who played what, and a play
        # needs no record of its own.
        self.held = held
        self.stock = stock  # the cards still to be drawn
        self.left_of = masks.left_of
        self.limits = limits = masks.first_limits if first_trick else masks.limits
        self.only_suit_matters = ask is None and not limits[FOLLOW] and not limits[DISCARD]
        self.frees_leads = masks.frees_leads if ask is None and not first_trick else 0
        self.changes = first_trick or len(stock) > 0

    def replaced(self, first_trick: bool, held: list[int], stock: list[int]) -> Setting:
        return Setting(self.masks, self.ask, self.taken, self.has_kitty, first_trick, held, stock)


@final
class Board:
    """The table as a trick is led, linked to the trick before."""

    __slots__ = ("before", "leader", "setting", "tricks_left", "unplayed")

    def __init__(self, before: Board | None, setting: Setting, unplayed: i64, leader: i64, tricks_left: i64) -> None:
        self.before = before
        self.setting = setting
        self.unplayed = unplayed
        self.leader = leader
        self.tricks_left = tricks_left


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
    setting = board.setting
    ask = setting.ask
    for limit in setting.limits[move] if ask is None or not hand else ask((board, unplayed, led, seat, 0), move):
        if hand & limit.holding and limit.holds(board.unplayed, unplayed) and (left := hand & limit.allowed):
            if cuts is not None:
                cuts.append((limit.reason, hand ^ left))
            hand = left
    return hand


def step(moment: Moment, card: i64) -> Moment:
    """The moment after the seat whose turn it is plays `card`, unchecked."""
    board, unplayed, led, seat, _legal = moment
    unplayed -= card
    setting = board.setting
    seat = setting.left_of[seat]
    if not led:
        led = (CLUBS if card <= CLUBS else DIAMONDS) if card <= DIAMONDS else HEARTS if card <= HEARTS else SPADES
    elif seat == board.leader:
        seat = winning(board, unplayed, led)
        if setting.changes:
            setting = _after_trick(setting, seat)
        if COMPILED:
            board = Board(board, setting, unplayed, seat, board.tricks_left - 1)
        else:
            # As in `State.apply`, the interpreter is spared the call to `__init__`.
            before, board = board, blank(Board)
            board.before = before
            board.setting = setting
            board.unplayed = unplayed
            board.leader = seat
            board.tricks_left = before.tricks_left - 1
        led = 0
    hand: i64 = setting.held[seat]
    hand &= unplayed
    # For most plays there is no rule but following suit, and this spares them a call.
    if setting.only_suit_matters if led else unplayed & setting.frees_leads != setting.frees_leads:
        return board, unplayed, led, seat, hand & led or hand
    return board, unplayed, led, seat, narrow(board, unplayed, led, seat, hand, None)


def winning(board: Board, unplayed: i64, led: i64) -> i64:
    """Who played the highest card of the suit led."""
    followed = (board.unplayed - unplayed) & led
    held = board.setting.held
    # A higher card is a higher bit, so only the highest is more than half of their sum.
    half = followed >> 1
    seat: i64 = 0
    while followed & held[seat] <= half:
        seat += 1
    return seat


def _after_trick(setting: Setting, winner: int) -> Setting:
    held, players = setting.held, len(setting.held)
    if setting.stock:
        held = [cards | setting.stock[(seat - winner) % players] for seat, cards in enumerate(held)]
    return setting.replaced(False, held, setting.stock[players:])
