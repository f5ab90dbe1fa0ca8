"""Rules of the pass."""

from __future__ import annotations

import abc
from collections.abc import Iterable, Sequence
from typing import ClassVar, Literal, final

import attrs

from hearts._base.arguments import in_order, integer
from hearts._base.errors import InvalidRules
from hearts._base.words import listed
from hearts._model.cards import CardSet
from hearts.protocols._base import Rule
from hearts.protocols._table import HandInfo, Table

_KINDS = ("hold", "pass", "scatter", "mix")


def _count(count: int) -> int:
    return integer(count, "count")


def _routes(routes: Iterable[Iterable[int]]) -> tuple[tuple[int, ...], ...]:
    return tuple(
        tuple(integer(seat, "a recipient") for seat in in_order(route, "a route"))
        for route in in_order(routes, "routes")
    )


@final
@attrs.frozen
class PassPlan:
    """How one hand's cards are passed.

    >>> from hearts import presets
    >>> from hearts.protocols import PassPlan
    >>> PassPlan("left", "pass", 3, [presets.STANDARD.table.route(1)]).recipients(3)
    (0,)
    """

    name: str
    """A name for players, such as ``left``."""
    kind: Literal["hold", "pass", "scatter", "mix"]
    """A ``pass`` has one route and a ``scatter`` one or more. A ``hold`` or ``mix`` has none."""
    count: int = attrs.field(default=0, converter=_count)
    """How many cards each seat sends along each route, or into the mix."""
    routes: tuple[tuple[int, ...], ...] = attrs.field(default=(), converter=_routes)
    """Each route gives the recipient for every seat. On it every seat receives once, and from another seat.

    A route that is given twice carries twice the cards. Cards for a seat that declined follow the same route onward.
    """
    unless_exposed: bool = attrs.field(default=False, kw_only=True)
    """Whether exposing comes first, and calls off the pass if any card is exposed."""

    def __attrs_post_init__(self) -> None:
        if self.kind not in _KINDS:
            raise InvalidRules(f"A PassPlan's kind is {listed(map(repr, _KINDS), 'or')}, not {self.kind!r}.")

    @property
    def total(self) -> int:
        """How many cards each seat gives up."""
        return self.count * max(1, len(self.routes))

    def recipients(self, seat: int) -> tuple[int, ...]:
        """Whom `seat` passes to, one seat per route."""
        return tuple([route[seat] for route in self.routes])

    def parcel_sizes(self, seat: int) -> dict[int, int]:
        """How many cards `seat` passes to each of its recipients."""
        recipients = self.recipients(seat)
        return {recipient: self.count * recipients.count(recipient) for recipient in recipients}


@final
@attrs.frozen
class PassBan:
    """Cards that may not be passed.

    All the bans of a ruleset lift together for a seat that holds too few other cards.
    """

    code: str
    """The :attr:`Violation.code <hearts.Violation.code>` of a refusal."""
    message: str
    """The sentence that a player is shown."""
    banned: CardSet = attrs.field(converter=CardSet)
    """The cards, which may be given as text."""


class PassSchedule(Rule):
    """Says how each hand is passed. A ruleset holds at most one, and without it nobody passes."""

    __slots__ = ()
    place: ClassVar[str] = "passing"

    @abc.abstractmethod
    def plans(self, hand: HandInfo) -> Sequence[PassPlan]:
        """This hand's plan. Given several, the dealer chooses among them by name."""


class PassingRule(Rule):
    """Changes what a seat may do in any pass."""

    __slots__ = ()

    def may_decline(self, table: Table) -> bool:
        """Whether a seat may :class:`~hearts.Decline`. One module's yes is enough."""
        return False

    def bans(self, table: Table) -> Iterable[PassBan]:
        """The cards that may not be passed."""
        return ()
