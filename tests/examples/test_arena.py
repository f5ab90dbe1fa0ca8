"""The arena is fair, its intervals are right, and its results do not depend on where it runs."""

import os
import subprocess
import sys
from pathlib import Path

import pytest

pytest.importorskip("rich")
pytest.importorskip("scipy")

from examples import arena
from hearts import HeartsError, Pass, Play, presets

LINEUP = ["monte-carlo:4", "random", "random", "random"]


def run(*arguments):
    command = [sys.executable, "-m", "examples.arena", "monte-carlo:4", "--deals", "3", "--seed", "5", *arguments]
    done = subprocess.run(command, cwd=Path(__file__).parents[2], capture_output=True, encoding="utf-8", check=False)
    assert done.returncode == 0, done.stderr
    return done


def test_every_bot_plays_every_seat_of_the_same_deal(monkeypatch):
    seen = []

    def spy_named(name):
        def spy(view, rng):
            if not view.tricks and not view.passed:
                seen.append((name, view.seat, view.hand))
            return view.legal_actions()[0]

        return spy

    monkeypatch.setattr(arena, "bot_named", spy_named)
    points = arena.play_deal(presets.STANDARD, "abcd", seed=0, number=1)
    assert sorted((name, seat) for name, seat, _ in seen) == [(name, seat) for name in "abcd" for seat in range(4)]
    assert len({(seat, hand) for _, seat, hand in seen}) == 4
    assert points == dict.fromkeys("abcd", 6.5)


@pytest.mark.parametrize(
    ("action", "words"),
    [
        (None, "returned None. That is not an action."),
        (Play(1, "2C"), "You cannot play a card now."),
        (Pass(2, "2C 3C 4C"), "You can only act for your own seat."),
    ],
)
def test_a_bot_that_returns_no_legal_action_of_its_own_is_named(monkeypatch, action, words):
    monkeypatch.setitem(arena.BOTS, "mine", lambda view, rng: action)
    with pytest.raises(HeartsError, match=f"^mine, in seat 1, .*{words}"):
        arena.play_deal(presets.STANDARD, ["random", "mine", "random", "random"], seed=0, number=1)


def test_interval_is_students_over_deals():
    # The standard error is sqrt(2.5 / 5), and a table gives t = 2.776 for 4 degrees of freedom.
    assert arena.estimate([1, 2, 3, 4, 5]) == pytest.approx((3, 1.037, 4.963), abs=0.001)
    assert arena.estimate([6.5, 6.5]) == (6.5, 6.5, 6.5)


def test_monte_carlo_bot_takes_at_most_three_points_a_hand_from_random_players():
    lineup = ["monte-carlo", "random", "random", "random"]
    results = [arena.play_deal(presets.STANDARD, lineup, 0, number) for number in range(1, 5)]
    assert arena.estimate([result["monte-carlo"] for result in results]).mean <= 3


@pytest.fixture(scope="module")
def in_this_process():
    return [arena.play_deal(presets.STANDARD, LINEUP, 5, number) for number in (1, 2, 3)]


@pytest.fixture(scope="module")
def on_a_pool():
    return run("--workers", "2")


def test_command_shows_progress_and_reports_what_one_process_would(on_a_pool, in_this_process):
    assert "100%" in on_a_pool.stderr
    for name in set(LINEUP):
        mean, low, high = arena.estimate([result[name] for result in in_this_process])
        (row,) = [line for line in on_a_pool.stdout.splitlines() if name in line]
        assert f" {mean:.2f} " in row
        assert f" {low:.2f} to {high:.2f} " in row


def test_command_reports_the_difference_from_the_first_bot_deal_by_deal(on_a_pool, in_this_process):
    _, low, high = arena.estimate([result["random"] - result[LINEUP[0]] for result in in_this_process])
    (row,) = [line for line in on_a_pool.stdout.splitlines() if "random" in line]
    assert f" {low:+.2f} to {high:+.2f} " in row


def test_a_bot_may_be_named_by_its_module_and_function():
    by_name, by_module = (
        arena.play_deal(presets.STANDARD, [name, *LINEUP[1:]], 0, 1)[name]
        for name in ("cautious", "examples.bots:cautious_bot")
    )
    assert by_module == by_name


def test_a_scheduler_that_cannot_import_the_examples_is_named_in_one_line(tmp_path):
    pytest.importorskip("distributed")
    program = (
        "import sys, distributed\n"
        "more = {'dashboard_address': '127.0.0.1:0'}\n"
        "c = distributed.LocalCluster(n_workers=0, host='127.0.0.1', dashboard_address=None, scheduler_kwargs=more)\n"
        "print(c.scheduler_address, flush=True)\n"
        "sys.stdin.read()\n"
    )
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
    bare = os.environ | {"PYTHONPATH": ""}
    with subprocess.Popen([sys.executable, "-c", program], cwd=tmp_path, env=bare, **pipes) as scheduler:
        address = scheduler.stdout.readline().strip()
        with (
            pytest.raises(ImportError, match=r"^the Dask scheduler says: No module named 'examples'\. [^\n]*$"),
            arena.dask_pool(None, address),
        ):
            pass
        scheduler.communicate()


def test_dask_flag_gives_the_same_report_as_the_process_pool(on_a_pool):
    pytest.importorskip("distributed")
    assert run("--workers", "1", "--dask").stdout == on_a_pool.stdout


def test_running_dask_cluster_gives_identical_results_for_every_deal(in_this_process):
    distributed = pytest.importorskip("distributed")
    with (
        distributed.LocalCluster(
            n_workers=1,
            threads_per_worker=2,
            host="127.0.0.1",
            dashboard_address=None,
            scheduler_kwargs={"dashboard_address": "127.0.0.1:0"},
        ) as cluster,
        arena.dask_pool(None, cluster.scheduler_address) as executor,
    ):
        assert list(arena.play_deals(executor, presets.STANDARD, LINEUP, 3, 5)) == in_this_process
        assert cluster.scheduler.n_tasks == 3
        with (
            pytest.raises(ImportError, match=r"the Dask worker .* No module named 'elsewhere'"),
            arena.dask_pool(None, cluster.scheduler_address, ["expert:4", "elsewhere:bot"]),
        ):
            pass


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("clever", "there is no bot 'clever'"),
        ("no_such_module:bot", "there is no bot 'no_such_module:bot': No module named 'no_such_module'"),
        ("examples.bots:clever", "has no attribute 'clever'"),
        ("examples.bots:SHORTLIST", "'examples.bots:SHORTLIST' is not a bot"),
        ("examples.bots:MonteCarloBot", "is not a bot"),
        ("monte-carlo:0", "there is no bot 'monte-carlo:0'"),
        ("random random random --players 2", "3 bots for 2 seats"),
        ("--players 12", "not 12"),
        ("--deals 1", "at least 2 deals"),
        ("--workers 0", "at least 1 worker"),
    ],
)
def test_bad_arguments_are_explained(arguments, message, capsys):
    with pytest.raises(SystemExit, match="2"):
        arena.main(arguments.split())
    assert message in capsys.readouterr().err.splitlines()[-1]


@pytest.mark.parametrize("name", presets.ALL)
def test_a_deal_is_played_under_every_preset(name):
    lineup = ["monte-carlo:1", *["random"] * (presets.ALL[name].players - 1)]
    assert set(arena.play_deal(presets.ALL[name], lineup, 0, 4)) == {"monte-carlo:1", "random"}
