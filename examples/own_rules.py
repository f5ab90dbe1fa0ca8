"""Four house rules that are not built in: a play restriction, a passing schedule, a scoring rule and a trick rule."""

import random
from collections.abc import Iterator

import attrs

import hearts
from hearts import CardSet, Event, RuleEvent, ScoreItem, Suit, Trick, View
from hearts.events import TrickWon
from hearts.protocols import (
    HandInfo,
    PassPlan,
    PassSchedule,
    PlayRule,
    Restriction,
    ScoringRule,
    Table,
    Tally,
    TrickRule,
)


@attrs.frozen
class BreakSpades(PlayRule):
    """A spade may not be led until one has been played, unless you have no other lead."""

    # Just after the ban on leading hearts, so that a hand of hearts and spades leads a spade.
    priority = 310

    def restrictions(self, table: Table) -> Iterator[Restriction]:
        spades = Suit.SPADES.cards
        message = "You cannot lead a spade until one has been played."
        yield Restriction("spades_not_broken", message, banned=spades, on=["lead"], until=spades)


@attrs.frozen
class PassUpTheTable(PassSchedule):
    """Each player passes to the one with the next better score, and the best passes to the worst."""

    count: int = attrs.field(default=3, metadata={"help": "How many cards to pass.", "minimum": 1, "maximum": 6})

    def plans(self, hand: HandInfo) -> list[PassPlan]:
        seats = range(hand.table.players)
        best_first = sorted(seats, key=lambda seat: hand.scores[seat])
        route = [best_first[best_first.index(seat) - 1] for seat in seats]
        return [PassPlan("up the table", "pass", self.count, [route])]


@attrs.frozen
class TenOfClubsDoubles(ScoringRule):
    """Whoever takes the 10 of clubs scores double for the hand."""

    def score(self, tally: Tally) -> Iterator[ScoreItem]:
        for scorer in tally.scorers:
            if "TC" in scorer.taken and scorer.points:
                yield ScoreItem(scorer.seats, "doubled", scorer.points, "Doubled by the 10 of clubs")

    def announce(self, event: Event, view: View) -> Iterator[Event]:
        if isinstance(event, TrickWon) and "TC" in event.trick:
            yield RuleEvent("doubled", {"seat": event.seat}, "{seat} took the 10 of clubs, and will score double.")


@attrs.frozen
class SecondHighestWins(TrickRule):
    """The second-highest card of the suit led takes the trick. A card that nobody follows still wins."""

    # After cancellation, so that the highest card here is the highest one left. If no other is left, nobody wins.
    priority = 400

    def cannot_win(self, trick: Trick) -> CardSet:
        highest = trick.winning_card
        if highest is None or len(CardSet(trick).of_suit(highest.suit)) == 1:
            return CardSet()
        return CardSet(highest)


HOUSE = hearts.presets.STANDARD.with_rules(BreakSpades(), PassUpTheTable(), TenOfClubsDoubles())


def main() -> None:
    house = HOUSE.with_rules(SecondHighestWins())
    print(house.describe(), end="\n\n")
    rng = random.Random(1)
    state = hearts.new_game(house, seed=1)
    while not state.is_over:
        state = state.apply(rng.choice(state.legal_actions()))
        for event in state.events_for(None):
            if isinstance(event, RuleEvent | hearts.events.HandScored | hearts.events.MatchOver):
                print(event)


if __name__ == "__main__":
    main()
