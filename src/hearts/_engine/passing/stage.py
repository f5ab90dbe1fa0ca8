"""The seats pass in any order, and the cards are exchanged when the last has acted."""

from __future__ import annotations

from collections.abc import Sequence

import attrs

from hearts._engine.action_sequence import ActionSequence
from hearts._engine.passing import exchange, refusals
from hearts._engine.record import PassRecord, Record, Setup
from hearts._engine.secrets import Hidden, Secrets, with_seats, with_secrets
from hearts._engine.stage import PublicFacts, Stage
from hearts._model.actions import Action, Decline, Pass, Scatter
from hearts._model.cards import NO_CARDS, Card, CardSet, of_mask, union
from hearts._model.values import Phase
from hearts._rulesets.violation import Violation
from hearts.protocols import PassPlan


class Passing(Stage):
    """Waits for every seat to pass or decline. Until the last has, nobody receives a card."""

    def phase(self, record: Record) -> Phase:
        return Phase.PASSING

    def to_act(self, record: Record) -> tuple[int, ...]:
        return record.passing.waiting

    def cards(self, record: Record, secrets: Secrets) -> int:
        return refusals.legal_passes(record, secrets).cards.mask

    def actions(self, record: Record, seats: Sequence[Secrets]) -> Sequence[Action]:
        return ActionSequence("pass", [refusals.legal_passes(record, secrets) for secrets in seats])

    def why_not(self, record: Record, secrets: Secrets, action: Action) -> Violation | None:
        assert isinstance(action, (Pass, Scatter, Decline))
        return refusals.why_not_pass(record, secrets, action)

    def why_not_card(self, record: Record, secrets: Secrets, card: Card) -> Violation:
        return refusals.ban_on(record, card)

    def begin(self, record: Record, hidden: Hidden) -> tuple[Record, Hidden]:
        return _opened(record), hidden

    def apply(self, record: Record, hidden: Hidden, action: Action) -> tuple[Record, Hidden]:
        assert isinstance(action, (Pass, Scatter, Decline))
        plan, secrets = record.passing.plan, hidden.seats[action.seat]
        assert plan is not None
        hidden = with_secrets(hidden, exchange.after_passing(secrets, action))
        waiting = tuple([seat for seat in record.passing.waiting if seat != action.seat])
        if waiting:
            return record.with_passing(PassRecord(plan, waiting)), hidden
        mixed = None
        if plan.kind == "mix":
            mixed, hidden = _mix(record, hidden)
        record = record.with_passing(PassRecord(plan, (), exchange.declined_in(hidden.seats)))
        return record, with_seats(hidden, exchange.exchanged(plan, hidden.seats, mixed))

    def is_finished(self, record: Record) -> bool:
        return not record.passing.waiting

    def actions_made(self, record: Record, hidden: Hidden) -> list[Action]:
        return [secrets.passed for secrets in hidden.seats if secrets.passed is not None]

    def rebuild(self, record: Record, facts: PublicFacts) -> Record:
        record = _opened(record)
        seats = record.passing.waiting
        waiting = tuple([seat for seat in seats if facts.phase is Phase.PASSING and seat in facts.to_act])
        known = record.setup.rulebook.may_decline and not waiting
        declined = tuple([seat for seat in seats if known and seat in facts.declined])
        return record.with_passing(PassRecord(record.passing.plan, waiting, declined))


def _mix(record: Record, hidden: Hidden) -> tuple[tuple[CardSet, ...], Hidden]:
    """What each seat draws from the pile. If the kitty was shuffled in, the cards left over are the new kitty."""
    info, given = record.setup.info, [exchange.given(each.passed) for each in hidden.seats]
    if not info.table.kitty_in_mix:
        return hidden.chance.mix(info.hand_number, given, NO_CARDS), hidden
    kitty = of_mask(hidden.kitty)
    drawn = hidden.chance.mix(info.hand_number, given, kitty)
    return drawn, hidden._replace(kitty=((union(given) | kitty) - union(drawn)).mask, dealt_kitty=kitty.mask)


def _opened(record: Record) -> Record:
    plan = record.passing.plan
    if plan is not None and plan.unless_exposed:
        is_off = any(record.declaring.exposed)
        plan = PassPlan(plan.name, "hold") if is_off else attrs.evolve(plan, unless_exposed=False)
    return record.with_passing(PassRecord(plan, passers(record.setup, plan)))


def mixed_in(record: Record, hidden: Hidden) -> tuple[CardSet, ...] | None:
    """What each seat drew from the pile, if there has been a mix."""
    plan = record.passing.plan
    if plan is None or plan.kind != "mix" or plan.unless_exposed or record.passing.waiting:
        return None
    return tuple([of_mask(secrets.received) for secrets in hidden.seats])


def passers(setup: Setup, plan: PassPlan | None) -> tuple[int, ...]:
    """The seats that are asked to pass: all of them, or none."""
    is_due = plan is not None and plan.total > 0 and not plan.unless_exposed
    return tuple(range(setup.info.table.players)) if is_due else ()
