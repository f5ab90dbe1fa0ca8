"""Draws a view. It never sees the state, so it cannot show a hidden card."""

from collections.abc import Iterable, Iterator, Mapping

from rich import box
from rich.console import Group, RenderableType
from rich.panel import Panel
from rich.table import Column, Table
from rich.text import Text

from hearts import (
    Action,
    Card,
    Choose,
    Claim,
    Decline,
    Expose,
    NextHand,
    Pass,
    Phase,
    Play,
    Ruleset,
    Scatter,
    Suit,
    Trick,
    View,
)
from hearts.messages import Narrator

YOU = 0
WIDTH = 72

HELP = """\
QS, 10h, 2c ...   play a card, or name the cards to pass or expose; dimmed cards are not allowed
joker             play a joker
none              expose nothing
claim             take the remaining tricks, where the rules allow it
hint              show what the expert would do
undo              take back your last move
save [FILE]       save the game, to continue with --resume
scores            show the score sheet
rules             show this table's rules
quit              leave, without saving"""


def names(ruleset: Ruleset) -> list[str]:
    return ["You" if seat == YOU else f"Bot {seat}" for seat in range(ruleset.players)]


def narrator(ruleset: Ruleset) -> Narrator:
    return Narrator(names(ruleset), you=YOU)


def _cards(cards: Iterable[Card], dimmed: Iterable[Card] = ()) -> Text:
    faces = []
    for card in cards:
        red = not card.is_joker and card.suit in (Suit.HEARTS, Suit.DIAMONDS)
        face = " Joker " if card.is_joker else f"{card.rank.symbol:>2}{card.suit.symbol} "
        style = "dim" if card in dimmed else f"{'#c00000' if red else '#000000'} on #ffffff"
        # The spaces do not break, so that a long row wraps between cards.
        faces.append(Text(face.replace(" ", "\N{NO-BREAK SPACE}"), style))
    return Text(" ").join(faces)


def _played(trick: Trick | None, seat: int) -> Text:
    if trick is None or seat not in trick.seats:
        return Text()
    notes = ["led"] * (seat == trick.leader) + ["won"] * (seat == trick.winner)
    cards = [card for card, player in zip(trick, trick.seats, strict=True) if player == seat]
    return _cards(cards) + Text(f" {', '.join(notes)}")


def _seats(view: View) -> Table:
    counts = {"Total": view.scores, "Points": view.points_taken, "Tricks": view.tricks_won}
    if view.ruleset.table.draws_to_follow:
        counts["Cards"] = view.hand_sizes
    # In a narrow window only the tricks give way, and they wrap.
    figures = [Column(title, justify="right", no_wrap=True) for title in counts]
    tricks = [Column(title, overflow="fold") for title in ("Last trick", "This trick")]
    seats = Table(
        Column(overflow="fold"), *figures, *tricks, box=box.SIMPLE_HEAD, show_edge=False, expand=True, padding=0
    )
    partners = next(side for side in view.ruleset.table.sides if YOU in side)
    for seat, name in enumerate(names(view.ruleset)):
        label = f" {name} (partner)" if seat in partners and seat != YOU else f" {name}"
        numbers = (str(count[seat]) for count in counts.values())
        seats.add_row(label, *numbers, _played(view.last_trick, seat), _played(view.trick, seat))
    return seats


def _notes(view: View) -> Iterator[Text]:
    """What everyone knows of this hand, beyond the tricks."""
    notes = []
    if view.phase is Phase.PLAYING:
        notes.append("hearts may be led" if view.hearts_broken else "hearts not broken")
    if not view.ruleset.table.clockwise:
        notes.append("play goes up the list")
    piles = {"kitty": view.kitty_size, "stock": view.stock_size, "carried": len(view.carried)}
    notes += [f"{pile} {size}" for pile, size in piles.items() if size]
    if notes:
        yield Text(f" {' · '.join(notes)}")
    for seat, name in enumerate(names(view.ruleset)):
        if view.exposed[seat]:
            yield Text(f" {name} exposed ") + _cards(view.exposed[seat])
        if answers := [f"{answer.code}: {answer.option}" for answer in view.answers if answer.seat == seat]:
            yield Text(f" {name} · {' · '.join(answers)}")


def _hand(view: View) -> Table:
    hand = Table.grid(Column(min_width=9), Column(), padding=(0, 1))
    dimmed = view.hand - view.legal_cards() if view.choice is None else ()
    for suit in Suit:
        if cards := view.hand.of_suit(suit):
            hand.add_row(f" {suit.name.title()}", _cards(cards.arranged(), dimmed))
    if jokers := [card for card in view.hand if card.is_joker]:
        hand.add_row(" Jokers", _cards(jokers, dimmed))
    if view.received and len(view.tricks) == 0:
        hand.add_row(" Received", ", ".join(card.name for card in view.received))
    return hand


def table(view: View) -> RenderableType:
    """The seats, the tricks and your hand, with the cards that you may not use dimmed."""
    seats = Group(*_notes(view), _seats(view))
    body = Group(seats, "", _hand(view)) if view.hand else seats
    return Panel(body, title=f"Hand {view.hand_number}", title_align="left", border_style="green", width=WIDTH)


def score_sheet(view: View, width: int) -> RenderableType:
    """The sheet, in as many parts as it takes to fit `width`."""
    seats, each = range(view.ruleset.players), max(1, (width - 9) // 9)
    return Group(*(_sheet(view, seats[first : first + each]) for first in seats[::each]))


def _sheet(view: View, seats: range) -> Table:
    sheet = Table(Column("Hand", "Total"), box=box.SIMPLE, show_footer=True)
    for seat in seats:
        sheet.add_column(names(view.ruleset)[seat], str(view.scores[seat]), justify="right")
    for result in view.results:
        sheet.add_row(str(result.hand_number), *(str(result.points[seat]) for seat in seats))
        if any(result.resets):
            sheet.add_row("reset", *(f"{result.resets[seat]:+}" if result.resets[seat] else "" for seat in seats))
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
        options = view.choice.options
        answers = " or ".join(options) if len(options) <= 4 else f"one of: {', '.join(options)}"
        return f"{view.choice.prompt} Type {answers}."
    if view.phase is Phase.EXPOSING:
        return "Name the cards to expose, or type none." if view.legal_cards() else "Nothing to expose: type none."
    if view.why_not(Claim(YOU)) is None:
        return "Lead a card, or type claim to take the remaining tricks."
    if view.phase is not Phase.PASSING or view.passing is None:
        return "Play a card." if view.trick else "Lead a card."
    request = view.passing
    recipients = ", ".join(names(view.ruleset)[seat] for seat in request.recipients)
    where = {"mix": "into the mix", "scatter": f"shared in order among {recipients}"}
    cards = "1 card" if request.count == 1 else f"{request.count} cards"
    ask = f"Pass {cards} {where.get(request.kind, f'to {recipients} ({request.name})')}"
    return f"{ask}, or type decline." if request.may_decline else f"{ask}."


def _typed(view: View, action: Action) -> str:
    """What you would type for `action`."""
    match action:
        case Play(_, card):
            return str(card)
        case Scatter(_, parcels) if view.passing is not None:
            return " ".join(str(parcels[seat]) for seat in view.passing.recipients)
        case Pass(_, cards) | Expose(_, cards):
            return str(cards or "none")
        case Choose(_, option):
            return option
    return "decline" if isinstance(action, Decline) else "claim"


def hint(view: View, costs: Mapping[Action, float]) -> str:
    if not costs or NextHand() in costs:
        return "There is nothing to decide now."
    (best, least), *rest = costs.items()
    others = ", ".join(f"{_typed(view, action)} (+{cost - least:.1f})" for action, cost in rest[:3])
    return f"Hint: {_typed(view, best)}." + (f" Next best, and roughly how much worse: {others}." if rest else "")
