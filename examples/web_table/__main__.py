"""Serve the web table."""

import argparse
import sys
from pathlib import Path

import uvicorn

from .app import configure
from .lobby import Lobby
from .store import Store, Unusable


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m examples.web_table", description=__doc__)
    parser.add_argument("--port", type=int, default=8000, help="0 picks a free one (default: %(default)s)")
    parser.add_argument(
        "--database",
        type=Path,
        metavar="FILE",
        help="the SQLite file that keeps the tables (default: web-table-PORT.db, or none with --port 0)",
    )
    parser.add_argument(
        "--host", default="127.0.0.1", help="0.0.0.0 lets other machines in (default: %(default)s, this one only)"
    )
    parser.add_argument(
        "--allow-host",
        action="append",
        default=[],
        metavar="NAME",
        help="a name by which players reach this server, such as a proxy's. May be repeated",
    )
    options = parser.parse_args()
    if not 0 <= options.port <= 65535:
        parser.error("--port must be from 0 to 65535")
    try:
        store = Store(options.database) if options.database else _default_store(options.port)
    except Unusable as error:
        parser.error(str(error))
    where = f"in {store.path}" if store.path else "only until the server stops. Give --database to keep them longer"
    print(f"Tables are kept {where}.", file=sys.stderr)
    try:
        uvicorn.Server(configure(Lobby(store=store), options.port, options.host, options.allow_host)).run()
    except KeyboardInterrupt:
        print("The server has stopped.")
    finally:
        store.close()


def _default_store(port: int) -> Store:
    """A file for each port, so that two servers can run in one folder. A free port has no link to come back to."""
    try:
        return Store(Path(f"web-table-{port}.db") if port else None)
    except Unusable as error:
        print(error, file=sys.stderr)
        return Store()


if __name__ == "__main__":
    main()
