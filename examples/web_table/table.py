"""One match: what each message does to it, and who is told.

A message takes effect without awaiting, so there is no lock. Each change is stored before anyone is shown it.
"""

import asyncio
import dataclasses
import functools
from collections.abc import Callable

import hearts
from hearts import Action, Ruleset, State, View, notation
from hearts.messages import Narrator

from . import bots, frames
from .messages import Act, Again, Cover, Hint, Join, Message, Record, Refused, Sit, Start
from .seats import Client as Client
from .seats import Person as Person
from .seats import Seats
from .store import Saved, Store

MAX_CLIENTS = 16
LOGGED_MOVES = 300


class Table:
    def __init__(
        self,
        ruleset: Ruleset,
        store: Store | None = None,
        key: str = "",
        reopen: Callable[[Ruleset, dict[int, Person]], str] | None = None,
    ) -> None:
        """A lobby gives its `store`, and `reopen` to open a table for the next match. A table also works alone."""
        self.ruleset = ruleset
        self.seats = Seats(ruleset.players)
        self.people, self.clients = self.seats.people, self.seats.clients
        self.state: State | None = None  # It holds every secret. Clients get only views and events_for().
        self.step = 0  # How many actions have been applied.
        self.bot = "regular"
        self.next_table: str | None = None
        if store is None:
            store = Store()
            store.add(key, ruleset)
        self._store, self._key, self._reopen = store, key, reopen
        self._fresh_since = 0  # A move decided at an earlier step is stale.
        self._thinking: asyncio.Task[None] | None = None
        self._hints: dict[int, tuple[str, asyncio.Future[Action]]] = {}  # So that asking again costs nothing.

    def restore(self, saved: Saved) -> None:
        self.people.update(saved.people)
        self.state, self.bot, self.next_table = saved.deal, saved.bot or self.bot, saved.next_table
        for action in saved.moves:
            self._step_to(self._match.apply(action))

    def handle(self, client: Client, message: Message) -> None:
        """Carry out a message, or raise Refused."""
        match message:
            case Join(token, remembered):
                self._join(client, token, remembered)
            case _ if client not in self.clients:
                raise Refused("not_joined", "Join the table first.")
            case Sit(seat, name):
                self._sit(client, seat, name)
            case Cover(seat):
                self._cover(client, seat)
            case Start(bot):
                self._start(client, bot)
            case Act(step, action):
                self._act(client, step, action)
            case Hint():
                self._hint(client)
            case Record(hand):
                self._record(client, hand)
            case Again():
                self._again(client)
        self._let_bots_move()

    def leave(self, client: Client) -> None:
        """The seat stays reserved for whoever has its token."""
        self.clients.discard(client)
        if client.seat is not None:
            self._broadcast()

    @property
    def _match(self) -> State:
        if self.state is None:
            raise Refused("not_started", "The match has not started.")
        return self.state

    # Seats

    def _join(self, client: Client, token: str | None, remembered: tuple[str, ...]) -> None:
        if client in self.clients:
            raise Refused("already_joined", "You have joined already.")
        if token is None:
            # Before the deal a second tab may want a seat of its own, so it gets only one that was left.
            held = sorted(self.seats.holding(remembered), key=self.seats.is_online)
            held = [seat for seat in held if self.state is not None or not self.seats.is_online(seat)]
        elif not (held := self.seats.holding([token])):
            raise Refused("bad_token", "That token holds no seat here.")
        seat = held[0] if held else None
        # Counted by seat, so that a crowd of spectators cannot lock a player out.
        if sum(other.seat == seat for other in self.clients) >= MAX_CLIENTS:
            raise Refused("crowded", "This table has too many connections.")
        if seat is not None and self.people[seat].covered:
            self.place(seat, dataclasses.replace(self.people[seat], covered=False))
        client.seat = seat
        self.clients.add(client)
        self._welcome(client)

    def _sit(self, client: Client, seat: int, name: str) -> None:
        if client.seat is not None:
            raise Refused("already_seated", "You have a seat already.")
        if self.state is not None:
            raise Refused("seat_taken", "The match has started.")
        self.place(seat, self.seats.newcomer(seat, name))
        client.seat = seat
        self._welcome(client)

    def _cover(self, client: Client, seat: int) -> None:
        _check_seated(client)
        if seat not in self.people or self.seats.is_online(seat):
            raise Refused("not_away", "Nobody is away from that seat.")
        self.place(seat, dataclasses.replace(self.people[seat], covered=True))
        self._broadcast()

    def place(self, seat: int, person: Person) -> None:
        self._store.seat(self._key, seat, person)
        self.people[seat] = person

    # The match

    def _start(self, client: Client, bot: str) -> None:
        _check_seated(client)
        if self.state is not None:
            raise Refused("stale", "The match has started already.")
        state = hearts.new_game(self.ruleset)
        self._store.deal(self._key, state, bot)
        self.state, self.bot = state, bot
        self._broadcast(with_events=True)

    def _act(self, client: Client, step: int, action: Action) -> None:
        view = self._match.view(client.seat)
        if not self._fresh_since <= step <= self.step:
            raise Refused("stale", "The table has moved on.")
        # Ask the view, not the state: only the view refuses an action for another seat.
        if violation := view.why_not(action):
            raise Refused(violation.code, self._narrator(client.seat).say(violation))
        self._play(action)

    def _play(self, action: Action) -> None:
        state = self._match.apply(action)
        self._store.move(self._key, self.step, action)
        self._step_to(state)
        self._broadcast(with_events=True)

    def _step_to(self, state: State) -> None:
        self.step += 1
        if self._match.view(None).decision != state.view(None).decision:
            self._fresh_since = self.step
        self.state = state

    def _record(self, client: Client, hand: int) -> None:
        # The text shows every seat's cards.
        if not any(result.hand_number == hand for result in self._match.results):
            raise Refused("not_finished", "Only a finished hand can be copied.")
        text = notation.write(self._match, hand=hand, names=self.seats.names())
        client.send({"type": "record", "hand": hand, "text": text})

    def _again(self, client: Client) -> None:
        _check_seated(client)
        if not self._match.is_over:
            raise Refused("not_finished", "Finish this match first.")
        if self._reopen is None:
            raise Refused("no_lobby", "This table cannot open another.")
        if self.next_table is None:
            key = self._reopen(self.ruleset, self.people)
            self._store.link(self._key, key)
            self.next_table = key
        self._broadcast()

    # Bots

    def _next_bot(self) -> View | None:
        """The view of a bot that has to act. They wait while nobody is looking."""
        if self.state is None or not self.clients:
            return None
        return next((self.state.view(seat) for seat in self.state.to_act if self.seats.is_bot(seat)), None)

    def _let_bots_move(self) -> None:
        """Play each bot's move until a person is needed. The page sets the pace at which they are shown."""
        while self._thinking is None and (view := self._next_bot()):
            if self.bot in bots.SLOW:
                self._thinking = asyncio.create_task(self._think(view))
                return
            try:
                self._play(bots.choose(view, self.bot))
            except Refused:
                self._thinking = asyncio.create_task(self._think(view))

    async def _think(self, view: View) -> None:
        """Make a move that takes time, or that the store refused at first."""
        try:
            action = await bots.think(functools.partial(bots.choose, view, self.bot))
            if self.clients and self.seats.is_bot(view.own_seat) and self._is_asked(view):
                self._play(action)
        except Refused as error:
            for client in self.clients:
                client.send(error.frame())
            await asyncio.sleep(2)
        finally:
            self._thinking = None
        self._let_bots_move()

    def _is_asked(self, view: View) -> bool:
        """Whether the seat still has to make the decision that `view` was taken for."""
        return view.seat in self._match.to_act and self._match.view(None).decision == view.decision

    def _hint(self, client: Client) -> None:
        view = self._match.view(client.seat)
        if view.seat is None or view.seat not in view.to_act:
            raise Refused("not_your_turn", "There is nothing for you to decide now.")
        decision, search = self._hints.get(view.seat, (None, None))
        if search is None or decision != view.decision:
            search = bots.think(functools.partial(bots.hint, view))
            self._hints[view.seat] = view.decision, search
        elif not search.done():
            return
        search.add_done_callback(functools.partial(self._send_hint, view))

    def _send_hint(self, view: View, search: asyncio.Future[Action]) -> None:
        if self._is_asked(view):
            for client in self.clients:
                if client.seat == view.seat:
                    client.send(frames.hint(view, search.result(), self.seats.names()))

    # Frames

    def _narrator(self, seat: int | None) -> Narrator:
        return Narrator(self.seats.names(), you=seat)

    def _welcome(self, client: Client) -> None:
        seat, narrator = client.seat, self._narrator(client.seat)
        earlier = () if self.state is None else self.state.log(seat, since=max(0, self.step - LOGGED_MOVES))
        client.send(
            {
                "type": "welcome",
                "seat": seat,
                "token": None if seat is None else self.people[seat].token,
                "help": narrator.say(self.ruleset),
                "log": frames.log(earlier, narrator),
            }
        )
        self._broadcast()

    def _broadcast(self, *, with_events: bool = False) -> None:
        shared = frames.room(self.seats, self.ruleset)
        shared |= {"type": "table", "step": self.step, "bot": self.bot, "next_table": self.next_table}
        for client in self.clients:
            frame = shared | {"view": None, "events": []}
            if self.state is not None:
                narrator = self._narrator(client.seat)
                frame |= frames.game(self.state.view(client.seat), narrator)
                if with_events:
                    frame["events"] = frames.events(self.state.events_for(client.seat), narrator)
            client.send(frame)


def _check_seated(client: Client) -> None:
    if client.seat is None:
        raise Refused("not_your_seat", "Take a seat first.")
