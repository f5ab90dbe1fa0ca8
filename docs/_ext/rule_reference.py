"""Fills in rules.md from the catalogue and the presets, and checks that it lists every code."""

import json
import re
from pathlib import Path

from sphinx.util import logging

import hearts
from hearts import catalogue, presets

logger = logging.getLogger(__name__)

CODE_IN_SOURCE = re.compile(
    r'\b(?:(?:Violation|refusal|Restriction|PassBan|RuleEvent)\(|(?:ScoreItem|Choice)\([^,\n]+,)\s*"(\w+)"'
)
TYPES = {"boolean": "`bool`", "card": "a card", "cards": "cards", "text": "text"}


def table(heading, rows):
    return "\n".join(f"| {' | '.join(row)} |" for row in [heading, ["---"] * len(heading), *rows])


def code(value):
    return f"`{value if isinstance(value, bool | None) else json.dumps(value)}`"


def values(option):
    allowed = [code(choice) for choice in option.choices]
    if option.minimum is not None:
        wide = option.minimum <= -1_000_000
        allowed.append("a whole number" if wide else f"{option.minimum:,} to {option.maximum:,}")
    text = ", ".join(allowed) or TYPES[option.type]
    return f"a list of: {text}" if option.type == "list" else text


def default(option):
    return code(" ".join(option.default) if option.type == "cards" else option.default)


def module(entry):
    yield f"### {entry.name}"
    yield entry.summary
    notes = list(entry.rulings)
    if entry.replaces or entry.required:
        either = " or ".join(f"`{name}`" for name in (entry.name, *entry.replaces))
        only = ("", ", not both", ", and only one")[min(2, len(entry.replaces))]
        notes.append(f"A ruleset {'must' if entry.required else 'may'} hold {either}{only}.")
    yield "\n".join(f"- {note}" for note in notes)
    rows = [
        [f"`{option.name}`", values(option), "required" if option.required else default(option), option.help]
        for option in entry.options
    ]
    if rows:
        yield table(["Option", "Values", "Default", "Meaning"], rows)


def modules():
    section = None
    for entry in catalogue.entries():
        if entry.section != section:
            section = entry.section
            yield f"## {section}"
        yield from module(entry)


def calls(ruleset):
    """Each module as it would be written in Python, without the lesser options that are at their defaults."""
    options = {entry.name: entry.options for entry in catalogue.entries()}
    for answer in catalogue.answers(ruleset):
        arguments = []
        for number, option in enumerate(options[answer["rule"]]):
            value = answer[option.name]
            written = code(" ".join(value) if option.type == "cards" else value).strip("`")
            if option.required or (number == 0 and option.type != "boolean"):
                arguments.append(written)
            elif value != option.default:
                arguments.append(f"{option.name}={written}")
        yield answer["rule"], f"`{answer['rule']}({', '.join(arguments)})`"


def changes(ruleset):
    own, standard = list(calls(ruleset)), list(calls(presets.STANDARD))
    kept = {name for name, _ in own}
    kept |= {name for entry in catalogue.entries() if entry.name in kept for name in entry.replaces}
    added = [call for name, call in own if (name, call) not in standard]
    return ", ".join([*added, *(f"no `{name}`" for name, _ in standard if name not in kept)]) or "none"


def preset_tables():
    yield f"`STANDARD` is {', '.join(call for _, call in calls(presets.STANDARD))}. The others change it."
    named = {name.upper(): ruleset for name, ruleset in presets.ALL.items() if name != "standard"}
    rows = [[f"{{data}}`~hearts.presets.{name}`", changes(ruleset)] for name, ruleset in named.items()]
    rows += [[f"`for_players({count})`", changes(presets.for_players(count))] for count in range(2, 12)]
    yield table(["Preset", "Changes"], rows)


def fill_in(app, docname, source):
    if docname != "rules":
        return
    app.env.note_reread()
    for path in Path(hearts.__file__).parent.rglob("*.py"):
        lines = [line for line in path.read_text(encoding="utf-8").splitlines() if ">>>" not in line]
        for name in CODE_IN_SOURCE.findall("\n".join(lines)):
            if f"| `{name}` |" not in source[0]:
                logger.warning("the code %r, from %s, is in no table", name, path.name, location=docname)
    for marker, blocks in (("modules", modules()), ("presets", preset_tables())):
        source[0] = source[0].replace(f"<!-- generated: {marker} -->", "\n\n".join(blocks))


def setup(app):
    app.connect("source-read", fill_in)
    return {"parallel_read_safe": True}
