"""Events and a view's JSON, beside release 0.1.0 on the same matches."""

import contextlib
import functools
import os
import subprocess
import sys
import tempfile
import zipfile
from collections.abc import Callable, Iterator
from pathlib import Path

import hearts
from benchmarks.reading import JOBS
from benchmarks.timing import Row, compare

COMMIT = "54e54dde17d0c36237e2158e44940eb267482cf3"
ROOT = Path(__file__).parent.parent


def _from_history(folder: Path) -> Path | None:
    """Unpack 0.1.0's source into `folder`, if git has it."""
    archive = folder / "release.zip"
    try:
        subprocess.run(["git", "archive", "-o", archive, COMMIT, "src"], cwd=ROOT, check=True, capture_output=True)
    except (OSError, subprocess.CalledProcessError):
        return None
    with zipfile.ZipFile(archive) as files:
        files.extractall(folder)
    return folder / "src"


@contextlib.contextmanager
def _worker(source: Path) -> Iterator[Callable[[str], float]]:
    """A process that times jobs on the package in `source`, and is idle between them."""
    command, environment = [sys.executable, "-m", "benchmarks.reading"], os.environ | {"PYTHONPATH": str(source)}
    pipe = subprocess.PIPE
    with subprocess.Popen(command, cwd=ROOT, env=environment, stdin=pipe, stdout=pipe, text=True) as process:
        assert process.stdin is not None
        assert process.stdout is not None
        asks, answers = process.stdin, process.stdout
        if answers.readline().strip() != str((source / "hearts").resolve()):
            raise AssertionError(f"the package was not imported from {source}")

        def time_job(job: str) -> float:
            print(job, file=asks, flush=True)
            return float(answers.readline())

        yield time_job


def rows(rounds: int, source: Path | None = None) -> Iterator[Row]:
    with tempfile.TemporaryDirectory() as folder:
        source = source or _from_history(Path(folder))
        if source is None:
            yield Row("beside 0.1.0", "Skipped: git has no 0.1.0 here. Give --released.", "")
            return
        with _worker(source.resolve()) as released, _worker(Path(hearts.__file__).resolve().parents[1]) as current:
            for job in JOBS:
                found = compare(functools.partial(released, job), functools.partial(current, job), rounds)
                measured = f"{found}: {found.second * 1e6:.1f} against {found.first * 1e6:.1f} us"
                yield Row(f"{job}, over 0.1.0's time", measured, "at most 1/3", found.ratio <= 1 / 3)
