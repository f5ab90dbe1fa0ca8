"""A score sheet is stored whole at any point, from empty to finished."""

import jsonschema
import pytest

from hearts import InvalidPosition, ScoreSheet, codec, presets

STARTED = ScoreSheet(presets.STANDARD, dealer=2, scores=[40, 62, 15, 13])
FINISHED = STARTED.add_points([4, 17, 0, 5]).add_points([26, 26, 26, 0])
SHEETS = {
    "empty": STARTED,
    "from cards": ScoreSheet(presets.OMNIBUS).add(["QS 2H 3H", "AKQJT9H", "87654H JD", ""]),
    "with a card named": ScoreSheet(presets.LIKHA).add_points([13, 23, 0, 0], taken=["", "QS", "", ""]),
    "finished": FINISHED,
}


@pytest.mark.parametrize("name", SHEETS)
def test_a_sheet_reads_back_and_fits_its_schema(name):
    sheet = SHEETS[name]
    loaded = codec.loads(codec.dumps(sheet), ScoreSheet)
    assert (loaded, loaded.winners) == (sheet, sheet.winners)
    jsonschema.Draft202012Validator(codec.schema(ScoreSheet)).validate(codec.to_data(sheet))


def test_it_holds_where_the_sheet_began():
    data = codec.to_data(FINISHED)
    assert (data["kind"], data["dealer"], data["scores"]) == ("sheet", 2, [40, 62, 15, 13])
    assert codec.from_data(data, ScoreSheet).winners == (3,)


@pytest.mark.parametrize("change", [{"dealer": 1}, {"dealer": 9}, {"scores": [0, 0, 0, 0]}, {"scores": [1]}])
def test_a_sheet_that_disagrees_with_itself_is_refused(change):
    with pytest.raises(InvalidPosition, match=next(iter(change))):
        codec.from_data(codec.to_data(FINISHED) | change, ScoreSheet)
