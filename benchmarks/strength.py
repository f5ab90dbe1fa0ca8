"""Measure how well the bots play: `python -m benchmarks.strength`. The runs are long, and no part of CI.

Two players take alternate seats, and every deal is played twice with the seats swapped. The lead is the second
player's mean points a hand less the first's, with its 95% interval over the deals.
"""

import argparse
import functools
import math
import random
import statistics
import tempfile
import time
from collections.abc import Callable, Iterator
from pathlib import Path

import hearts
from benchmarks import xinxin
from examples.bots import play_hand, random_bot
from hearts import Action, Ruleset, State, View, bots, presets

#: Plays a hand from its deal, with the first player in the seats given.
Hand = Callable[[State, range], State]


RUNGS = ("beginner", "regular", "expert")


def leads(ruleset: Ruleset, seeds: range, play: Hand) -> Iterator[float]:
    """The lead on each deal. The hand numbers go round, so that each pass comes in turn."""
    players = ruleset.players
    for seed in seeds:
        # A match of four hands must not end with the one that is measured, or the bots would play for the match.
        hand_number = 1 + seed % (3 if _ends_with_the_fourth_hand(ruleset) else 4)
        start = hearts.new_game(ruleset, seed=seed, hand_number=hand_number, dealer=seed // 4 % players)
        lead = 0.0
        for first in (0, 1):
            seats = range(first, players, 2)
            for seat, points in enumerate(play(start, seats).results[-1].points):
                lead += -points if seat in seats else points
        yield lead / players


def _ends_with_the_fourth_hand(ruleset: Ruleset) -> bool:
    return hearts.rules.FixedHands(4) in ruleset.table.rules


def summary(found: list[float]) -> str:
    margin = 1.96 * statistics.stdev(found) / math.sqrt(len(found))
    return f"{statistics.mean(found):+.2f} ± {margin:.2f} over {len(found)} deals"


def between(ours: bots.Bot, theirs: bots.Bot, rng: random.Random) -> Hand:
    def play(state: State, seats: range) -> State:
        return play_hand(state, [ours if seat in seats else theirs for seat in range(state.ruleset.players)], rng)

    return play


def against_xinxin(bot: bots.Bot, start: Callable[[], xinxin.Xinxin], seeds: range) -> Iterator[str]:
    """A report after every fifty deals, and at the end."""
    rng, ours, theirs = random.Random(seeds.start), 0.0, 0.0
    moons = {"ours": 0, "theirs": 0}

    def play(rival: xinxin.Xinxin, state: State, seats: range) -> State:
        nonlocal ours
        rival.deal(state)
        while state.to_act:
            seat = state.to_act[0]
            if seat in seats:
                ours -= time.process_time()
                action = bot(state.view(seat), rng)
                ours += time.process_time()
                rival.tell(action)
            else:
                action = rival.act(state, seat)
            state = state.apply(action)
        points = state.results[-1].points
        if sum(points) > 26:
            moons["ours" if points.index(0) in seats else "theirs"] += 1
        return state

    found: list[float] = []
    while len(found) < len(seeds):
        rival = start()  # Its time can be read only once it has ended.
        try:
            found += leads(xinxin.RULESET, seeds[len(found) :][:50], functools.partial(play, rival))
        finally:
            theirs += rival.close()
        hands = 4 * len(found)
        yield (
            f"{summary(found)}. A seat's hand took {ours / hands:.3f} s, and xinxin's {theirs / hands:.3f} s. "
            f"Moons: {moons['ours']}, and xinxin's {moons['theirs']}."
        )


def slowest_answer(bot: bots.Bot, ruleset: Ruleset, seeds: range) -> float:
    """The most processor time that one decision took, with the bot in seat 0 and `regular` in the others."""
    times = []

    def timed(view: View, rng: random.Random) -> Action:
        began = time.process_time()
        action = bot(view, rng)
        times.append(time.process_time() - began)
        return action

    for seed in seeds:
        between(timed, bots.regular, random.Random(seed))(hearts.new_game(ruleset, seed=seed), range(1))
    return max(times)


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.strength", description=__doc__)
    commands = parser.add_subparsers(dest="command", required=True)
    rival = commands.add_parser("xinxin", help="the search against xinxin, which is built with g++")
    rival.add_argument("checkout", type=Path, help="a checkout of nathansttt/hearts")
    rival.add_argument("--simulations", type=int, default=50, help="xinxin's, in each world")
    rival.add_argument("--worlds", type=int, default=20, help="xinxin's")
    ladder = commands.add_parser("ladder", help="each bot against the one below it, under each preset")
    ladder.add_argument("--bots", nargs="+", choices=RUNGS, default=list(RUNGS))
    ladder.add_argument("--presets", nargs="+", choices=presets.ALL, default=list(presets.ALL))
    clock = commands.add_parser("time", help="the expert's slowest answer, under each preset and at each table size")
    for command in (rival, ladder, clock):
        command.add_argument("--playouts", type=int, default=bots.Search().playouts, help="the expert's budget")
        command.add_argument("--deals", type=int, default=2 if command is clock else 100)
        command.add_argument("--seed", type=int, default=1_000_000, help="the first deal's")
    arguments = parser.parse_args()
    if arguments.deals < 2:
        parser.error("--deals must be at least 2")
    if arguments.playouts < 1:
        parser.error("--playouts must be at least 1")
    expert = bots.Search(playouts=arguments.playouts)
    seeds = range(arguments.seed, arguments.seed + arguments.deals)

    print(f"{'Compiled' if hearts.COMPILED else 'Pure'} build", flush=True)
    if arguments.command == "time":
        tables = {f"{players} players": presets.for_players(players) for players in range(2, 12)}
        for name, ruleset in {**presets.ALL, **tables}.items():
            print(f"{name:<14}{slowest_answer(expert, ruleset, seeds):.2f} s", flush=True)
        return
    if arguments.command == "ladder":
        players: list[bots.Bot] = [random_bot, bots.beginner, bots.regular, expert]
        for name in arguments.presets:
            for rung in arguments.bots:
                below = RUNGS.index(rung)
                play = between(players[below + 1], players[below], random.Random(seeds.start))
                print(f"{name:<14}{rung:<10}{summary(list(leads(presets.ALL[name], seeds, play)))}", flush=True)
        return
    if not (arguments.checkout / "Hearts.h").is_file():
        parser.error(f"{arguments.checkout} is not a checkout of xinxin: it has no Hearts.h")
    if min(arguments.simulations, arguments.worlds) < 1:
        parser.error("--simulations and --worlds must be at least 1")
    with tempfile.TemporaryDirectory() as folder:
        program = xinxin.build(arguments.checkout, Path(folder))
        start = functools.partial(xinxin.Xinxin, program, arguments.simulations, arguments.worlds)
        for report in against_xinxin(expert, start, seeds):
            print(report, flush=True)


if __name__ == "__main__":
    main()
