"""Fits the constants of `_ai/match_odds.py` to matches of `regular` bots, and checks those in use on other matches."""

import itertools
import math
import random
from collections.abc import Iterator
from typing import NamedTuple

import hearts
from examples.bots import play_hand
from hearts import Ruleset, bots, presets, rules
from hearts._ai.match_odds import FITTED, Constants, MatchOdds, hands_left
from hearts._match.state import parts

STEPS = 2000
RULESETS = (
    *presets.ALL.values(),
    presets.STANDARD.with_rules(rules.PlayTo(50)),
    presets.STANDARD.with_rules(rules.FixedHands(5)),
    presets.for_players(2),
    presets.for_players(5),
)
#: The check groups the chances between these.
BOUNDS = (0.0, 0.02, 0.1, 0.25, 0.5, 0.75, 0.9, 1.0)


class Moment(NamedTuple):
    """The start of a hand, and the number of the side that went on to win the match."""

    ruleset: Ruleset
    scores: tuple[int, ...]
    hands_left: int
    winner: int

    def chance(self, side: int, constants: Constants) -> float:
        return MatchOdds(self.ruleset.table, self.hands_left, constants).chance(side, self.scores)


def moments(matches: int, rng: random.Random) -> Iterator[Moment]:
    """The start of each hand but the first."""
    for ruleset in itertools.islice(itertools.cycle(RULESETS), matches):
        state, starts = hearts.new_game(ruleset, seed=rng.getrandbits(32)), []
        while not (state := play_hand(state, [bots.regular] * ruleset.players, rng)).is_over:
            state = state.apply(hearts.NextHand())
            starts.append((state.scores, hands_left(parts(state)[0].setup)))
        sides = [number for number, side in enumerate(ruleset.table.sides) if side[0] in state.winners]
        yield from (Moment(ruleset, *start, rng.choice(sides)) for start in starts)


def likeliest(played: list[Moment]) -> Constants:
    """The constants under which the winners were likeliest, by hill climbing in steps of a few per cent."""

    def likelihood(constants: Constants) -> float:
        return sum(math.log(each.chance(each.winner, constants)) for each in played)

    best, before = Constants(spread=1.0, growth=0.5, upsets=0.05), None
    for step in (1.4, 1.1, 1.03):
        while best != before:
            nearby = [
                best._replace(**{name: value * factor})
                for name, value in best._asdict().items()
                for factor in (step, 1 / step)
                if name != "upsets" or 0.001 < value * factor < 1
            ]
            before, best = best, max([best, *nearby], key=likelihood)
        before = None
    return best


def fit(matches: int, rng: random.Random) -> None:
    """Print the likeliest constants. Then print how often a side won with each chance that those in use gave it."""
    print("spread={:.2f}, growth={:.2f}, upsets={:.3f}".format(*likeliest(list(moments(matches, rng)))), flush=True)
    cases = [
        (each.chance(side, FITTED), side == each.winner)
        for each in moments(matches, rng)
        for side in range(len(each.ruleset.table.sides))
    ]
    for low, high in itertools.pairwise(BOUNDS):
        if group := [case for case in cases if low < case[0] <= high]:
            chance, won = (sum(column) / len(group) for column in zip(*group, strict=True))
            print(f"Given {chance:.1%}, a side won {won:.1%} of {len(group)} times.")
