"""Draws cards, alone and in rows."""

from __future__ import annotations

import math
from collections.abc import Iterator, Mapping, Sequence

from hearts._model.cards import NO_CARDS, Card, CardSet, Rank, Suit
from hearts.svg._layout import GOLD
from hearts.svg._markup import element, picture, placed, text, tooltip

WIDTH, HEIGHT = 64, 90
#: How much lower a dimmed card sits in its row.
DROP = 10
#: How much of a card must show for its rank and suit to be read.
LEAST_STEP = 26
_CORNER = 6
_STEP = 30
_MARGIN = 2
LONGEST_ROW = 26

# The outline of each suit's symbol. It fills a box of 20 by 20 around the origin.
_SUITS = {
    Suit.CLUBS: "M0-10a4.7 4.7 0 0 1 3.6 7.7a4.7 4.7 0 1 1-2.6 6.3q.2 4 2.8 6h-7.6q2.6-2 2.8-6"
    "a4.7 4.7 0 1 1-2.6-6.3a4.7 4.7 0 0 1 3.6-7.7z",
    Suit.DIAMONDS: "M0-10.5Q3.6-4.6 8.4 0Q3.6 4.6 0 10.5Q-3.6 4.6-8.4 0Q-3.6-4.6 0-10.5z",
    Suit.HEARTS: "M0 10C-3 5-9.6 1.2-9.6-4.2C-9.6-10.4-1.6-11.4 0-5C1.6-11.4 9.6-10.4 9.6-4.2C9.6 1.2 3 5 0 10z",
    Suit.SPADES: "M0-10.4C3-5.6 9.2-2.6 9.2 2C9.2 7 3 7.8 .9 3.8Q1.2 8 3.8 10H-3.8Q-1.2 8-.9 3.8"
    "C-3 7.8-9.2 7-9.2 2C-9.2-2.6-3-5.6 0-10.4z",
}
# The jester's cap on a joker.
_CAP = "M-8 6Q-7-2-12 0Q-9-8-3.5-1Q-3-7 0-10Q3-7 3.5-1Q9-8 12 0Q7-2 8 6zM-8 7.2H8V10H-8z"
_BELLS = ((-12, 1.6), (0, -11), (12, 1.6))


def pip(suit: Suit, x: float, y: float, size: float, fill: str) -> str:
    """A suit's symbol, centred on `x` and `y`."""
    return placed(x, y, element("path", d=_SUITS[suit], fill=fill), scale=size / 20)


def outline(**paint: str | float) -> str:
    """The shape of a card."""
    return element("rect", width=WIDTH, height=HEIGHT, rx=_CORNER, **paint)


def colours(card: Card, *, dimmed: bool) -> tuple[str, str]:
    """A card's background and ink. Dimming changes these, since a see-through card would show the one beneath it."""
    red = card.index % 2 if card.is_joker else card.suit in (Suit.DIAMONDS, Suit.HEARTS)
    return ("#b9c0bf", "#964650" if red else "#555d63") if dimmed else ("#fffefa", "#c81e32" if red else "#1c2128")


def face(card: Card, note: str | None = None, *, dimmed: bool = False) -> str:
    """A card with its top left corner at the origin. `note` joins its name in the tooltip."""
    paper, ink = colours(card, dimmed=dimmed)
    return element(
        "g",
        tooltip(card.name if note is None else f"{card.name}: {note}"),
        outline(fill=paper, stroke="#79837f"),
        *(_joker(ink) if card.is_joker else _rank_and_suit(card, ink)),
    )


def strike() -> str:
    """The line across a cancelled card. It leaves the rank and suit in the corner readable."""
    return element("path", d=f"M6 {HEIGHT - 6}L{WIDTH - 6} 6", stroke="#1c2128", stroke_width=4, stroke_linecap="round")


def _rank_and_suit(card: Card, ink: str) -> Iterator[str]:
    yield text(card.rank.symbol, 13.5, 22, 17 if card.rank is Rank.TEN else 19, ink, bold=True)
    yield pip(card.suit, 13.5, 36, 15, ink)
    yield pip(card.suit, 44, 66, 28, ink)
    if card.face is not card:
        # The second deck's mark is at the left, where it shows in an overlapping row.
        yield element("circle", cx=13.5, cy=53, r=3, fill="none", stroke=ink, stroke_width=1.5)


def _joker(ink: str) -> Iterator[str]:
    for number, letter in enumerate("JOKER"):
        yield text(letter, 13.5, 18 + 14.5 * number, 14, ink, bold=True)
    bells = (element("circle", cx=x, cy=y, r=1.8, fill=ink) for x, y in _BELLS)
    yield placed(45.5, 66, element("path", d=_CAP, fill=ink), *bells, scale=1.05)


def back() -> str:
    return outline(fill="#f6f1e4", stroke="#23324d", stroke_width=2) + element(
        "rect", x=6, y=6, width=WIDTH - 12, height=HEIGHT - 12, rx=3, fill="#34548f"
    )


def row_width(count: int, step: float = _STEP) -> float:
    return WIDTH + step * max(0, count - 1)


def step_within(count: int, room: float) -> float:
    """How far apart `count` cards can be, in a row that is no wider than `room`."""
    return min(_STEP, (room - WIDTH) / max(1, count - 1))


def in_rows(cards: Sequence[Card], longest: int = LONGEST_ROW) -> list[Sequence[Card]]:
    """The fewest rows that hold `cards`, about equally long."""
    count = math.ceil(len(cards) / longest)
    return [cards[len(cards) * row // count : len(cards) * (row + 1) // count] for row in range(count)]


def row(cards: Sequence[Card], reasons: Mapping[Card, str], step: float = _STEP, picked_up: CardSet = NO_CARDS) -> str:
    """Overlapping cards. Those with a reason not to be played are dimmed, and those just `picked_up` have a dot."""
    drawn = []
    for number, card in enumerate(cards):
        note = reasons.get(card, "Picked up with the kitty." if card in picked_up else None)
        dot = element("circle", cx=13.5, cy=76, r=5, fill=GOLD, stroke="#79837f") if card in picked_up else ""
        drawn.append(placed(number * step, DROP * (card in reasons), face(card, note, dimmed=card in reasons), dot))
    return "".join(drawn)


def card_picture(card: Card) -> str:
    return picture(WIDTH + 2 * _MARGIN, HEIGHT + 2 * _MARGIN, card.name, placed(_MARGIN, _MARGIN, face(card)))


def hand_picture(hand: CardSet, reasons: Mapping[Card, str]) -> str:
    cards = hand.arranged()
    rows = [row(cards[first : first + LONGEST_ROW], reasons) for first in range(0, len(cards), LONGEST_ROW)]
    rows = rows or [outline(fill="none", stroke="#868f8c", stroke_width=1.5, stroke_dasharray="5 4")]
    pitch = HEIGHT + 2 * _MARGIN + (DROP if reasons else 0)
    return picture(
        row_width(min(len(cards), LONGEST_ROW)) + 2 * _MARGIN,
        pitch * len(rows),
        ", ".join(card.name for card in cards) or "no cards",
        *(placed(_MARGIN, _MARGIN + number * pitch, each) for number, each in enumerate(rows)),
    )
