"""Finds whether the rules need a fact that a score keeper left out of a result, such as who took the queen.

No rule says which facts it reads. So the missing ones are given to each seat in turn, to see if anything changes.
"""

from __future__ import annotations

import functools
from collections.abc import Callable, Sequence
from typing import NamedTuple

import attrs

from hearts._base.errors import InvalidPosition
from hearts._engine.passing.plans import pass_plans
from hearts._engine.play.opening import opening_for
from hearts._engine.record import DeclareRecord, Setup
from hearts._engine.score import totals
from hearts._engine.sheet import Sheet
from hearts._model.cards import NO_CARDS, CardSet, union
from hearts._model.values import HandResult
from hearts.protocols import HandInfo, Table


class Outcome(NamedTuple):
    """What a hand's result means for the match."""

    next_dealer: int
    winners: tuple[int, ...]


def outcome_of(setup: Setup, result: HandResult) -> Outcome:
    """`setup` is that of the hand that gave `result`."""
    return Outcome(
        totals.next_dealer(setup, result.totals, lambda _: result),
        totals.winners_with(setup, result.totals, lambda _: result),
    )


def ending_or_dealer(setup: Setup, result: HandResult) -> object:
    """The part of the outcome that matters: once there are winners, nobody deals."""
    outcome = outcome_of(setup, result)
    return outcome.winners or outcome.next_dealer


def start_of_next_hand(setup: Setup, result: HandResult) -> object:
    """The next hand's dealer, and its pass, card values and opening if a rule may base those on `result`."""
    rulebook, (dealer, winners) = setup.rulebook, outcome_of(setup, result)
    if winners or rulebook.remembers == "nothing":
        return winners or dealer
    table = rulebook.table
    info = HandInfo(table, result.hand_number + 1, dealer, result.totals)
    # Where rules ask questions before the play, the opening and the restrictions must wait for the answers.
    declared = None if rulebook.asking else DeclareRecord((0,) * table.players)
    following = Setup(setup.ruleset, info, Sheet(setup.sheet, result), None, table.kitty_size, declared)
    return dealer, pass_plans(following), following.info.table.values, declared and opening_for(following)


def with_cards(taken: Sequence[CardSet], taker: int, cards: CardSet) -> tuple[CardSet, ...]:
    return tuple(pile | cards if seat == taker else pile for seat, pile in enumerate(taken))


def deciding_cards(table: Table, result: HandResult, answer: Callable[[HandResult], object]) -> CardSet:
    """The cards that `result` gives to no seat, although `answer` depends on who took them."""
    as_given, unnamed = answer(result), table.deck - union(result.taken)

    def matters(cards: CardSet) -> bool:
        supposed = (attrs.evolve(result, taken=with_cards(result.taken, seat, cards)) for seat in range(table.players))
        return any(answer(each) != as_given for each in supposed)

    if not unnamed or not matters(unnamed):
        return NO_CARDS
    return CardSet(card for card in unnamed if matters(CardSet(card))) or unnamed


def _depends_on_tricks(table: Table, result: HandResult, answer: Callable[[HandResult], object]) -> bool:
    """Whether `result` has no trick counts, although `answer` depends on them."""
    if any(result.tricks_won):
        return False
    seats, as_given = range(table.players), answer(result)
    sweeps = [tuple(table.tricks * (seat == winner) for seat in seats) for winner in seats]
    return any(answer(attrs.evolve(result, tricks_won=won)) != as_given for won in sweeps)


def check_outcome_is_known(setup: Setup, result: HandResult) -> None:
    """Refuse `result` if it lacks a fact that decides who wins or who deals next."""
    _check(setup, result, ending_or_dealer, "who wins or deals next")


def check_next_hand_is_known(setup: Setup, result: HandResult) -> None:
    """Refuse `result` if it lacks a fact that decides how the next hand begins."""
    _check(setup, result, start_of_next_hand, "the next hand")


def _check(setup: Setup, result: HandResult, question: Callable[[Setup, HandResult], object], what: str) -> None:
    answer = functools.partial(question, setup)
    if cards := deciding_cards(setup.info.table, result, answer):
        missing, remedy = f"who took {cards}", "Say so in taken, as you add that hand to the score sheet."
    elif _depends_on_tricks(setup.info.table, result, answer):
        missing, remedy = "the tricks won", "Give tricks_won, as you add that hand's cards to the score sheet."
    else:
        return
    raise InvalidPosition(f"Under these rules {what} depends on {missing} in hand {result.hand_number}. {remedy}")
