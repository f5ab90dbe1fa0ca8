"""Translates what a rule wrote into a violation, a choice or a score line.

Those values store only the finished English sentence, but a catalog is keyed by the template. So this module works the
template out again: it tries a card's name as ``{card}``, a whole number as ``{number}``, and the words for each of a
violation's params as the blank of that name, until it finds a template that is translated.
"""

from __future__ import annotations

import itertools
import re
from collections.abc import Iterator, Mapping

from hearts._base.frozen import NO_PARAMS, Params
from hearts._base.words import as_number
from hearts._language import options
from hearts._language.wording import ENGLISH, Text, Voice
from hearts._model.cards import CARDS, Card, Suit

_CARDS = {f"the {card.name}": card for card in CARDS}
_CARD = re.compile(rf"\b(?:{'|'.join(_CARDS)})\b", re.IGNORECASE | re.ASCII)
_NUMBER = re.compile(r"(?<![\w-])-?[0-9]+\b")
_WRITTEN: Mapping[str, object] = {str(value): value for value in (*CARDS, *Suit)}
# A stored violation may come from anywhere, and each param multiplies the templates to try, so the work is limited.
_LONGEST, _MOST_PLACES, _MOST_TEMPLATES = 1000, 32, 2000


def _templates(english: str) -> Iterator[tuple[str, Mapping[str, object]]]:
    """Each template that could have given `english`, with its values. The most specific comes first."""
    templates: list[tuple[str, dict[str, object]]] = [(english, {})]
    if card := _CARD.search(english):
        blank = "{card:capital}" if card[0][0].isupper() else "{card}"
        templates.append((_CARD.sub(blank, english, count=1), {"card": _CARDS[card[0].lower()]}))
    yield from templates
    for template, values in templates:
        if number := _NUMBER.search(template):
            yield _NUMBER.sub("{number}", template, count=1), {**values, "number": number[0]}


def _original_values(param: int | str) -> list[object]:
    """The values of a `Text` that are stored as `param`. The likeliest comes first."""
    if not isinstance(param, str):
        return [param]
    items = [_WRITTEN.get(word, as_number(word)) for word in param.split(" ")]
    if any(isinstance(item, str) for item in items):
        return [Text(param)]
    # "QS" may also have been that very text.
    return [items, param] if len(items) > 1 else [*items, param] if isinstance(items[0], Card) else items


def _styles(value: object) -> tuple[str, ...]:
    """The styles that the blank for `value` may have had. A single card or suit may have been a list of one."""
    if isinstance(value, Card):
        return "", ":or", ":capital"
    return ("", ":or") if isinstance(value, list | Suit) else ("",)


def _templates_with_params(english: str, params: Params) -> Iterator[tuple[str, Mapping[str, object]]]:
    """Each template that could have given `english` from `params`, with its values.

    Words that match a param may belong to another param, or to the sentence itself. So each place where they occur
    is tried both as a blank and as plain words.
    """
    places: list[tuple[int, int, str, str, object]] = []
    meanings = {name: _original_values(param) for name, param in params.items() if len(str(param)) <= _LONGEST}
    for name, values in meanings.items():
        for value in values:
            for blank in (f"{{{name}{style}}}" for style in _styles(value)):
                if words := ENGLISH.filled(blank, {name: value}):
                    found = re.finditer(rf"(?<!\w){re.escape(words)}(?!\w)", english)
                    places += [(*match.span(), blank, name, value) for match in found]
    places = sorted(places, key=lambda place: place[0])[:_MOST_PLACES]
    everything = {name: values[0] for name, values in meanings.items()}

    def rest(at: int, template: str, values: Mapping[str, object]) -> Iterator[tuple[str, Mapping[str, object]]]:
        for start, end, blank, name, value in places:
            if start >= at:
                yield from rest(end, template + english[at:start] + blank, {**values, name: value})
        yield template + english[at:], values

    return itertools.islice(rest(0, "", everything), _MOST_TEMPLATES)


def translated(english: str, voice: Voice, context: str | None = None, params: Params = NO_PARAMS) -> str:
    """Stored `english` in the language of `voice`, or unchanged if no template for it has a translation."""
    if not voice.catalogs:
        return english
    templates = _templates(english)
    if 0 < len(params) <= _MOST_PLACES and len(english) <= _LONGEST:
        templates = itertools.chain(templates, _templates_with_params(english, params))
    for template, values in templates:
        if (found := voice.translation(template, context, values)) is not None:
            return voice.filled(found, values)
    return english


def option_in_words(option: str, voice: Voice) -> str:
    """What a player sees for `option`. Its message may have a blank, as "{number} to the left" does."""
    words = options.words_for(option, voice)
    return translated(option, voice, "option") if words is option else words
