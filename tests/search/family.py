"""Random mixes of every module, old and new, for the tests of the search."""

import contextlib

from hearts import Claim, Decline, InvalidRules, Phase, presets, rules


def mix(rng):
    players = rng.choice([2, 3, 4, 4, 4, 5, 6, 9, 11])
    decks, jokers = rng.choice([1, 1, 2]), rng.choice([0, 0, 1, 4])
    kitty = (52 * decks + jokers) % players + players * (rng.random() < 0.15)
    ruleset = presets.STANDARD.without(rules.PassCycle).with_rules(
        rules.Players(players),
        *[rules.Decks(2)] * (decks - 1),
        *([rules.Jokers(jokers)] if jokers else []),
        *([rules.Kitty(kitty, rng.choice(["first_penalty", "first_trick", "last_trick"]))] if kitty else []),
    )
    if rng.random() < 0.2:
        ruleset = ruleset.without(rules.BreakHearts).with_rules(rules.Auction(3))
    held_back = rng.choice(["always", "unless_singleton", "never"])
    steps = [rng.choice(["left", "mix", "keeper", "keeper", "dealers_choice", "hold"])]
    for chance, module in [
        (0.15, rules.Stock(rng.randint(2, 4))),
        (0.25, rules.DrawToFollow(rng.randint(2, 6))),
        (0.6, rules.PassCycle(steps, rng.randint(1, 2))),
        (0.2, rules.OptionalPassing()),
        (0.2, rules.Unpassable("AKQJT98S AKQH")),
        (0.5, rules.Exposing(rng.choice(["QS JD AH TC", "AKQ2S 2C 23H"]), rng.random() < 0.5, held_back)),
        (0.3, rules.Anticlockwise()),
        (0.6, rules.Cancellation()),
        (0.25, rules.DoubleNines()),
        (0.15, rules.QueenTakerLeads()),
        (0.15, rules.LowestClubLeads(any_club=True)),
        (0.3, rules.NoPointsOnFirstTrick(rng.random() < 0.5)),
        (0.3, rules.CardPoints("JD", -10)),
        (0.3, rules.ForceQueen(True)),
        (0.3, rules.QueenAfterHearts()),
        (0.2, rules.Doubler(alone=-5)),
        (0.1, rules.NoTrickBonus()),
        (0.3, rules.Claims()),
        (0.2, rules.EndEarly()),
    ]:
        if rng.random() < chance:
            with contextlib.suppress(InvalidRules):
                ruleset = ruleset.with_rules(module)
    return ruleset


def mix_that_moves_cards(rng):
    """A mix in which the kitty is exchanged or mixed, or the dealer may split the pass."""
    while True:
        ruleset = mix(rng)
        table = ruleset.table
        size = table.kitty_size or table.players
        kitty = rules.Kitty(
            size, rng.choice(["first_penalty", "first_trick"]), exchange=rng.random() < 0.75, in_mix=True
        )
        passing = rules.PassCycle([rng.choice(["mix", "mix", "dealers_call", "hold"])], rng.randint(1, 3))
        with contextlib.suppress(InvalidRules):
            return ruleset.with_rules(kitty, passing, *[rules.ForceDiscard("QS TD")] * (rng.random() < 0.3))


def at_random(state, rng, hands=1):
    """`state` and those that follow, to the end of `hands` hands. Claims, declines and empty exposures are common."""
    last = state.hand_number + hands - 1
    yield state
    while not state.is_over and (state.hand_number < last or state.phase is not Phase.HAND_OVER):
        actions = state.legal_actions(rng.choice(state.to_act or (0,)))
        if state.phase is Phase.EXPOSING and rng.random() < 0.6:
            actions = actions[:1]
        elif isinstance(actions[-1], Claim | Decline) and rng.random() < 0.4:
            actions = actions[-1:]
        state = state.apply(rng.choice(actions))
        yield state
