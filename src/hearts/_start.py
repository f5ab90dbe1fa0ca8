"""Begins a match. It stands apart from `_match` because its default rules are a preset."""

from __future__ import annotations

from collections.abc import Iterable
from typing import SupportsIndex

from hearts import presets
from hearts._base.arguments import in_order, instance
from hearts._base.errors import InvalidPosition
from hearts._engine import stages
from hearts._engine.deal.chance import Chance, key_from
from hearts._engine.record import Setup
from hearts._engine.sheet import sheet_of
from hearts._match.state import State, root
from hearts._model.values import Deal, HandResult
from hearts._rulesets.ruleset import Ruleset
from hearts._validation.deals import deal_problems
from hearts._validation.hand_info import FIRST_HAND, info_problems
from hearts._validation.results import hand_to_play


def new_game(
    ruleset: Ruleset = presets.STANDARD,
    *,
    seed: SupportsIndex | str | bytes | None = None,
    dealer: SupportsIndex | None = None,
    deals: Iterable[Deal] = (),
    scores: Iterable[SupportsIndex] | None = None,
    hand_number: SupportsIndex = FIRST_HAND,
    results: Iterable[HandResult] = (),
) -> State:
    """Deal the first hand of a match.

    >>> import hearts
    >>> state = hearts.new_game(hearts.presets.OMNIBUS, seed=7)
    >>> state.phase, len(state.hands[0])
    (<Phase.PASSING: 'passing'>, 13)

    :param ruleset: The rules to play by.
    :param seed: Decides every deal, so whoever can guess it knows every card. Leave it out for real play, and
        256 bits come from :mod:`secrets`.
    :param dealer: Who deals first. By default, a seat drawn from the seed.
    :param deals: Fixes the first hands, before the pass. Later hands come from the seed.
    :param scores: The totals to start from. By default, 0 each.
    :param hand_number: The first hand's number, which sets its place in the passing cycle.
    :param results: A score sheet to carry on from. The totals, the dealer and the hand's number follow from it, so
        leave those out or make them agree.
    :raises InvalidPosition: with every problem, if these do not fit the rules.
    """
    table, so_far = instance(ruleset, Ruleset, "ruleset").table, in_order(results, "results")
    chance = Chance(key_from(seed), {}, {})
    if dealer is None and not so_far:
        dealer = chance.first_dealer(table.players)
    info = hand_to_play(ruleset, so_far, hand_number, dealer, scores)
    first = info.hand_number
    fixed = {
        number: instance(deal, Deal, "each of deals") for number, deal in enumerate(in_order(deals, "deals"), first)
    }
    chance = Chance(chance.key, fixed, {})
    problems = list(info_problems(info))
    for number, deal in fixed.items():
        problems += [f"deals[{number - first}]: {text}" for text in deal_problems(table, deal)]
    if problems:
        raise InvalidPosition(problems)
    return root(
        *stages.begin(Setup(ruleset, info, sheet_of(so_far), None, table.kitty_size), chance.deal(info), chance)
    )
