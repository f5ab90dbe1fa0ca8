"""Serve the web table on this machine."""

import argparse

import uvicorn

from .app import configure
from .lobby import Lobby


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m examples.web_table", description=__doc__)
    parser.add_argument("--port", type=int, default=8000, help="0 picks a free one (default: %(default)s)")
    port = parser.parse_args().port
    if not 0 <= port <= 65535:
        parser.error("--port must be from 0 to 65535")
    try:
        uvicorn.Server(configure(Lobby(), port)).run()
    except KeyboardInterrupt:
        print("The tables are closed.")


if __name__ == "__main__":
    main()
