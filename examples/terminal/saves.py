"""Saved games and rule files on disk."""

import os
import tempfile
from pathlib import Path

from hearts import HeartsError, Ruleset, State, codec

DEFAULT = Path("hearts-save.json")
MOST_BYTES = 16 * 2**20


class SaveError(Exception):
    """A file could not be written or read. The text is fit to show."""


def _read(path: Path) -> bytes:
    try:
        with path.open("rb") as file:
            # One byte over its limit is enough for the codec to refuse a file of any size.
            return file.read(MOST_BYTES + 1)
    except OSError as error:
        raise SaveError(f"Could not read {path}: {error.strerror}.") from error


def load(path: Path) -> State:
    try:
        return codec.loads(_read(path), State)
    except HeartsError as error:
        raise SaveError(f"{path} is damaged, or is not a saved game. {error}") from error


def load_rules(path: Path) -> Ruleset:
    try:
        return codec.loads(_read(path), Ruleset)
    except HeartsError as error:
        raise SaveError(f"{path} does not hold rules that can be played. {error}") from error


def save(state: State, path: Path) -> None:
    """Replace `path` in one step, so that a failure leaves an earlier save whole. Other files are never replaced."""
    try:
        if path.exists():
            load(path)
        with tempfile.TemporaryDirectory(dir=path.parent, prefix=".saving-") as folder:
            draft = Path(folder, "draft")
            with draft.open("w", encoding="utf-8") as file:
                file.write(codec.dumps(state))
                file.flush()
                os.fsync(file.fileno())
            draft.replace(path)
    except SaveError as error:
        raise SaveError(f"Not saved: {path} exists, and is not a saved game. Choose another name.") from error
    except OSError as error:
        raise SaveError(f"Could not save to {path}: {error.strerror}.") from error
    except ValueError as error:
        raise SaveError(f"Could not save to {str(path)!r}: {error}.") from error
