"""Moves, whole hands, playouts and samples, beside OpenSpiel's Hearts on the same deals."""

import functools
import itertools
import random
from collections.abc import Callable, Iterator, Sequence
from typing import Any

import pyspiel

import hearts
from benchmarks.timing import Row, Trial, compare, seconds
from hearts import presets, rules, search

#: OpenSpiel's default rules, without passing.
RULES = presets.MICROSOFT.with_rules(rules.BreakHearts(queen_breaks=True)).without(rules.PassCycle)
GAME = pyspiel.load_game("hearts", {"pass_cards": False})

#: The same rules with the pass. OpenSpiel draws its direction by chance, and here it is always to the left.
PASSING_RULES = RULES.with_rules(rules.PassCycle(["left"]))
PASSING_GAME = pyspiel.load_game("hearts")
_PASS_LEFT = 1

HANDS = 200
PLAYOUTS = 500
MID_HAND = 26
VIEWS = 10

_seeds = itertools.count()
Check = Callable[[], bool]


def _number(card: hearts.Card) -> int:
    return (card.rank - 2) * 4 + card.index // 13


def _twin(state: hearts.State) -> Any:
    """OpenSpiel's state for the same deal and the same cards played."""
    start = state
    while start.history:
        start = start.undo()
    twin = GAME.new_initial_state()
    twin.apply_action(0)
    for card in itertools.chain.from_iterable(zip(*start.hands, strict=True)):
        twin.apply_action(_number(card))
    for action in state.history:
        assert isinstance(action, hearts.Play)
        twin.apply_action(_number(action.card))
    return twin


def _deals(count: int, plays: int = 0) -> list[hearts.State]:
    """Deals that no earlier round has seen, so that no cache is warmer than it would be in a search."""
    states = []
    for seed in itertools.islice(_seeds, count):
        state, rng = hearts.new_game(RULES, seed=seed), random.Random(seed)
        for _ in range(plays):
            state = state.apply(rng.choice(state.legal_actions()))
        states.append(state)
    return states


def _scored(points: Sequence[float]) -> bool:
    return sum(points) == 26 or sorted(points) == [0, 26, 26, 26]


def _our_moves() -> Callable[[], Check]:
    starts, choice = _deals(HANDS), random.Random(1).choice

    def work() -> Check:
        scores = []
        for state in starts:
            for _ in range(52):
                state = state.apply(choice(state.legal_actions()))
            scores.append(state.scores)
        return lambda: all(map(_scored, scores))

    return work


def _their_moves(*, in_place: bool) -> Callable[[], Check]:
    starts, choice = list(map(_twin, _deals(HANDS))), random.Random(1).choice

    def work() -> Check:
        returns = []
        for state in starts:
            if in_place:
                for _ in range(52):
                    state.apply_action(choice(state.legal_actions()))
            else:
                for _ in range(52):
                    state = state.child(choice(state.legal_actions()))
            returns.append(state.returns())
        return lambda: all(_scored([26 - value for value in each]) for each in returns)

    return work


def _our_hands() -> Callable[[], Check]:
    seeds, choice = list(itertools.islice(_seeds, HANDS)), random.Random(1).choice

    def work() -> Check:
        scores = []
        for seed in seeds:
            state = hearts.new_game(PASSING_RULES, seed=seed)
            for seat in range(4):
                state = state.apply(choice(state.legal_actions(seat)))
            for _ in range(52):
                state = state.apply(choice(state.legal_actions()))
            scores.append(state.scores)
        return lambda: all(map(_scored, scores))

    return work


def _their_hands() -> Callable[[], Check]:
    choice = random.Random(1).choice

    def work() -> Check:
        returns = []
        for _ in range(HANDS):
            state = PASSING_GAME.new_initial_state()
            state.apply_action(_PASS_LEFT)
            # Each card that is dealt, passed or played is one action.
            for _ in range(52 + 12 + 52):
                state.apply_action(choice(state.legal_actions()))
            returns.append(state.returns())
        return lambda: all(_scored([26 - value for value in each]) for each in returns)

    return work


def _our_view_moves() -> Callable[[], Check]:
    starts, choice = _deals(HANDS), random.Random(1).choice

    def work() -> Check:
        ends = []
        for state in starts:
            for _ in range(52):
                view = state.view(state.to_act[0])
                hand, trick = view.hand, view.trick
                state = state.apply(choice(view.legal_actions()))
            ends.append((state.scores, hand, trick))
        return lambda: all(_scored(scores) and (len(hand), len(trick)) == (1, 3) for scores, hand, trick in ends)

    return work


def _their_view_moves() -> Callable[[], Check]:
    starts, choice = list(map(_twin, _deals(HANDS))), random.Random(1).choice

    def work() -> Check:
        ends = []
        for state in starts:
            for _ in range(52):
                seen = state.information_state_string()
                state = state.child(choice(state.legal_actions()))
            ends.append((state.returns(), seen))
        return lambda: all(_scored([26 - value for value in returns]) and seen for returns, seen in ends)

    return work


def _plausible(means: Sequence[float]) -> bool:
    """A hand has 26 points, or 78 with a moon, and random play seldom shoots."""
    return 25.99 < sum(means) < 52 and min(means) >= 0


def _our_playouts() -> Callable[[], Check]:
    starts, rng = _deals(4), random.Random(1)

    def work() -> Check:
        means = [search.playouts(state, 2 * PLAYOUTS, rng) for state in starts]
        return lambda: all(map(_plausible, means))

    return work


def _their_playouts() -> Callable[[], Check]:
    starts = list(map(_twin, _deals(4)))
    # Python reaches the C++ evaluator only through a search, in which each simulation calls it once.
    bot = pyspiel.MCTSBot(GAME, pyspiel.RandomRolloutEvaluator(PLAYOUTS, 1), 2.0, 2, 100, False, 1, False)

    def work() -> Check:
        roots = [bot.mcts_search(state) for state in starts]
        return lambda: all(root.explore_count == 2 and 0 < root.total_reward / 2 < 26 for root in roots)

    return work


def _our_samples(each: int) -> Callable[[], Check]:
    views, rng = [state.view(state.to_act[0]) for state in _deals(VIEWS, MID_HAND)], random.Random(1)

    def work() -> Check:
        drawn = [list(itertools.islice(search.samples(view, rng), each)) for view in views]
        return lambda: all(got[-1].view(view.seat) == view for view, got in zip(views, drawn, strict=True))

    return work


def _their_samples(each: int) -> Callable[[], Check]:
    states = [(twin, twin.current_player()) for twin in map(_twin, _deals(VIEWS, MID_HAND))]
    sampler = pyspiel.UniformProbabilitySampler(0.0, 1.0)

    def work() -> Check:
        drawn = [[state.resample_from_infostate(seat, sampler) for _ in range(each)] for state, seat in states]
        return lambda: all(
            got[-1].information_state_string(seat) == state.information_state_string(seat)
            for (state, seat), got in zip(states, drawn, strict=True)
        )

    return work


def rows(rounds: int) -> Iterator[Row]:
    def row(what: str, ours: Trial, theirs: Trial, units: int, target: float | None) -> Row:
        found = compare(functools.partial(seconds, ours), functools.partial(seconds, theirs), rounds)
        measured = f"{found}: {found.first / units * 1e6:.2f} against {found.second / units * 1e6:.2f} us"
        if target is None:
            return Row(what, measured, "")
        return Row(what, measured, f"at least {target}x", found.ratio >= target)

    pure, moves = not hearts.COMPILED, HANDS * 52
    child, in_place = (functools.partial(_their_moves, in_place=flag) for flag in (False, True))
    yield row("move through a view", _our_view_moves, _their_view_moves, moves, 0.25)
    yield row("move, against child()", _our_moves, child, moves, 0.45 if pure else None)
    yield row("move, against apply_action()", _our_moves, in_place, moves, None if pure else 1.0)
    yield row("whole hand, with the deal and the pass", _our_hands, _their_hands, HANDS, 0.25 if pure else 0.6)
    yield row("playout", _our_playouts, _their_playouts, 8 * PLAYOUTS, None if pure else 6.0)
    for each, target in ((200, 2.0), (10, 1.0)):
        ours, theirs = functools.partial(_our_samples, each), functools.partial(_their_samples, each)
        yield row(f"sample, {each} from each view", ours, theirs, VIEWS * each, None if pure else target)
