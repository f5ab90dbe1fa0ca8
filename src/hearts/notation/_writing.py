"""Writes a state's history, a hand at a time."""

from __future__ import annotations

import itertools
import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from hearts._base.errors import HeartsError, InvalidPosition
from hearts._engine import stages
from hearts._engine.deal.stage import deal_in
from hearts._engine.passing.stage import mixed_in
from hearts._engine.play import queries
from hearts._engine.sheet import Sheet, results_of, scores_before
from hearts._match.hand_from_points import result_from_points
from hearts._match.state import State, lineage, parts
from hearts._model.actions import (
    Action,
    Bury,
    Choose,
    Claim,
    Decline,
    Expose,
    NextHand,
    Pass,
    PassAction,
    Play,
    Scatter,
)
from hearts._model.cards import Card, CardSet
from hearts._model.values import HandResult, Position
from hearts._rulesets.ruleset import Ruleset
from hearts._validation.results import is_points_only
from hearts.notation._lines import VERSION
from hearts.notation._rules_tag import rules_as_text
from hearts.notation._spelling import as_word, cards_as_text, hand_as_text, name_as_text, numbers_as_text, seats_as_text
from hearts.protocols import HandInfo


def match_lines(state: State, hand: int | None, names: Sequence[str] | None) -> Iterator[str]:
    """The lines for the whole history of `state`, or for one `hand` of it."""
    yield f"Hearts notation {VERSION}"
    yield f"Rules: {rules_as_text(state.ruleset)}"
    if names is not None:
        yield f"Names: {', '.join(map(name_as_text, names))}"
    hands = _hands_of(state)
    if hand is not None:
        if hand not in hands:
            span = f"hand {min(hands)}" if len(hands) == 1 else f"hands {min(hands)} to {max(hands)}"
            raise HeartsError(f"Hand {hand} is not in this state's history, which has {span}.")
        hands = {hand: hands[hand]}
    setup = parts(hands[min(hands)].first)[0].setup
    earlier = results_of(setup.sheet)
    if hand is not None:
        # One hand brings only as much of the score sheet as its rules read.
        earlier = {"nothing": (), "last_hand": earlier[-1:], "match": earlier}[setup.rulebook.remembers]
    sheet = None
    for result in earlier:
        yield from ("", f"Result {result.hand_number}", f"Dealer: P{result.dealer}")
        yield from _result(state.ruleset, sheet, result)
        sheet = Sheet(sheet, result)
    for number, (first, last, history) in enumerate(hands.values()):
        yield from _deal(first, with_totals=number == 0)
        # A sample or a position may have had actions before its history began.
        if before := stages.actions_made(*parts(first)):
            yield from _moves(before, first)
            yield "Start"
        yield from _moves(history, last)
        yield from _score(last)


class _Hand(NamedTuple):
    """One hand of a history: its first and last states, and the actions between them."""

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


def _result(ruleset: Ruleset, earlier: Sheet | None, result: HandResult) -> Iterator[str]:
    yield from _taken(result.taken)
    if _is_rebuilt(ruleset, earlier, result, None):
        pass  # The points say it all.
    elif _is_rebuilt(ruleset, earlier, result, result.shooters):
        yield f"Shooters: {seats_as_text(result.shooters) or 'nobody'}"
    else:
        yield f"Tricks: {numbers_as_text(result.tricks_won)}"
        for item in result.items:
            yield f"Item: {seats_as_text(item.seats)}, {item.points}, {as_word(item.code)}, {as_word(item.label)}"
    yield f"Score: {numbers_as_text(result.points)}"
    if any(result.resets):
        yield f"Resets: {numbers_as_text(result.resets)}"
    yield f"Totals: {numbers_as_text(result.totals)}"


def _is_rebuilt(ruleset: Ruleset, earlier: Sheet | None, result: HandResult, shooters: Sequence[int] | None) -> bool:
    """Whether reading gives `result` back from its points, its captures and `shooters`, with no items."""
    if not is_points_only(result):
        return False
    info = HandInfo(ruleset.table, result.hand_number, result.dealer, scores_before(result))
    try:
        return result_from_points(ruleset, info, earlier, result.points, result.taken, shooters) == result
    except InvalidPosition:
        return False


def _taken(taken: Sequence[CardSet]) -> Iterator[str]:
    return (f"Taken P{seat}: {hand_as_text(cards)}" for seat, cards in enumerate(taken) if cards)


def _deal(state: State, *, with_totals: bool) -> Iterator[str]:
    record, hidden = parts(state)
    info, deal = record.setup.info, deal_in(record, hidden)
    yield from ("", f"Hand {info.hand_number}", f"Dealer: P{info.dealer}")
    if with_totals and any(info.scores):
        yield f"Before: {numbers_as_text(info.scores)}"
    if record.setup.position is not None:
        yield from _position(record.setup.position)
    yield from (f"P{seat}: {hand_as_text(cards)}" for seat, cards in enumerate(deal.hands))
    if deal.kitty:
        yield f"Kitty: {cards_as_text(deal.kitty)}"
    if deal.stock:
        yield f"Stock: {cards_as_text(deal.stock)}"


def _position(position: Position) -> Iterator[str]:
    yield f"Leader: P{position.leader}"
    yield from _taken(position.taken)
    yield f"Tricks: {numbers_as_text(position.tricks_won)}"
    yield f"Broken: {'yes' if position.hearts_broken else 'no'}"
    yield from (f"Exposed P{seat}: {cards_as_text(cards)}" for seat, cards in enumerate(position.exposed) if cards)
    if position.answers:
        yield f"Answers: {', '.join(as_word(answer.option) for answer in position.answers)}"


def _moves(actions: Sequence[Action], after: State) -> Iterator[str]:
    """A line for each of `actions`, with the plays of a trick on one line. `after` is the state that they led to."""
    tricks = {card: number for number, trick in enumerate((*after.tricks, after.trick), 1) for card in trick}

    def part_of_hand(action: Action) -> int | str:
        return (
            tricks[action.card] if isinstance(action, Play) else "pass" if isinstance(action, PassAction) else "other"
        )

    for part, group in itertools.groupby(actions, part_of_hand):
        if isinstance(part, int):
            plays = [action for action in group if isinstance(action, Play)]
            yield f"{part}. P{plays[0].seat}: {cards_as_text(play.card for play in plays)}{_draws(plays, after)}"
        else:
            yield from (_move(action, after) for action in group)
        if part == "pass":
            for seat, cards in enumerate(mixed_in(*parts(after)) or ()):
                yield f"P{seat} gets {cards_as_text(cards)}"


def _move(action: Action, after: State) -> str:
    match action:
        case Pass(seat, cards):
            plan = parts(after)[0].passing.plan
            assert plan is not None
            recipient = "".join(f" to P{other}" for other in plan.recipients(seat))  # A mix has none.
            return f"P{seat} passes {cards_as_text(cards)}{recipient}"
        case Scatter(seat, parcels):
            each = (f"{cards_as_text(cards)} to P{other}" for other, cards in parcels.items())
            return f"P{seat} passes {', '.join(each)}"
        case Decline(seat):
            return f"P{seat} declines"
        case Expose(seat, cards):
            return f"P{seat} exposes {cards_as_text(cards)}"
        case Bury(seat, cards):
            return f"P{seat} buries {cards_as_text(cards)}  # picked up {after.view(seat).picked_up}"
        case Choose(seat, option):
            is_split = re.fullmatch("[0-9]+-[0-9]+-[0-9]+", option)
            return f"P{seat} chooses {option if is_split else as_word(option)}"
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
    said = ", ".join(f"P{seat} draws {cards_as_text(cards)}" for seat, cards in drawn.items())
    return f"  # {said}" if said else ""


def _score(state: State) -> Iterator[str]:
    if (result := result_of(state)) is not None:
        yield f"Score: {numbers_as_text(result.points)}"
        if result.totals != result.points:
            yield f"Totals: {numbers_as_text(result.totals)}"
        if state.is_over:
            yield f"Winners: {seats_as_text(state.winners)}"


def result_of(state: State) -> HandResult | None:
    """The result of the state's own hand, once it has been scored."""
    score = parts(state)[0].score
    return None if score is None or score.sheet is None else score.sheet.result
