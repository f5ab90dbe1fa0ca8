"""Works out the record and the seat's secrets from the fields of a view that was loaded, copied or edited."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING

from hearts._base.errors import InvalidPosition
from hearts._engine import stages
from hearts._engine.passing import exchange
from hearts._engine.passing.actions import pass_action
from hearts._engine.passing.stage import passers
from hearts._engine.play import queries
from hearts._engine.record import NOBODY, PlayRecord, Record, Setup
from hearts._engine.secrets import SPECTATOR, Secrets
from hearts._engine.sheet import scores_before, sheet_of
from hearts._engine.stage import PublicFacts
from hearts._match.rebuilding.burial_checks import has_picked_up
from hearts._model.actions import Decline, PassAction
from hearts._model.cards import NO_CARDS, CardSet, union
from hearts._model.values import HandResult, Phase
from hearts._validation.positions import setup_for
from hearts.protocols import HandInfo

if TYPE_CHECKING:
    from hearts._match.view import View


def rebuild_loaded(view: View) -> tuple[Record, Secrets]:
    """The record and the secrets that give `view`, if any do. `field_checks` tests that."""
    record = stages.rebuild(_setup(view), _public_facts(view))
    return record, SPECTATOR if view.seat is None else _secrets(view, view.seat, record)


def rebuild_edited(view: View) -> tuple[Record, Secrets]:
    """Like `rebuild_loaded`, but it also takes a view that no game gives.

    A program may have edited the view, say to keep a finished trick on show. Its legal moves then follow from its
    tricks, its hand and its `to_act`, whatever its other fields say.
    """
    try:
        record, secrets = rebuild_loaded(view)
    except InvalidPosition:
        facts = _public_facts(view)
        if facts.leader is None:
            raise
        record = stages.rebuild_play(_setup(view), facts._replace(cards=tuple(dict.fromkeys(facts.cards))))
        secrets = SPECTATOR if view.seat is None else Secrets(view.seat, view.hand.mask, view.hand.mask)
    play = record.play
    is_own_turn = view.phase is Phase.PLAYING and secrets.seat in view.to_act
    if NOBODY not in (play.turn, secrets.seat) and is_own_turn != (play.turn == secrets.seat):
        turn = secrets.seat if is_own_turn else play.round.next_seats[play.turn]
        record = record.with_play(PlayRecord(play.round, play.plays, play.cards, play.suit, play.played, turn))
    return record, secrets


def _setup(view: View) -> Setup:
    has_kitty = view.position is None or view.kitty_size or view.kitty_taker is not None
    kitty_size = view.ruleset.table.kitty_size if has_kitty else 0
    return setup_for(view.ruleset, info_in(view), sheet_of(earlier_results(view)), view.position, kitty_size)


def _public_facts(view: View) -> PublicFacts:
    tricks = (*view.tricks, view.trick)
    return PublicFacts(
        phase=view.phase,
        to_act=view.to_act,
        passing=view.passing,
        declined=view.declined,
        exposed=view.exposed,
        answers=tuple([answer.option for answer in view.answers]),
        leader=tricks[0].leader,
        cards=tuple([card for trick in tricks for card in trick]),
        draws=view.draws,
        kitty=view.kitty.mask,
        chosen=view.chosen,
    )


def is_scored(view: View) -> bool:
    return view.phase in (Phase.HAND_OVER, Phase.GAME_OVER)


def earlier_results(view: View) -> tuple[HandResult, ...]:
    return view.results[:-1] if is_scored(view) else view.results


def info_in(view: View) -> HandInfo:
    """The view's hand as it began, before any score was added."""
    scores = scores_before(view.results[-1]) if is_scored(view) else view.scores
    return HandInfo(view.ruleset.table, view.hand_number, view.dealer, scores)


def _secrets(view: View, seat: int, record: Record) -> Secrets:
    """The seat's secrets. A field is read only if the record allows such cards, so any others fail `field_checks`."""
    plan, passed = record.passing.plan, _own_pass(view, seat, record)
    received, received_from = CardSet(), tuple[int, ...]()
    if plan is not None and passed is not None and not record.passing.waiting:
        is_mix = plan.kind == "mix"
        received = view.received if is_mix else union(view.received_from)
        received_from = tuple([0 if is_mix else cards.mask for cards in view.received_from])
    held = (view.hand if record.score is None else view.unplayed) | [
        play.card for play in queries.plays(record) if play.seat == seat
    ]
    kitty = view.kitty.mask if record.play.round.piles.kitty_taker == seat else 0
    picked_up, buried = (view.picked_up, view.kitty) if has_picked_up(record, seat) else (NO_CARDS, NO_CARDS)
    dealt = (held | buried) - picked_up - view.drawn - received | exchange.given(passed)
    exposing = (secret_exposure(record, seat, view.exposed) & held).mask
    return Secrets(
        seat, dealt.mask, held.mask, passed, received.mask, received_from, view.drawn, kitty, exposing, picked_up.mask
    )


def secret_exposure(record: Record, seat: int, exposed: Sequence[CardSet]) -> CardSet:
    """Those of the seat's `exposed` cards that are not on the record yet, because others have still to answer."""
    rulebook, waiting = record.setup.rulebook, record.declaring.waiting
    is_secret = rulebook.exposes_in_secret and waiting and seat not in waiting
    return exposed[seat] & rulebook.exposable if is_secret else NO_CARDS


def _own_pass(view: View, seat: int, record: Record) -> PassAction | None:
    plan = record.passing.plan
    if plan is None or seat not in passers(record.setup, plan) or seat in record.passing.waiting:
        return None
    if seat in view.declined:
        return Decline(seat)
    return pass_action(plan, seat, [view.passed_to[other] for other in plan.recipients(seat)] or [view.passed])
