"""The memory that a state takes, and the time that the import takes."""

import functools
import os
import random
import subprocess
import sys
import tempfile
import tracemalloc
from collections.abc import Iterator

import hearts
from benchmarks.timing import Row, clock, compare

_TREE = 50_000
_IMPORT = """
import sys, time
start = time.{clock}()
{statement}
print(time.{clock}() - start)
assert not {{f"hearts.{{tool}}" for tool in ("catalogue", "codec", "search", "svg", "testing")}} & set(sys.modules)
"""


def _bytes_per_state() -> float:
    """Grow a search tree by random descents to the end of the hand, and keep every state."""
    root, rng = hearts.new_game(seed=1, hand_number=4), random.Random(1)
    tree = [root]
    tracemalloc.start()
    while len(tree) < _TREE:
        state = rng.choice(tree)
        while state.phase is hearts.Phase.PLAYING:
            state = state.apply(rng.choice(state.legal_actions()))
            tree.append(state)
    size, _ = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert len(tree[-1].history) == 52
    return size / len(tree)


def _import_seconds(statement: str, cache: str) -> float:
    """In a new process, with the bytecode cached as it is after an install."""
    environment = {**os.environ, "PYTHONPYCACHEPREFIX": cache, "PYTHONDONTWRITEBYTECODE": ""}
    program = _IMPORT.format(statement=statement, clock=clock.__name__)
    return float(subprocess.check_output([sys.executable, "-c", program], env=environment))


def rows(rounds: int) -> Iterator[Row]:
    size = _bytes_per_state()
    yield Row("memory for each kept state", f"{size:.0f} bytes", "at most 600", size <= 600)
    with tempfile.TemporaryDirectory() as cache:
        theirs = functools.partial(_import_seconds, "import attrs", cache)
        found = compare(theirs, functools.partial(_import_seconds, "import hearts", cache), rounds)
        measured = f"{found}: {found.second * 1e3:.1f} against {found.first * 1e3:.1f} ms"
        yield Row("import hearts, over import attrs", measured, "")
