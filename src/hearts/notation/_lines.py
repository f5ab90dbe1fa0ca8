"""Splits text into lines, and finds what kind each is. Every pattern here takes linear time."""

from __future__ import annotations

import re
from collections.abc import Iterator
from typing import NamedTuple

from hearts._base.words import quoted, suggestion
from hearts.codec._text import LINE_END, decoded
from hearts.notation._errors import LineError
from hearts.notation._spelling import CLOSED, QUOTED, is_cards, split

VERSION = 1
_LAST_NUMBER = 10**15

#: Each tag as it may be spelled, and the kind of line that it makes.
TAGS = {
    **{tag: tag for tag in ("rules", "names", "dealer", "before", "kitty", "stock", "score", "totals", "winners")},
    **{tag: tag for tag in ("leader", "tricks", "broken", "answers", "item", "resets", "shooters", "start")},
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
    **dict.fromkeys(["chooses", "chose", "bids", "bid", "calls", "called"], "chooses"),
    **dict.fromkeys(["claims", "claimed"], "claims"),
    **dict.fromkeys(["plays", "played"], "plays"),
    **dict.fromkeys(["leads", "led"], "trick"),
    **dict.fromkeys(["buries", "buried"], "buries"),
}
_SEAT, _COUNT = f'(?P<who>{CLOSED}|[^:"]{{1,40}}?)', "(?P<count>[0-9]{1,16})"
_LEAD = rf"(?:{_SEAT}(?: ?:| (?:leads|led|plays|played)\b:?))?"
_WORD_END = r"(?: ?:| |\.?$)"


def _compiled(*forms: tuple[str, str]) -> list[tuple[str, re.Pattern[str]]]:
    return [(kind, re.compile(pattern, re.IGNORECASE | re.ASCII)) for kind, pattern in forms]


#: Each kind of line that starts with a seat, and its pattern. Where the kind is empty, it follows from the `word`.
_SEAT_FORMS = _compiled(
    ("wins", rf"{_SEAT}:? (?:wins|won|takes|took|captures|captured) (?:the )?trick(?: {_COUNT})?[.!]?$"),
    ("", rf"{_SEAT}:? (?P<word>{'|'.join(_VERBS)}){_WORD_END}"),
    ("passes", rf'{_SEAT} (?=-> (?:{CLOSED}|[^:"]{{1,40}}):)'),
    ("holds", rf"{_SEAT} ?:"),
)
#: The same for every kind of line. The first pattern that matches decides.
_FORMS = [
    *_compiled(
        ("version", rf"hearts notation:? ?{_COUNT}\.?$"),
        ("hand", rf"hand:? ?#?{_COUNT}[.:]?$"),
        ("result", rf"result:? ?#?{_COUNT}[.:]?$"),
        ("trick", rf"trick ?#?{_COUNT} ?[.):]? ?{_LEAD}"),
        ("trick", rf"{_COUNT} ?[.):] ?{_LEAD}"),
        ("", rf"(?P<word>{'|'.join(TAGS)}){_WORD_END}"),
        ("taken", rf"taken (?:by )?{_SEAT} ?:"),
        ("exposed", rf"exposed (?:by )?{_SEAT} ?:"),
    ),
    *_SEAT_FORMS,
]
_BAD_HEADING = re.compile(r"(hand|result)\b:? ?[^ ]*$", re.IGNORECASE | re.ASCII)
#: A comment such as "## Hand 2", or "## Hand 2: the moon". If a sentence goes on from the number, that is `prose`.
_COMMENTED_HEADING = re.compile(
    r"#+ ?[*_]{0,2}(?P<word>hand|result):? ?(?:#|no\.? ?|number )?0*(?P<count>[1-9][0-9]{0,14})(?![0-9])"
    r"(?:$|[.:,!*_](?![0-9])| [-(#]|(?P<prose>.))",
    re.IGNORECASE | re.ASCII,
)
_NUMBER_WORDS = {
    word: number
    for words in (
        "two three four five six seven eight nine ten eleven twelve",
        "second third fourth fifth sixth seventh eighth ninth tenth eleventh twelfth",
        "2nd 3rd 4th 5th 6th 7th 8th 9th 10th 11th 12th",
    )
    for number, word in enumerate(words.split(), 2)
}
#: A whole comment such as "## Hand two" or "## The second hand".
_HEADING_IN_WORDS = re.compile(r"#+ ?(?:hand (\w+)|(?:the )?(\w+) hand)[.:]?", re.IGNORECASE | re.ASCII)
# Within a line, "#" before a digit is a number sign, as in "Hand #2".
_PIECE = re.compile(rf'{QUOTED}?|(?P<comment>(?:^#|#(?![0-9])).*)|#?[^"#]+')
_FENCE = re.compile(r"(?:```|~~~).*|\[/?code\]|[-*_=]{3,}", re.IGNORECASE)
#: A forum's quoting marks, and then a list's bullet.
_MARGIN = re.compile(r"[\s>]*(?:[-*\u2022]\s+)?")
# What word processors and web pages put in. The writer escapes these inside quotes.
_PASTED = str.maketrans({"\u201c": '"', "\u201d": '"', "\u201e": '"', "\ufeff": None, "\u200b": None})
_PUNCTUATION = str.maketrans("\u2010\u2011\u2012\u2013\u2014\u2212\uff1a\uff0c", "------:,")
_ARROW = r"--?>|=>|[\u2192\u21d2\u2794\u279c\u27a1\u27f6]\ufe0f?"
#: The kinds of line that may end in a person's own text, whose full stop may be part of it.
_FREE_TEXT = ("names", "item")


class Line(NamedTuple):
    """One line of the text, taken apart."""

    number: int
    kind: str
    who: str = ""  # the seat that it is about, as spelled
    ordinal: int | None = None  # of a hand or a trick
    text: str = ""  # the rest
    source: str = ""  # the whole line, tidied


class CommentedHeading(NamedTuple):
    """A comment that starts like a heading. Markdown's ``## Hand 2`` is one, and may be meant as either."""

    heading: Line
    is_prose: bool  # as in "# Hand 2 was the best"


def lines_in(text: str | bytes) -> Iterator[Line | CommentedHeading]:
    """Every line but the blank ones, the version and ordinary comments."""
    for number, raw in enumerate(LINE_END.split(decoded(text, "text").translate(_PASTED)), 1):
        if not (raw := raw and _MARGIN.sub("", raw, 1)):
            continue
        if raw.startswith("#"):
            if comment := _commented_heading(number, _normalised(raw).strip()):
                yield comment
        elif tidy := _tidied(raw):
            line = _classified(number, tidy)
            _check_ordinal(line)
            if line.kind != "version":
                yield line


def has_version_line(text: str | bytes) -> bool:
    """Whether `text` has the line that the writer begins with, spelled as it writes it."""
    return f"Hearts notation {VERSION}" in decoded(text, "text")


def _commented_heading(number: int, comment: str) -> CommentedHeading | None:
    if match := _COMMENTED_HEADING.match(comment):
        return CommentedHeading(Line(number, match["word"].lower(), ordinal=int(match["count"])), bool(match["prose"]))
    match = _HEADING_IN_WORDS.fullmatch(comment)
    ordinal = match and _NUMBER_WORDS.get((match[1] or match[2]).lower())
    return CommentedHeading(Line(number, "hand", ordinal=ordinal), is_prose=False) if ordinal else None


def _check_ordinal(line: Line) -> None:
    if line.kind == "version":
        if line.ordinal != VERSION:
            advice = " Upgrade hearts-rules." if line.ordinal else ""
            raise LineError(line.number, f"This release reads version {VERSION}, not {line.ordinal}.{advice}")
    elif line.ordinal is not None and not 1 <= line.ordinal <= _LAST_NUMBER:
        noun = "trick" if line.kind == "wins" else line.kind
        span = f"to {_LAST_NUMBER:,}" if line.ordinal else "up"
        raise LineError(line.number, f"{noun.capitalize()}s count from 1 {span}, so there is no {noun} {line.ordinal}.")


def _tidied(raw: str) -> str:
    """`raw` without its comment or Markdown, and with one form of each space and mark outside quotes."""
    if raw.startswith("**"):
        raw = raw.replace("**", "", 2)
    pieces = [match[0] for match in _PIECE.finditer(raw) if not match["comment"]]
    text = "".join(piece if piece.startswith('"') else _normalised(piece) for piece in pieces).strip()
    return "" if _FENCE.fullmatch(text) else text


def _normalised(text: str) -> str:
    return re.sub(r"\s+", " ", text).translate(_PUNCTUATION)


def _with_one_arrow(text: str) -> str:
    """`text` with every kind of arrow outside quotes written as `` -> ``."""
    return " -> ".join(split(_ARROW, text))


def _classified(number: int, text: str) -> Line:
    if line := _matched(number, text, _FORMS):
        return line
    if heading := _BAD_HEADING.match(text):
        word = heading[1].capitalize()
        raise LineError(number, f"{word} needs a number from 1 up, in digits, as in '{word} 2', not {quoted(text)}.")
    advice = "Lines look like 'P0: AQ4S 9H', 'P0 passes QS AH 2D' or '1. P0: 2C 5C KC AC'. A comment starts with #."
    raise LineError(number, f"{quoted(text)} is not a tag, a hand, a move or a trick. {advice}")


def _matched(number: int, source: str, forms: list[tuple[str, re.Pattern[str]]]) -> Line | None:
    text = _with_one_arrow(source)
    for kind, form in forms:
        if match := form.match(text):
            found = match.groupdict("")
            word, count, who = found.get("word", "").lower(), found.get("count"), found.get("who", "").strip()
            kind = kind or TAGS.get(word) or _VERBS[word]
            rest = source[match.end() :] if kind in _FREE_TEXT else text[match.end() :].removesuffix(".")
            return Line(number, kind, who, int(count) if count else None, rest.strip(), source)
    cards = text.removesuffix(".")
    return Line(number, "trick", text=cards, source=source) if cards and is_cards(split(" -> ", cards, 1)[0]) else None


def as_a_seats_line(line: Line) -> Line | None:
    """`line` read as if its first words were a player's name, and not a tag or a trick's number."""
    return _matched(line.number, line.source, _SEAT_FORMS)


def no_such_tag(line: Line) -> LineError:
    guess = suggestion(line.who, [tag.capitalize() for tag in TAGS.values()])
    advice = guess if guess.startswith("Did") else "Seats are P0, P1 and so on. A comment starts with #."
    return LineError(line.number, f"{quoted(line.who)} is not a tag, or a seat at this table. {advice}")
