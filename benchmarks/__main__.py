"""Run the benchmarks: `python -m benchmarks`. They fail on a wrong answer, and never on a slow one."""

import argparse
import importlib
import platform

import hearts
from benchmarks.timing import clock

GROUPS = ("openspiel", "encoding", "server", "presets", "footprint", "long_match", "extremes", "solver")


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks", description=__doc__)
    parser.add_argument("--only", choices=GROUPS, help="run one group")
    parser.add_argument("--rounds", type=int, default=21, help="how many times to time each pair (at least 2)")
    arguments = parser.parse_args()
    if arguments.rounds < 2:
        parser.error("--rounds must be at least 2")

    print(
        f"{'Compiled' if hearts.COMPILED else 'Pure'} build, Python {platform.python_version()}, {platform.machine()}"
    )
    print(f"Each ratio is the median over the rounds, with its quartiles. The clock is {clock.__name__}.")
    for group in [arguments.only] if arguments.only else GROUPS:
        try:
            module = importlib.import_module(f"benchmarks.{group}")
        except ModuleNotFoundError as error:
            parser.exit(1, f"{error}. Install the benchmarks' packages with: pip install '.[bench]'\n")
        for row in module.rows(arguments.rounds):
            verdict = {True: "met", False: "SHORT", None: ""}[row.met]
            print(f"{row.what:<44}{row.measured:<52}{row.target:<15}{verdict}".rstrip())


main()
