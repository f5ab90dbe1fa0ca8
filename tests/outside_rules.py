"""Outside rules that reach the parts of the protocols which no built-in module does, and a strategy for them."""

import contextlib

import attrs
from hypothesis import strategies as st

from hearts import CardSet, Choice, InvalidRules, ScoreItem, Suit, testing
from hearts.protocols import (
    DealingRule,
    DeclaringRule,
    HandRule,
    NextDealerRule,
    Opening,
    OpeningRule,
    PassPlan,
    PassSchedule,
    PlayRule,
    Restriction,
    ScoringRule,
    ShortcutRule,
    WinRule,
)


@attrs.frozen
class MustBeat(PlayRule):
    """Whoever can beat the best card so far must."""

    def restrictions_now(self, turn):
        if (best := turn.trick.winning_card) is not None:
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


@attrs.frozen
class UnevenSides(DealingRule):
    """The first few seats pool their captures, and the others play alone."""

    size: int = 2
    priority = 400

    def arrange(self, table):
        pooled = tuple(range(min(self.size, table.players - 1)))
        alone = [(seat,) for seat in range(len(pooled), table.players)]
        return attrs.evolve(table, partners=(pooled, *alone), pooled=True)


@attrs.frozen
class GuardedClaims(ShortcutRule):
    """A seat may claim, unless it holds the whole of one of two sets of cards. The sets may overlap."""

    first: CardSet = attrs.field(default="AC KC", converter=CardSet)
    second: CardSet = attrs.field(default="KC", converter=CardSet)

    def may_claim(self, table):
        return not table.draws_to_follow

    def no_claim_with(self, table):
        return [self.first, self.second]


@attrs.frozen
class DealerLeadsFirstHand(OpeningRule):
    """The dealer leads in a match's first hand, and later the next seat. It does not declare what it remembers."""

    def opening(self, hand):
        return Opening((), hand.dealer if hand.previous is None else hand.table.next_seat(hand.dealer))


@attrs.frozen
class HeartTakerExchanges(DealingRule):
    """Any kitty joins a mix, and is exchanged by whoever takes the first heart."""

    priority = 400

    def arrange(self, table):
        if not table.kitty_size:
            return table
        hearts = table.deck.of_suit(Suit.HEARTS)
        return attrs.evolve(table, kitty_claimed_by=hearts, kitty_exchanged=True, kitty_in_mix=True)


@attrs.frozen
class TwoAndOne(PassSchedule):
    """Two cards go to the left and one to the right. With too few cards or seats, nobody passes."""

    remembers = "nothing"

    def plans(self, hand):
        table = hand.table
        if table.players < 3 or table.hand_size < 3:
            return [PassPlan("hold", "hold")]
        return [PassPlan("two and one", "scatter", 1, [table.route(1), table.route(-1), table.route(1)])]


@attrs.frozen
class Scapegoat(DeclaringRule, ScoringRule):
    """The dealer names another player, who pays a point."""

    remembers = "nothing"

    def question(self, hand):
        if any(answer.code == "scapegoat" for answer in hand.answers):
            return None
        others = [f"seat {seat}" for seat in range(hand.table.players) if seat != hand.dealer]
        return Choice(hand.dealer, "scapegoat", others, "Who pays a point?")

    def depends_on(self, table):
        return CardSet()

    def score(self, tally):
        (option,) = [answer.option for answer in tally.answers if answer.code == "scapegoat"]
        yield ScoreItem([int(option.removeprefix("seat "))], "scapegoat", 1, "Scapegoat")


@attrs.frozen
class ShowTheKing(DeclaringRule):
    """The king of spades may be exposed, and is then worth 5."""

    remembers = "nothing"

    def exposable(self, table):
        return CardSet("KS")

    def exposing_help(self, table):
        return "An exposed king of spades is worth 5."

    def revalue(self, hand, values):
        return {**values, **{card: 5 for cards in hand.exposed for card in cards & "KS"}}


@attrs.frozen
class WorstHandDeals(NextDealerRule):
    """The seat that alone scored most in a hand deals the next."""

    remembers = "nothing"

    def next_dealer(self, standing):
        points = standing.result.points
        return points.index(max(points)) if points.count(max(points)) == 1 else None


@attrs.frozen
class TwoCleanHandsWin(WinRule):
    """The sides of the seats that score nothing in two hands running win the match."""

    remembers = "last_hand"

    def outright_winners(self, standing):
        before, now = standing.hand.previous, standing.result
        if before is None:
            return []
        clean = {seat for seat, points in enumerate(now.points) if points == before.points[seat] == 0}
        return [seat for side in standing.table.sides if clean.intersection(side) for seat in side]


@attrs.frozen
class EvenHandsCountDouble(HandRule):
    """In every second hand the cards count double, and nothing else scores."""

    remembers = "nothing"

    def values_this_hand(self, hand, values):
        return values if hand.hand_number % 2 else {card: 2 * points for card, points in values.items()}

    def suspends(self, hand):
        return [] if hand.hand_number % 2 else [rule for rule in hand.table.rules if isinstance(rule, ScoringRule)]


@attrs.frozen
class Interest(ScoringRule):
    """A scorer pays a point for each earlier hand of the match in which it scored more than 0."""

    remembers = "match"

    def depends_on(self, table):
        return CardSet()

    def score(self, tally):
        for scorer in tally.scorers:
            if hands := sum(result.points[scorer.seats[0]] > 0 for result in tally.results):
                yield ScoreItem(scorer.seats, "interest", hands, "Interest")


# These can join any ruleset that does not refuse them.
MODULES = (
    *(GuardTheAce(), HighestHeartLeads(), Forfeit(), UnevenSides(), UnevenSides(3), GuardedClaims()),
    *(DealerLeadsFirstHand(), HeartTakerExchanges(), TwoAndOne(), Scapegoat(), ShowTheKing(), WorstHandDeals()),
    *(TwoCleanHandsWin(), EvenHandsCountDouble(), Interest()),
)
CLASSES = list(dict.fromkeys(map(type, MODULES)))


@st.composite
def rulesets_with_outside_rules(draw):
    """Any mix of the built-in modules, with some of `MODULES`. Load its documents with `extra_rules=CLASSES`."""
    ruleset = draw(testing.rulesets(family=True, extended=True))
    for module in draw(st.lists(st.sampled_from(MODULES), min_size=2, max_size=6, unique=True)):
        with contextlib.suppress(InvalidRules):
            ruleset = ruleset.with_rules(module)
    return ruleset
