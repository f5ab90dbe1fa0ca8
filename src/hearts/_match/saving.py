"""A state as a root and the actions since. Saves and pickles are both made of it.

The names and defaults of these fields are the save format.
"""

from __future__ import annotations

import re
from collections.abc import Iterable

import attrs

from hearts._base.errors import IllegalAction, InvalidPosition, ParseError
from hearts._engine import checks, dealing, flow
from hearts._engine.records import Start
from hearts._engine.sheet import results_of, sheet_of
from hearts._match.state import State, lineage, parts, root
from hearts._model.actions import Action, NextHand
from hearts._model.cards import NO_CARDS, Card, CardSet
from hearts._model.values import Deal, HandResult, Position
from hearts._rulesets.ruleset import Ruleset, game_of
from hearts.protocols import HandInfo


@attrs.frozen
class SavedDeal:
    """One hand's luck: the cards as dealt, and what each seat drew from a mix."""

    hands: tuple[CardSet, ...]
    kitty: CardSet = NO_CARDS
    stock: tuple[Card, ...] = ()
    mixed: tuple[CardSet, ...] | None = None


@attrs.frozen
class Root:
    """Where the history starts: the beginning of a hand, and any actions that came before the history."""

    hand_number: int
    dealer: int
    scores: tuple[int, ...]
    results: tuple[HandResult, ...] = ()
    position: Position | None = None
    actions: tuple[Action, ...] = ()


@attrs.frozen
class Record:
    """A whole state, with every secret in it."""

    rules: Ruleset
    seed: str
    root: Root
    deals: tuple[SavedDeal, ...]
    actions: tuple[Action, ...]


def record(state: State) -> Record:
    states = lineage(state)
    first, cursor = parts(states[0])
    start = first.start
    info, chance = start.info, start.chance
    latest = {round_.start.info.hand_number: round_ for round_, _ in map(parts, states)}
    deals = [_saved(round_.start.deal, round_.mixed) for round_ in latest.values()]
    while (number := info.hand_number + len(deals)) in chance.deals:
        deals.append(_saved(chance.deals[number], None))
    before = tuple(flow.actions_so_far(first, cursor))
    return Record(
        rules=state.ruleset,
        seed=f"{chance.key:064x}",
        root=Root(info.hand_number, info.dealer, info.scores, results_of(start.sheet), start.position, before),
        deals=tuple(deals),
        actions=state.history,
    )


def _saved(deal: Deal, mixed: tuple[CardSet, ...] | None) -> SavedDeal:
    return SavedDeal(deal.hands, deal.kitty, deal.stock, mixed)


def restore(saved: Record) -> State:
    """Check everything, and replay every action under the rules."""
    if any(isinstance(action, NextHand) for action in saved.root.actions):
        raise ParseError("root.actions: they must all belong to the root's own hand.")
    hands = 1 + sum(isinstance(action, NextHand) for action in saved.actions)
    if len(saved.deals) < hands:
        raise ParseError(f"deals: the actions need {hands}, but there are {len(saved.deals)}.")
    state = _replay(root(*flow.begin(_start(saved))), saved.root.actions, "root.actions")
    state = _replay(root(*parts(state)), saved.actions, "actions")
    mixes = {round_.start.info.hand_number: round_.mixed for round_, _ in map(parts, lineage(state))}
    for number, deal in enumerate(saved.deals):
        if deal.mixed != mixes.get(saved.root.hand_number + number):
            raise ParseError(f"deals[{number}].mixed: it does not share out the cards that went into a mix.")
    return state


def _start(saved: Record) -> Start:
    if not re.fullmatch("[0-9a-fA-F]{64}", saved.seed):
        raise ParseError("seed: it must be 64 hexadecimal digits.")
    game, first, position = game_of(saved.rules), saved.root.hand_number, saved.root.position
    info = HandInfo(game.table, first, saved.root.dealer, saved.root.scores)
    problems = [
        f"root: {text}" for text in (*checks.info_problems(info), *checks.sheet_problems(info, saved.root.results))
    ]
    deals = {}
    for number, each in enumerate(saved.deals):
        try:
            deal = deals[first + number] = Deal(each.hands, each.kitty, each.stock)
        except ParseError as error:
            raise ParseError(f"deals[{number}]: {error}") from None
        if number == 0 and position is not None:
            places = {**dealing.places_of(deal), **checks.piles_of(position.taken)}
            found = [
                *dealing.placement_problems(game.table, places),
                *checks.position_problems(game, info, deal, position),
            ]
        else:
            found = list(dealing.deal_problems(game.table, deal))
        problems += [f"deals[{number}]: {text}" for text in found]
        if problems:
            raise InvalidPosition(problems)
    mixes = {first + number: each.mixed for number, each in enumerate(saved.deals) if each.mixed is not None}
    chance = dealing.Chance(int(saved.seed, 16), deals, mixes)
    return Start(game, chance, info, sheet_of(saved.root.results), deals[first], position)


def _replay(state: State, actions: Iterable[Action], where: str) -> State:
    for number, action in enumerate(actions):
        try:
            state = state.apply(action)
        except IllegalAction as error:
            raise ParseError(f'{where}[{number}]: the rules refuse it: "{error}"') from error
    return state
