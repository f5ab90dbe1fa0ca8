"""Small pieces of English for messages."""

from __future__ import annotations

import difflib
import re
from collections.abc import Collection, Iterable


class Translatable(str):
    """English that also carries what is needed to translate it. `protocols.Text` is the one kind."""


def gettext_noop(template: str) -> str:
    """Mark `template` for the catalogues, in code that lies below `Text`. A narrator translates it later."""
    return template


def english_only(text: str) -> str:
    """`text` without its template, so that a stored value is the same once it has been through JSON."""
    return str(text) if isinstance(text, Translatable) else text


def listed(items: Iterable[object], last: str = "and") -> str:
    words = [str(item) for item in items]
    if len(words) < 2:
        return "".join(words)
    return f"{', '.join(words[:-1])} {last} {words[-1]}"


def counted(count: int, noun: str) -> str:
    return f"{count} {noun}" if abs(count) == 1 else f"{count} {noun}s"


def clipped(text: str, most: int) -> str:
    """`text` within `most` characters. The middle goes, since advice comes at the end."""
    half = (most - 3) // 2
    return text if len(text) <= most else f"{text[:half]}...{text[-half:]}"


def agreeing(name: str, verb: str) -> str:
    """`verb`, given as it follows "she", in the form that follows `name`. People often call their seat "You"."""
    if name.strip().lower() != "you":
        return verb
    return {"is": "are", "was": "were", "has": "have", "does": "do"}.get(verb, verb.removesuffix("s"))


def _bare(name: str) -> str:
    return re.sub(r"[\s_'\u2019-]+", "", name).lower()


def as_named(text: str, known: Collection[str]) -> str:
    """The one known name that `text` is, but for case, spaces, hyphens and apostrophes. Failing that, `text`."""
    if text in known:
        return text
    bare = _bare(text)
    alike = [name for name in known if _bare(name) == bare]
    return alike[0] if len(alike) == 1 else text


def as_number(text: str) -> int | str:
    """The whole number that `text` spells in digits. Failing that, `text`."""
    return int(text.strip()) if re.fullmatch("[-+]?[0-9]{1,16}", text.strip()) else text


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
