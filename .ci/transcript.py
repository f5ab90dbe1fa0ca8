"""Writes what one build makes of some seeded games, or checks this build against another's transcript."""

import json
import random
import sys
from pathlib import Path

import hearts
from hearts import codec, presets, rules, search

HOUSE = presets.STANDARD.with_rules(rules.Kitty(), rules.OptionalPassing(), rules.PassCycle(["mix", "scatter"]))
EXCHANGE = HOUSE.with_rules(rules.Kitty(exchange=True, in_mix=True), rules.PassCycle(["mix", "dealers_call"]))


def attempt(call, *arguments):
    try:
        return repr(call(*arguments))
    except (hearts.HeartsError, TypeError) as error:
        return f"{type(error).__name__}: {error}"


def games():
    for ruleset in (HOUSE, EXCHANGE, *presets.ALL.values(), *map(presets.for_players, range(2, 9))):
        rng, state, notes = random.Random(1), hearts.new_game(ruleset, seed=1), []
        while not state.is_over:
            state = state.apply(rng.choice(state.legal_actions()))
            if rng.random() < 0.05:
                card = hearts.Card.from_index(rng.randrange(52))
                notes += [attempt(state.apply, action) for action in (hearts.Play(0, card), card, None)]
                notes += [attempt(state.legal_actions, seat) for seat in (0, None, True, "0", -1, 2**70)]
                notes += [repr(search.playouts(state, 3, rng)), codec.dumps(next(search.samples(state.view(0), rng)))]
        yield state, notes


def main(command, path):
    if command == "write":
        entries = [{"save": codec.dumps(state), "notes": notes} for state, notes in games()]
        Path(path).write_text(json.dumps({"compiled": hearts.COMPILED, "games": entries}))
        return
    theirs = json.loads(Path(path).read_text())
    assert theirs["compiled"] != hearts.COMPILED, "both transcripts are from the same kind of build"
    for (state, notes), entry in zip(games(), theirs["games"], strict=True):
        assert codec.loads(entry["save"], hearts.State) == state
        assert (codec.dumps(state), notes) == (entry["save"], entry["notes"])
    print(f"{len(theirs['games'])} matches agree with the other build")


main(*sys.argv[1:])
