"""The web table's routes, its guard and its command."""

import json
import os
import signal
import socket
import subprocess
import sys

import pytest
from websockets.exceptions import InvalidStatus

from hearts import catalogue, presets
from tests.examples.web_table.clients import SHORT, Site
from tests.examples.web_table.servers import COMMAND, PATIENCE, ROOT, running, serving


def test_every_preset_in_the_form_opens_a_table(site):
    form = site.request("/api/form")[1]
    opened = {site.lobby.tables[site.post(answers)[1]["id"]].ruleset for answers in form["presets"].values()}
    assert opened == {*presets.ALL.values(), *map(presets.for_players, range(2, 12))}
    assert {"Old Style", "Black Maria", "5 players"} <= set(form["presets"])
    for game in form["games"]:
        assert catalogue.build(game["sizes"][str(game["players"])]) == presets.ALL[game["name"]]
        assert all(catalogue.build(answers).players == int(count) for count, answers in game["sizes"].items())


def test_a_check_names_the_field_and_opens_nothing(site):
    answers = [*catalogue.answers(presets.STANDARD), {"rule": "Kitty", "size": "5"}]
    (problem,) = site.request("/api/check", json.dumps(answers))[1]["fields"]
    assert (problem["index"], problem["option"], problem["is_warning"]) == (len(answers) - 1, "size", False)
    assert site.request("/api/check", json.dumps(answers[:-1])) == (200, {"fields": []})
    assert site.request("/api/check", '[{"rule": "\\ud800"}, 3]')[0] == 200
    assert site.lobby.tables == {}


@pytest.mark.parametrize(
    ("body", "status"),
    [("{", 400), ("{}", 400), (b"\xff", 400), ("[3]", 422), ('[{"rule": "\\ud800"}]', 422), (" " * 66_000, 413)],
    ids=lambda value: repr(value)[:20],
)
def test_a_bad_form_is_refused_with_its_problem(site, body, status):
    found, reply = site.request("/api/tables", body)
    assert (found, len(reply["problems"])) == (status, 1)


def test_a_form_of_a_type_that_any_site_can_send_is_refused(site):
    assert site.request("/api/tables", json.dumps(catalogue.answers(SHORT)), "text/plain")[0] == 400


def test_an_aborted_form_is_dropped_quietly(site):
    host, port = site.address.split(":")
    head = f"POST /api/tables HTTP/1.1\r\nHost: {site.address}\r\nContent-Type: application/json\r\n"
    with socket.create_connection((host, int(port)), PATIENCE) as raw:
        raw.sendall(f"{head}Content-Length: 99\r\nExpect: 100-continue\r\n\r\n[".encode())
        assert b"100 Continue" in raw.recv(99)
    assert site.post(catalogue.answers(SHORT))[0] == 201  # A traceback would fail the server's fixture.


@pytest.mark.parametrize(
    ("headers", "status"),
    [
        ({"Host": "localhost:1"}, 200),
        ({"Host": "localhost:1", "Origin": "http://localhost:1"}, 200),
        ({"Host": "Hearts.test", "Origin": "https://hearts.test"}, 200),
        ({"Origin": "https://hearts.test"}, 200),
        ({"Host": "other.test"}, 403),
        ({"Host": "localhost.other.test"}, 403),
        ({"Host": "["}, 403),
        ({"Host": ""}, 403),
        ({"Origin": "http://other.test"}, 403),
        ({"Origin": "null"}, 403),
        ({"Origin": "http://127.0.0.1:2"}, 403),
        ({"Host": "localhost:1", "Origin": "http://localhost:2"}, 403),
    ],
    ids=str,
)
def test_only_the_servers_own_names_and_pages_are_served(lobby, headers, status):
    with serving(lobby, names=["hearts.test"]) as address:
        assert Site(address, lobby, None).request("/api/form", **headers)[0] == status


def test_another_sites_page_cannot_open_a_socket(site):
    site.open()
    with pytest.raises(InvalidStatus, match="403"):
        site.connect(origin="http://other.test")
    assert site.connect(origin=f"http://{site.address}").refusal(type="start") == "not_joined"


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no SIGINT to send")
def test_one_command_serves_on_loopback_and_stops_cleanly():
    with running("--port", 0) as process:
        assert process.address.startswith("127.0.0.1:")
        assert "only until the server stops" in process.greeting
        assert Site(process.address, None, None).request("/api/form")[0] == 200
        process.send_signal(signal.SIGINT)
        assert "Traceback" not in process.communicate(timeout=PATIENCE)[1]
        assert process.returncode == 0


def test_the_command_names_the_file_that_it_keeps_tables_in(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    path = os.pathsep.join([str(ROOT), *sys.path])
    with running("--port", port, cwd=tmp_path, env=os.environ | {"PYTHONPATH": path}) as process:
        assert f"Tables are kept in web-table-{port}.db." in process.greeting
        file = tmp_path / f"web-table-{port}.db"
        second = subprocess.run([*COMMAND, "--database", file], cwd=ROOT, capture_output=True, timeout=PATIENCE)
    assert second.returncode == 2
    assert b"another server is using it" in second.stderr
