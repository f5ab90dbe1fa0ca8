"""Fits the two constants of `_ai/match_odds.py` to matches of `regular` bots, and checks those in use on others."""

import itertools
import math
import random
from collections.abc import Iterator
from typing import NamedTuple

import hearts
from examples.bots import play_hand
from hearts import bots, presets, rules
from hearts._ai.match_odds import hands_left, odds_of_sides, points_at_stake, spread_with
from hearts._match.state import parts
from hearts.protocols import Table

STEPS = 400
RULESETS = (
    presets.STANDARD,
    presets.MICROSOFT.with_rules(rules.PlayTo(50)),
    presets.STANDARD.with_rules(rules.PlayTo(1000, max_hands=5)),
    presets.OMNIBUS,
    presets.for_players(3),
)


class Moment(NamedTuple):
    """The start of a hand, and who went on to win the match."""

    table: Table
    scores: tuple[int, ...]
    hands_left: int
    winner: int

    def chances(self, spread: float) -> list[float]:
        odds = odds_of_sides(self.table, self.scores, spread)
        return [each / sum(odds) for each in odds]


def moments(matches: int, rng: random.Random) -> Iterator[Moment]:
    """The start of each hand but the first."""
    for ruleset in itertools.islice(itertools.cycle(RULESETS), matches):
        state, starts = hearts.new_game(ruleset, seed=rng.getrandbits(32)), []
        while not (state := play_hand(state, [bots.regular] * ruleset.players, rng)).is_over:
            state = state.apply(hearts.NextHand())
            starts.append((state.scores, hands_left(parts(state)[0].setup)))
        yield from (Moment(ruleset.table, *start, rng.choice(state.winners)) for start in starts)


def fit(matches: int, rng: random.Random) -> None:
    """Print the constants that make the winners likeliest. Then print how often a seat won with each chance."""
    played = list(moments(matches, rng))
    stakes = [points_at_stake(each.table) for each in played]

    def likelihood(constants: tuple[float, float]) -> float:
        spread, growth = constants
        return sum(
            math.log(each.chances(spread * stake * each.hands_left**growth)[each.winner])
            for each, stake in zip(played, stakes, strict=True)
        )

    grid = itertools.product([step / 50 for step in range(7, 22)], [step / 20 for step in range(4, 14)])
    print("SPREAD = {}, GROWTH = {}".format(*max(grid, key=likelihood)), flush=True)
    fifths: list[list[tuple[float, bool]]] = [[] for _ in range(5)]
    for each in moments(matches, rng):
        for seat, chance in enumerate(each.chances(spread_with(each.table, each.hands_left))):
            fifths[min(4, int(5 * chance))].append((chance, seat == each.winner))
    for cases in filter(None, fifths):
        chance, won = (sum(column) / len(cases) for column in zip(*cases, strict=True))
        print(f"Given {chance:.0%}, a seat won {won:.0%} of {len(cases)} times.")
