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
_HUGE = 10**7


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
    checker = _Checker(instance(ruleset, Ruleset, "ruleset"))
    positive(games, "games")
    rng = random.Random(any_integer(seed, "seed"))
    try:
        for number in range(games):
            checker.check_hand(varied_game(ruleset, number, rng), rng)
        if checker.failure is None:
            checker.check_match(rng)
    except Exception as error:
        checker.record_failure(error, None)
    if checker.failure is not None:
        raise checker.failure


class _Checker:
    """Checks games under one ruleset, and keeps the failure that took the fewest actions to reach."""

    def __init__(self, ruleset: Ruleset) -> None:
        self.ruleset = ruleset
        self.failure: CheckFailed | None = None
        self.shortest: int | None = None

    def check_hand(self, start: State, rng: random.Random) -> None:
        """Check a hand, move by move. Once a fault is known, only a shorter game is of interest."""
        state = start
        try:
            for state in itertools.islice(walk(start, rng, 1), self.shortest):
                properties.choices_come_to_an_end(state)
                seat = rng.choice(state.to_act or range(self.ruleset.players))
                viewer = rng.choice([seat, seat, rng.randrange(self.ruleset.players), None])
                properties.somebody_can_act(state)
                properties.points_add_up(state)
                properties.rules_are_deterministic(state, viewer)
                properties.burials_look_alike(state, rng)
                # The rest are slow, so most plays skip them until a fault is known.
                if self.failure or state.phase is not Phase.PLAYING or rng.random() < 0.25:
                    properties.every_card_is_in_one_place(state)
                    properties.rulings_agree(state, seat, rng)
                    properties.nothing_leaks(state, viewer, rng)
                    properties.round_trips(state, viewer)
        except Exception as error:
            self.record_failure(error, state)

    def check_match(self, rng: random.Random) -> None:
        """Check that a match replays, and ends. If ending takes long, try from a late hand and from other totals."""
        seed = rng.getrandbits(32)
        *_, state = walk(new_game(self.ruleset, seed=seed), rng, _HANDS_TO_END)
        properties.replays_with_the_whole_sheet(state, seed)
        if state.is_over:
            return
        scaled = [score * _HUGE for score in state.scores]
        # This is for a match that turns at a high total, and then ends at a low one.
        highest_alone = [score if score == max(scaled) else 0 for score in scaled]
        for scores in (state.scores, scaled, highest_alone):
            late = new_game(self.ruleset, seed=rng.getrandbits(32), scores=scores, hand_number=_HUGE)
            if any(each.is_over for each in walk(late, rng, _HANDS_TO_END)):
                return
        complaint = f"Dead end: the match does not end. After {_HANDS_TO_END} hands the scores are {state.scores}."
        self.failure = CheckFailed(complaint, state)

    def record_failure(self, error: Exception, state: State | None) -> None:
        complaint = str(error) if isinstance(error, properties.PropertyFailed) else f"{type(error).__name__}: {error}"
        self.failure = CheckFailed(
            complaint if state is None else f"{complaint}\n\n{_steps_to_reproduce(state)}", state
        )
        self.failure.__cause__ = error
        self.shortest = 0 if state is None else len(state.history)


def _steps_to_reproduce(state: State) -> str:
    start = lineage(state)[0]
    lines = [f"Hand {start.hand_number}, dealer {start.dealer}, scores {start.scores}."]
    lines += [f"Seat {seat}: {hand}" for seat, hand in enumerate(start.hands)]
    lines += [f"Kitty: {start.kitty}"] if start.kitty else []
    lines += [f"Stock: {' '.join(map(str, start.stock))}"] if start.stock else []
    actions = state.history
    lines.append(f"In or just after the state that these {len(actions)} actions reach:")
    return "\n".join([*lines, *(f"  {action!r}" for action in actions)])
