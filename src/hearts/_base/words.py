"""Small pieces of English for messages."""

from __future__ import annotations

import difflib
from collections.abc import Iterable


def listed(items: Iterable[object], last: str = "and") -> str:
    words = [str(item) for item in items]
    if len(words) < 2:
        return "".join(words)
    return f"{', '.join(words[:-1])} {last} {words[-1]}"


def counted(count: int, noun: str) -> str:
    return f"{count} {noun}" if abs(count) == 1 else f"{count} {noun}s"


def quoted(text: str) -> str:
    """Quote input in an error, however long or unprintable it is."""
    return repr(text if len(text) <= 40 else text[:40] + "...")


def suggestion(word: str, known: Iterable[str]) -> str:
    """A sentence that offers the nearest known name, or else all of them."""
    names = {name.lower(): name for name in known}
    nearest = difflib.get_close_matches(word[:80].lower(), names, n=1)
    if nearest:
        return f"Did you mean {names[nearest[0]]!r}?"
    return f"Expected {listed(map(repr, names.values()), 'or')}." if names else "None is expected here."
