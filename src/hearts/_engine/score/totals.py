"""Counts the cards, adds a hand's points to the totals, and finds whether the match is over."""

from __future__ import annotations

from collections.abc import Callable
from typing import TypeAlias

import attrs

from hearts._engine.record import Setup
from hearts._model.values import HandResult
from hearts._rulesets.compiled_rules import CompiledRules
from hearts._rulesets.rule_answers import dealer_named_by, list_from, reset_by
from hearts.protocols import Standing

#: Builds a hand's result from the totals that it leaves. It is called only if a rule reads the result.
ResultBuilder: TypeAlias = Callable[[tuple[int, ...]], HandResult]


def card_points(compiled: CompiledRules, taken: list[int]) -> list[int] | None:
    """Each seat's points if only the cards count, or None if a scoring rule has to be asked."""
    points = [0] * len(taken)
    for seats in compiled.scorers:
        cards = 0
        for seat in seats:
            cards |= taken[seat]
        for watched in compiled.watched:
            if cards & watched == watched:
                return None
        total = compiled.points(cards)
        for seat in seats:
            points[seat] = total
    return points


def add_hand(setup: Setup, points: list[int], result: ResultBuilder) -> tuple[tuple[int, ...], tuple[int, ...]]:
    """The totals after a hand with these points, and the winners if it ends the match."""
    totals = [before + points[seat] for seat, before in enumerate(setup.info.scores)]
    for rule in setup.rulebook.resets:
        totals = [reset_by(rule, total) for total in totals]
    scores = tuple(totals)
    return scores, winners_with(setup, scores, result)


def winners_with(setup: Setup, totals: tuple[int, ...], result: ResultBuilder) -> tuple[int, ...]:
    """The winners, if the hand leaves these totals and that ends the match."""
    rulebook, standing = setup.rulebook, _standing(setup, totals, result)
    for rule in rulebook.win_rules:
        if outright := list_from(rule, "outright_winners", rule.outright_winners(standing)):
            return rulebook.seats_named_by(rule, outright)
    winners = list_from(rulebook.ending, "winners", rulebook.ending.winners(standing))
    return winners and rulebook.seats_named_by(rulebook.ending, winners)


def next_dealer(setup: Setup, totals: tuple[int, ...], result: ResultBuilder) -> int:
    """Who deals after the hand that leaves these totals."""
    rule = setup.rulebook.next_dealer
    if rule is not None:
        seat: object = dealer_named_by(rule, _standing(setup, totals, result))
        if seat is not None:
            return setup.rulebook.seat_named_by(rule, seat)
    return setup.compiled.next_seats[setup.info.dealer]


def _standing(setup: Setup, totals: tuple[int, ...], result: ResultBuilder) -> Standing:
    info = setup.info
    if info.exposed or info.answers:
        # A score sheet does not record these, and it must come to the same winners and dealer as the match.
        info = attrs.evolve(info, exposed=(), answers=())
    by_side: tuple[int, ...] = info.table.side_totals(totals)
    least = min(by_side)
    lowest: list[int] = []
    for number, side in enumerate(setup.compiled.sides):
        if by_side[number] == least:
            lowest += side
    lowest.sort()
    return Standing(info.hand_number, totals, tuple(lowest), by_side.count(least) > 1, info.table, info, result)
