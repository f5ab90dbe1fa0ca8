"""Draws a whole table: the seats around the felt, the trick between them, and any other cards in rows below."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence

from hearts._base.words import agreeing
from hearts._match.state import State, parts
from hearts._match.view import View
from hearts._model.cards import NO_CARDS, Card, CardSet, of_mask
from hearts._model.values import Phase
from hearts.svg import _captions as captions
from hearts.svg import _faces as faces
from hearts.svg import _seats as seats
from hearts.svg._layout import CHALK, FAINT, FELT, GOLD, SHADE, Layout, layout_for, open_layout_for
from hearts.svg._markup import element, label, picture, placed, shortened

_ROW_HEIGHT = 112
_HEADING_HEIGHT = 24


def view_picture(view: View, names: Sequence[str]) -> str:
    """The viewer's hand lies below the table, and the others are face down."""
    layout = layout_for(view.ruleset.players)
    hands = [seats.backs(0 if seat == view.seat else size) for seat, size in enumerate(view.hand_sizes)]
    rows = list(_rows(view.hand.arranged(), layout.width, layout.height, *_marks(view)))
    viewer = "a spectator" if view.seat is None else names[view.seat]
    return _picture(
        view,
        names,
        layout,
        layout.height + _ROW_HEIGHT * len(rows),
        f"as {viewer} {agreeing(viewer, 'sees')} it",
        [*_seats(view, names, layout, hands, view.points_taken), *_trick(view, names, layout), *rows],
    )


def state_picture(state: State, names: Sequence[str]) -> str:
    """Each hand lies open at its seat, and the kitty and the stock below the table."""
    view, players = state.view(None), state.ruleset.players
    layout = open_layout_for(players, max(seats.open_hand_height(hand, players) for hand in state.hands))
    marks = {seat: _marks(state.view(seat)) for seat in state.to_act}
    hands = [seats.open_hand(hand, players, *marks.get(seat, ({}, NO_CARDS))) for seat, hand in enumerate(state.hands)]
    drawn = [*_seats(view, names, layout, hands, state.points_taken), *_trick(view, names, layout)]
    kitty = "Kitty" if view.kitty_taker is None else f"Kitty, taken by {shortened(names[view.kitty_taker], 9)}"
    bottom = layout.height
    for heading, cards in ((kitty, of_mask(parts(state)[1].kitty).arranged()), ("Stock, from the top", state.stock)):
        if rows := list(_rows(cards, layout.width, bottom + _HEADING_HEIGHT, {}, NO_CARDS)):
            drawn += [label(heading, layout.width / 2, bottom + 14, 14, FAINT, 370), *rows]
            bottom += _HEADING_HEIGHT + _ROW_HEIGHT * len(rows)
    return _picture(view, names, layout, bottom, "with every card face up", drawn)


def _marks(view: View) -> tuple[dict[Card, str], CardSet]:
    """Why each of the seat's cards that it may not choose is refused, and the cards that it has just picked up."""
    reasons = {card: reason.message for card, reason in view.reasons().items()}
    return reasons, view.picked_up if view.phase is Phase.BURYING else NO_CARDS


def _picture(view: View, names: Sequence[str], layout: Layout, height: int, seen: str, drawn: list[str]) -> str:
    """The felt and its captions, around what has been `drawn`. `seen` tells a screen reader whose picture it is."""
    width = layout.width
    headline, detail = captions.status(view, [shortened(name, 9) for name in names])
    layers = [
        element("rect", x=2, y=2, width=width - 4, height=height - 4, rx=20, fill=FELT, stroke=SHADE, stroke_width=4),
        element("rect", x=100, y=78, width=width - 200, height=layout.height - 120, rx=170, fill="#237753"),
        *captions.upper_corners(view, layout),
        *captions.lower_corners(view, layout),
        *drawn,
    ]
    if not view.trick:
        x, y = layout.centre
        layers.append(label(headline, x, y - (6 if detail else -6), 19, CHALK, 370, bold=True))
        layers.append(label(detail, x, y + 20, 14, FAINT, 370))
    return picture(width, height, f"Hand {view.hand_number} of Hearts, {seen}. {headline}.", *layers)


def _seats(view: View, names: Sequence[str], layout: Layout, hands: list[str], points: Sequence[int]) -> Iterator[str]:
    for seat, name in enumerate(names):
        yield seats.seat_picture(view, seat, name, *layout.plate(view, seat), hands[seat], points[seat])


def _trick(view: View, names: Sequence[str], layout: Layout) -> Iterator[str]:
    """Each seat's card, or its cards fanned from the left if the trick has gone round again."""
    trick = view.trick
    rounds = max(map(trick.seats.count, trick.seats), default=1)
    width = faces.row_width(rounds, faces.LEAST_STEP)
    scale = layout.card_scale * min(1, layout.trick_room / width)
    for turn, (seat, card) in enumerate(zip(trick.seats, trick.cards, strict=True)):
        x, y = layout.played(view, seat)
        winning, cancelled = card == trick.winning_card, card in trick.cancelled
        fate = ", and winning so far" if winning else ", and cannot win" if cancelled else ""
        yield placed(
            x + (faces.LEAST_STEP * trick.seats[:turn].count(seat) - width / 2) * scale,
            y - faces.HEIGHT * scale / 2,
            faces.outline(fill=GOLD, stroke=GOLD, stroke_width=7) if winning else "",
            faces.face(card, f"Played by {names[seat]}{fate}.", dimmed=cancelled),
            faces.strike() if cancelled else "",
            scale=scale,
        )


def _rows(
    cards: Sequence[Card], width: int, top: int, reasons: Mapping[Card, str], picked_up: CardSet
) -> Iterator[str]:
    """Full-size cards across the picture, from `top` down."""
    for number, row in enumerate(faces.in_rows(cards)):
        step = faces.step_within(len(row), width - 32)
        left = (width - faces.row_width(len(row), step)) / 2
        yield placed(left, top + _ROW_HEIGHT * number, faces.row(row, reasons, step, picked_up))
