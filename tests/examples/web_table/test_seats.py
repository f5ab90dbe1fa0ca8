"""Taking a seat at the web table, leaving it and coming back."""

import json
import threading

import pytest

from examples.web_table import bots, seats
from examples.web_table.table import MAX_CLIENTS
from hearts import Decline, Phase, codec, rules
from tests.examples.web_table.clients import SHORT, leave, play_hand
from tests.examples.web_table.servers import PATIENCE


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
    for name in (" ", "x" * 21, "a\0", "\u200d \u200c", "a\u202eb", "\ud800"):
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


@pytest.mark.parametrize(
    "name",
    [
        "West\U0001f469\u200d\U0001f4bb",
        "\u0639\u0644\u06cc\u200c\u0631\u0636\u0627",
        "\U0001f3f4\U000e0067\U000e0062\U000e0077\U000e006c\U000e0073\U000e007f",
        "\U0001fae9",
        "{name} 100%s",
    ],
    ids=ascii,
)
def test_a_name_is_kept_as_it_is_written(site, name):
    site.open()
    assert site.sit(0, name).sync()["players"][0]["name"] == name


@pytest.mark.parametrize(
    ("names", "shown"),
    [
        (["Ann", "Ann", "ANN", "A\u200dnn"], ["Ann", "Ann 2", "ANN 3", "A\u200dnn 4"]),
        (["Bot 2", "you", "Jos\xe9", "Jose\u0301"], ["Bot 2 2", "you 2", "Jos\xe9", "Jose\u0301 2"]),
    ],
)
def test_names_that_look_alike_are_told_apart(site, names, shown):
    site.open()
    guests = [site.sit(seat, name) for seat, name in enumerate(names)]
    assert [player["name"] for player in guests[0].sync()["players"]] == shown


def test_a_bot_plays_for_someone_who_is_away_until_they_return(site):
    table, north, east = site.deal()
    assert [north.refusal(type="cover", seat=seat) for seat in (0, 1, 2, 9)] == ["not_away"] * 4
    leave(east, north)
    assert site.join().refusal(type="cover", seat=1) == "not_your_seat"
    assert table.state.to_act == (0, 1)
    north.send(type="cover", seat=1)
    assert north.sync()["covered"] == [1]
    play_hand(table, north)
    assert table.state.phase is Phase.HAND_OVER or table.state.is_over
    assert site.join(east.token).sync()["covered"] == []
    assert not table.seats.is_bot(1)


@pytest.mark.parametrize("declines", [False, True])
@pytest.mark.parametrize("bot_is_last", [False, True])
def test_the_exchange_does_not_say_that_you_made_a_bots_pass(site, monkeypatch, declines, bot_is_last):
    def choose(view, level):
        return Decline(0) if declines and view.seat == 0 and view.phase is Phase.PASSING else view.legal_actions()[0]

    monkeypatch.setattr(bots, "choose", choose)
    table, north, east = site.deal(SHORT.with_rules(rules.OptionalPassing()))
    if bot_is_last:
        east.act(table.state.legal_actions(1)[0])
    north.send(type="leave")
    north.sync()
    if not bot_is_last:
        east.act(table.state.legal_actions(1)[0])

    def exchange(guest):
        guest.sync()
        lines = [line for frame in guest.frames for line in frame.get("events", frame.get("log", []))]
        (sentence,) = [line["message"] for line in lines if line["type"] == "cards_exchanged"]
        return sentence

    assert "You passed" in exchange(east)
    for guest in (north, site.join(north.token)):
        assert exchange(guest).startswith("The cards were exchanged.")
        assert ("You passed" in exchange(guest), "You received" in exchange(guest)) == (False, not declines)


def test_a_bot_that_is_still_thinking_gives_way_to_whoever_returns(site, monkeypatch):
    may_answer = threading.Event()
    monkeypatch.setitem(bots.LEVELS, "expert", lambda view, rng: may_answer.wait(PATIENCE) and view.legal_actions()[0])
    site.open()
    north, east = site.sit(0), site.sit(1, "East")
    leave(east, north)
    north.send(type="cover", seat=1)
    north.send(type="start", bot="expert")
    north.sync()
    site.join(east.token)
    may_answer.set()
    assert north.until(lambda frame: 3 not in frame["view"]["to_act"])["view"]["to_act"] == [0, 1]


def test_before_the_deal_a_seat_that_was_given_to_a_bot_is_free(site):
    site.open()
    north, east, late = site.sit(0), site.sit(1, "East"), site.join()
    leave(east, north)
    assert late.refusal(type="sit", seat=1, name="East") == "seat_taken"
    north.send(type="cover", seat=1)
    north.sync()
    assert site.sit(1, "East").sync()["players"][1] == {"name": "East", "bot": False, "online": True}
    assert site.connect().refusal(type="join", token=east.token) == "bad_token"


def test_a_browser_gets_back_a_seat_that_it_left(site):
    site.open()
    north, east = site.sit(0), site.sit(1, "East")
    both = ["unknown", north.token, east.token]
    assert site.join(remembered=both).seat is None
    leave(east, north)
    assert site.join(remembered=both).seat == 1
    north.send(type="start")
    north.sync()
    assert site.join(remembered=[north.token]).seat == 0
    stranger = site.join(remembered=["unknown", "\xe9"])
    assert stranger.seat is None
    assert north.token not in json.dumps(stranger.frames)


def test_a_bot_may_play_for_someone_who_is_there_only_once_they_are_idle(site):
    table, north, east = site.deal()
    north.act(table.state.legal_actions(0)[0])

    def idle():
        north.send(type="ping")
        return north.read("pong")["idle"]

    assert (idle(), north.refusal(type="cover", seat=1)) == ([], "not_away")
    table.seats.asked_at[1] -= seats.IDLE_SECONDS
    site.join(east.token)  # A page that connects again does not restart the clock.
    assert (idle(), east.refusal(type="cover", seat=0)) == ([1], "not_away")
    north.send(type="cover", seat=1)
    assert (north.sync()["covered"], idle()) == ([1], [])
    assert site.join(east.token, resume=False).sync()["covered"] == [1]
    east.send(type="resume")
    assert (east.sync()["covered"], idle()) == ([], [])


def test_before_the_deal_people_swap_rename_and_leave_and_it_is_stored(site):
    table = site.open()
    north, east, spectator = site.sit(0), site.sit(1, "East"), site.join()
    assert [north.refusal(type="move", seat=seat, name="North") for seat in (-1, 4)] == ["seat_taken"] * 2
    assert [spectator.refusal(type=kind, seat=2, name="X") for kind in ("move", "leave", "resume")] == [
        "not_your_seat"
    ] * 3
    north.send(type="move", seat=1, name="East")
    assert [guest.read("welcome")["seat"] for guest in (north, east)] == [1, 0]
    assert table.seats.names()[:2] == ["East", "East 2"]
    east.send(type="leave")
    assert east.read("welcome")["token"] is None
    assert site.connect().refusal(type="join", token=east.token) == "bad_token"
    assert site.lobby.store.load(site.key).people == table.people == {1: seats.Person("East 2", north.token)}
    north.send(type="start")
    assert north.refusal(type="move", seat=0, name="North") == "seat_taken"
