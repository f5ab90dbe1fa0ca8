"""Writing your own bot, in three steps: at random, by a rule, and by search.

A bot is a function from one seat's view and a generator to an action, so it cannot cheat.
"""

import itertools
import math
import random
from dataclasses import dataclass

import hearts
from hearts import Action, Decline, Phase, Play, State, View, search
from hearts.bots import Bot as Bot
from hearts.bots import beginner, expert, regular

SHORTLIST = 32
"""The most actions that are weighed. A pass has hundreds, and a scatter can have millions."""
MATCH = 1e9
"""What the match is worth, where an action decides it: more than any hand."""


def random_bot(view: View, rng: random.Random) -> Action:
    """Any legal action, all equally likely."""
    return rng.choice(view.legal_actions())


def cautious_bot(view: View, rng: random.Random) -> Action:
    """Plays the card that is worth least. It has no idea of its own about passes or bids, so it borrows those."""
    if view.phase is not Phase.PLAYING:
        return regular(view, rng)
    return Play(view.own_seat, min(view.legal_cards(), key=lambda card: view.values.get(card, 0)))


@dataclass(frozen=True)
class MonteCarloBot:
    """Guesses the hidden cards many times, tries each action, and plays the rest of the hand at random.

    It works in rounds and drops the worse half after each, so that most playouts go to the close calls.
    """

    playouts: int = 200
    """About how many playouts to spend on a decision."""

    def __call__(self, view: View, rng: random.Random) -> Action:
        actions = _shortlist(view, rng)
        if len(actions) == 1:
            return actions[0]
        side = next(side for side in view.ruleset.table.sides if view.own_seat in side)
        guesses = search.samples(view, rng)
        per_round = self.playouts / math.ceil(math.log2(len(actions)))
        costs = dict.fromkeys(actions, 0.0)
        while len(actions) > 1:
            # Every action meets the same guesses, so that a lucky layout favours none of them.
            for guess in itertools.islice(guesses, math.ceil(per_round / len(actions))):
                for action in actions:
                    costs[action] += _cost(guess.apply(action), side, rng)
            actions = sorted(actions, key=costs.__getitem__)[: math.ceil(len(actions) / 2)]
        return actions[0]


def _shortlist(view: View, rng: random.Random) -> list[Action]:
    legal = view.legal_actions()
    if len(legal) <= SHORTLIST:
        return list(legal)
    declines = [Decline(seat) for seat in view.to_act if Decline(seat) in legal]
    return list(dict.fromkeys([*declines, *rng.sample(legal, SHORTLIST - len(declines))]))


def _cost(state: State, side: tuple[int, ...], rng: random.Random) -> float:
    """How many more points a seat of `side` scores than an opponent does, in one playout."""
    # Counting on others to outbid it at random would make the bot bid wildly, so they take the first option, and pass.
    while state.answers and state.choice is not None:
        state = state.apply(state.legal_actions()[0])
    if state.is_over:
        return -MATCH if side[0] in state.winners else MATCH
    points = search.playouts(state, 1, rng)
    ours = sum(points[seat] for seat in side)
    return ours / len(side) - (sum(points) - ours) / (len(points) - len(side))


BOTS: dict[str, Bot] = {
    "random": random_bot,
    "cautious": cautious_bot,
    "monte-carlo": MonteCarloBot(),
    "beginner": beginner,
    "regular": regular,
    "expert": expert,
}
"""These and the library's, by the names that the arena and the terminal game take."""


def play_hand(state: State, bots: list[Bot], rng: random.Random) -> State:
    """Play until this hand is scored, with one bot for each seat."""
    while state.to_act:
        seat = state.to_act[0]
        state = state.apply(bots[seat](state.view(seat), rng))
    return state


def main() -> None:
    names = ["Monte Carlo", "Random", "Cautious", "Regular"]
    bots: list[Bot] = [MonteCarloBot(), random_bot, cautious_bot, regular]
    rng = random.Random(7)
    state = hearts.new_game(seed=7)
    while True:
        state = play_hand(state, bots, rng)
        for event in state.events:
            if isinstance(event, hearts.events.HandScored | hearts.events.MatchOver):
                print(event.describe(names))
        if state.is_over:
            return
        state = state.apply(hearts.NextHand())


if __name__ == "__main__":
    main()
