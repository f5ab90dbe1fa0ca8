"""The expert of another release as an opponent. It runs in a process of its own, which is this file as a script.

Each line to it is a seed and a view as JSON. Each answer is the processor time that the expert took, and its action.
"""

import json
import os
import random
import subprocess
import sys
import time
from pathlib import Path

import hearts
from hearts import Action, View, bots, codec


class ReleaseError(Exception):
    """The other release could not be run."""


class OtherRelease:
    """A bot. `source` is the folder that holds that release's `hearts` package, built or not."""

    def __init__(self, source: Path) -> None:
        if not (source / "hearts" / "bots.py").is_file():
            raise ReleaseError(f"{source} has no hearts/bots.py. Give the src folder of a release that has bots.")
        self._source = source
        self._process = subprocess.Popen(
            [sys.executable, "-m", Path(__file__).stem],
            cwd=source,
            env={**os.environ, "PYTHONPATH": str(Path(__file__).absolute().parent)},
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            encoding="utf-8",
        )
        self.is_compiled = self._answer() == "True"
        self.seconds = 0.0

    def _answer(self) -> str:
        assert self._process.stdout is not None
        if not (line := self._process.stdout.readline()):
            raise ReleaseError(f"The release in {self._source} stopped without an answer.")
        return line.strip()

    def __call__(self, view: View, rng: random.Random) -> Action:
        print(rng.getrandbits(64), json.dumps(codec.to_data(view)), file=self._process.stdin, flush=True)
        seconds, action = self._answer().split(" ", 1)
        self.seconds += float(seconds)
        return codec.loads(action, Action)

    def close(self) -> None:
        self._process.communicate()


def answer_each_view() -> None:
    print(hearts.COMPILED, flush=True)
    for line in sys.stdin:
        seed, text = line.split(" ", 1)
        view, rng = codec.loads(text, View), random.Random(int(seed))
        began = time.process_time()
        action = bots.expert(view, rng)
        print(time.process_time() - began, json.dumps(codec.to_data(action)), flush=True)


if __name__ == "__main__":
    answer_each_view()
