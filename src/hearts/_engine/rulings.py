"""What one seat may do, and why not anything else. States and views both ask these functions, so they agree."""

from __future__ import annotations

import enum
from collections.abc import Iterator, Sequence

from hearts._base.arguments import wrong_type
from hearts._engine import stages
from hearts._engine.record import NOBODY, Record
from hearts._engine.secrets import Secrets, hand_of
from hearts._model.actions import Action, Bury, Choose, Claim, Decline, Expose, NextHand, Pass, Play, Scatter
from hearts._model.cards import Card, CardSet, of_mask
from hearts._model.values import Phase
from hearts._rulesets.refusals import refusal
from hearts._rulesets.violation import Violation

#: For each kind of action, the phase that it belongs to and what a refusal calls it.
_KINDS: dict[type, tuple[Phase, str]] = {
    Play: (Phase.PLAYING, "play"),
    Pass: (Phase.PASSING, "pass"),
    Scatter: (Phase.PASSING, "pass"),
    Decline: (Phase.PASSING, "decline"),
    Choose: (Phase.CHOOSING, "choose"),
    Expose: (Phase.EXPOSING, "expose"),
    Claim: (Phase.PLAYING, "claim"),
    Bury: (Phase.BURYING, "bury"),
    NextHand: (Phase.HAND_OVER, "next_hand"),
}
_MATCH_OVER = refusal("match_over")
#: The phases in which seats act at the same time, and what a seat is told when it is not among them.
_ALREADY = {
    Phase.PASSING: refusal("already_passed"),
    Phase.EXPOSING: refusal("already_answered"),
}
_PICKS_CARDS: dict[Phase, type] = {Phase.PASSING: Pass, Phase.EXPOSING: Expose, Phase.BURYING: Bury}


class Anyone(enum.Enum):
    """Stands for a seat that was not given, since None is a spectator."""

    ANYONE = "anyone"

    def __repr__(self) -> str:
        return "..."


def legal_cards(record: Record, secrets: Secrets) -> CardSet:
    stage = stages.current(record)
    return of_mask(stage.cards(record, secrets) if secrets.seat in stage.to_act(record) else 0)


def legal_actions(record: Record, seats: Sequence[Secrets]) -> Sequence[Action]:
    """The legal actions of each of `seats` in turn."""
    stage = stages.current(record)
    to_act = stage.to_act(record)
    if acting := [secrets for secrets in seats if secrets.seat in to_act]:
        return stage.actions(record, acting)
    return (NextHand(),) if stage.phase(record) is Phase.HAND_OVER and seats[0].seat != NOBODY else ()


def seat_of(action: object) -> int | None:
    """The seat that an action names. Anything but an action is a `TypeError`."""
    if not isinstance(action, (Play, Pass, Scatter, Decline, Expose, Choose, Bury, Claim, NextHand)):
        wrong_type("action", "a Play, Pass, Scatter, Decline, Expose, Choose, Bury, Claim or NextHand", action)
    return None if isinstance(action, NextHand) else action.seat


def why_not(record: Record, secrets: Secrets, action: Action) -> Violation | None:
    """`secrets` are those of the seat that `action` names, if it names one that exists."""
    stage, seat = stages.current(record), seat_of(action)
    if record.score is not None and record.score.winners:
        return _MATCH_OVER
    if seat is not None and not 0 <= seat < record.setup.info.table.players:
        return refusal("no_such_seat", seat=seat)
    kind = type(action) if type(action) in _KINDS else next(kind for kind in _KINDS if isinstance(action, kind))
    if reason := _why_not_now(record, seat, kind):
        return reason
    return None if seat is None else stage.why_not(record, secrets, action)


def reasons(record: Record, secrets: Secrets) -> Iterator[tuple[Card, Violation]]:
    """Each card of the hand that is not among the legal cards, with the reason."""
    stage = stages.current(record)
    refused = of_mask(hand_of(record, secrets)) - legal_cards(record, secrets)
    not_now = _why_not_now(record, secrets.seat, _PICKS_CARDS.get(stage.phase(record), Play)) if refused else None
    for card in refused:
        reason = not_now or stage.why_not_card(record, secrets, card)
        assert reason is not None
        yield card, reason


def _why_not_now(record: Record, seat: int | None, kind: type) -> Violation | None:
    """Why this is not the time for `seat` to take any action of this kind."""
    stage = stages.current(record)
    phase, (wanted, verb) = stage.phase(record), _KINDS[kind]
    if phase is not wanted:
        return refusal("wrong_phase", phase=phase.value, action=verb)
    if seat is not None and seat not in stage.to_act(record):
        return _ALREADY.get(phase) or refusal("not_your_turn", turn=stage.to_act(record)[0])
    return None
