"""The web table's server, in a thread or as the command."""

import contextlib
import logging.handlers
import re
import socket
import subprocess
import sys
import threading
from pathlib import Path

import uvicorn

from examples.web_table.app import configure

#: Only a failing test waits this long, in seconds.
PATIENCE = 60
COMMAND = [sys.executable, "-m", "examples.web_table"]
ROOT = Path(__file__).parents[3]


@contextlib.contextmanager
def serving(lobby, **options):
    """Serve `lobby` from a thread, and yield its host and port. An exception in the server fails the test."""
    config = configure(lobby, 0, **options)
    config.timeout_graceful_shutdown = 5
    server = uvicorn.Server(config)
    log = logging.handlers.BufferingHandler(capacity=10**6)
    logging.getLogger("uvicorn.error").addHandler(log)
    # The socket listens already, so an early client just waits its turn.
    with socket.create_server(("127.0.0.1", 0)) as listener:
        listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        thread = threading.Thread(target=server.run, args=([listener],), daemon=True)
        thread.start()
        try:
            yield f"127.0.0.1:{listener.getsockname()[1]}"
        finally:
            server.should_exit = True
            thread.join(PATIENCE)
            logging.getLogger("uvicorn.error").removeHandler(log)
    assert [record.exc_info[1] for record in log.buffer if record.exc_info] == []


@contextlib.contextmanager
def running(*arguments, **options):
    """Run the command, and kill it afterwards. Yields the process, with its `address` and `greeting`."""
    command = [*COMMAND, *map(str, arguments)]
    with subprocess.Popen(command, **{"cwd": ROOT} | options, stderr=subprocess.PIPE, text=True) as process:
        try:
            process.greeting = ""
            while not (found := re.search(r"http://(\S+)", process.greeting)):
                line = process.stderr.readline()
                assert line, process.greeting
                process.greeting += line
            process.address = found[1]
            yield process
        finally:
            process.kill()
