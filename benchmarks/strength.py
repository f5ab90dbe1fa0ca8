"""Measure how well the bots play: `python -m benchmarks.strength`. The runs are long, and no part of CI.

Two players take alternate seats, and every deal is played twice with the seats swapped. The lead is the second
player's mean points a hand less the first's, with its 95% interval over the deals.
"""

import argparse
import contextlib
import functools
import itertools
import random
import sys
import time
from collections.abc import Callable, Collection, Iterator, Sequence
from pathlib import Path

import hearts
from benchmarks import xinxin
from benchmarks.extremes import extreme_ruleset
from benchmarks.other_release import OtherRelease, ReleaseError
from examples.bots import play_hand, random_bot
from hearts import Action, Ruleset, State, View, bots, presets, rules
from hearts._ai.duel import Duel, duel, mirrored_leads, summarised

RUNGS = ("beginner", "regular", "expert")
DEALS_A_REPORT = 50
PAIRS_OF_MATCHES_A_REPORT = 5
EXTREME_RULESETS = 30


def summary(result: Duel, deals: int) -> str:
    return f"{result.lead:+.2f} ± {1.96 * result.error:.2f} over {deals} deals"


def against_xinxin(bot: bots.Bot, start: Callable[[], xinxin.Xinxin], deals: int, seed: int) -> Iterator[str]:
    """A report after every fifty deals, and at the end."""
    rng, ours, theirs = random.Random(seed), 0.0, 0.0
    moons = {"ours": 0, "theirs": 0}

    def play(state: State, seats: Collection[int], label: str) -> State:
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
        for shooter in state.results[-1].shooters:
            moons["ours" if shooter in seats else "theirs"] += 1
        return state

    leads = mirrored_leads(xinxin.RULESET, seed, play)
    found: list[float] = []
    while len(found) < deals:
        rival = start()  # Its time can be read only once it has ended.
        try:
            found += itertools.islice(leads, min(DEALS_A_REPORT, deals - len(found)))
        finally:
            theirs += rival.close()
        hands = 4 * len(found)
        yield (
            f"{summary(summarised(found), len(found))}. "
            f"A seat's hand took {ours / hands:.3f} s, and xinxin's {theirs / hands:.3f} s. "
            f"Moons: {moons['ours']}, and xinxin's {moons['theirs']}."
        )


class Contest:
    """A bot against another release's expert, under the standard rules. It keeps each side's time and moons."""

    def __init__(self, bot: bots.Bot, rival: OtherRelease) -> None:
        self._bot, self._rival = bot, rival
        self._seconds, self._hands, self._moons = 0.0, 0, {True: 0, False: 0}

    def hand(self, state: State, seats: Collection[int], label: str) -> State:
        """Play a hand with the bot in `seats`."""
        generators = [random.Random(f"{label}, seat {seat}") for seat in range(4)]
        while state.to_act:
            view = state.view(state.to_act[0])
            if view.seat in seats:
                self._seconds -= time.process_time()
                action = self._bot(view, generators[view.seat])
                self._seconds += time.process_time()
            else:
                action = self._rival(view, generators[view.seat])
            state = state.apply(action)
        self._hands += 1
        for shooter in state.results[-1].shooters:
            self._moons[shooter in seats] += 1
        return state

    def deals(self, deals: int, seed: int) -> Iterator[str]:
        """A report after every fifty deals, and at the end."""
        leads, found = mirrored_leads(presets.STANDARD, seed, self.hand), []
        while len(found) < deals:
            found += itertools.islice(leads, min(DEALS_A_REPORT, deals - len(found)))
            yield f"{summary(summarised(found), len(found))}. {self._times()}"

    def matches(self, pairs: int, seed: int) -> Iterator[str]:
        """Reports on the share of matches won. Each match's deals are played twice, with the seats swapped."""
        shares = []
        for pair in range(1, pairs + 1):
            shares.append(sum(self._match(f"match {seed}, {pair}", seats) for seats in ((0, 2), (1, 3))) / 2)
            if pair % PAIRS_OF_MATCHES_A_REPORT == 0 or pair == pairs:
                won = summarised(shares)
                yield f"Won {won.lead:.1%} ± {1.96 * won.error:.1%} of {2 * pair} matches. {self._times()}"

    def _match(self, label: str, seats: Collection[int]) -> float:
        """The share of the match's winners that are in `seats`."""
        state = hearts.new_game(presets.STANDARD, seed=label)
        while not (state := self.hand(state, seats, f"{label}, hand {state.hand_number}")).is_over:
            state = state.apply(hearts.NextHand())
        return sum(winner in seats for winner in state.winners) / len(state.winners)

    def _times(self) -> str:
        ours, theirs = self._seconds / self._hands / 2, self._rival.seconds / self._hands / 2
        return (
            f"A seat's hand took {ours:.3f} s, and the other's {theirs:.3f} s. "
            f"Moons: {self._moons[True]}, and the other's {self._moons[False]}."
        )


def against_a_release(bot: bots.Bot, source: Path, deals: int, matches: bool, seed: int) -> None:
    try:
        with contextlib.closing(OtherRelease(source)) as rival:
            print(f"The other release is {'compiled' if rival.is_compiled else 'pure'}", flush=True)
            contest = Contest(bot, rival)
            for report in contest.matches(deals, seed) if matches else contest.deals(deals, seed):
                print(report, flush=True)
    except ReleaseError as error:
        sys.exit(str(error))


def slowest_answer(bot: bots.Bot, ruleset: Ruleset, seeds: range) -> float:
    """The most processor time that one decision took, with the bot in seat 0 and `regular` in the others."""
    times = []

    def timed(view: View, rng: random.Random) -> Action:
        began = time.process_time()
        action = bot(view, rng)
        times.append(time.process_time() - began)
        return action

    for seed in seeds:
        players = [timed, *[bots.regular] * (ruleset.players - 1)]
        play_hand(hearts.new_game(ruleset, seed=seed), players, random.Random(seed))
    return max(times, default=0.0)


def rulesets_to_time() -> dict[str, Ruleset]:
    """Each preset, each table size, rules that give a search extra work, and random rulesets at their extremes."""
    return {
        **presets.ALL,
        **{f"{players} players": presets.for_players(players) for players in range(2, 12)},
        "1,000 bids": presets.cancellation(11).without(rules.BreakHearts).with_rules(rules.Auction(1000)),
        "all exposable": presets.TURBO.with_rules(rules.Exposing(presets.TURBO.table.deck)),
        "a moon wins": presets.SPOT.with_rules(rules.MoonWins()),
        "much scoring": presets.OMNIBUS.with_rules(rules.Sun(), rules.NoTrickBonus(), rules.Doubler()),
        **{
            f"extreme {seed}": extreme_ruleset(random.Random(seed), moving_cards=seed % 3 == 2)
            for seed in range(EXTREME_RULESETS)
        },
    }


def main(argv: Sequence[str] | None = None) -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.strength", description=__doc__)
    commands = parser.add_subparsers(dest="command", required=True)
    rival = commands.add_parser("xinxin", help="the search against xinxin")
    rival.add_argument("program", type=Path, help="a ready program that speaks docs/opponent-protocol.md")
    rival.add_argument("--simulations", type=int, default=50, help="xinxin's, in each world")
    rival.add_argument("--worlds", type=int, default=20, help="xinxin's")
    release = commands.add_parser("release", help="the search against the expert of another release")
    release.add_argument("source", type=Path, help="that release's src folder")
    release.add_argument("--matches", action="store_true", help="play a whole match, twice, for each of --deals")
    ladder = commands.add_parser("ladder", help="each bot against the one below it, under each preset")
    ladder.add_argument("--bots", nargs="+", choices=RUNGS, default=list(RUNGS))
    ladder.add_argument("--presets", nargs="+", choices=presets.ALL, default=list(presets.ALL))
    clock = commands.add_parser("time", help="the expert's slowest answer, under each preset and under extreme rules")
    for command in (rival, release, ladder, clock):
        command.add_argument("--playouts", type=int, default=bots.Search().playouts, help="the expert's budget")
        command.add_argument("--deals", type=int, default=2 if command is clock else 100)
        command.add_argument("--seed", type=int, default=1_000_000, help="fixes the deals")
    arguments = parser.parse_args(argv)
    if arguments.deals < 2:
        parser.error("--deals must be at least 2")
    if arguments.playouts < 1:
        parser.error("--playouts must be at least 1")
    expert = bots.Search(playouts=arguments.playouts)
    deals, seed = arguments.deals, arguments.seed

    print(f"{'Compiled' if hearts.COMPILED else 'Pure'} build", flush=True)
    if arguments.command == "time":
        for name, ruleset in rulesets_to_time().items():
            print(f"{name:<14}{slowest_answer(expert, ruleset, range(seed, seed + deals)):.2f} s", flush=True)
        return
    if arguments.command == "release":
        against_a_release(expert, arguments.source, deals, arguments.matches, seed)
        return
    if arguments.command == "ladder":
        players: list[bots.Bot] = [random_bot, bots.beginner, bots.regular, expert]
        for name in arguments.presets:
            for rung in arguments.bots:
                below = RUNGS.index(rung)
                result = duel(players[below + 1], players[below], presets.ALL[name], deals=deals, seed=seed)
                print(f"{name:<14}{rung:<10}{summary(result, deals)}", flush=True)
        return
    if min(arguments.simulations, arguments.worlds) < 1:
        parser.error("--simulations and --worlds must be at least 1")
    start = functools.partial(xinxin.Xinxin, arguments.program, arguments.simulations, arguments.worlds)
    try:
        for report in against_xinxin(expert, start, deals, seed):
            print(report, flush=True)
    except xinxin.OpponentError as error:
        sys.exit(str(error))


if __name__ == "__main__":
    main()
