"""Outside rules on the protocols that 0.2.0 added. Like those of `outside`, they echo what they are told."""

import attrs

from hearts import CardSet, Choice, ScoreItem, protocols
from hearts.protocols import Opening, Restriction
from tests.transcript import outside
from tests.transcript.outside import echo


@attrs.frozen
class Stakes(protocols.DeclaringRule):
    """The dealer says how many times the cards count."""

    def question(self, hand):
        if all(answer.code != "stakes" for answer in hand.answers):
            return Choice(hand.dealer, "stakes", ["1", "3"], "How many times?")
        return None

    def revalue(self, hand, values):
        (times,) = [int(answer.option) for answer in hand.answers if answer.code == "stakes"]
        return {card: points * times for card, points in values.items()}


@attrs.frozen
class ShowKings(protocols.DeclaringRule, protocols.PlayRule):
    """Two kings may be exposed, and then wait for their suit to be led."""

    def exposable(self, table):
        return CardSet("KS KD")

    def restrictions_this_hand(self, hand):
        kings = [card for cards in hand.exposed for card in cards & "KS KD"]
        told = echo(hand.exposed, [answer.option for answer in hand.answers], hand.table.points(hand.table.deck))
        yield Restriction("echo", "Not yet.", kings, until_suit_led=True, params={"told": told})


@attrs.frozen
class TameAces(protocols.TrickRule):
    """An ace may always be played, and never wins."""

    def wild(self, table):
        return CardSet("AC AD AH AS")

    def cannot_win(self, trick):
        return CardSet("AC AD AH AS") & trick.cards


@attrs.frozen
class Encore(protocols.TrickRule):
    """A trick goes round again if the queen of spades is in its first round."""

    def goes_round_again(self, trick):
        return "QS" in trick and len(trick) == len(set(trick.seats))


@attrs.frozen
class QueenEnds(protocols.ShortcutRule):
    """The play ends once the queen of spades is captured."""

    def ends_once_captured(self, table):
        return CardSet("QS")


@attrs.frozen
class LoserLeads(protocols.OpeningRule):
    """Whoever scored most in the hand before leads."""

    def opening(self, hand):
        points = hand.previous.points if hand.previous else (0,)
        return Opening((), points.index(max(points)))


@attrs.frozen
class Hangover(protocols.ScoringRule):
    """The dealer pays a point for each trick that it won in the hand before."""

    def depends_on(self, table):
        return CardSet()

    def score(self, tally):
        tricks = tally.previous.tricks_won[tally.dealer] if tally.previous else 0
        yield ScoreItem([tally.dealer], echo(tally.exposed, len(tally.answers)), tricks, "Hangover")


MODULES = (Stakes(), ShowKings(), TameAces(), Encore(), QueenEnds(), LoserLeads(), Hangover())
CLASSES = [*outside.CLASSES, *map(type, MODULES)]
