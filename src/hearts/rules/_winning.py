"""Winning the match outright, whatever the totals."""

from collections.abc import Iterator
from typing import ClassVar

import attrs

from hearts.protocols import DeclaringRule, HandRule, Rule, Standing, Table, Text, WinRule
from hearts.rules._auction import Auction
from hearts.rules._exposing import Exposing
from hearts.rules._moon import AllHearts, Moon
from hearts.rules._points import HeartPoints
from hearts.rules._up_and_down import UpAndDown


def _may_make_penalty_cards(rule: Rule, table: Table) -> bool:
    """Whether `rule` may give a hand penalty cards that the ruleset's table lacks."""
    if type(rule) is Auction:
        return any(isinstance(other, HeartPoints) for other in table.rules)
    return isinstance(rule, DeclaringRule | HandRule) and type(rule) not in (Exposing, UpAndDown)


@attrs.frozen
class MoonWins(WinRule):
    """Shooting the moon wins the match.

    The hand is scored as usual, and the shooter's side wins there, whatever the totals. Taking all the hearts counts
    as a moon. Until somebody shoots, the ending rule decides as usual.

    It is refused where nobody can shoot.
    """

    place: ClassVar[str] = "moon_wins"

    def outright_winners(self, standing: Standing) -> list[int]:
        shooters = set(standing.result.shooters)
        return [seat for side in standing.table.sides if shooters.intersection(side) for seat in side]

    def problems(self, table: Table) -> Iterator[str]:
        moon = next((rule for rule in table.rules if rule.place == Moon.place), None)
        if moon is None:
            yield Text("MoonWins needs a moon to shoot, but there is no Moon. Add Moon(), or leave MoonWins out.")
        elif isinstance(moon, AllHearts) and not moon.only_if_taken(table):
            yield Text("Nobody can take all the hearts, as the deck has none. Leave MoonWins out.")
        elif (
            isinstance(moon, Moon)
            and not table.penalty_cards
            and not any(_may_make_penalty_cards(rule, table) for rule in table.rules)
        ):
            yield Text("Nobody can shoot the moon, as there is no penalty card. Leave MoonWins out.")

    def describe(self, table: Table) -> str:
        if any(isinstance(rule, AllHearts) for rule in table.rules):
            return Text("If you take every heart, you win the match after that hand, whatever the totals.")
        return Text("If you shoot the moon, you win the match after that hand, whatever the totals.")
