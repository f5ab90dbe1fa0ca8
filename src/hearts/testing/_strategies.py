"""Strategies for cards, deals and states."""

from __future__ import annotations

import random
from collections.abc import Iterator

from hypothesis import strategies as st

from hearts._base.arguments import instance
from hearts._match.state import State
from hearts._model.actions import Action, Decline, Play
from hearts._model.cards import DECK, Card, CardSet
from hearts._model.values import Deal, Phase
from hearts._rulesets.ruleset import Ruleset
from hearts._start import new_game
from hearts.testing._rulesets import rulesets

SEEDS = st.integers(0, 2**32)
_SHAPES = ("fair", "suits", "ranks", "penalties")
_SWAPS = (0, 1, 3, 8)
_SCORES = (0, 13, 24, 37, 49, 74, 87, 99)


def cards() -> st.SearchStrategy[Card]:
    """Any of the 52 cards."""
    return st.sampled_from(tuple(DECK))


def card_sets(*, min_size: int = 0, max_size: int = 52) -> st.SearchStrategy[CardSet]:
    """Sets of cards."""
    return st.lists(cards(), min_size=min_size, max_size=max_size, unique=True).map(CardSet)


def deals(ruleset: Ruleset) -> st.SearchStrategy[Deal]:
    """Deals that fit `ruleset`.

    Most are lopsided, with long suits or with the high or penalty cards in one hand, since a fair shuffle almost
    never reaches a forced heart lead or a moon.
    """
    return st.builds(
        _deal, st.just(instance(ruleset, Ruleset, "ruleset")), st.sampled_from(_SHAPES), st.sampled_from(_SWAPS), SEEDS
    )


def _deal(ruleset: Ruleset, shape: str, swaps: int, seed: int) -> Deal:
    table, rng = ruleset.table, random.Random(seed)
    order = rng.sample(list(table.deck), len(table.deck))
    if shape == "suits":
        suits = list(dict.fromkeys(card.suit for card in order))
        order.sort(key=lambda card: suits.index(card.suit))
    elif shape == "ranks":
        order.sort(key=lambda card: -card.rank)
    elif shape == "penalties":
        order.sort(key=lambda card: table.values.get(card, 0) <= 0)
    for _ in range(swaps):
        one, other = rng.randrange(len(order)), rng.randrange(len(order))
        order[one], order[other] = order[other], order[one]
    dealt = table.hand_size * table.players
    hands = [order[start : start + table.hand_size] for start in range(0, dealt, table.hand_size)]
    rng.shuffle(hands)
    return Deal(hands, order[dealt : dealt + table.kitty_size], order[dealt + table.kitty_size :])


def states(ruleset: Ruleset | None = None, *, hands: int = 2) -> st.SearchStrategy[State]:
    """States in any phase, reached by legal moves from a new game. Their ``history`` and ``undo`` lead back to it.

    :param ruleset: The rules. By default, any from :func:`rulesets`.
    :param hands: How many hands the history may run to.
    """
    return _states(rulesets() if ruleset is None else st.just(instance(ruleset, Ruleset, "ruleset")), hands)


@st.composite
def _states(draw: st.DrawFn, choices: st.SearchStrategy[Ruleset], hands: int) -> State:
    # The choice of a phase comes first, or the few states outside the play would hardly ever be drawn.
    phase = draw(st.sampled_from([Phase.PLAYING, Phase.PLAYING, *Phase]))
    start, seed = draw(new_games(draw(choices), hands)), draw(SEEDS)
    path = list(walk(start, random.Random(seed), hands))
    stops = [state for state in path if state.phase is phase] or path
    return stops[(seed + draw(st.integers(0, 200))) % len(stops)]


@st.composite
def new_games(draw: st.DrawFn, ruleset: Ruleset, hands: int) -> State:
    """A match that may be part-way, so that each step of the passing cycle and the end are reached."""
    scores = [0] * ruleset.players
    if draw(st.booleans()):
        for seats in ruleset.table.scorers:
            score = draw(st.sampled_from(_SCORES))
            for seat in seats:
                scores[seat] = score
    return new_game(
        ruleset,
        seed=draw(SEEDS),
        dealer=draw(st.integers(0, ruleset.players - 1)),
        deals=[draw(deals(ruleset)) for _ in range(hands)],
        scores=scores,
        hand_number=draw(st.integers(1, 6)),
    )


def varied_game(ruleset: Ruleset, number: int, rng: random.Random) -> State:
    """Like `new_games`, without Hypothesis. As `number` counts up it goes through the passes and the kinds of deal."""
    part_way = rng.random() < 0.5
    totals = {seats: rng.choice(_SCORES) if part_way else 0 for seats in ruleset.table.scorers}
    by_seat = {seat: total for seats, total in totals.items() for seat in seats}
    return new_game(
        ruleset,
        seed=rng.getrandbits(32),
        dealer=rng.randrange(ruleset.players),
        deals=[_deal(ruleset, _SHAPES[(number + number // 4) % 4], rng.choice(_SWAPS), rng.getrandbits(32))],
        scores=[by_seat[seat] for seat in range(ruleset.players)],
        hand_number=number + 1,
    )


def walk(state: State, rng: random.Random, hands: int) -> Iterator[State]:
    """`state` and those that follow, to the end of `hands` hands. In half of all walks, one seat tries to shoot."""
    last = state.hand_number + hands - 1
    strongest = max(range(len(state.hands)), key=lambda seat: sum(card.rank for card in state.hands[seat]))
    shooter = strongest if rng.random() < 0.5 else None
    yield state
    while not state.is_over and (state.hand_number < last or state.phase is not Phase.HAND_OVER):
        state = state.apply(_pick(state, shooter, rng))
        yield state


def _pick(state: State, shooter: int | None, rng: random.Random) -> Action:
    seat = rng.choice(state.to_act or (0,))
    actions = state.legal_actions(seat)
    # Among hundreds of passes a decline would hardly ever be picked.
    if isinstance(actions[-1], Decline) and rng.random() < 0.35:
        return actions[-1]
    if shooter is None or state.phase is not Phase.PLAYING:
        return rng.choice(actions)
    by_rank = sorted(state.legal_cards(seat), key=lambda card: card.rank)
    return Play(seat, by_rank[-1 if seat == shooter else 0])
