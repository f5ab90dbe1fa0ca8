"""Nathan Sturtevant's xinxin as an opponent: a ready program that speaks the protocol of docs/opponent-protocol.md.

xinxin is under the GPL, and not included.
"""

import os
import subprocess
from pathlib import Path

from hearts import Action, Card, Pass, Phase, Play, State, presets, rules

RULESET = presets.MICROSOFT.with_rules(rules.BreakHearts(queen_breaks=True))
_DIRECTIONS = {"left": 1, "right": -1, "across": 2, "hold": 0}
_CARDS = {str(card.index): card for card in RULESET.table.deck}


class OpponentError(Exception):
    """The program could not be started, or broke the protocol."""


class Xinxin:
    """The running program. It follows one hand at a time, and has to be told every other player's action."""

    def __init__(self, program: Path, simulations: int, worlds: int) -> None:
        self._program = program
        command = [str(program.absolute()), str(simulations), str(worlds)]
        try:
            self._process = subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True)
        except OSError as error:
            raise OpponentError(f"{program} is not a program that can be run: {error.strerror}.") from error

    def _send(self, *words: object) -> None:
        try:
            print(*words, file=self._process.stdin, flush=True)
        except OSError as error:
            raise OpponentError(f"{self._program} stopped before the hand was over.") from error

    def _think(self, seat: int) -> Card:
        self._send("think")
        for line in self._process.stdout or ():
            match line.split():
                case ["card", index] if index in _CARDS:
                    self._send("move", seat, index)
                    return _CARDS[index]
                case ["card", *_]:
                    raise OpponentError(f"{self._program} answered {line.strip()!r}. A card is a number from 0 to 51.")
        raise OpponentError(f"{self._program} stopped before the hand was over.")

    def deal(self, state: State) -> None:
        passing = state.view(0).passing
        assert passing is not None
        cards = [card.index for hand in state.hands for card in hand]
        self._send("deal", _DIRECTIONS[passing.name], state.to_act[0], *cards)

    def act(self, state: State, seat: int) -> Action:
        """The program's action for `seat`, which must be legal."""
        cards = [self._think(seat) for _ in range(3 if state.phase is Phase.PASSING else 1)]
        action = Pass(seat, set(cards)) if state.phase is Phase.PASSING else Play(seat, cards[0])
        if violation := state.why_not(action):
            raise OpponentError(f"{self._program} made an illegal move ({action}): {violation}")
        return action

    def tell(self, action: Action) -> None:
        """Another player's action."""
        assert isinstance(action, Pass | Play)
        for card in action.cards if isinstance(action, Pass) else [action.card]:
            self._send("move", action.seat, card.index)

    def close(self) -> float:
        """End the process, and give the processor time that it took."""
        before = os.times()
        self._process.communicate()
        after = os.times()
        return after.children_user + after.children_system - before.children_user - before.children_system
