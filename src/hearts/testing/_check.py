"""Plays games under a ruleset, in search of one that goes wrong."""

from __future__ import annotations

import itertools
import random

from hearts._base.arguments import any_integer, instance, positive
from hearts._match.state import State, lineage
from hearts._model.values import Phase
from hearts._rulesets.ruleset import Ruleset
from hearts._start import new_game
from hearts.testing import _properties as properties
from hearts.testing._strategies import varied_game, walk

_HANDS_TO_END = 30


class CheckFailed(AssertionError):
    """:func:`check_ruleset` found a fault. The message says what it is, and lists the deal and the actions."""

    state: State | None
    """The last state reached, with its history. ``None`` if no game could start."""

    def __init__(self, message: str, state: State | None = None) -> None:
        super().__init__(message)
        self.state = state


def check_ruleset(ruleset: Ruleset, *, games: int = 25, seed: int = 0) -> None:
    """Hunt for dead ends, lost cards, leaks, failed round trips and rules that raise.

    It plays fair and lopsided hands, and reports the shortest failing game that it finds. It draws nothing from
    Hypothesis, so it can be called inside ``@given``.

    :param ruleset: The rules to check, outside modules and all.
    :param games: How many hands to play.
    :param seed: Another seed tries other games.
    :raises CheckFailed: if anything is wrong.
    :raises HeartsError: if `games` is less than 1.
    """
    hunt = _Hunt(instance(ruleset, Ruleset, "ruleset"))
    positive(games, "games")
    rng = random.Random(any_integer(seed, "seed"))
    try:
        for number in range(games):
            hunt.play(varied_game(ruleset, number, rng), rng)
        if hunt.failure is None:
            hunt.finish(rng)
    except Exception as error:
        hunt.note(error, None)
    if hunt.failure is not None:
        raise hunt.failure


class _Hunt:
    def __init__(self, ruleset: Ruleset) -> None:
        self.ruleset = ruleset
        self.failure: CheckFailed | None = None
        self.shortest: int | None = None

    def play(self, start: State, rng: random.Random) -> None:
        """Check a hand, move by move. Once a fault is known, only a shorter game is of interest."""
        state = start
        try:
            for state in itertools.islice(walk(start, rng, 1), self.shortest):
                properties.choices_come_to_an_end(state)
                seat = rng.choice(state.to_act or range(self.ruleset.players))
                viewer = rng.choice([seat, seat, rng.randrange(self.ruleset.players), None])
                properties.somebody_can_act(state)
                properties.points_add_up(state)
                properties.rules_repeat_themselves(state, viewer)
                if self.failure or state.phase is not Phase.PLAYING or rng.random() < 0.25:
                    properties.every_card_is_in_one_place(state)
                    properties.rulings_agree(state, seat, rng)
                    properties.nothing_leaks(state, viewer, rng)
                    properties.round_trips(state, viewer)
        except Exception as error:
            self.note(error, state)

    def finish(self, rng: random.Random) -> None:
        """Look for an end to the match. A long one is skipped ahead, to a late hand and to high totals."""
        *_, state = walk(new_game(self.ruleset, seed=rng.getrandbits(32)), rng, _HANDS_TO_END)
        if state.is_over:
            return
        for scale in (1, 10**7):
            scores = [score * scale for score in state.scores]
            late = new_game(self.ruleset, seed=rng.getrandbits(32), scores=scores, hand_number=10**7)
            if any(each.is_over for each in walk(late, rng, _HANDS_TO_END)):
                return
        complaint = f"Dead end: the match does not end. After {_HANDS_TO_END} hands the scores are {state.scores}."
        self.failure = CheckFailed(complaint, state)

    def note(self, error: Exception, state: State | None) -> None:
        complaint = str(error) if isinstance(error, properties.Broken) else f"{type(error).__name__}: {error}"
        self.failure = CheckFailed(complaint if state is None else f"{complaint}\n\n{_story(state)}", state)
        self.failure.__cause__ = error
        self.shortest = 0 if state is None else len(state.history)


def _story(state: State) -> str:
    start = lineage(state)[0]
    lines = [f"Hand {start.hand_number}, dealer {start.dealer}, scores {start.scores}."]
    lines += [f"Seat {seat}: {hand}" for seat, hand in enumerate(start.hands)]
    lines += [f"Kitty: {start.kitty}"] if start.kitty else []
    lines += [f"Stock: {' '.join(map(str, start.stock))}"] if start.stock else []
    actions = state.history
    lines.append(f"In or just after the state that these {len(actions)} actions reach:")
    return "\n".join([*lines, *(f"  {action!r}" for action in actions)])
