"""Turns a state into a starting point and the actions since, and back. Saves and pickles are both made of these.

The names and defaults of the fields below are the save format.
"""

from __future__ import annotations

import re
from collections.abc import Callable, Iterable

import attrs

from hearts._base.errors import IllegalAction, InvalidPosition, ParseError
from hearts._base.frozen import ADDED
from hearts._engine import stages
from hearts._engine.deal.chance import Chance
from hearts._engine.deal.stage import deal_in
from hearts._engine.passing.stage import mixed_in
from hearts._engine.record import Record
from hearts._engine.secrets import Hidden
from hearts._engine.sheet import results_of, sheet_of
from hearts._match.state import State, lineage, parts, root
from hearts._model.actions import Action, Claim, NextHand
from hearts._model.cards import NO_CARDS, Card, CardSet
from hearts._model.values import Deal, HandResult, Position
from hearts._rulesets.ruleset import Ruleset
from hearts._validation import positions
from hearts._validation.deals import deal_problems, piles_of, placement_problems, places_of
from hearts._validation.hand_info import info_problems
from hearts._validation.results import sheet_problems
from hearts.protocols import HandInfo


@attrs.frozen
class SavedDeal:
    """All that chance decided in one hand: the cards as dealt, and what each seat drew from a mix."""

    hands: tuple[CardSet, ...]
    kitty: CardSet = NO_CARDS
    stock: tuple[Card, ...] = ()
    mixed: tuple[CardSet, ...] | None = None
    fixed_mix: tuple[CardSet, ...] | None = attrs.field(default=None, metadata=ADDED)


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
class Save:
    """A whole state, with every secret in it."""

    rules: Ruleset
    seed: str
    root: Root
    deals: tuple[SavedDeal, ...]
    actions: tuple[Action, ...]


def save(state: State) -> Save:
    states = lineage(state)
    first, hidden = parts(states[0])
    setup, info, chance = first.setup, first.setup.info, hidden.chance
    deals = [_saved(deal_in(record, last), mixed_in(record, last)) for record, last in _last_of_each_hand(states)]
    while (number := info.hand_number + len(deals)) in chance.deals:
        deals.append(_saved(chance.deals[number], None))
    before = tuple(stages.actions_made(first, hidden))
    return Save(
        rules=state.ruleset,
        seed=f"{chance.key:064x}",
        root=Root(info.hand_number, info.dealer, info.scores, results_of(setup.sheet), setup.position, before),
        deals=tuple(deals),
        actions=state.history,
    )


def _last_of_each_hand(states: Iterable[State]) -> Iterable[tuple[Record, Hidden]]:
    return {state.hand_number: parts(state) for state in states}.values()


def _saved(deal: Deal, mixed: tuple[CardSet, ...] | None) -> SavedDeal:
    return SavedDeal(deal.hands, deal.kitty, deal.stock, mixed, deal.mixed)


def restore(saved: Save) -> State:
    """Check everything, and replay every action under the rules."""
    if any(isinstance(action, NextHand) for action in saved.root.actions):
        raise ParseError("root.actions: they must all belong to the root's own hand.")
    if any(isinstance(action, Claim) for action in saved.root.actions):
        raise ParseError("root.actions: they hold the plays that followed a claim, and not the claim.")
    hands = 1 + sum(isinstance(action, NextHand) for action in saved.actions)
    if len(saved.deals) < hands:
        raise ParseError(f"deals: the actions need {hands}, but there are {len(saved.deals)}.")
    deals: dict[int, Deal] = {}
    state = _replay(_beginning(saved, deals), saved.root.actions, "root.actions", one_step)
    state = _replay(state, saved.actions, "actions", State.apply)
    mixes = dict(enumerate(mixed_in(record, hidden) for record, hidden in _last_of_each_hand(lineage(state))))
    for number, deal in enumerate(saved.deals):
        if deal.mixed != mixes.get(number):
            raise ParseError(f"deals[{number}].mixed: it does not share out the cards that went into a mix.")
    _forget_seeded_deals(state, deals)
    return state


def _forget_seeded_deals(state: State, deals: dict[int, Deal]) -> None:
    """Take the deals that the seed gives anyway out of those that are fixed, where a rule picks the dealer.

    After an undo another seat may come to deal, and the loaded match must then get the cards that the saved one would.
    """
    last, hidden = parts(state)
    if last.setup.rulebook.next_dealer is not None:
        seeded = Chance(hidden.chance.key, {}, {})
        for record, _ in reversed(list(_last_of_each_hand(lineage(state)))[1:]):
            number = record.setup.info.hand_number
            if number + 1 not in deals and deals[number] == seeded.deal(record.setup.info):
                del deals[number]


def _beginning(saved: Save, deals: dict[int, Deal]) -> State:
    """The root's hand as it was dealt. It fills `deals`, by hand number, and the match deals from that."""
    if not re.fullmatch("[0-9a-fA-F]{64}", saved.seed):
        raise ParseError("seed: it must be 64 hexadecimal digits.")
    table, first, position = saved.rules.table, saved.root.hand_number, saved.root.position
    info = HandInfo(table, first, saved.root.dealer, saved.root.scores)
    # The rules are shown the root, so it is checked before any of them is asked.
    if problems := list(info_problems(info)) or sheet_problems(saved.rules, info, saved.root.results):
        raise InvalidPosition([f"root: {text}" for text in problems])
    setup = positions.setup_for(saved.rules, info, sheet_of(saved.root.results), position, len(saved.deals[0].kitty))
    for number, each in enumerate(saved.deals):
        try:
            deal = deals[first + number] = Deal(each.hands, each.kitty, each.stock, mixed=each.fixed_mix)
        except ParseError as error:
            raise ParseError(f"deals[{number}]: {error}") from None
        if number == 0 and position is not None:
            places = {**places_of(deal), **piles_of(position.taken)}
            found = [
                *placement_problems(table, places),
                *positions.position_problems(setup, deal, position),
            ]
        else:
            found = list(deal_problems(table, deal))
        if found:
            raise InvalidPosition([f"deals[{number}]: {text}" for text in found])
    mixes = {first + number: each.mixed for number, each in enumerate(saved.deals) if each.mixed is not None}
    chance = Chance(int(saved.seed, 16), deals, mixes)
    return root(*stages.begin(setup, deals[first], chance))


def one_step(state: State, action: Action) -> State:
    """Apply `action` alone, even if it ends the hand early. A root lists the plays that would then be made unasked."""
    if violation := state.why_not(action):
        raise IllegalAction(violation)
    return root(*stages.apply(*parts(state), action, alone=True))


def _replay(state: State, actions: Iterable[Action], where: str, apply: Callable[[State, Action], State]) -> State:
    for number, action in enumerate(actions):
        try:
            state = apply(state, action)
        except IllegalAction as error:
            raise ParseError(f'{where}[{number}]: the rules refuse it: "{error}"') from error
    return state
