"""Reads card text into card indices."""

from __future__ import annotations

import re

from hearts._base.errors import ParseError
from hearts._base.words import quoted

MAX_LENGTH = 4096
RANK_LETTERS = "23456789TJQKA"
SUIT_LETTERS = "CDHS"

_RANK_WORDS = {
    **dict(zip(["TWO", "THREE", "FOUR", "FIVE", "SIX", "SEVEN", "EIGHT"], "2345678", strict=True)),
    **dict(zip(["NINE", "TEN", "JACK", "QUEEN", "KING", "ACE", "DEUCE"], "9TJQKA2", strict=True)),
}
_SUIT_WORDS = {"CLUB": "C", "DIAMOND": "D", "HEART": "H", "SPADE": "S"}
_JOKER_WORDS = {"FIRST": "X1", "SECOND": "X2", "THIRD": "X3", "FOURTH": "X4", "BLACK": "X1", "RED": "X2", "WHITE": "X3"}
_JOKER_PICTURES = {"\U0001f0cf": "X1", "\U0001f0bf": "X2", "\U0001f0df": "X3"}
_PRIMES = "'\u2032\u2019\u2018\u02b9\u02bc\u00b4\uff07"
_SYMBOLS = {
    **str.maketrans("♣♧♦♢♥♡❤♠♤", "CCDDHHHSS"),
    # Not `str.upper`, which turns some other letters into these.
    **str.maketrans("abcdefghijklmnopqrstuvwxyz", "ABCDEFGHIJKLMNOPQRSTUVWXYZ"),
    # A prime marks the second deck, and editors make it curly.
    **dict.fromkeys(map(ord, _PRIMES), "'"),
    # Emoji and text selectors, which follow a suit symbol unseen.
    **dict.fromkeys([0xFE0E, 0xFE0F]),
}
# A byte-order mark and a zero-width space come with pasted text, and are not whitespace to `re`.
_GAP = r"\s,;\[\]\ufeff\u200b"
_DASHES = r"\-\u2010-\u2015\u2212"
_PICTURES = r"\U0001f0a0-\U0001f0ff"
_WORD, _JOIN = rf"[^{_GAP}_-]+", r"[\s_-]+"
_PIECE = re.compile(
    rf"(?:the{_JOIN})?(?:(?P<which>{'|'.join(_JOKER_WORDS)}){_JOIN})?(?P<joker>joker)(?![^{_GAP}])"
    rf"|(?:the{_JOIN})?(?P<second>second{_JOIN})?(?P<rank>{_WORD}){_JOIN}of{_JOIN}(?P<suit>[^{_GAP}]+)"
    rf"|(?P<picture>[{_PICTURES}])[\ufe0e\ufe0f]?(?P<prime>[{_PRIMES}])?"
    rf"|[^{_GAP}{_PICTURES}]+",
    re.IGNORECASE,
)
_RANK, _SUIT = rf"[{RANK_LETTERS}]'?", f"[{SUIT_LETTERS}]"
# A prime follows one card. After several ranks and their suit, it could mean the last or all of them.
_RANKS_FIRST = re.compile(rf"(?P<ranks>[{RANK_LETTERS}]+)(?P<suit>{_SUIT})(?P<prime>(?<![{RANK_LETTERS}]{{2}}.)')?")
_SUIT_FIRST = re.compile(rf"(?P<suit>{_SUIT})(?P<ranks>(?:{_RANK})+)(?P<prime>)")
_HOLDING = re.compile(rf"({_SUIT}):?(?:[{_DASHES}]+|((?:{_RANK})*))")
_JOKER = re.compile("X[1-4]")

_FACES = tuple(rank + suit for suit in SUIT_LETTERS for rank in RANK_LETTERS)
#: How each card is written, by index.
TEXTS = (*_FACES, *(f"{face}'" for face in _FACES), "X1", "X2", "X3", "X4")
_INDICES = {text: index for index, text in enumerate(TEXTS)}


ONE_OF_EACH = "There is one of each card in a deck. A second deck's are written like QS'."


def read(text: str, *, repeats: bool = False) -> list[int]:
    """The cards that `text` names, in its order."""
    if text in _INDICES:
        return [_INDICES[text]]
    if len(text) > MAX_LENGTH:
        raise ParseError(f"Card text may have {MAX_LENGTH} characters at most, and this has {len(text)}.")
    indices: list[int] = []
    for piece, names in _by_suit(text) or ((match[0], _names(match)) for match in _PIECE.finditer(text)):
        for name in names:
            if not repeats and _INDICES[name] in indices:
                raise ParseError(f"{quoted(piece)} names {name} twice. {ONE_OF_EACH}")
            indices.append(_INDICES[name])
    return indices


def _letters(piece: str) -> str:
    letters = re.sub("(?<!X)10", "T", piece.translate(_SYMBOLS))
    # A zero is a ten only where it is the one rank of its suit, so that "20S" is not two cards.
    return re.sub(rf"(?<![01{RANK_LETTERS}])0(?![01{RANK_LETTERS}])", "T", letters)


def _by_suit(text: str) -> list[tuple[str, list[str]]]:
    """A hand that lists all four suits, each before its ranks. Only there is a bare suit sure to be a void."""
    pieces = [_letters(piece) for piece in re.findall(rf"[^{_GAP}]+", text)]
    if any(_RANKS_FIRST.match(piece) for piece in pieces):
        return []
    jokers = [(piece, [piece]) for piece in pieces if _JOKER.fullmatch(piece)]
    letters = "".join(piece for piece in pieces if not _JOKER.fullmatch(piece))
    holdings = _HOLDING.findall(letters)
    if _HOLDING.sub("", letters) or sorted(suit for suit, _ in holdings) != list(SUIT_LETTERS):
        return []
    return [(suit + ranks, _of_suit(ranks, suit)) for suit, ranks in holdings] + jokers


def _of_suit(ranks: str, suit: str) -> list[str]:
    return [rank[0] + suit + rank[1:] for rank in re.findall(_RANK, ranks)]


def _names(match: re.Match[str]) -> list[str]:
    if match["joker"]:
        name = _JOKER_WORDS.get(_letters(match["which"] or "first"), "")
    elif match["picture"]:
        name = _pictured(match["picture"]) + ("'" if match["prime"] else "")
    elif match["rank"]:
        name = _spelled_out(match["rank"], match["suit"]) + ("'" if match["second"] else "")
    else:
        return _short(match[0])
    if name not in _INDICES:
        raise _not_a_card(match[0])
    return [name]


def _pictured(picture: str) -> str:
    """Unicode has a row of sixteen for each suit, with a knight between the jack and the queen."""
    if picture in _JOKER_PICTURES:
        return _JOKER_PICTURES[picture]
    row, column = divmod(ord(picture) - 0x1F0A0, 16)
    if row > 3 or column in (0, 15):
        raise _not_a_card(picture)
    if column == 12:
        raise ParseError(f"{quoted(picture)} is a knight, which Hearts does not use. The queen is the next character.")
    return " A23456789TJ QK"[column] + "SHDC"[row]


def _spelled_out(rank: str, suit: str) -> str:
    rank = _letters(rank)
    suit, prime, rest = _letters(suit).partition("'")
    return _RANK_WORDS.get(rank, rank) + _SUIT_WORDS.get(suit.removesuffix("S"), suit) + prime + rest


def _short(piece: str) -> list[str]:
    letters = _letters(piece)
    if re.fullmatch(rf"[{RANK_LETTERS}-]*(\.[{RANK_LETTERS}-]*){{3}}", letters.rpartition(":")[2]):
        raise ParseError(
            f"{quoted(piece)} is a dotted hand, and programs disagree on its suit order. "
            "Name each suit, as in 'AQJ9S TH A8D'."
        )
    # "Jacks" would otherwise spell JC AC KS.
    word = letters.replace("'", "")
    if {word, word.removesuffix("S"), word.removesuffix("ES")} & {*_RANK_WORDS, *_SUIT_WORDS}:
        raise ParseError(f"{quoted(piece)} is not a card, but a rank or a suit. Name each card, as in 'JC JD JH JS'.")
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
            raise _not_a_card(piece)
        position = match.end()
    return names


def _not_a_card(piece: str) -> ParseError:
    return ParseError(
        f"{quoted(piece)} is not a card. Give a rank (2 to 10, T, J, Q, K or A) and a suit (C, D, H or S), as in 'QS'."
    )
