"""How text, numbers, seats and cards are spelled within a line."""

from __future__ import annotations

import itertools
import re
from collections.abc import Iterable, Sequence

from hearts._base.errors import ParseError
from hearts._base.words import as_number, listed, quoted
from hearts._model.cards import SECOND_DECK, Card, CardSet, Suit, listed_cards
from hearts.protocols import Table

#: Text in quotes. Add a ``?`` to let the closing quote be missing, so that a search never goes over a line twice.
QUOTED = r'"[^"\\]*(?:\\.?[^"\\]*)*"'
#: The same where the closing quote is needed. It can be read only one way, so that a match fails quickly.
CLOSED = r'"[^"\\]*(?:\\.[^"\\]*)*"'
_ESCAPE = re.compile(r'\\(?:[uU]\{(?P<code>[0-9a-fA-F]{1,6})\}|(?P<itself>["\\]))|(?P<stray>["\\])')
_COMPASS = ("north", "east", "south", "west")


def in_quotes(text: str) -> str:
    return f'"{"".join(map(_escaped, text))}"'


def _escaped(character: str) -> str:
    if character in '"\\':
        return f"\\{character}"
    is_safe = character.isprintable() and character not in "\u201c\u201d\u201e"
    return character if is_safe else f"\\u{{{ord(character):x}}}"


def as_word(text: str) -> str:
    """`text` bare if it is plain words, and otherwise in quotes."""
    return text if all(word.replace("_", "").isalnum() for word in text.split(" ")) else in_quotes(text)


def text_in(word: str) -> str:
    """The text that `word` spells, bare or in quotes."""
    if not word.startswith('"'):
        return word

    def unescaped(match: re.Match[str]) -> str:
        if match["stray"] or int(match["code"] or "0", 16) > 0x10FFFF:
            raise ParseError(rf"{quoted(word)} is badly quoted. Inside quotes, write \", \\ or a code such as \u{{a}}.")
        return match["itself"] or chr(int(match["code"], 16))

    if len(word) < 2 or not word.endswith('"'):
        raise ParseError(f"{quoted(word)} must end with a closing quote.")
    return _ESCAPE.sub(unescaped, word[1:-1])


def split(gap: str, text: str, most: int | None = None) -> list[str]:
    """`text`, parted wherever the pattern `gap` is found outside quotes, or at the first `most` such places."""
    masked = re.sub(f"{QUOTED}?", lambda match: '"' * len(match[0]), text)
    pieces, start = [], 0
    for match in itertools.islice(re.finditer(gap, masked, re.IGNORECASE), most):
        pieces.append(text[start : match.start()].strip())
        start = match.end()
    return [*pieces, text[start:].strip()]


def texts_in(text: str) -> list[str]:
    """A list with commas between its entries."""
    return list(map(text_in, split(",", text))) if text else []


def number_in(word: str) -> int:
    number = as_number(word)
    if isinstance(number, str):
        raise ParseError(f"{quoted(word)} is not a whole number.")
    return number


def row(numbers: Iterable[int]) -> str:
    return " ".join(map(str, numbers))


def by_suit(cards: CardSet) -> str:
    """As in ``S:AQ4 H:- D:T9 C:2``, with any jokers at the end."""
    holdings = []
    for letter, suit in zip("SHDC", (Suit.SPADES, Suit.HEARTS, Suit.DIAMONDS, Suit.CLUBS), strict=True):
        texts = map(str, sorted(cards.of_suit(suit), key=lambda card: -card.rank))
        holdings.append(f"{letter}:{''.join(text[0] + text[2:] for text in texts) or '-'}")
    return " ".join([*holdings, *(str(card) for card in cards if card.is_joker)])


def in_turn(cards: Iterable[Card]) -> str:
    return " ".join(map(str, cards)) or "nothing"


def cards_in(text: str, deck: CardSet) -> tuple[Card, ...]:
    """The cards of one line, in its order."""
    cards = () if text.lower() in ("nothing", "none", "-") else listed_cards(text, "cards")
    for place, card in enumerate(cards):
        if card in cards[:place]:
            if deck & SECOND_DECK and not card.is_joker:
                advice = f"The first deck's is written {card.face}, and the second's {card.face}'."
            else:
                advice = "The deck has only one."
            raise ParseError(f"{card} is on this line twice. {advice}")
    return cards


def seats_as_text(seats: Iterable[int]) -> str:
    return " ".join(f"P{seat}" for seat in seats)


class Seats:
    """The ways to name a seat. ``P0`` is always seat 0, whatever anyone is called, and ``"P0"`` is always a name."""

    def __init__(self, table: Table, names: Sequence[str]) -> None:
        players = table.players
        self.players, self.deck, self.names = players, table.deck, names
        folded = [name.casefold() for name in names]
        self.by_word: dict[str, int] = {}
        # Players who are all named after the compass decide where its points are. If only some are, it is unclear.
        points = folded if sorted(folded) == sorted(_COMPASS) else _COMPASS
        compass = {word: seat for seat, point in enumerate(points) for word in (point, point[0])}
        if players == 4 and all(compass.get(name, seat) == seat for seat, name in enumerate(folded)):
            self.by_word |= compass
        self.by_word |= {name: seat for seat, name in enumerate(folded)}
        for name in folded:
            if folded.count(name) > 1:
                self.by_word.pop(name, None)
        self.by_word |= {f"{prefix}{seat}": seat for seat in range(players) for prefix in ("p", "seat ", "seat")}

    def __contains__(self, word: str) -> bool:
        """Whether `word` is meant as a seat. :meth:`one` says what is wrong with a name that fits none, or several."""
        return word.casefold() in self.by_word or bool(re.fullmatch(CLOSED, word) or self._called(word))

    def _called(self, name: str) -> list[int]:
        exactly = [seat for seat, own in enumerate(self.names) if own == name]
        return exactly or [seat for seat, own in enumerate(self.names) if own.casefold() == name.casefold()]

    def one(self, word: str) -> int:
        is_quoted, name = word.startswith('"'), text_in(word)
        if not is_quoted and word.casefold() in self.by_word:
            return self.by_word[word.casefold()]
        seats = self._called(name)
        if len(seats) > 1:
            raise ParseError(f"{quoted(name)} could be {listed((f'P{seat}' for seat in seats), 'or')}. Say which.")
        if not seats:
            reason = "is not in Names" if is_quoted else "is not a seat"
            raise ParseError(f"{quoted(name)} {reason}. This table has P0 to P{self.players - 1}.")
        return seats[0]

    def several(self, text: str) -> tuple[int, ...]:
        parts = filter(None, split(",", text))
        return tuple(self.one(word) for part in parts for word in ([part] if part in self else split(" +", part)))

    def numbers(self, text: str) -> tuple[int, ...]:
        """One for each seat: in the order of the seats, or each after its seat."""
        words = list(filter(None, split("[ ,;/:=]+", text)))
        if len(words) == 2 * self.players and words[0] in self:
            by_seat = dict(zip(map(self.one, words[::2]), words[1::2], strict=True))
            words = [by_seat[seat] for seat in sorted(by_seat)]
        if len(words) != self.players:
            raise ParseError(f"Give one number for each of the {self.players} seats, not {quoted(text)}.")
        return tuple(map(number_in, words))
