"""Times two pieces of work in turn, so that whatever else the machine is doing slows both alike."""

import statistics
import time
from collections.abc import Callable
from typing import NamedTuple

#: Sets up one run, untimed, and returns the work. The work returns a check of its answer, also untimed.
Trial = Callable[[], Callable[[], Callable[[], bool]]]


def _fine_clock() -> Callable[[], float]:
    """Processor time, unless it ticks too seldom for short work, as it does every 15.6 ms on Windows."""
    # Windows reports a far finer resolution than it has, so the tick is measured.
    ticks = []
    for _ in range(3):
        start = now = time.process_time()
        while now == start:
            now = time.process_time()
        ticks.append(now - start)
    return time.process_time if min(ticks) < 1e-4 else time.perf_counter


clock = _fine_clock()


class Row(NamedTuple):
    what: str
    measured: str
    target: str
    met: bool | None = None


class Comparison(NamedTuple):
    """Median seconds for each side, and the quartiles of the second's time over the first's."""

    first: float
    second: float
    low: float
    ratio: float
    high: float

    def __str__(self) -> str:
        return f"{self.ratio:.2f}x ({self.low:.2f} to {self.high:.2f})"


def seconds(trial: Trial) -> float:
    work = trial()
    start = clock()
    check = work()
    elapsed = clock() - start
    if not check():
        raise AssertionError("a benchmark computed a wrong answer")
    return elapsed


def compare(first: Callable[[], float], second: Callable[[], float], rounds: int) -> Comparison:
    """Each argument runs once and returns its seconds. One round goes unrecorded, to warm both up."""
    pairs = []
    for number in range(rounds + 1):
        pairs.append((first(), second()) if number % 2 else (second(), first())[::-1])
    firsts, seconds_ = zip(*pairs[1:], strict=True)
    low, ratio, high = statistics.quantiles([b / a for a, b in pairs[1:]], n=4)
    return Comparison(statistics.median(firsts), statistics.median(seconds_), low, ratio, high)
