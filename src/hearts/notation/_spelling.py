"""How text, numbers and cards are spelled within a line, for both writing and reading."""

from __future__ import annotations

import itertools
import re
from collections.abc import Iterable

from hearts._base.errors import ParseError
from hearts._base.words import as_number, quoted
from hearts._model.cards import CARDS, SECOND_DECK, Card, CardSet, Suit, listed_cards

#: A pattern for text in quotes. With a ``?`` after it the closing quote is optional, so an unclosed quote matches
#: once, and is not scanned again from each later quote.
QUOTED = r'"[^"\\]*(?:\\.?[^"\\]*)*"'
#: The same, where the closing quote is required. It has only one way to match, so it fails in linear time.
CLOSED = r'"[^"\\]*(?:\\.[^"\\]*)*"'
_ESCAPE = re.compile(r'\\(?:[uU]\{(?P<code>[0-9a-fA-F]{1,6})\}|(?P<itself>["\\]))|(?P<stray>["\\])')
#: A pattern for what parts the entries of a list, as in "A, B; C, and D".
LIST_GAP = "[,;] ?(?:and |& )?| and | & "
#: What people put between the cards of a trick, as in "2C-8C-TC-7C".
_CARD_JOINER = re.compile("->|[-/>]")


def in_quotes(text: str) -> str:
    return f'"{"".join(map(_escaped, text))}"'


def _escaped(character: str) -> str:
    if character in '"\\':
        return f"\\{character}"
    is_safe = character.isprintable() and character not in "\u201c\u201d\u201e"
    return character if is_safe else f"\\u{{{ord(character):x}}}"


def as_word(text: str) -> str:
    """`text` bare if it has only letters, digits and single spaces, and otherwise in quotes."""
    return text if all(word.replace("_", "").isalnum() for word in text.split(" ")) else in_quotes(text)


def name_as_text(name: str) -> str:
    """Like `as_word`, but a leading "and" is quoted too, since a list drops it."""
    return in_quotes(name) if name.lower().startswith("and ") else as_word(name)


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


def numbers_as_text(numbers: Iterable[int]) -> str:
    return " ".join(map(str, numbers))


def hand_as_text(cards: CardSet) -> str:
    """As in ``S:AQ4 H:- D:T9 C:2``, with any jokers at the end."""
    holdings = []
    for letter, suit in zip("SHDC", (Suit.SPADES, Suit.HEARTS, Suit.DIAMONDS, Suit.CLUBS), strict=True):
        texts = map(str, sorted(cards.of_suit(suit), key=lambda card: -card.rank))
        holdings.append(f"{letter}:{''.join(text[0] + text[2:] for text in texts) or '-'}")
    return " ".join([*holdings, *(str(card) for card in cards if card.is_joker)])


def cards_as_text(cards: Iterable[Card]) -> str:
    return " ".join(map(str, cards)) or "nothing"


def cards_in(text: str, deck: CardSet) -> tuple[Card, ...]:
    """The cards of one line, in its order."""
    cards = () if text.lower() in ("nothing", "none", "-") else _listed(text)
    for place, card in enumerate(cards):
        if card in cards[:place]:
            if deck & SECOND_DECK and not card.is_joker:
                advice = f"The first deck's is written {card.face}, and the second's {card.face}'."
            else:
                advice = "The deck has only one."
            raise ParseError(f"{card} is on this line twice. {advice}")
    return cards


def _listed(text: str) -> tuple[Card, ...]:
    """Card text, or single cards with dashes, slashes or arrows between them."""
    try:
        return listed_cards(text, "cards")
    except ParseError:
        pieces = _CARD_JOINER.split(text, len(CARDS))
        # A dash also marks a void, as in "S:AK H:-", so only whole cards are taken to be joined by one.
        if len(pieces) == 1 or not all(piece.strip() for piece in pieces) or ":" in text:
            raise
        cards = [listed_cards(piece, "cards") for piece in pieces]
        if any(len(each) != 1 for each in cards):
            raise
        return tuple(card for (card,) in cards)


def is_cards(text: str) -> bool:
    try:
        _listed(text)
    except ParseError:
        return False
    return True


def seats_as_text(seats: Iterable[int]) -> str:
    return " ".join(f"P{seat}" for seat in seats)
