"""Outside rules on every protocol. They echo what they are told, which so becomes part of the transcript."""

import attrs

from hearts import CardSet, Choice, RuleEvent, ScoreItem, Suit, protocols
from hearts.protocols import Opening, PassBan, PassPlan, Restriction


def echo(*facts):
    """One word for these numbers, cards and collections of them."""
    return "/".join(f"({echo(*fact)})" if isinstance(fact, tuple | list | CardSet) else str(fact) for fact in facts)


def echo_trick(trick):
    return echo(trick.leader, trick.cards, trick.seats, trick.winning, trick.winner)


@attrs.frozen
class NoEchoes(protocols.PlayRule):
    """No card may have the rank of one in this trick or the last."""

    def restrictions_now(self, turn):
        tricks = [*turn.tricks[-1:], turn.trick]
        ranks = {card.rank for trick in tricks for card in trick}
        told = echo(turn.hand_number, turn.dealer, turn.scores, turn.seat, turn.taken, turn.hearts_broken)
        params = {"told": echo(told, len(turn.tricks), *map(echo_trick, tricks))}
        yield Restriction("echo", "Not that rank.", [c for c in turn.table.deck if c.rank in ranks], params=params)
        yield Restriction("no_ace_yet", "No ace yet.", "AC AD AH AS", first_trick_only=True)


@attrs.frozen
class Fussy(protocols.PlayRule):
    """One restriction of each shape, and the ace of diamonds breaks hearts."""

    priority = 150

    def restrictions(self, table):
        yield Restriction("diamonds_wait", "Not yet.", Suit.DIAMONDS.cards, on=["lead"], until="KS QS AC")
        yield Restriction("keep_clubs", "Keep them.", Suit.CLUBS.cards, "KH AD", on=["lead", "discard"])
        yield Restriction("duck", "Duck.", "AKC AKD AKH AKS", on=["follow"], if_trick_has="JC JD JH JS QS")

    def breaks_hearts(self, table):
        return CardSet("AD")


@attrs.frozen
class TopSpadeLeads(protocols.OpeningRule):
    """The holder of the highest of three spades leads, or else the seat with the worst total."""

    def opening(self, hand):
        return Opening("AS KS QS", hand.scores.index(max(hand.scores)))


@attrs.frozen
class DealerPicks(protocols.PassSchedule):
    """The dealer picks among a pass to the next worse total, a mix and a hold."""

    def plans(self, hand):
        order = sorted(range(hand.table.players), key=lambda seat: (hand.scores[seat], seat))
        route = [order[(order.index(seat) + 1) % len(order)] for seat in range(len(order))]
        return [PassPlan("down", "pass", 1, [route]), PassPlan("stir", "mix", 1), PassPlan("keep", "hold")]


@attrs.frozen
class KeepAces(protocols.PassingRule):
    """A seat may decline, but may pass no ace."""

    def may_decline(self, table):
        return True

    def bans(self, table):
        yield PassBan("keep_aces", "Keep your aces.", "AC AD AH AS")


@attrs.frozen
class Neighbours(protocols.DealingRule):
    """Seats 0 and 1 pool their captures, and the others play alone."""

    def arrange(self, table):
        return attrs.evolve(table, partners=((0, 1), *((seat,) for seat in range(2, table.players))), pooled=True)


@attrs.frozen
class Sevens(protocols.CardValueRule):
    """Black sevens cost, and red ones pay."""

    def values(self):
        return dict(zip(CardSet("7C 7D 7H 7S"), (7, -7, -7, 7), strict=True))


@attrs.frozen
class Toll(protocols.ScoringRule):
    """Whoever takes the card chooses a price."""

    cards: CardSet = attrs.field(converter=CardSet)
    priority = 50

    def only_if_taken(self, table):
        return self.cards

    def choice(self, tally):
        (payer,) = [scorer for scorer in tally.scorers if self.cards <= scorer.taken]
        return Choice(payer.seats[-1], "toll", ["3", "-2", "40"], "What will you pay?")

    def score(self, tally):
        return [ScoreItem([self.choice(tally).seat], "toll", int(tally.chosen), "Toll")]


@attrs.frozen
class LastTrick(protocols.ScoringRule):
    """The last trick's winner chooses whether it costs a point."""

    def choice(self, tally):
        return Choice(tally.tricks[-1].winner, "last", ["free", "paid"], "Does it cost?")

    def score(self, tally):
        scorers = [echo(each.seats, each.taken, each.tricks_won, each.points) for each in tally.scorers]
        preview = tally.winners_if([ScoreItem([0], "if", 30, "If")])
        told = echo(tally.hand_number, tally.dealer, tally.scores, scorers, len(tally.items), preview)
        code = echo(told, len(tally.tricks), echo_trick(tally.tricks[0]))
        yield ScoreItem([tally.tricks[-1].winner], code, int(tally.chosen == "paid"), "Last trick")


@attrs.frozen
class Commentator(protocols.Rule):
    """Remarks on every event."""

    def announce(self, event, view):
        hidden = [getattr(event, name, "") for name in ("hands", "cards", "card")]
        told = echo(type(event).__name__, hidden, view.seat, view.phase.value, view.hand_sizes, view.taken, view.scores)
        yield RuleEvent("remark", {"seat": view.dealer, "told": told}, "{seat} nods.")


@attrs.frozen
class Halving(protocols.ResetRule):
    """A total that divides by four is halved."""

    def reset(self, total):
        return total if total % 4 else total // 2


@attrs.frozen
class ClearLead(protocols.EndingRule):
    """The match ends when, after two hands or more, one side is lowest."""

    def winners(self, standing):
        return standing.lowest if standing.hand_number > 1 and not standing.tied else ()


MODULES = (
    *(NoEchoes(), Fussy(), TopSpadeLeads(), DealerPicks(), KeepAces(), Neighbours(), Sevens(), Toll("AC")),
    *(LastTrick(), Commentator(), Halving(), ClearLead()),
)
CLASSES = [type(module) for module in MODULES]
