"""The check that a client was sent no card that it could not see."""

import copy
import functools
import re

from examples.web_table import forms
from hearts import Card, Phase, codec, presets, rules
from hearts.messages import LANGUAGES, Narrator

DECK = set(presets.CANCELLATION.table.deck | presets.JOKER.table.deck)
NAMES = {Narrator(language=language).say(card).lower(): card for language in LANGUAGES for card in DECK}
SPOKEN = re.compile("|".join(sorted(NAMES, key=len, reverse=True)))
LETTERS = str.maketrans("♣♦♥♠", "CDHS")


def visible(states, seat):
    """The cards of the last state's deal that `seat` has seen, worked out with no help from views or events."""
    now = states[-1]
    hand = [state for state in states if state.hand_number == now.hand_number]
    seen = DECK - set(now.ruleset.table.deck)
    seen.update(*now.tricks, now.trick)
    if seat is not None:
        seen.update(now.taken[seat], *(state.hands[seat] for state in hand))
    secret = any(isinstance(rule, rules.Exposing) and rule.secret for rule in now.ruleset)
    if not (secret and now.phase is Phase.EXPOSING):
        seen.update(*now.exposed)
    if now.tricks and not any(now.hands):
        seen.update(*now.taken)
    return seen


@functools.cache
def cards_in(text):
    """The cards that are written in `text`, as "QS" or "Q♠", and those that it names in words."""
    written = re.findall(r"\b(?:(?:10|[2-9TJQKA])[CDHS]\b'?|X[1-4]\b)", text.translate(LETTERS))
    return frozenset(map(Card.parse, written)), [NAMES[name] for name in SPOKEN.findall(text.lower())]


def looks_like(card, other):
    return card.face == other.face or (card.is_joker and other.is_joker)


def named(data, subjects=()):
    """Every card that appears anywhere in `data`, written or by its name in any language.

    A sentence calls a second copy by its plain name. So in the "message" of an event or a move, a name stands for
    the card that looks like it among the `subjects`, which are the cards in the other fields.
    """
    if isinstance(data, list):
        return set().union(*map(named, data))
    if isinstance(data, dict):
        fields = named([*data, *(value for key, value in data.items() if key != "message")])
        return fields | named(data.get("message"), fields if "type" in data or "action" in data else ())
    if not isinstance(data, str):
        return set()
    written, spoken = cards_in(data)
    return written | {card for card in spoken if not any(looks_like(card, other) for other in subjects)}


def leaks(frames, seat, final, language="en"):
    """The cards in `frames` that `seat` could not see when they were sent. `final` is the table's true state."""
    states, step, names, found = final.timeline(), 0, None, set()
    frames = copy.deepcopy(frames)
    for index, frame in enumerate(frames):
        if "players" in frame:
            names = [player["name"] for player in frame["players"]]
        narrator = Narrator(names, you=seat, language=language)
        if frame["type"] == "welcome":
            step = frames[index + 1]["step"]
            trim_welcome(frame, states[step], seat, narrator)
        step = frame.get("step", step)
        # A review shows earlier moments, and each is held to what the seat had seen by then.
        for part in (*frame.pop("decisions", ()), frame):
            at = part.get("step", step)
            if part.get("view"):
                trim_game(part, states[at].view(seat), narrator)
            found |= named(part) - visible(states[: at + 1], seat)
    return found


def trim_welcome(frame, state, seat, narrator):
    """Take out the rules and the earlier hands, which name cards but say nothing of this deal."""
    assert frame.pop("help") == narrator.say(state.ruleset)
    assert frame.pop("game") == forms.game_of(state.ruleset, narrator)
    del frame["token"]
    deals = [at for at, line in enumerate(frame["log"]) if line["type"] == "hand_dealt"]
    lines = frame["log"][max(deals, default=0) :]
    # A line has only some fields of its event, and its sentence may name the cards in the rest.
    events = state.log(seat)[-len(lines) :] if lines else ()
    frame["log"] = [codec.to_data(event) | line for event, line in zip(events, lines, strict=True)]


def trim_game(frame, true_view, narrator):
    """Take out the rules, the cards' values and the earlier hands' scores, provided that they are the true ones."""
    view, true = frame["view"], codec.to_data(true_view)
    assert view.pop("ruleset") == true["ruleset"]
    assert view.pop("values", None) == true.get("values")
    for reason in view["reasons"].values():
        assert reason.pop("rule") in [None, *true["ruleset"]]
    assert view["results"] == true["results"]
    view["results"] = [row for row in view["results"] if row["hand_number"] >= true_view.hand_number]
    # These may quote a rule too. They pass only as the narrator words them from the seat's own view.
    if frame.get("prompt") == narrator.prompt(true_view):
        del frame["prompt"]
    if frame.get("item_labels") == [narrator.say(item) for row in true_view.results[-1:] for item in row.items]:
        del frame["item_labels"]
