"""Keeps score for hands whose plays are unknown."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from typing import SupportsIndex, final

import attrs

from hearts._base.arguments import in_order, instance, integer
from hearts._base.errors import InvalidPosition
from hearts._base.words import counted, listed, quoted
from hearts._engine.record import DeclareRecord, Setup
from hearts._engine.score import totals
from hearts._engine.score.unplayed import UnplayedHandScorer
from hearts._engine.sheet import sheet_of
from hearts._model.cards import NO_CARDS, Card, CardSet, Immutable, distinct_cards, union
from hearts._model.values import Choice, HandResult
from hearts._rulesets.ruleset import Ruleset
from hearts._validation.deals import piles_of, placement_problems
from hearts._validation.declarations import answers_for
from hearts._validation.hand_info import Default, hand_info, info_problems
from hearts._validation.results import carrying_on
from hearts._validation.seats import per_seat_problems
from hearts._validation.tricks import whole_hand_problems
from hearts.protocols import HandInfo, Table

_FIRST_SEAT: int = Default(0)


@final
class ScoreSheet(Immutable):
    """The score of a match played with real cards, under any scoring rules. It never changes.

    >>> from hearts import ScoreSheet, presets
    >>> sheet = ScoreSheet(presets.OMNIBUS).add(["QS 2H", "AKQJT9876543H", "", "JD"])
    >>> sheet.scores, sheet.is_over
    ((14, 12, 0, -10), False)

    :param ruleset: The rules to score by.
    :param results: The hands so far, such as a state's or another sheet's.
    :param dealer: Who deals the first hand. Given `results`, leave it out or make it agree with the first of them.
    :raises InvalidPosition: if `results` are not those of one match under these rules.
    """

    __slots__ = ("_next", "_results", "_ruleset", "_winners")
    _ruleset: Ruleset
    _results: tuple[HandResult, ...]
    _next: HandInfo
    _winners: tuple[int, ...]

    def __new__(
        cls, ruleset: Ruleset, results: Iterable[HandResult] = (), *, dealer: SupportsIndex = _FIRST_SEAT
    ) -> ScoreSheet:
        table, so_far = instance(ruleset, Ruleset, "ruleset").table, in_order(results, "results")
        first = hand_info(table, 1, dealer, None)
        if problems := list(info_problems(first)):
            raise InvalidPosition(problems)
        if not so_far:
            return _sheet(ruleset, (), first, ())
        following, winners = carrying_on(ruleset, so_far)
        if dealer is not _FIRST_SEAT and first.dealer != so_far[0].dealer:
            raise InvalidPosition(f"dealer disagrees with the results, whose first hand seat {so_far[0].dealer} dealt.")
        return _sheet(ruleset, so_far, following, winners)

    def add(
        self,
        taken: Iterable[Iterable[Card | str] | str],
        *,
        tricks_won: Iterable[SupportsIndex] | None = None,
        chosen: Iterable[str] = (),
        exposed: Iterable[Iterable[Card | str] | str] | CardSet | str = (),
        answers: Iterable[str] = (),
    ) -> ScoreSheet:
        """A sheet with one more hand on it.

        :param taken: The cards that each seat captured. Only those that score need be named.
        :param tricks_won: Each seat's tricks, if a rule reads them. Left out, the result shows 0 for each.
        :param chosen: The answer to each choice in the scoring, such as ``["add"]`` for a moon.
        :param exposed: The cards that each seat exposed, or just the cards, as one text or set. By default, none.
        :param answers: Each answer given before the play, in order, such as an auction's bids and its suit.
        :raises InvalidPosition: if the hand is impossible or the match is over, or naming a fact that a rule needs.
        """
        if self.is_over:
            raise InvalidPosition("The match is over, so no hand can be added.")
        info, table = self._next, self._ruleset.table
        piles = tuple(distinct_cards(cards, "taken") for cards in in_order(taken, "taken"))
        won = (
            None
            if tricks_won is None
            else tuple(integer(n, "each of tricks_won") for n in in_order(tricks_won, "tricks_won"))
        )
        choices = [instance(option, str, "each of chosen") for option in in_order(chosen, "chosen")]
        options = [instance(option, str, "each of answers") for option in in_order(answers, "answers")]
        problems = [
            *per_seat_problems(table, taken=piles),
            *placement_problems(table, piles_of(piles)),
        ]
        if problems:
            raise InvalidPosition(problems)

        found = [_result(self._setup(each, options), piles, won, choices) for each in _ways_to_expose(table, exposed)]
        if any(result != found[0] for result in found):
            raise InvalidPosition("The score depends on who exposed which card. Give exposed with one entry per seat.")
        result = found[0]
        following = HandInfo(table, info.hand_number + 1, table.next_seat(info.dealer), result.totals)
        winners = totals.winners_with(Setup(self._ruleset, info, None, None, 0), result.totals)
        return _sheet(self._ruleset, (*self._results, result), following, winners)

    def _setup(self, exposed: tuple[CardSet, ...], options: Sequence[str]) -> Setup:
        info = attrs.evolve(self._next, previous=self._results[-1] if self._results else None)
        declared = DeclareRecord(
            tuple(cards.mask for cards in exposed), answers=answers_for(self._ruleset, info, None, exposed, options)
        )
        return Setup(self._ruleset, info, sheet_of(self._results[-1:]), None, 0, declared)

    @property
    def ruleset(self) -> Ruleset:
        """The rules in force."""
        return self._ruleset

    @property
    def results(self) -> tuple[HandResult, ...]:
        """One itemised result per hand. :func:`new_game` can carry on from them."""
        return self._results

    @property
    def dealer(self) -> int:
        """Who deals the next hand."""
        return self._next.dealer

    @property
    def scores(self) -> tuple[int, ...]:
        """Each seat's match total."""
        return self._next.scores

    @property
    def winners(self) -> tuple[int, ...]:
        """The seats that won the match. Empty until it is over."""
        return self._winners

    @property
    def is_over(self) -> bool:
        """Whether the match has ended."""
        return bool(self._winners)

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, ScoreSheet):
            return NotImplemented
        return (self._ruleset, self._results, self.dealer) == (other._ruleset, other._results, other.dealer)

    def __hash__(self) -> int:
        return hash((len(self._results), self.scores, self.dealer))

    def __repr__(self) -> str:
        return f"<ScoreSheet: {counted(len(self._results), 'hand')}, scores {self.scores}>"

    def __reduce__(self) -> tuple[object, ...]:
        return _sheet, (self._ruleset, self._results, self._next, self._winners)


def _sheet(
    ruleset: Ruleset, results: tuple[HandResult, ...], following: HandInfo, winners: tuple[int, ...]
) -> ScoreSheet:
    sheet = object.__new__(ScoreSheet)
    for name, value in (("_ruleset", ruleset), ("_results", results), ("_next", following), ("_winners", winners)):
        object.__setattr__(sheet, name, value)
    return sheet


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
    table = setup.info.table
    unnamed = table.deck - union(taken)
    if missing := unnamed & (table.penalty_cards | table.bonus_cards):
        raise InvalidPosition(f"taken must name every card that has a value, and it lacks {missing}.")
    if won is not None and (problems := list(whole_hand_problems(setup.compiled, taken, won))):
        raise InvalidPosition(problems)

    def supposing(more: Mapping[int, CardSet]) -> HandResult:
        piles = tuple(pile | more.get(seat, ()) for seat, pile in enumerate(taken))
        return attrs.evolve(_scored(UnplayedHandScorer(setup, piles, won), chosen), taken=taken)

    first, *others = [seat for seat in range(table.players) if won is None or won[seat] or table.draws_to_follow]
    if any({first, *others} <= set(seats) for seats in table.scorers):
        return supposing({first: unnamed})
    # A card with no value can count too, as a doubler does. It may go unnamed if it makes no difference.
    needs = [rule.depends_on(table) for rule in setup.rulebook.scoring]
    counting = unnamed if None in needs else unnamed & union(CardSet(cards or ()) for cards in needs)
    result = supposing({first: counting})

    def matters(cards: CardSet) -> bool:
        return any(supposing({first: counting - cards, seat: cards}).points != result.points for seat in others)

    deciding = CardSet(card for card in counting if matters(CardSet(card)))
    if deciding or (counting and matters(counting)):
        raise InvalidPosition(f"The score depends on who took {deciding or counting}. Name the cards in taken.")
    return result


def _scored(lines: UnplayedHandScorer, chosen: Sequence[str]) -> HandResult:
    number = 0
    while isinstance(found := lines.run(chosen[:number]), Choice):
        if number == len(chosen) or chosen[number] not in found.options:
            options = listed(map(repr, found.options), "or")
            raise InvalidPosition(f"chosen[{number}] must be seat {found.seat}'s {found.code!r} choice: {options}.")
        number += 1
    if number < len(chosen):
        raise InvalidPosition(f"chosen[{number}] is {quoted(chosen[number])}, but nothing is left to choose.")
    return lines.result(found, totals.add_hand(lines.setup, lines.points(found))[0])
