"""Makes the result of a hand of which only the points are known, for `ScoreSheet.add_points`."""

from __future__ import annotations

import functools
from collections.abc import Sequence

import attrs

from hearts._base.errors import InvalidPosition
from hearts._base.words import listed
from hearts._engine.record import Setup
from hearts._engine.score import totals
from hearts._engine.score.hand_scorer import HandScorer
from hearts._engine.sheet import Sheet
from hearts._language.wording import Text
from hearts._model.cards import NO_CARDS, CardSet
from hearts._model.values import HandResult, ScoreItem
from hearts._rulesets.ruleset import Ruleset
from hearts._validation import partial_results
from hearts._validation.deals import taken_problems
from hearts._validation.hand_info import score_problems
from hearts._validation.points import possible_shooters, why_impossible
from hearts._validation.results import HAND_POINTS
from hearts._validation.seats import seat_problems
from hearts.protocols import HandInfo

_POINTS = Text("Points for the hand")
_MOON = Text("Shot the moon")


def result_from_points(
    ruleset: Ruleset,
    info: HandInfo,
    earlier: Sheet | None,
    points: tuple[int, ...],
    taken: tuple[CardSet, ...] | None = None,
    shooters: Sequence[int] | None = None,
) -> HandResult:
    """The result of the hand of `info`, which follows the `earlier` results. None is a fact that was not given.

    :raises InvalidPosition: if the rules cannot give the points, or need a fact that the points leave open.
    """
    table = ruleset.table
    taken = (NO_CARDS,) * table.players if taken is None else taken
    problems = [*score_problems(table, "points", points), *taken_problems(table, taken)]
    problems += [text for seat in shooters or () for text in seat_problems(table, "Each of shooters", seat)]
    if problems:
        raise InvalidPosition(problems)

    setup = Setup(ruleset, info, earlier, None, 0)
    candidates = _candidate_shooters(setup, points, taken, shooters)
    results = [_result(setup, points, taken, each) for each in candidates]
    if len({partial_results.ending_or_dealer(setup, each) for each in results}) > 1:
        raise InvalidPosition(
            "Under these rules it matters who shot the moon, and the points do not show it. "
            "Give shooters, empty if nobody did."
        )
    result = results[0] if len(results) == 1 else _result(setup, points, taken, ())
    result = _with_evident_cards(setup, result, candidates)
    partial_results.check_outcome_is_known(setup, result)
    return result


def _candidate_shooters(
    setup: Setup, points: tuple[int, ...], taken: tuple[CardSet, ...], shooters: Sequence[int] | None
) -> set[tuple[int, ...]]:
    """Each scorer that may have shot the moon, and `()` if it may be that none did."""
    possible = possible_shooters(setup, points, taken)
    if not possible:
        raise InvalidPosition(why_impossible(setup, points, taken))
    if shooters is None:
        return possible
    sides = [seats for seats in setup.info.table.scorers if not set(seats).isdisjoint(shooters)]
    named = tuple(sorted(seat for seats in sides for seat in seats))
    if named not in possible:
        fitting = listed([str(list(each)) for each in sorted(possible)], "or")
        raise InvalidPosition(f"shooters does not fit the rules and the points, by which it is {fitting}.")
    return {named}


def _result(setup: Setup, points: tuple[int, ...], taken: tuple[CardSet, ...], shooters: tuple[int, ...]) -> HandResult:
    table = setup.info.table
    items = [ScoreItem(seats, HAND_POINTS, points[seats[0]], _POINTS) for seats in table.scorers]
    if shooters:
        items.append(ScoreItem(shooters, "moon", 0, _MOON))
    with_totals = functools.partial(HandScorer(setup, taken, (0,) * table.players, tuple).result, items)
    return with_totals(totals.add_hand(setup, list(points), with_totals)[0])


def _with_evident_cards(setup: Setup, result: HandResult, shooters: set[tuple[int, ...]]) -> HandResult:
    """`result`, with each card that the rules ask about given to its taker, if only one seat can have taken it."""
    table, next_hand = setup.info.table, functools.partial(partial_results.start_of_next_hand, setup)
    for card in partial_results.deciding_cards(table, result, next_hand):
        supposed = [partial_results.with_cards(result.taken, seat, CardSet(card)) for seat in range(table.players)]
        fitting = [taken for taken in supposed if possible_shooters(setup, result.points, taken) & shooters]
        if len(fitting) == 1:
            result = attrs.evolve(result, taken=fitting[0])
    return result
