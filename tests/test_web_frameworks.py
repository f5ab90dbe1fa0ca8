"""FastAPI and pydantic read and write the library's values as the codec does."""

import json
import random
import subprocess
import sys
from typing import Annotated, get_args

import jsonschema
import pytest

import hearts
from hearts import Action, Event, Play, Ruleset, State, View, Violation, catalogue, codec, presets
from tests.notation.games import played
from tests.outside_rules import MustBeat

fastapi = pytest.importorskip("fastapi")
pydantic = pytest.importorskip("pydantic")
openapi = pytest.importorskip("openapi_spec_validator")
pytest.importorskip("httpx")
TestClient = pytest.importorskip("fastapi.testclient").TestClient


class Update(pydantic.BaseModel):
    view: View
    events: list[Event]
    refusal: Violation | None = None


class NewTable(pydantic.BaseModel):
    rules: Ruleset = presets.STANDARD


@pytest.fixture
def client():
    app = fastapi.FastAPI()
    app.state.game = hearts.new_game(seed=13)

    @app.post("/act")
    def act(action: hearts.Action) -> hearts.View:
        app.state.game = app.state.game.apply(action)
        return app.state.game.view(0)

    @app.post("/try")
    def attempt(action: Annotated[Action, fastapi.Body()]) -> Update:
        game = app.state.game
        return Update(view=game.view(0), events=game.events_for(0), refusal=game.view(0).why_not(action))

    @app.post("/tables")
    def new_table(table: NewTable) -> Ruleset:
        return table.rules

    @app.post("/rules")
    def rules(ruleset: Annotated[Ruleset, fastapi.Body()]) -> list[Action]:
        return list(hearts.new_game(ruleset, seed=1).legal_actions()[:2])

    return TestClient(app)


def references(data):
    for key, item in data.items() if isinstance(data, dict) else enumerate(data) if isinstance(data, list) else ():
        yield from [item] if key == "$ref" else references(item)


def test_an_endpoint_takes_an_action_and_returns_a_view(client):
    response = client.post("/act", json={"type": "pass", "seat": 0, "cards": "KC KS QH"})
    assert response.status_code == 200
    assert response.json() == codec.to_data(hearts.new_game(seed=13).apply(hearts.Pass(0, "KC KS QH")).view(0))


def test_an_endpoint_takes_a_burial(client):
    state = hearts.new_game(presets.STANDARD.with_rules(hearts.rules.Kitty(exchange=True)), seed=1)
    while state.phase is not hearts.Phase.BURYING:
        state = state.apply(state.legal_actions()[0])
    client.app.state.game, burial = state, state.legal_actions()[0]
    response = client.post("/act", json={"type": "bury", "seat": burial.seat, "cards": str(burial.cards)})
    assert response.json() == codec.to_data(state.apply(burial).view(0))


@pytest.mark.parametrize(
    ("body", "cause"),
    [
        ({"type": "pas"}, "There is no type 'pas'. Did you mean 'pass'?"),
        ({"type": "expose", "seat": 0, "cards": ["1H"]}, "cards: '1H' is not a card."),
        ({"type": "play", "seat": "{0}", "card": "QS"}, "seat: Expected a whole number, but found the text '{0}'."),
        ({"type": "claim"}, "The field 'seat' is missing."),
        ([], "Expected an object, but found a list."),
    ],
)
def test_a_bad_action_is_a_422_in_which_every_error_names_the_cause(client, body, cause):
    response = client.post("/act", json=body)
    assert response.status_code == 422
    assert {error["msg"][: len(cause)] for error in response.json()["detail"]} == {cause}


def test_rules_that_cannot_be_played_are_a_422_at_their_field(client):
    response = client.post("/tables", json={"rules": {"rules": [{"rule": "Players", "count": 40}]}})
    (error,) = response.json()["detail"]
    assert (response.status_code, error["loc"]) == (422, ["body", "rules"])
    assert "Players.count must be 2 to 11" in error["msg"]


def test_the_openapi_document_is_valid_and_no_reference_dangles(client):
    document = client.get("/openapi.json").json()
    openapi.validate(document)
    schemas = document["components"]["schemas"]
    assert set(references(document)) == {f"#/components/schemas/{name}" for name in schemas}
    assert {"Play", "View", "TrickWon", "Ruleset", "Violation", "ViolationDocument"} <= set(schemas)
    assert all(schemas.values())


def test_the_openapi_document_describes_what_is_sent(client):
    document = client.get("/openapi.json").json()

    def fits(path, part, data):
        operation = document["paths"][path]["post"]
        holder = operation["requestBody"] if part == "request" else operation["responses"]["200"]
        schema = holder["content"]["application/json"]["schema"] | {"components": document["components"]}
        return jsonschema.Draft202012Validator(schema).is_valid(data)

    turbo, action = codec.to_data(presets.TURBO), {"type": "play", "seat": 0, "card": "QS"}
    client.app.state.game = played(hearts.new_game(presets.TURBO, seed=1), random.Random(1), 30)
    for path, body in (("/try", action), ("/tables", {"rules": turbo}), ("/rules", turbo)):
        assert fits(path, "request", body)
        assert fits(path, "response", client.post(path, json=body).json())
        assert not fits(path, "response", action)
    assert not fits("/try", "request", action | {"card": "1H"})


@pytest.mark.parametrize("name", ["standard", "turbo", "domino", "cancellation", "florida"])
def test_a_model_of_ones_own_goes_to_json_and_back(name):
    state, rng = hearts.new_game(presets.ALL[name], seed=1), random.Random(1)
    for _ in range(20):
        state = played(state, rng, 4)
        update = Update(view=state.view(0), events=state.events_for(0), refusal=state.why_not(Play(0, "X4")))
        text = update.model_dump_json()
        assert json.loads(text)["events"] == [codec.to_data(event) for event in update.events]
        assert Update.model_validate_json(text, strict=True) == Update.model_validate(json.loads(text)) == update


def test_a_models_own_schema_is_whole_and_shows_a_default():
    schema = NewTable.model_json_schema()
    assert set(references(schema)) == {f"#/$defs/{name}" for name in schema["$defs"]}
    assert schema["properties"]["rules"]["default"] == codec.to_data(presets.STANDARD)


def test_a_model_may_share_a_name_with_one_of_the_librarys_definitions():
    class Card(pydantic.BaseModel):
        digits: str

    class Order(pydantic.BaseModel):
        card: Card
        play: Play

    validator = jsonschema.Draft202012Validator(Order.model_json_schema())
    order = {"card": {"digits": "1"}, "play": codec.to_data(Play(0, "QS"))}
    assert validator.is_valid(order)
    assert not validator.is_valid(order | {"card": "QS"})


def test_one_kind_of_action_refuses_another():
    for other in ({"type": "next_hand"}, hearts.NextHand()):
        with pytest.raises(pydantic.ValidationError, match="Expected a Play, but found a NextHand"):
            pydantic.TypeAdapter(Play).validate_python(other)


def test_outside_rules_load_through_the_context():
    ruleset = presets.STANDARD.with_rules(MustBeat())
    text = NewTable(rules=ruleset).model_dump_json()
    assert NewTable.model_validate_json(text, context={"extra_rules": [MustBeat]}).rules == ruleset
    with pytest.raises(pydantic.ValidationError, match="extra_rules"):
        NewTable.model_validate_json(text)


def test_the_types_that_pydantic_takes_are_those_that_the_guide_lists():
    def is_taken(kind):
        try:
            pydantic.TypeAdapter(kind)
        except pydantic.PydanticSchemaGenerationError:
            return False
        return True

    values = [getattr(module, name) for module in (hearts, catalogue) for name in module.__all__]
    kinds = {kind for kind in values if isinstance(kind, type)} | {*get_args(Event), hearts.rules.Kitty}
    listed = {*get_args(Action), *get_args(Event), View, Violation, Ruleset, hearts.Suit, hearts.Rank, hearts.Phase}
    assert set(filter(is_taken, kinds)) == listed


def test_a_state_cannot_be_a_response_by_accident():
    with pytest.raises(pydantic.PydanticSchemaGenerationError):
        pydantic.TypeAdapter(State)


@pytest.mark.filterwarnings("error")
def test_a_model_with_arbitrary_types_still_holds_the_values_themselves():
    class Room(pydantic.BaseModel, arbitrary_types_allowed=True):
        state: State
        view: View
        rules: pydantic.InstanceOf[Ruleset]
        last: Action | dict | str
        own: Annotated[Action, pydantic.PlainSerializer(str), pydantic.WithJsonSchema({"type": "string"})]

        @pydantic.field_validator("view", mode="before")
        @classmethod
        def load(cls, value):
            return codec.loads(value, View) if isinstance(value, str) else value

    state, play = hearts.new_game(seed=1), Play(0, "QS")
    values = {"state": state, "view": state.view(0), "rules": state.ruleset, "own": play}
    for last in (play, codec.to_data(play), "none"):
        room = Room(**values, last=last)
        assert room.view is room.model_dump()["view"] is values["view"]
        assert room.model_dump() == values | {"last": last, "own": "seat 0 plays QS"}
        assert room.model_dump(mode="json", include={"last"})["last"] in (codec.to_data(play), "none")
    assert Room(**values | {"view": codec.dumps(state.view(0))}, last=play).view == state.view(0)
    with pytest.raises(pydantic.ValidationError):
        Room(**values | {"view": 3}, last=play)


@pytest.mark.parametrize("kind", [State, View, Ruleset, Action, Event, Violation])
def test_an_inline_schema_can_go_anywhere_in_a_larger_document(kind):
    state = played(hearts.new_game(seed=1), random.Random(1), 70)
    values = (state, state.view(0), state.ruleset, state.history[0], state.events[0], state.why_not(Play(0, "X4")))
    schema = codec.schema(kind, inline=True)
    assert not list(references(schema))
    larger = jsonschema.Draft202012Validator({"properties": {"inner": schema}})
    for value in values:
        assert larger.is_valid({"inner": codec.to_data(value)}) == isinstance(value, kind)
    info = {"title": "Hearts", "version": "1"}
    openapi.validate({"openapi": "3.1.0", "info": info, "paths": {}, "components": {"schemas": {"Inner": schema}}})


def test_the_library_does_not_import_pydantic_unasked():
    program = "import sys, hearts; hearts.codec.schema(hearts.View); hearts.notation; print(*sys.modules)"
    assert "pydantic" not in subprocess.check_output([sys.executable, "-c", program], text=True)
