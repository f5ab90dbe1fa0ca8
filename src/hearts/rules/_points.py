"""What cards and tricks are worth."""

from collections.abc import Iterator
from typing import ClassVar, Literal

import attrs

from hearts import Card, CardSet, ScoreItem, Suit
from hearts.protocols import CardValueRule, DeclaringRule, ScoringRule, Table, Tally, Text
from hearts.rules._shared import as_card, in_deck, no_effect

# From the 2 up to the ace.
_SCALES = {
    "one": (1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1),
    "rank": (2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14),
    "pips": (2, 3, 4, 5, 6, 7, 8, 9, 10, 10, 10, 10, 15),
    "faces": (1, 1, 1, 1, 1, 1, 1, 1, 1, 2, 3, 4, 5),
    "gong_zhu": (0, 0, 0, 10, 10, 10, 10, 10, 10, 20, 30, 40, 50),
}
_IN_WORDS = {
    "one": ("One", Text("Each heart is worth 1 point.")),
    "rank": ("Rank", Text("Each heart is worth its number: the jack 11, the queen 12, the king 13 and the ace 14.")),
    "pips": ("Pips", Text("Each heart is worth its number: the jack, queen and king 10 each, and the ace 15.")),
    "faces": ("Faces", Text("Each heart is worth 1 point, but the jack 2, the queen 3, the king 4 and the ace 5.")),
    "gong_zhu": (
        "Gong Zhu",
        Text(
            "The 2, 3 and 4 of hearts are worth nothing, the 5 to the 10 are worth 10 each, the jack 20, the queen "
            "30, the king 40 and the ace 50."
        ),
    ),
}


@attrs.frozen
class HeartPoints(CardValueRule):
    """What each heart is worth.

    "one" is 1 each. "rank" is 2 to 14, ace high. "pips" is face value, with court cards 10 and the ace 15.
    "faces" is 1 each, but jack 2, queen 3, king 4 and ace 5. "gong_zhu" is nothing for the 2 to the 4, 10 for the
    5 to the 10, and then jack 20, queen 30, king 40 and ace 50.

    Without this module hearts are worth nothing.
    """

    place: ClassVar[str] = "heart_points"
    priority: ClassVar[int] = 100

    scale: Literal["one", "rank", "pips", "faces", "gong_zhu"] = attrs.field(
        default="one", metadata={"help": "How the hearts are valued.", "choices": _IN_WORDS}
    )

    def values(self) -> dict[Card, int]:
        return dict(zip(Suit.HEARTS.cards, _SCALES[self.scale], strict=True))

    def warnings(self, table: Table) -> Iterator[str]:
        if not table.deck.of_suit(Suit.HEARTS) and not any(isinstance(rule, DeclaringRule) for rule in table.rules):
            yield no_effect(self, Text("the deck has no hearts"))

    def describe(self, table: Table) -> str:
        return _IN_WORDS[self.scale][1]


@attrs.frozen
class CardPoints(CardValueRule):
    """One card's value, negative for a bonus.

    A ruleset holds one for each card, and it overrides the scale for hearts.

    A card worth more than 0 is a penalty card, and one worth less is a bonus card. At 0 it is neither.
    """

    place: ClassVar[str] = "card_points"
    priority: ClassVar[int] = 200
    one_per: ClassVar[str] = "card"

    card: Card = attrs.field(converter=as_card, metadata={"help": "The card that gets a value of its own, such as QS."})
    points: int = attrs.field(metadata={"help": "The points for taking it. A negative number takes points off."})

    def values(self) -> dict[Card, int]:
        return {self.card: self.points}

    def warnings(self, table: Table) -> Iterator[str]:
        if not in_deck(CardSet(self.card), table):
            yield no_effect(self, Text("{card} is not in the deck", card=self.card), "card")
        elif not any(isinstance(rule, DeclaringRule) for rule in table.rules):
            others = [rule.values() for rule in table.rules if isinstance(rule, CardValueRule) and rule != self]
            if self.points == next((values[self.card] for values in reversed(others) if self.card in values), 0):
                reason = Text("{card} is worth {points} without it", card=self.card, points=self.points)
                yield no_effect(self, reason, "points")

    def describe(self, table: Table) -> str:
        if self.card not in table.deck:
            return ""
        return Text.plural(
            "{card:capital} is worth {count} point.",
            "{card:capital} is worth {count} points.",
            count=self.points,
            card=self.card,
        )


@attrs.frozen
class NoTrickBonus(ScoringRule):
    """A bonus for winning no trick.

    It goes to each seat, or pooled side, that won none. Nobody gets it in a hand with a moon, or in which
    somebody scores for taking all the hearts.
    """

    place: ClassVar[str] = "no_trick_bonus"
    label: ClassVar[str] = "No-trick bonus"
    priority: ClassVar[int] = 250

    points: int = attrs.field(
        default=-5, metadata={"help": "The points for winning no trick. A negative number takes points off."}
    )

    def score(self, tally: Tally) -> Iterator[ScoreItem]:
        if any(item.code in ("moon", "all_hearts") for item in tally.items):
            return
        for scorer in tally.scorers:
            if scorer.tricks_won == 0:
                yield ScoreItem(scorer.seats, "no_tricks", self.points, Text("Won no trick"))

    def warnings(self, table: Table) -> Iterator[str]:
        if not self.points:
            yield no_effect(self, Text("it is worth 0"), "points")

    def describe(self, table: Table) -> str:
        return Text.plural(
            "Winning no trick is worth {count} point, except in a hand with a moon.",
            "Winning no trick is worth {count} points, except in a hand with a moon.",
            count=self.points,
        )


@attrs.frozen
class Doubler(ScoringRule):
    """One card doubles all that its taker scores in the hand.

    It comes after the moon, the sun and the no-trick bonus. Exposed, it multiplies by 4. With two decks, each copy
    doubles.

    A taker with no heart and no other card of any value also scores "alone", once, and twice that if the card was
    exposed.
    """

    place: ClassVar[str] = "doubler"
    priority: ClassVar[int] = 300

    card: Card = attrs.field(
        default=Card.parse("TC"),
        converter=as_card,
        metadata={"help": "The card that doubles its taker's score for the hand."},
    )
    alone: int = attrs.field(
        default=0, metadata={"help": "The points for taking it with no heart or other scoring card."}
    )

    def _copies(self, table: Table) -> CardSet:
        return CardSet([card for card in table.deck if card.face is self.card])

    def _scoring_cards(self, table: Table) -> CardSet:
        """The hearts and every card with a value. Whoever takes one has not taken the doubler alone."""
        return table.deck.of_suit(Suit.HEARTS) | table.penalty_cards | table.bonus_cards

    def depends_on(self, table: Table) -> CardSet:
        return self._copies(table) | (self._scoring_cards(table) if self.alone else ())

    def score(self, tally: Tally) -> Iterator[ScoreItem]:
        copies, is_exposed = self._copies(tally.table), any(self.card in cards for cards in tally.exposed)
        for scorer in tally.scorers:
            if count := len(scorer.taken & copies):
                factor = (4 if is_exposed else 2) ** count
                if scorer.points:
                    label = Text("Multiplied by {number} by {card}", number=factor, card=self.card)
                    yield ScoreItem(scorer.seats, "doubler", scorer.points * (factor - 1), label)
                others = scorer.taken.of_suit(Suit.HEARTS) | (self._scoring_cards(tally.table) & scorer.taken - copies)
                if self.alone and not others:
                    points = self.alone * (2 if is_exposed else 1)
                    yield ScoreItem(scorer.seats, "doubler_alone", points, Text("Took {card} alone", card=self.card))

    def warnings(self, table: Table) -> Iterator[str]:
        if not self._copies(table):
            yield no_effect(self, Text("{card} is not in the deck", card=self.card), "card")

    def describe(self, table: Table) -> str:
        if self.card not in table.deck:
            return ""
        alone = Text.plural(
            "If you take no heart and no other card of any value, it scores {count} point.",
            "If you take no heart and no other card of any value, it scores {count} points.",
            count=self.alone,
        )
        text = Text("Taking {card} doubles your score for the hand.", card=self.card)
        return Text.paragraph(text, alone if self.alone else "")
