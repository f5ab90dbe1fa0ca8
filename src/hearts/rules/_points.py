"""What cards and tricks are worth."""

from collections.abc import Iterator
from typing import ClassVar, Literal

import attrs

from hearts import Card, ScoreItem, Suit
from hearts._base.words import counted
from hearts.protocols import CardValueRule, ScoringRule, Table, Tally

# From the 2 up to the ace.
_SCALES = {
    "one": (1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1),
    "rank": (2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14),
    "pips": (2, 3, 4, 5, 6, 7, 8, 9, 10, 10, 10, 10, 15),
    "faces": (1, 1, 1, 1, 1, 1, 1, 1, 1, 2, 3, 4, 5),
}


def _card(card: Card | str) -> Card:
    return Card.parse(card)


@attrs.frozen
class HeartPoints(CardValueRule):
    """What each heart is worth.

    "one" is 1 each. "rank" is 2 to 14, ace high. "pips" is face value, with court cards 10 and the ace 15.
    "faces" is 1 each, but jack 2, queen 3, king 4 and ace 5.

    Without this module hearts are worth nothing.
    """

    place: ClassVar[str] = "heart_points"
    priority: ClassVar[int] = 100

    scale: Literal["one", "rank", "pips", "faces"] = attrs.field(
        default="one", metadata={"help": "How the hearts are valued."}
    )

    def values(self) -> dict[Card, int]:
        return dict(zip(Suit.HEARTS.cards, _SCALES[self.scale], strict=True))

    def describe(self, table: Table) -> str:
        return {
            "one": "Each heart is worth 1 point.",
            "rank": "Each heart is worth its number: the jack 11, the queen 12, the king 13 and the ace 14.",
            "pips": "Each heart is worth its number: the jack, queen and king 10 each, and the ace 15.",
            "faces": "Each heart is worth 1 point, but the jack 2, the queen 3, the king 4 and the ace 5.",
        }[self.scale]


@attrs.frozen
class CardPoints(CardValueRule):
    """One card's value, negative for a bonus.

    A ruleset holds one for each card, and it overrides the scale for hearts.

    A card worth more than 0 is a penalty card, and one worth less is a bonus card. At 0 it is neither.
    """

    place: ClassVar[str] = "card_points"
    priority: ClassVar[int] = 200
    one_per: ClassVar[str] = "card"

    card: Card = attrs.field(converter=_card, metadata={"help": "The card."})
    points: int = attrs.field(metadata={"help": "What it is worth."})

    def values(self) -> dict[Card, int]:
        return {self.card: self.points}

    def describe(self, table: Table) -> str:
        if self.card not in table.deck:
            return ""
        return f"The {self.card.name} is worth {counted(self.points, 'point')}."


@attrs.frozen
class NoTrickBonus(ScoringRule):
    """A bonus for winning no trick.

    It goes to each seat, or pooled side, that won none. Nobody gets it in a hand with a moon.
    """

    place: ClassVar[str] = "no_trick_bonus"
    label: ClassVar[str] = "No-trick bonus"
    priority: ClassVar[int] = 250

    points: int = attrs.field(default=-5, metadata={"help": "What it is worth, negative for a bonus."})

    def score(self, tally: Tally) -> Iterator[ScoreItem]:
        if any(item.code == "moon" for item in tally.items):
            return
        for scorer in tally.scorers:
            if scorer.tricks_won == 0:
                yield ScoreItem(scorer.seats, "no_tricks", self.points, "Won no trick")

    def describe(self, table: Table) -> str:
        return f"Winning no trick is worth {counted(self.points, 'point')}, except in a hand with a moon."
