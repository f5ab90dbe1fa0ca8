"""`Stage`, the base class of a hand's stages, and the facts from which a stage can be rebuilt."""

from __future__ import annotations

import json
from collections.abc import Sequence
from typing import NamedTuple

from hearts._engine.record import Record
from hearts._engine.secrets import Hidden, Secrets
from hearts._model.actions import Action, Choose
from hearts._model.cards import Card, CardSet
from hearts._model.values import Choice, PassRequest, Phase
from hearts._rulesets.refusals import refusal
from hearts._rulesets.violation import Violation


class PublicFacts(NamedTuple):
    """What has happened in a hand, as far as everyone saw it. The record can be rebuilt from this, without the deal."""

    phase: Phase
    to_act: tuple[int, ...]
    passing: PassRequest | None
    declined: tuple[int, ...]
    exposed: tuple[CardSet, ...]
    answers: tuple[str, ...]  # before the play
    leader: int | None  # of the first trick
    cards: tuple[Card, ...]  # as played
    draws: tuple[int, ...]  # to follow suit, before each play and for the turn now
    kitty: int  # if the hand is played out
    chosen: tuple[str, ...]  # in the scoring


class Stage:
    """One part of a hand. By default, a stage waits for the answer to its `choice`.

    The questions about a seat get the record and that seat's secrets, and nothing else. So a state and a view rule
    alike, and no ruling can depend on a card that the seat cannot see. They are asked only of a seat that is to act.
    """

    def phase(self, record: Record) -> Phase:
        return Phase.CHOOSING

    def choice(self, record: Record) -> Choice | None:
        return None

    def to_act(self, record: Record) -> tuple[int, ...]:
        choice = self.choice(record)
        return () if choice is None else (choice.seat,)

    def cards(self, record: Record, secrets: Secrets) -> int:
        """The cards that the seat may choose from."""
        return 0

    def actions(self, record: Record, seats: Sequence[Secrets]) -> Sequence[Action]:
        """The legal actions of each of `seats` in turn."""
        choice = self.choice(record)
        assert choice is not None
        return tuple([Choose(choice.seat, option) for option in choice.options])

    def why_not(self, record: Record, secrets: Secrets, action: Action) -> Violation | None:
        """Why the seat may not take `action`, which is of a kind that suits the phase."""
        choice = self.choice(record)
        assert choice is not None
        if isinstance(action, Choose) and action.option in choice.options:
            return None
        return refusal("no_such_option", options=json.dumps(choice.options))

    def why_not_card(self, record: Record, secrets: Secrets, card: Card) -> Violation | None:
        """Why a card of the seat's hand is not among its `cards`."""
        return None

    def begin(self, record: Record, hidden: Hidden) -> tuple[Record, Hidden]:
        """What happens as the hand reaches this stage, before anybody acts."""
        raise NotImplementedError

    def apply(self, record: Record, hidden: Hidden, action: Action) -> tuple[Record, Hidden]:
        """What a legal action does."""
        raise NotImplementedError

    def is_finished(self, record: Record) -> bool:
        """Whether the hand moves on. A stage that the rules give nothing to do is finished as it begins."""
        raise NotImplementedError

    def actions_made(self, record: Record, hidden: Hidden) -> list[Action]:
        """Actions that replay this stage, as far as `record` has got in it. Saves use them."""
        raise NotImplementedError

    def rebuild(self, record: Record, facts: PublicFacts) -> Record:
        """Begin this stage, and write into the record what `facts` say of it.

        :raises InvalidPosition: if that cannot be done.
        """
        raise NotImplementedError
