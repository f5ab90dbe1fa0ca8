"""The web table's protocol: the match, and who is told what."""

import json
import re
import threading

import pytest
from websockets.exceptions import ConnectionClosed

import hearts
from examples.web_table import bots, frames
from hearts import Phase, codec, notation, presets, rules
from hearts.messages import LANGUAGES, Narrator
from tests.examples.web_table.clients import SHORT, leave, play_hand
from tests.examples.web_table.leaks import leaks
from tests.examples.web_table.servers import PATIENCE

FAMILY = [presets.TURBO, presets.GONG_ZHU, presets.JOKER, presets.AUCTION, presets.DOMINO, presets.cancellation(11)]
FAMILY += [presets.LIKHA, presets.FLORIDA.with_rules(rules.Kitty(8, exchange=True, in_mix=True))]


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
        *(ruleset.with_rules(rules.FixedHands(2)) for ruleset in FAMILY),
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
    for guest in (north, east, spectator, site.join(east.token)):
        assert guest.sync()["view"]["winners"] == list(table.state.winners)
        assert leaks(guest.frames, guest.seat, table.state) == set()
    assert north.token not in json.dumps([east.frames, spectator.frames])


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
        ('{"type": "join", "token": null, "remembered": [5]}', "malformed"),
        ('{"type": "join", "token": null, "remembered": "abc"}', "malformed"),
        ('{"type": "start", "bot": "genius"}', "malformed"),
        ('{"type": "start", "bot": []}', "malformed"),
        ('{"type": "cover", "seat": true}', "malformed"),
        ('{"type": "cover", "seat": 1e400}', "malformed"),
        ('{"type": "record", "hand": "1"}', "malformed"),
        ('{"type": "review", "hand": true}', "malformed"),
        ('{"type": "move", "seat": 1}', "malformed"),
        ('{"type": "join", "token": null, "language": "tlh"}', "malformed"),
        ('{"type": "join", "token": null, "language": []}', "malformed"),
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


def test_the_check_catches_a_server_that_sends_unredacted_events(site, monkeypatch):
    table = site.open(presets.STANDARD)
    north, send = site.sit(0), frames.events
    monkeypatch.setattr(frames, "events", lambda happened, narrator, *more: send(table.state.events, narrator))
    north.send(type="start")
    north.sync()
    assert leaks(north.frames, 0, table.state) == set().union(*table.state.timeline()[0].hands[1:])


@pytest.mark.parametrize(
    "spelling",
    [str, lambda card: f"{card.name.capitalize()}!", *(Narrator(language=language).say for language in LANGUAGES)],
)
@pytest.mark.parametrize("secret", [lambda state: state.hands[1], lambda state: state.kitty, lambda state: state.stock])
@pytest.mark.parametrize("decks", [1, 2])
def test_the_check_finds_a_hidden_card_however_it_is_written(secret, spelling, decks):
    ruleset = presets.STANDARD if decks == 1 else presets.CANCELLATION
    state = hearts.new_game(ruleset.with_rules(rules.Kitty(8), rules.Stock(8)), seed=1)
    frame = {"type": "table", "step": 0, "view": codec.to_data(state.view(0))}
    assert leaks([frame], 0, state) == set()
    for card in secret(state):
        assert leaks([frame | {"extra": [spelling(card)]}], 0, state) == {card}


@pytest.mark.parametrize("language", LANGUAGES)
def test_the_check_finds_a_card_in_a_prompt_or_a_log_line_even_if_the_seat_holds_its_twin(site, language):
    table = site.open(presets.CANCELLATION)
    north = site.sit(0)
    north.send(type="start")
    north.sync()
    guest, hand = site.join(north.token, language=language), table.state.hands[0]
    guest.sync()
    assert leaks(guest.frames, 0, table.state, language) == set()
    hidden = next(card.face for card in hand if card.face not in hand)
    for place, key in [(guest.frames[1], "prompt"), (guest.frames[0]["log"][-1], "message")]:
        honest = place[key]
        place[key] += f" {Narrator(language=language).say(hidden)}"
        assert leaks(guest.frames, 0, table.state, language) == {hidden}
        place[key] = honest


def test_every_sentence_has_the_players_names(site):
    table, north, east = site.deal(presets.AUCTION.with_rules(rules.FixedHands(1)))
    play_hand(table, north, east)
    said = [event["message"] for frame in east.frames for event in frame.get("events", [])]
    said += [card["reason"] or "" for frame in east.frames for card in frame.get("hand", [])]
    assert not [sentence for sentence in said if re.search(r"[Ss]eat \d", sentence)]
    assert {"You", "North", "Bot"} <= {sentence.split()[0] for sentence in said if " played " in sentence}
    assert "It is North's turn." in said


def test_whoever_comes_back_gets_the_log_that_they_had(site):
    table, north, east = site.deal()
    play_hand(table, north, east)
    north.sync()
    live = [event["message"] for frame in north.frames for event in frame.get("events", [])]
    assert [line["message"] for line in site.join(north.token).frames[0]["log"]] == live


def test_only_a_finished_hand_is_given_as_text(site):
    table, north, east = site.deal(SHORT.with_rules(rules.FixedHands(3)))
    assert north.refusal(type="record", hand=1) == "not_finished"
    play_hand(table, north, east)
    north.act(hearts.NextHand())
    spectator = site.join()
    spectator.send(type="record", hand=1)
    text = spectator.read("record")["text"]
    assert notation.read(text).results == table.state.results
    assert notation.read(text).hand_number == 1
    assert notation.names(text) == ("North", "East", "Bot 3", "Bot 4")
    assert [spectator.refusal(type="record", hand=hand) for hand in (0, 2, -1, 10**30)] == ["not_finished"] * 4


@pytest.mark.parametrize("level", bots.LEVELS)
def test_the_chosen_bot_plays_the_empty_seats(site, monkeypatch, level):
    asked, bot = set(), bots.LEVELS[level]
    monkeypatch.setitem(bots.LEVELS, level, lambda view, rng: asked.add(view.seat) or bot(view, rng))
    _, north, _ = site.deal(bot=level)
    north.until(lambda frame: frame["view"]["to_act"] == [0, 1])
    assert asked == {2, 3}


def test_people_play_on_while_the_expert_thinks(site, monkeypatch):
    may_answer = threading.Event()
    monkeypatch.setitem(bots.LEVELS, "expert", lambda view, rng: may_answer.wait(PATIENCE) and view.legal_actions()[0])
    table, north, east = site.deal(bot="expert")
    assert north.act(table.state.legal_actions(0)[0])["view"]["to_act"] == [1, 2, 3]
    may_answer.set()
    east.until(lambda frame: frame["view"]["to_act"] == [1])


def test_a_hint_that_comes_after_the_move_is_not_sent(site, monkeypatch):
    may_answer = threading.Event()
    monkeypatch.setattr(bots, "hint", lambda view: may_answer.wait(PATIENCE) and view.legal_actions()[0])
    table, north, east = site.deal()
    north.send(type="hint")
    north.act(table.state.legal_actions(0)[0])
    east.send(type="hint")
    may_answer.set()
    east.read("hint")
    north.sync()
    assert "hint" not in {frame["type"] for frame in north.frames}


def test_playing_again_opens_one_table_for_the_same_people(site):
    table, north, east = site.deal(SHORT.with_rules(rules.FixedHands(1)))
    assert north.refusal(type="again") == "not_finished"
    play_hand(table, north, east)
    assert site.join().refusal(type="again") == "not_your_seat"
    leave(east, north)
    north.send(type="again")
    north.send(type="again")
    site.key = north.sync()["next_table"]
    assert len(site.lobby.tables) == 2
    assert site.lobby.tables[site.key].ruleset == table.ruleset
    assert [site.join(guest.token).seat for guest in (north, east)] == [0, 1]
