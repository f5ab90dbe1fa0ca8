"""A game's notes, boiled down to one line."""

import hashlib
import json
from pathlib import Path

from tests.transcript.notes import KINDS, notes_of
from tests.transcript.values import lasting

FILE = Path(__file__).with_name("digests.txt")
GAMES = 120
ATTENTION = 0.02


def digests_of(number):
    """For each kind of note, a digest of what no release may change."""
    hashes = {kind: hashlib.sha256() for kind in KINDS}
    for note in notes_of(number, ATTENTION):
        hashes[note.kind].update(json.dumps([note.moves, note.question, lasting(note.answer)]).encode())
    return {kind: each.hexdigest()[:8] for kind, each in hashes.items()}


def write():
    rows = [("game", *KINDS), *((str(number), *digests_of(number).values()) for number in range(GAMES))]
    FILE.write_text("".join(" ".join(f"{cell:8}" for cell in row).rstrip() + "\n" for row in rows))


def read():
    (_, *kinds), *rows = map(str.split, FILE.read_text().splitlines())
    return {int(number): dict(zip(kinds, cells, strict=True)) for number, *cells in rows}
