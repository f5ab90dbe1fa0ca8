"""Clients that speak the web table's protocol."""

import contextlib
import http.client
import json
import random
import socket

from websockets.sync.client import connect

import hearts
from hearts import catalogue, codec, presets, rules
from tests.examples.web_table.servers import PATIENCE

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

    def view(self):
        return codec.from_data(self.sync()["view"], hearts.View)

    def until(self, condition):
        """The first table from now on for which `condition` holds."""
        frame = self.sync()
        while not condition(frame):
            frame = self.read("table")
        return frame


class Site:
    def __init__(self, address, lobby, stack):
        self.address, self.lobby, self.stack = address, lobby, stack

    def request(self, path, body=None, content_type="application/json", **headers):
        with contextlib.closing(http.client.HTTPConnection(self.address, timeout=PATIENCE)) as connection:
            connection.request("GET" if body is None else "POST", path, body, {"Content-Type": content_type} | headers)
            response = connection.getresponse()
            return response.status, json.load(response)

    def post(self, answers):
        return self.request("/api/tables", json.dumps(answers))

    def open(self, ruleset=SHORT):
        self.key = self.post(catalogue.answers(ruleset))[1]["id"]
        return self.lobby and self.lobby.tables[self.key]

    def connect(self, **options):
        host, port = self.address.split(":")
        # With its own socket, the client ignores any proxy in the environment.
        raw = socket.create_connection((host, int(port)))
        url = f"ws://{self.address}/api/tables/{self.key}"
        return Guest(self.stack.enter_context(connect(url, sock=raw, open_timeout=PATIENCE, max_queue=None, **options)))

    def join(self, token=None, **more):
        guest = self.connect()
        guest.send(type="join", token=token, **more)
        guest.seat = guest.read("welcome")["seat"]
        return guest

    def sit(self, seat, name="North"):
        guest = self.join()
        guest.send(type="sit", seat=seat, name=name)
        guest.seat, guest.token = seat, guest.read("welcome")["token"]
        return guest

    def deal(self, ruleset=SHORT, **start):
        table = self.open(ruleset)
        north, east = self.sit(0), self.sit(1, "East")
        north.send(type="start", **start)
        north.sync()
        return table, north, east


def leave(guest, witness):
    guest.socket.close()
    witness.until(lambda frame: not frame["players"][guest.seat]["online"])


def play_hand(table, *guests):
    while table.state.to_act:
        guest = guests[table.state.to_act[0]]
        guest.act(random.Random(table.step).choice(table.state.legal_actions(guest.seat)), table.step)
