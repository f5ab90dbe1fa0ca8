"""What a seat may pass, and why not anything else."""

from __future__ import annotations

from hearts._engine.passing.actions import Passes
from hearts._engine.record import Record
from hearts._engine.secrets import Secrets
from hearts._language.wording import with_values
from hearts._model.actions import Decline, PassAction, Scatter
from hearts._model.cards import Card, of_mask
from hearts._rulesets.refusals import refusal
from hearts._rulesets.violation import Violation


def legal_passes(record: Record, secrets: Secrets) -> Passes:
    rulebook, plan, hand = record.setup.rulebook, record.passing.plan, of_mask(secrets.held)
    assert plan is not None
    allowed = hand - rulebook.unpassable
    return Passes(secrets.seat, allowed if len(allowed) >= plan.total else hand, plan, rulebook.may_decline)


def why_not_pass(record: Record, secrets: Secrets, action: PassAction) -> Violation | None:
    options = legal_passes(record, secrets)
    if isinstance(action, Decline):
        return None if options.may_decline else refusal("must_pass")
    plan, count = options.plan, options.plan.count
    parcels = list(action.parcels.values()) if isinstance(action, Scatter) else [action.cards]
    wanted: dict[str, int | str] = {"count": count}
    if plan.kind == "scatter":
        recipients = sorted(plan.recipients(action.seat))
        wanted["recipients"] = " ".join(map(str, recipients))
        if not isinstance(action, Scatter):
            return refusal("must_scatter", **wanted)
        if list(action.parcels) != recipients:
            return refusal("wrong_recipients", **wanted)
    elif isinstance(action, Scatter):
        return refusal("cannot_scatter")
    if any(len(cards) != count for cards in parcels):
        return refusal("wrong_pass_count", **wanted)
    if len(action.cards) != plan.total:
        return refusal("card_repeated")
    if not action.cards <= of_mask(secrets.held):
        return refusal("card_not_held", reason="pass")
    return next((ban_on(record, card) for card in action.cards - options.cards), None)


def ban_on(record: Record, card: Card) -> Violation:
    rule, ban = next((rule, ban) for rule, ban in record.setup.rulebook.pass_bans if card in ban.banned)
    return Violation(ban.code, ban.message, with_values({"card": str(card)}, ban.message), rule)
