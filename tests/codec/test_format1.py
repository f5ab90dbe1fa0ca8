"""Files stored in format 1. Every later release must open them whole, so they are never edited."""

import json

import pytest

from examples import own_rules
from hearts import CardSet, Event, Ruleset, State, View, codec, presets
from tests.codec.test_round_trips import VALIDATORS
from tests.fuzz import FIXTURES, KINDS

DOCUMENTS = {path.stem: json.loads(path.read_text()) for path in sorted(FIXTURES.glob("*.json"))}
DOCUMENTS |= {f"small-{number}": data for number, data in enumerate(DOCUMENTS.pop("small-documents"))}
DOCUMENTS |= {f"family-{number}": data for number, data in enumerate(DOCUMENTS.pop("small-family"))}
DOCUMENTS |= {f"moving-cards-{number}": data for number, data in enumerate(DOCUMENTS.pop("small-moving-cards"))}

# The length of the history, the phase, and the scores after playing first actions into the hand after next.
OUTCOMES = {
    "state-match": (132, "playing", (53, -3, 16, -2)),
    "state-new": (0, "passing", (28, 2, 15, 17)),
    "state-over": (5, "game_over", (0, 50, 106, 26)),
    "state-position": (1, "playing", (16, 25, 0, 0)),
    "state-sample": (0, "playing", (25, 16, -1, 24)),
    "state-stock": (9, "playing", (27, 25)),
    "state-turbo": (27, "playing", (-18, 8, 73, 6)),
    "state-gong-zhu": (2, "exposing", (780, -50, 330, -200)),
    "state-joker": (18, "playing", (0, 15, 10, 27)),
    "state-auction": (7, "playing", (10, 19, 4, 5)),
    "state-domino": (47, "hand_over", (5, 9, 8, 4)),
    "state-cancellation": (57, "playing", (25, 19, 20, 14, 12, 14)),
    "state-claimed": (49, "hand_over", (5, 24, 3, 20)),
    "state-family-position": (1, "playing", (11, 8, 0, 0)),
    "state-likha": (65, "playing", (30, 14, 29, 35)),
    "state-hartenjagen": (45, "playing", (43, 53, 41, 38)),
    "state-florida": (9, "playing", (58, 41, 17, 18)),
    "state-kitty-exchange": (17, "playing", (19, 4, 7, 22)),
    "state-kitty-exchange-sample": (0, "playing", (20, 1, 18, 13)),
    "state-points-only": (8, "playing", (52, 79, 41, 84)),
}


def kept(stored, written):
    """Whether all that was stored is written again. Fields may be added, and sentences reworded."""
    if isinstance(stored, dict):
        return all(
            key in written and (key in ("message", "prompt", "label") or kept(item, written[key]))
            for key, item in stored.items()
        )
    if isinstance(stored, list):
        return len(stored) == len(written) and all(map(kept, stored, written))
    return stored == written


@pytest.mark.parametrize("name", DOCUMENTS)
def test_it_opens_whole(name):
    data = DOCUMENTS[name]
    assert kept(data, codec.to_data(codec.from_data(data, KINDS[data["kind"]])) | {"format": 1})


@pytest.mark.parametrize("name", ["view-burying", "view-cancelled", "state-points-only", "state-kitty-exchange"])
def test_it_fits_the_schema(name):
    VALIDATORS[KINDS[DOCUMENTS[name]["kind"]]].validate(DOCUMENTS[name])


@pytest.mark.parametrize("name", OUTCOMES)
def test_a_saved_state_plays_on_as_it_did(name):
    state = end = codec.from_data(DOCUMENTS[name], State)
    while not end.is_over and end.hand_number < state.hand_number + 2:
        end = end.apply(end.legal_actions()[0])
    assert (len(state.history), state.phase.value, end.scores) == OUTCOMES[name]


def test_a_save_with_outside_rules_opens():
    data = json.loads((FIXTURES / "outside" / "ruleset.json").read_text())
    assert codec.from_data(data, Ruleset, extra_rules=[type(rule) for rule in own_rules.HOUSE]) == own_rules.HOUSE


def test_the_standard_rules_are_still_the_standard_rules():
    assert codec.from_data(DOCUMENTS["ruleset-standard"], Ruleset) == presets.STANDARD


def test_a_view_stored_without_its_cancelled_cards_gains_them():
    old, new = DOCUMENTS["view-cancelled-unmarked"], DOCUMENTS["view-cancelled"]
    assert "cancelled" not in old["tricks"][-1]
    assert codec.to_data(codec.from_data(old, View))["tricks"] == new["tricks"]
    assert codec.from_data(old, View).tricks[-1].cancelled == CardSet("8S 8S'")


def test_an_event_stored_without_its_cancelled_cards_does_not_hide_them_in_an_equal_event():
    old, new = (codec.from_data(DOCUMENTS[name], Event) for name in ("event-cancelled-unmarked", "moving-cards-0"))
    assert old == new
    assert ['"cancelled"' in codec.dumps(event) for event in (old, new, old)] == [False, True, False]


@pytest.mark.parametrize(
    "name", ["turbo", "gong_zhu", "joker", "auction", "domino", "cancellation", "likha", "hartenjagen", "florida"]
)
def test_a_game_of_the_family_keeps_its_rules(name):
    assert codec.from_data(DOCUMENTS[f"ruleset-{name.replace('_', '-')}"], Ruleset) == presets.ALL[name]
