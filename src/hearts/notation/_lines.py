"""Splits text into lines, and finds what kind each is. Every pattern here takes linear time."""

from __future__ import annotations

import contextlib
import re
from collections.abc import Iterator
from typing import NamedTuple

from hearts._base.errors import HeartsError, InvalidPosition, InvalidRules, ParseError
from hearts._base.words import clipped, quoted, suggestion
from hearts._model import card_text
from hearts.codec._text import LINE_END, decoded
from hearts.notation._words import CLOSED, QUOTED

VERSION = 1
_LAST_NUMBER = 10**15

#: Each tag as it may be spelled, and the kind of line that it makes.
TAGS = {
    **{tag: tag for tag in ("rules", "names", "dealer", "before", "kitty", "stock", "score", "totals", "winners")},
    **{tag: tag for tag in ("leader", "tricks", "broken", "answers", "item", "resets", "start")},
    "players": "names",
    "scores": "score",
    "total": "totals",
    "winner": "winners",
}
_VERBS = {
    **dict.fromkeys(["passes", "passed"], "passes"),
    **dict.fromkeys(["declines", "declined"], "declines"),
    **dict.fromkeys(["gets", "got", "receives", "received"], "gets"),
    **dict.fromkeys(["exposes", "exposed"], "exposes"),
    **dict.fromkeys(["chooses", "chose", "bids", "bid"], "chooses"),
    **dict.fromkeys(["claims", "claimed"], "claims"),
}
_SEAT, _COUNT = f'(?P<who>{CLOSED}|[^:"]{{1,40}}?)', "(?P<count>[0-9]{1,16})"
_LEAD = rf"(?:{_SEAT}(?: ?:| leads\b:?| led\b:?))?"
#: The first that fits decides. With no kind here, the word that it found gives the kind.
_FORMS = [
    (kind, re.compile(pattern, re.IGNORECASE | re.ASCII))
    for kind, pattern in [
        ("version", rf"hearts notation:? ?{_COUNT}$"),
        ("hand", rf"hand:? ?#?{_COUNT}[.:]?$"),
        ("result", rf"result:? ?#?{_COUNT}[.:]?$"),
        ("trick", rf"trick ?#?{_COUNT} ?[.):]? ?{_LEAD}"),
        ("trick", rf"{_COUNT} ?[.):] ?{_LEAD}"),
        ("", rf"(?P<word>{'|'.join(TAGS)})(?: ?:| |$)"),
        ("taken", rf"taken (?:by )?{_SEAT} ?:"),
        ("exposed", rf"exposed (?:by )?{_SEAT} ?:"),
        ("", rf"{_SEAT}:? (?P<word>{'|'.join(_VERBS)})(?: ?:| |$)"),
        ("holds", rf"{_SEAT} ?:"),
    ]
]
_HEADING = re.compile(r"(hand|result)\b:? ?[^ ]*$", re.IGNORECASE | re.ASCII)
# Within a line, "#" before a digit is a number sign, as in "Hand #2".
_PIECE = re.compile(rf'{QUOTED}?|(?P<comment>(?:^#|#(?![0-9])).*)|#?[^"#]+')
_FENCE = re.compile(r"(?:```|~~~).*|\[/?code\]", re.IGNORECASE)
# What word processors and web pages put in. The writer escapes these inside quotes.
_PASTED = str.maketrans({"\u201c": '"', "\u201d": '"', "\u201e": '"', "\ufeff": None, "\u200b": None})
_PUNCTUATION = str.maketrans("\u2010\u2011\u2012\u2013\u2014\u2212\uff1a\uff0c", "------:,")


class Line(NamedTuple):
    number: int
    kind: str
    who: str = ""  # the seat that it is about, as spelled
    ordinal: int | None = None  # of a hand or a trick
    text: str = ""  # the rest


class Fault(Exception):
    """What is wrong, once its line is known."""

    def __init__(self, number: int, reason: str) -> None:
        super().__init__(f"Line {number}: {clipped(reason, 400)}")


@contextlib.contextmanager
def at(number: int) -> Iterator[None]:
    """Blame a line for whatever the library refuses meanwhile."""
    try:
        yield
    except (InvalidRules, InvalidPosition) as error:
        raise Fault(number, " ".join(error.problems[:3])) from error
    except HeartsError as error:
        raise Fault(number, str(error)) from error


@contextlib.contextmanager
def reporting() -> Iterator[None]:
    try:
        yield
    except Fault as fault:
        raise ParseError(str(fault)) from fault.__cause__


def lines_in(text: str | bytes) -> Iterator[Line]:
    """The lines that say something."""
    for number, raw in enumerate(LINE_END.split(decoded(text, "text").translate(_PASTED)), 1):
        if raw and (tidy := _tidied(raw)):
            line = _classified(number, tidy)
            if line.kind != "version":
                if line.ordinal is not None and not 1 <= line.ordinal <= _LAST_NUMBER:
                    span = f"to {_LAST_NUMBER:,}" if line.ordinal else "up"
                    reason = (
                        f"{line.kind.capitalize()}s count from 1 {span}, so there is no {line.kind} {line.ordinal}."
                    )
                    raise Fault(number, reason)
                yield line
            elif line.ordinal != VERSION:
                advice = " Upgrade hearts-rules." if line.ordinal else ""
                raise Fault(number, f"This release reads version {VERSION}, not {line.ordinal}.{advice}")


def _tidied(raw: str) -> str:
    """Without a comment or a forum's markup, and with plain single spaces outside quotes."""
    pieces = [match[0] for match in _PIECE.finditer(re.sub(r"^[\s>]+", "", raw)) if not match["comment"]]
    text = "".join(
        piece if piece.startswith('"') else re.sub(r"\s+", " ", piece).translate(_PUNCTUATION) for piece in pieces
    ).strip()
    return "" if _FENCE.fullmatch(text) else text


def _classified(number: int, text: str) -> Line:
    for kind, form in _FORMS:
        if match := form.match(text):
            found = match.groupdict("")
            word, count = found.get("word", "").lower(), found.get("count")
            return Line(
                number,
                kind or TAGS.get(word) or _VERBS[word],
                found.get("who", "").strip(),
                int(count) if count else None,
                text[match.end() :].strip(),
            )
    if heading := _HEADING.match(text):
        word = heading[1].capitalize()
        raise Fault(number, f"{word} needs a number from 1 up, in digits, as in '{word} 2', not {quoted(text)}.")
    if not is_cards(text):
        advice = "Lines look like 'P0: AQ4S 9H', 'P0 passes QS AH 2D' or '1. P0: 2C 5C KC AC'. A comment starts with #."
        raise Fault(number, f"{quoted(text)} is not a tag, a hand, a move or a trick. {advice}")
    return Line(number, "trick", text=text)


def is_cards(text: str) -> bool:
    try:
        card_text.read(text, repeats=True)
    except ParseError:
        return False
    return True


def no_such_tag(line: Line) -> Fault:
    guess = suggestion(line.who, [tag.capitalize() for tag in TAGS.values()])
    advice = guess if guess.startswith("Did") else "Seats are P0, P1 and so on. A comment starts with #."
    return Fault(line.number, f"{quoted(line.who)} is not a tag, or a seat at this table. {advice}")
