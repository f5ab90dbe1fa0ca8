"""Translates what a rule wrote into a violation, a choice or a score line.

Those values keep only their English, which is the same after a trip through JSON. As everywhere in gettext, the English
is the key. A card's name in it may stand for ``{card}``, and a whole number for ``{number}``.
"""

from __future__ import annotations

import re
from collections.abc import Iterator

from hearts._model.cards import CARDS
from hearts._model.wording import Voice

_CARDS = {f"the {card.name}": card for card in CARDS}
_CARD = re.compile(rf"\b(?:{'|'.join(_CARDS)})\b", re.IGNORECASE | re.ASCII)
_NUMBER = re.compile(r"(?<![\w-])-?[0-9]+\b")


def _readings(english: str) -> Iterator[tuple[str, dict[str, object]]]:
    """Each template that could have given `english`, with its values. The most specific comes first."""
    readings: list[tuple[str, dict[str, object]]] = [(english, {})]
    if card := _CARD.search(english):
        blank = "{card:capital}" if card[0][0].isupper() else "{card}"
        readings.append((_CARD.sub(blank, english, count=1), {"card": _CARDS[card[0].lower()]}))
    yield from readings
    for template, values in readings:
        if number := _NUMBER.search(template):
            yield _NUMBER.sub("{number}", template, count=1), {**values, "number": number[0]}


def translated(english: str, voice: Voice, context: str | None = None) -> str:
    for template, values in _readings(english) if voice.catalogs else ():
        if (found := voice.translation(template, context, values)) is not None:
            return voice.filled(found, values)
    return english
