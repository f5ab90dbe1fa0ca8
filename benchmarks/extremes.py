"""The worst time and memory of loading a view, its first sample and its odds, under rulesets at their extremes."""

import contextlib
import gc
import random
import tracemalloc
from collections.abc import Callable, Iterator
from typing import Literal

import hearts
from benchmarks.timing import Row, clock
from hearts import CardSet, InvalidRules, Phase, Ruleset, Suit, View, codec, presets, rules, search
from hearts.protocols import Rule

VIEWS_PER_ROUND = 15
#: Tracing the memory is slow, so only this many of the slowest views get it.
TRACED = 3
MEGABYTES = 200
#: A run stops with an error at this many times a target, as a search without a budget would never finish.
CAP = 20
_HELD_BACK: tuple[Literal["always", "unless_singleton"], ...] = ("always", "unless_singleton")
_CLAIMED_BY: tuple[Literal["first_penalty", "first_trick"], ...] = ("first_penalty", "first_trick")


def _some_cards(deck: CardSet, rng: random.Random) -> CardSet:
    cards = list(deck & presets.STANDARD.table.deck)
    size = rng.choice([rng.randint(1, len(cards)), rng.randint(1, len(cards) // 2 + 1), len(cards) - 1])
    return rng.choice([Suit.HEARTS.cards | "QS", CardSet(rng.sample(cards, size)), CardSet(rng.sample(cards, size))])


def _extras(base: Ruleset, rng: random.Random) -> Iterator[tuple[float, Rule]]:
    """Modules, each with the chance that it is tried."""
    table = base.table
    yield 0.25, rules.Kitty(table.kitty_size + table.players * rng.randint(1, 2), "last_trick")
    yield 0.25, rules.Stock(rng.randint(1, min(table.tricks, 26)))
    yield 0.15, rules.DrawToFollow(rng.randint(1, table.tricks))
    step = rng.choice(["mix", "mix", "left", "right", "scatter", "keeper"])
    count = table.players - 1 if step == "scatter" else rng.choice([1, 2, 3, rng.randint(1, min(table.hand_size, 13))])
    yield 0.9, rules.PassCycle([step], count)
    yield 0.75, rules.Unpassable(_some_cards(table.deck, rng))
    yield 0.2, rules.OptionalPassing()
    yield 0.3, rules.LowestClubLeads(any_club=True)
    yield 0.3, rules.BreakHearts(*[rng.random() < 0.5 for _ in range(3)])
    yield 0.3, rules.NoPointsOnFirstTrick(rng.random() < 0.5)
    yield 0.3, rules.ForceQueen(True)
    yield 0.2, rules.QueenAfterHearts()
    yield 0.2, rules.Anticlockwise()
    yield 0.3, rules.DoubleNines()
    held_back = rng.choice(_HELD_BACK)
    yield 0.3, rules.Exposing(_some_cards(table.deck, rng), rng.random() < 0.5, held_back)
    yield 0.1, rules.QueenTakerLeads()
    yield 0.2, rules.Claims()
    yield 0.1, rules.EndEarly()


def _moving_cards(base: Ruleset, rng: random.Random) -> Iterator[tuple[float, Rule]]:
    """More modules with their chances: a kitty that is exchanged or mixed, and a pass that the dealer may split."""
    table = base.table
    size = (table.kitty_size or table.players) + table.players * rng.choice([0, 0, 1, 3])
    trick = rng.choice(_CLAIMED_BY)
    yield 0.9, rules.Kitty(min(size, 50), trick, exchange=rng.random() < 0.75, in_mix=rng.random() < 0.75)
    yield 0.6, rules.PassCycle([rng.choice(["mix", "dealers_call"])], rng.randint(1, 4))
    yield 0.3, rules.ForceDiscard(_some_cards(table.deck, rng))


def _with_some(ruleset: Ruleset, modules: Iterator[tuple[float, Rule]], rng: random.Random) -> Ruleset:
    for chance, rule in modules:
        if rng.random() < chance:
            with contextlib.suppress(InvalidRules):
                ruleset = ruleset.with_rules(rule)
    return ruleset


def _table(rng: random.Random) -> Ruleset:
    players = rng.choice([2, 3, 4, 5, 6, 7, 8, 8, 9, 10, 11, 11])
    if players <= 8 and rng.random() < 0.4:
        return presets.for_players(players)
    decks, jokers = rng.choice([1, 2]), rng.choice([0, 0, 2, 4])
    surplus = (52 * decks + jokers) % players
    modules: list[Rule] = [rules.Players(players), rules.Decks(decks)]
    modules += [rules.Jokers(jokers)] if jokers else []
    modules += [rules.Kitty(surplus)] if surplus else []
    modules += [rules.Cancellation()] if decks == 2 and rng.random() < 0.5 else []
    return presets.STANDARD.without(rules.PassCycle).with_rules(*modules)


def extreme_ruleset(rng: random.Random, *, moving_cards: bool = False) -> Ruleset:
    """A random table with many modules that make the unseen cards hard to deal."""
    ruleset = _table(rng)
    ruleset = _with_some(ruleset, _extras(ruleset, rng), rng)
    return _with_some(ruleset, _moving_cards(ruleset, rng), rng) if moving_cards else ruleset


def extreme_view(seed: int, *, moving_cards: bool = False) -> View:
    """A view from part-way through a real hand."""
    rng = random.Random(seed)
    ruleset = extreme_ruleset(rng, moving_cards=moving_cards)
    state, cards = hearts.new_game(ruleset, seed=seed), len(ruleset.table.deck)
    plays = rng.choice([0, rng.randrange(cards // 2), rng.randrange(cards)])
    while state.to_act and (plays or state.phase is not Phase.PLAYING):
        plays -= state.phase is Phase.PLAYING
        state = state.apply(rng.choice(state.legal_actions(state.to_act[0])))
    return state.view(rng.choice([None, *range(ruleset.players)]))


def _loading(view: View) -> Callable[[], bool]:
    text = codec.dumps(view)
    return lambda: codec.loads(text, View) == view


def _first_sample(view: View) -> Callable[[], bool]:
    return lambda: next(search.samples(view, random.Random(1))).view(view.seat) == view


def _odds(view: View) -> Callable[[], bool]:
    return lambda: all(0 <= sum(chances) <= 1 for chances in search.odds(view).values())


def _seconds(work: Callable[[], bool]) -> float:
    start = clock()
    if not work():
        raise AssertionError("a benchmark computed a wrong answer")
    return clock() - start


def _megabytes(work: Callable[[], bool]) -> float:
    tracemalloc.start()
    work()
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    return peak / 1e6


def rows(rounds: int) -> Iterator[Row]:
    views = [extreme_view(seed, moving_cards=seed % 3 == 2) for seed in range(rounds * VIEWS_PER_ROUND)]
    # Otherwise a full collection of all these views is charged to whichever call it falls in.
    gc.collect()
    gc.freeze()
    for what, trial, target in (("loads", _loading, 0.1), ("first sample", _first_sample, 0.2), ("odds", _odds, 3.0)):
        times = []
        for seed, view in enumerate(views):
            times.append((_seconds(trial(view)), seed))
            if times[-1][0] > CAP * target:
                raise AssertionError(f"{what} of extreme view {seed} took {times[-1][0]:.0f} s, which is past the cap")
        times.sort(reverse=True)
        memory = max(_megabytes(trial(views[seed])) for _, seed in times[:TRACED])
        if memory > CAP * MEGABYTES:
            raise AssertionError(f"{what} took {memory:.0f} MB, which is past the cap")
        (worst, seed), over = times[0], sum(seconds > target for seconds, _ in times)
        measured = f"{worst:.3f} s (view {seed}), {memory:.1f} MB; {over} over"
        yield Row(
            f"{what}, worst of {len(views)} extremes",
            measured,
            f"{target} s, {MEGABYTES} MB",
            not over and memory <= MEGABYTES,
        )
