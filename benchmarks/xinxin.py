"""Nathan Sturtevant's xinxin as an opponent, in a process of its own. It is under the GPL, and not included."""

import os
import subprocess
from pathlib import Path

from hearts import Action, Card, Pass, Phase, Play, State, presets, rules

RULESET = presets.MICROSOFT.with_rules(rules.BreakHearts(queen_breaks=True))
_DIRECTIONS = {"left": 1, "right": -1, "across": 2, "hold": 0}


def build(checkout: Path, folder: Path) -> Path:
    """Compile `xinxin_pipe.cpp` with a checkout of nathansttt/hearts."""
    sources = [path for path in sorted(checkout.glob("*.cpp")) if path.name != "main.cpp"]
    flags = ["-std=c++11", "-O2", "-w", "-fpermissive", "-include", "cstring", "-include", "cstdint"]
    program, pipe = folder / "xinxin", Path(__file__).with_name("xinxin_pipe.cpp")
    subprocess.run(["g++", *flags, "-I", checkout, pipe, *sources, "-lpthread", "-o", program], check=True)
    return program


class Xinxin:
    """It follows one hand at a time, and has to be told every other player's action."""

    def __init__(self, program: Path, simulations: int, worlds: int) -> None:
        command = [str(program), str(simulations), str(worlds)]
        self._process = subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True, bufsize=1)

    def _send(self, *words: object) -> None:
        print(*words, file=self._process.stdin, flush=True)

    def _think(self, seat: int) -> Card:
        self._send("think")
        for line in self._process.stdout or ():
            if line.startswith("card"):
                self._send("move", seat, line.split()[1])
                return Card.from_index(int(line.split()[1]))
        raise RuntimeError("xinxin stopped without an answer.")

    def deal(self, state: State) -> None:
        passing = state.view(0).passing
        assert passing is not None
        cards = [card.index for seat in range(4) for card in state.view(seat).hand]
        self._send("deal", _DIRECTIONS[passing.name], state.to_act[0], *cards)

    def act(self, state: State, seat: int) -> Action:
        if state.phase is Phase.PASSING:
            return Pass(seat, [self._think(seat) for _ in range(3)])
        return Play(seat, self._think(seat))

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
