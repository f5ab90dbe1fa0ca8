"""The kitty's taker has picked it up, and buries as many cards. Then the play goes on."""

from __future__ import annotations

from collections.abc import Sequence

from hearts._engine.action_sequence import ActionSequence
from hearts._engine.burying.actions import Burials
from hearts._engine.play import tricks
from hearts._engine.record import Record
from hearts._engine.secrets import Hidden, Secrets, hand_of, kitty_as_dealt, with_secrets
from hearts._engine.stage import Stage
from hearts._model.actions import Action, Bury
from hearts._model.cards import Card, of_mask
from hearts._model.values import Phase
from hearts._rulesets.refusals import refusal
from hearts._rulesets.violation import Violation


def pick_up(hidden: Hidden, seat: int) -> Hidden:
    """Move the kitty into the hand of `seat`."""
    secrets = hidden.seats[seat]
    secrets = secrets._replace(held=secrets.held | hidden.kitty, picked_up=hidden.kitty, kitty=0)
    return with_secrets(hidden, secrets)._replace(kitty=0, dealt_kitty=kitty_as_dealt(hidden))


def bury(hidden: Hidden, seat: int, cards: int) -> Hidden:
    """Move `cards` from the hand of `seat` to where the kitty lay."""
    secrets = hidden.seats[seat]
    return with_secrets(hidden, secrets._replace(held=secrets.held & ~cards, kitty=cards))._replace(kitty=cards)


class Burying(Stage):
    """Waits for the taker's `Bury`. It interrupts `Playing`, which covers the burial in saves and rebuilding too."""

    def phase(self, record: Record) -> Phase:
        return Phase.BURYING

    def to_act(self, record: Record) -> tuple[int, ...]:
        return (record.play.round.piles.kitty_taker,)

    def cards(self, record: Record, secrets: Secrets) -> int:
        return hand_of(record, secrets) & ~record.declaring.exposed[secrets.seat]

    def actions(self, record: Record, seats: Sequence[Secrets]) -> Sequence[Action]:
        cards = of_mask(self.cards(record, seats[0]))
        return ActionSequence("bury", [Burials(seats[0].seat, cards, record.setup.kitty_size)])

    def why_not(self, record: Record, secrets: Secrets, action: Action) -> Violation | None:
        assert isinstance(action, Bury)
        if len(action.cards) != record.setup.kitty_size:
            return refusal("wrong_bury_count", count=record.setup.kitty_size)
        if lacking := action.cards.mask & ~hand_of(record, secrets):
            return refusal("card_not_held", reason="bury", cards=str(of_mask(lacking)))
        exposed = action.cards.mask & ~self.cards(record, secrets)
        return self.why_not_card(record, secrets, min(of_mask(exposed))) if exposed else None

    def why_not_card(self, record: Record, secrets: Secrets, card: Card) -> Violation:
        return refusal("cannot_bury", card=str(card))

    def apply(self, record: Record, hidden: Hidden, action: Action) -> tuple[Record, Hidden]:
        assert isinstance(action, Bury)
        return record.with_play(tricks.after_burial(record.play)), bury(hidden, action.seat, action.cards.mask)

    def is_finished(self, record: Record) -> bool:
        """It never moves the hand on to the next stage, as there are cards still to play."""
        return False
