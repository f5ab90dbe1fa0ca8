"""Which field to change when the cards do not share out, and to what. Several modules have a hand in the deal."""

from __future__ import annotations

from collections.abc import Collection

from hearts._base.words import counted, listed
from hearts._rulesets.table_building import Finding
from hearts.protocols import Fault, Rule, Table
from hearts.rules import Decks, DrawToFollow, Jokers, Kitty, Players, RemoveCards, Stock

#: The fields that decide how many cards each seat gets, with the likeliest culprit first.
_FIELDS: dict[type[Rule], str] = {Jokers: "count", Decks: "count", RemoveCards: "cards", Players: "count"}


def placed(finding: Finding, table: Table, touched: Collection[type[Rule]]) -> tuple[Fault, type[Rule] | None]:
    """What to say, and at which module. That may be one that was left out, or none where outside rules deal."""
    held = {type(rule): rule for rule in table.rules}

    def at(kind: type[Rule] | None, option: str, text: str) -> tuple[Fault, type[Rule] | None]:
        return Fault(text, option=option if kind in held else None), kind if kind in (*held, *touched) else None

    if finding.about == "hand_size":
        return at(Stock if Stock in held else DrawToFollow, "hand_size", finding.text)
    players, cards = table.players, len(table.deck)
    shared = cards - table.kitty_size
    if shared < players:
        if Kitty in held and cards > players:
            return at(Kitty, "size", finding.text)
        return at(RemoveCards, "cards", finding.text)
    over = shared % players
    uneven = f"{shared} cards do not share out evenly among {players} players."
    if Kitty in held:
        sizes = [size for size in (table.kitty_size + over - players, table.kitty_size + over) if 0 < size <= 50]
        advice = f"Give Kitty a size of {listed(sizes, 'or')}" + (", or leave it out." if cards % players == 0 else ".")
        return at(Kitty, "size", f"{uneven} {advice}")
    kind = next((kind for kind in _FIELDS if kind in touched), RemoveCards if RemoveCards in held else Players)
    removal, jokers = held.get(RemoveCards), sum(card.is_joker for card in table.deck)
    if isinstance(removal, RemoveCards):
        advice = f"Take {counted(over, 'more card')} out of the deck{' with RemoveCards' * (kind is not RemoveCards)}"
        advice += f", or put {players - over} back." if len(removal.cards) >= players - over else "."
    else:
        advice = f"Take {counted(over, 'card')} out of the deck with RemoveCards, or add Kitty with a size of {over}."
    if kind is Jokers and jokers and (shared - jokers) % players == 0:
        advice += " Or leave Jokers out."
    return at(kind, _FIELDS[kind], f"{uneven} {advice}")
