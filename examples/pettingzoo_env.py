"""Hearts as a PettingZoo AEC environment. An episode is one match.

Actions 0 to 51 are the cards, by `Card.index`. `DECLINE` keeps one's hand where passing is optional, and
`FIRST_OPTION + n` gives the nth answer to a choice. A pass is picked one card per step, in the order of its
recipients, so that the action space stays small.

An observation has an `action_mask`, and an `observation` vector that `encode` makes from the agent's view.
When a hand is scored, each agent's reward is minus the change in its total, averaged with its partner's.
For episodes of one hand, add `rules.FixedHands(1)` to the ruleset.

A ruleset whose cards, moves or facts these spaces cannot hold is refused: see `unsupported`. No action claims.
"""

import math
import random
import statistics
from collections.abc import Iterable, Iterator, Sequence
from typing import Any, TypeAlias

import numpy as np
from gymnasium import spaces
from numpy.typing import NDArray
from pettingzoo import AECEnv

import hearts
from hearts import Action, Card, Choose, Decline, NextHand, Phase, Play, Ruleset, Scatter, View, presets
from hearts.protocols import DeclaringRule, TrickRule

CARDS = len(hearts.Suit) * len(hearts.Rank)
DECLINE = CARDS
FIRST_OPTION = DECLINE + 1
PHASES = (Phase.PASSING, Phase.PLAYING, Phase.CHOOSING, Phase.HAND_OVER, Phase.GAME_OVER)

Observation: TypeAlias = dict[str, NDArray[np.float32] | NDArray[np.int8]]


def unsupported(ruleset: Ruleset) -> Iterator[str]:
    """What `ruleset` has that the actions or the observation have no room for."""
    if any(card.index >= CARDS for card in ruleset.table.deck):
        yield "a second deck or jokers"
    if ruleset.table.draws_to_follow:
        yield "drawing to follow suit"
    for rule in ruleset:
        if isinstance(rule, DeclaringRule):
            yield f"exposing or bidding ({type(rule).__name__})"
        if isinstance(rule, TrickRule) and type(rule).goes_round_again is not TrickRule.goes_round_again:
            yield f"tricks that go round again ({type(rule).__name__})"


def _plane(cards: Iterable[Card]) -> NDArray[np.float32]:
    plane = np.zeros(CARDS, np.float32)
    plane[[card.index for card in cards]] = 1
    return plane


def encode(view: View, picked: Sequence[Card] = ()) -> NDArray[np.float32]:
    """`view` as numbers from -1 to 1: the table, then each seat, starting with the viewer's and going left."""
    table = view.ruleset.table
    tricks = (*view.tricks, view.trick)
    draft = view.pass_action(picked) if picked else None
    parcels = draft.parcels if isinstance(draft, Scatter) else {}
    recipients = view.passing.recipients if view.passing else ()
    # A played card is marked with its trick's number, which keeps the order of play and so shows the voids.
    played = np.zeros((table.players, CARDS), np.float32)
    for number, trick in enumerate(tricks, start=1):
        for seat, card in zip(trick.seats, trick, strict=True):
            played[seat, card.index] = number / table.tricks
    leads = [trick[0] for trick in tricks if trick]
    to_pass = view.passing.count - len(picked) if view.passing and view.phase is Phase.PASSING else 0

    own = (view.hand, picked, view.passed, view.received, view.kitty, view.out_of_play, view.trick, leads)
    planes = [_plane(cards) for cards in own]
    facts: list[float] = [view.phase is phase for phase in PHASES]
    facts += [view.hearts_broken, to_pass / table.hand_size, view.kitty_size / CARDS, view.stock_size / CARDS]
    facts += [math.tanh(view.hand_number / 10)]
    for place in range(table.players):
        seat = table.route(place)[view.seat or 0]
        planes += [played[seat], _plane(view.taken[seat]), _plane(view.received_from[seat])]
        planes += [_plane(view.passed_to[seat] | parcels.get(seat, ()))]
        facts += [seat == view.dealer, seat == view.trick.winning, seat in view.declined, seat in recipients]
        # Points have no bound that holds under every ruleset, so they are squashed.
        facts += [math.tanh(view.scores[seat] / 200), math.tanh(view.points_taken[seat] / 50)]
        facts += [view.tricks_won[seat] / table.tricks]
    return np.concatenate([*planes, np.array(facts, np.float32)])


class HeartsEnv(AECEnv[str, Observation, int | None]):
    """Agent `player_n` has seat n. A masked action raises `ValueError` and changes nothing.

    :param max_options: The most answers that a choice can have. Only an outside rule needs more than the default.
    """

    def __init__(self, ruleset: Ruleset = presets.STANDARD, render_mode: str | None = None, max_options: int = 4):
        if render_mode not in (None, "ansi"):
            raise ValueError(f"render_mode must be None or 'ansi', not {render_mode!r}")
        if missing := list(unsupported(ruleset)):
            raise ValueError(f"HeartsEnv cannot play a ruleset with {', or with '.join(missing)}.")
        self.metadata = {"name": "hearts_v0", "render_modes": ["ansi"], "is_parallelizable": False}
        self.render_mode = render_mode
        self.ruleset = ruleset
        self.possible_agents = [f"player_{seat}" for seat in range(ruleset.players)]
        self._actions = FIRST_OPTION + max_options
        self._seeds: random.Random = random.SystemRandom()
        self.reset()
        shape = encode(self.view("player_0")).shape
        self._spaces: dict[str, tuple[spaces.Space[Any], spaces.Space[Any]]] = {}
        for agent in self.possible_agents:
            mask = spaces.Box(0, 1, (self._actions,), np.int8)
            seen = spaces.Dict(observation=spaces.Box(-1, 1, shape, np.float32), action_mask=mask)
            self._spaces[agent] = seen, spaces.Discrete(self._actions)

    def observation_space(self, agent: str) -> spaces.Space[Any]:
        return self._spaces[agent][0]

    def action_space(self, agent: str) -> spaces.Space[Any]:
        return self._spaces[agent][1]

    def reset(self, seed: int | None = None, options: dict[str, Any] | None = None) -> None:
        """Start a match. A seed also fixes the matches of later resets that give none."""
        if seed is not None:
            self._seeds = random.Random(int(seed))
        self._match = hearts.new_game(self.ruleset, seed=self._seeds.getrandbits(128))
        self._picked: list[Card] = []
        self.agents = list(self.possible_agents)
        self.agent_selection = self.agents[self._match.to_act[0]]
        self.rewards = dict.fromkeys(self.agents, 0.0)
        self._cumulative_rewards = dict.fromkeys(self.agents, 0.0)
        self.terminations = dict.fromkeys(self.agents, False)
        self.truncations = dict.fromkeys(self.agents, False)
        self.infos = {agent: {} for agent in self.agents}

    def view(self, agent: str) -> View:
        """What `agent` may know, for a policy that would rather read cards than numbers."""
        return self._match.view(self.possible_agents.index(agent))

    def observe(self, agent: str) -> Observation:
        view = self.view(agent)
        mask = np.zeros(self._actions, np.int8)
        if agent != self.agent_selection:
            return {"observation": encode(view), "action_mask": mask}
        mask[self._allowed(view)] = 1
        return {"observation": encode(view, self._picked), "action_mask": mask}

    def step(self, action: int | None) -> None:
        agent = self.agent_selection
        if self.terminations[agent] or self.truncations[agent]:
            self._was_dead_step(action)
            return
        view = self.view(agent)
        if action is None or action not in self._allowed(view):
            raise ValueError(f"{agent} cannot take action {action}. Its mask allows {self._allowed(view)}.")
        move = self._move(view, self.possible_agents.index(agent), int(action))
        if move is None:
            self._picked.append(Card.from_index(action))
        else:
            self._match, self._picked = self._match.apply(move), []

        self._cumulative_rewards[agent] = 0.0
        for side in self.ruleset.table.sides:
            reward = statistics.fmean(view.scores[seat] - self._match.scores[seat] for seat in side)
            self.rewards.update({self.possible_agents[seat]: reward for seat in side})
        self._accumulate_rewards()
        if self._match.phase is Phase.HAND_OVER:
            self._match = self._match.apply(NextHand())
        if self._match.is_over:
            self.terminations = dict.fromkeys(self.agents, True)
        else:
            self.agent_selection = self.possible_agents[self._match.to_act[0]]

    def _allowed(self, view: View) -> list[int]:
        if view.choice is not None:
            if FIRST_OPTION + len(view.choice.options) > self._actions:
                raise ValueError(f"This ruleset needs max_options={len(view.choice.options)} or more.")
            return [FIRST_OPTION + number for number in range(len(view.choice.options))]
        allowed = [card.index for card in view.legal_cards() - self._picked]
        may_decline = view.phase is Phase.PASSING and view.passing and view.passing.may_decline
        return [*allowed, DECLINE] if may_decline and not self._picked else allowed

    def _move(self, view: View, seat: int, action: int) -> Action | None:
        """What an allowed action means, or `None` if it leaves a pass unfinished."""
        if view.choice is not None:
            return Choose(seat, view.choice.options[action - FIRST_OPTION])
        if action == DECLINE:
            return Decline(seat)
        if view.phase is not Phase.PASSING or view.passing is None:
            return Play(seat, Card.from_index(action))
        cards = [*self._picked, Card.from_index(action)]
        return view.pass_action(cards) if len(cards) == view.passing.count else None

    def render(self) -> str | None:
        """In `ansi` mode, the table as a spectator sees it."""
        if self.render_mode is None:
            return None
        view = self._match.view(None)
        trick = " ".join(map(str, view.trick))
        return f"Hand {view.hand_number}, {view.phase.value}, trick [{trick}], scores {view.scores}"

    def close(self) -> None:
        """There is nothing to release, but PettingZoo wants this wherever there is `render`."""


def main() -> None:
    env = HeartsEnv()
    env.reset(seed=7)
    rng = np.random.default_rng(7)
    returns = dict.fromkeys(env.agents, 0.0)
    for agent in env.agent_iter():
        observation, reward, terminated, _, _ = env.last()
        assert observation is not None
        returns[agent] += reward
        env.step(None if terminated else int(rng.choice(np.flatnonzero(observation["action_mask"]))))
    for agent, total in returns.items():
        print(f"{agent}: return {total:g}")


if __name__ == "__main__":
    main()
