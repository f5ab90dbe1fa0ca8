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
_SYMBOLS = {
    **str.maketrans("♣♧♦♢♥♡❤♠♤", "CCDDHHHSS"),
    # Not `str.upper`, which turns some other letters into these.
    **str.maketrans("abcdefghijklmnopqrstuvwxyz", "ABCDEFGHIJKLMNOPQRSTUVWXYZ"),
    # Emoji and text selectors, which follow a suit symbol unseen.
    **dict.fromkeys([0xFE0E, 0xFE0F]),
}
# A byte-order mark and a zero-width space come with pasted text, and are not whitespace to `re`.
_GAP = r"\s,;\ufeff\u200b"
_PIECE = rf"(?i)(?:the\s+)?([^{_GAP}]+)\s+of\s+([^{_GAP}]+)|[^{_GAP}]+"
_RANKS_FIRST = rf"(?P<ranks>[{RANK_LETTERS}]+)(?P<suit>[{SUIT_LETTERS}])"
_SUIT_FIRST = rf"(?P<suit>[{SUIT_LETTERS}])(?P<ranks>[{RANK_LETTERS}]+)"


def card_text(index: int) -> str:
    return RANK_LETTERS[index % 13] + SUIT_LETTERS[index // 13]


_PLAIN = {card_text(index): index for index in range(52)}


def read(text: str) -> list[int]:
    """The cards that `text` names, in its order."""
    if text in _PLAIN:
        return [_PLAIN[text]]
    if len(text) > MAX_LENGTH:
        raise ParseError(f"Card text may have {MAX_LENGTH} characters at most, and this has {len(text)}.")
    indices: list[int] = []
    for match in re.finditer(_PIECE, text):
        piece = match[0]
        for name in _spelled_out(piece, match[1], match[2]) if match[1] else _short(piece):
            if _PLAIN[name] in indices:
                raise ParseError(f"{quoted(piece)} names {name} twice. There is one of each card.")
            indices.append(_PLAIN[name])
    return indices


def _letters(piece: str) -> str:
    return piece.translate(_SYMBOLS).replace("10", "T")


def _spelled_out(piece: str, rank: str, suit: str) -> list[str]:
    rank, suit = _letters(rank), _letters(suit)
    if suit.removesuffix("S") in ("CLUB", "DIAMOND", "HEART", "SPADE"):
        suit = suit[0]
    name = _RANK_WORDS.get(rank, rank) + suit
    if name not in _PLAIN:
        raise _not_a_card(piece)
    return [name]


def _short(piece: str) -> list[str]:
    letters = _letters(piece)
    if re.fullmatch(rf"[{RANK_LETTERS}-]*(\.[{RANK_LETTERS}-]*){{3}}", letters.rpartition(":")[2]):
        raise ParseError(
            f"{quoted(piece)} is a dotted hand, and programs disagree on its suit order. "
            "Name each suit, as in 'AQJ9S TH A8D'."
        )
    # One piece keeps to one order, since in a mixture a suit could belong to either neighbour.
    group = re.compile(_SUIT_FIRST if letters[:1] in SUIT_LETTERS else _RANKS_FIRST)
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
