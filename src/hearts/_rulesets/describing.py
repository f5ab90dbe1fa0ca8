"""Puts a ruleset into plain English."""

from __future__ import annotations

from hearts._base.words import counted
from hearts.protocols import (
    CardValueRule,
    DealingRule,
    DeclaringRule,
    EndingRule,
    OpeningRule,
    PassingRule,
    PassSchedule,
    PlayRule,
    ResetRule,
    Rule,
    ScoringRule,
    ShortcutRule,
    Table,
    TrickRule,
)

_SECTIONS: dict[str, tuple[type[Rule], ...]] = {
    "The deal": (DealingRule,),
    "Passing": (PassSchedule, PassingRule),
    "Before the play": (DeclaringRule,),
    "The play": (OpeningRule, PlayRule, TrickRule, ShortcutRule),
    "Scoring": (CardValueRule, ScoringRule),
    "The end": (ResetRule, EndingRule),
    "Other rules": (Rule,),
}
SECTIONS = tuple(_SECTIONS)


def section_of(kind: type[Rule]) -> str:
    return next(title for title, protocols in _SECTIONS.items() if issubclass(kind, protocols))


def describe(table: Table) -> str:
    def modules(*protocols: type[Rule]) -> list[str]:
        # A module on several protocols is told once, with the first.
        chosen = [rule for protocol in protocols for rule in untold if isinstance(rule, protocol)]
        untold[:] = [rule for rule in untold if rule not in chosen]
        return [rule.describe(table) for rule in dict.fromkeys(chosen)]

    untold = list(table.rules)
    told = {title: modules(*protocols) for title, protocols in _SECTIONS.items()}
    side = "left" if table.clockwise else "right"
    told["The deal"].append(
        f"Each player is dealt {counted(table.hand_size, 'card')}. The deal moves to the {side} after each hand."
    )
    if not any(isinstance(rule, PassSchedule) for rule in table.rules):
        told["Passing"] = ["No cards are passed."]
    told["The play"].insert(
        0,
        f"Play goes to the {side}. You must follow the suit that was led if you can. Aces are high, and there are "
        "no trumps. The highest card of the suit led takes the trick, and its winner leads the next.",
    )
    told["Scoring"].insert(
        0,
        "After the last trick you score the cards that you took. A card worth more than 0 is a penalty card"
        + (", and one worth less is a bonus card." if table.bonus_cards else "."),
    )
    paragraphs = {title: " ".join(filter(None, sentences)) for title, sentences in told.items()}
    return "\n\n".join(f"{title}\n{text}" for title, text in paragraphs.items() if text)
