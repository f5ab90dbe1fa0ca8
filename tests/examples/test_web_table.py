"""The web table's protocol, against a real server."""

import contextlib
import http.client
import json
import random
import re
import signal
import socket
import subprocess
import sys
from pathlib import Path

import pytest

# This import comes first because it skips the module when the web extra is missing.
from tests.examples.test_web_table_support import PATIENCE, leaks, serving

# isort: split
from websockets.exceptions import ConnectionClosed
from websockets.sync.client import connect

import hearts
from examples.web_table import bots
from examples.web_table.lobby import Lobby
from examples.web_table.table import MAX_CLIENTS
from hearts import Phase, catalogue, codec, presets, rules

SHORT = presets.STANDARD.with_rules(rules.Kitty(40), rules.PassCycle(["left"], 1))


class Guest:
    """A client that keeps every frame."""

    def __init__(self, websocket):
        self.socket, self.frames = websocket, []

    def read(self, kind):
        while True:
            self.frames.append(json.loads(self.socket.recv(PATIENCE)))
            if self.frames[-1]["type"] == kind:
                return self.frames[-1]
            assert self.frames[-1]["type"] != "error", self.frames[-1]

    def send(self, **message):
        self.socket.send(json.dumps(message))

    def refusal(self, **message):
        self.send(**message)
        return self.read("error")["code"]

    def sync(self):
        """Wait until the server has handled all that this client sent, and return the latest table."""
        assert self.refusal(type="sync") == "malformed"
        return next(frame for frame in reversed(self.frames) if frame["type"] == "table")

    def act(self, action, step=None):
        self.send(type="act", step=self.sync()["step"] if step is None else step, action=codec.to_data(action))
        return self.sync()


class Site:
    def __init__(self, address, lobby, stack):
        self.address, self.lobby, self.stack = address, lobby, stack

    def request(self, path, body=None, content_type="application/json"):
        with contextlib.closing(http.client.HTTPConnection(self.address, timeout=PATIENCE)) as connection:
            connection.request("GET" if body is None else "POST", path, body, {"Content-Type": content_type})
            response = connection.getresponse()
            return response.status, json.load(response)

    def post(self, answers):
        return self.request("/api/tables", json.dumps(answers))

    def open(self, ruleset=SHORT):
        self.key = self.post(catalogue.answers(ruleset))[1]["id"]
        return self.lobby.tables[self.key]

    def connect(self):
        host, port = self.address.split(":")
        # With its own socket, the client ignores any proxy in the environment.
        raw = socket.create_connection((host, int(port)))
        url = f"ws://{self.address}/api/tables/{self.key}"
        return Guest(self.stack.enter_context(connect(url, sock=raw, open_timeout=PATIENCE, max_queue=None)))

    def join(self, token=None):
        guest = self.connect()
        guest.send(type="join", token=token)
        guest.seat = guest.read("welcome")["seat"]
        return guest

    def sit(self, seat, name="North"):
        guest = self.join()
        guest.send(type="sit", seat=seat, name=name)
        guest.seat, guest.token = seat, guest.read("welcome")["token"]
        return guest

    def deal(self, ruleset=SHORT):
        table = self.open(ruleset)
        north, east = self.sit(0), self.sit(1, "East")
        north.send(type="start")
        north.sync()
        return table, north, east


@pytest.fixture(scope="module")
def server():
    lobby = Lobby()
    with serving(lobby) as address:
        yield address, lobby


@pytest.fixture
def site(server):
    with contextlib.ExitStack() as stack:
        yield Site(*server, stack)


def play_hand(table, *guests):
    while table.state.to_act:
        guest = guests[table.state.to_act[0]]
        guest.act(random.choice(table.state.legal_actions(guest.seat)), table.step)


def sized(players, steps, *more):
    return presets.for_players(players).with_rules(rules.PassCycle(steps), rules.FixedHands(len(steps)), *more)


@pytest.mark.parametrize(
    "ruleset",
    [
        sized(2, ["dealers_choice", "scatter"]),
        sized(3, ["mix", "scatter"], rules.OptionalPassing(), rules.Kitty(21)),
        sized(4, ["across"], rules.Partnerships(), rules.Kitty(), rules.Stock(6), rules.Unpassable("QS")),
        sized(5, [2]).without(rules.HeartPoints),  # The queen alone is a moon, so someone has to choose.
        sized(6, ["scatter"], rules.Partnerships(pooled=False), rules.ForceQueen()),
        sized(7, ["dealers_choice"], rules.Kitty(7, "last_trick")),
        sized(8, ["mix", "hold"], rules.NoPointsOnFirstTrick()),
    ],
    ids=lambda ruleset: f"{ruleset.players} seats",
)
def test_a_match_is_played_out_and_nobody_is_sent_a_hidden_card(site, ruleset):
    table, north, east = site.deal(ruleset)
    spectator = site.join()
    play_hand(table, north, east)
    while not table.state.is_over:
        east.act(hearts.NextHand())
        play_hand(table, north, east)
    for guest in (north, east, spectator):
        assert guest.sync()["view"]["winners"] == list(table.state.winners)
        assert leaks(guest.frames, guest.seat, table.state) == set()
    assert north.token not in json.dumps([east.frames, spectator.frames])


def test_the_check_catches_a_server_that_sends_unredacted_events(site, monkeypatch):
    class Careless:
        def __getattr__(self, name):
            return (lambda seat: state.events) if name == "events_for" else getattr(state, name)

    state = hearts.new_game(presets.STANDARD)
    monkeypatch.setattr(hearts, "new_game", lambda ruleset: Careless())
    table, north, _ = site.deal(presets.STANDARD)
    assert leaks(north.frames, 0, table.state) == set().union(*state.hands[1:])


def test_people_pass_at_the_same_time(site):
    table, north, east = site.deal()
    step = north.sync()["step"]
    east.act(table.state.legal_actions(1)[0], step)
    north.act(table.state.legal_actions(0)[0], step)
    assert table.state.phase is Phase.PLAYING


def test_nobody_can_act_for_another_seat(site):
    table, north, _ = site.deal()
    before = table.state
    for guest in (north, site.join()):
        action = codec.to_data(before.legal_actions(1)[0])
        assert guest.refusal(type="act", step=table.step, action=action) == "not_your_seat"
    assert table.state is before


def test_an_illegal_or_doubled_move_gets_the_reason(site):
    table, north, _ = site.deal()
    move = {"type": "act", "step": table.step, "action": codec.to_data(table.state.legal_actions(0)[0])}
    assert north.refusal(**move | {"action": {"type": "decline", "seat": 0}}) == "must_pass"
    assert north.refusal(**move | {"step": table.step + 1}) == "stale"
    north.send(**move)
    assert north.refusal(**move) == "already_passed"


def test_a_late_next_hand_is_stale_even_when_it_would_be_legal_again(site):
    table, north, east = site.deal(SHORT.with_rules(rules.FixedHands(3)))
    play_hand(table, north, east)
    late = {"type": "act", "step": table.step, "action": {"type": "next_hand"}}
    north.act(hearts.NextHand())
    assert east.refusal(**late) == "stale"
    play_hand(table, north, east)
    assert east.refusal(**late) == "stale"
    assert (table.state.hand_number, table.state.phase) == (2, Phase.HAND_OVER)


@pytest.mark.parametrize(
    ("frame", "code"),
    [
        ("", "malformed"),
        ("[]", "malformed"),
        ("[" * 4000, "malformed"),
        (b'{"type": "start"}', "malformed"),
        ('{"type": "act", "step": 2}', "malformed"),
        ('{"type": "act", "step": true, "action": {"type": "next_hand"}}', "malformed"),
        ('{"type": "act", "step": 2, "action": null}', "malformed"),
        ('{"type": "act", "step": 2, "action": {"type": "play", "seat": 0, "card": "\\ud800"}}', "malformed"),
        ('{"type": "sit", "seat": true, "name": "West"}', "malformed"),
        ('{"type": "join", "token": 5}', "malformed"),
        (" " * 5000, "too_large"),
    ],
    ids=lambda value: repr(value)[:40],
)
def test_a_malformed_message_gets_an_error_and_the_table_carries_on(site, frame, code):
    table, north, _ = site.deal()
    north.socket.send(frame)
    assert north.read("error")["code"] == code
    assert north.act(table.state.legal_actions(0)[0])["view"]["to_act"] == [1]


def test_a_huge_message_closes_only_that_socket(site):
    table, north, east = site.deal()
    north.socket.send(" " * 70_000)
    with pytest.raises(ConnectionClosed):
        north.read("error")
    assert east.act(table.state.legal_actions(1)[0])["view"]["to_act"] == [0]


def test_only_the_token_gets_a_seat_back(site):
    table, north, east = site.deal()
    east.sync()
    north.socket.close()
    assert east.read("table")["players"][0] == {"name": "North", "bot": False, "online": False}
    for guess in ("", "é\ud800", north.token[:-1]):
        assert site.connect().refusal(type="join", token=guess) == "bad_token"
    assert site.connect().refusal(type="start") == "not_joined"
    assert site.join(north.token).sync()["view"] == codec.to_data(table.state.view(0))


def test_a_seat_is_taken_once_and_before_the_deal(site):
    site.open()
    north, late = site.sit(0), site.join()
    assert north.refusal(type="sit", seat=1, name="Twice") == "already_seated"
    assert north.refusal(type="join", token=None) == "already_joined"
    assert north.refusal(type="act", step=0, action={"type": "next_hand"}) == "not_started"
    assert late.refusal(type="start") == "not_your_seat"
    for seat in (0, -1, 4):
        assert late.refusal(type="sit", seat=seat, name="Late") == "seat_taken"
    for name in (" ", "x" * 21, "a\0", "\ud800"):
        assert late.refusal(type="sit", seat=1, name=name) == "bad_name"
    north.send(type="start")
    assert north.refusal(type="start") == "stale"
    assert late.refusal(type="sit", seat=1, name="Late") == "seat_taken"


def test_spectators_are_limited_and_cannot_lock_a_player_out(site):
    _, north, _ = site.deal()
    for _ in range(MAX_CLIENTS):
        site.join()
    assert site.connect().refusal(type="join", token=None) == "crowded"
    assert site.join(north.token).seat == 0


def test_every_preset_in_the_form_opens_a_table(site):
    form = site.request("/api/form")[1]
    opened = {site.lobby.tables[site.post(answers)[1]["id"]].ruleset for answers in form["presets"].values()}
    assert opened == {*list(presets.ALL.values())[:7], *map(presets.for_players, range(2, 9))}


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


def test_a_hint_is_a_legal_action_for_the_asker_alone_and_changes_nothing(site):
    table, north, east = site.deal()
    spectator, before = site.join(), table.state
    north.send(type="hint")
    action = codec.from_data(north.read("hint")["action"], hearts.Action)
    assert table.state is before
    assert before.view(0).why_not(action) is None
    assert spectator.refusal(type="hint") == "not_your_turn"
    north.act(action)
    assert north.refusal(type="hint") == "not_your_turn"
    east.sync()
    assert "hint" not in {frame["type"] for frame in east.frames + spectator.frames}


@pytest.mark.parametrize(("hand", "card"), [("KC 3C QS", "3C"), ("AD 2H QS", "QS")])
def test_a_bot_follows_low_and_discards_what_costs_most(hand, card):
    state = hearts.new_position(presets.STANDARD, ["9H 8H", hand, "2D 3D 4D", "AS KS JS"], leader=0, trick="5C")
    assert bots.choose(state.view(1)) == hearts.Play(1, card)


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no SIGINT to send")
def test_one_command_serves_on_loopback_and_stops_cleanly():
    command = [sys.executable, "-m", "examples.web_table", "--port", "0"]
    with subprocess.Popen(command, cwd=Path(__file__).parents[2], stderr=subprocess.PIPE, text=True) as process:
        try:
            address = next(found[1] for line in process.stderr if (found := re.search(r"http://(\S+)", line)))
            assert address.startswith("127.0.0.1:")
            assert Site(address, None, None).request("/api/form")[0] == 200
            process.send_signal(signal.SIGINT)
            assert "Traceback" not in process.communicate(timeout=PATIENCE)[1]
            assert process.returncode == 0
        finally:
            process.kill()
