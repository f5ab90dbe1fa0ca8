"""Feeds damaged input to the parsers. Only a `HeartsError` or a value that works may come out.

Hypothesis drives these in the tests. To drive them with atheris:

    python -m tests.fuzz documents|json|cards|notation|lines|typed|words -max_total_time=120
"""

import contextlib
import json
import pathlib
import random
import re
import sys

if __name__ == "__main__":
    import atheris

with atheris.instrument_imports(include=["hearts"]) if __name__ == "__main__" else contextlib.nullcontext():
    from hearts import (
        Action,
        CardSet,
        Event,
        HeartsError,
        ParseError,
        Ruleset,
        ScoreSheet,
        State,
        View,
        Violation,
        codec,
        notation,
        presets,
        rules,
        search,
        svg,
    )
    from hearts.messages import LANGUAGES, Narrator
    from tests.messages import tables

FIXTURES = pathlib.Path(__file__).parent / "codec" / "format1"
KINDS = {"state": State, "view": View, "ruleset": Ruleset}
KINDS |= {"action": Action, "event": Event, "violation": Violation, "sheet": ScoreSheet}
_TEXTS = [
    path.read_text() for path in sorted(FIXTURES.glob("*.json")) if path.name.startswith(("state", "view", "rules"))
]
_TEXTS += [json.dumps(data) for data in json.loads((FIXTURES / "small-documents.json").read_text())[::3]]
_HANDS = [path.read_text("utf-8") for path in sorted(FIXTURES.parent.parent.glob("notation/version1/*.txt"))]
_WORDS = [
    *'0123456789 ,:+-()[]="#\\',
    *["", "-1", "9" * 15, "P0", "P1", "P3", "P9", "QS", "2C", "X1", "nothing", "none", "yes", "no", "left", " to "],
    *[f" {sign} {name}" for name in rules.__all__ for sign in "+-"],
    *presets.ALL,
]
_ODD = [
    None,
    True,
    False,
    0,
    1,
    2,
    3,
    5,
    8,
    -1,
    13,
    53,
    2**53 - 1,
    0.5,
    "",
    "QS",
    "2C",
    "hold",
    [],
    {},
    [[]],
    ["2H"],
    [0],
]


def _exercise(value):
    """Use a value as a program would."""
    rng = random.Random(0)
    if isinstance(value, Ruleset):
        assert value.describe()
    if isinstance(value, View):
        assert svg.table(value)
        value = next(search.samples(value, rng))
    if isinstance(value, State):
        for _ in range(6):
            if not value.is_over:
                value = value.apply(rng.choice(value.legal_actions()))
                assert all(map(str, value.events))
        assert codec.from_data(codec.to_data(value.view(0)), View) == value.view(0)


def _load(text, kind):
    try:
        value = codec.loads(text, kind)
    except HeartsError:
        return "refused"
    assert codec.loads(codec.dumps(value), kind) == value
    _exercise(value)
    return "works"


def _places(data):
    for key in data if isinstance(data, dict) else range(len(data)):
        yield data, key
        if isinstance(data[key], dict | list):
            yield from _places(data[key])


def damage_a_document(recipe):
    """The first byte picks a sample file, and every three after it make one change."""
    data = json.loads(_TEXTS[recipe[0] % len(_TEXTS)] if recipe else "{}")
    kind = KINDS[data.get("kind", "state")]
    for high, low, how in zip(recipe[1::3], recipe[2::3], recipe[3::3], strict=False):
        # A field is picked first, or the many cards of the score sheet would take nearly every change.
        name = list(data)[high % len(data)] if data else None
        places = [(data, name), *(_places(data[name]) if isinstance(data.get(name), dict | list) else ())]
        holder, key = places[(low + 256 * (high // 64)) % len(places)]
        if how < 32:
            holder.pop(key, None) if isinstance(holder, dict) else holder.pop(key)
        elif how < 64 and isinstance(holder, list):
            holder.append(json.loads(json.dumps(holder[key])))
        elif how < 128 and key is not None:
            other, other_key = places[(low + how - 96) % len(places)]
            holder[key] = json.loads(json.dumps(other[other_key]))
        else:
            holder[key] = json.loads(json.dumps(_ODD[how % len(_ODD)]))
    return _load(json.dumps(data), kind)


def read_raw(data):
    return _load(data[1:], list(KINDS.values())[data[0] % len(KINDS)] if data else State)


def read_cards(data):
    try:
        cards = CardSet.parse(data.decode(errors="replace"))
    except HeartsError:
        return
    assert CardSet.parse(str(cards)) == cards


_NARRATORS = [Narrator(tables.NAMES, language=language) for language in LANGUAGES]
_TYPED = (FIXTURES.parent.parent / "messages" / "typed.txt").read_text("utf-8").splitlines()
_TYPED_WORDS = sorted({word for line in _TYPED if line.count(" | ") == 2 for word in line.split(" | ")[1].split()})


def _read_move(first, text):
    narrator, names = _NARRATORS[first % len(_NARRATORS)], list(tables.TABLES)
    view = tables.state_at(names[first // len(_NARRATORS) % len(names)]).view(0)
    try:
        action = narrator.read(text, view)
    except ParseError as error:
        said = narrator.say(error)
    else:
        if view.why_not(action) is None:
            assert narrator.read(narrator.say(action), view) == action
        return "works"
    assert 0 < len(said) < 1000
    return "refused"


def read_typed_text(data):
    """The first byte picks a language and a table, and the rest is what a player types."""
    return _read_move(data[0] if data else 0, data[1:].decode(errors="replace"))


def read_typed_words(recipe):
    """The first byte picks a language and a table, and every two after it a word that players type."""
    numbers = (256 * high + low for high, low in zip(recipe[1::2], recipe[2::2], strict=False))
    return _read_move(recipe[0] if recipe else 0, " ".join(_TYPED_WORDS[each % len(_TYPED_WORDS)] for each in numbers))


def read_notation(data):
    try:
        state = notation.read(data)
    except ParseError as error:
        message = str(error)
    else:
        names = notation.names(data)
        text = notation.write(state, names=names)
        again = notation.read(text)
        assert (again.history, again.results, again.view(0)) == (state.history, state.results, state.view(0))
        assert (notation.write(again, names=names), notation.names(text)) == (text, names)
        assert codec.from_data(codec.to_data(state), State) == state
        _exercise(state)
        return "works"
    assert re.match(r"(Line|Byte) \d+", message), message
    assert len(message) < 450
    return "refused"


def damage_notation(recipe):
    """The first byte picks a sample file, and every four after it change one line or one word."""
    lines = [re.findall(r"\w+|.", line) for line in _HANDS[recipe[0] % len(_HANDS) if recipe else 0].splitlines()]
    for where, word, how, what in zip(recipe[1::4], recipe[2::4], recipe[3::4], recipe[4::4], strict=False):
        here, there = where % len(lines), what % len(lines)
        if how < 32:
            lines[here] = []
        elif how < 64:
            del lines[here + 1 :]
        elif how < 80:
            lines[here], lines[there] = lines[there], lines[here]
        elif how < 112:
            other = _HANDS[word % len(_HANDS)].splitlines()
            lines.insert(here, re.findall(r"\w+|.", other[what % len(other)]))
        else:
            place = word % (len(lines[here]) + 1)
            lines[here][place : place + how % 3] = [_WORDS[what % len(_WORDS)]]
    return read_notation("\n".join(map("".join, lines)))


if __name__ == "__main__":
    targets = {"documents": damage_a_document, "json": read_raw, "cards": read_cards}
    targets |= {"typed": read_typed_text, "words": read_typed_words}
    target = (targets | {"notation": read_notation, "lines": damage_notation})[sys.argv.pop(1)]
    atheris.Setup(sys.argv, lambda data: (target(data), None)[1])
    atheris.Fuzz()
