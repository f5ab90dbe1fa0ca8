"""Shooting the moon, and the sun."""

from collections.abc import Iterator
from typing import ClassVar, Literal

import attrs

from hearts import CardSet, Choice, ScoreItem, View
from hearts.events import Event, MoonShot, TrickWon
from hearts.protocols import Scorer, ScoringRule, Table, Tally


def _value(table: Table) -> int:
    return table.points(table.penalty_cards)


def _award(tally: Tally, shooter: Scorer, how: str, value: int) -> list[ScoreItem]:
    if how == "subtract":
        return [ScoreItem(shooter.seats, "moon_subtracted", -value, "Moon subtracted")]
    others = [scorer for scorer in tally.scorers if scorer != shooter]
    return [ScoreItem(other.seats, "moon_added", value, "Moon added") for other in others]


@attrs.frozen
class Moon(ScoringRule):
    """Capturing every penalty card turns the score around.

    A moon is judged from the cards, never from a total, and only after the last trick. Its value is the sum of
    the penalty cards, which then score nothing. Bonus cards still count for whoever took them.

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
        default="choice", metadata={"help": "Whether the others gain the value, or the shooter loses it."}
    )
    needs_bonus: bool = attrs.field(default=False, metadata={"help": "A moon needs every bonus card too."})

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
        winners = [tally.tricks[0].leader, *(trick.winner for trick in tally.tricks)]
        latest = next((seat for seat in reversed(winners) if seat in shooter.seats), shooter.seats[0])
        prompt = "You shot the moon. Add its value to the others' scores, or subtract it from yours?"
        return Choice(latest, "moon", ("add", "subtract"), prompt)

    def score(self, tally: Tally) -> list[ScoreItem]:
        shooter = self._shooter(tally)
        if shooter is None:
            return []
        value = _value(tally.table)
        cancelled = ScoreItem(shooter.seats, "moon", -value, "Shot the moon")
        how = tally.chosen or self.scoring
        if how == "auto":
            winners = tally.winners_if([cancelled, *_award(tally, shooter, "add", value)])
            how = "subtract" if winners and shooter.seats[0] not in winners else "add"
        return [cancelled, *_award(tally, shooter, how, value)]

    def announce(self, event: Event, view: View) -> Iterator[Event]:
        if isinstance(event, TrickWon) and not any(view.hand_sizes):
            table = view.ruleset.table
            for seats in table.scorers:
                if self._is_moon(table, CardSet(card for seat in seats for card in view.taken[seat])):
                    yield MoonShot(seats)

    def describe(self, table: Table) -> str:
        if not table.penalty_cards:
            return ""
        cards = "penalty card and every bonus card" if self.needs_bonus else "penalty card"
        add = f"{_value(table)} is added to each other {'side' if table.pooled else 'player'}'s score"
        subtract = f"{_value(table)} is subtracted from yours"
        outcome = {
            "add": add,
            "subtract": f"{_value(table)} is subtracted from your score",
            "choice": f"you choose whether {add} or {subtract}",
            "auto": f"{add}, unless that would end the match with you losing, in which case {subtract}",
        }[self.scoring]
        return f"If you take every {cards}, you shoot the moon: the penalty cards score nothing, and {outcome}."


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
        if any(scorer.tricks_won == tally.table.tricks for scorer in tally.scorers):
            for item in tally.items:
                if item.code in ("moon_added", "moon_subtracted"):
                    yield ScoreItem(item.seats, "sun", item.points, "Doubled by the sun")

    def problems(self, table: Table) -> Iterator[str]:
        if not any(isinstance(rule, Moon) for rule in table.rules):
            yield "Sun doubles a moon, but there is no Moon. Add Moon(), or leave Sun out."
