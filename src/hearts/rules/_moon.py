"""Shooting the moon, the sun, and taking all the hearts."""

from collections.abc import Iterator
from typing import ClassVar, Literal

import attrs

from hearts import Card, CardSet, Choice, ScoreItem, Suit, View
from hearts.events import Event, MoonShot, TrickCarried, TrickWon
from hearts.protocols import Fault, Scorer, ScoringRule, Table, Tally, Text
from hearts.rules._points import Doubler
from hearts.rules._shared import no_effect

QUEEN = Card.parse("QS")


def _is_last_trick(event: Event, view: View) -> bool:
    return isinstance(event, TrickWon | TrickCarried) and not any(view.hand_sizes) and event.trick == view.last_trick


def _shot_by_taker_of(cards: CardSet, view: View) -> Iterator[MoonShot]:
    """A moon for the seat or pooled side that captured all of `cards`, if one did."""
    for seats in view.ruleset.table.scorers:
        if cards and cards <= CardSet(card for seat in seats for card in view.taken[seat]):
            yield MoonShot(seats)


def _award(tally: Tally, shooter: Scorer, how: str, value: int) -> list[ScoreItem]:
    """The lines that add the moon's value to the others, or subtract it from the shooter."""
    if how == "subtract":
        return [ScoreItem(shooter.seats, "moon_subtracted", -value, Text("Moon subtracted"))]
    others = [scorer for scorer in tally.scorers if scorer != shooter]
    return [ScoreItem(other.seats, "moon_added", value, Text("Moon added")) for other in others]


@attrs.frozen
class Moon(ScoringRule):
    """Capturing every penalty card turns the score around.

    A moon is judged from the cards, never from a total, and only after the last trick. The penalty cards then score
    nothing, and its value is their sum, unless "value" fixes it. Bonus cards still count for whoever took them.

    With "add", every other seat or pooled side gains the value. With "subtract", the shooter loses it. With
    "choice", the shooter decides. "auto" adds, unless that would end the match without the shooter among the
    winners, and then subtracts.

    Nobody can shoot in a deck with no penalty card, or in a position with one out of play.

    Without this module the shooter just takes the points.
    """

    place: ClassVar[str] = "moon"
    label: ClassVar[str] = "Shooting the moon"
    priority: ClassVar[int] = 100

    scoring: Literal["choice", "add", "subtract", "auto"] = attrs.field(
        default="choice",
        metadata={
            "help": "Whether the others gain the value, or the shooter loses it.",
            "choices": {
                "choice": ("Choice", "The shooter decides whether to add or subtract."),
                "add": ("Add", "Everyone else gains the moon's value."),
                "subtract": ("Subtract", "The shooter loses the moon's value."),
                "auto": ("Auto", "It adds, unless that would lose the shooter the match, and then subtracts."),
            },
        },
    )
    needs_bonus: bool = attrs.field(
        default=False, metadata={"help": "A moon also needs every card that takes points off."}
    )
    value: int | None = attrs.field(
        default=None,
        metadata={
            "help": "The points that a moon adds or subtracts. If blank, what all the penalty cards are worth.",
            "minimum": 0,
            "omit_default": True,
        },
    )

    def _value(self, table: Table) -> int:
        return table.points(table.penalty_cards) if self.value is None else self.value

    def depends_on(self, table: Table) -> CardSet:
        return self.only_if_taken(table)

    def only_if_taken(self, table: Table) -> CardSet:
        return table.penalty_cards | table.bonus_cards if self.needs_bonus else table.penalty_cards

    def _is_moon(self, table: Table, taken: CardSet) -> bool:
        return bool(table.penalty_cards) and self.only_if_taken(table) <= taken

    def _shooter(self, tally: Tally) -> Scorer | None:
        return next((scorer for scorer in tally.scorers if self._is_moon(tally.table, scorer.taken)), None)

    def choice(self, tally: Tally) -> Choice | None:
        shooter = self._shooter(tally)
        if shooter is None or self.scoring != "choice":
            return None
        # A position has no earlier tricks on record, but its leader won the one before.
        winners = [*(trick.leader for trick in tally.tricks[:1]), *(trick.winner for trick in tally.tricks)]
        latest = next((seat for seat in reversed(winners) if seat in shooter.seats), shooter.seats[0])
        prompt = Text("You shot the moon. Add its value to the others' scores, or subtract it from yours?")
        return Choice(latest, "moon", ("add", "subtract"), prompt)

    def score(self, tally: Tally) -> list[ScoreItem]:
        shooter = self._shooter(tally)
        if shooter is None:
            return []
        value = self._value(tally.table)
        cancelled = ScoreItem(
            shooter.seats, "moon", -tally.table.points(tally.table.penalty_cards), Text("Shot the moon")
        )
        how = tally.chosen or self.scoring
        if how == "auto":
            winners = tally.winners_if([cancelled, *_award(tally, shooter, "add", value)])
            how = "subtract" if winners and shooter.seats[0] not in winners else "add"
        return [cancelled, *_award(tally, shooter, how, value)]

    def announce(self, event: Event, view: View) -> Iterator[Event]:
        if _is_last_trick(event, view):
            table = attrs.evolve(view.ruleset.table, values=view.values)
            if table.penalty_cards:
                yield from _shot_by_taker_of(self.only_if_taken(table), view)

    def warnings(self, table: Table) -> Iterator[str]:
        if not table.penalty_cards:
            yield no_effect(self, Text("there is no penalty card"))
        elif self.needs_bonus and not table.bonus_cards:
            yield Fault(Text("Needing the bonus cards has no effect, as there are none."), option="needs_bonus")

    def describe(self, table: Table) -> str:
        if not table.penalty_cards:
            return ""
        value = self._value(table)
        if table.pooled:
            add = Text("{value} is added to each other side's score", value=value)
        else:
            add = Text("{value} is added to each other player's score", value=value)
        outcome = {
            "add": add,
            "subtract": Text("{value} is subtracted from your score", value=value),
            "choice": Text("you choose whether {added} or {value} is subtracted from yours", added=add, value=value),
            "auto": Text(
                "{added}, unless that would end the match with you losing, in which case {value} is subtracted from "
                "yours",
                added=add,
                value=value,
            ),
        }[self.scoring]
        if self.needs_bonus:
            return Text(
                "If you take every penalty card and every bonus card, you shoot the moon: the penalty cards score "
                "nothing, and {outcome}.",
                outcome=outcome,
            )
        return Text(
            "If you take every penalty card, you shoot the moon: the penalty cards score nothing, and {outcome}.",
            outcome=outcome,
        )


@attrs.frozen
class Sun(ScoringRule):
    """Shooting the moon by winning every trick doubles its value.

    It needs a moon in the ruleset. Pooled partners may share the tricks between them.
    """

    place: ClassVar[str] = "sun"
    label: ClassVar[str] = "Shooting the sun"
    priority: ClassVar[int] = 200

    def only_if_taken(self, table: Table) -> CardSet:
        return table.penalty_cards

    def score(self, tally: Tally) -> Iterator[ScoreItem]:
        winners = [scorer for scorer in tally.scorers if scorer.tricks_won]
        # A position may leave earlier tricks unaccounted for, and then they are not known to be the shooter's.
        is_all_taken = sum(len(scorer.taken) for scorer in tally.scorers) == len(tally.table.deck)
        # Where seats draw to follow, the shooter can be a seat that won no trick and was left with the stock.
        if len(winners) != 1 or not tally.table.penalty_cards <= winners[0].taken:
            return
        if is_all_taken or winners[0].tricks_won == tally.table.tricks:
            for item in tally.items:
                if item.code in ("moon_added", "moon_subtracted"):
                    yield ScoreItem(item.seats, "sun", item.points, Text("Doubled by the sun"))

    def problems(self, table: Table) -> Iterator[str]:
        if any(isinstance(rule, AllHearts) for rule in table.rules):
            yield Text("Sun doubles a moon, and AllHearts takes the moon's place. Keep one of them.")
        elif not any(isinstance(rule, Moon) for rule in table.rules):
            yield Text("Sun doubles a moon, but there is no Moon. Add Moon(), or leave Sun out.")

    def warnings(self, table: Table) -> Iterator[str]:
        if not table.penalty_cards or any(isinstance(rule, Moon) and rule.value == 0 for rule in table.rules):
            yield no_effect(self, Text("a moon is worth nothing"))


@attrs.frozen
class AllHearts(ScoringRule):
    """Capturing every heart turns their value negative, as in Gong Zhu.

    It takes the place of the moon, and needs the worthless hearts too. It counts as a moon to the no-trick bonus.

    If the taker has the queen of spades, its value is negated too: "always", "never", or only in a "grand_slam" of
    every card with a value and any doubler's card.
    """

    place: ClassVar[str] = "moon"
    priority: ClassVar[int] = 100

    queen_turns: Literal["grand_slam", "always", "never"] = attrs.field(
        default="grand_slam",
        metadata={
            "help": "When the queen of spades also counts in favour of whoever took every heart.",
            "choices": {
                "grand_slam": ("Grand slam", "Only for a player who takes every card that counts."),
                "always": ("Always", "Whenever the taker of the hearts has it too."),
                "never": ("Never", "It counts against its taker as usual."),
            },
        },
    )

    def only_if_taken(self, table: Table) -> CardSet:
        return table.deck.of_suit(Suit.HEARTS)

    def depends_on(self, table: Table) -> CardSet:
        doublers = CardSet(rule.card for rule in table.rules if isinstance(rule, Doubler))
        doubling = CardSet(card for card in table.deck if card.face in doublers and self.queen_turns == "grand_slam")
        return self.only_if_taken(table) | table.penalty_cards | table.bonus_cards | doubling

    def score(self, tally: Tally) -> Iterator[ScoreItem]:
        table, hearts = tally.table, self.only_if_taken(tally.table)
        for scorer in tally.scorers:
            if hearts and hearts <= scorer.taken:
                yield ScoreItem(scorer.seats, "all_hearts", -2 * table.points(hearts), Text("Took every heart"))
                queen = table.points(card for card in scorer.taken if card.face is QUEEN)
                is_slam = self.queen_turns == "grand_slam" and self.depends_on(table) <= scorer.taken
                if queen and (is_slam or self.queen_turns == "always"):
                    yield ScoreItem(scorer.seats, "queen_turned", -2 * queen, Text("The queen of spades turned"))

    def announce(self, event: Event, view: View) -> Iterator[Event]:
        if _is_last_trick(event, view):
            yield from _shot_by_taker_of(self.only_if_taken(view.ruleset.table), view)

    def warnings(self, table: Table) -> Iterator[str]:
        if not self.only_if_taken(table):
            yield no_effect(self, Text("the deck has no hearts"))

    def describe(self, table: Table) -> str:
        queen = {
            "always": Text("So does the queen of spades, if you have it."),
            "grand_slam": Text("So does the queen of spades, if you also take every other card that counts."),
            "never": "",
        }[self.queen_turns]
        return Text.paragraph(Text("If you take every heart, each counts its value in your favour."), queen)
