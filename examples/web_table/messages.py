"""What a client may send, one JSON object per message.

    {"type": "join", "token": null}                 watch, or give a token to get a seat back
    {"type": "sit", "seat": 2, "name": "North"}     take a free seat before the deal
    {"type": "start"}                               deal, with bots in the empty seats
    {"type": "act", "step": 7, "action": {...}}     an action in the JSON of hearts.codec
    {"type": "hint"}                                ask what a bot would do in your seat

The server sends "welcome" (your seat, its token, the rules), "table" (a view and its events), "hint" and "error".
"""

import json
from dataclasses import dataclass
from typing import TypeAlias

from hearts import Action, ParseError, codec

MAX_MESSAGE = 4096
MAX_NAME = 20


class Refused(Exception):
    """A request that changed nothing. Only its sender is told."""

    def __init__(self, code: str, message: str) -> None:
        super().__init__(message)
        self.code = code


@dataclass(frozen=True)
class Join:
    token: str | None


@dataclass(frozen=True)
class Sit:
    seat: int
    name: str


@dataclass(frozen=True)
class Start:
    pass


@dataclass(frozen=True)
class Act:
    step: int
    """The step of the table that the player was looking at."""
    action: Action


@dataclass(frozen=True)
class Hint:
    pass


Message: TypeAlias = Join | Sit | Start | Act | Hint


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
        raise Refused("too_large", f"A message may have at most {MAX_MESSAGE} characters.")
    # To a pattern, true and false are integers too. Hence the guards.
    match read_json(text):
        case {"type": "join", "token": str() | None as token}:
            return Join(token)
        case {"type": "sit", "seat": int(seat), "name": str(name)} if not isinstance(seat, bool):
            return Sit(seat, _name(name))
        case {"type": "start"}:
            return Start()
        case {"type": "hint"}:
            return Hint()
        case {"type": "act", "step": int(step), "action": action} if not isinstance(step, bool):
            try:
                return Act(step, codec.from_data(action, Action))
            except ParseError as error:
                raise Refused("malformed", str(error)) from None
    raise Refused("malformed", "Expected a join, sit, start, act or hint message with all its fields.")


def _name(text: str) -> str:
    name = " ".join(text.split())
    if not (0 < len(name) <= MAX_NAME and name.isprintable()):
        raise Refused("bad_name", f"Give a name of 1 to {MAX_NAME} printable characters.")
    return name
