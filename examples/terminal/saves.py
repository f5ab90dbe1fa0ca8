"""Saved games on disk."""

import os
import tempfile
from pathlib import Path

from hearts import HeartsError, State, codec

DEFAULT = Path("hearts-save.json")


class SaveError(Exception):
    """A game could not be saved or resumed. The text is fit to show."""


def load(path: Path) -> State:
    try:
        return codec.loads(path.read_bytes(), State)
    except OSError as error:
        raise SaveError(f"Could not read {path}: {error.strerror}.") from error
    except HeartsError as error:
        raise SaveError(f"{path} is damaged, or is not a saved game. {error}") from error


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
