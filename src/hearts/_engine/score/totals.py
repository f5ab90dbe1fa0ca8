"""Counts the cards, adds a hand's points to the totals, and finds whether the match is over."""

from __future__ import annotations

from hearts._engine.record import Setup
from hearts._rulesets.compiled_rules import CompiledRules
from hearts._rulesets.interpreted import reset_by
from hearts.protocols import Standing


def plain_points(compiled: CompiledRules, taken: list[int]) -> list[int] | None:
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


def add_hand(setup: Setup, points: list[int]) -> tuple[tuple[int, ...], tuple[int, ...]]:
    """The totals after a hand with these points, and the winners if it ends the match."""
    rulebook, info = setup.rulebook, setup.info
    totals = [before + points[seat] for seat, before in enumerate(info.scores)]
    for rule in rulebook.resets:
        totals = [reset_by(rule, total) for total in totals]
    scores = tuple(totals)
    return scores, winners_with(setup, scores)


def winners_with(setup: Setup, totals: tuple[int, ...]) -> tuple[int, ...]:
    """The winners, if the hand leaves these totals and they end the match."""
    rulebook = setup.rulebook
    lowest, tied = _lowest_sides(setup.compiled.sides, totals)
    winners = tuple(
        rulebook.ending.winners(Standing(setup.info.hand_number, totals, tuple(lowest), tied, setup.info.table))
    )
    return winners and rulebook.seats_named_by(rulebook.ending, winners)


def _lowest_sides(sides: list[list[int]], totals: tuple[int, ...]) -> tuple[list[int], bool]:
    """The seats of the sides with the lowest total, and whether there are several."""
    lowest: list[int] = []
    least, tied = 0, False
    for seats in sides:
        total = 0
        for seat in seats:
            total += totals[seat]
        if not lowest or total < least:
            lowest, least, tied = seats, total, False
        elif total == least:
            lowest, tied = sorted(lowest + seats), True
    return lowest, tied
