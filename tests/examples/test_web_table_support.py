"""What the web table's tests share: a real server, and the check for leaked cards."""

import contextlib
import copy
import json
import logging.handlers
import re
import socket
import threading

import pytest

pytest.importorskip("starlette")
pytest.importorskip("websockets", "15")  # Its older clients stall on closing with frames unread.
uvicorn = pytest.importorskip("uvicorn")

import hearts  # noqa: E402
from examples.web_table.app import configure  # noqa: E402
from hearts import Card, codec, presets, rules  # noqa: E402

#: Only a failing test waits this long, in seconds.
PATIENCE = 60
DECK = [Card.from_index(index) for index in range(52)]


@contextlib.contextmanager
def serving(lobby):
    """Serve `lobby` from a thread, and yield its host and port. An exception in the server fails the test."""
    config = configure(lobby, 0)
    config.timeout_graceful_shutdown = 5
    server = uvicorn.Server(config)
    log = logging.handlers.BufferingHandler(capacity=10**6)
    logging.getLogger("uvicorn.error").addHandler(log)
    # The socket listens already, so an early client just waits its turn.
    with socket.create_server(("127.0.0.1", 0)) as listener:
        listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        thread = threading.Thread(target=server.run, args=([listener],), daemon=True)
        thread.start()
        try:
            yield f"127.0.0.1:{listener.getsockname()[1]}"
        finally:
            server.should_exit = True
            thread.join(PATIENCE)
            logging.getLogger("uvicorn.error").removeHandler(log)
    assert [record.exc_info[1] for record in log.buffer if record.exc_info] == []


def states_to(state):
    states = [state]
    for _ in state.history:
        states.append(states[-1].undo())
    return states[::-1]


def visible(states, seat):
    """The cards of the last state's deal that `seat` has seen, worked out with no help from views or events."""
    now = states[-1]
    hand = [state for state in states if state.hand_number == now.hand_number]
    seen = set(DECK) - set(now.ruleset.table.deck)
    seen.update(*now.tricks, now.trick)
    if seat is not None:
        seen.update(now.taken[seat], *(state.hands[seat] for state in hand))
    if now.tricks and not any(now.hands):
        seen.update(hand[0].kitty)
    return seen


def named(data):
    """Every card that appears anywhere in `data`, as "QS" or as "queen of spades"."""
    text = json.dumps(data)
    codes = set(re.findall(r"\b[2-9TJQKA][CDHS]\b", text))
    return {card for card in DECK if str(card) in codes or card.name in text}


def leaks(frames, seat, final):
    """The cards in `frames` that `seat` could not see when they were sent. `final` is the table's true state."""
    states, step, found = states_to(final), 0, set()
    for frame in copy.deepcopy(frames):
        step = frame.get("step", step)
        # The rules and the sheet of earlier hands name cards, but say nothing of this deal.
        if frame["type"] == "welcome":
            assert frame.pop("help") == final.ruleset.describe()
            del frame["token"]
        if view := frame.get("view"):
            assert view.pop("ruleset") == codec.to_data(final.ruleset)["rules"]
            view["results"] = [row for row in view["results"] if row["hand_number"] >= states[step].hand_number]
        found |= named(frame) - visible(states[: step + 1], seat)
    return found


@pytest.mark.parametrize("spelling", [str, lambda card: f"It is the {card.name}."])
@pytest.mark.parametrize("secret", [lambda state: state.hands[1], lambda state: state.kitty, lambda state: state.stock])
def test_the_check_finds_a_hidden_card_however_it_is_written(secret, spelling):
    state = hearts.new_game(presets.STANDARD.with_rules(rules.Kitty(), rules.Stock(8)), seed=1)
    card = next(iter(secret(state)))
    frame = {"type": "table", "step": 0, "view": codec.to_data(state.view(0))}
    assert leaks([frame], 0, state) == set()
    assert leaks([frame | {"extra": [spelling(card)]}], 0, state) == {card}
