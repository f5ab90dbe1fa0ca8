"""The environment keeps PettingZoo's contract, and shows each agent only its view."""

import copy
import hashlib
import pickle
import random

import pytest

pytest.importorskip("pettingzoo")

import numpy as np
from pettingzoo.test import api_test, render_test, seed_test

import hearts
from examples.pettingzoo_env import DECLINE, FIRST_OPTION, HeartsEnv, encode
from hearts import CardSet, presets, rules, search
from hearts.encoding import Encoder

EVERY_PASS = presets.STANDARD.with_rules(
    rules.PassCycle(["dealers_choice", "scatter", "mix"]), rules.OptionalPassing(), rules.Unpassable("QS")
)
HOUSES = {
    "standard": presets.STANDARD.with_rules(rules.PlayTo(30)),
    "every pass": EVERY_PASS.with_rules(rules.Kitty(), rules.FixedHands(3)),
    "partners": presets.PARTNERSHIP.with_rules(rules.FixedHands(1)),
    "small rules of the family": presets.STANDARD.with_rules(
        rules.Anticlockwise(),
        rules.QueenTakerLeads(),
        rules.Doubler(),
        rules.Claims(),
        rules.EndEarly(),
        rules.FixedHands(2),
    ),
    "black maria": presets.BLACK_MARIA.with_rules(rules.FixedHands(1)),
    **{f"{count} players": presets.for_players(count).with_rules(rules.FixedHands(1)) for count in (2, 8)},
    "exposing, on the encoder": presets.TURBO.with_rules(rules.FixedHands(1)),
}


def started(ruleset=presets.STANDARD, seed=1, **options):
    env = HeartsEnv(ruleset, **options)
    env.reset(seed=seed)
    return env


def allowed(env):
    return np.flatnonzero(env.observe(env.agent_selection)["action_mask"]).tolist()


@pytest.mark.filterwarnings(
    "error::UserWarning",
    # An agent has no action once the match is over.
    "ignore:Action mask numpy array is all zeros",
    # PettingZoo 1.27 says these of any masked observation, unless the environment is one of its own.
    "ignore:Observation is not a NumPy array",
    "ignore:Observation space for each agent probably should be",
)
@pytest.mark.parametrize("ruleset", HOUSES.values(), ids=HOUSES)
def test_pettingzoo_api_and_seed_tests_pass(ruleset):
    env = HeartsEnv(ruleset)
    for agent in env.possible_agents:
        env.action_space(agent).seed(1)
    api_test(env)
    seed_test(lambda: HeartsEnv(ruleset))


def test_seed_fixes_this_match_and_the_next():
    def two_hands(seed):
        env = started(seed=seed)
        first = env.view("player_0").hand
        env.reset()
        return first, env.view("player_0").hand

    assert two_hands(1) == two_hands(1)
    assert len({*two_hands(1), *two_hands(2)}) == 4


@pytest.mark.parametrize("partners", [False, True])
def test_rewards_add_up_to_minus_the_score_and_masks_are_the_legal_cards(partners):
    house = presets.OMNIBUS.with_rules(rules.FixedHands(2), *[rules.Partnerships(pooled=False)] * partners)
    env, rng = started(house), random.Random(1)
    returns = dict.fromkeys(env.agents, 0)
    for agent in env.agent_iter():
        _, reward, terminated, _, _ = env.last()
        returns[agent] += reward
        view = env.view(agent)
        if view.phase is hearts.Phase.PLAYING:
            assert allowed(env) == [action.card.index for action in view.legal_actions()]
        env.step(None if terminated else rng.choice(allowed(env)))
    assert len(view.results) == 2
    sides = [(view.scores[seat] + view.scores[(seat + 2) % 4]) / 2 for seat in range(4)]
    assert [-total for total in returns.values()] == (sides if partners else list(view.scores))


def test_scatter_is_picked_card_by_card_and_the_others_see_none_of_it():
    env = started(EVERY_PASS.with_rules(rules.PassCycle(["scatter"])))
    cards = list(env.view("player_0").legal_cards())[2::-1]
    assert DECLINE in allowed(env)
    own, other = env.observe("player_0"), env.observe("player_1")

    env.step(cards[0].index)
    assert not {DECLINE, cards[0].index} & set(allowed(env))
    assert not np.array_equal(env.observe("player_0")["observation"], own["observation"])
    assert np.array_equal(env.observe("player_1")["observation"], other["observation"])
    assert not env.observe("player_1")["action_mask"].any()

    env.step(cards[1].index)
    env.step(cards[2].index)
    assert env.view("player_0").passed_to == (CardSet(), *map(CardSet, cards))
    assert env.agent_selection == "player_1"


def test_dealer_chooses_the_pass_and_everyone_declines():
    env = started(EVERY_PASS)
    options = env.view(env.agent_selection).choice.options
    env.step(FIRST_OPTION + options.index("across"))
    assert env.view("player_0").passing.name == "across"
    for _ in range(4):
        env.step(DECLINE)
    assert env.view("player_0").declined == (0, 1, 2, 3)


def test_observation_is_the_same_wherever_the_hidden_cards_lie():
    env = started(presets.OLD_STYLE)
    for _ in range(18):
        env.step(allowed(env)[0])
    guess = next(search.samples(env.view("player_0"), random.Random(1)))
    assert np.array_equal(encode(guess.view(0)), env.observe("player_0")["observation"])
    assert not np.array_equal(encode(guess.view(1)), env.observe("player_1")["observation"])


@pytest.mark.parametrize("action", [None, -1, DECLINE, FIRST_OPTION, 99])
def test_masked_action_is_refused_and_changes_nothing(action):
    env = started()
    before = allowed(env)
    with pytest.raises(ValueError, match="player_0 cannot take action"):
        env.step(action)
    assert allowed(env) == before


def test_choice_too_wide_for_the_action_space_says_what_to_set():
    with pytest.raises(ValueError, match="max_options=4"):
        started(EVERY_PASS, max_options=2).last()


def test_render_shows_the_public_table():
    assert started(render_mode="ansi").render() == "Hand 1, passing, trick [], scores (0, 0, 0, 0)"


@pytest.mark.parametrize(
    ("name", "reason"),
    [
        ("turbo", "tricks that go round again"),
        ("gong_zhu", "exposing or bidding"),
        ("auction", "exposing or bidding"),
        ("joker", "a second deck or jokers"),
        ("cancellation", "a second deck or jokers"),
        ("domino", "drawing to follow suit"),
        ("hartenjagen", "card values that change"),
    ],
)
def test_version_0_refuses_a_ruleset_that_it_has_no_room_for(name, reason):
    with pytest.raises(ValueError, match=f"cannot play a ruleset with .*{reason}"):
        HeartsEnv(presets.ALL[name], version=0)
    assert HeartsEnv(presets.ALL[name]).metadata["name"] == "hearts_v1"


def test_the_observation_keeps_the_size_that_policies_were_trained_on():
    assert started().observe("player_0")["observation"].shape == (1286,)


def test_the_default_observations_actions_and_rewards_are_those_of_release_0_2_0():
    env, rng, digest = started(HOUSES["every pass"]), random.Random(1), hashlib.sha256()
    for _ in env.agent_iter():
        seen, reward, done, _, _ = env.last()
        numbers = np.rint(seen["observation"] * 1000).astype(int).tolist()
        digest.update(repr((numbers, seen["action_mask"].tolist(), reward)).encode())
        env.step(None if done else rng.choice(np.flatnonzero(seen["action_mask"]).tolist()))
    assert digest.hexdigest()[:16] == "d9e64242a4c2e646"


EXCHANGE = presets.STANDARD.with_rules(rules.Kitty(exchange=True))


@pytest.mark.parametrize("ruleset", [*presets.ALL.values(), EXCHANGE], ids=[*presets.ALL, "exchange"])
def test_version_1_plays_every_preset_on_the_encoder(ruleset):
    env, rng, encoder = started(ruleset, version=1), random.Random(1), Encoder(ruleset)
    while not (view := env.view(env.agent_selection)).results:
        seen = env.observe(env.agent_selection)
        assert seen["observation"][: encoder.size].tobytes() == encoder.encode(view).tobytes()
        env.step(rng.choice(np.flatnonzero(seen["action_mask"])))
    assert env.observation_space("player_0").contains(env.observe("player_0"))


def test_an_exposure_is_picked_card_by_card_and_ended_by_declining():
    env = started(presets.GONG_ZHU)
    while len(allowed(env)) < 3:
        env.step(env.decline)
    agent, picks = env.agent_selection, allowed(env)[1::-1]
    for action in picks:
        env.step(action)
    assert env.observe(agent)["observation"][env.encoder.size :][picks].tolist() == [1, 0.5]
    env.step(env.decline)
    assert env.view(agent).exposed[env.view(agent).seat] == CardSet(map(hearts.Card.from_index, picks))


def test_a_burial_is_picked_card_by_card():
    env = started(EXCHANGE)
    while env.view("player_0").phase is not hearts.Phase.BURYING:
        env.step(allowed(env)[0])
    agent, picks = env.agent_selection, allowed(env)[:4]
    for action in picks:
        env.step(action)
    assert env.view(agent).kitty == CardSet(map(hearts.Card.from_index, picks))


@pytest.mark.parametrize(("name", "options"), [("florida", 11), ("auction", 21)])
def test_every_option_has_an_action(name, options):
    env = started(presets.ALL[name])
    assert allowed(env) == list(range(FIRST_OPTION, FIRST_OPTION + options))
    assert env.action_space("player_0").n == FIRST_OPTION + options


@pytest.mark.parametrize("version", [0, 1])
@pytest.mark.parametrize("copied", [copy.deepcopy, lambda env: pickle.loads(pickle.dumps(env))])
def test_a_copy_carries_on_alone_and_copies_with_no_seed_deal_apart(copied, version):
    env = HeartsEnv(version=version)
    env.step(allowed(env)[0])
    twin = copied(env)
    assert np.array_equal(twin.observe("player_0")["observation"], env.observe("player_0")["observation"])
    twin.step(allowed(twin)[0])
    assert len(allowed(env)) == len(allowed(twin)) + 1
    env.reset()
    twin.reset()
    assert env.view("player_0").hand != twin.view("player_0").hand


def test_human_mode_prints_each_move(capsys):
    env = started(presets.OLD_STYLE.without(rules.PassCycle), render_mode="human")
    for _ in range(4):
        env.step(allowed(env)[0])
    lines = capsys.readouterr().out.splitlines()
    assert len(lines) == 5
    assert lines[-1].endswith(f"last trick [{env.view('player_0').last_trick}]")
    render_test(HeartsEnv)
