"""The cards are dealt, and this hand's kind of pass is chosen: by the rules, or by the dealer."""

from __future__ import annotations

from hearts._base.errors import InvalidPosition
from hearts._engine.deal.chance import Chance
from hearts._engine.passing.plans import pass_plans
from hearts._engine.play import tricks
from hearts._engine.record import NOBODY, DeclareRecord, PassRecord, Record, Setup, declared_in
from hearts._engine.secrets import Hidden, Secrets, kitty_as_dealt
from hearts._engine.stage import PublicFacts, Stage
from hearts._language.wording import Text
from hearts._model.actions import Action, Choose
from hearts._model.cards import of_mask
from hearts._model.values import Choice, Deal


def new_record(setup: Setup) -> Record:
    position = setup.position
    declaring = DeclareRecord((0,) * setup.info.table.players) if position is None else declared_in(position)
    return Record(setup, 0, PassRecord(), declaring, tricks.before_first_lead(setup, NOBODY), None)


def hidden_from(deal: Deal, chance: Chance) -> Hidden:
    seats = tuple([Secrets(seat, hand.mask, hand.mask) for seat, hand in enumerate(deal.hands)])
    return Hidden(seats, deal.kitty.mask, deal.stock, chance, deal.kitty.mask)


def deal_in(record: Record, hidden: Hidden) -> Deal:
    """The deal that this hand began with."""
    hands, mixed = [of_mask(own.dealt) for own in hidden.seats], hidden.chance.fixed_mix(record.setup.info.hand_number)
    return Deal(hands, of_mask(kitty_as_dealt(hidden)), hidden.stock, mixed=mixed)


class Dealing(Stage):
    """Waits for the dealer to choose the pass, if the rules offer more than one."""

    def choice(self, record: Record) -> Choice:
        names = [plan.name for plan in pass_plans(record.setup)]
        return Choice(record.setup.info.dealer, "pass", names, Text("You are the dealer. Choose this hand's pass."))

    def begin(self, record: Record, hidden: Hidden) -> tuple[Record, Hidden]:
        return _with_plan(record, None), hidden

    def apply(self, record: Record, hidden: Hidden, action: Action) -> tuple[Record, Hidden]:
        assert isinstance(action, Choose)
        return _with_plan(record, action.option), hidden

    def is_finished(self, record: Record) -> bool:
        return record.passing.plan is not None or record.setup.position is not None

    def actions_made(self, record: Record, hidden: Hidden) -> list[Action]:
        plan = record.passing.plan
        if plan is None or len(pass_plans(record.setup)) == 1:
            return []
        return [Choose(record.setup.info.dealer, plan.name)]

    def rebuild(self, record: Record, facts: PublicFacts) -> Record:
        name = None if facts.passing is None else facts.passing.name
        record = _with_plan(record, name)
        plan = record.passing.plan
        if name != (None if plan is None else plan.name):
            raise InvalidPosition("passing: it is not this hand's pass.")
        return record


def _with_plan(record: Record, name: str | None) -> Record:
    """The record with this hand's pass set: the one that the dealer named, or the only one. A position has none."""
    plans = pass_plans(record.setup) if record.setup.position is None else ()
    for plan in plans:
        if len(plans) == 1 or plan.name == name:
            return record.with_passing(PassRecord(plan))
    return record
