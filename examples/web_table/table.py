"""One match, who sits where, and what each client is told.

Nothing here awaits, so messages take effect one at a time and need no lock.
"""

import secrets
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field

import hearts
from hearts import Action, Event, Ruleset, State, codec
from hearts.messages import Narrator

from . import bots
from .messages import Act, Hint, Join, Message, Refused, Sit, Start

MAX_CLIENTS = 16


@dataclass(frozen=True)
class Person:
    name: str
    token: str = field(default_factory=secrets.token_urlsafe, repr=False)


@dataclass(eq=False)
class Client:
    """One connection. Without a seat it is a spectator."""

    send: Callable[[dict[str, object]], None]
    seat: int | None = None


class Table:
    def __init__(self, ruleset: Ruleset) -> None:
        self.ruleset = ruleset
        self.people: dict[int, Person] = {}
        self.clients: set[Client] = set()
        self.state: State | None = None  # It holds every secret. Clients get only views and events_for().
        self.step = 0  # How many actions have been applied.
        self._fresh_since = 0  # A move decided at an earlier step is stale.
        self._hints: dict[int, tuple[str, Action]] = {}  # Each seat's latest, so that asking again costs nothing.

    def handle(self, client: Client, message: Message) -> None:
        """Carry out a message, or raise Refused."""
        match message:
            case Join(token):
                self._join(client, token)
            case _ if client not in self.clients:
                raise Refused("not_joined", "Join the table first.")
            case Sit(seat, name):
                self._sit(client, seat, name)
            case Start():
                self._start(client)
            case Act(step, action):
                self._act(client, step, action)
            case Hint():
                self._hint(client)

    def leave(self, client: Client) -> None:
        """The seat stays reserved for whoever has its token."""
        self.clients.discard(client)
        if client.seat is not None:
            self._broadcast()

    def _join(self, client: Client, token: str | None) -> None:
        if client in self.clients:
            raise Refused("already_joined", "You have joined already.")
        seat = None if token is None else self._seat_of(token)
        # Counted by seat, so that a crowd of spectators cannot lock a player out.
        if sum(other.seat == seat for other in self.clients) >= MAX_CLIENTS:
            raise Refused("crowded", "This table has too many connections.")
        client.seat = seat
        self.clients.add(client)
        self._welcome(client)

    def _seat_of(self, token: str) -> int:
        for seat, person in self.people.items():
            if token.isascii() and secrets.compare_digest(token, person.token):
                return seat
        raise Refused("bad_token", "That token holds no seat here.")

    def _sit(self, client: Client, seat: int, name: str) -> None:
        if client.seat is not None:
            raise Refused("already_seated", "You have a seat already.")
        if self.state is not None or seat in self.people or seat not in range(self.ruleset.players):
            raise Refused("seat_taken", "That seat is not free.")
        self.people[seat] = Person(name)
        client.seat = seat
        self._welcome(client)

    def _start(self, client: Client) -> None:
        if client.seat is None:
            raise Refused("not_your_seat", "Take a seat first.")
        if self.state is not None:
            raise Refused("stale", "The match has started already.")
        self._advance(hearts.new_game(self.ruleset))

    def _act(self, client: Client, step: int, action: Action) -> None:
        if self.state is None:
            raise Refused("not_started", "The match has not started.")
        if not self._fresh_since <= step <= self.step:
            raise Refused("stale", "The table has moved on.")
        # Ask the view, not the state: only the view refuses an action for another seat.
        if violation := self.state.view(client.seat).why_not(action):
            raise Refused(violation.code, Narrator(self._names(), you=client.seat).say(violation))
        self._advance(self._apply(self.state, action))

    def _hint(self, client: Client) -> None:
        if self.state is None:
            raise Refused("not_started", "The match has not started.")
        if client.seat is None or client.seat not in self.state.to_act:
            raise Refused("not_your_turn", "There is nothing for you to decide now.")
        view = self.state.view(client.seat)
        if client.seat not in self._hints or self._hints[client.seat][0] != view.decision:
            self._hints[client.seat] = view.decision, bots.hint(view)
        client.send({"type": "hint", "step": self.step, "action": codec.to_data(self._hints[client.seat][1])})

    def _apply(self, before: State, action: Action) -> State:
        after = before.apply(action)
        self.step += 1
        if before.view(None).decision != after.view(None).decision:
            self._fresh_since = self.step
        return after

    def _advance(self, state: State) -> None:
        """Show `state`, then each bot's move until a person is needed. The page sets the pace."""
        while True:
            self.state = state
            self._broadcast(state.events_for)
            waiting = [seat for seat in state.to_act if seat not in self.people]
            if not waiting:
                return
            state = self._apply(state, bots.choose(state.view(waiting[0])))

    def _welcome(self, client: Client) -> None:
        token = None if client.seat is None else self.people[client.seat].token
        client.send({"type": "welcome", "seat": client.seat, "token": token, "help": self.ruleset.describe()})
        self._broadcast()

    def _names(self) -> list[str]:
        seats = range(self.ruleset.players)
        return [self.people[seat].name if seat in self.people else f"Bot {seat + 1}" for seat in seats]

    def _broadcast(self, events_for: Callable[[int | None], Sequence[Event]] = lambda seat: ()) -> None:
        seats = range(self.ruleset.players)
        names = self._names()
        online = {client.seat for client in self.clients}
        players = [{"name": names[seat], "bot": seat not in self.people, "online": seat in online} for seat in seats]
        for client in self.clients:
            narrator = Narrator(names, you=client.seat)
            client.send(
                {
                    "type": "table",
                    "step": self.step,
                    "players": players,
                    "partners": self.ruleset.table.partners,
                    "view": None if self.state is None else codec.to_data(self.state.view(client.seat)),
                    "events": [
                        codec.to_data(event) | {"message": narrator.say(event)} for event in events_for(client.seat)
                    ],
                }
            )
