"""The seats expose cards, in any order."""

from __future__ import annotations

from collections.abc import Sequence

from hearts._base.errors import InvalidPosition
from hearts._engine.action_sequence import ActionSequence
from hearts._engine.declaring.actions import Exposures
from hearts._engine.record import Record
from hearts._engine.secrets import Hidden, Secrets, with_seats, with_secrets
from hearts._engine.stage import PublicFacts, Stage
from hearts._model.actions import Action, Expose
from hearts._model.cards import Card, of_mask
from hearts._model.values import Phase
from hearts._rulesets.refusals import refusal
from hearts._rulesets.violation import Violation


class ExposingCards(Stage):
    """Waits for the seats to say what they expose.

    It is usually held after the pass. Where an exposure would call the pass off, it is held before the pass, and again
    afterwards if the pass went ahead. So the list of stages has it twice, and `_is_held` says which to skip.
    """

    def __init__(self, *, before_pass: bool) -> None:
        self.before_pass = before_pass

    def phase(self, record: Record) -> Phase:
        return Phase.EXPOSING

    def to_act(self, record: Record) -> tuple[int, ...]:
        return record.declaring.waiting

    def cards(self, record: Record, secrets: Secrets) -> int:
        return secrets.held & record.setup.rulebook.exposable.mask & ~record.declaring.exposed[secrets.seat]

    def actions(self, record: Record, seats: Sequence[Secrets]) -> Sequence[Action]:
        return ActionSequence(
            "expose", [Exposures(secrets.seat, of_mask(self.cards(record, secrets))) for secrets in seats]
        )

    def why_not(self, record: Record, secrets: Secrets, action: Action) -> Violation | None:
        assert isinstance(action, Expose)
        if lacking := action.cards.mask & ~secrets.held:
            return refusal("card_not_held", reason="expose", cards=str(of_mask(lacking)))
        refused = action.cards - of_mask(self.cards(record, secrets))
        return self.why_not_card(record, secrets, min(refused)) if refused else None

    def why_not_card(self, record: Record, secrets: Secrets, card: Card) -> Violation:
        if card._mask & record.declaring.exposed[secrets.seat]:
            return refusal("already_exposed", card=str(card))
        return refusal("cannot_expose", card=str(card))

    def begin(self, record: Record, hidden: Hidden) -> tuple[Record, Hidden]:
        return self._opened(record), hidden

    def _opened(self, record: Record) -> Record:
        if not self._is_held(record):
            return record
        declaring = record.declaring
        everyone, before_pass = tuple(range(len(declaring.exposed))), self.before_pass or declaring.before_pass
        return record.with_declaring(declaring._replace(waiting=everyone, before_pass=before_pass))

    def _is_held(self, record: Record) -> bool:
        plan, was_before_pass = record.passing.plan, record.declaring.before_pass
        if plan is None or not record.setup.rulebook.exposable.mask:
            return False
        return (was_before_pass or plan.unless_exposed) if self.before_pass else not was_before_pass or plan.total > 0

    def apply(self, record: Record, hidden: Hidden, action: Action) -> tuple[Record, Hidden]:
        assert isinstance(action, Expose)
        declaring, cards = record.declaring, action.cards.mask
        exposed, waiting = list(declaring.exposed), declaring.waiting
        if record.setup.rulebook.exposes_in_secret:
            hidden = with_secrets(hidden, hidden.seats[action.seat]._replace(exposing=cards))
            if waiting == (action.seat,):
                exposed = [secrets.exposing for secrets in hidden.seats]
                hidden = with_seats(hidden, [secrets._replace(exposing=0) for secrets in hidden.seats])
        elif cards:
            exposed[action.seat] |= cards
            waiting = tuple(range(len(exposed)))
        waiting = tuple([seat for seat in waiting if seat != action.seat])
        return record.with_declaring(declaring._replace(exposed=tuple(exposed), waiting=waiting)), hidden

    def is_finished(self, record: Record) -> bool:
        return not record.declaring.waiting

    def actions_made(self, record: Record, hidden: Hidden) -> list[Action]:
        if not self._is_held(record):
            return []
        plan, seats, waiting = record.passing.plan, range(len(hidden.seats)), record.declaring.waiting
        assert plan is not None
        if self.before_pass and plan.total and not plan.unless_exposed:
            # The pass went ahead, so nothing was exposed before it.
            return [Expose(seat, ()) for seat in seats]
        exposed = [of_mask(record.declaring.exposed[seat] | hidden.seats[seat].exposing) for seat in seats]
        answered = [seat for seat in seats if seat not in waiting]
        if record.setup.rulebook.exposes_in_secret:
            return [Expose(seat, exposed[seat]) for seat in answered]
        # Whoever exposes last is not asked again, so it must be a seat that has answered.
        exposers = [seat for seat in (*waiting, *answered) if exposed[seat]]
        rest = [seat for seat in answered if seat not in exposers[-1:]]
        return [*[Expose(seat, exposed[seat]) for seat in exposers], *[Expose(seat, ()) for seat in rest]]

    def rebuild(self, record: Record, facts: PublicFacts) -> Record:
        if not self._is_held(record):
            return record
        record, rulebook, passing = self._opened(record), record.setup.rulebook, facts.passing
        assert passing is not None
        if self.before_pass and passing.count and not passing.unless_exposed:
            return record.with_declaring(record.declaring._replace(waiting=()))
        is_open = facts.phase is Phase.EXPOSING
        waiting = tuple([seat for seat in record.declaring.waiting if is_open and seat in facts.to_act])
        exposed = record.declaring.exposed
        if not (waiting and rulebook.exposes_in_secret):
            exposed = tuple([(cards & rulebook.exposable).mask for cards in facts.exposed])
        if any(exposed) and not any(cards and seat not in waiting for seat, cards in enumerate(exposed)):
            raise InvalidPosition("to_act: the seat that exposed last is not asked again.")
        return record.with_declaring(record.declaring._replace(exposed=exposed, waiting=waiting))
