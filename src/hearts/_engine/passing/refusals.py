"""What a seat may pass, and why not anything else."""

from __future__ import annotations

from hearts._engine.passing.actions import Passes
from hearts._engine.record import Record
from hearts._engine.secrets import Secrets
from hearts._language.wording import with_values
from hearts._model.actions import Decline, Pass, PassAction, Scatter
from hearts._model.cards import Card, of_mask
from hearts._rulesets.refusals import refusal
from hearts._rulesets.rulebook import Rulebook
from hearts._rulesets.violation import Violation
from hearts.protocols import PassPlan


def fewest_to_lift(hand_size: int, count: int) -> int:
    """How many unpassable cards lift the bans, by leaving a hand too few others to pass `count`."""
    return hand_size - count + 1


def passable(rulebook: Rulebook, hand: int, count: int) -> int:
    """The cards of `hand` that may be passed, in a pass of `count` cards."""
    banned: int = hand & rulebook.unpassable.mask
    return hand if banned.bit_count() >= fewest_to_lift(hand.bit_count(), count) else hand ^ banned


def legal_passes(record: Record, secrets: Secrets) -> Passes:
    rulebook, plan = record.setup.rulebook, record.passing.plan
    assert plan is not None
    return Passes(secrets.seat, passable(rulebook, secrets.held, plan.total), plan, rulebook.may_decline)


def why_not_pass(record: Record, secrets: Secrets, action: PassAction) -> Violation | None:
    rulebook, plan = record.setup.rulebook, record.passing.plan
    assert plan is not None
    if isinstance(action, Decline):
        return None if rulebook.may_decline else refusal("must_pass")
    if plan.kind == "scatter":
        if reason := _why_not_scatter(plan, action):
            return reason
    elif isinstance(action, Scatter):
        return refusal("cannot_scatter")
    elif action.cards.mask.bit_count() != plan.count:
        return refusal("wrong_pass_count", count=plan.count)
    cards: int = action.cards.mask
    if lacking := cards & ~secrets.held:
        return refusal("card_not_held", reason="pass", cards=str(of_mask(lacking)))
    banned = cards & ~passable(rulebook, secrets.held, cards.bit_count())
    return ban_on(record, min(of_mask(banned))) if banned else None


def _why_not_scatter(plan: PassPlan, action: Pass | Scatter) -> Violation | None:
    """Why `action` does not have the parcels that `plan` asks for, whichever cards are in them."""
    sizes = dict(sorted(plan.parcel_sizes(action.seat).items()))
    wanted: dict[str, int | str] = {"count": min(sizes.values()), "recipients": " ".join(map(str, sizes))}
    if len(set(sizes.values())) > 1:
        wanted["counts"] = " ".join(map(str, sizes.values()))
    if not isinstance(action, Scatter):
        return refusal("must_scatter", **wanted)
    if list(action.parcels) != list(sizes):
        return refusal("wrong_recipients", **wanted)
    if any(len(cards) != sizes[seat] for seat, cards in action.parcels.items()):
        return refusal("wrong_pass_count", **wanted)
    return None if len(action.cards) == plan.total else refusal("card_repeated")


def ban_on(record: Record, card: Card) -> Violation:
    rule, ban = next((rule, ban) for rule, ban in record.setup.rulebook.pass_bans if card in ban.banned)
    return Violation(ban.code, ban.message, with_values({"card": str(card)}, ban.message), rule)
