"""Draws the modules and options that only ``extended=True`` asks for."""

from __future__ import annotations

from collections.abc import Iterator

import attrs
from hypothesis import strategies as st

from hearts import rules
from hearts._model.cards import CardSet, Suit
from hearts._rulesets.ruleset import Ruleset
from hearts.protocols import Rule
from hearts.testing._draws import one_in, some_cards


def added_to(draw: st.DrawFn, ruleset: Ruleset) -> Ruleset:
    """`ruleset` with some of the rules that move cards or steer the match."""
    return ruleset.with_rules(*_moving_cards(draw, ruleset), *_steering_the_match(draw, ruleset))


def _moving_cards(draw: st.DrawFn, ruleset: Ruleset) -> Iterator[Rule]:
    if kitty := ruleset.get(rules.Kitty):
        exchange = kitty.goes_to != "last_trick" and not one_in(draw, 5)
        yield attrs.evolve(kitty, exchange=exchange, in_mix=draw(st.booleans()))
    if (cycle := ruleset.get(rules.PassCycle)) and draw(st.booleans()):
        later_steps = draw(st.sampled_from([(), ("mix",), cycle.steps]))
        yield attrs.evolve(cycle, steps=("dealers_call", *later_steps))
    if one_in(draw, 3):
        yield rules.ForceDiscard(CardSet(draw(some_cards(5))) or "QS TD")


def _steering_the_match(draw: st.DrawFn, ruleset: Ruleset) -> Iterator[Rule]:
    if one_in(draw, 3):
        yield rules.QueenTakerDeals()
    if _has_a_moon(ruleset) and one_in(draw, 3):
        yield rules.MoonWins()
    if one_in(draw, 4):
        yield rules.UpAndDown(draw(st.sampled_from([50, 26, 10])))
    elif (end := ruleset.get(rules.PlayTo)) and draw(st.booleans()):
        yield attrs.evolve(end, reacher_loses=True)


def _has_a_moon(ruleset: Ruleset) -> bool:
    if ruleset.get(rules.AllHearts):
        return bool(ruleset.table.deck.of_suit(Suit.HEARTS))
    return bool(ruleset.get(rules.Moon) and ruleset.table.penalty_cards)
