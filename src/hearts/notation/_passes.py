"""Reads a pass: the cards and whom they go to, or the split that the dealer calls."""

from __future__ import annotations

import re
from collections.abc import Iterator

from hearts._base.errors import ParseError
from hearts._base.words import listed, quoted
from hearts._model.actions import Pass, Scatter
from hearts._model.cards import Card
from hearts._model.values import PassRequest
from hearts.notation._seats import Seats
from hearts.notation._spelling import LIST_GAP, cards_in, split

_DIRECTION = "(?:left|right|across)(?:$|[,;:]| and )"
#: What comes just before a recipient. A direction needs no "to".
_TO = f"(?:^| )(?:(?:to|->) (?:the (?={_DIRECTION}))?|(?={_DIRECTION}))"


def pass_in(text: str, seat: int, request: PassRequest, hand_number: int, seats: Seats) -> Pass | Scatter:
    """The action that `text` describes. Any recipients that it names must be those of `request`."""
    if request.kind != "scatter" and len(split(_TO, text, 1)) == 1:
        return Pass(seat, cards_in(text, seats.deck))
    parcels: dict[int | None, list[Card]] = {}
    for who, cards in _parcels(text):
        parcels.setdefault(_recipient(who, seat, seats), []).extend(cards_in(cards, seats.deck))
    recipients = dict.fromkeys(request.recipients)
    if parcels.keys() != recipients.keys():
        goes = f"to {listed(f'P{other}' for other in recipients)}" if recipients else "into a mix"
        raise ParseError(f"In hand {hand_number} the pass is {request.name}, so P{seat}'s goes {goes}.")
    if request.kind == "scatter":
        return Scatter(seat, {other: parcels[other] for other in recipients})
    return Pass(seat, parcels[request.recipients[0]])


def split_in(text: str) -> str:
    """The option for a split in words, such as ``2-0-1`` for "2 left and 1 right". Failing that, `text`."""
    counts: dict[str, str] = {}
    for part in split(LIST_GAP, text.lower()):
        match = re.fullmatch("([0-9]{1,2}) (?:to the |to )?(left|across|right)", part)
        if match is None or match[2] in counts:
            return text
        counts[match[2]] = match[1]
    return "-".join(counts.get(direction, "0") for direction in ("left", "across", "right"))


def _parcels(text: str) -> Iterator[tuple[str, str]]:
    """The words for each recipient and its cards, from ``QS to P1, AH to P2`` or ``to P1: QS, to P2: AH``."""
    cards, *pieces = split(_TO, text)
    if pieces and not cards:
        for piece in pieces:
            who, *rest = split(":", piece, 1)
            if not rest:
                raise ParseError("Put a colon between the recipient and the cards, as in 'to P1: QS AH 2D'.")
            yield who, rest[0].removesuffix(" and").rstrip(",;")
        return
    for piece in pieces:
        who, *rest = split(LIST_GAP, piece, 1)
        yield who, cards
        cards = "".join(rest)
    if cards:
        raise ParseError(f"Say who gets {quoted(cards)}, as in 'QS to P1, AH to P2'.")


def _recipient(who: str, seat: int, seats: Seats) -> int | None:
    """The seat that a name or a direction stands for. At an odd table nobody is across."""
    if who.lower() == "across":
        return None if seats.players % 2 else (seat + seats.players // 2) % seats.players
    places = {"left": 1, "right": -1}.get(who.lower())
    return seats.one(who) if places is None else (seat + places) % seats.players
