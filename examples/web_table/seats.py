"""Who sits where, who is connected, who keeps the others waiting, and which seats the bots play."""

import itertools
import secrets
import time
import unicodedata
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field

from .labels import LABELS
from .messages import Refused

IDLE_SECONDS = 60
"""After waiting this long for someone's move, the others may let a bot play for them."""


@dataclass(frozen=True)
class Person:
    name: str
    token: str = field(default_factory=secrets.token_urlsafe, repr=False)
    covered: bool = False
    """Whether a bot plays for them until they come back."""


@dataclass(eq=False)
class Client:
    """One connection. Without a seat it is a spectator."""

    send: Callable[[dict[str, object]], None]
    seat: int | None = None
    language: str = "en"


@dataclass
class Seats:
    count: int
    people: dict[int, Person] = field(default_factory=dict)
    clients: set[Client] = field(default_factory=set)
    asked_at: dict[int, float] = field(default_factory=dict)
    """Since when the table has waited for each seat that has to act."""

    def names(self) -> list[str]:
        return [self.people[seat].name if seat in self.people else _bot_name(seat) for seat in range(self.count)]

    def is_online(self, seat: int) -> bool:
        return any(client.seat == seat for client in self.clients)

    def is_bot(self, seat: int) -> bool:
        return seat not in self.people or self.people[seat].covered

    def wait_for(self, to_act: Iterable[int]) -> None:
        """Start the clock for each of these seats, unless it is running, and stop it for the rest."""
        self.asked_at = {seat: self.asked_at.get(seat, time.monotonic()) for seat in to_act}

    def restart_clock(self, seat: int) -> None:
        if seat in self.asked_at:
            self.asked_at[seat] = time.monotonic()

    def idle(self) -> list[int]:
        cutoff = time.monotonic() - IDLE_SECONDS
        return [seat for seat, since in self.asked_at.items() if since <= cutoff and not self.is_bot(seat)]

    def holding(self, tokens: Iterable[str]) -> list[int]:
        """The seats of these tokens."""
        return [
            seat
            for token in tokens
            for seat, person in self.people.items()
            if token.isascii() and secrets.compare_digest(token, person.token)
        ]

    def newcomer(self, seat: int, name: str) -> Person:
        """Someone to take `seat`."""
        if seat not in range(self.count) or not self.is_bot(seat):
            raise Refused("seat_taken", "That seat is not free.")
        return Person(self.distinct(seat, name))

    def distinct(self, seat: int, name: str) -> str:
        """A name for whoever is in `seat`, with a number after it if it could be mistaken for another's."""
        others = [person.name for other, person in self.people.items() if other != seat]
        taken = {
            _look(other) for other in ["You", *LABELS["You"].values(), *others, *map(_bot_name, range(self.count))]
        }
        candidates = itertools.chain([name], (f"{name} {number}" for number in itertools.count(2)))
        return next(candidate for candidate in candidates if _look(candidate) not in taken)


def _bot_name(seat: int) -> str:
    return f"Bot {seat + 1}"


def _look(name: str) -> str:
    """The name without its case, and without the characters that do not show."""
    return "".join(c for c in unicodedata.normalize("NFKC", name).casefold() if unicodedata.category(c) != "Cf")
