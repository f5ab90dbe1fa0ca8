"""A game's notes, boiled down to one line."""

import hashlib
import json
from pathlib import Path

from tests.transcript.notes import Observer

# Each release's file of digests, and how many games it holds.
RELEASES = {"0.1.0": ("digests.txt", 120), "0.2.0": ("family_digests.txt", 150)}
ATTENTION = 0.02


def observer_for(release, number):
    if release == "0.1.0":
        return Observer(number)
    # It is imported late, since it uses names that 0.1.0 lacks.
    from tests.transcript.family_notes import FamilyObserver

    return FamilyObserver(number)


def digests_of(release, number):
    """For each kind of note, a digest of what no later release may change."""
    observer = observer_for(release, number)
    hashes = {kind: hashlib.sha256() for kind in observer.kinds}
    for note in observer.game(ATTENTION):
        answer = observer.values.lasting(note.answer)
        hashes[note.kind].update(json.dumps([note.moves, note.question, answer]).encode())
    return {kind: each.hexdigest()[:8] for kind, each in hashes.items()}


def write(release):
    name, count = RELEASES[release]
    games = [digests_of(release, number) for number in range(count)]
    rows = [("game", *games[0]), *((str(number), *game.values()) for number, game in enumerate(games))]
    Path(__file__).with_name(name).write_text("".join(" ".join(f"{c:8}" for c in row).rstrip() + "\n" for row in rows))


def read(release):
    name, _ = RELEASES[release]
    (_, *kinds), *rows = map(str.split, Path(__file__).with_name(name).read_text().splitlines())
    return {int(number): dict(zip(kinds, cells, strict=True)) for number, *cells in rows}
