"""Hints and reviews for the people at one table. Both take time, so neither runs in the server's loop."""

import asyncio
import concurrent.futures
import functools
import multiprocessing
import multiprocessing.pool
import random
import signal
from collections.abc import Callable, Container

from hearts import Action, State, View, analysis

from . import bots, frames
from .messages import Refused
from .seats import Client, Seats

REVIEW_PLAYOUTS = 800
REVIEW_SECONDS = 300
"""A review that has not come by then is given up, as its process may have been killed."""


@functools.cache
def _reviewer() -> multiprocessing.pool.Pool:
    """A process of its own. In a thread, a review would share the interpreter with every table and every bot."""
    # Ctrl-C is for the server, which then ends the pool.
    return multiprocessing.get_context("spawn").Pool(1, signal.signal, (signal.SIGINT, signal.SIG_IGN))


async def verdicts(state: State, seat: int, hand: int) -> tuple[analysis.Verdict, ...]:
    """The library judges each decision from the view that the seat had, so a verdict gives nothing away."""
    done: concurrent.futures.Future[tuple[analysis.Verdict, ...]] = concurrent.futures.Future()
    done.set_running_or_notify_cancel()  # So that it cannot be cancelled while the pool holds it.
    options = {"hand": hand, "playouts": REVIEW_PLAYOUTS}
    _reviewer().apply_async(
        analysis.review, (state, seat, random.Random(hand)), options, done.set_result, done.set_exception
    )
    return await asyncio.wait_for(asyncio.wrap_future(done), REVIEW_SECONDS)


class Adviser:
    """Keeps each seat's latest hint and review, so that asking again costs nothing."""

    def __init__(self, seats: Seats, is_asked: Callable[[View], bool]) -> None:
        self._seats, self._is_asked = seats, is_asked
        self._hints: dict[int, tuple[str, asyncio.Future[Action]]] = {}
        self._reviews: dict[int, tuple[int, asyncio.Task[tuple[analysis.Verdict, ...]]]] = {}
        self._awaiting_review: set[Client] = set()

    def hint(self, view: View) -> None:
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
            for client in self._seats.clients:
                if client.seat == view.seat:
                    client.send(frames.hint(view, search.result(), self._seats.names(), client.language))

    def review(self, client: Client, state: State, seat: int, hand: int, covered_moves: Container[int]) -> None:
        """Send `client` the verdicts on its seat's decisions in `hand`, but for those that a bot made."""
        reviewed, search = self._reviews.get(seat, (None, None))
        if search is None or (search.done() and reviewed != hand):
            search = asyncio.create_task(verdicts(state, seat, hand))
            self._reviews[seat] = hand, search
        elif reviewed != hand:
            raise Refused("busy", "Your last review is not ready yet. Try again in a moment.")

        def send(search: asyncio.Task[tuple[analysis.Verdict, ...]]) -> None:
            self._awaiting_review.discard(client)
            if search.cancelled() or search.exception():
                self._reviews.pop(seat, None)
                client.send(Refused("no_review", "The review could not be finished. Try again.").frame())
                return
            timeline = state.timeline()
            own = [verdict for verdict in search.result() if verdict.index not in covered_moves]
            decisions = [frames.decision(timeline[each.index].view(seat), each, client, self._seats) for each in own]
            client.send({"type": "review", "hand": hand, "decisions": decisions})

        if client not in self._awaiting_review:
            self._awaiting_review.add(client)
            search.add_done_callback(send)
