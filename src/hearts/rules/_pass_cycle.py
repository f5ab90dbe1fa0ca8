"""Who passes how many cards to whom, hand by hand."""

import functools
from collections.abc import Iterable, Iterator
from typing import ClassVar, Literal, TypeAlias

import attrs

from hearts import InvalidRules
from hearts.protocols import Fault, HandInfo, PassPlan, PassSchedule, Table, Text
from hearts.rules._shared import no_effect

Step: TypeAlias = (
    Literal["left", "right", "across", "hold", "scatter", "mix", "dealers_choice", "keeper", "dealers_call"] | int
)

_STEPS = {
    "left": ("Left", "Pass to the player on your left."),
    "right": ("Right", "Pass to the player on your right."),
    "across": ("Across", "Pass to the player opposite. It needs an even table."),
    "hold": ("Hold", "Nobody passes."),
    "scatter": ("Scatter", "Pass to every other player, and pick which cards go to whom."),
    "mix": ("Mix", "The cards go into one pile, which is shuffled and dealt back."),
    "dealers_choice": ("Dealer's choice", "The dealer picks the direction, or no pass."),
    "keeper": ("Keeper", "Nobody passes if anyone exposes a card. Otherwise the passes are shuffled and dealt back."),
    "dealers_call": ("Dealer's call", "The dealer picks a mix, or how many cards go left, across and right."),
}


def _steps(steps: Iterable[str | int]) -> tuple[Step, ...]:
    # This only widens the argument's type, so that a list will do. `Rule` checks the steps.
    return steps  # type: ignore[return-value]


def _has_seat_across(table: Table) -> bool:
    return table.players > 2 and table.players % 2 == 0


def _splits(count: int, table: Table) -> Iterator[PassPlan]:
    """Each way to share `count` cards among left, across and right, from all left to all right."""
    to_left, to_across, to_right = table.route(1), table.route(table.players // 2), table.route(-1)
    for left in range(count, -1, -1):
        for across in range(count - left, -1, -1):
            right = count - left - across
            if (across and not _has_seat_across(table)) or (right and table.players == 2):
                continue
            name, routes = f"{left}-{across}-{right}", [to_left] * left + [to_across] * across + [to_right] * right
            if count in (left, across, right):
                yield PassPlan(name, "pass", count, routes[:1])
            else:
                yield PassPlan(name, "scatter", 1, routes)


@functools.lru_cache(maxsize=256)
def _plans(step: Step, count: int, players: int) -> list[PassPlan]:
    """The plan of one step, or the plans that the dealer chooses among. Every hand asks, so they are kept."""
    table = Table(rules=(), values={}, players=players)
    if step == "dealers_choice":
        offered: list[Step] = ["left", "right", "across"] if _has_seat_across(table) else ["left", "right"]
        return [plan for option in offered for plan in _plans(option, count, players)] + _plans("hold", count, players)
    if step == "dealers_call":
        return [*_plans("mix", count, players), *_splits(count, table)]
    if step == "hold":
        return [PassPlan("hold", "hold")]
    if step == "mix":
        return [PassPlan("mix", "mix", count)]
    if step == "keeper":
        return [PassPlan("keeper", "mix", count, unless_exposed=True)]
    if step == "scatter":
        each = max(1, count // (players - 1))
        return [PassPlan("scatter", "scatter", each, [table.route(n) for n in range(1, players)])]
    if isinstance(step, int):
        name = f"{abs(step)} to the {'left' if step > 0 else 'right'}"
        return [PassPlan(name, "pass", count, [table.route(step)])]
    seats_left = {"left": 1, "right": -1, "across": players // 2}[step]
    return [PassPlan(step, "pass", count, [table.route(seats_left)])]


def _call_in_words(count: int, table: Table) -> Text:
    """The dealer's call, for a help screen."""
    across = [Text("across")] if _has_seat_across(table) else []
    ways = [Text("left")] if table.players == 2 else [Text("left"), *across, Text("right")]
    if count == 1 or len(ways) == 1:
        return Text.plural(
            "the dealer says whether {count} card each goes {ways:or}, or into a pile that is shuffled and dealt back",
            "the dealer says whether {count} cards each go {ways:or}, or into a pile that is shuffled and dealt back",
            count=count,
            ways=ways,
        )
    return Text(
        "everyone passes {number} cards, and the dealer says how many go {ways:or}, or that all go into a pile that is "
        "shuffled and dealt back",
        number=count,
        ways=ways,
    )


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

    With "dealers_call" the dealer chooses "mix", or any split of the cards among left, across and right. The option
    "2-0-1" sends two to the left and one to the right, and everyone passes alike. With no seat across, the middle
    number is 0. With two seats, it is a mix or all to the left.
    """

    label: ClassVar[str] = "Passing"

    steps: tuple[Step, ...] = attrs.field(
        converter=_steps,
        metadata={
            "help": "The pass for each hand in turn, repeated when it runs out. A number passes that many seats to the "
            "left, and a negative one to the right.",
            "choices": _STEPS,
        },
    )
    count: int = attrs.field(
        default=3, metadata={"help": "How many cards each seat passes.", "minimum": 1, "maximum": 26}
    )

    def __attrs_post_init__(self) -> None:
        super().__attrs_post_init__()
        if not self.steps:
            raise InvalidRules(
                Fault(Text("PassCycle needs at least one step. For no passing, leave PassCycle out."), option="steps")
            )

    def plans(self, hand: HandInfo) -> list[PassPlan]:
        step = self.steps[(hand.hand_number - 1) % len(self.steps)]
        return list(_plans(step, self.count, hand.table.players))

    def problems(self, table: Table) -> Iterator[str]:
        most, players = 0, table.players
        for step in dict.fromkeys(self.steps):
            if step == "across" and players % 2:
                yield Fault(
                    f"Nobody sits across at a table of {players}. Take 'across' out of PassCycle, or start from "
                    f"presets.for_players({players}).",
                    option="steps",
                    in_form=Text(
                        "Nobody sits across at a table of {players}. Take 'across' out of PassCycle.", players=players
                    ),
                )
            if isinstance(step, int) and step % players == 0:
                yield Fault(
                    f"PassCycle's step {step} leads back to the passer at a table of {players}. "
                    "For no pass, use 'hold'.",
                    option="steps",
                    in_form=Text(
                        "\"{places} to the {side}\" leads back to the passer at a table of {players}. Use 'hold'.",
                        places=abs(step),
                        side=Text("right") if step < 0 else Text("left"),
                        players=players,
                    ),
                )
            most = max(most, *(plan.total for plan in _plans(step, self.count, table.players)))
        if most > table.hand_size > 0:
            excess = Text(
                "PassCycle has each seat pass {most} cards, but a hand has only {size}.",
                most=most,
                size=table.hand_size,
            )
            if self.count > table.hand_size:
                yield Fault(Text.paragraph(excess, Text("Lower its count.")), option="count")
            else:
                yield Fault(Text.paragraph(excess, Text("Take 'scatter' out of its steps.")), option="steps")

    def warnings(self, table: Table) -> Iterator[str]:
        if set(self.steps) == {"hold"}:
            yield no_effect(self, Text("every step is 'hold'"), "steps")

    def describe(self, table: Table) -> str:
        steps = [self._in_words(step, table) for step in self.steps]
        if len(steps) == 1:
            cycle = [Text("Before every hand, {step}.", step=steps[0])]
        else:
            cycle = [Text("Hand {number}: {step}.", number=number, step=step) for number, step in enumerate(steps, 1)]
            cycle.append(Text("Then the cycle repeats."))
        if set(self.steps) != {"hold"}:
            cycle.append(Text("Everyone passes before looking at the cards that they receive."))
        return Text.paragraph(*cycle)

    def _in_words(self, step: Step, table: Table) -> str:
        plans, count = _plans(step, self.count, table.players), self.count
        if step == "dealers_choice":
            ways = [Text("left"), Text("right"), Text("across")][: len(plans) - 1]
            return Text.plural(
                "the dealer chooses whether {count} card each goes {ways:or}, or nobody passes",
                "the dealer chooses whether {count} cards each go {ways:or}, or nobody passes",
                count=count,
                ways=ways,
            )
        if step == "dealers_call":
            return _call_in_words(count, table)
        if step == "hold":
            return Text("nobody passes")
        if step == "mix":
            return Text.plural(
                "put {count} card each into a pile, which is shuffled and dealt back",
                "put {count} cards each into a pile, which is shuffled and dealt back",
                count=count,
            )
        if step == "keeper":
            return Text("unless a card is exposed first, {step}", step=self._in_words("mix", table))
        if step == "scatter":
            each = plans[0].count
            return Text.plural(
                "pass {count} card to each other player", "pass {count} cards to each other player", count=each
            )
        if step == "across":
            return Text.plural("pass {count} card across", "pass {count} cards across", count=count)
        if isinstance(step, int):
            return Text.plural(
                "pass {count} card to the player {places} to the {side}",
                "pass {count} cards to the player {places} to the {side}",
                count=count,
                places=abs(step),
                side=Text("left") if step > 0 else Text("right"),
            )
        way = Text("left") if step == "left" else Text("right")
        return Text.plural("pass {count} card to the {side}", "pass {count} cards to the {side}", count=count, side=way)


def may_mix(table: Table) -> bool:
    """Whether some hand's pass may be a mix. Under an outside schedule it may."""
    schedule = next((rule for rule in table.rules if isinstance(rule, PassSchedule)), None)
    if type(schedule) is PassCycle:
        return any(
            plan.kind == "mix" for step in set(schedule.steps) for plan in _plans(step, schedule.count, table.players)
        )
    return schedule is not None
