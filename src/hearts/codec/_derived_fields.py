"""Answers that are written beside a value's own fields, so that a client in another language needs no rules.

Loading checks their form and then drops them, since they can be worked out again.
"""

from __future__ import annotations

import typing
from collections.abc import Callable, Mapping
from typing import Any, TypeAlias

from hearts._match.view import View
from hearts._model.actions import Claim
from hearts._model.cards import Card, CardSet, Suit
from hearts._rulesets.violation import Violation
from hearts.events import Event

#: For each field's name, its type and the function that works it out.
DerivedFields: TypeAlias = Mapping[str, tuple[object, Callable[[Any], object]]]

#: By class, the derived fields that are always written.
ALWAYS: Mapping[type, DerivedFields] = {
    View: {
        "is_over": (bool, lambda view: view.is_over),
        "legal_cards": (CardSet, View.legal_cards),
        "could_follow": (CardSet, View.could_follow),
        "reasons": (Mapping[Card, Violation], View.reasons),
    },
    **{kind: {"message": (str, str)} for kind in typing.get_args(Event)},
}
#: A view has these too in a variant, where the basic rules and the ruleset's own card values would not give them.
IN_VARIANT_VIEWS: DerivedFields = {
    "values": (Mapping[Card, int], lambda view: view.values),
    "suit_led": (Suit | None, lambda view: view.trick.suit),
    "winning_card": (Card | None, lambda view: view.trick.winning_card),
    "may_claim": (bool, lambda view: view.seat is not None and view.why_not(Claim(view.seat)) is None),
}
