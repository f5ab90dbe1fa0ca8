"""The words on a table: what it is waiting for, and the notes and piles in its corners."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence

from hearts._base.words import agreeing, counted, listed
from hearts._match.view import View
from hearts._model.cards import Suit
from hearts._model.values import Phase
from hearts._rulesets.ruleset import rulebook_of
from hearts.svg import _faces as faces
from hearts.svg._layout import CHALK, FAINT, GOLD, Layout
from hearts.svg._markup import element, placed, text, tooltip
from hearts.svg._seats import IN_PLAY

_SUITS = {str(suit): suit for suit in Suit}
#: The name of a split pass: how many cards go left, across and right.
_SPLIT = re.compile(r"(?P<left>\d+)-(?P<across>\d+)-(?P<right>\d+)")


def status(view: View, names: Sequence[str]) -> tuple[str, str]:
    """What the table is waiting for, and a line to go under it."""
    if view.phase is Phase.GAME_OVER:
        verb = agreeing(names[view.winners[0]], "wins") if len(view.winners) == 1 else "win"
        return "The match is over", f"{listed(names[seat] for seat in view.winners)} {verb}"
    if view.phase is Phase.HAND_OVER:
        return "The hand is over", ""
    if view.choice is not None:
        splits = "a split among the others"
        options = list(dict.fromkeys(splits if _SPLIT.fullmatch(each) else each for each in view.choice.options))
        detail = listed(options, "or") if len(options) <= 6 else f"{', '.join(options[:3])} \u2026 {options[-1]}"
        return f"{names[view.choice.seat]} to choose", detail
    waiting = f"Waiting for {counted(len(view.to_act), 'player')}"
    if view.phase is Phase.EXPOSING:
        return "Expose cards, or none", waiting
    if view.phase is Phase.PASSING and view.passing is not None:
        if split := _SPLIT.fullmatch(view.passing.name):
            shares = (f"{count} {way}" for way, count in split.groupdict().items() if count != "0")
            return f"Pass {', '.join(shares)}", waiting
        return f"Pass {counted(view.passing.count, 'card')}: {view.passing.name}", waiting
    if view.phase is Phase.BURYING:
        taker = names[view.to_act[0]]
        return f"{taker} to bury {counted(view.ruleset.table.kitty_size, 'card')}", f"{taker} picked up the kitty"
    detail = ""
    if (last := view.last_trick) is not None:
        detail = f"{'Nobody' if last.winner is None else names[last.winner]} took the last trick"
    return f"{names[view.to_act[0]]} to {'play' if view.trick else 'lead'}", detail


def upper_corners(view: View, layout: Layout) -> Iterator[str]:
    yield text(f"Hand {view.hand_number}", 24, 34, 15, CHALK, anchor="start", bold=True)
    if view.phase in IN_PLAY and rulebook_of(view.ruleset).compiled.breakers:
        yield faces.pip(Suit.HEARTS, 30, 50, 12, "#ff8791" if view.hearts_broken else FAINT)
        yield text("broken" if view.hearts_broken else "not broken", 42, 55, 13, FAINT, anchor="start")
    table = view.ruleset.table
    has_buried = view.phase is Phase.PLAYING and table.kitty_exchanged and view.kitty_taker is not None
    sizes = {"Stock": view.stock_size, "Kitty": view.kitty_size, "Buried": table.kitty_size if has_buried else 0}
    piles = [(name, size) for name, size in sizes.items() if size]
    for number, (name, size) in enumerate(piles):
        yield from _pile(f"{name}: {size}", layout.width, 18 + 32 * number)


def lower_corners(view: View, layout: Layout) -> Iterator[str]:
    base = layout.height - 16
    if not view.ruleset.table.clockwise:
        yield text("Play goes to the right", 24, base, 13, FAINT, anchor="start")
        base -= 18
    usual = view.ruleset.table.values
    if view.values and all(value * usual.get(card, 0) < 0 for card, value in view.values.items() if value):
        yield text("Card values are reversed", 24, base, 13, GOLD, anchor="start", bold=True)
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
