"""The course of a hand, from the deal to the score. It takes actions that have been checked."""

from __future__ import annotations

from collections.abc import Sequence

from hearts._engine import passing, tricks
from hearts._engine.cursor import Cursor
from hearts._engine.hot.points import plain_points
from hearts._engine.records import Outcome, Round, Start
from hearts._engine.scoring import Scoring, settle
from hearts._engine.sheet import Sheet
from hearts._model.actions import Action, Choose, NextHand, PassAction, Play
from hearts._model.cards import NO_CARDS, CardSet, of_mask
from hearts._model.values import Choice, HandResult, Phase
from hearts.protocols import HandInfo, PassPlan


def begin(start: Start) -> tuple[Round, Cursor]:
    game, info, deal = start.game, start.info, start.deal
    cursor = tricks.new_cursor(game, info, start.position, has_kitty=bool(deal.kitty))
    cursor = cursor.holding([hand.mask for hand in deal.hands], tricks.as_masks(deal.stock))
    round_ = Round(start, Phase.PLAYING, None, (None,) * game.players)
    if start.position is not None:
        return round_, cursor.holding(cursor.held, cursor.stock, start.position.leader)
    plans = passing.plans_for(game, info)
    if len(plans) == 1:
        return _adopt(round_, cursor, plans[0])
    names = [plan.name for plan in plans]
    choice = Choice(info.dealer, "pass", names, "You are the dealer. Choose this hand's pass.")
    return round_._replace(phase=Phase.CHOOSING, choice=choice), cursor


def advance(round_: Round, cursor: Cursor, action: Action) -> tuple[Round, Cursor]:
    start = round_.start
    if isinstance(action, Play):
        cursor = cursor.after(action.card)
        return score(round_, cursor, ()) if cursor.played_out else round_, cursor
    if isinstance(action, NextHand):
        return begin(_next_start(round_))
    if not isinstance(action, Choose):
        return _take_pass(round_, cursor, action)
    if cursor.started:
        return score(round_, cursor, (*round_.answers, action.option)), cursor
    plan = next(plan for plan in passing.plans_for(start.game, start.info) if plan.name == action.option)
    return _adopt(round_._replace(choice=None), cursor, plan)


def _adopt(round_: Round, cursor: Cursor, plan: PassPlan) -> tuple[Round, Cursor]:
    round_ = round_._replace(phase=Phase.PASSING, plan=plan)
    return (round_, cursor) if plan.total else _open(round_, cursor, round_.start.deal.hands)


def _take_pass(round_: Round, cursor: Cursor, action: PassAction) -> tuple[Round, Cursor]:
    start, plan = round_.start, round_.plan
    assert plan is not None
    passes = tuple([action if seat == action.seat else made for seat, made in enumerate(round_.passes)])
    if any(made is None for made in passes):
        return round_._replace(passes=passes), cursor
    mixed = None
    if plan.kind == "mix":
        mixed = start.chance.mix(start.info.hand_number, [passing.given(made) for made in passes])
    hands = passing.exchanged(start.deal.hands, plan, passes, mixed)
    return _open(round_._replace(passes=passes, mixed=mixed), cursor, hands)


def _open(round_: Round, cursor: Cursor, hands: Sequence[CardSet]) -> tuple[Round, Cursor]:
    leader = tricks.first_leader(round_.start.game, round_.start.info, hands)
    return round_._replace(phase=Phase.PLAYING), cursor.holding([hand.mask for hand in hands], cursor.stock, leader)


def score(round_: Round, cursor: Cursor, answers: tuple[str, ...]) -> Round:
    """The round after its last trick, given the `answers` so far."""
    start = round_.start
    items = None
    points = plain_points(cursor.board, start.kitty.mask)
    if points is None:
        scoring = Scoring(start, cursor)
        lines = scoring.run(answers)
        if isinstance(lines, Choice):
            return round_._replace(phase=Phase.CHOOSING, choice=lines, answers=answers)
        items, points = lines, scoring.points(lines)
    totals, winners = settle(start.game, start.info, points)

    def itemise() -> HandResult:
        scoring = Scoring(start, cursor)
        return scoring.result(scoring.assuming(answers) if items is None else items, totals)

    outcome = Outcome(Sheet(start.sheet, itemise), totals, winners)
    phase = Phase.GAME_OVER if winners else Phase.HAND_OVER
    return Round(start, phase, round_.plan, round_.passes, round_.mixed, None, answers, outcome)


def _next_start(round_: Round) -> Start:
    start = round_.start
    table = start.game.table
    info = HandInfo(table, start.info.hand_number + 1, (start.info.dealer + 1) % table.players, scores(round_))
    deal = start.chance.deal(table, info.hand_number, info.dealer)
    return Start(start.game, start.chance, info, sheet(round_), deal, None)


def scores(round_: Round) -> tuple[int, ...]:
    return round_.start.info.scores if round_.outcome is None else round_.outcome.totals


def sheet(round_: Round) -> Sheet | None:
    return round_.start.sheet if round_.outcome is None else round_.outcome.sheet


def winners(round_: Round) -> tuple[int, ...]:
    return () if round_.outcome is None else round_.outcome.winners


def to_act(round_: Round, cursor: Cursor) -> tuple[int, ...]:
    if round_.phase is Phase.PLAYING:
        return (cursor.seat,)
    if round_.phase is Phase.PASSING:
        return tuple([seat for seat, made in enumerate(round_.passes) if made is None])
    return () if round_.choice is None else (round_.choice.seat,)


def hand(round_: Round, cursor: Cursor, seat: int | None) -> CardSet:
    if seat is None:
        return NO_CARDS
    cards = of_mask(cursor.hand(seat))
    return cards - passing.given(round_.passes[seat]) if round_.phase is Phase.PASSING else cards


def actions_so_far(round_: Round, cursor: Cursor) -> list[Action]:
    """Actions that lead from the start of the hand to here."""
    start = round_.start
    actions: list[Action] = []
    if round_.plan is not None and len(passing.plans_for(start.game, start.info)) > 1:
        actions.append(Choose(start.info.dealer, round_.plan.name))
    actions += [made for made in round_.passes if made is not None]
    actions += tricks.plays_in([*tricks.finished_tricks(cursor), tricks.open_trick(cursor)])
    for number, answer in enumerate(round_.answers):
        choice = score(round_, cursor, round_.answers[:number]).choice
        assert choice is not None
        actions.append(Choose(choice.seat, answer))
    return actions
