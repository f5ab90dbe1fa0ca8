"""Draws a view: the seats around the felt, the trick between them, and the hand below."""

from __future__ import annotations

import math
from collections.abc import Iterator, Sequence

from hearts._base.words import agreeing, counted, listed
from hearts._match.view import View
from hearts._model.cards import Suit
from hearts._model.values import Phase
from hearts._rulesets.ruleset import rulebook_of
from hearts.svg import _faces as faces
from hearts.svg._markup import element, label, picture, placed, shortened, text, tooltip

_WIDTH, _FELT_HEIGHT, _HAND_HEIGHT = 760, 492, 108
_CENTRE_X, _CENTRE_Y = _WIDTH / 2, 258
_PLATE_WIDTH, _PLATE_HEIGHT = 164, 48
_FELT, _SHADE, _CHALK, _FAINT, _GOLD = "#1d6a49", "#10382a", "#ffffff", "#c4ddd0", "#f6cd61"


def table_picture(view: View, names: Sequence[str]) -> str:
    height = _FELT_HEIGHT + (_HAND_HEIGHT if view.hand else 0)
    headline, detail = _status(view, [shortened(name, 9) for name in names])
    parts = [
        element(
            "rect", x=2, y=2, width=_WIDTH - 4, height=height - 4, rx=20, fill=_FELT, stroke=_SHADE, stroke_width=4
        ),
        element("rect", x=100, y=78, width=_WIDTH - 200, height=372, rx=170, fill="#237753"),
        *_corners(view),
        *(_seat(view, seat, name) for seat, name in enumerate(names)),
        *_trick(view, names),
        _hand(view),
    ]
    if not view.trick:
        parts.append(label(headline, _CENTRE_X, _CENTRE_Y - (6 if detail else -6), 19, _CHALK, 370, bold=True))
        parts.append(label(detail, _CENTRE_X, _CENTRE_Y + 20, 14, _FAINT, 370))
    viewer = "a spectator" if view.seat is None else names[view.seat]
    description = f"Hand {view.hand_number} of Hearts, as {viewer} {agreeing(viewer, 'sees')} it. {headline}."
    return picture(_WIDTH, height, description, *parts)


def _status(view: View, names: Sequence[str]) -> tuple[str, str]:
    """What the table is waiting for, and a line to go under it."""
    if view.phase is Phase.GAME_OVER:
        verb = agreeing(names[view.winners[0]], "wins") if len(view.winners) == 1 else "win"
        return "The match is over", f"{listed(names[seat] for seat in view.winners)} {verb}"
    if view.phase is Phase.HAND_OVER:
        return "The hand is over", ""
    if view.choice is not None:
        return f"{names[view.choice.seat]} to choose", listed(view.choice.options, "or")
    if view.phase is Phase.PASSING and view.passing is not None:
        waiting = f"Waiting for {counted(len(view.to_act), 'player')}"
        return f"Pass {counted(view.passing.count, 'card')}: {view.passing.name}", waiting
    last = view.last_trick
    detail = "" if last is None or last.winner is None else f"{names[last.winner]} took the last trick"
    return f"{names[view.to_act[0]]} to {'play' if view.trick else 'lead'}", detail


def _corners(view: View) -> Iterator[str]:
    yield text(f"Hand {view.hand_number}", 24, 34, 15, _CHALK, anchor="start", bold=True)
    if view.phase is Phase.PLAYING and rulebook_of(view.ruleset).terms.breakers:
        yield faces.pip(Suit.HEARTS, 30, 50, 12, "#ff8791" if view.hearts_broken else _FAINT)
        yield text("broken" if view.hearts_broken else "not broken", 42, 55, 13, _FAINT, anchor="start")
    piles = [(name, size) for name, size in (("Stock", view.stock_size), ("Kitty", view.kitty_size)) if size]
    for number, (name, size) in enumerate(piles):
        top = 18 + 32 * number
        yield placed(_WIDTH - 42, top, faces.back(), scale=0.3)
        yield text(f"{name}: {size}", _WIDTH - 50, top + 18, 13, _FAINT, anchor="end")


def _direction(view: View, seat: int) -> tuple[float, float]:
    """From the centre towards `seat`. The viewer is at the bottom, and the seats run clockwise."""
    angle = math.tau * (seat - (view.seat or 0)) / view.ruleset.players
    return -math.sin(angle), math.cos(angle)


def _seat(view: View, seat: int, name: str) -> str:
    across, down = _direction(view, seat)
    # A squarer ring than an ellipse leaves the corner seats of a large table clear of the trick.
    reach = (abs(across) ** 2.6 + abs(down) ** 2.6) ** (-1 / 2.6)
    marked = seat in (*view.to_act, *view.winners)
    held, tricks = counted(view.hand_sizes[seat], "card"), counted(view.tricks_won[seat], "trick")
    scored = view.phase in (Phase.HAND_OVER, Phase.GAME_OVER)
    points = view.results[-1].points[seat] if scored else view.points_taken[seat]
    return placed(
        _CENTRE_X + 280 * across * reach,
        _CENTRE_Y + 194 * down * reach,
        tooltip(f"{name}: {held}, {tricks}, {counted(points, 'point')} in this hand, total {view.scores[seat]}"),
        _backs(0 if seat == view.seat else view.hand_sizes[seat]),
        element(
            "rect",
            x=-_PLATE_WIDTH / 2,
            y=-_PLATE_HEIGHT / 2,
            width=_PLATE_WIDTH,
            height=_PLATE_HEIGHT,
            rx=12,
            fill=_SHADE,
            stroke=_GOLD if marked else "#3f8a69",
            stroke_width=2.5 if marked else 1,
        ),
        label(name, 0, -3, 15, _GOLD if marked else _CHALK, _PLATE_WIDTH - 20, bold=True),
        label(f"{counted(points, 'point')} \u00b7 total {view.scores[seat]}", 0, 15, 11.5, _FAINT, _PLATE_WIDTH - 4),
        _dealer_button() if seat == view.dealer else "",
    )


def _backs(count: int) -> str:
    """A fan of face-down cards, showing over the top of a seat's plate."""
    spread = min(8.0, 104 / max(1, count - 1))
    offsets = [(number - (count - 1) / 2) * spread for number in range(count)]
    centred = placed(-faces.WIDTH / 2, 0, faces.back())
    return "".join(placed(x, -45 + x * x / 420, centred, scale=0.36, turn=x / 3.6) for x in offsets)


def _dealer_button() -> str:
    disc = element("circle", r=10, fill="#fffefa", stroke=_SHADE, stroke_width=1.5)
    return placed(
        4 - _PLATE_WIDTH / 2, 2 - _PLATE_HEIGHT / 2, tooltip("Dealer"), disc, text("D", 0, 4.3, 12, _SHADE, bold=True)
    )


def _trick(view: View, names: Sequence[str]) -> Iterator[str]:
    players = view.ruleset.players
    scale, wide, tall = (1.0, 96, 62) if players <= 4 else (0.9, 112, 92) if players <= 6 else (0.78, 152, 104)
    for seat, card in zip(view.trick.seats, view.trick.cards, strict=True):
        across, down = _direction(view, seat)
        winning = seat == view.trick.winning
        yield placed(
            _CENTRE_X + wide * across - faces.WIDTH * scale / 2,
            _CENTRE_Y + tall * down - faces.HEIGHT * scale / 2,
            faces.outline(fill=_GOLD, stroke=_GOLD, stroke_width=7) if winning else "",
            faces.face(card, f"Played by {names[seat]}{', and winning so far' if winning else ''}."),
            scale=scale,
        )


def _hand(view: View) -> str:
    cards = view.hand.arranged()
    reasons = {card: reason.message for card, reason in view.reasons().items()}
    step = faces.step_within(len(cards), _WIDTH - 32)
    return placed(_CENTRE_X - faces.row_width(len(cards), step) / 2, _FELT_HEIGHT - 4, faces.row(cards, reasons, step))
