"""The tables in SQLite: a row for each table, each person and each move.

The file holds every hand and every seat's token, so only the server may read it.
"""

import contextlib
import sqlite3
import time
import weakref
from collections.abc import Container, Iterator, Mapping
from dataclasses import dataclass, field
from pathlib import Path

from hearts import Action, HeartsError, Ruleset, State, codec

from .messages import Refused
from .seats import Person

KEEP_DAYS = 14
APPLICATION_ID = int.from_bytes(b"Hrts", "big")
VERSION = 2
SCHEMA = f"""
BEGIN;
CREATE TABLE tables (
    id TEXT PRIMARY KEY, ruleset TEXT NOT NULL, used REAL NOT NULL, deal TEXT, bot TEXT, next_table TEXT
);
CREATE TABLE people (
    id TEXT NOT NULL REFERENCES tables ON DELETE CASCADE, seat INTEGER NOT NULL,
    name TEXT NOT NULL, token TEXT NOT NULL, covered INTEGER NOT NULL, PRIMARY KEY (id, seat)
) WITHOUT ROWID;
CREATE TABLE moves (
    id TEXT NOT NULL REFERENCES tables ON DELETE CASCADE, step INTEGER NOT NULL,
    action TEXT NOT NULL, covered_seat INTEGER, PRIMARY KEY (id, step)
) WITHOUT ROWID;
PRAGMA application_id = {APPLICATION_ID};
PRAGMA user_version = {VERSION};
COMMIT;
"""
FROM_VERSION_1 = "BEGIN; ALTER TABLE moves ADD COLUMN covered_seat INTEGER; PRAGMA user_version = 2; COMMIT;"


class Unusable(Exception):
    """The file cannot keep tables. It has been left as it was."""


@dataclass(frozen=True)
class Saved:
    ruleset: Ruleset
    people: dict[int, Person]
    deal: State | None
    bot: str | None
    moves: list[Action]
    next_table: str | None
    covered_moves: dict[int, int] = field(default_factory=dict)
    """The steps at which a bot moved for a person, each with that person's seat."""


class Store:
    """Each method has committed by the time it returns, or raises Refused. With no path, it is in memory."""

    def __init__(self, path: Path | None = None) -> None:
        self.path = path = None if str(path) == ":memory:" else path
        try:
            if path and not path.exists():
                path.touch(0o600)
            # One thread at a time uses it, but not always the one that opened it.
            self._db = sqlite3.connect(path or ":memory:", timeout=0, check_same_thread=False)
            self.close = weakref.finalize(self, self._db.close)
            self._prepare()
        except (OSError, sqlite3.Error) as error:
            why = "another server is using it" if "locked" in str(error) else getattr(error, "strerror", error)
            raise Unusable(f"Tables cannot be kept in {path}: {why}.") from None

    def _prepare(self) -> None:
        # Two servers on one file would each play its tables their own way.
        self._db.execute("PRAGMA locking_mode = EXCLUSIVE")
        found = self._db.execute("SELECT * FROM pragma_application_id, pragma_user_version").fetchone()
        if found == (0, 0) and not self._db.execute("SELECT 1 FROM sqlite_master").fetchone():
            self._db.executescript(SCHEMA)
        elif found == (APPLICATION_ID, 1):
            self._db.executescript(FROM_VERSION_1)
        elif found != (APPLICATION_ID, VERSION):
            raise sqlite3.DatabaseError(
                f"{'a later release' if found[0] == APPLICATION_ID else 'another program'} made it"
            )
        self._db.executescript("PRAGMA journal_mode = WAL; PRAGMA foreign_keys = ON; BEGIN IMMEDIATE; COMMIT;")

    @contextlib.contextmanager
    def _transaction(self) -> Iterator[sqlite3.Connection]:
        try:
            with self._db:
                yield self._db
        except sqlite3.Error as error:
            raise Refused("not_saved", f"The server cannot save the table. Try again. ({error})") from None

    def _write(self, key: str, statement: str, *values: object) -> None:
        """In `statement`, ?1 is the table's id."""
        with self._transaction() as db:
            db.execute(statement, (key, *values))
            db.execute("UPDATE tables SET used = ? WHERE id = ?", (time.time(), key))

    def add(self, key: str, ruleset: Ruleset) -> None:
        self._write(key, "INSERT INTO tables (id, ruleset, used) VALUES (?1, ?2, 0)", codec.dumps(ruleset))

    def seat(self, key: str, seat: int, person: Person) -> None:
        self._write(
            key, "REPLACE INTO people VALUES (?1, ?2, ?3, ?4, ?5)", seat, person.name, person.token, person.covered
        )

    def reseat(self, key: str, people: Mapping[int, Person]) -> None:
        """Replace everyone at the table."""
        rows = [(key, seat, person.name, person.token, person.covered) for seat, person in people.items()]
        with self._transaction() as db:
            db.execute("DELETE FROM people WHERE id = ?", (key,))
            db.executemany("INSERT INTO people VALUES (?, ?, ?, ?, ?)", rows)
            db.execute("UPDATE tables SET used = ? WHERE id = ?", (time.time(), key))

    def deal(self, key: str, state: State, bot: str) -> None:
        """The first state holds the seed, so it and the moves give every later one."""
        self._write(key, "UPDATE tables SET deal = ?2, bot = ?3 WHERE id = ?1", codec.dumps(state), bot)

    def move(self, key: str, step: int, action: Action, covered_seat: int | None = None) -> None:
        self._write(key, "INSERT INTO moves VALUES (?1, ?2, ?3, ?4)", step, codec.dumps(action), covered_seat)

    def link(self, key: str, next_table: str) -> None:
        self._write(key, "UPDATE tables SET next_table = ?2 WHERE id = ?1", next_table)

    def remove(self, key: str) -> None:
        self._write(key, "DELETE FROM tables WHERE id = ?1")

    def clear_out(self, in_use: Container[str]) -> list[str]:
        """Remove the tables at which nothing has happened for `KEEP_DAYS`, and return their ids."""
        with self._transaction() as db:
            rows = db.execute("SELECT id FROM tables WHERE used < ?", (time.time() - KEEP_DAYS * 86400,))
            old = [key for (key,) in rows if key not in in_use]
            db.executemany("DELETE FROM tables WHERE id = ?", [(key,) for key in old])
        return old

    def load(self, key: str) -> Saved | None:
        """:raises HeartsError: if a row is damaged."""
        with self._transaction() as db:
            row = db.execute("SELECT ruleset, deal, bot, next_table FROM tables WHERE id = ?", (key,)).fetchone()
            people = db.execute("SELECT seat, name, token, covered FROM people WHERE id = ?", (key,)).fetchall()
            moves = db.execute(
                "SELECT step, action, covered_seat FROM moves WHERE id = ? ORDER BY step", (key,)
            ).fetchall()
        if row is None:
            return None
        if moves and moves[-1][0] != len(moves) - 1:
            raise HeartsError("A move is missing.")
        ruleset, deal, bot, next_table = row
        return Saved(
            codec.loads(ruleset, Ruleset),
            {seat: Person(name, token, bool(covered)) for seat, name, token, covered in people},
            None if deal is None else codec.loads(deal, State),
            bot,
            [codec.loads(action, Action) for _, action, _ in moves],
            next_table,
            {step: seat for step, _, seat in moves if seat is not None},
        )
