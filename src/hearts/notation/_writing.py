"""Writes a state's history, a hand at a time."""

from __future__ import annotations

import itertools
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from hearts import rules
from hearts._base.errors import HeartsError
from hearts._engine import stages
from hearts._engine.deal.stage import deal_in
from hearts._engine.passing.stage import mixed_in
from hearts._engine.play import queries
from hearts._engine.sheet import results_of
from hearts._match.state import State, lineage, parts
from hearts._model.actions import Action, Choose, Claim, Decline, Expose, NextHand, Pass, PassAction, Play, Scatter
from hearts._model.cards import Card, CardSet
from hearts._model.values import HandResult, Position
from hearts.notation._lines import VERSION
from hearts.notation._rules import is_outside, rules_as_text
from hearts.notation._words import as_word, by_suit, in_turn, row, seats_as_text

#: The built-in rules that read the result of the hand before. Any outside rule may.
LOOK_BACK = (rules.QueenTakerLeads,)


def lines_of(state: State, hand: int | None, names: Sequence[str] | None) -> Iterator[str]:
    yield f"Hearts notation {VERSION}"
    yield f"Rules: {rules_as_text(state.ruleset)}"
    if names is not None:
        yield f"Names: {', '.join(map(as_word, names))}"
    hands = _hands_of(state)
    if hand is not None:
        if hand not in hands:
            span = f"hand {min(hands)}" if len(hands) == 1 else f"hands {min(hands)} to {max(hands)}"
            raise HeartsError(f"Hand {hand} is not in this state's history, which has {span}.")
        hands = {hand: hands[hand]}
    earlier = results_of(parts(hands[min(hands)].first)[0].setup.sheet)
    if hand is not None:
        looks_back = any(is_outside(rule) or isinstance(rule, LOOK_BACK) for rule in state.ruleset)
        earlier = earlier[-1:] if looks_back else ()
    for result in earlier:
        yield from _result(result)
    for number, (first, last, history) in enumerate(hands.values()):
        yield from _deal(first, with_totals=number == 0)
        # A sample or a position may have had actions before its history began.
        if before := stages.actions_made(*parts(first)):
            yield from _moves(before, first)
            yield "Start"
        yield from _moves(history, last)
        yield from _score(last)


class _Hand(NamedTuple):
    first: State
    last: State
    history: list[Action]


def _hands_of(state: State) -> dict[int, _Hand]:
    actions = (action for action in state.history if not isinstance(action, NextHand))
    hands = {}
    for number, group in itertools.groupby(lineage(state), lambda each: each.hand_number):
        states = list(group)
        hands[number] = _Hand(states[0], states[-1], list(itertools.islice(actions, len(states) - 1)))
    return hands


def _result(result: HandResult) -> Iterator[str]:
    yield from ("", f"Result {result.hand_number}", f"Dealer: P{result.dealer}")
    yield from _captures(result.taken, result.tricks_won)
    for item in result.items:
        yield f"Item: {seats_as_text(item.seats)}, {item.points}, {as_word(item.code)}, {as_word(item.label)}"
    yield f"Score: {row(result.points)}"
    if any(result.resets):
        yield f"Resets: {row(result.resets)}"
    yield f"Totals: {row(result.totals)}"


def _captures(taken: Sequence[CardSet], tricks_won: Sequence[int]) -> Iterator[str]:
    yield from (f"Taken P{seat}: {by_suit(cards)}" for seat, cards in enumerate(taken) if cards)
    yield f"Tricks: {row(tricks_won)}"


def _deal(state: State, *, with_totals: bool) -> Iterator[str]:
    record, hidden = parts(state)
    info, deal = record.setup.info, deal_in(record, hidden)
    yield from ("", f"Hand {info.hand_number}", f"Dealer: P{info.dealer}")
    if with_totals and any(info.scores):
        yield f"Before: {row(info.scores)}"
    if record.setup.position is not None:
        yield from _position(record.setup.position)
    yield from (f"P{seat}: {by_suit(cards)}" for seat, cards in enumerate(deal.hands))
    if deal.kitty:
        yield f"Kitty: {in_turn(deal.kitty)}"
    if deal.stock:
        yield f"Stock: {in_turn(deal.stock)}"


def _position(position: Position) -> Iterator[str]:
    yield f"Leader: P{position.leader}"
    yield from _captures(position.taken, position.tricks_won)
    yield f"Broken: {'yes' if position.hearts_broken else 'no'}"
    yield from (f"Exposed P{seat}: {in_turn(cards)}" for seat, cards in enumerate(position.exposed) if cards)
    if position.answers:
        yield f"Answers: {', '.join(as_word(answer.option) for answer in position.answers)}"


def _moves(actions: Sequence[Action], after: State) -> Iterator[str]:
    """`after` is the state that `actions` led to."""
    tricks = {card: number for number, trick in enumerate((*after.tricks, after.trick), 1) for card in trick}

    def part_of_hand(action: Action) -> int | str:
        return (
            tricks[action.card] if isinstance(action, Play) else "pass" if isinstance(action, PassAction) else "other"
        )

    for part, group in itertools.groupby(actions, part_of_hand):
        if isinstance(part, int):
            plays = [action for action in group if isinstance(action, Play)]
            yield f"{part}. P{plays[0].seat}: {in_turn(play.card for play in plays)}{_draws(plays, after)}"
        else:
            yield from (_move(action, after) for action in group)
        if part == "pass":
            yield from (f"P{seat} gets {in_turn(cards)}" for seat, cards in enumerate(mixed_in(*parts(after)) or ()))


def _move(action: Action, after: State) -> str:
    match action:
        case Pass(seat, cards):
            plan = parts(after)[0].passing.plan
            assert plan is not None
            return f"P{seat} passes {in_turn(cards)}" + "".join(f" to P{other}" for other in plan.recipients(seat))
        case Scatter(seat, parcels):
            return f"P{seat} passes " + ", ".join(f"{in_turn(cards)} to P{other}" for other, cards in parcels.items())
        case Decline(seat):
            return f"P{seat} declines"
        case Expose(seat, cards):
            return f"P{seat} exposes {in_turn(cards)}"
        case Choose(seat, option):
            return f"P{seat} chooses {as_word(option)}"
    assert isinstance(action, Claim)
    return f"P{action.seat} claims"


def _draws(plays: Sequence[Play], after: State) -> str:
    """A comment on what was drawn after these plays. The stock's order has settled that already."""
    record, hidden = parts(after)
    played = list(queries.plays(record))
    drawn: dict[int, list[Card]] = {}
    for draw, card in zip(record.play.round.piles.draws, hidden.stock, strict=False):
        if played[draw.plays_before - 1] in plays:
            drawn.setdefault(draw.seat, []).append(card)
    said = ", ".join(f"P{seat} draws {in_turn(cards)}" for seat, cards in drawn.items())
    return f"  # {said}" if said else ""


def _score(state: State) -> Iterator[str]:
    if (result := result_of(state)) is not None:
        yield f"Score: {row(result.points)}"
        if result.totals != result.points:
            yield f"Totals: {row(result.totals)}"
        if state.is_over:
            yield f"Winners: {seats_as_text(state.winners)}"


def result_of(state: State) -> HandResult | None:
    """The result of the state's own hand, once it has been scored."""
    score = parts(state)[0].score
    return None if score is None or score.sheet is None else score.sheet.result
