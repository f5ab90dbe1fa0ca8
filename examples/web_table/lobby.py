"""The open tables, and the form that opens another."""

import secrets
from dataclasses import dataclass, field

import attrs

from hearts import InvalidRules, Ruleset, catalogue, presets

from . import offered
from .messages import Refused
from .table import Table


def form() -> dict[str, object]:
    """Every rule on offer with its options, and the answers that fill the form in for each preset."""
    named = {each.label: presets.ALL[each.name] for each in catalogue.presets()}
    sized = {f"{count} players": presets.for_players(count) for count in (2, 3, 5, 6, 7, 8)}
    return {
        "entries": [attrs.asdict(entry) for entry in offered.entries()],
        "presets": {
            name: catalogue.answers(ruleset)
            for name, ruleset in (named | sized).items()
            if not offered.problems(ruleset)
        },
    }


@dataclass
class Lobby:
    max_tables: int = 100
    tables: dict[str, Table] = field(default_factory=dict)
    """By id, the least recently visited first."""

    def open(self, ruleset: Ruleset) -> str:
        """Open a table and return its id, which is the invitation. In a full lobby it replaces a deserted one."""
        if problems := offered.problems(ruleset):
            raise InvalidRules(problems)
        if len(self.tables) >= self.max_tables:
            deserted = next((key for key, table in self.tables.items() if not table.clients), None)
            if deserted is None:
                raise Refused("lobby_full", "Every table is in use. Try again later.")
            del self.tables[deserted]
        key = secrets.token_urlsafe(9)
        self.tables[key] = Table(ruleset)
        return key

    def visit(self, key: str) -> Table:
        if key not in self.tables:
            raise Refused("no_such_table", "This table has closed.")
        self.tables[key] = self.tables.pop(key)
        return self.tables[key]
