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
_SYMBOLS = {
    **str.maketrans("♣♧♦♢♥♡❤♠♤", "CCDDHHHSS"),
    # Not `str.upper`, which turns some other letters into these.
    **str.maketrans("abcdefghijklmnopqrstuvwxyz", "ABCDEFGHIJKLMNOPQRSTUVWXYZ"),
    # Emoji and text selectors, which follow a suit symbol unseen.
    **dict.fromkeys([0xFE0E, 0xFE0F]),
}
# A byte-order mark and a zero-width space come with pasted text, and are not whitespace to `re`.
_GAP = r"\s,;\[\]\ufeff\u200b"
_DASHES = r"\-\u2010-\u2015\u2212"
_PICTURES = r"\U0001f0a0-\U0001f0ff"
_WORD, _JOIN = rf"[^{_GAP}_-]+", r"[\s_-]+"
_PIECE = re.compile(
    rf"(?:the{_JOIN})?(?P<rank>{_WORD}){_JOIN}of{_JOIN}(?P<suit>[^{_GAP}]+)"
    rf"|(?P<picture>[{_PICTURES}])[\ufe0e\ufe0f]?"
    rf"|[^{_GAP}{_PICTURES}]+",
    re.IGNORECASE,
)
_RANKS_FIRST = re.compile(rf"(?P<ranks>[{RANK_LETTERS}]+)(?P<suit>[{SUIT_LETTERS}])")
_SUIT_FIRST = re.compile(rf"(?P<suit>[{SUIT_LETTERS}])(?P<ranks>[{RANK_LETTERS}]+)")
_HOLDING = re.compile(rf"([{SUIT_LETTERS}]):?(?:[{_DASHES}]+|([{RANK_LETTERS}]*))")

#: How each card is written, by index.
TEXTS = tuple(rank + suit for suit in SUIT_LETTERS for rank in RANK_LETTERS)
_INDICES = {text: index for index, text in enumerate(TEXTS)}


def read(text: str) -> list[int]:
    """The cards that `text` names, in its order."""
    if text in _INDICES:
        return [_INDICES[text]]
    if len(text) > MAX_LENGTH:
        raise ParseError(f"Card text may have {MAX_LENGTH} characters at most, and this has {len(text)}.")
    indices: list[int] = []
    for piece, names in _by_suit(text) or ((match[0], _names(match)) for match in _PIECE.finditer(text)):
        for name in names:
            if _INDICES[name] in indices:
                raise ParseError(f"{quoted(piece)} names {name} twice. There is one of each card.")
            indices.append(_INDICES[name])
    return indices


def _letters(piece: str) -> str:
    letters = piece.translate(_SYMBOLS).replace("10", "T")
    # A zero is a ten only where it is the one rank of its suit, so that "20S" is not two cards.
    return re.sub(rf"(?<![01{RANK_LETTERS}])0(?![01{RANK_LETTERS}])", "T", letters)


def _by_suit(text: str) -> list[tuple[str, list[str]]]:
    """A hand that lists all four suits, each before its ranks. Only there is a bare suit sure to be a void."""
    pieces = [_letters(piece) for piece in re.findall(rf"[^{_GAP}]+", text)]
    if any(_RANKS_FIRST.match(piece) for piece in pieces):
        return []
    letters = "".join(pieces)
    holdings = _HOLDING.findall(letters)
    if _HOLDING.sub("", letters) or sorted(suit for suit, _ in holdings) != list(SUIT_LETTERS):
        return []
    return [(suit + ranks, [rank + suit for rank in ranks]) for suit, ranks in holdings]


def _names(match: re.Match[str]) -> list[str]:
    if match["picture"]:
        return [_pictured(match["picture"])]
    return [_spelled_out(match[0], match["rank"], match["suit"])] if match["rank"] else _short(match[0])


def _pictured(picture: str) -> str:
    """Unicode has a row of sixteen for each suit, with a knight between the jack and the queen."""
    row, column = divmod(ord(picture) - 0x1F0A0, 16)
    if row > 3 or column in (0, 15):
        raise _not_a_card(picture)
    if column == 12:
        raise ParseError(f"{quoted(picture)} is a knight, which Hearts does not use. The queen is the next character.")
    return " A23456789TJ QK"[column] + "SHDC"[row]


def _spelled_out(piece: str, rank: str, suit: str) -> str:
    rank, suit = _letters(rank), _letters(suit)
    name = _RANK_WORDS.get(rank, rank) + _SUIT_WORDS.get(suit.removesuffix("S"), suit)
    if name not in _INDICES:
        raise _not_a_card(piece)
    return name


def _short(piece: str) -> list[str]:
    letters = _letters(piece)
    if re.fullmatch(rf"[{RANK_LETTERS}-]*(\.[{RANK_LETTERS}-]*){{3}}", letters.rpartition(":")[2]):
        raise ParseError(
            f"{quoted(piece)} is a dotted hand, and programs disagree on its suit order. "
            "Name each suit, as in 'AQJ9S TH A8D'."
        )
    # "Jacks" would otherwise spell JC AC KS.
    if {letters, letters.removesuffix("S"), letters.removesuffix("ES")} & {*_RANK_WORDS, *_SUIT_WORDS}:
        raise ParseError(f"{quoted(piece)} is not a card, but a rank or a suit. Name each card, as in 'JC JD JH JS'.")
    # One piece keeps to one order, since in a mixture a suit could belong to either neighbour.
    group = _SUIT_FIRST if letters[:1] in SUIT_LETTERS else _RANKS_FIRST
    names: list[str] = []
    position = 0
    while position < len(letters):
        match = group.match(letters, position)
        if match is None:
            raise _not_a_card(piece)
        names += [rank + match["suit"] for rank in match["ranks"]]
        position = match.end()
    return names


def _not_a_card(piece: str) -> ParseError:
    return ParseError(
        f"{quoted(piece)} is not a card. Give a rank (2 to 10, T, J, Q, K or A) and a suit (C, D, H or S), as in 'QS'."
    )
