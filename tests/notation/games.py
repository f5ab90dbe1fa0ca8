"""Seeded rulesets and matches that mix every module, and what reading one back must restore."""

import enum
import pathlib
from typing import Literal

import attrs

import hearts
from hearts import Card, CardSet, InvalidRules, codec, notation, presets, rules
from hearts.protocols import Rule
from tests.outside_rules import CLASSES, Forfeit, GuardTheAce, HighestHeartLeads

FOLDER = pathlib.Path(__file__).parent / "version1"
STORED = {path.stem: path.read_text(encoding="utf-8") for path in FOLDER.glob("*.txt")}


class Mood(enum.Enum):
    NONE = 0
    WILD = 1


@attrs.frozen
class Ornate(Rule):
    """It has an option of every type."""

    text: str = ""
    word: Literal["true", "7", "two words", "plain"] = "plain"
    mood: Mood = Mood.WILD
    either: int | str | None = None
    order: tuple[Card, ...] = ()
    grid: tuple[tuple[int, ...], ...] = ()
    piles: tuple[CardSet, ...] = ()
    texts: tuple[str, ...] | None = None
    flag: bool = False


OUTSIDE = [*CLASSES, Ornate]
MODULES = [
    *(
        getattr(rules, name)()
        for name in rules.__all__
        if all(field.default is not attrs.NOTHING for field in attrs.fields(getattr(rules, name)))
    ),
    *(rules.PassCycle(steps) for steps in (["mix"], ["scatter", 2], ["dealers_choice"], ["keeper", -1])),
    *[rules.CardPoints("JD", -10), rules.FixedHands(2), rules.Unpassable("QS AS"), rules.RemoveCards("3C 3D 3H 3S")],
    *[rules.Exposing(secret=True), rules.Kitty(4, "last_trick"), rules.Stock(3), rules.Jokers(4), rules.Claims()],
    *[rules.Moon(value=150), rules.ResetOnExact(13, 0), rules.PlayTo(30, True, "play_on", 3), rules.OptionalPassing()],
    *[rules.Kitty(exchange=True), rules.Kitty(4, "first_trick", exchange=True, in_mix=True), rules.Kitty(in_mix=True)],
    *[rules.PassCycle(["dealers_call"]), rules.ForceDiscard("QS TD"), rules.PlayTo(30, reacher_loses=True)],
    rules.UpAndDown(20),
    *[Forfeit(), HighestHeartLeads(), GuardTheAce()],
]
BASES = [*presets.ALL.values(), *map(presets.for_players, range(2, 12)), *map(presets.domino, (2, 7))]


def mixed_ruleset(rng):
    ruleset = rng.choice([presets.STANDARD, rng.choice(BASES)])
    for module in rng.sample(MODULES, rng.randrange(12)):
        try:
            ruleset = ruleset.with_rules(module) if rng.random() < 0.85 else ruleset.without(type(module))
        except InvalidRules:
            continue
    return ruleset


def played(state, rng, moves):
    for _ in range(moves):
        if not state.is_over:
            # The last action is the claim, the decline or the largest exposure, which chance alone seldom picks.
            actions = state.legal_actions(*rng.sample(state.to_act, 1) if state.to_act else ())
            state = state.apply(actions[-1] if rng.random() < 0.2 else actions[rng.randrange(len(actions))])
    return state


def to_the_score(state, rng):
    while state.phase not in (hearts.Phase.HAND_OVER, hearts.Phase.GAME_OVER):
        state = played(state, rng, 1)
    return state


def but_for_luck(state):
    """Everything that a save holds, except the seed."""
    return {name: part for name, part in codec.to_data(state).items() if name != "seed"}


def assert_round_trip(state):
    text = notation.write(state)
    again = notation.read(text, extra_rules=OUTSIDE)
    assert but_for_luck(again) == but_for_luck(state), text
    assert (again.ruleset, again.history, again.results) == (state.ruleset, state.history, state.results)
    assert again.view(0) == state.view(0)
    assert notation.write(again) == text
    return text


def meaning(text):
    return but_for_luck(notation.read(text, extra_rules=OUTSIDE))


def changed(name, old, new):
    assert old in STORED[name]
    return STORED[name].replace(old, new, 1)
