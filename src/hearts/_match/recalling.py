"""Writes the record and the seat's secrets again, for a view that has only its fields."""

from __future__ import annotations

from typing import TYPE_CHECKING

from hearts._engine import stages
from hearts._engine.passing import exchange
from hearts._engine.passing.options import pass_action
from hearts._engine.passing.stage import passers
from hearts._engine.play import reading
from hearts._engine.record import Record, Setup
from hearts._engine.secrets import SPECTATOR, Secrets
from hearts._engine.sheet import scores_before, sheet_of
from hearts._engine.stage import Account
from hearts._model.actions import Decline, PassAction
from hearts._model.cards import CardSet, union
from hearts._model.values import HandResult, Phase
from hearts.protocols import HandInfo

if TYPE_CHECKING:
    from hearts._match.view import View


def recalled(view: View) -> tuple[Record, Secrets]:
    has_kitty = view.position is None or view.kitty_size or view.kitty_taker is not None
    kitty_size = view.ruleset.table.kitty_size if has_kitty else 0
    setup = Setup(view.ruleset, info_in(view), sheet_of(earlier_results(view)), view.position, kitty_size)
    tricks = (*view.tricks, view.trick)
    account = Account(
        plan=None if view.passing is None else view.passing.name,
        waiting=view.to_act if view.phase is Phase.PASSING else (),
        declined=view.declined,
        leader=tricks[0].leader,
        cards=tuple([card for trick in tricks for card in trick]),
        kitty=view.kitty.mask,
        answers=view.chosen,
    )
    record = stages.recall(setup, account)
    return record, SPECTATOR if view.seat is None else _secrets(view, view.seat, record)


def is_scored(view: View) -> bool:
    return view.phase in (Phase.HAND_OVER, Phase.GAME_OVER)


def earlier_results(view: View) -> tuple[HandResult, ...]:
    return view.results[:-1] if is_scored(view) else view.results


def info_in(view: View) -> HandInfo:
    scores = scores_before(view.results[-1]) if is_scored(view) else view.scores
    return HandInfo(view.ruleset.table, view.hand_number, view.dealer, scores)


def _secrets(view: View, seat: int, record: Record) -> Secrets:
    """Only what the record leaves room for is taken from the view, so that any surplus shows as a difference."""
    plan, passed = record.passing.plan, _own_pass(view, seat, record)
    received, received_from = CardSet(), tuple[int, ...]()
    if plan is not None and passed is not None and not record.passing.waiting:
        is_mix = plan.kind == "mix"
        received = view.received if is_mix else union(view.received_from)
        received_from = tuple([0 if is_mix else cards.mask for cards in view.received_from])
    held = view.hand | [play.card for play in reading.plays(record) if play.seat == seat]
    dealt = held - view.drawn - received | exchange.given(passed)
    kitty = view.kitty.mask if record.play.round.piles.kitty_taker == seat else 0
    return Secrets(seat, dealt.mask, held.mask, passed, received.mask, received_from, view.drawn, kitty)


def _own_pass(view: View, seat: int, record: Record) -> PassAction | None:
    plan = record.passing.plan
    if plan is None or seat not in passers(record) or seat in record.passing.waiting:
        return None
    if seat in view.declined:
        return Decline(seat)
    return pass_action(plan, seat, [view.passed_to[other] for other in plan.recipients(seat)] or [view.passed])
