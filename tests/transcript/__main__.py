"""Play the same games here and on another source tree, and show the first difference."""

import argparse
import itertools
import json
import os
import subprocess
import sys
import traceback
from pathlib import Path

import hearts
from tests.transcript import digests
from tests.transcript.notes import Note

NOTHING = Note("end", -1, "nothing more", None)
ROOT = Path(__file__).resolve().parents[2]
HERE = Path(hearts.__file__).resolve().parent


def transcript(number, options):
    """A game's notes. A crash is the last of them."""
    notes, observer = [], digests.observer_for(options.release, number)
    try:
        for note in observer.game(options.attention):
            notes.append(note._replace(answer=observer.values.lasting(note.answer)) if options.lasting else note)
    except Exception:
        notes.append(Note("crash", notes[-1].moves if notes else 0, "a crash", traceback.format_exc()))
    return notes


def narrowed(ours, theirs, path=""):
    """The path to the first part in which two answers differ, and that part of each."""
    parts = []
    if isinstance(ours, dict) and isinstance(theirs, dict) and list(ours) == list(theirs):
        parts = [(f".{key}", ours[key], theirs[key]) for key in ours]
    elif isinstance(ours, list) and isinstance(theirs, list) and len(ours) == len(theirs):
        parts = [(f"[{index}]", *pair) for index, pair in enumerate(zip(ours, theirs, strict=True))]
    for step, one, other in parts:
        if json.dumps(one) != json.dumps(other):
            return narrowed(one, other, path + step)
    return path, ours, theirs


def difference(ours, theirs):
    """The first difference between two transcripts of a game, in words. A crash counts even if both have it."""
    for index, (one, other) in enumerate(itertools.zip_longest(ours, theirs, fillvalue=NOTHING)):
        if json.dumps(one) == json.dumps(other) and one.kind != "crash":
            continue
        lines = [f"after {other.moves} moves, in {other.kind}: {other.question}"]
        if one[:3] == other[:3] and one.kind != "crash":
            path, here, there = narrowed(one.answer, other.answer)
            lines += [f"at:    {path or 'the whole answer'}", f"here:  {here!r}", f"there: {there!r}"]
        else:
            lines += [f"here:  {one.question}: {one.answer}", f"there: {other.question}: {other.answer}"]
        if index:
            lines.append(f"rules: {json.dumps(theirs[0].answer['rules'])}")
        return "\n".join(lines)
    return None


def compare(source, numbers, options):
    command = [sys.executable, "-m", "tests.transcript", "--print", f"--attention={options.attention}"]
    command += [f"--first={options.first}", f"--games={options.games}", *["--lasting"] * options.lasting]
    command.append(f"--release={options.release}")
    environment = os.environ | {"PYTHONPATH": str(source)}
    with subprocess.Popen(command, cwd=ROOT, env=environment, stdout=subprocess.PIPE) as other:
        try:
            there = Path(json.loads(other.stdout.readline() or '""'))
            if there != source / "hearts" or there == HERE:
                sys.exit(f"{source} must hold another copy of the package hearts.")
            print(f"here:  {HERE}\nthere: {there}", flush=True)
            count = 0
            for number in numbers:
                ours = transcript(number, options)
                if found := difference(ours, [Note(*note) for note in json.loads(other.stdout.readline())]):
                    sys.exit(f"Game {number} differs {found}")
                count += len(ours)
        finally:
            other.kill()
    print(f"{len(numbers)} games agree, in {count:,} notes.")


def main():
    parser = argparse.ArgumentParser(prog="python -m tests.transcript", description=__doc__)
    task = parser.add_mutually_exclusive_group(required=True)
    task.add_argument("--against", type=Path, metavar="SRC", help="the folder that holds the other copy of hearts")
    task.add_argument("--print", action="store_true", help="print this copy's path, then a line of JSON for each game")
    task.add_argument("--write-digests", action="store_true", help="write the digests, with the release on PYTHONPATH")
    parser.add_argument("--release", choices=digests.RELEASES, default="0.2.0", help="whose games (%(default)s)")
    parser.add_argument("--games", type=int, default=200, help="how many games to play (%(default)s)")
    parser.add_argument("--first", type=int, default=0, help="the number of the first game (%(default)s)")
    parser.add_argument("--attention", type=float, default=0.15, help="the share of plays to look at closely")
    parser.add_argument("--lasting", action="store_true", help="ignore English, and params and fields added since")
    options = parser.parse_args()
    numbers = range(options.first, options.first + options.games)
    if options.against:
        compare(options.against.resolve(), numbers, options)
    elif options.print:
        print(json.dumps(str(HERE)), flush=True)
        for number in numbers:
            print(json.dumps(transcript(number, options)), flush=True)
    elif hearts.__version__ == options.release and HERE != ROOT / "src/hearts":
        digests.write(options.release)
    else:
        parser.error(f"put the source of release {options.release} on PYTHONPATH, in place of {HERE.parent}")


if __name__ == "__main__":
    main()
