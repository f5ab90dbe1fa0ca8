"""Which field to change when the cards do not share out, and to what. Several modules affect the deal."""

from __future__ import annotations

from collections.abc import Collection

from hearts._rulesets.table_building import Finding
from hearts.protocols import Fault, Rule, Table, Text
from hearts.rules import Decks, DrawToFollow, Jokers, Kitty, Players, RemoveCards, Stock

#: The fields that decide how many cards each seat gets, with the likeliest culprit first.
_FIELDS: dict[type[Rule], str] = {Jokers: "count", Decks: "count", RemoveCards: "cards", Players: "count"}


def deal_advice(finding: Finding, table: Table, changed: Collection[type[Rule]]) -> tuple[Fault, type[Rule] | None]:
    """What to say, and at which module. That may be one that was left out, or none where outside rules deal."""
    held = {type(rule) for rule in table.rules}
    kind, option, text = _culprit(finding, table, changed)
    return Fault(text, option=option if kind in held else None), kind if kind in (*held, *changed) else None


def _culprit(finding: Finding, table: Table, changed: Collection[type[Rule]]) -> tuple[type[Rule], str, str]:
    """The module and option to change, and the sentence for them."""
    held = {type(rule) for rule in table.rules}
    players, shared = table.players, len(table.deck) - table.kitty_size
    if finding.about == "hand_size":
        return Stock if Stock in held else DrawToFollow, "hand_size", finding.text
    if finding.about == "kitty_size" or (shared < players < len(table.deck) and Kitty in held):
        return Kitty, "size", finding.text
    if shared < players:
        return RemoveCards, "cards", finding.text
    uneven = Text("{cards} cards do not share out evenly among {players} players.", cards=shared, players=players)
    if Kitty in held:
        return Kitty, "size", Text.paragraph(uneven, _resize_the_kitty(table))
    kind = next((kind for kind in _FIELDS if kind in changed), RemoveCards if RemoveCards in held else Players)
    jokers = sum(card.is_joker for card in table.deck)
    is_even_without_jokers = kind is Jokers and jokers and (shared - jokers) % players == 0
    no_jokers = Text("Or leave Jokers out.") if is_even_without_jokers else ""
    return kind, _FIELDS[kind], Text.paragraph(uneven, _remove_cards(table, kind), no_jokers)


def _left_over(table: Table) -> int:
    return (len(table.deck) - table.kitty_size) % table.players


def _resize_the_kitty(table: Table) -> Text:
    larger = table.kitty_size + _left_over(table)
    sizes = [size for size in (larger - table.players, larger) if 0 < size <= 50]
    if len(table.deck) % table.players:
        return Text("Give Kitty a size of {sizes:or}.", sizes=sizes)
    return Text("Give Kitty a size of {sizes:or}, or leave it out.", sizes=sizes)


def _remove_cards(table: Table, shown_at: type[Rule]) -> Text:
    over = _left_over(table)
    removal = next((rule for rule in table.rules if type(rule) is RemoveCards), None)
    if removal is None:
        return Text.plural(
            "Take {count} card out of the deck with RemoveCards, or add Kitty with a size of {count}.",
            "Take {count} cards out of the deck with RemoveCards, or add Kitty with a size of {count}.",
            count=over,
        )
    if shown_at is RemoveCards:
        take = Text.plural(
            "Take {count} more card out of the deck", "Take {count} more cards out of the deck", count=over
        )
    else:
        take = Text.plural(
            "Take {count} more card out of the deck with RemoveCards",
            "Take {count} more cards out of the deck with RemoveCards",
            count=over,
        )
    short = table.players - over
    if len(removal.cards) >= short:
        return Text("{advice}, or put {number} back.", advice=take, number=short)
    return Text("{advice}.", advice=take)
