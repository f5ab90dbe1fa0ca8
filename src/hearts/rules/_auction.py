"""Bidding to name the penalty suit."""

from collections.abc import Iterable, Iterator, Mapping
from typing import ClassVar

import attrs

from hearts import Answer, Card, CardSet, Choice, RuleEvent, ScoreItem, Suit, View
from hearts.events import ChoiceMade, Event
from hearts.protocols import (
    CardValueRule,
    DeclaringRule,
    HandInfo,
    Opening,
    OpeningRule,
    ScoringRule,
    Table,
    Tally,
    Text,
)
from hearts.rules._exposing import Exposing
from hearts.rules._leading import BreakHearts
from hearts.rules._moon import AllHearts
from hearts.rules._playing import QueenAfterHearts
from hearts.rules._points import HeartPoints
from hearts.rules._shared import direction

SUITS = {str(suit): suit for suit in Suit}


def _bids(answers: Iterable[Answer]) -> list[tuple[int, int]]:
    """Each seat that has spoken, with its bid. A pass is 0."""
    bids = [answer for answer in answers if answer.code == "bid"]
    return [(bid.seat, 0 if bid.option == "pass" else int(bid.option)) for bid in bids]


def _winner(hand: HandInfo) -> tuple[int, int]:
    """The seat that won the auction, and what it pays."""
    made = [(seat, bid) for seat, bid in _bids(hand.answers) if bid]
    return made[-1] if made else (hand.table.next_seat(hand.dealer), 1)


def _suit(hand: HandInfo) -> Suit | None:
    return next((SUITS[answer.option] for answer in hand.answers if answer.code == "suit"), None)


@attrs.frozen
class Auction(OpeningRule, DeclaringRule, ScoringRule):
    """The seats bid points for the right to name the penalty suit and to lead.

    After the pass each seat is asked once, from the dealer's left. It passes, or bids more than the standing bid. If
    all pass, the dealer's left has it for 1.

    For this hand the named suit has the hearts' values, and hearts have none unless they are named. A single card's
    value still overrides that. The bid is added to the winner's points after any moon or doubler.

    It takes the place of the opening, and cannot be played with a rule that is about hearts as a suit: breaking
    hearts, the queen after hearts, all hearts or exposing.
    """

    priority: ClassVar[int] = 400

    highest: int = attrs.field(
        default=20,
        metadata={
            "label": "Highest bid",
            "help": "The most points that a player may bid.",
            "minimum": 1,
            "maximum": 1000,
        },
    )

    def question(self, hand: HandInfo) -> Choice | None:
        bids = _bids(hand.answers)
        if len(bids) < hand.table.players:
            standing = max((bid for _, bid in bids), default=0)
            options = ["pass", *map(str, range(standing + 1, self.highest + 1))]
            seat = hand.table.next_seat(hand.dealer, len(bids) + 1)
            return Choice(seat, "bid", options, Text("Bid points for the right to name the penalty suit, or pass."))
        if _suit(hand) is None:
            return Choice(_winner(hand)[0], "suit", list(SUITS), Text("You won the auction. Name the penalty suit."))
        return None

    def revalue(self, hand: HandInfo, values: Mapping[Card, int]) -> dict[Card, int]:
        suit, named = _suit(hand) or Suit.HEARTS, dict[Card, int]()
        for rule in hand.table.rules:
            if isinstance(rule, HeartPoints):
                named |= {Card(card.rank, suit): points for card, points in rule.values().items()}
            elif isinstance(rule, CardValueRule):
                named |= rule.values()
        return named

    def opening(self, hand: HandInfo) -> Opening:
        return Opening((), seat=_winner(hand)[0])

    def depends_on(self, table: Table) -> CardSet:
        return CardSet()

    def score(self, tally: Tally) -> Iterator[ScoreItem]:
        seat, bid = _winner(tally)
        yield ScoreItem([seat], "bid", bid, Text("Won the auction"))

    def announce(self, event: Event, view: View) -> Iterator[Event]:
        if isinstance(event, ChoiceMade) and event.code == "bid" and len(_bids(view.answers)) == view.ruleset.players:
            hand = HandInfo(view.ruleset.table, view.hand_number, view.dealer, view.scores, answers=view.answers)
            seat, bid = _winner(hand)
            yield RuleEvent("auction_won", {"seat": seat, "bid": bid}, str(Text("{seat} won the auction for {bid}.")))

    def problems(self, table: Table) -> Iterator[str]:
        for rule in table.rules:
            if isinstance(rule, BreakHearts | QueenAfterHearts | AllHearts | Exposing):
                yield Text(
                    "{rule} is about hearts, but under Auction any suit can be the penalty suit. Keep one of them.",
                    rule=type(rule).__name__,
                )

    def describe(self, table: Table) -> str:
        return Text.paragraph(
            Text.plural(
                "Starting on the dealer's {side}, each player has one turn to pass or to outbid the others, up to "
                "{count} point.",
                "Starting on the dealer's {side}, each player has one turn to pass or to outbid the others, up to "
                "{count} points.",
                count=self.highest,
                side=direction(table),
            ),
            Text(
                "If all pass, the dealer's {side} has it for 1. The winner names a suit, whose cards score in place of "
                "the hearts, and leads. The bid is added to the winner's score for the hand.",
                side=direction(table),
            ),
        )
