"""Reads card text, such as "QS 2C" or "queen of spades", into card indices. docs/card-text.md has the grammar."""

from __future__ import annotations

import re

from hearts._base.errors import ParseError
from hearts._base.words import gettext_noop, quoted

MAX_LENGTH = 4096
RANK_LETTERS = "23456789TJQKA"
SUIT_LETTERS = "CDHS"
#: A prime marks the second deck, and editors make it curly.
PRIMES = "'\u2032\u2019\u2018\u02b9\u02bc\u00b4\uff07"
#: The letter of each symbol's suit.
SUIT_SYMBOLS = dict(zip("♣♧♦♢♥♡❤♠♤", "CCDDHHHSS", strict=True))
#: What separates cards, beside white space and a full stop. The escapes are Chinese punctuation.
PUNCTUATION = ',;&+!¡()[]{}"“”„«»\u3001\u3002\uff0c\uff1b\uff01\uff08\uff09'

_FACES = tuple(rank + suit for suit in SUIT_LETTERS for rank in RANK_LETTERS)
#: How each card is written, by index.
TEXTS = (*_FACES, *(f"{face}'" for face in _FACES), "X1", "X2", "X3", "X4")
_INDICES = {text: index for index, text in enumerate(TEXTS)}

ONE_OF_EACH = "There is one of each card in a deck. A second deck's are written like QS'."
#: The sentence for each code of a `ParseError`. Its blanks are the error's params.
ERRORS = {
    "too_long": gettext_noop("Card text may have {limit} characters at most, and this has {length}."),
    "not_a_card": gettext_noop(
        "{text} is not a card. Give a rank (2 to 10, T, J, Q, K or A) and a suit (C, D, H or S), as in 'QS'."
    ),
    "rank_or_suit": gettext_noop("{text} is not a card, but a rank or a suit. Name each card, as in 'JC JD JH JS'."),
    "knight": gettext_noop("{text} is a knight, which Hearts does not use. The queen is the next character."),
    "dotted_hand": gettext_noop(
        "{text} is a dotted hand, and programs disagree on its suit order. Name each suit, as in 'AQJ9S TH A8D'."
    ),
    "card_repeated": gettext_noop(
        "{text} names {card} twice. There is one of each card in a deck. A second deck's are written like QS'."
    ),
    "not_one_card": gettext_noop("Expected one card, but {text} names {count}."),
}

_RANK_WORDS = {
    **dict(zip(["TWO", "THREE", "FOUR", "FIVE", "SIX", "SEVEN", "EIGHT"], "2345678", strict=True)),
    **dict(zip(["NINE", "TEN", "JACK", "QUEEN", "KING", "ACE", "DEUCE"], "9TJQKA2", strict=True)),
}
_SUIT_WORDS = {"CLUB": "C", "DIAMOND": "D", "HEART": "H", "SPADE": "S"}
JOKER_WORDS = {"FIRST": "X1", "SECOND": "X2", "THIRD": "X3", "FOURTH": "X4", "BLACK": "X1", "RED": "X2", "WHITE": "X3"}
_JOKER_PICTURES = {"\U0001f0cf": "X1", "\U0001f0bf": "X2", "\U0001f0df": "X3"}
_TO_LETTERS = {
    **str.maketrans(SUIT_SYMBOLS),
    # Not `str.upper`, which turns some other letters into these.
    **str.maketrans("abcdefghijklmnopqrstuvwxyz", "ABCDEFGHIJKLMNOPQRSTUVWXYZ"),
    **dict.fromkeys(map(ord, PRIMES), "'"),
    # Emoji and text selectors, which follow a suit symbol unseen.
    **dict.fromkeys([0xFE0E, 0xFE0F]),
}

# These patterns split the text as it was typed into pieces, each of which names a card or a few.
# A byte-order mark and a zero-width space come with pasted text, and are not whitespace to `re`.
_GAP = rf"\s\ufeff\u200b{re.escape(PUNCTUATION)}"
_PICTURES = r"\U0001f0a0-\U0001f0ff"
_WORD, _JOIN, _END = rf"[^{_GAP}{_PICTURES}_-]+", r"[\s_-]+", rf"(?![^{_GAP}])"
_TYPED_RANKS = rf"{'|'.join(_RANK_WORDS)}|(?:10|[{RANK_LETTERS}])+"
_TYPED_SUIT = rf"(?:{'|'.join(_SUIT_WORDS)})s?|[{SUIT_LETTERS}{''.join(SUIT_SYMBOLS)}][\ufe0e\ufe0f]?"
_PIECE = re.compile(
    rf"(?P<conjunction>and){_END}"
    rf"|(?:the{_JOIN})?(?:(?P<which>{'|'.join(JOKER_WORDS)}){_JOIN})?(?P<joker>joker){_END}"
    rf"|(?:the{_JOIN})?(?P<second>second{_JOIN})?(?:"
    rf"(?P<rank>{_WORD}){_JOIN}of{_JOIN}(?P<suit>[^{_GAP}]+)"
    rf"|(?P<ranks_before>{_TYPED_RANKS}){_JOIN}(?P<suit_after>(?:{_TYPED_SUIT})[{PRIMES}]?){_END})"
    rf"|(?P<suit_before>{_TYPED_SUIT}):?\s+(?P<ranks_after>{_TYPED_RANKS}){_END}"
    rf"|(?P<picture>[{_PICTURES}])[\ufe0e\ufe0f]?(?P<prime>[{PRIMES}])?"
    rf"|[^{_GAP}{_PICTURES}]+",
    re.IGNORECASE,
)
_BETWEEN_GAPS = re.compile(rf"[^{_GAP}]+")
_IN_SINGLE_QUOTES = re.compile(rf"(?<![^{_GAP}])[{PRIMES}]([^{PRIMES}]+[{PRIMES}]?)[{PRIMES}](?![^{_GAP}.])")

# These patterns read a piece once `_letters` has put it into capital letters.
_DASHES = r"\-\u2010-\u2015\u2212"
_RANK, _SUIT = rf"[{RANK_LETTERS}]'?", f"[{SUIT_LETTERS}]"
# A prime follows one card. After several ranks and their suit, it could mean the last or all of them.
_RANKS_FIRST = re.compile(rf"(?P<ranks>[{RANK_LETTERS}]+)(?P<suit>{_SUIT})(?P<prime>(?<![{RANK_LETTERS}]{{2}}.)')?")
_SUIT_FIRST = re.compile(rf"(?P<suit>{_SUIT})(?P<ranks>(?:{_RANK})+)(?P<prime>)")
_HOLDING = re.compile(rf"({_SUIT}):?(?:[{_DASHES}]+|((?:{_RANK})*))")
_DOTTED_HAND = re.compile(rf"[{RANK_LETTERS}-]*(\.[{RANK_LETTERS}-]*){{3}}")
_JOKER = re.compile("X[1-4]")


def read(text: str, *, repeats: bool = False) -> list[int]:
    """The indices of the cards that `text` names, in its order. With `repeats`, a card may be named twice."""
    if text in _INDICES:
        return [_INDICES[text]]
    check_length(text)
    text = without_single_quotes(text)
    if "." in text:
        text = _BETWEEN_GAPS.sub(_without_full_stop, text)
    indices: list[int] = []
    for piece, names in _hand_by_suit(text) or _pieces(text):
        for name in names:
            if not repeats and _INDICES[name] in indices:
                raise error("card_repeated", piece, card=name)
            indices.append(_INDICES[name])
    return indices


def error(code: str, text: str, **params: int | str) -> ParseError:
    """The error with this code from `ERRORS`, about the piece `text`."""
    return ParseError(ERRORS[code].format(text=quoted(text), **params), code=code, params={"text": text, **params})


def check_length(text: str) -> None:
    """Refuse text that is over the limit."""
    if len(text) > MAX_LENGTH:
        params = {"limit": MAX_LENGTH, "length": len(text)}
        raise ParseError(ERRORS["too_long"].format(**params), code="too_long", params=params)


def without_single_quotes(text: str) -> str:
    """`text` without the quotes of `['QS', '2C']`. A quote that opens nothing is a prime, and stays."""
    return _IN_SINGLE_QUOTES.sub(r'"\1"', text)


def _without_full_stop(piece: re.Match[str]) -> str:
    if _DOTTED_HAND.fullmatch(_letters(piece[0]).rpartition(":")[2]):
        raise error("dotted_hand", piece[0])
    return piece[0].rstrip(".") + ";" if piece[0].endswith(".") else piece[0]


def _letters(piece: str) -> str:
    """`piece` in capitals, with letters for its suit symbols and T for its tens."""
    letters = re.sub("(?<!X)10", "T", piece.translate(_TO_LETTERS))
    # A zero is a ten only where it is the one rank of its suit, so that "20S" is not two cards.
    return re.sub(rf"(?<![01{RANK_LETTERS}])0(?![01{RANK_LETTERS}])", "T", letters)


def _suit_letter(letters: str) -> str:
    return _SUIT_WORDS.get(letters.removesuffix(":").removesuffix("S"), letters)


def _hand_by_suit(text: str) -> list[tuple[str, list[str]]]:
    """Read a hand that lists all four suits, each before its ranks. For any other text the result is empty.

    Only in such a hand is a suit with no ranks sure to be a void.
    """
    pieces = [_suit_letter(_letters(piece)) for piece in _BETWEEN_GAPS.findall(text)]
    if any(_RANKS_FIRST.match(piece) for piece in pieces):
        return []
    jokers = [(piece, [piece]) for piece in pieces if _JOKER.fullmatch(piece)]
    letters = re.sub("NONE|VOID", "-", "".join(piece for piece in pieces if not _JOKER.fullmatch(piece)))
    holdings = _HOLDING.findall(letters)
    if _HOLDING.sub("", letters) or sorted(suit for suit, _ in holdings) != list(SUIT_LETTERS):
        return []
    return [(suit + ranks, _of_suit(ranks, suit)) for suit, ranks in holdings] + jokers


def _of_suit(ranks: str, suit: str) -> list[str]:
    return [rank[0] + suit + rank[1:] for rank in re.findall(_RANK, ranks)]


def _pieces(text: str) -> list[tuple[str, list[str]]]:
    """Each piece of `text`, with the cards that it names."""
    matches = [match for match in _PIECE.finditer(text) if not match["conjunction"]]
    # In "♠ A Q ♥" the queen could belong to either suit, so a rank that stands apart needs every suit to come last.
    apart = next((match[0] for match in matches if match["ranks_before"]), None)
    if apart and any(match["suit_before"] or _SUIT_FIRST.fullmatch(_letters(match[0])) for match in matches):
        raise error("not_a_card", apart)
    return [(match[0], _names(match)) for match in matches]


def _names(match: re.Match[str]) -> list[str]:
    piece, second = match[0], "'" if match["second"] else ""
    if match["joker"]:
        names = [JOKER_WORDS.get(_letters(match["which"] or "first"), "")]
    elif match["picture"]:
        names = [_pictured(match["picture"]) + ("'" if match["prime"] else "")]
    elif match["rank"]:
        names = _spelled_out(match["rank"], match["suit"] + second)
    elif match["ranks_before"]:
        if _letters(match["ranks_before"]) == "A" and _letters(match["suit_after"]) in _SUIT_WORDS:
            # "A heart" is any heart, and not the ace.
            raise error("rank_or_suit", piece)
        names = _spelled_out(match["ranks_before"], match["suit_after"] + second)
    elif match["suit_before"]:
        names = _spelled_out(match["ranks_after"], match["suit_before"])
    else:
        names = _abbreviated(piece)
    if not all(name in _INDICES for name in names):
        raise error("not_a_card", piece)
    return names


def _pictured(picture: str) -> str:
    """Unicode has a row of sixteen for each suit, with a knight between the jack and the queen."""
    if picture in _JOKER_PICTURES:
        return _JOKER_PICTURES[picture]
    row, column = divmod(ord(picture) - 0x1F0A0, 16)
    if row > 3 or column in (0, 15):
        raise error("not_a_card", picture)
    if column == 12:
        raise error("knight", picture)
    return " A23456789TJ QK"[column] + "SHDC"[row]


def _spelled_out(ranks: str, suit: str) -> list[str]:
    """The cards of a piece whose ranks and suit are separate words. The caller checks that they exist."""
    ranks = _letters(ranks)
    suit, prime, rest = _letters(suit).partition("'")
    each = [_RANK_WORDS.get(ranks, ranks)] if prime or ranks in _RANK_WORDS else list(ranks)
    return [rank + _suit_letter(suit) + prime + rest for rank in each or [""]]


def _abbreviated(piece: str) -> list[str]:
    """The cards of a piece in letters and symbols, such as "QS", "AQJ9STH" or "♠Q"."""
    letters = _letters(piece)
    # "Jacks" would otherwise spell JC AC KS.
    word = letters.replace("'", "")
    if {word, word.removesuffix("S"), word.removesuffix("ES")} & {*_RANK_WORDS, *_SUIT_WORDS}:
        raise error("rank_or_suit", piece)
    # One piece keeps to one order, since in a mixture a suit could belong to either neighbour.
    group = _SUIT_FIRST if re.match(f"(?:{_JOKER.pattern})*{_SUIT}", letters) else _RANKS_FIRST
    names: list[str] = []
    position = 0
    while position < len(letters):
        if match := _JOKER.match(letters, position):
            names.append(match[0])
        elif match := group.match(letters, position):
            names += _of_suit(match["ranks"] + (match["prime"] or ""), match["suit"])
        else:
            raise error("not_a_card", piece)
        position = match.end()
    return names
