"""Draws a seat: its name plate, its cards above that, and below it tags for what it has exposed or bid."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from typing import NamedTuple

from hearts._base.words import counted
from hearts._match.view import View
from hearts._model.cards import Card, CardSet
from hearts._model.values import Phase
from hearts.svg import _faces as faces
from hearts.svg._layout import CHALK, FAINT, GOLD, SHADE
from hearts.svg._markup import element, label, placed, shortened, text, tooltip, width_in_ems

IN_PLAY = (Phase.PLAYING, Phase.BURYING)
_PLATE_WIDTH, _PLATE_HEIGHT = 164, 48
_TAG_HEIGHT, _TAG_GAP, _MOST_TAGS = 17, 3, 5
_MOST_BACKS = 26
_OPEN_SCALE = 0.8
#: How much of a row of an open hand shows above the next, before it is scaled.
_OPEN_PITCH = 68


class _Tag(NamedTuple):
    """A small label under a name plate."""

    width: float
    note: str  # its tooltip
    paper: str  # its colour
    content: str  # its markup


def seat_picture(view: View, seat: int, name: str, x: float, y: float, cards: str, points_taken: int) -> str:
    """`cards` is the markup of its hand, from `backs` or `open_hand`."""
    marked = seat in (*view.to_act, *view.winners)
    held, tricks = counted(view.hand_sizes[seat], "card"), counted(view.tricks_won[seat], "trick")
    scored = view.phase in (Phase.HAND_OVER, Phase.GAME_OVER)
    points = view.results[-1].points[seat] if scored else points_taken
    return placed(
        x,
        y,
        tooltip(f"{name}: {held}, {tricks}, {counted(points, 'point')} in this hand, total {view.scores[seat]}"),
        cards,
        element(
            "rect",
            x=-_PLATE_WIDTH / 2,
            y=-_PLATE_HEIGHT / 2,
            width=_PLATE_WIDTH,
            height=_PLATE_HEIGHT,
            rx=12,
            fill=SHADE,
            stroke=GOLD if marked else "#3f8a69",
            stroke_width=2.5 if marked else 1,
        ),
        label(name, 0, -3, 15, GOLD if marked else CHALK, _PLATE_WIDTH - 20, bold=True),
        label(f"{counted(points, 'point')} \u00b7 total {view.scores[seat]}", 0, 15, 11.5, FAINT, _PLATE_WIDTH - 4),
        _dealer_button() if seat == view.dealer else "",
        _tag_row(list(_tags(view, seat))),
    )


def _longest_open_row(players: int) -> int:
    return 18 if players == 2 else 9


def open_hand_height(cards: CardSet, players: int) -> float:
    rows = len(faces.in_rows(cards.arranged(), _longest_open_row(players)))
    return _OPEN_SCALE * (faces.HEIGHT + _OPEN_PITCH * max(0, rows - 1))


def open_hand(cards: CardSet, players: int, reasons: Mapping[Card, str], picked_up: CardSet) -> str:
    """Face-up cards above a name plate, in overlapping rows."""
    top = -_PLATE_HEIGHT / 2 - 6 - open_hand_height(cards, players)
    return "".join(
        placed(
            -_OPEN_SCALE * faces.row_width(len(row), faces.LEAST_STEP) / 2,
            top + _OPEN_SCALE * _OPEN_PITCH * number,
            faces.row(row, reasons, faces.LEAST_STEP, picked_up),
            scale=_OPEN_SCALE,
        )
        for number, row in enumerate(faces.in_rows(cards.arranged(), _longest_open_row(players)))
    )


def backs(held: int) -> str:
    """A fan of face-down cards, showing over the top of a name plate."""
    count = min(held, _MOST_BACKS)
    spread = min(8.0, 104 / max(1, count - 1))
    offsets = [(number - (count - 1) / 2) * spread for number in range(count)]
    centred = placed(-faces.WIDTH / 2, 0, faces.back())
    return "".join(placed(x, -45 + x * x / 420, centred, scale=0.36, turn=x / 3.6) for x in offsets)


def _dealer_button() -> str:
    disc = element("circle", r=10, fill="#fffefa", stroke=SHADE, stroke_width=1.5)
    return placed(
        4 - _PLATE_WIDTH / 2, 2 - _PLATE_HEIGHT / 2, tooltip("Dealer"), disc, text("D", 0, 4.3, 12, SHADE, bold=True)
    )


def _tags(view: View, seat: int) -> Iterator[_Tag]:
    held = view.hand_sizes[seat]
    if view.phase in IN_PLAY and view.ruleset.table.draws_to_follow:
        if held:
            yield _text_tag(counted(held, "card"), FAINT)
        elif seat not in view.trick.seats:
            yield _text_tag("dropped out", FAINT)
    for card in view.exposed[seat]:
        yield _exposed_tag(card, gone=any(card in pile for pile in (view.carried | view.trick.cards, *view.taken)))
    for answer in view.answers:
        if answer.seat == seat:
            yield _text_tag(f"{answer.code}: {answer.option}", GOLD)


def _text_tag(words: str, paper: str) -> _Tag:
    shown = shortened(words, 12)
    width = 11 * width_in_ems(shown) + 10
    return _Tag(width, words, paper, text(shown, width / 2, 12.5, 11, SHADE, bold=True))


def _exposed_tag(card: Card, *, gone: bool) -> _Tag:
    paper, ink = faces.colours(card, dimmed=gone)
    note = f"Exposed the {card.name}{', since played' if gone else ''}."
    if card.is_joker:
        return _text_tag("joker", paper)._replace(note=note)
    rank = text(card.rank.symbol, 12, 13.2, 13, ink, bold=True)
    return _Tag(37, note, paper, rank + faces.pip(card.suit, 28, _TAG_HEIGHT / 2, 11, ink))


def _tag_row(tags: list[_Tag]) -> str:
    """Tags along the plate's lower edge, made smaller if they would be wider than it."""
    if not tags:
        return ""
    if len(tags) > _MOST_TAGS:
        tags, rest = tags[: _MOST_TAGS - 1], tags[_MOST_TAGS - 1 :]
        tags.append(_text_tag(f"+{len(rest)}", FAINT)._replace(note=" ".join(tag.note for tag in rest)))
    drawn, left = [], 0.0
    for tag in tags:
        paper = element("rect", width=tag.width, height=_TAG_HEIGHT, rx=4, fill=tag.paper, stroke=SHADE)
        drawn.append(placed(left, 0, tooltip(tag.note), paper, tag.content))
        left += tag.width + _TAG_GAP
    width = left - _TAG_GAP
    scale = min(1, _PLATE_WIDTH / width)
    return placed(-width * scale / 2, _PLATE_HEIGHT / 2 - 4, *drawn, scale=scale)
