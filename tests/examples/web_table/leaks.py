"""The check that a client was sent no card that it could not see."""

import copy
import json
import re

from hearts import Card, Phase, codec, presets, rules

DECK = set(presets.CANCELLATION.table.deck | presets.JOKER.table.deck)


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


def named(data):
    """Every card that appears anywhere in `data`, as "QS" or as "queen of spades"."""
    text = json.dumps(data)
    written = re.findall(r"\b(?:[2-9TJQKA][CDHS]\b'?|X[1-4]\b)", text)
    spoken = re.findall(r"(?:second )?\w+ of (?:clubs|diamonds|hearts|spades)", text)
    return {*map(Card.parse, written), *(card for card in DECK if card.name in spoken)}


def without_names(data, names):
    """`data` without what the pattern `names` matches in the narrator's sentences."""
    if isinstance(data, list):
        return [without_names(each, names) for each in data]
    if not isinstance(data, dict):
        return data
    return {
        key: names.sub("", value)
        if key in ("message", "prompt") and isinstance(value, str)
        else without_names(value, names)
        for key, value in data.items()
    }


def leaks(frames, seat, final):
    """The cards in `frames` that `seat` could not see when they were sent. `final` is the table's true state."""
    states, step, found = final.timeline(), 0, set()
    frames = copy.deepcopy(frames)
    for index, frame in enumerate(frames):
        # The rules, the cards' values and what earlier hands showed all name cards, but say nothing of this deal.
        if frame["type"] == "welcome":
            assert frame.pop("help") == final.ruleset.describe()
            del frame["token"]
            step = frames[index + 1]["step"]
            deals = [at for at, line in enumerate(frame["log"]) if line["type"] == "hand_dealt"]
            del frame["log"][: max(deals, default=0)]
        step = frame.get("step", step)
        if view := frame.get("view"):
            assert view.pop("ruleset") == codec.to_data(final.ruleset)["rules"]
            assert view.pop("values", None) == codec.to_data(states[step].view(None)).get("values")
            for reason in view["reasons"].values():
                assert reason.pop("rule") in [None, *codec.to_data(final.ruleset)["rules"]]
            if "item_labels" in frame:
                assert frame.pop("item_labels") == [
                    item["label"] for row in view["results"][-1:] for item in row["items"]
                ]
            view["results"] = [row for row in view["results"] if row["hand_number"] >= states[step].hand_number]
            for rule in final.ruleset:
                if isinstance(rule, rules.Exposing) and "prompt" in frame:
                    frame["prompt"] = frame["prompt"].replace(rule.exposing_help(final.ruleset.table), "")
        seen = visible(states[: step + 1], seat)
        # A sentence calls a card of the second deck by its plain name.
        if unseen_twins := {card.face for card in seen if card in final.ruleset.table.deck} - seen:
            frame = without_names(frame, re.compile("|".join(f"(?<!second ){card.name}" for card in unseen_twins)))
        found |= named(frame) - seen
    return found
