"""Feeds damaged input to both parsers. Only a `HeartsError` or a value that works may come out.

Hypothesis drives these in the tests. To drive them with atheris:

    python -m tests.fuzz documents|json|cards -max_total_time=120
"""

import contextlib
import json
import pathlib
import random
import sys

if __name__ == "__main__":
    import atheris

with atheris.instrument_imports(include=["hearts"]) if __name__ == "__main__" else contextlib.nullcontext():
    from hearts import Action, CardSet, Event, HeartsError, Ruleset, State, View, Violation, codec, search, svg

FIXTURES = pathlib.Path(__file__).parent / "codec" / "format1"
KINDS = {"state": State, "view": View, "ruleset": Ruleset, "action": Action, "event": Event, "violation": Violation}
_TEXTS = [
    path.read_text() for path in sorted(FIXTURES.glob("*.json")) if path.name.startswith(("state", "view", "rules"))
]
_TEXTS += [json.dumps(data) for data in json.loads((FIXTURES / "small-documents.json").read_text())[::3]]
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


if __name__ == "__main__":
    target = {"documents": damage_a_document, "json": read_raw, "cards": read_cards}[sys.argv.pop(1)]
    atheris.Setup(sys.argv, lambda data: (target(data), None)[1])
    atheris.Fuzz()
