"""Tables that outlive the server."""

import contextlib
import sqlite3
import sys
import time
from pathlib import Path

import pytest

import hearts
from examples.web_table import bots, store
from examples.web_table.lobby import Lobby
from examples.web_table.messages import Act, Join, Refused, Sit, Start
from examples.web_table.store import Store, Unusable
from examples.web_table.table import Client, Table
from hearts import catalogue, codec, presets
from tests.examples.web_table.clients import SHORT, Site
from tests.examples.web_table.servers import running, serving


@pytest.fixture
def file(tmp_path):
    return tmp_path / "tables.db"


def sql(file, script):
    with contextlib.closing(sqlite3.connect(file)) as db:
        db.executescript(script)


def started(table):
    client = Client(lambda frame: None)
    for message in (Join(None), Sit(0, "North"), Start()):
        table.handle(client, message)
    return client


def test_a_table_needs_no_store_and_no_loop():
    table = Table(presets.STANDARD)
    client = started(table)
    table.handle(client, Act(table.step, table.state.legal_actions(0)[0]))
    assert table.state.phase is hearts.Phase.PLAYING


def test_a_killed_server_loses_nothing_that_was_shown(file):
    with running("--port", 0, "--database", file) as process, contextlib.ExitStack() as stack:
        site = Site(process.address, None, stack)
        _, north, east = site.deal(presets.TURBO, bot="beginner")
        for _ in range(9):
            guest = [north, east][north.view().to_act[0]]
            guest.act(guest.view().legal_actions()[-1])
        shown = north.sync()
        process.kill()
    with running("--port", 0, "--database", file) as process, contextlib.ExitStack() as stack:
        site.address, site.stack = process.address, stack
        site.join(east.token)
        back = site.join(north.token)
        assert back.sync() == shown | {"events": []}
        assert back.refusal(type="act", step=0, action={"type": "next_hand"}) == "stale"


@pytest.mark.parametrize("ruleset", presets.ALL.values(), ids=presets.ALL)
def test_a_stored_match_is_the_same_match(file, ruleset):
    lobby = Lobby(store=Store(file))
    key = lobby.open(ruleset)
    client = started(table := lobby.visit(key))
    while table.state.hand_number == 1 and not table.state.is_over:
        table.handle(client, Act(table.step, table.state.legal_actions(0)[0]))
    lobby.store.close()
    again = Lobby(store=Store(file)).visit(key)
    assert (again.state, again.step, again.people) == (table.state, table.step, table.people)


@pytest.fixture
def stored(file, monkeypatch):
    """Writes one of the files that a release has stored."""
    monkeypatch.setattr(store, "KEEP_DAYS", 10**6)
    return lambda version: sql(file, Path(__file__).with_name(f"version{version}.sql").read_text("utf-8"))


def test_a_match_of_version_1_plays_on_and_is_stored_as_version_2(file, stored):
    stored(1)
    sql(file, "DELETE FROM moves WHERE step > 6")
    lobby = Lobby(store=Store(file))
    table, client = lobby.visit("first"), Client(lambda frame: None)
    table.handle(client, Join("north-token"))
    table.handle(client, Act(7, hearts.Play(0, "QH")))
    table.handle(client, Act(9, table.state.legal_actions(0)[0]))
    lobby.store.close()
    again = Lobby(store=Store(file)).visit("first")
    assert (again.state, again.covered_moves) == (table.state, {10: 1})


def test_a_file_of_version_2_opens(file, stored):
    stored(2)
    table, frames = Lobby(store=Store(file)).visit("first"), []
    table.handle(Client(frames.append), Join("east-token"))
    plays = [line["message"] for line in frames[0]["log"] if line["type"] == "card_played" and line["seat"] == 1]
    assert plays[:2] == ["You played the 4 of clubs.", "A bot in your seat played the jack of spades."]


def test_a_file_of_version_1_opens(file, stored):
    stored(1)
    table = Lobby(store=Store(file)).visit("first")
    assert table.seats.names() == ["North", "East", "Bot 3", "Bot 4"]
    assert (table.people[0].token, table.people[1].covered) == ("north-token", True)
    assert (table.bot, table.next_table, table.state.is_over) == ("beginner", "second", True)
    assert table.state.scores == (26, 26, 26, 0)


@pytest.mark.parametrize("bot", ["regular", "expert"])
def test_a_move_that_cannot_be_saved_is_not_played_and_the_match_goes_on(site, monkeypatch, bot):
    monkeypatch.setitem(bots.LEVELS, "expert", bots.LEVELS["regular"])
    table, db = site.open(), site.lobby.store._db
    db.execute("CREATE TRIGGER full BEFORE INSERT ON moves BEGIN SELECT RAISE(FAIL, 'the disk is full'); END")
    north = site.sit(0)
    north.send(type="start", bot=bot)
    assert "the disk is full" in north.read("error")["message"]
    action = table.state.legal_actions(0)[0]
    assert north.refusal(type="act", step=0, action=codec.to_data(action)) == "not_saved"
    assert (table.step, table.state.history) == (0, ())
    db.execute("DROP TRIGGER full")
    while north.read("table")["view"]["to_act"] != [0]:
        pass
    assert north.act(action)["view"]["phase"] == "playing"


def test_a_damaged_table_is_refused_and_spoils_no_other(file):
    lobby = Lobby(store=Store(file))
    keys = [lobby.open(SHORT) for _ in range(3)]
    for key in keys:
        started(lobby.visit(key))
    lobby.store.close()
    sql(file, f"UPDATE moves SET action = '{{' WHERE id = '{keys[0]}'")
    sql(file, f"DELETE FROM moves WHERE id = '{keys[1]}' AND step = 1")
    lobby = Lobby(store=Store(file))
    for key in keys[:2]:
        with pytest.raises(Refused, match="damaged"):
            lobby.visit(key)
    assert lobby.visit(keys[2]).step == 3


@pytest.mark.parametrize(
    ("make", "why"),
    [
        (lambda file: file.write_text("My notes. " * 99), "not a database"),
        (lambda file: sql(file, "CREATE TABLE recipes (name)"), "another program made it"),
        (lambda file: (Store(file).close(), sql(file, "PRAGMA user_version = 3")), "a later release made it"),
    ],
)
def test_a_file_that_is_not_ours_is_left_alone(file, make, why):
    make(file)
    before = file.read_bytes()
    with pytest.raises(Unusable, match=why):
        Store(file)
    assert file.read_bytes() == before


def test_a_path_that_cannot_be_a_file_is_refused(tmp_path):
    for path in (tmp_path, tmp_path / "missing" / "tables.db"):
        with pytest.raises(Unusable, match="Tables cannot be kept in"):
            Store(path)


def test_sqlites_name_for_memory_makes_no_file(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    assert Store(Path(":memory:")).path is None
    assert list(tmp_path.iterdir()) == []


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no such modes")
def test_only_the_server_can_read_the_file(file):
    lobby = Lobby(store=Store(file))
    lobby.open(SHORT)
    assert {path.stat().st_mode & 0o777 for path in file.parent.iterdir()} == {0o600}


def test_old_tables_are_cleared_out_unless_someone_is_there(monkeypatch):
    lobby, now = Lobby(), time.time()
    old, attended, played = (lobby.open(SHORT) for _ in range(3))
    lobby.visit(old).leave(started(lobby.visit(old)))
    started(lobby.visit(attended))
    monkeypatch.setattr(time, "time", lambda: now + 2 * 86400)
    lobby.visit(played).leave(started(lobby.visit(played)))
    monkeypatch.setattr(time, "time", lambda: now + (store.KEEP_DAYS + 1) * 86400)
    lobby.open(SHORT)
    with pytest.raises(Refused, match="closed"):
        lobby.visit(old)
    for name in ("people", "moves"):
        assert set(lobby.store._db.execute(f"SELECT id FROM {name}")) == {(attended,), (played,)}


def test_a_match_that_had_to_leave_memory_comes_back():
    lobby = Lobby(max_tables=1)
    key = lobby.open(SHORT)
    table = lobby.visit(key)
    table.leave(started(table))
    lobby.open(SHORT)
    assert key not in lobby.tables
    assert lobby.visit(key).state == table.state


def test_a_full_lobby_gives_up_only_deserted_tables():
    lobby = Lobby(max_tables=2)
    with serving(lobby) as address, contextlib.ExitStack() as stack:
        site = Site(address, lobby, stack)
        attended = site.open()
        site.join()
        site.open()
        deserted = site.key
        newest = site.open()
        site.join()
        assert site.post(catalogue.answers(SHORT))[0] == 503
        assert list(lobby.tables.values()) == [attended, newest]
        site.key = deserted
        assert site.connect().refusal(type="join", token=None) == "no_such_table"
