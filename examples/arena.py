"""Play bots against each other on the same deals, with seats rotated, and report their points per hand.

    python -m examples.arena expert regular beginner random --deals 100
    python -m examples.arena expert:400 monte-carlo:400 --preset omnibus --dask

The results depend on the seed alone, not on where or in what order the deals are played.
"""

import argparse
import contextlib
import functools
import multiprocessing
import random
import signal
import statistics
import sys
from collections.abc import Iterator, Sequence
from concurrent.futures import Executor, ProcessPoolExecutor
from typing import NamedTuple

from rich.console import Console
from rich.progress import track
from rich.table import Column, Table

import hearts
from examples.bots import BOTS, Bot, MonteCarloBot, play_hand
from hearts import Ruleset, bots, presets


class Estimate(NamedTuple):
    """A mean, and its 95% confidence interval."""

    mean: float
    low: float
    high: float


def bot_named(name: str) -> Bot:
    match name.split(":"):
        case [_] if name in BOTS:
            return BOTS[name]
        case ["expert", playouts] if playouts.isdecimal() and int(playouts) > 0:
            return bots.Search(playouts=int(playouts))
        case ["monte-carlo", playouts] if playouts.isdecimal() and int(playouts) > 0:
            return MonteCarloBot(int(playouts))
    raise ValueError(f"there is no bot {name!r}: choose {', '.join(BOTS)}, expert:PLAYOUTS or monte-carlo:PLAYOUTS")


def play_deal(ruleset: Ruleset, lineup: Sequence[str], seed: int, number: int) -> dict[str, float]:
    """Each bot's mean points over one deal, played once for each rotation of the seats."""
    # Numbering the hands takes the deals through the whole passing cycle.
    start = hearts.new_game(ruleset, seed=f"deal {seed} {number}", hand_number=number)
    points: dict[str, list[int]] = {name: [] for name in lineup}
    for turn in range(len(lineup)):
        seated = [*lineup[turn:], *lineup[:turn]]
        rng = random.Random(f"play {seed} {number} {turn}")
        end = play_hand(start, [bot_named(name) for name in seated], rng)
        for name, scored in zip(seated, end.results[-1].points, strict=True):
            points[name].append(scored)
    return {name: statistics.fmean(scored) for name, scored in points.items()}


def play_deals(
    executor: Executor, ruleset: Ruleset, lineup: Sequence[str], deals: int, seed: int
) -> Iterator[dict[str, float]]:
    return executor.map(functools.partial(play_deal, ruleset, lineup, seed), range(1, deals + 1))


def estimate(per_deal: Sequence[float]) -> Estimate:
    """Student's interval over deals. The rotations of a deal share its cards, so they are not independent."""
    from scipy import stats  # Slow to import, and the workers never need it.

    mean = statistics.fmean(per_deal)
    margin = float(stats.t.ppf(0.975, len(per_deal) - 1) * stats.sem(per_deal))
    return Estimate(mean, mean - margin, mean + margin)


def report(lineup: Sequence[str], results: Sequence[dict[str, float]]) -> Table:
    figures = (Column(title, justify="right") for title in ("Seats", "Points per hand", "95% interval"))
    table = Table("Bot", *figures, caption=f"{len(results)} deals, each in {len(lineup)} rotations. Lower is better.")
    for name in dict.fromkeys(lineup):
        mean, low, high = estimate([result[name] for result in results])
        table.add_row(name, str(lineup.count(name)), f"{mean:.2f}", f"{low:.2f} to {high:.2f}")
    return table


@contextlib.contextmanager
def process_pool(workers: int | None) -> Iterator[Executor]:
    # Ctrl-C reaches every process, and only the parent should answer it.
    ignore_interrupts = functools.partial(signal.signal, signal.SIGINT, signal.SIG_IGN)
    pool = ProcessPoolExecutor(workers, multiprocessing.get_context("spawn"), ignore_interrupts)
    try:
        yield pool
    finally:
        pool.shutdown(cancel_futures=True)


@contextlib.contextmanager
def dask_pool(workers: int | None, address: str) -> Iterator[Executor]:
    """The scheduler at `address`, whose workers must be able to import `examples`, or else a cluster on loopback."""
    from distributed import Client, LocalCluster

    with contextlib.ExitStack() as stack:
        cluster = address or stack.enter_context(
            LocalCluster(
                n_workers=workers,
                threads_per_worker=1,
                host="127.0.0.1",
                dashboard_address=None,
                preload="import signal; signal.signal(signal.SIGINT, signal.SIG_IGN)",
                # Even with no dashboard the scheduler serves HTTP, by default on a port that may be taken.
                scheduler_kwargs={"dashboard_address": "127.0.0.1:0"},
            )
        )
        yield stack.enter_context(Client(cluster)).get_executor()


def main(argv: Sequence[str] | None = None) -> None:
    parser = argparse.ArgumentParser(
        prog="python -m examples.arena", description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("bots", nargs="*", default=["monte-carlo"], help="in seat order; random bots fill the rest")
    table = parser.add_mutually_exclusive_group()
    table.add_argument("--preset", choices=presets.ALL, default="standard")
    table.add_argument("--players", type=int, help="the standard game, fitted to this many seats")
    parser.add_argument("--deals", type=int, default=50, help="default: %(default)s")
    parser.add_argument("--seed", type=int, default=0, help="default: %(default)s")
    parser.add_argument("--workers", type=int, help="default: one for each core")
    parser.add_argument("--dask", nargs="?", const="", metavar="ADDRESS", help="use Dask: a scheduler, or else locally")
    args = parser.parse_args(argv)
    try:
        ruleset = presets.ALL[args.preset] if args.players is None else presets.for_players(args.players)
        for name in args.bots:
            bot_named(name)
    except ValueError as error:
        parser.error(str(error))
    if len(args.bots) > ruleset.players:
        parser.error(f"there are {len(args.bots)} bots for {ruleset.players} seats")
    if args.deals < 2:
        parser.error("an interval needs at least 2 deals")
    if args.workers is not None and args.workers < 1:
        parser.error("there must be at least 1 worker")

    lineup = args.bots + ["random"] * (ruleset.players - len(args.bots))
    with process_pool(args.workers) if args.dask is None else dask_pool(args.workers, args.dask) as executor:
        played = play_deals(executor, ruleset, lineup, args.deals, args.seed)
        results = list(track(played, "Playing", total=args.deals, console=Console(stderr=True)))
    Console().print(report(lineup, results))


if __name__ == "__main__":
    try:
        main()
    except KeyboardInterrupt:
        sys.exit(130)
    except OSError as error:
        sys.exit(f"The arena stopped: {error}")
