"""Exposing cards to double them."""

from collections.abc import Iterator, Mapping
from typing import ClassVar, Literal

import attrs

from hearts import Card, CardSet, Suit
from hearts.protocols import DeclaringRule, Fault, HandInfo, PlayRule, Restriction, Table, Text
from hearts.rules._points import Doubler
from hearts.rules._shared import in_deck, no_effect

ACE = Card.parse("AH")


def _exposed(hand: HandInfo) -> CardSet:
    return CardSet([card for cards in hand.exposed for card in cards])


@attrs.frozen
class Exposing(DeclaringRule, PlayRule):
    """After the pass a seat may expose certain cards, which doubles their value.

    Exposing the ace of hearts instead doubles every heart once, itself included. Every seat is asked, whatever it
    holds. It cannot be played with two decks.

    Seats answer in any order. Everyone sees each answer at once, and after a seat exposes something the others must
    answer again. With "secret", each seat answers once, and nobody learns another's answer until all have answered.

    An exposed card is held back until a trick led in its suit has been finished. Under "always" it may not follow suit
    if the seat has an unexposed card of that suit, and may not be led if the seat has a legal lead that is not held
    back too. Under "unless_singleton" it may be led by a seat with no unexposed card of its suit. It may always be
    discarded. Under "never" there is no limit.

    Holding back comes after breaking hearts, and before a forced queen.
    """

    place: ClassVar[str] = "exposing"
    priority: ClassVar[int] = 350

    cards: CardSet = attrs.field(
        default=CardSet("QS JD AH TC"),
        converter=CardSet,
        metadata={"help": "The cards that a player may show before the play, to double them."},
    )
    secret: bool = attrs.field(
        default=False, metadata={"help": "Each player decides once, and nobody sees what is exposed until all have."}
    )
    held_back: Literal["always", "unless_singleton", "never"] = attrs.field(
        default="always",
        metadata={
            "help": "Whether an exposed card must wait until its suit has been led once.",
            "choices": {
                "always": ("Always", "It waits while you have any other legal card, except as a discard."),
                "unless_singleton": ("Unless singleton", "It waits only while you have an unexposed card of its suit."),
                "never": ("Never", "It may be played like any other card."),
            },
        },
    )

    def exposable(self, table: Table) -> CardSet:
        return self.cards

    def exposes_in_secret(self, table: Table) -> bool:
        return self.secret

    def exposing_help(self, table: Table) -> str:
        doublers = [rule.card for rule in table.rules if isinstance(rule, Doubler) and rule.card in self.cards]
        held_back = Text("You must then hold the card back until its suit has been led once.")
        return Text.paragraph(
            Text("Exposing a card doubles its value."),
            Text("Exposing the ace of hearts doubles every heart.") if ACE in self.cards & table.deck else "",
            *(Text("Exposing {card} makes it multiply by 4.", card=card) for card in doublers if card in table.deck),
            "" if self.held_back == "never" else held_back,
        )

    def revalue(self, hand: HandInfo, values: Mapping[Card, int]) -> dict[Card, int]:
        exposed, doubled = _exposed(hand), dict(values.items())
        for card in [*(exposed - ACE), *(Suit.HEARTS.cards if ACE in exposed else ())]:
            if card in doubled:
                doubled[card] *= 2
        return doubled

    def restrictions_this_hand(self, hand: HandInfo) -> Iterator[Restriction]:
        exposed = CardSet() if self.held_back == "never" else _exposed(hand)
        message = Text("You cannot play an exposed card until its suit has been led once.")
        if exposed and self.held_back == "always":
            yield Restriction("held_back", message, exposed, on=["lead"], until_suit_led=True)
        for suit in dict.fromkeys(card.suit for card in exposed):
            own, others = exposed.of_suit(suit), suit.cards - exposed
            on: list[Literal["lead", "follow"]] = ["follow"] if self.held_back == "always" else ["lead", "follow"]
            yield Restriction("held_back", message, own, others, on=on, until_suit_led=True)

    def problems(self, table: Table) -> Iterator[str]:
        if any(card.face != card for card in table.deck):
            yield Text(
                "Exposing cannot be played with two decks, as nothing says what the other copy is worth. Keep one."
            )
        if any(card.is_joker for card in self.cards):
            yield Fault(Text("A joker has no value to double, so Exposing cannot name one."), option="cards")

    def warnings(self, table: Table) -> Iterator[str]:
        if not in_deck(self.cards, table):
            yield no_effect(self, Text("it names no card of the deck"), "cards")

    def describe(self, table: Table) -> str:
        if not self.cards:
            return ""
        held_back = {
            "always": Text(
                "Until its suit has been led once, you may not follow with an exposed card if you have another of "
                "that suit, nor lead it if you have any other legal lead."
            ),
            "unless_singleton": Text(
                "Until its suit has been led once, you may not follow with an exposed card if you have another of "
                "that suit, nor lead it if you have another card of its suit."
            ),
            "never": "",
        }
        return Text.paragraph(
            Text("You may expose {cards:or}, which doubles what it does.", cards=self.cards),
            Text("Exposing the ace of hearts doubles every heart.") if ACE in self.cards else "",
            Text("Everyone decides once, in secret.")
            if self.secret
            else Text("After an exposure the others decide again."),
            held_back[self.held_back],
        )
