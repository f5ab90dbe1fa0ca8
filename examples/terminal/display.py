"""Draws a view. It never sees the state, so it cannot show a hidden card."""

from collections.abc import Iterable, Iterator, Mapping

from rich import box
from rich.console import Group, RenderableType
from rich.panel import Panel
from rich.table import Column, Table
from rich.text import Text

from examples.terminal.labels import HELP as HELP
from examples.terminal.labels import label
from hearts import (
    Action,
    Bury,
    Card,
    CardSet,
    Choose,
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
    events,
)
from hearts.messages import Narrator

YOU = 0
WIDTH = 72


def names(ruleset: Ruleset, language: str = "en") -> list[str]:
    return [label(language, "You" if seat == YOU else "Bot {}", seat) for seat in range(ruleset.players)]


def narrator(ruleset: Ruleset, language: str = "en") -> Narrator:
    return Narrator(names(ruleset, language), you=YOU, language=language)


def _cards(cards: Iterable[Card], dimmed: Iterable[Card] = (), dim_style: str = "dim") -> Text:
    faces = []
    for card in cards:
        red = not card.is_joker and card.suit in (Suit.HEARTS, Suit.DIAMONDS)
        face = " Joker " if card.is_joker else f"{card.rank.symbol:>2}{card.suit.symbol} "
        style = dim_style if card in dimmed else f"{'#c00000' if red else '#000000'} on #ffffff"
        # The spaces do not break, so that a long row wraps between cards.
        faces.append(Text(face.replace(" ", "\N{NO-BREAK SPACE}"), style))
    return Text(" ").join(faces)


def _played(trick: Trick | None, seat: int, language: str) -> Text:
    if trick is None or seat not in trick.seats:
        return Text()
    cards = [card for card, player in zip(trick, trick.seats, strict=True) if player == seat]
    notes = {"led": seat == trick.leader, "won": seat == trick.winner, "cancelled": bool(trick.cancelled & cards)}
    words = ", ".join(label(language, note) for note, holds in notes.items() if holds)
    return _cards(cards, trick.cancelled, "dim strike") + Text(f" {words}")


def _seats(view: View, language: str) -> Table:
    counts = {"Total": view.scores, "Points": view.points_taken, "Tricks": view.tricks_won}
    if view.ruleset.table.draws_to_follow:
        counts["Cards"] = view.hand_sizes
    # In a narrow window only the tricks give way, and they wrap.
    figures = [Column(label(language, title), justify="right", no_wrap=True) for title in counts]
    tricks = [Column(label(language, title), overflow="fold") for title in ("Last trick", "This trick")]
    seats = Table(
        Column(overflow="fold"), *figures, *tricks, box=box.SIMPLE_HEAD, show_edge=False, expand=True, padding=0
    )
    partners = next(side for side in view.ruleset.table.sides if YOU in side)
    for seat, name in enumerate(names(view.ruleset, language)):
        who = f" {name} ({label(language, 'partner')})" if seat in partners and seat != YOU else f" {name}"
        numbers = (str(count[seat]) for count in counts.values())
        seats.add_row(who, *numbers, *(_played(trick, seat, language) for trick in (view.last_trick, view.trick)))
    return seats


def _values(view: View) -> Iterator[str]:
    """What the cards are worth. A suit whose cards all have one value is just its symbol."""
    for suit in Suit:
        values = {card.rank.symbol: view.values.get(card, 0) for card in view.ruleset.table.deck & suit.cards}
        if len(alike := set(values.values())) == 1:
            values = {"": alike.pop()}
        yield from (f"{rank}{suit.symbol}\N{NO-BREAK SPACE}{value}" for rank, value in values.items() if value)


def _notes(view: View, language: str) -> Iterator[Text]:
    """What everyone knows of this hand, beyond the tricks."""
    notes, say = [], narrator(view.ruleset, language).say
    if view.phase is Phase.PLAYING:
        notes.append(label(language, "hearts may be led" if view.hearts_broken else "hearts not broken"))
    if not view.ruleset.table.clockwise:
        notes.append(label(language, "play goes up the list"))
    piles = {"kitty {}": view.kitty_size, "stock {}": view.stock_size, "carried {}": len(view.carried)}
    notes += [label(language, pile, size) for pile, size in piles.items() if size]
    if notes:
        yield Text(f" {' · '.join(notes)}")
    if view.values != view.ruleset.table.values:
        yield Text(" {}: {}".format(label(language, "this hand's values"), ", ".join(_values(view))))
    if any(view.exposed):
        yield Text(f" {say(events.ExposuresShown(view.exposed))}")
    if view.answers:
        yield Text(" " + " ".join(say(events.ChoiceMade(each.seat, each.code, each.option)) for each in view.answers))


def _hand(view: View, language: str) -> Table:
    hand, say = Table.grid(Column(min_width=9), Column(), padding=(0, 1)), narrator(view.ruleset, language).say
    dimmed = view.hand - view.legal_cards() if view.choice is None else ()
    for suit in Suit:
        if cards := view.hand.of_suit(suit):
            hand.add_row(f" {say(suit).title()}", _cards(cards.arranged(), dimmed))
    if jokers := [card for card in view.hand if card.is_joker]:
        hand.add_row(f" {label(language, 'Jokers')}", _cards(jokers, dimmed))
    if view.received and len(view.tricks) == 0:
        hand.add_row(f" {label(language, 'Received')}", ", ".join(map(say, view.received)))
    if view.picked_up and view.kitty:
        hand.add_row(f" {label(language, 'Buried')}", ", ".join(map(say, view.kitty)))
    return hand


def table(view: View, language: str = "en") -> RenderableType:
    """The seats, the tricks and your hand, with the cards that you may not use dimmed."""
    seats = Group(*_notes(view, language), _seats(view, language))
    body = Group(seats, "", _hand(view, language)) if view.hand else seats
    title = label(language, "Hand {}", view.hand_number)
    return Panel(body, title=title, title_align="left", border_style="green", width=WIDTH)


def score_sheet(view: View, width: int, language: str = "en") -> RenderableType:
    """The sheet, in as many parts as it takes to fit `width`."""
    seats, each = range(view.ruleset.players), max(1, (width - 9) // 9)
    return Group(*(_sheet(view, seats[first : first + each], language) for first in seats[::each]))


def _sheet(view: View, seats: range, language: str) -> Table:
    sheet = Table(Column(label(language, "Hand"), label(language, "Total")), box=box.SIMPLE, show_footer=True)
    for seat in seats:
        sheet.add_column(names(view.ruleset, language)[seat], str(view.scores[seat]), justify="right")
    for result in view.results:
        sheet.add_row(str(result.hand_number), *(str(result.points[seat]) for seat in seats))
        if any(result.resets):
            resets = (f"{result.resets[seat]:+}" if result.resets[seat] else "" for seat in seats)
            sheet.add_row(label(language, "reset"), *resets)
    return sheet


def rules(ruleset: Ruleset, language: str = "en") -> RenderableType:
    text = Text(narrator(ruleset, language).say(ruleset))
    text.highlight_regex(r"(?:\A|\n\n).+", "bold")
    return Panel(text, title=label(language, "Rules"), title_align="left", width=WIDTH)


def trick_so_far(number: int, trick: Trick, card: Card, language: str) -> Text:
    """A line for a review: the cards of a trick, up to and with `card`."""
    return Text(f"{label(language, 'Trick {}', number)}: ") + _cards(trick[: trick.cards.index(card) + 1])


def _typed(view: View, action: Action, language: str) -> str:
    """What you could type for `action`."""
    speaker = narrator(view.ruleset, language)
    match action:
        case Play(_, card):
            parcels = [CardSet(card)]
        case Pass(_, cards) | Expose(_, cards) | Bury(_, cards):
            parcels = [cards]
        case Scatter() if view.passing is not None:
            parcels = [action.parcels[seat] for seat in dict.fromkeys(view.passing.recipients)]
        case Choose(_, option):
            return speaker.option(option)
        case _:
            return speaker.say(action).rstrip(".\N{IDEOGRAPHIC FULL STOP}")
    # The letters of card text stand for English words.
    return " ".join(str(cards or "none") if language == "en" else speaker.say(cards) for cards in parcels)


def hint(view: View, costs: Mapping[Action, float], language: str = "en") -> str:
    if not costs or NextHand() in costs:
        return label(language, "There is nothing to decide now.")
    (best, least), *rest = costs.items()
    others = ", ".join(f"{_typed(view, action, language)} (+{cost - least:.1f})" for action, cost in rest[:3])
    advice = label(language, "Hint: {}.", _typed(view, best, language))
    return f"{advice} {label(language, 'Next best, and roughly how much worse: {}.', others)}" if rest else advice
