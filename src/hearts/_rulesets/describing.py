"""Puts a ruleset into plain words."""

from __future__ import annotations

from hearts._language.wording import ENGLISH, Text, Voice
from hearts.protocols import (
    CardValueRule,
    DealingRule,
    DeclaringRule,
    EndingRule,
    NextDealerRule,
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
    WinRule,
)

#: Each heading of the help text, with the protocols whose modules come under it.
_SECTIONS: dict[str, tuple[type[Rule], ...]] = {
    Text("The deal"): (DealingRule, NextDealerRule),
    Text("Passing"): (PassSchedule, PassingRule),
    Text("Before the play"): (DeclaringRule,),
    Text("The play"): (OpeningRule, PlayRule, TrickRule, ShortcutRule),
    Text("Scoring"): (CardValueRule, ScoringRule),
    Text("The end"): (ResetRule, EndingRule, WinRule),
    Text("Other rules"): (Rule,),
}
SECTIONS = tuple(map(str, _SECTIONS))


def section_of(kind: type[Rule]) -> str:
    return next(str(title) for title, protocols in _SECTIONS.items() if issubclass(kind, protocols))


def describe(table: Table, voice: Voice = ENGLISH) -> str:
    """Each module's own description, and the rules that hold everywhere, in one paragraph for each section."""

    def modules(*protocols: type[Rule]) -> list[str]:
        # A module on several protocols is described once, under the first.
        chosen = [rule for protocol in protocols for rule in undescribed if isinstance(rule, protocol)]
        undescribed[:] = [rule for rule in undescribed if rule not in chosen]
        return [rule.describe(table) for rule in dict.fromkeys(chosen)]

    undescribed = list(table.rules)
    next_dealer = modules(NextDealerRule)
    said = {title: modules(*protocols) for title, protocols in _SECTIONS.items()}
    side = Text("left") if table.clockwise else Text("right")
    moves_on = Text("The deal moves to the {side} after each hand.", side=side)
    said["The deal"] += [
        Text.plural("Each player is dealt {count} card.", "Each player is dealt {count} cards.", count=table.hand_size),
        *(next_dealer or [moves_on]),
    ]
    if not any(isinstance(rule, PassSchedule) for rule in table.rules):
        said["Passing"] = [Text("No cards are passed.")]
    said["The play"][:0] = [
        Text("Play goes to the {side}.", side=side),
        Text(
            "You must follow the suit that was led if you can. Aces are high, and there are no trumps. The highest "
            "card of the suit led takes the trick, and its winner leads the next."
        ),
    ]
    said["Scoring"][:0] = [
        Text("After the last trick you score the cards that you took."),
        Text("A card worth more than 0 is a penalty card, and one worth less is a bonus card.")
        if table.bonus_cards
        else Text("A card worth more than 0 is a penalty card."),
    ]
    paragraphs = {title: voice.paragraph(map(voice.retold, sentences)) for title, sentences in said.items()}
    return "\n\n".join(f"{voice.retold(title)}\n{text}" for title, text in paragraphs.items() if text)
