"""What a client may send, one JSON object per message.

    {"type": "join", "token": null}                 watch, or give a token to get a seat back
        with "remembered": [tokens]                 and without a token, take one of those seats if it suits
        with "language": "es"                       and be told everything in that language
        with "resume": false                        and leave your seat to the bot, if one has it
    {"type": "sit", "seat": 2, "name": "North"}     take a free seat before the deal
    {"type": "move", "seat": 1, "name": "East"}     change seat or name before the deal, swapping with whoever is there
    {"type": "leave"}                               give up your seat, or after the deal let a bot play it
    {"type": "cover", "seat": 2}                    let a bot play for someone who is away or idle
    {"type": "resume"}                              take your seat back from the bot
    {"type": "start"}                               deal, with bots in the empty seats
        with "bot": "expert"                        or "beginner". They are "regular" otherwise
    {"type": "act", "step": 7, "action": {...}}     an action in the JSON of hearts.codec
    {"type": "hint"}                                ask what the expert would do in your seat
    {"type": "record", "hand": 1}                   ask for a finished hand as text
    {"type": "review", "hand": 1}                   ask what the expert makes of your decisions in a finished hand
    {"type": "again"}                               after the match, open a table for the same people and rules
    {"type": "ping"}                                ask whether the connection still works

The server sends "welcome" (your seat, its token, the rules, the log so far), "table" (a view and its events), "hint",
"record", "review", "pong" (with the seats that are idle) and "error".
"""

import json
import unicodedata
from dataclasses import dataclass
from typing import TypeAlias

from hearts import Action, HeartsError, codec
from hearts.messages import LANGUAGES

from .bots import LEVELS

MAX_MESSAGE = 4096
MAX_NAME = 20
JOINERS = {"\u200c", "\u200d", *map(chr, range(0xE0020, 0xE0080))}
"""They do not show, but Persian words, many emoji and some flags are written with them."""


class Refused(Exception):
    """A request that changed nothing. Only its sender is told."""

    def __init__(self, code: str, message: str) -> None:
        super().__init__(message)
        self.code = code

    def frame(self) -> dict[str, object]:
        return {"type": "error", "code": self.code, "message": str(self)}


@dataclass(frozen=True)
class Join:
    token: str | None
    remembered: tuple[str, ...] = ()
    language: str = "en"
    resume: bool = True


@dataclass(frozen=True)
class Sit:
    seat: int
    name: str


@dataclass(frozen=True)
class Move:
    seat: int
    name: str


@dataclass(frozen=True)
class Leave:
    pass


@dataclass(frozen=True)
class Cover:
    seat: int


@dataclass(frozen=True)
class Resume:
    pass


@dataclass(frozen=True)
class Start:
    bot: str = "regular"


@dataclass(frozen=True)
class Act:
    step: int
    """The step of the table that the player was looking at."""
    action: Action


@dataclass(frozen=True)
class Hint:
    pass


@dataclass(frozen=True)
class Record:
    hand: int


@dataclass(frozen=True)
class Review:
    hand: int


@dataclass(frozen=True)
class Again:
    pass


@dataclass(frozen=True)
class Ping:
    pass


Message: TypeAlias = Join | Sit | Move | Leave | Cover | Resume | Start | Act | Hint | Record | Review | Again | Ping
_WITHOUT_FIELDS: dict[str, Message] = {
    "leave": Leave(),
    "resume": Resume(),
    "hint": Hint(),
    "again": Again(),
    "ping": Ping(),
}


def read_json(text: str | bytes) -> object:
    try:
        return json.loads(text)
    except (ValueError, RecursionError):
        raise Refused("malformed", "That is not JSON.") from None


def read(text: str | None) -> Message:
    """The message in a WebSocket frame. A binary frame has no text."""
    if text is None:
        raise Refused("malformed", "Send text, not binary data.")
    if len(text) > MAX_MESSAGE:
        raise Refused("too_large", f"That is too long to send. (> {MAX_MESSAGE})")
    # To a pattern, true and false are integers too. Hence the guards.
    match read_json(text):
        case {"type": "join", "token": str() | None as token, **more}:
            remembered, language = _tokens(more.get("remembered", [])), read_language(more.get("language", "en"))
            return Join(token, remembered, language, resume=more.get("resume") is not False)
        case {"type": "sit", "seat": int(seat), "name": str(name)} if not isinstance(seat, bool):
            return Sit(seat, _name(name))
        case {"type": "move", "seat": int(seat), "name": str(name)} if not isinstance(seat, bool):
            return Move(seat, _name(name))
        case {"type": "cover", "seat": int(seat)} if not isinstance(seat, bool):
            return Cover(seat)
        case {"type": "start", **more}:
            return Start(_level(more.get("bot", "regular")))
        case {"type": "act", "step": int(step), "action": action} if not isinstance(step, bool):
            try:
                return Act(step, codec.from_data(action, Action))
            except HeartsError as error:
                raise Refused("malformed", str(error)) from None
        case {"type": "record", "hand": int(hand)} if not isinstance(hand, bool):
            return Record(hand)
        case {"type": "review", "hand": int(hand)} if not isinstance(hand, bool):
            return Review(hand)
        case {"type": str(kind)} if kind in _WITHOUT_FIELDS:
            return _WITHOUT_FIELDS[kind]
    raise Refused("malformed", "Expected one of the messages that messages.py lists, with all its fields.")


def read_language(value: object) -> str:
    if not isinstance(value, str) or value not in LANGUAGES:
        raise Refused("malformed", f'Give "language" as one of {", ".join(LANGUAGES)}.')
    return value


def _tokens(value: object) -> tuple[str, ...]:
    if not isinstance(value, list) or not all(isinstance(token, str) for token in value):
        raise Refused("malformed", 'Give "remembered" as a list of tokens.')
    return tuple(value)


def _level(value: object) -> str:
    if not isinstance(value, str) or value not in LEVELS:
        raise Refused("malformed", f'Give "bot" as one of {", ".join(LEVELS)}.')
    return value


def _name(text: str) -> str:
    name = " ".join(text.split())
    shown = [c for c in name if c not in JOINERS]
    # An emoji that is newer than this Python is unassigned, "Cn".
    printable = all(c.isprintable() or unicodedata.category(c) == "Cn" for c in shown)
    if not ("".join(shown).strip() and printable and len(name) <= MAX_NAME):
        raise Refused("bad_name", f"Give a name of 1 to {MAX_NAME} printable characters.")
    return name
