"""One match: what each message does to it, and who is told.

A message takes effect without awaiting, so there is no lock. Each change is stored before anyone is shown it.
"""

import asyncio
import dataclasses
import functools
from collections.abc import Callable, Mapping

import hearts
from hearts import Action, Ruleset, State, View, notation
from hearts.messages import Narrator

from . import bots, forms, frames
from .advice import Adviser
from .messages import (
    Act,
    Again,
    Cover,
    Hint,
    Join,
    Leave,
    Message,
    Move,
    Ping,
    Record,
    Refused,
    Resume,
    Review,
    Sit,
    Start,
)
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
        self.covered_moves: dict[int, int] = {}  # The steps at which a bot moved for a person, with the seat.
        self.bot = "regular"
        self.next_table: str | None = None
        if store is None:
            store = Store()
            store.add(key, ruleset)
        self._store, self._key, self._reopen = store, key, reopen
        self._fresh_since = 0  # A move decided at an earlier step is stale.
        self._thinking: asyncio.Task[None] | None = None
        self._adviser = Adviser(self.seats, self._is_asked)

    def restore(self, saved: Saved) -> None:
        self.people.update(saved.people)
        self.state, self.bot, self.next_table = saved.deal, saved.bot or self.bot, saved.next_table
        self.covered_moves.update(saved.covered_moves)
        self.seats.wait_for(saved.deal.to_act if saved.deal else ())
        for action in saved.moves:
            self._step_to(self._match.apply(action))

    def handle(self, client: Client, message: Message) -> None:
        """Carry out a message, or raise Refused."""
        match message:
            case Join():
                self._join(client, message)
            case _ if client not in self.clients:
                raise Refused("not_joined", "Join the table first.")
            case Sit(seat, name):
                self._sit(client, seat, name)
            case Move(seat, name):
                self._move(client, seat, name)
            case Leave():
                self._give_up_seat(client)
            case Cover(seat):
                self._cover(client, seat)
            case Resume():
                self._set_covered(_seat_of(client), False)
                self._broadcast()
            case Start(bot):
                self._start(client, bot)
            case Act(step, action):
                self._act(client, step, action)
            case Hint():
                self._adviser.hint(self._match.view(client.seat))
            case Record(hand):
                self._record(client, hand)
            case Review(hand):
                self._adviser.review(client, self._after(hand), _seat_of(client), hand, self.covered_moves)
            case Again():
                self._again(client)
            case Ping():
                client.send({"type": "pong", "step": self.step, "idle": self.seats.idle()})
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

    def _after(self, hand: int) -> State:
        """The match, provided that `hand` is finished."""
        if not any(result.hand_number == hand for result in self._match.results):
            raise Refused("not_finished", "That hand is not finished.")
        return self._match

    # Seats

    def _join(self, client: Client, join: Join) -> None:
        if client in self.clients:
            raise Refused("already_joined", "You have joined already.")
        if join.token is None:
            # Before the deal a second tab may want a seat of its own, so it gets only one that was left.
            held = sorted(self.seats.holding(join.remembered), key=self.seats.is_online)
            held = [seat for seat in held if self.state is not None or not self.seats.is_online(seat)]
        elif not (held := self.seats.holding([join.token])):
            raise Refused("bad_token", "That token holds no seat here.")
        seat = held[0] if held else None
        # Counted by seat, so that a crowd of spectators cannot lock a player out.
        if sum(other.seat == seat for other in self.clients) >= MAX_CLIENTS:
            raise Refused("crowded", "This table has too many connections.")
        if seat is not None and join.resume:
            self._set_covered(seat, False)
        client.seat, client.language = seat, join.language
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

    def _move(self, client: Client, seat: int, name: str) -> None:
        old = _seat_of(client)
        if self.state is not None:
            raise Refused("seat_taken", "The match has started.")
        if seat not in range(self.seats.count):
            raise Refused("seat_taken", "That seat is not free.")
        swap: dict[int | None, int] = {old: seat, seat: old}
        people = {swap.get(at, at): person for at, person in self.people.items()}
        people[seat] = dataclasses.replace(people[seat], name=self.seats.distinct(old, name))
        self._reseat(people, swap)

    def _give_up_seat(self, client: Client) -> None:
        seat = _seat_of(client)
        if self.state is None:
            self._reseat({at: person for at, person in self.people.items() if at != seat}, {seat: None})
        else:
            self._set_covered(seat, True)
            self._broadcast()

    def _reseat(self, people: dict[int, Person], new_seats: Mapping[int | None, int | None]) -> None:
        """Seat `people`, and take each client from its old seat to the new one."""
        self._store.reseat(self._key, people)
        self.people.clear()
        self.people.update(people)
        moved = [(client, new_seats[client.seat]) for client in self.clients if client.seat in new_seats]
        for client, seat in moved:
            client.seat = seat
        self._welcome(*(client for client, _ in moved))

    def _cover(self, client: Client, seat: int) -> None:
        _seat_of(client)
        if seat not in self.people or (self.seats.is_online(seat) and seat not in self.seats.idle()):
            raise Refused("not_away", "Nobody is away from that seat.")
        self._set_covered(seat, True)
        self._broadcast()

    def _set_covered(self, seat: int, covered: bool) -> None:
        if self.people[seat].covered != covered:
            self.place(seat, dataclasses.replace(self.people[seat], covered=covered))
            self.seats.restart_clock(seat)

    def place(self, seat: int, person: Person) -> None:
        self._store.seat(self._key, seat, person)
        self.people[seat] = person

    # The match

    def _start(self, client: Client, bot: str) -> None:
        _seat_of(client)
        if self.state is not None:
            raise Refused("stale", "The match has started already.")
        state = hearts.new_game(self.ruleset)
        self._store.deal(self._key, state, bot)
        self.state, self.bot = state, bot
        self.seats.wait_for(state.to_act)
        self._broadcast(with_events=True)

    def _act(self, client: Client, step: int, action: Action) -> None:
        view = self._match.view(client.seat)
        if not self._fresh_since <= step <= self.step:
            raise Refused("stale", "The table has moved on.")
        # Ask the view, not the state: only the view refuses an action for another seat.
        if violation := view.why_not(action):
            raise Refused(violation.code, frames.narrator_for(client, self.seats).say(violation))
        self._play(action)

    def _play(self, action: Action, bot_seat: int | None = None) -> None:
        state = self._match.apply(action)
        covered_seat = bot_seat if bot_seat in self.people else None
        self._store.move(self._key, self.step, action, covered_seat)
        if covered_seat is not None:
            self.covered_moves[self.step] = covered_seat
        self._step_to(state)
        self._broadcast(with_events=True)

    def _step_to(self, state: State) -> None:
        self.step += 1
        if self._match.view(None).decision != state.view(None).decision:
            self._fresh_since = self.step
            self.seats.asked_at.clear()
        self.seats.wait_for(state.to_act)
        self.state = state

    def _record(self, client: Client, hand: int) -> None:
        # The text shows every seat's cards.
        text = notation.write(self._after(hand), hand=hand, names=self.seats.names())
        client.send({"type": "record", "hand": hand, "text": text})

    def _again(self, client: Client) -> None:
        _seat_of(client)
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
                self._play(bots.choose(view, self.bot), view.seat)
            except Refused:
                self._thinking = asyncio.create_task(self._think(view))

    async def _think(self, view: View) -> None:
        """Make a move that takes time, or that the store refused at first."""
        try:
            action = await bots.think(functools.partial(bots.choose, view, self.bot))
            if self.clients and self.seats.is_bot(view.own_seat) and self._is_asked(view):
                self._play(action, view.seat)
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

    # Frames

    def _welcome(self, *clients: Client) -> None:
        """Tell each of `clients` its seat and the story so far, and then everyone how the table stands."""
        timeline = () if self.state is None else self.state.timeline()
        for client in clients:
            seat, narrator = client.seat, frames.narrator_for(client, self.seats)
            log = []
            for step, state in list(enumerate(timeline))[-LOGGED_MOVES:]:
                log += frames.log(self._events(client, narrator, state, step))
            client.send(
                {
                    "type": "welcome",
                    "seat": seat,
                    "token": None if seat is None else self.people[seat].token,
                    "game": forms.game_of(self.ruleset, narrator),
                    "help": narrator.say(self.ruleset),
                    "log": log,
                }
            )
        self._broadcast()

    def _broadcast(self, *, with_events: bool = False) -> None:
        shared = frames.room(self.seats, self.ruleset)
        shared |= {"type": "table", "step": self.step, "bot": self.bot, "next_table": self.next_table}
        for client in self.clients:
            frame = shared | {"view": None, "events": []}
            if self.state is not None:
                narrator = frames.narrator_for(client, self.seats)
                frame |= frames.game(self.state.view(client.seat), narrator)
                if with_events:
                    frame["events"] = self._events(client, narrator, self.state, self.step)
            client.send(frame)

    def _events(self, client: Client, narrator: Narrator, state: State, step: int) -> list[dict[str, object]]:
        """What `client` is told of the move that led to `state`. No person is said to have made a bot's move."""
        seat = self.covered_moves.get(step - 1)
        stand_in = None if seat is None else frames.stand_in_for(seat, client, self.seats)
        # An exchange follows one move by each seat.
        lately_covered = [self.covered_moves.get(at) for at in range(step - self.seats.count, step)]
        passed_by_bot = client.seat if client.seat in lately_covered else None
        return frames.events(state.events_for(client.seat), narrator, stand_in, passed_by_bot)


def _seat_of(client: Client) -> int:
    """The client's seat. A spectator is refused."""
    if client.seat is None:
        raise Refused("not_your_seat", "Take a seat first.")
    return client.seat
