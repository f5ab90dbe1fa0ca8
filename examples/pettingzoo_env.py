"""Hearts as a PettingZoo AEC environment. An episode is one match.

The first actions are the cards, by `Card.index`. After them comes `env.decline`, which keeps one's hand where passing
is optional and ends an exposure. Then `env.first_option + n` gives the nth answer to a choice. With one deck and no
jokers, those two are `DECLINE` and `FIRST_OPTION`. No action claims.

A pass, an exposure or a burial is picked one card per step, so that the action space stays small. The cards of a
scatter go to its recipients in the order picked.

An observation has an `action_mask` and an `observation` vector, of which there are two versions:

- ``hearts_v1`` plays any ruleset. Its vector is `hearts.encoding.Encoder`'s, and then a number for each card, which is
  1/n for the nth card picked so far.
- ``hearts_v0`` has the vector that `encode` makes. It refuses a ruleset that it has no room for: see `unsupported`.

When a hand is scored, each agent's reward is minus the change in its total, averaged with its partner's.
For episodes of one hand, add `rules.FixedHands(1)` to the ruleset.
"""

import random
import statistics
from collections.abc import Sequence
from typing import Any, Literal, TypeAlias

import numpy as np
from gymnasium import spaces
from numpy.typing import NDArray
from pettingzoo import AECEnv

import hearts
from examples.pettingzoo_v0 import CARDS, PHASES, encode, unsupported
from hearts import Action, Bury, Card, Choose, Decline, Expose, NextHand, Phase, Play, Ruleset, View, presets
from hearts.encoding import Encoder

__all__ = ["CARDS", "DECLINE", "FIRST_OPTION", "PHASES", "HeartsEnv", "Observation", "encode", "main", "unsupported"]

DECLINE = CARDS
FIRST_OPTION = DECLINE + 1
USUAL_OPTIONS = 4
RENDER_MODES = ("ansi", "human")

Observation: TypeAlias = dict[str, NDArray[np.float32] | NDArray[np.int8]]


def _most_options(ruleset: Ruleset) -> int:
    """The most answers that a choice has before the play, in the first few hands of a match."""
    most = USUAL_OPTIONS
    for hand_number in range(1, 13):
        state = hearts.new_game(ruleset, seed=0, hand_number=hand_number)
        while state.phase is not Phase.PLAYING:
            most = max(most, len(state.choice.options) if state.choice else 0)
            state = state.apply(state.legal_actions()[0])
    return most


class HeartsEnv(AECEnv[str, Observation, int | None]):
    """Agent `player_n` has seat n. A masked action raises `ValueError` and changes nothing.

    :param render_mode: "ansi" has `render` return a line of text, and "human" prints it after every move.
    :param max_options: The most answers that a choice can have. Only an outside rule may need more than the default.
    :param version: Which observation to give. By default it is 0 for a ruleset which that can play, and otherwise 1.
    """

    def __init__(
        self,
        ruleset: Ruleset = presets.STANDARD,
        render_mode: str | None = None,
        max_options: int | None = None,
        *,
        version: Literal[0, 1] | None = None,
    ):
        if render_mode not in (None, *RENDER_MODES):
            raise ValueError(f"render_mode must be None, 'ansi' or 'human', not {render_mode!r}")
        if version not in (None, 0, 1):
            raise ValueError(f"version must be 0 or 1, not {version!r}")
        missing = list(unsupported(ruleset))
        if missing and version == 0:
            raise ValueError(f"hearts_v0 cannot play a ruleset with {', or with '.join(missing)}. Use version=1.")
        options = _most_options(ruleset) if max_options is None else max_options
        if version is None:
            version = 1 if missing or (max_options is None and options > USUAL_OPTIONS) else 0

        self.metadata = {"name": f"hearts_v{version}", "render_modes": list(RENDER_MODES), "is_parallelizable": False}
        self.ruleset = ruleset
        self.encoder = Encoder(ruleset) if version else None
        self.possible_agents = [f"player_{seat}" for seat in range(ruleset.players)]
        self.decline = max(CARDS, max(ruleset.table.deck).index + 1)
        self.first_option = self.decline + 1
        self._actions = self.first_option + options
        # Without a seed there is no generator, so that copies of the environment deal different matches.
        self._seeds: random.Random | None = None
        self._start_match()
        self.render_mode = render_mode
        shape = self._vector(self.view("player_0"), ()).shape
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
        self._start_match()
        if self.render_mode == "human":
            self.render()

    def _start_match(self) -> None:
        self._match = hearts.new_game(self.ruleset, seed=self._seeds.getrandbits(128) if self._seeds else None)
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
            return {"observation": self._vector(view, ()), "action_mask": mask}
        mask[self._allowed(view)] = 1
        return {"observation": self._vector(view, self._picked), "action_mask": mask}

    def _vector(self, view: View, picked: Sequence[Card]) -> NDArray[np.float32]:
        if self.encoder is None:
            return encode(view, picked)
        picks = np.zeros(self.decline, np.float32)
        for number, card in enumerate(picked, start=1):
            picks[card.index] = 1 / number
        return np.concatenate([np.asarray(self.encoder.encode(view), np.float32), picks])

    def step(self, action: int | None) -> None:
        agent = self.agent_selection
        if self.terminations[agent] or self.truncations[agent]:
            self._was_dead_step(action)
            return
        view = self.view(agent)
        if action is None or action not in self._allowed(view):
            raise ValueError(f"{agent} cannot take action {action}. Its mask allows {self._allowed(view)}.")
        move = self._move(view, int(action))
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
        if move is not None and self.render_mode == "human":
            self.render()

    def _allowed(self, view: View) -> list[int]:
        if view.choice is not None:
            if self.first_option + len(view.choice.options) > self._actions:
                raise ValueError(f"This ruleset needs max_options={len(view.choice.options)} or more.")
            return [self.first_option + number for number in range(len(view.choice.options))]
        allowed = [card.index for card in view.legal_cards() - self._picked]
        may_decline = view.phase is Phase.PASSING and view.passing and view.passing.may_decline and not self._picked
        return [*allowed, self.decline] if may_decline or view.phase is Phase.EXPOSING else allowed

    def _move(self, view: View, action: int) -> Action | None:
        """What an allowed action means, or `None` if it picks a card and more may follow."""
        seat = view.own_seat
        if view.choice is not None:
            return Choose(seat, view.choice.options[action - self.first_option])
        if action == self.decline:
            return Expose(seat, self._picked) if view.phase is Phase.EXPOSING else Decline(seat)
        cards = [*self._picked, Card.from_index(action)]
        if view.phase is Phase.PASSING and view.passing is not None:
            return view.pass_action(cards) if len(cards) == view.passing.count else None
        if view.phase is Phase.BURYING:
            return Bury(seat, cards) if len(cards) == len(view.picked_up) else None
        return Play(seat, cards[0]) if view.phase is Phase.PLAYING else None

    def render(self) -> str | None:
        """The table as a spectator sees it: returned in `ansi` mode, and printed in `human` mode."""
        view = self._match.view(None)
        line = f"Hand {view.hand_number}, {view.phase.value}, trick [{view.trick}], scores {view.scores}"
        if self.render_mode == "human":
            # A trick leaves the table with its last card, which would otherwise never be shown.
            print(f"{line}, last trick [{view.last_trick}]" if view.last_trick and not view.trick else line)
        return line if self.render_mode == "ansi" else None

    def close(self) -> None:
        """There is nothing to release, but PettingZoo wants this wherever there is `render`."""


def main() -> None:
    env = HeartsEnv(version=1)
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
