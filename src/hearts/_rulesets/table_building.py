"""Asks the modules of a ruleset for the table, and finds everything wrong with it."""

from __future__ import annotations

import math
from collections.abc import Iterator, Mapping
from typing import NamedTuple

import attrs

from hearts._base.words import counted, listed
from hearts._model.cards import SECOND_DECK, Card, CardSet
from hearts._rulesets.memory import MEMORIES, remembered_by
from hearts._rulesets.two_decks import values_by_face
from hearts.protocols import (
    CardValueRule,
    DealingRule,
    EndingRule,
    Fault,
    NextDealerRule,
    OpeningRule,
    PassSchedule,
    Rule,
    Table,
)
from hearts.protocols._options import LIMIT, field_types

MAX_PLAYERS = 11
#: Python's `len` cannot count this many legal actions.
_LONGEST_SEQUENCE = 2**63
#: The places that a ruleset cannot leave empty.
REQUIRED = {
    "players": "Nothing says how many people play. Add a module for the players.",
    OpeningRule.place: "Nothing says who leads first. Add a module for the opening.",
    EndingRule.place: "Nothing says when the match ends. Add a module for the ending.",
}


class Finding(NamedTuple):
    """A reason that some modules make no game."""

    text: str
    rule: Rule | None = None
    """The module at fault, if it is one module."""
    about: str = ""
    """Otherwise an empty place, or "shares" or "hand_size" for the deal."""


def build_table(rules: tuple[Rule, ...]) -> tuple[Table, list[Finding]]:
    """The table that `rules` make, and everything that is wrong with it."""
    problems: list[Finding] = []
    values: dict[Card, int] = {}
    for rule in rules:
        if isinstance(rule, CardValueRule):
            for card, points in rule.values().items():
                values[Card.parse(card)] = points
                if type(points) is not int or abs(points) > LIMIT:
                    text = f"{type(rule).__name__} must value {card} with an int within ±{LIMIT:,}."
                    problems.append(Finding(text, rule))
                if Card.parse(card).is_joker:
                    text = f"A joker is worth nothing, so {Card.parse(card)} cannot have a value."
                    problems.append(Finding(Fault(text, option=rule.one_per or None), rule))
        problems += [Finding(text, rule) for text in _second_deck_problems(rule)]
        if remembered_by(rule) not in MEMORIES:
            text = f"{type(rule).__name__}.remembers must be {listed(map(repr, MEMORIES), 'or')}."
            problems.append(Finding(text, rule))
    table = arrange_table(rules, values)
    for kind in (PassSchedule, OpeningRule, EndingRule, NextDealerRule):
        # A module on several protocols holds only one place, so places alone do not rule this out.
        names = [type(rule).__name__ for rule in rules if isinstance(rule, kind)]
        if len(names) > 1:
            last = next(rule for rule in reversed(rules) if isinstance(rule, kind))
            problems.append(
                Finding(f"{listed(names)} each decide the {kind.place.replace('_', ' ')}. Keep one of them.", last)
            )
        elif not names and kind.place in REQUIRED:
            problems.append(Finding(REQUIRED[kind.place], about=kind.place))
    if not table.players:
        problems.append(Finding(REQUIRED["players"], about="players"))
    elif not 2 <= table.players <= MAX_PLAYERS:
        problems.append(Finding(f"A table has 2 to {MAX_PLAYERS} players, not {table.players}."))
    else:
        problems += _table_problems(table)
        for rule in rules:
            found = rule.problems(table)
            problems += [Finding(text, rule) for text in ([found] if isinstance(found, str) else found)]
    return table, problems


def arrange_table(rules: tuple[Rule, ...], values: Mapping[Card, int]) -> Table:
    table = Table(rules=rules, values=values)
    for rule in rules:
        if isinstance(rule, DealingRule):
            table = rule.arrange(table)
            if table.deck & SECOND_DECK:
                table = attrs.evolve(table, values=values_by_face(table.values, table.deck))
    return table


def _second_deck_problems(rule: Rule) -> Iterator[str]:
    """Only a rule that sets the deck can tell the copies of a card apart."""
    for name in () if isinstance(rule, DealingRule) else field_types(type(rule)):
        value = getattr(rule, name)
        for card in value if isinstance(value, CardSet | tuple) else [value]:
            if isinstance(card, Card) and card.face is not card:
                text = f"{type(rule).__name__} cannot name {card} alone. Name {card.face}, which means both copies."
                yield Fault(text, option=name)


def _table_problems(table: Table) -> Iterator[Finding]:
    players = table.players
    shared = len(table.deck) - table.kitty_size
    aside = f" ({len(table.deck)} less a kitty of {table.kitty_size})" if table.kitty_size else ""
    if table.kitty_size < 0:
        yield Finding(f"A kitty cannot have {table.kitty_size} cards.")
    elif shared < players:
        text = f"There are too few cards{aside} for {players} players. Remove fewer, or set fewer aside."
        yield Finding(text, about="shares")
    elif shared % players and not table.draws_to_follow:
        yield Finding(
            f"{shared} cards{aside} do not share out evenly among {players} players. Take "
            f"{counted(shared % players, 'more card')} out of the deal, or start from "
            f"presets.for_players({players}).",
            about="shares",
        )
    if shared >= players and not 1 <= table.hand_size <= table.tricks:
        yield Finding(
            f"{shared} cards{aside} cannot give {players} players {table.hand_size} each. "
            f"Set the hand size to between 1 and {table.tricks}.",
            about="hand_size",
        )
    elif shared >= players and table.kitty_exchanged and _burials(table) >= _LONGEST_SEQUENCE:
        yield Finding(f"A kitty of {table.kitty_size} can be exchanged in too many ways to list. Make it smaller.")
    if sorted(seat for side in table.sides for seat in side) != list(range(players)):
        yield Finding("Every seat must be in exactly one partnership.")


def _burials(table: Table) -> int:
    return math.comb(table.hand_size + max(0, table.kitty_size), table.hand_size)
