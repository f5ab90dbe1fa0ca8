"""Everything that is written reads back, and fits its schema."""

import json
import random
import re
import typing

import jsonschema
import pytest
from hypothesis import given
from hypothesis import strategies as st

import hearts
from examples import own_rules
from hearts import Action, Event, NextHand, Pass, Play, Ruleset, State, View, Violation, codec, presets, rules, testing
from hearts._engine.deal import chance
from hearts.testing._strategies import walk
from tests import outside_rules
from tests.helpers import ANY_RULESET, game, house, pass_lowest, share_of_examples

KINDS = (State, View, Ruleset, Action, Event, Violation)
VALIDATORS = {kind: jsonschema.Draft202012Validator(codec.schema(kind)) for kind in KINDS}
OWN = [*outside_rules.CLASSES, *(type(rule) for rule in own_rules.HOUSE)]


def values_in(state, seat):
    view = state.view(seat)
    yield from [(state, State), (view, View), (state.ruleset, Ruleset)]
    yield from ((action, Action) for action in state.history[-1:])
    yield from ((event, Event) for event in (*state.events, *state.events_for(seat)))
    yield from ((reason, Violation) for reason in set(view.reasons().values()))


def numbers_in(data):
    if isinstance(data, dict | list):
        for item in data.values() if isinstance(data, dict) else data:
            yield from numbers_in(item)
    elif isinstance(data, int | float):
        yield data


@share_of_examples(0.7)
@given(testing.states() | ANY_RULESET.flatmap(testing.states), st.integers(0, 8))
def test_everything_round_trips_at_any_point(state, seat):
    for value, kind in values_in(state, seat if seat < state.ruleset.players else None):
        text = codec.dumps(value)
        loaded = codec.loads(text, kind, extra_rules=outside_rules.CLASSES)
        assert loaded == value
        assert codec.dumps(loaded) == text
        assert json.loads(text) == codec.to_data(value)
        assert all(isinstance(number, int) and abs(number) < 2**53 for number in numbers_in(json.loads(text)))


@share_of_examples(0.25)
@given((testing.rulesets() | ANY_RULESET | st.just(own_rules.HOUSE)).flatmap(lambda r: testing.states(r, hands=1)))
def test_real_output_fits_the_schema(state):
    for value, kind in values_in(state, 0):
        VALIDATORS[kind].validate(codec.to_data(value))
        assert codec.from_data(codec.to_data(value), kind, extra_rules=OWN) == value


@pytest.mark.parametrize("kind", KINDS)
def test_each_schema_is_sound_and_refuses_what_is_wrong(kind):
    jsonschema.Draft202012Validator.check_schema(codec.schema(kind))
    state = pass_lowest(game(house()))
    data = next(codec.to_data(value) for value, each in values_in(state, 1) if each == kind)
    assert VALIDATORS[kind].is_valid(data)
    for change in ({"format": 2}, {"kind": "other"}, {list(data)[-1]: 1.5}):
        assert not VALIDATORS[kind].is_valid(data | change)
    assert VALIDATORS[kind].is_valid(data | {"surplus": 1}) == (kind not in (Ruleset, Action))


#: The JSON type that each keyword applies to. Ajv's strict mode wants it stated in the same schema.
TYPE_OF_KEYWORD = {
    **dict.fromkeys(["minimum", "maximum"], "integer"),
    **dict.fromkeys(["items", "uniqueItems"], "array"),
    **dict.fromkeys(["properties", "required", "additionalProperties", "propertyNames"], "object"),
    "pattern": "string",
}


def subschemas(schema):
    yield schema
    inner = [*schema.get("anyOf", ()), *schema.get("oneOf", ()), *schema.get("properties", {}).values()]
    inner += [schema[key] for key in ("items", "additionalProperties", "propertyNames") if schema.get(key)]
    for each in inner:
        yield from subschemas(each)


@pytest.mark.parametrize("kind", KINDS)
def test_each_keyword_of_a_schema_stands_beside_its_type_as_strict_validators_require(kind):
    for schema in subschemas(codec.schema(kind, inline=True)):
        assert {TYPE_OF_KEYWORD[key] for key in schema if key in TYPE_OF_KEYWORD} <= {schema.get("type")}
        assert set(schema.get("required", ())) <= set(schema.get("properties", ()))


def test_an_option_that_may_be_null_keeps_its_bounds():
    def is_valid(max_hands):
        return VALIDATORS[Ruleset].is_valid({"rules": [{"rule": "PlayTo", "max_hands": max_hands}]})

    assert [is_valid(each) for each in (None, 1, 0)] == [True, True, False]


def test_only_actions_and_rules_are_closed_to_new_fields():
    definitions = {name: each for kind in KINDS for name, each in codec.schema(kind)["$defs"].items()}
    closed = {name for name, each in definitions.items() if each.get("additionalProperties") is False}
    assert closed == {*rules.__all__, *(kind.__name__ for kind in typing.get_args(Action))}


def test_a_schema_describes_things_without_sphinx_markup():
    assert not [kind for kind in KINDS if re.search(r":\w+:`|``", json.dumps(codec.schema(kind)))]
    assert codec.schema(View)["$defs"]["Choice"]["description"] == "A question that one seat answers with Choose."


def test_changing_the_data_of_one_view_does_not_change_the_next():
    view = game(house()).view(0)
    text = json.dumps(codec.to_data(view))
    for rule in codec.to_data(view)["ruleset"]:
        rule.get("steps", []).clear()
        rule.clear()
    assert json.dumps(codec.to_data(view)) == text


@pytest.mark.parametrize(("length", "lines"), [(36, 1), (37, 7)])
def test_a_line_is_broken_only_past_110_columns(length, lines):
    assert len(codec.dumps(hearts.Choose(0, "x" * length)).splitlines()) == lines


@share_of_examples(0.4)
@given(testing.states() | ANY_RULESET.flatmap(testing.states), st.integers(0, 2**32))
def test_a_loaded_state_has_its_history_and_plays_on_identically(state, seed):
    loaded = codec.loads(codec.dumps(state), State, extra_rules=outside_rules.CLASSES)
    for one, other in zip(walk(state, random.Random(seed), 3), walk(loaded, random.Random(seed), 3), strict=True):
        assert one == other
    assert loaded.history == state.history
    while state.history:
        state, loaded = state.undo(), loaded.undo()
        assert state == loaded


def test_a_save_outlives_a_change_of_shuffle(monkeypatch):
    *_, state = walk(hearts.new_game(house(rules.PassCycle(["mix"])), seed=1), random.Random(1), 2)
    text = codec.dumps(state)
    monkeypatch.setattr(chance, "shuffled", lambda cards, dice: list(cards))
    assert codec.loads(text, State).results == state.results


def test_after_an_undo_a_loaded_mix_takes_other_cards():
    state = pass_lowest(game(house(rules.PassCycle(["mix"]))))
    other = Pass(3, list(state.undo().hands[3])[-3:])
    assert codec.loads(codec.dumps(state), State).undo().apply(other) == state.undo().apply(other)


def test_the_largest_start_is_still_safe_for_javascript():
    state = hearts.new_game(seed=2**300, scores=[-(10**15)] * 4, hand_number=10**15)
    assert codec.loads(codec.dumps(state), State) == state
    assert max(map(abs, numbers_in(codec.to_data(state)))) < 2**53


def test_a_person_can_read_it():
    assert '\n    {"rule": "CardPoints", "card": "QS", "points": 13},\n' in codec.dumps(presets.STANDARD)
    assert codec.to_data(NextHand()) == {"format": 1, "kind": "action", "type": "next_hand"}
    assert codec.loads('{"type": "play", "seat": 0, "card": "QS"}', Play) == Play(0, "QS")


def test_a_view_carries_the_values_of_a_hand_in_which_a_rule_has_changed_them():
    views = [hearts.new_game(presets.HARTENJAGEN, seed=1, scores=[top, 9, 9, 9]).view(0) for top in (49, 50)]
    assert [codec.to_data(view)["values"]["QS"] for view in views] == [5, -5]


def test_the_options_of_later_releases_are_left_out_at_their_defaults():
    modules = codec.to_data(house(rules.Kitty()))["rules"]
    assert {"rule": "Kitty", "size": 4, "goes_to": "first_penalty"} in modules
    assert {"rule": "PlayTo", "target": 100, "exceed": False, "ties": "share"} in modules
    assert "picked_up" not in codec.to_data(game(house(rules.Kitty())).view(0))


def test_a_view_carries_the_answers_that_a_client_cannot_work_out():
    data = codec.to_data(hearts.new_position(house(), ["9H", "KC 4D", "2D 3D", "AS QS"], leader=0, trick="5C").view(1))
    assert (data["legal_cards"], data["could_follow"], data["is_over"]) == (["KC"], ["KC"], False)
    assert data["reasons"]["4D"]["message"] == "You must follow clubs."
