"""Play bots against each other on the same deals, with seats rotated, and report their points per hand.

    python -m examples.arena expert regular beginner random --deals 100
    python -m examples.arena expert:400 monte-carlo:400 --preset omnibus --dask
    python -m examples.arena my_package.my_module:my_bot regular regular regular

The results depend on the seed alone, not on where or in what order the deals are played.
"""

import argparse
import contextlib
import functools
import importlib
import multiprocessing
import pkgutil
import random
import signal
import statistics
import sys
from collections.abc import Iterator, Sequence
from concurrent.futures import Executor, ProcessPoolExecutor
from typing import TYPE_CHECKING, NamedTuple, cast

from rich.console import Console
from rich.progress import track
from rich.table import Column, Table

import hearts
from examples.bots import BOTS, Bot, MonteCarloBot, play_hand
from hearts import Action, HeartsError, Ruleset, View, bots, presets

if TYPE_CHECKING:
    from distributed import Client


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
        case [module, function] if all(word.isidentifier() for word in f"{module}.{function}".split(".")):
            return _imported(name)
    choices = ", ".join([*BOTS, "expert:PLAYOUTS", "monte-carlo:PLAYOUTS"])
    raise ValueError(f"there is no bot {name!r}: choose {choices} or MODULE:FUNCTION")


def _imported(name: str) -> Bot:
    try:
        bot = pkgutil.resolve_name(name)
    except (ImportError, AttributeError) as error:
        raise ValueError(f"there is no bot {name!r}: {error}") from error
    if not callable(bot) or isinstance(bot, type):
        raise ValueError(f"{name!r} is not a bot: name a function, or an object, that takes a view and a generator")
    return cast(Bot, bot)


def refereed(name: str) -> Bot:
    """The bot of that name, which is blamed by name if it returns anything but a legal action of its own seat."""
    bot = bot_named(name)

    def checked(view: View, rng: random.Random) -> Action:
        action = bot(view, rng)
        fault = view.why_not(action) if isinstance(action, Action) else "That is not an action."
        if fault is not None:
            raise HeartsError(f"{name}, in seat {view.seat}, returned {action!r}. {fault}")
        return action

    return checked


def play_deal(ruleset: Ruleset, lineup: Sequence[str], seed: int, number: int) -> dict[str, float]:
    """Each bot's mean points over one deal, played once for each rotation of the seats."""
    # Numbering the hands takes the deals through the whole passing cycle.
    start = hearts.new_game(ruleset, seed=f"deal {seed} {number}", hand_number=number)
    points: dict[str, list[int]] = {name: [] for name in lineup}
    for turn in range(len(lineup)):
        seated = [*lineup[turn:], *lineup[:turn]]
        rng = random.Random(f"play {seed} {number} {turn}")
        end = play_hand(start, [refereed(name) for name in seated], rng)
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
    """Each bot's points, and how many more it takes than the first bot.

    The difference is taken deal by deal, since the two bots' points on a deal are not independent.
    """
    caption = (
        f"{len(results)} deals, each in {len(lineup)} rotations. Lower is better. "
        "The last column is the 95% interval of the difference."
    )
    figures = [Column(title, justify="right") for title in ("Seats", "Points\nper hand")]
    intervals = [Column(title, justify="right", no_wrap=True) for title in ("95% interval", "Minus the first")]
    table = Table(Column("Bot", overflow="fold"), *figures, *intervals, caption=caption)
    for name in dict.fromkeys(lineup):
        mean, low, high = estimate([result[name] for result in results])
        difference = estimate([result[name] - result[lineup[0]] for result in results])
        behind = "" if name == lineup[0] else f"{difference.low:+.2f} to {difference.high:+.2f}"
        table.add_row(name, str(lineup.count(name)), f"{mean:.2f}", f"{low:.2f} to {high:.2f}", behind)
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
def dask_pool(workers: int | None, address: str, lineup: Sequence[str] = ()) -> Iterator[Executor]:
    """The scheduler at `address`, or else a cluster on loopback.

    :raises ImportError: if the scheduler or a worker cannot import `examples`, or a worker lacks a bot of `lineup`.
    """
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
        client = stack.enter_context(Client(cluster))
        if address:
            _check_imports(client, lineup)
        yield client.get_executor()


def _check_imports(client: "Client", lineup: Sequence[str]) -> None:
    """Without this, a module that the cluster lacks shows as a long traceback from unpickling the first task."""

    # A nested function is sent as code, so it runs even where this module cannot be imported.
    def first_error(modules: list[str]) -> str:
        try:
            for module in modules:
                importlib.import_module(module)
        except ImportError as error:
            return str(error)
        return ""

    own = [name.partition(":")[0] for name in lineup if name.partition(":")[2][:1].isidentifier()]
    errors = {"scheduler": client.run_on_scheduler(first_error, ["examples.bots"])}
    errors |= {f"worker {at}": error for at, error in client.run(first_error, ["examples.bots", *own]).items()}
    for place, error in errors.items():
        if error:
            advice = "Start it where it can import hearts, examples and your bots, for example by setting PYTHONPATH."
            raise ImportError(f"the Dask {place} says: {error}. {advice}")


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
    with process_pool(args.workers) if args.dask is None else dask_pool(args.workers, args.dask, lineup) as executor:
        played = play_deals(executor, ruleset, lineup, args.deals, args.seed)
        results = list(track(played, "Playing", total=args.deals, console=Console(stderr=True)))
    Console().print(report(lineup, results))


if __name__ == "__main__":
    try:
        main()
    except KeyboardInterrupt:
        sys.exit(130)
    except (OSError, ImportError, HeartsError) as error:
        sys.exit(f"The arena stopped: {error}")
