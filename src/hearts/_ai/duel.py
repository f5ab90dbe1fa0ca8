"""Compares two bots on mirrored deals: each deal is played twice, with the bots' seats swapped."""

from __future__ import annotations

import itertools
import math
import random
import statistics
from collections.abc import Callable, Collection, Iterable, Iterator
from typing import SupportsIndex, final

import attrs

from hearts._base.arguments import instance, integer, wrong_type
from hearts._base.errors import HeartsError
from hearts._match.state import State
from hearts._match.view import View
from hearts._model.actions import Action
from hearts._rulesets.ruleset import Ruleset
from hearts._start import new_game


@final
@attrs.frozen
class Duel:
    """The result of a :func:`duel`."""

    lead: float
    """How many points fewer a seat of the first bot takes in a hand than a seat of the second, on average."""
    error: float
    """The standard error of :attr:`lead`, over the deals. A lead within two errors of 0 may well be luck."""


def duel(
    first: Callable[[View, random.Random], Action],
    second: Callable[[View, random.Random], Action],
    ruleset: Ruleset,
    *,
    deals: SupportsIndex,
    seed: SupportsIndex,
) -> Duel:
    """Measure how much better `first` plays than `second`.

    The bots take alternate seats, or alternate partnerships. Each deal is played twice with their seats swapped, which
    cancels much of the luck of the cards. Every hand starts from totals of 0. The hands are numbered as in a match, so
    each pass comes in turn.

    :param deals: How many deals to play, at least 2.
    :param seed: Fixes the deals and the bots' generators, so the same call gives the same result.
    :raises HeartsError: if a bot returns an illegal action.
    """
    for name, bot in (("first", first), ("second", second)):
        if not callable(bot):
            wrong_type(name, "a bot", bot)
    count = integer(deals, "deals")
    if count < 2:
        raise HeartsError(f"deals must be at least 2 to give an error, not {count}")
    leads = mirrored_leads(instance(ruleset, Ruleset, "ruleset"), integer(seed, "seed"), _hand_between(first, second))
    return summarised(itertools.islice(leads, count))


def _hand_between(
    first: Callable[[View, random.Random], Action], second: Callable[[View, random.Random], Action]
) -> Callable[[State, Collection[int], str], State]:
    def play(state: State, seats: Collection[int], label: str) -> State:
        # A seat draws the same random numbers both times that a deal is played, which cancels more luck.
        generators = [random.Random(f"{label}, seat {seat}") for seat in range(state.ruleset.players)]
        while state.to_act:
            seat = state.to_act[0]
            name, bot = ("first", first) if seat in seats else ("second", second)
            view = state.view(seat)
            action = bot(view, generators[seat])
            if not isinstance(action, Action):
                wrong_type(f"what the {name} bot returns", "an action", action)
            if violation := view.why_not(action):
                raise HeartsError(
                    f'The {name} bot, in seat {seat}, returned an illegal action ({action}): "{violation}"'
                )
            state = state.apply(action)
        return state

    return play


def mirrored_leads(
    ruleset: Ruleset, seed: int, play: Callable[[State, Collection[int], str], State]
) -> Iterator[float]:
    """The first player's lead on each deal, without end.

    `play` takes a dealt hand, the first player's seats and a label that is unique to the deal, for seeding. It returns
    the hand once it is scored.
    """
    sides, hand_number = ruleset.table.sides, 1
    for number in itertools.count(1):
        label = f"duel {seed}, deal {number}"
        start = new_game(ruleset, seed=label, hand_number=hand_number)
        lead, match_ended = 0, False
        for turn in (0, 1):
            seats = [seat for side in sides[turn::2] for seat in side]
            end = play(start, seats, label)
            lead += sum(-points if seat in seats else points for seat, points in enumerate(end.results[-1].points))
            match_ended |= end.is_over
        # Over the two turns, each player has sat once in every seat.
        yield lead / ruleset.players
        hand_number = 1 if match_ended else hand_number + 1


def summarised(leads: Iterable[float]) -> Duel:
    """The mean of the leads on two deals or more, and its standard error."""
    found = list(leads)
    return Duel(statistics.fmean(found), statistics.stdev(found) / math.sqrt(len(found)))
