"""Scores a hand from the cards that each seat took, without the plays, for `ScoreSheet.add`."""

from __future__ import annotations

import functools
from collections.abc import Iterable, Mapping, Sequence

import attrs

from hearts._base.arguments import in_order
from hearts._base.errors import InvalidPosition
from hearts._base.words import listed, quoted
from hearts._engine.record import DeclareRecord, Setup
from hearts._engine.score import totals
from hearts._engine.score.from_captures import UnplayedHandScorer
from hearts._engine.sheet import Sheet
from hearts._model.cards import NO_CARDS, Card, CardSet, distinct_cards, union
from hearts._model.values import Choice, HandResult
from hearts._rulesets.ruleset import Ruleset
from hearts._validation.deals import taken_problems
from hearts._validation.declarations import answers_for
from hearts._validation.partial_results import check_outcome_is_known
from hearts._validation.tricks import whole_hand_problems
from hearts.protocols import HandInfo, Table


def result_from_cards(
    ruleset: Ruleset,
    info: HandInfo,
    earlier: Sheet | None,
    taken: tuple[CardSet, ...],
    *,
    tricks_won: tuple[int, ...] | None,
    chosen: Sequence[str],
    exposed: Iterable[Iterable[Card | str] | str] | CardSet | str,
    answers: Sequence[str],
) -> HandResult:
    """The result of the hand of `info`, which follows the `earlier` results.

    :raises InvalidPosition: if the hand is impossible, or the rules need a fact that was not given.
    """
    if problems := list(taken_problems(ruleset.table, taken)):
        raise InvalidPosition(problems)
    results = []
    for exposures in _ways_to_expose(ruleset.table, exposed):
        masks = tuple(cards.mask for cards in exposures)
        declared = DeclareRecord(masks, answers=answers_for(ruleset, info, earlier, exposures, answers))
        results.append(_result(Setup(ruleset, info, earlier, None, 0, declared), taken, tricks_won, chosen))
    if any(result != results[0] for result in results):
        raise InvalidPosition("The score depends on who exposed which card. Give exposed with one entry per seat.")
    check_outcome_is_known(Setup(ruleset, info, earlier, None, 0), results[0])
    return results[0]


def _ways_to_expose(
    table: Table, exposed: Iterable[Iterable[Card | str] | str] | CardSet | str
) -> set[tuple[CardSet, ...]]:
    """Each seat's exposures. Cards given with no seat are tried as each seat's in turn."""
    seats = range(table.players)
    if isinstance(exposed, CardSet | str):
        return {tuple(CardSet(exposed if seat == exposer else ()) for seat in seats) for exposer in seats}
    return {
        tuple(distinct_cards(cards, "exposed") for cards in in_order(exposed, "exposed")) or (NO_CARDS,) * len(seats)
    }


def _result(setup: Setup, taken: tuple[CardSet, ...], won: tuple[int, ...] | None, chosen: Sequence[str]) -> HandResult:
    """Score the hand, and refuse it if the score would change with where the cards that were not named went."""
    table = setup.info.table
    unnamed = table.deck - union(taken)
    if missing := unnamed & (table.penalty_cards | table.bonus_cards):
        raise InvalidPosition(f"taken must name every card that has a value, and it lacks {missing}.")
    if won is not None and (problems := list(whole_hand_problems(setup.compiled, taken, won))):
        raise InvalidPosition(problems)

    def supposing(more: Mapping[int, CardSet]) -> HandResult:
        """The result if each seat also took its cards in `more`."""
        piles = tuple(pile | more.get(seat, ()) for seat, pile in enumerate(taken))
        return attrs.evolve(_scored(UnplayedHandScorer(setup, piles, won), chosen), taken=taken)

    first, *others = [seat for seat in range(table.players) if won is None or won[seat] or table.draws_to_follow]
    if any({first, *others} <= set(seats) for seats in table.scorers):
        # One scorer won every trick, so it has every card.
        return supposing({first: unnamed})
    # A card with no value can count too, as a doubler does. It may go unnamed if it makes no difference.
    needs = [rule.depends_on(table) for rule in setup.compiled.scoring]
    counting = unnamed if None in needs else unnamed & union(CardSet(cards or ()) for cards in needs)
    result = supposing({first: counting})

    def matters(cards: CardSet) -> bool:
        return any(supposing({first: counting - cards, seat: cards}).points != result.points for seat in others)

    deciding = CardSet(card for card in counting if matters(CardSet(card)))
    if deciding or (counting and matters(counting)):
        raise InvalidPosition(f"The score depends on who took {deciding or counting}. Name the cards in taken.")
    return result


def _scored(scorer: UnplayedHandScorer, chosen: Sequence[str]) -> HandResult:
    """The hand's result, if `chosen` answers each of the scoring's choices and no more."""
    number = 0
    while isinstance(found := scorer.run(chosen[:number]), Choice):
        if number == len(chosen) or chosen[number] not in found.options:
            options = listed(map(repr, found.options), "or")
            raise InvalidPosition(f"chosen[{number}] must be seat {found.seat}'s {found.code!r} choice: {options}.")
        number += 1
    if number < len(chosen):
        raise InvalidPosition(f"chosen[{number}] is {quoted(chosen[number])}, but nothing is left to choose.")
    with_totals = functools.partial(scorer.result, found)
    return with_totals(totals.add_hand(scorer.setup, scorer.points(found), with_totals)[0])
