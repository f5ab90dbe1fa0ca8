"""Outside rules that reach the parts of the protocols which no built-in module does."""

import attrs

from hearts import CardSet, Choice, ScoreItem, Suit
from hearts.protocols import Opening, OpeningRule, PlayRule, Restriction, ScoringRule


@attrs.frozen
class MustBeat(PlayRule):
    """Whoever can beat the best card so far must."""

    def restrictions_now(self, turn):
        if turn.trick:
            best = turn.trick[turn.trick.seats.index(turn.trick.winning)]
            lower = [card for card in best.suit.cards if card < best]
            yield Restriction("must_beat", "You must beat the highest card.", lower, on=["follow"])


@attrs.frozen
class GuardTheAce(PlayRule):
    """No spade may be led or discarded while holding the ace. What a spade teaches is an either-or."""

    priority = 150

    def restrictions(self, table):
        yield Restriction("guard", "Keep your spades.", Suit.SPADES.cards, "AS", on=["lead", "discard"])


@attrs.frozen
class KingShunsDiamonds(PlayRule):
    """Holding the king of clubs bans diamonds. Later limits then depend on whether this one bit."""

    priority = 150

    def restrictions(self, table):
        yield Restriction("shun", "No diamonds.", Suit.DIAMONDS.cards, "KC", on=["lead", "discard"])


@attrs.frozen
class HighestHeartLeads(OpeningRule):
    """The highest heart's holder leads, or else the dealer."""

    def opening(self, hand):
        return Opening(sorted(Suit.HEARTS.cards, reverse=True), hand.dealer)


@attrs.frozen
class Forfeit(ScoringRule):
    """Whoever takes these cards chooses between two prices."""

    cards: CardSet = attrs.field(default="AC", converter=CardSet)
    priority = 50

    def only_if_taken(self, table):
        return self.cards

    def choice(self, tally):
        seat = next(scorer.seats[0] for scorer in tally.scorers if self.cards <= scorer.taken)
        return Choice(seat, "forfeit", ["one", "two"], "How many?")

    def score(self, tally):
        yield ScoreItem([self.choice(tally).seat], "forfeit", {"one": 1, "two": 2}[tally.chosen], "Forfeit")
