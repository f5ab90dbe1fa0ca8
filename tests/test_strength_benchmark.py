"""The strength benchmark talks to a ready program, and says so clearly when that goes wrong."""

import contextlib
import functools
import os
import shlex
import shutil
import sys
from pathlib import Path

import pytest

import hearts
from benchmarks import strength, xinxin
from benchmarks.other_release import OtherRelease
from hearts import Pass, Phase, bots, presets
from hearts._ai.duel import duel
from tests import stand_in_opponent

pytestmark = pytest.mark.skipif(os.name != "posix", reason="the programs here are shell scripts")


def program(folder, script):
    path = folder / "an opponent"
    path.write_text(f"#!/bin/sh\n{script}\n")
    path.chmod(0o755)
    return path


def playing_from(end):
    def bot(view, rng):
        if view.phase is Phase.PASSING:
            return Pass(view.seat, list(view.hand)[:3] if end == 0 else list(view.hand)[-3:])
        return view.legal_actions()[end]

    return bot


def test_a_program_scores_as_the_same_player_does_in_this_process(tmp_path, monkeypatch):
    monkeypatch.setattr(strength, "DEALS_A_REPORT", 3)
    stand_in = program(tmp_path, f'exec {shlex.join([sys.executable, stand_in_opponent.__file__])} "$@"')
    start = functools.partial(xinxin.Xinxin, stand_in, 7, 3)
    # Four deals have each direction of the pass.
    interim, final = strength.against_xinxin(playing_from(-1), start, deals=4, seed=1)
    expected = duel(playing_from(-1), playing_from(0), xinxin.RULESET, deals=4, seed=1)
    assert expected.lead
    assert "over 3 deals" in interim
    assert final.startswith(strength.summary(expected, 4))


def answering(text):
    return f'while read word rest; do [ "$word" != think ] || echo {text}; done'


@pytest.mark.parametrize(
    ("script", "complaint"),
    [
        ("exit 1", "stopped before the hand was over"),
        (answering("card QS"), "answered 'card QS'. A card is a number from 0 to 51"),
        (answering("card 52"), "answered 'card 52'"),
        (answering("card 0"), r"made an illegal move \(seat 1 passes 2C\)"),
    ],
)
def test_a_program_that_breaks_the_protocol_is_named_with_the_cause(tmp_path, script, complaint):
    with pytest.raises(SystemExit, match=f"an opponent {complaint}"):
        strength.main(["xinxin", str(program(tmp_path, script)), "--deals=2", "--playouts=1"])


@pytest.mark.parametrize("name", ["missing", "."])
def test_a_path_that_is_no_program_is_refused(tmp_path, name):
    with pytest.raises(SystemExit, match="is not a program that can be run"):
        strength.main(["xinxin", str(tmp_path / name)])


def release_that_plays(folder, bot):
    """A copy of this release in which `expert` is that bot."""
    package = shutil.copytree(Path(hearts.__file__).parent, folder / "hearts")
    with (package / "bots.py").open("a") as file:
        print(f"expert = {bot}", file=file)
    return folder


def test_another_release_scores_as_the_same_player_does_in_this_process(tmp_path):
    with contextlib.closing(OtherRelease(release_that_plays(tmp_path, "regular"))) as rival:
        (report,) = strength.Contest(playing_from(0), rival).deals(2, seed=1)
        (matches,) = strength.Contest(playing_from(0), rival).matches(2, seed=1)
    expected = duel(playing_from(0), bots.regular, presets.STANDARD, deals=2, seed=1)
    assert expected.lead
    assert report.startswith(strength.summary(expected, 2))
    assert matches.startswith("Won 0.0% ± 0.0% of 4 matches")


def test_a_folder_that_holds_no_release_is_refused(tmp_path):
    with pytest.raises(SystemExit, match=r"has no hearts/bots\.py"):
        strength.main(["release", str(tmp_path)])
