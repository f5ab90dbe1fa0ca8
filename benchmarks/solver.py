"""The solver's reach, speed and memory, on standard endings reached by `regular`, with the cost of every legal card.

`python -m benchmarks --only solver` takes seconds. The full sample takes minutes, and far longer in the pure build:

    python -m benchmarks.solver --endings 40 --tricks 8 9 10 13
"""

import argparse
import math
import random
import statistics
import sys
from collections.abc import Hashable, Iterator

import hearts
from benchmarks.timing import Row, clock
from hearts import Action, Phase, State, analysis, bots, search
from hearts._inference.budget import Budget, OverBudgetError
from hearts._match.state import parts
from hearts._solver.solve import BUDGET, solution_for

#: By the number of tricks, the share that should be solved within the default budget.
REACH = {8: 0.95, 9: 0.75}
MEGABYTES = 300


def ending(seed: int, tricks: int) -> State:
    state, rng = hearts.new_game(seed=seed, hand_number=1 + seed % 4), random.Random(seed)
    while state.phase is not Phase.PLAYING or len(state.tricks) < 13 - tricks:
        state = state.apply(bots.regular(state.view(state.to_act[0]), rng))
    return state


def _cost(state: State, seat: int) -> float:
    """Of a hand that has been played out."""
    if state.phase is Phase.CHOOSING:
        state = state.apply(state.legal_actions()[0])
    points = state.results[-1].points
    return (4 * points[seat] - sum(points)) / 3


def _alpha_beta(
    state: State, seat: int, alpha: float, beta: float, table: dict[Hashable, tuple[float, float]]
) -> float:
    """What a user would write: alpha-beta on `apply`, with a transposition table at the start of each trick."""
    if state.phase is not Phase.PLAYING:
        return _cost(state, seat)
    key = None if state.trick else search.position_key(state)
    least, most = table.get(key, (-math.inf, math.inf))
    if least >= beta or least == most:
        return least
    if most <= alpha:
        return most
    alpha, beta = max(alpha, least), min(beta, most)
    is_ours = state.to_act[0] == seat
    best = math.inf if is_ours else -math.inf
    for action in state.legal_actions():
        if is_ours:
            best = min(best, _alpha_beta(state.apply(action), seat, alpha, min(beta, best), table))
        else:
            best = max(best, _alpha_beta(state.apply(action), seat, max(alpha, best), beta, table))
        if best <= alpha if is_ours else best >= beta:
            break
    if key is not None:
        table[key] = (best if best > alpha else least, best if best < beta else most)
    return best


def plain_costs(state: State) -> dict[Action, float]:
    table: dict[Hashable, tuple[float, float]] = {}
    seat = state.to_act[0]
    return {each: _alpha_beta(state.apply(each), seat, -math.inf, math.inf, table) for each in state.legal_actions()}


def speed(endings: int) -> Row:
    times = []
    analysis.solve(ending(0, 2))  # What is worked out once for a ruleset is not timed.
    for seed in range(endings):
        state, start = ending(seed, 5), clock()
        expected, middle = plain_costs(state), clock()
        solution, end = analysis.solve(state), clock()
        if solution.costs != expected:
            raise AssertionError(f"the solver and the plain search disagree on ending {seed}")
        times.append((middle - start, end - middle))
    plain, ours = map(sum, zip(*times, strict=True))
    median, target = statistics.median(slow / fast for slow, fast in times), 100 if hearts.COMPILED else 10
    measured = f"{plain / ours:.0f}x over {endings} (median {median:.0f}x); {1000 * ours / endings:.1f} ms each"
    return Row("solve at 5 tricks, over plain alpha-beta", measured, f"{target}x", plain / ours >= target)


def _positions(state: State) -> float:
    """How many it takes to solve `state`, or infinity if that is past the default budget."""
    budget, seat = Budget(BUDGET), state.to_act[0]
    try:
        solution = solution_for(*parts(state), budget)
    except OverBudgetError:
        return math.inf
    for action in solution.line:
        state = state.apply(action)
    if _cost(state, seat) != min(solution.costs.values()):
        raise AssertionError("a solution's line does not come to its cost")
    return budget.spent


def reach(tricks: int, endings: int) -> Row:
    states, start = [ending(seed, tricks) for seed in range(endings)], clock()
    positions = [_positions(state) for state in states]
    solved, seconds = sum(count < math.inf for count in positions), (clock() - start) / endings
    measured = f"{solved} of {endings}; median {statistics.median(positions):,.0f} positions; {seconds:.2f} s each"
    if tricks not in REACH:
        return Row(f"solved at {tricks} tricks", measured, "")
    return Row(f"solved at {tricks} tricks", measured, f"{REACH[tricks]:.0%}", solved >= REACH[tricks] * endings)


def memory() -> Iterator[Row]:
    """The whole process's peak so far, where the system reports it."""
    if sys.platform != "win32":
        import resource

        peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / (1e6 if sys.platform == "darwin" else 1e3)
        yield Row("peak memory of the process", f"{peak:.0f} MB", f"{MEGABYTES} MB", peak <= MEGABYTES)


def rows(rounds: int) -> Iterator[Row]:
    yield speed(rounds)
    yield reach(6, rounds)


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.solver", description=(__doc__ or "").split("\n")[0])
    parser.add_argument("--endings", type=int, default=3, help="how many endings of each length")
    parser.add_argument("--tricks", type=int, nargs="*", default=[6], choices=range(1, 14), help="the lengths to solve")
    arguments = parser.parse_args()
    if arguments.endings < 1:
        parser.error("--endings must be at least 1")

    def show(row: Row) -> None:
        verdict = {True: "met", False: "SHORT", None: ""}[row.met]
        print(f"{row.what:<44}{row.measured:<52}{row.target:<15}{verdict}".rstrip(), flush=True)

    print(f"{'Compiled' if hearts.COMPILED else 'Pure'} build, with a budget of {BUDGET:,} positions")
    show(speed(arguments.endings))
    for tricks in arguments.tricks:
        show(reach(tricks, arguments.endings))
    for row in memory():
        show(row)


if __name__ == "__main__":
    main()
