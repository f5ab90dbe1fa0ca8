"""Reads the other seats' passes and plays for signs of which cards they hold, on the view that they play sensibly.

A seat that ducked with a low card, for example, probably has no higher card that would have ducked too.
"""

from __future__ import annotations

from typing import TYPE_CHECKING, Final

from hearts._ai.heuristic import Heuristic
from hearts._engine.play import legal, queries, winner
from hearts._engine.record import Record
from hearts._engine.secrets import Secrets
from hearts._simulation.masks import ALL_RANKS, count, first_deck, top

if TYPE_CHECKING:
    from mypy_extensions import i64

# The odds that a seat holds a card are multiplied by one of these, when it would rather have played or passed it.
_VERY_UNLIKELY: Final = 0.12
_UNLIKELY: Final = 0.45
_LESS_LIKELY: Final = 0.75


def card_odds(record: Record, secrets: Secrets, heuristic: Heuristic) -> list[list[float]]:
    """For each seat and each card of one deck, a factor on the odds that the seat holds it. 1 means no sign."""
    odds = [[1.0] * 52 for _ in range(record.setup.info.table.players)]
    for seat, cards in enumerate(secrets.received_from):
        _read_pass(odds[seat], heuristic, cards)
    for before, play in queries.turns(record):
        if play.seat == secrets.seat:
            continue
        card, suit = first_deck(play.card._mask), first_deck(before.setup.compiled.suit_of[play.card.index])
        if not before.play.suit:
            _read_lead(odds[play.seat], heuristic, before, card, suit)
        elif suit & first_deck(before.play.suit):
            _read_follow(odds[play.seat], heuristic, before, card, suit)
        else:
            _read_discard(odds[play.seat], heuristic, before, card, suit)
    return odds


def _multiply(odds: list[float], cards: i64, factor: float) -> None:
    while cards:
        card = cards & -cards
        cards ^= card
        odds[count(card - 1)] *= factor


def _unplayed_heavy(heuristic: Heuristic, record: Record) -> i64:
    return heuristic.heavy & ~first_deck(record.play.played)


def _read_pass(odds: list[float], heuristic: Heuristic, cards: i64) -> None:
    """A seat passes from the top of a suit, and from its short suits."""
    for suit in heuristic.suits:
        if passed := cards >> suit.shift & ALL_RANKS:
            _multiply(odds, (ALL_RANKS & -(passed & -passed)) << suit.shift, _UNLIKELY)
            _multiply(odds, ALL_RANKS << suit.shift, _LESS_LIKELY)


def _read_lead(odds: list[float], heuristic: Heuristic, before: Record, card: i64, suit: i64) -> None:
    """A seat that leads below a heavy card has neither that card nor one above it."""
    if above := _unplayed_heavy(heuristic, before) & suit & -(2 * card):
        _multiply(odds, suit & -(above & -above), _UNLIKELY)


def _read_discard(odds: list[float], heuristic: Heuristic, before: Record, card: i64, suit: i64) -> None:
    """A seat discards a heavy card first, then one that could capture a heavy card, and from the top of a suit."""
    heavy = _unplayed_heavy(heuristic, before)
    if card & heavy:
        return
    allowed: i64 = legal.playable(before, before.play.turn, int(heavy | card))
    _multiply(odds, allowed & heavy, _VERY_UNLIKELY)
    _multiply(odds, suit & -(2 * card), _UNLIKELY)
    for each in heuristic.suits:
        if holding := heavy >> each.shift & ALL_RANKS:
            _multiply(odds, (ALL_RANKS & -(2 * top(holding))) << each.shift & ~card, _UNLIKELY)


def _read_follow(odds: list[float], heuristic: Heuristic, before: Record, card: i64, suit: i64) -> None:
    """A seat ducks as high as it can, wins with its highest card when it is last, and risks points only if it must."""
    so_far, heavy = before.play, _unplayed_heavy(heuristic, before)
    higher, lower = suit & -(2 * card), suit & (card - 1)
    best = winner.winning(before.setup.compiled, so_far.plays, so_far.suit)
    highest: i64 = 0 if best is None else best.card._mask
    is_last = so_far.round.next_seats[so_far.turn] == so_far.round.leader
    has_points = heuristic.worth(so_far.cards) > 0
    if card < highest:
        if not card & heavy:
            _multiply(odds, higher & (highest - 1), _UNLIKELY * _LESS_LIKELY)
            _multiply(odds, suit & heavy & (highest - 1), _VERY_UNLIKELY)
        if is_last and not has_points:
            _multiply(odds, higher & ~heavy, _LESS_LIKELY)
        return
    if is_last:
        _multiply(odds, higher & ~heavy, _UNLIKELY)
    if card & heavy or (not is_last and heavy & lower):
        _multiply(odds, lower & ~heavy, _VERY_UNLIKELY)
    elif has_points:
        _multiply(odds, lower & (highest - 1), _UNLIKELY)
