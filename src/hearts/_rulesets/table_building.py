"""Asks the modules of a ruleset for the table, and finds everything wrong with it."""

from __future__ import annotations

import math
from collections.abc import Iterable, Iterator, Mapping
from typing import NamedTuple

import attrs

from hearts._base.words import counted, listed
from hearts._model.cards import SECOND_DECK, Card, CardSet
from hearts._rulesets.memory import MEMORIES, remembered_by
from hearts._rulesets.rule_answers import instance_from, values_from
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
    Text,
)
from hearts.protocols._options import LIMIT, field_types

MAX_PLAYERS = 11
#: Python's `len` cannot count this many legal actions.
_LONGEST_SEQUENCE = 2**63
#: The places that a ruleset cannot leave empty, each with what is then unsettled.
REQUIRED = {
    "players": Text("Nothing says how many people play."),
    OpeningRule.place: Text("Nothing says who leads first."),
    EndingRule.place: Text("Nothing says when the match ends."),
}


class Finding(NamedTuple):
    """One reason that some modules cannot be played together, with enough for a form to show it in the right place."""

    text: str
    rule: Rule | None = None
    """The module at fault, if it is one module."""
    about: str = ""
    """Otherwise the place that is empty, or for a fault of the deal "shares", "hand_size" or "kitty_size"."""


def build_table(rules: tuple[Rule, ...]) -> tuple[Table, list[Finding]]:
    """The table that `rules` make, and everything that is wrong with it."""
    values = {
        Card.parse(card): points
        for rule in rules
        if isinstance(rule, CardValueRule)
        for card, points in values_from(rule, "values", rule.values()).items()
    }
    table = arrange_table(rules, values)
    problems = [Finding(text, rule) for rule in rules for text in _module_problems(rule)]
    problems += _place_problems(rules)
    if not table.players:
        problems.append(_missing("players"))
    elif not 2 <= table.players <= MAX_PLAYERS:
        text = Text("A table has 2 to {most} players, not {players}.", most=MAX_PLAYERS, players=table.players)
        problems.append(Finding(text))
    else:
        problems += _table_problems(table)
        problems += [Finding(text, rule) for rule in rules for text in sentences(rule.problems(table))]
    return table, problems


def sentences(found: Iterable[str]) -> Iterable[str]:
    """A rule's problems or warnings, even if its author returned one bare string."""
    return [found] if isinstance(found, str) else found


def arrange_table(rules: tuple[Rule, ...], values: Mapping[Card, int]) -> Table:
    """The table with these card values, once each dealing rule has set its seats, deck or piles."""
    table = Table(rules=rules, values=values)
    for rule in rules:
        if isinstance(rule, DealingRule):
            table = instance_from(rule, "arrange", rule.arrange(table), Table)
            if table.deck & SECOND_DECK:
                table = attrs.evolve(table, values=values_by_face(table.values, table.deck))
    return table


def _module_problems(rule: Rule) -> Iterator[str]:
    """What is wrong with one module at any table."""
    name = type(rule).__name__
    for card, points in rule.values().items() if isinstance(rule, CardValueRule) else ():
        if type(points) is not int or abs(points) > LIMIT:
            yield f"{name} must value {card} with an int within ±{LIMIT:,}."
        if Card.parse(card).is_joker:
            text = Text("A joker is worth nothing, so {joker} cannot have a value.", joker=str(Card.parse(card)))
            yield Fault(text, option=rule.one_per or None)
    yield from _second_deck_problems(rule)
    if remembered_by(rule) not in MEMORIES:
        yield f"{name}.remembers must be {listed(map(repr, MEMORIES), 'or')}."


def _second_deck_problems(rule: Rule) -> Iterator[str]:
    """Only a rule that sets the deck can tell the copies of a card apart."""
    for name in () if isinstance(rule, DealingRule) else field_types(type(rule)):
        value = getattr(rule, name)
        for card in value if isinstance(value, CardSet | tuple) else [value]:
            if isinstance(card, Card) and card.face is not card:
                text = Text(
                    "{rule} cannot name {copy} alone. Name {face}, which means both copies.",
                    rule=type(rule).__name__,
                    copy=str(card),
                    face=str(card.face),
                )
                yield Fault(text, option=name)


def _place_problems(rules: tuple[Rule, ...]) -> Iterator[Finding]:
    """Questions that only one module may answer, but that several do, or that none does."""
    for kind in (PassSchedule, OpeningRule, EndingRule, NextDealerRule):
        # A module on several protocols holds only one place, so places alone do not rule this out.
        answering = [rule for rule in rules if isinstance(rule, kind)]
        if len(answering) > 1:
            names = [type(rule).__name__ for rule in answering]
            text = f"{listed(names)} each decide the {kind.place.replace('_', ' ')}. Keep one of them."
            in_form = Text("{rules} decide the same thing. Keep one of them.", rules=names)
            yield Finding(Fault(text, in_form=in_form), answering[-1])
        elif not answering and kind.place in REQUIRED:
            yield _missing(kind.place)


def _missing(place: str) -> Finding:
    return Finding(f"{REQUIRED[place]} Add a module for the {place}.", about=place)


def _table_problems(table: Table) -> Iterator[Finding]:
    """What is wrong with the deal and the sides that the modules add up to."""
    players, shared = table.players, len(table.deck) - table.kitty_size
    aside = (
        Text(" ({deck} less a kitty of {kitty})", deck=len(table.deck), kitty=table.kitty_size)
        if table.kitty_size
        else ""
    )
    if table.kitty_size < 0:
        yield Finding(Text("A kitty cannot have {size} cards.", size=table.kitty_size))
    elif shared < players:
        text = Text(
            "There are too few cards{aside} for {players} players. Remove fewer, or set fewer aside.",
            aside=aside,
            players=players,
        )
        yield Finding(text, about="shares")
    elif shared % players and not table.draws_to_follow:
        # A form gives advice of its own for this, so it needs no translation.
        yield Finding(
            f"{shared} cards{aside} do not share out evenly among {players} players. Take "
            f"{counted(shared % players, 'more card')} out of the deal, or start from "
            f"presets.for_players({players}).",
            about="shares",
        )
    if shared >= players and not 1 <= table.hand_size <= table.tricks:
        text = Text(
            "{cards} cards{aside} cannot give {players} players {size} each. "
            "Set the hand size to between 1 and {most}.",
            cards=shared,
            aside=aside,
            players=players,
            size=table.hand_size,
            most=table.tricks,
        )
        yield Finding(text, about="hand_size")
    elif shared >= players and table.kitty_exchanged and _burials(table) >= _LONGEST_SEQUENCE:
        text = Text(
            "A kitty of {size} can be exchanged in too many ways to list. Make it smaller.", size=table.kitty_size
        )
        yield Finding(text, about="kitty_size")
    if sorted(seat for side in table.sides for seat in side) != list(range(players)):
        yield Finding(Text("Every seat must be in exactly one partnership."))


def _burials(table: Table) -> int:
    return math.comb(table.hand_size + max(0, table.kitty_size), table.hand_size)
