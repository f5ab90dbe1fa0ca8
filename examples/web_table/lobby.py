"""The tables that are in use. The rest wait in the store until someone follows their link."""

import secrets
from collections.abc import Mapping
from dataclasses import dataclass, field

from hearts import HeartsError, Ruleset

from .forms import form as form  # Programs import it from here too.
from .messages import Refused
from .seats import Person
from .store import Store
from .table import Table


@dataclass
class Lobby:
    max_tables: int = 100
    """How many are held in memory."""
    tables: dict[str, Table] = field(default_factory=dict)
    """By id, the least recently visited first."""
    store: Store = field(default_factory=Store)

    def __post_init__(self) -> None:
        self._clear_out()

    def open(self, ruleset: Ruleset, people: Mapping[int, Person] | None = None) -> str:
        """Open a table and return its id, which is the invitation."""
        self._clear_out()
        self._make_room()
        key = secrets.token_urlsafe(9)
        self.store.add(key, ruleset)
        table = Table(ruleset, self.store, key, self.open)
        for seat, person in (people or {}).items():
            table.place(seat, person)
        self.tables[key] = table
        return key

    def visit(self, key: str) -> Table:
        table = self.tables.pop(key, None) or self._load(key)
        self.tables[key] = table
        return table

    def _load(self, key: str) -> Table:
        try:
            if (saved := self.store.load(key)) is None:
                raise Refused("no_such_table", "This table has closed.")
            table = Table(saved.ruleset, self.store, key, self.open)
            table.restore(saved)
        except HeartsError:
            # The library's reason could name a hidden card.
            raise Refused("damaged", "This table's record is damaged, so it cannot be played on.") from None
        self._make_room()
        return table

    def _make_room(self) -> None:
        """Put a deserted table away if memory is full. One at which nobody ever sat is not kept."""
        if len(self.tables) < self.max_tables:
            return
        deserted = next((key for key, table in self.tables.items() if not table.clients), None)
        if deserted is None:
            raise Refused("lobby_full", "Every table is in use. Try again later.")
        if not self.tables[deserted].people:
            self.store.remove(deserted)
        del self.tables[deserted]

    def _clear_out(self) -> None:
        for key in self.store.clear_out({key for key, table in self.tables.items() if table.clients}):
            self.tables.pop(key, None)
