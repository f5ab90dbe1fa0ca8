"""What may be played to a trick."""

from collections.abc import Iterator
from typing import ClassVar

import attrs

from hearts.protocols import PlayRule, Restriction, Table


@attrs.frozen
class NoPointsOnFirstTrick(PlayRule):
    """No penalty card may be played to the first trick by a player who has another legal card.

    The ban covers the lead too. Bonus cards are allowed.

    Following suit and the opening lead come first, so either can force a penalty card.
    """

    place: ClassVar[str] = "no_points_on_first_trick"
    priority: ClassVar[int] = 200

    def restrictions(self, table: Table) -> Iterator[Restriction]:
        message = "You cannot play a penalty card to the first trick."
        yield Restriction("no_points_on_first_trick", message, table.penalty_cards, first_trick_only=True)


@attrs.frozen
class ForceQueen(PlayRule):
    """A player who cannot follow suit must discard the queen of spades.

    The first-trick ban comes first, so under it the queen stays in hand while another card may be played.
    """

    place: ClassVar[str] = "force_queen"
    label: ClassVar[str] = "Forced queen"
    priority: ClassVar[int] = 400

    under_higher_spade: bool = attrs.field(
        default=False,
        metadata={"help": "It must also be played when spades are led and the king or ace is in the trick."},
    )

    def restrictions(self, table: Table) -> Iterator[Restriction]:
        others = table.deck - "QS"
        message = "You must discard the queen of spades."
        yield Restriction("must_play_queen", message, others, while_holding="QS", on=["discard"])
        if self.under_higher_spade:
            message = "You must play the queen of spades under a higher spade."
            yield Restriction(
                "must_play_queen", message, others, while_holding="QS", on=["follow"], if_trick_has="KS AS"
            )

    def describe(self, table: Table) -> str:
        text = "If you cannot follow suit and may play the queen of spades, you must."
        if self.under_higher_spade:
            text += " You must also play it when spades are led and the king or ace is in the trick."
        return text
