"""The command line."""

import argparse
import io
import sys
from pathlib import Path

from rich.console import Console

import hearts
from examples.bots import BOTS
from examples.terminal import saves
from examples.terminal.game import Game
from hearts import presets
from hearts.messages import LANGUAGES


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m examples.terminal", description="Play Hearts against bots.")
    start = parser.add_mutually_exclusive_group()
    start.add_argument("--preset", choices=presets.ALL, default="standard", help="default: %(default)s")
    start.add_argument("--players", type=int, help="the standard game, fitted to a table of this size")
    start.add_argument("--rules", type=Path, metavar="FILE", help="house rules, as a ruleset in JSON")
    start.add_argument("--resume", nargs="?", const=saves.DEFAULT, type=Path, metavar="FILE", help="continue a save")
    parser.add_argument("--bots", choices=BOTS, default="expert", help="default: %(default)s")
    parser.add_argument("--seed", help="fixes the deals of a new game")
    parser.add_argument("--language", choices=LANGUAGES, default="en", help="default: %(default)s")
    args = parser.parse_args()

    for stream in (sys.stdin, sys.stdout):
        # A stray byte is only a typo, and a terminal without suit symbols can still play.
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="replace")
    try:
        if args.resume:
            state = saves.load(args.resume)
        elif args.rules:
            state = hearts.new_game(saves.load_rules(args.rules), seed=args.seed)
        else:
            ruleset = presets.ALL[args.preset] if args.players is None else presets.for_players(args.players)
            state = hearts.new_game(ruleset, seed=args.seed)
    except (saves.SaveError, hearts.HeartsError) as error:
        sys.exit(str(error))
    console = Console(markup=False, emoji=False, highlight=False)
    Game(state, BOTS[args.bots], console, args.resume or saves.DEFAULT, args.language).run()


if __name__ == "__main__":
    try:
        main()
    except (KeyboardInterrupt, EOFError) as stop:
        print("\nGoodbye.")
        sys.exit(130 if isinstance(stop, KeyboardInterrupt) else 0)
