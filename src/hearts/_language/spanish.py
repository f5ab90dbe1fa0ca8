"""Changes Spanish "y" to "e" and "o" to "u". That depends on the next word, so a gettext message cannot do it."""

from __future__ import annotations

import re

_OPENING = "[\"'«“¿¡(]*"
#: Each conjunction, what it becomes, and before what. "Hielo" starts with a glide, and 8 and 11 are "ocho" and "once".
_CHANGES = [
    (re.compile(r"(?<!\w)y $"), "e ", re.compile(rf"{_OPENING}h?(?:í|i(?![aeouáéóú]))", re.IGNORECASE)),
    (re.compile(r"(?<!\w)o $"), "u ", re.compile(rf"{_OPENING}(?:h?[oó]|8|11(?:[0-9]{{3}})*(?![0-9]))", re.IGNORECASE)),
]


def with_conjunction_for(text: str, following: str) -> str:
    """`text`, with a final "y" or "o" as it is written before `following`: "Ana e Inés", "Ana u Óscar"."""
    for conjunction, changed, sound in _CHANGES:
        if sound.match(following):
            return conjunction.sub(changed, text)
    return text
