"""Draws a view. It never sees the state, so it cannot show a hidden card."""

from collections.abc import Iterable

from rich import box
from rich.console import Group, RenderableType
from rich.panel import Panel
from rich.table import Column, Table
from rich.text import Text

from hearts import Card, Phase, Ruleset, Suit, Trick, View

YOU = 0
WIDTH = 72

HELP = """\
QS, 10h, 2c ...   play a card, or name the cards to pass; dimmed cards are not allowed
undo              take back your last move
save [FILE]       save the game, to continue with --resume
scores            show the score sheet
rules             show this table's rules
quit              leave, without saving"""


def names(ruleset: Ruleset) -> list[str]:
    return ["You" if seat == YOU else f"Bot {seat}" for seat in range(ruleset.players)]


def _cards(cards: Iterable[Card], dimmed: Iterable[Card] = ()) -> Text:
    faces = []
    for card in cards:
        ink = "#c00000" if card.suit in (Suit.HEARTS, Suit.DIAMONDS) else "#000000"
        # The spaces do not break, so that a long row wraps between cards.
        face = f"{card.rank.symbol:>2}{card.suit.symbol} ".replace(" ", "\N{NO-BREAK SPACE}")
        faces.append(Text(face, "dim" if card in dimmed else f"{ink} on #ffffff"))
    return Text(" ").join(faces)


def _played(trick: Trick | None, seat: int) -> Text:
    if trick is None or seat not in trick.seats:
        return Text()
    notes = ["led"] * (seat == trick.leader) + ["won"] * (seat == trick.winner)
    return _cards([trick[trick.seats.index(seat)]]) + Text(f" {', '.join(notes)}")


def table(view: View) -> RenderableType:
    """The seats, the tricks and your hand, with the cards that you may not use dimmed."""
    figures = [Column(title, justify="right") for title in ("Total", "Points", "Tricks")]
    seats = Table("", *figures, "Last trick", "This trick", box=box.SIMPLE_HEAD, show_edge=False, expand=True)
    partners = next(side for side in view.ruleset.table.sides if YOU in side)
    for seat, name in enumerate(names(view.ruleset)):
        label = f"{name} (partner)" if seat in partners and seat != YOU else name
        counts = (str(count[seat]) for count in (view.scores, view.points_taken, view.tricks_won))
        seats.add_row(label, *counts, _played(view.last_trick, seat), _played(view.trick, seat))

    hand = Table.grid(Column(min_width=9), Column(), padding=(0, 1))
    dimmed = view.hand - view.legal_cards() if view.choice is None else ()
    for suit in Suit:
        if cards := view.hand & suit.cards:
            hand.add_row(f" {suit.name.title()}", _cards(cards, dimmed))
    if view.received and len(view.tricks) == 0:
        hand.add_row(" Received", ", ".join(card.name for card in view.received))

    notes = [f"Hand {view.hand_number}"]
    if view.phase is Phase.PLAYING:
        notes.append("hearts may be led" if view.hearts_broken else "hearts not broken")
    notes += [f"{pile} {size}" for pile, size in (("kitty", view.kitty_size), ("stock", view.stock_size)) if size]
    body = Group(seats, "", hand) if view.hand else seats
    return Panel(body, title=" · ".join(notes), title_align="left", border_style="green", width=WIDTH)


def score_sheet(view: View) -> RenderableType:
    sheet = Table(Column("Hand", "Total"), box=box.SIMPLE, show_footer=True)
    for name, total in zip(names(view.ruleset), view.scores, strict=True):
        sheet.add_column(name, str(total), justify="right")
    for result in view.results:
        sheet.add_row(str(result.hand_number), *map(str, result.points))
        if any(result.resets):
            sheet.add_row("reset", *(f"{reset:+}" if reset else "" for reset in result.resets))
    return sheet


def rules(ruleset: Ruleset) -> RenderableType:
    text = Text(ruleset.describe())
    text.highlight_regex(r"(?:\A|\n\n).+", "bold")
    return Panel(text, title="Rules", title_align="left", width=WIDTH)


def question(view: View) -> str:
    """What you are asked to do now."""
    if view.is_over:
        return "The match is over. Press Enter to leave."
    if view.phase is Phase.HAND_OVER:
        return "Press Enter for the next hand."
    if view.choice is not None:
        return f"{view.choice.prompt} Type {' or '.join(view.choice.options)}."
    if view.phase is not Phase.PASSING or view.passing is None:
        return "Play a card." if view.trick else "Lead a card."
    request = view.passing
    recipients = ", ".join(names(view.ruleset)[seat] for seat in request.recipients)
    where = {"mix": "into the mix", "scatter": f"shared in order among {recipients}"}
    cards = "1 card" if request.count == 1 else f"{request.count} cards"
    ask = f"Pass {cards} {where.get(request.kind, f'to {recipients} ({request.name})')}"
    return f"{ask}, or type decline." if request.may_decline else f"{ask}."
