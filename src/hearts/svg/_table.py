"""Draws a view: the seats around the felt, the trick between them, and the hand below."""

from __future__ import annotations

import math
from collections.abc import Iterator, Sequence

from hearts._base.words import agreeing, counted, listed
from hearts._match.view import View
from hearts._model.cards import Card, Suit
from hearts._model.values import Phase
from hearts._rulesets.ruleset import rulebook_of
from hearts.svg import _faces as faces
from hearts.svg._layout import CHALK, FAINT, FELT, GOLD, SHADE, Layout, layout_for
from hearts.svg._markup import element, label, picture, placed, shortened, text, tooltip
from hearts.svg._seats import seat_picture

_ROW_HEIGHT = 112
_SUITS = {str(suit): suit for suit in Suit}


def table_picture(view: View, names: Sequence[str]) -> str:
    layout = layout_for(view.ruleset.players)
    rows = _rows(view.hand.arranged())
    width, height = layout.width, layout.height + _ROW_HEIGHT * len(rows)
    headline, detail = _status(view, [shortened(name, 9) for name in names])
    parts = [
        element("rect", x=2, y=2, width=width - 4, height=height - 4, rx=20, fill=FELT, stroke=SHADE, stroke_width=4),
        element("rect", x=100, y=78, width=width - 200, height=layout.height - 120, rx=170, fill="#237753"),
        *_upper_corners(view, layout),
        *_lower_corners(view, layout),
        *(seat_picture(view, seat, name, *layout.plate(view, seat)) for seat, name in enumerate(names)),
        *_trick(view, names, layout),
        *_hand(view, rows, layout),
    ]
    if not view.trick:
        x, y = layout.centre
        parts.append(label(headline, x, y - (6 if detail else -6), 19, CHALK, 370, bold=True))
        parts.append(label(detail, x, y + 20, 14, FAINT, 370))
    viewer = "a spectator" if view.seat is None else names[view.seat]
    description = f"Hand {view.hand_number} of Hearts, as {viewer} {agreeing(viewer, 'sees')} it. {headline}."
    return picture(width, height, description, *parts)


def _status(view: View, names: Sequence[str]) -> tuple[str, str]:
    """What the table is waiting for, and a line to go under it."""
    if view.phase is Phase.GAME_OVER:
        verb = agreeing(names[view.winners[0]], "wins") if len(view.winners) == 1 else "win"
        return "The match is over", f"{listed(names[seat] for seat in view.winners)} {verb}"
    if view.phase is Phase.HAND_OVER:
        return "The hand is over", ""
    if view.choice is not None:
        options = view.choice.options
        detail = listed(options, "or") if len(options) <= 6 else f"{', '.join(options[:3])} \u2026 {options[-1]}"
        return f"{names[view.choice.seat]} to choose", detail
    waiting = f"Waiting for {counted(len(view.to_act), 'player')}"
    if view.phase is Phase.EXPOSING:
        return "Expose cards, or none", waiting
    if view.phase is Phase.PASSING and view.passing is not None:
        return f"Pass {counted(view.passing.count, 'card')}: {view.passing.name}", waiting
    detail = ""
    if (last := view.last_trick) is not None:
        detail = f"{'Nobody' if last.winner is None else names[last.winner]} took the last trick"
    return f"{names[view.to_act[0]]} to {'play' if view.trick else 'lead'}", detail


def _upper_corners(view: View, layout: Layout) -> Iterator[str]:
    yield text(f"Hand {view.hand_number}", 24, 34, 15, CHALK, anchor="start", bold=True)
    if view.phase is Phase.PLAYING and rulebook_of(view.ruleset).compiled.breakers:
        yield faces.pip(Suit.HEARTS, 30, 50, 12, "#ff8791" if view.hearts_broken else FAINT)
        yield text("broken" if view.hearts_broken else "not broken", 42, 55, 13, FAINT, anchor="start")
    piles = [(name, size) for name, size in (("Stock", view.stock_size), ("Kitty", view.kitty_size)) if size]
    for number, (name, size) in enumerate(piles):
        yield from _pile(f"{name}: {size}", layout.width, 18 + 32 * number)


def _lower_corners(view: View, layout: Layout) -> Iterator[str]:
    base = layout.height - 16
    if not view.ruleset.table.clockwise:
        yield text("Play goes to the right", 24, base, 13, FAINT, anchor="start")
        base -= 18
    if named := [_SUITS[answer.option] for answer in view.answers if answer.option in _SUITS]:
        yield faces.pip(named[-1], 30, base - 5, 13, GOLD)
        yield text(f"{named[-1]} named", 42, base, 13, GOLD, anchor="start", bold=True)
    if view.carried:
        points = sum(view.values.get(card, 0) for card in view.carried)
        words = f"Carried: {counted(len(view.carried), 'card')}, {counted(points, 'point')}"
        cards = tooltip(f"Carried: {listed(card.name for card in view.carried.arranged())}.")
        yield element("g", element("g", cards, *_pile(words, layout.width, layout.height - 38)))


def _pile(words: str, right: float, top: float) -> Iterator[str]:
    yield placed(right - 42, top, faces.back(), scale=0.3)
    yield text(words, right - 50, top + 18, 13, FAINT, anchor="end")


def _trick(view: View, names: Sequence[str], layout: Layout) -> Iterator[str]:
    """Each seat's card, or its cards fanned from the left if the trick has gone round again."""
    trick = view.trick
    rounds = max(map(trick.seats.count, trick.seats), default=1)
    width = faces.row_width(rounds, faces.LEAST_STEP)
    scale = layout.card_scale * min(1, layout.trick_room / width)
    for turn, (seat, card) in enumerate(zip(trick.seats, trick.cards, strict=True)):
        x, y = layout.played(view, seat)
        winning = card == trick.winning_card
        yield placed(
            x + (faces.LEAST_STEP * trick.seats[:turn].count(seat) - width / 2) * scale,
            y - faces.HEIGHT * scale / 2,
            faces.outline(fill=GOLD, stroke=GOLD, stroke_width=7) if winning else "",
            faces.face(card, f"Played by {names[seat]}{', and winning so far' if winning else ''}."),
            scale=scale,
        )


def _rows(cards: Sequence[Card]) -> list[Sequence[Card]]:
    """The fewest rows that hold a hand, about equally long."""
    count = math.ceil(len(cards) / faces.LONGEST_ROW)
    return [cards[len(cards) * row // count : len(cards) * (row + 1) // count] for row in range(count)]


def _hand(view: View, rows: Sequence[Sequence[Card]], layout: Layout) -> Iterator[str]:
    reasons = {card: reason.message for card, reason in view.reasons().items()}
    for number, cards in enumerate(rows):
        step = faces.step_within(len(cards), layout.width - 32)
        left = (layout.width - faces.row_width(len(cards), step)) / 2
        yield placed(left, layout.height + _ROW_HEIGHT * number, faces.row(cards, reasons, step))
