"""Strategies for cards, deals and states, and the random play that reaches those states."""

from __future__ import annotations

import random
from collections.abc import Iterator

from hypothesis import strategies as st

from hearts._base.arguments import instance
from hearts._match.state import State
from hearts._model.actions import Action, Claim, Decline, Play
from hearts._model.cards import Card, CardSet, Suit
from hearts._model.values import Deal, Phase
from hearts._rulesets.ruleset import Ruleset
from hearts._start import new_game
from hearts.testing._draws import FIRST_DECK
from hearts.testing._rulesets import rulesets

SEEDS = st.integers(0, 2**32)
_EVERY_CARD = tuple(map(Card.from_index, range(108)))
# What a lopsided deal is sorted by, and how many pairs of cards are then swapped.
_SHAPES = ("fair", "suits", "ranks", "penalties")
_SWAPS = (0, 1, 3, 8)
_SCORES = (0, 13, 24, 37, 49, 74, 87, 99)
# These are drawn only from a match that has them.
_RARE_PHASES = (Phase.EXPOSING, Phase.BURYING)
_PHASES: tuple[Phase, ...] = (Phase.PLAYING, Phase.PLAYING, *(each for each in Phase if each not in _RARE_PHASES))


def cards(*, family: bool = False) -> st.SearchStrategy[Card]:
    """Any of the 52 cards.

    :param family: Also draw the second deck and the jokers.
    """
    return st.sampled_from(_EVERY_CARD if instance(family, bool, "family") else FIRST_DECK)


def card_sets(*, min_size: int = 0, max_size: int = 52, family: bool = False) -> st.SearchStrategy[CardSet]:
    """Sets of cards.

    :param min_size: The fewest cards in a set.
    :param max_size: The most cards in a set.
    :param family: Also draw the second deck and the jokers.
    """
    return st.lists(cards(family=family), min_size=min_size, max_size=max_size, unique=True).map(CardSet)


def deals(ruleset: Ruleset) -> st.SearchStrategy[Deal]:
    """Deals that fit `ruleset`.

    Most are lopsided, with long suits or with the high or penalty cards in one hand, since a fair shuffle almost
    never reaches a forced heart lead or a moon.
    """
    return st.builds(
        _deal, st.just(instance(ruleset, Ruleset, "ruleset")), st.sampled_from(_SHAPES), st.sampled_from(_SWAPS), SEEDS
    )


def _suit(card: Card) -> Suit | None:
    return None if card.is_joker else card.suit


def _rank(card: Card) -> int:
    return 0 if card.is_joker else card.rank


def _deal(ruleset: Ruleset, shape: str, swaps: int, seed: int) -> Deal:
    table, rng = ruleset.table, random.Random(seed)
    order = rng.sample(list(table.deck), len(table.deck))
    if shape == "suits":
        suits = list(dict.fromkeys(map(_suit, order)))
        order.sort(key=lambda card: suits.index(_suit(card)))
    elif shape == "ranks":
        order.sort(key=lambda card: -_rank(card))
    elif shape == "penalties":
        order.sort(key=lambda card: table.values.get(card, 0) <= 0)
    for _ in range(swaps):
        one, other = rng.randrange(len(order)), rng.randrange(len(order))
        order[one], order[other] = order[other], order[one]
    dealt = table.hand_size * table.players
    hands = [order[start : start + table.hand_size] for start in range(0, dealt, table.hand_size)]
    rng.shuffle(hands)
    return Deal(hands, order[dealt : dealt + table.kitty_size], order[dealt + table.kitty_size :])


def states(
    ruleset: Ruleset | None = None, *, hands: int = 2, family: bool = False, extended: bool = False
) -> st.SearchStrategy[State]:
    """States in any phase, reached by legal moves from a new game. Their ``history`` and ``undo`` lead back to it.

    :param ruleset: The rules. By default, any from :func:`rulesets`.
    :param hands: How many hands the history may run to.
    :param family: Passed to :func:`rulesets`, if no `ruleset` is given.
    :param extended: Passed to :func:`rulesets`, if no `ruleset` is given.
    """
    if ruleset is None:
        return _states(rulesets(family=family, extended=extended), hands)
    return _states(st.just(instance(ruleset, Ruleset, "ruleset")), hands)


@st.composite
def _states(draw: st.DrawFn, choices: st.SearchStrategy[Ruleset], hands: int) -> State:
    # The choice of a phase comes first, or the few states outside the play would hardly ever be drawn.
    phase = draw(st.sampled_from(_PHASES))
    start, seed = draw(new_games(draw(choices), hands)), draw(SEEDS)
    path = list(walk(start, random.Random(seed), hands))
    for rare in _RARE_PHASES:
        if any(state.phase is rare for state in path):
            phase = draw(st.sampled_from([phase, phase, rare]))
    stops = [state for state in path if state.phase is phase] or path
    return stops[(seed + draw(st.integers(0, 200))) % len(stops)]


@st.composite
def new_games(draw: st.DrawFn, ruleset: Ruleset, hands: int) -> State:
    """A new game from any hand number and totals, so that a few hands reach every pass and the match's end."""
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
    """Like `new_games`, without Hypothesis. Counting `number` up gives each pass and each shape of deal in turn."""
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
    """The states of `walk_with_actions`."""
    return (after for _, after in walk_with_actions(state, rng, hands))


def walk_with_actions(state: State, rng: random.Random, hands: int) -> Iterator[tuple[Action | None, State]]:
    """`state` and each that follows in `hands` hands of random play, with the action that led to it.

    In half of all walks, one seat tries to shoot the moon.
    """
    last = state.hand_number + hands - 1
    strongest = max(range(len(state.hands)), key=lambda seat: sum(map(_rank, state.hands[seat])))
    shooter = strongest if rng.random() < 0.5 else None
    yield None, state
    while not state.is_over and (state.hand_number < last or state.phase is not Phase.HAND_OVER):
        action = _random_action(state, shooter, rng)
        state = state.apply(action)
        yield action, state


def _random_action(state: State, shooter: int | None, rng: random.Random) -> Action:
    seat = rng.choice(state.to_act or (0,))
    actions = state.legal_actions(seat)
    # Some actions get extra weight. Otherwise a decline would be lost among hundreds of passes, a shooter would never
    # claim, and it would be rare for a whole table to expose nothing or to pass in an auction.
    if isinstance(actions[-1], Decline | Claim) and rng.random() < 0.35:
        return actions[-1]
    if (state.phase is Phase.EXPOSING or (state.choice and state.choice.code == "bid")) and rng.random() < 0.5:
        return actions[0]
    if shooter is None or state.phase is not Phase.PLAYING:
        return rng.choice(actions)
    by_rank = sorted(state.legal_cards(seat), key=_rank)
    return Play(seat, by_rank[-1 if seat == shooter else 0])
