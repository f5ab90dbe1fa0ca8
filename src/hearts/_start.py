"""Begins a match. It stands apart from `_match` because its default rules are a preset."""

from __future__ import annotations

from collections.abc import Iterable
from typing import SupportsIndex

from hearts import presets
from hearts._base.arguments import in_order, instance, integer
from hearts._base.errors import InvalidPosition
from hearts._engine import stages
from hearts._engine.deal import checks
from hearts._engine.deal.chance import Chance, key_from
from hearts._engine.record import Setup
from hearts._match.state import State, root
from hearts._model.values import Deal
from hearts._rulesets.ruleset import Ruleset


def new_game(
    ruleset: Ruleset = presets.STANDARD,
    *,
    seed: SupportsIndex | str | bytes | None = None,
    dealer: SupportsIndex | None = None,
    deals: Iterable[Deal] = (),
    scores: Iterable[SupportsIndex] | None = None,
    hand_number: SupportsIndex = 1,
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
    :raises InvalidPosition: with every problem, if these do not fit the rules.
    """
    table = instance(ruleset, Ruleset, "ruleset").table
    first = integer(hand_number, "hand_number")
    fixed = {
        number: instance(deal, Deal, "each of deals") for number, deal in enumerate(in_order(deals, "deals"), first)
    }
    chance = Chance(key_from(seed), fixed, {})
    info = checks.hand_info(table, first, chance.first_dealer(table.players) if dealer is None else dealer, scores)
    problems = list(checks.info_problems(info))
    for number, deal in fixed.items():
        problems += [f"deals[{number - first}]: {text}" for text in checks.deal_problems(table, deal)]
    if problems:
        raise InvalidPosition(problems)
    return root(*stages.begin(Setup(ruleset, info, None, None, table.kitty_size), chance.deal(info), chance))
