"""Who passes what to whom."""

from collections.abc import Iterable, Iterator
from typing import ClassVar, Literal, TypeAlias

import attrs

from hearts import CardSet, InvalidRules
from hearts._base.words import counted, listed
from hearts.protocols import HandInfo, PassBan, PassingRule, PassPlan, PassSchedule, Table

Step: TypeAlias = Literal["left", "right", "across", "hold", "scatter", "mix", "dealers_choice", "keeper"] | int


def _steps(steps: Iterable[str | int]) -> tuple[Step, ...]:
    # This only widens the argument's type, so that a list will do. `Rule` checks the steps.
    return steps  # type: ignore[return-value]


@attrs.frozen
class PassCycle(PassSchedule):
    """Before each hand the seats pass cards, following a cycle of steps.

    Hand 1 uses the first step, and the cycle repeats. Without a passing schedule nobody passes.

    Seats pass at the same time, in any order. Nobody receives or sees a card until every seat has acted.

    "left", "right" and "across" pass to that seat, and "across" is refused at an odd table. A number counts
    seats to the left, or to the right if negative, and may not lead back to the passer. "hold" is no pass.

    In a "scatter" the passer picks which cards go to whom. Each opponent gets the count divided by the number
    of opponents, rounded down, and at least one card.

    In a "mix" the cards go into one pile, which is shuffled and dealt back. A seat can get its own cards again.

    With "dealers_choice" the dealer first chooses "left", "right", "hold" or, at an even table of four or
    more, "across".

    In a "keeper" hand exposing comes first. If anything is exposed there is no pass. Otherwise there is a mix, and
    then exposing again. Under rules with no exposing it is a mix.
    """

    label: ClassVar[str] = "Passing"

    steps: tuple[Step, ...] = attrs.field(converter=_steps, metadata={"help": "The pass for each hand in turn."})
    count: int = attrs.field(
        default=3, metadata={"help": "How many cards each seat passes.", "minimum": 1, "maximum": 26}
    )

    def __attrs_post_init__(self) -> None:
        super().__attrs_post_init__()
        if not self.steps:
            raise InvalidRules("PassCycle needs at least one step. For no passing, leave PassCycle out.")

    def plans(self, hand: HandInfo) -> list[PassPlan]:
        return self._plans(self.steps[(hand.hand_number - 1) % len(self.steps)], hand.table)

    def _plans(self, step: Step, table: Table) -> list[PassPlan]:
        players = table.players
        if step == "dealers_choice":
            has_across = players > 2 and players % 2 == 0
            offered: list[Step] = ["left", "right", "across", "hold"] if has_across else ["left", "right", "hold"]
            return [plan for option in offered for plan in self._plans(option, table)]
        if step == "hold":
            return [PassPlan("hold", "hold")]
        if step == "mix":
            return [PassPlan("mix", "mix", self.count)]
        if step == "keeper":
            return [PassPlan("keeper", "mix", self.count, unless_exposed=True)]
        if step == "scatter":
            each = max(1, self.count // (players - 1))
            return [PassPlan("scatter", "scatter", each, [table.route(n) for n in range(1, players)])]
        if isinstance(step, int):
            name = f"{abs(step)} to the {'left' if step > 0 else 'right'}"
            return [PassPlan(name, "pass", self.count, [table.route(step)])]
        seats_left = {"left": 1, "right": -1, "across": players // 2}[step]
        return [PassPlan(step, "pass", self.count, [table.route(seats_left)])]

    def problems(self, table: Table) -> Iterator[str]:
        most = 0
        for step in dict.fromkeys(self.steps):
            if step == "across" and table.players % 2:
                yield (
                    f"Nobody sits across at a table of {table.players}. Take 'across' out of PassCycle, "
                    f"or start from presets.for_players({table.players})."
                )
            if isinstance(step, int) and step % table.players == 0:
                yield (
                    f"PassCycle's step {step} leads back to the passer at a table of {table.players}. "
                    "For no pass, use 'hold'."
                )
            most = max(most, *(plan.total for plan in self._plans(step, table)))
        if most > table.hand_size > 0:
            yield (
                f"PassCycle has each seat pass {most} cards, but a hand has only {table.hand_size}. "
                + ("Lower its count." if self.count > table.hand_size else "Take 'scatter' out of its steps.")
            )

    def describe(self, table: Table) -> str:
        steps = [self._in_words(step, table) for step in self.steps]
        if len(steps) == 1:
            cycle = f"Before every hand, {steps[0]}."
        else:
            cycle = " ".join(f"Hand {number}: {words}." for number, words in enumerate(steps, start=1))
            cycle += " Then the cycle repeats."
        if set(self.steps) == {"hold"}:
            return cycle
        return f"{cycle} Everyone passes before looking at the cards that they receive."

    def _in_words(self, step: Step, table: Table) -> str:
        plans = self._plans(step, table)
        cards = counted(self.count, "card")
        if step == "dealers_choice":
            ways = listed((plan.name for plan in plans if plan.total), "or")
            return f"the dealer chooses whether {cards} each go {ways}, or nobody passes"
        if step == "hold":
            return "nobody passes"
        if step == "mix":
            return f"put {cards} each into a pile, which is shuffled and dealt back"
        if step == "keeper":
            return f"unless a card is exposed first, {self._in_words('mix', table)}"
        if step == "scatter":
            return f"pass {counted(plans[0].count, 'card')} to each other player"
        if isinstance(step, int):
            return f"pass {cards} to the player {plans[0].name}"
        return f"pass {cards} {'across' if step == 'across' else f'to the {step}'}"


@attrs.frozen
class OptionalPassing(PassingRule):
    """A seat may decline to pass: it keeps its hand and receives nothing.

    Cards addressed to it travel on unseen, by the same number of seats again, until they reach a seat that
    passed. That can be their sender.

    In a mix, only the seats that passed draw from the pile.

    Who declined becomes public at the exchange, not before.
    """

    place: ClassVar[str] = "optional_passing"

    def may_decline(self, table: Table) -> bool:
        return True

    def describe(self, table: Table) -> str:
        return (
            "You may decline a pass: you keep your hand and receive nothing. Cards meant for you travel on, "
            "unseen, by the same number of seats again until they reach someone who passed."
        )


@attrs.frozen
class Unpassable(PassingRule):
    """Some cards may not be passed.

    The ban lifts altogether for a seat that holds too few other cards to make its pass.
    """

    place: ClassVar[str] = "unpassable"
    label: ClassVar[str] = "Unpassable cards"

    cards: CardSet = attrs.field(converter=CardSet, metadata={"help": "The cards that may not be passed."})

    def bans(self, table: Table) -> Iterator[PassBan]:
        for card in self.cards:
            yield PassBan("unpassable", f"You cannot pass the {card.name}.", card)

    def describe(self, table: Table) -> str:
        if not self.cards:
            return ""
        cards = listed((card.name for card in self.cards), "or")
        return f"You may not pass the {cards}, unless you hold too few other cards."
