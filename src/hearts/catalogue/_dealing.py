"""Which field to change when the cards do not share out, and to what. Several modules have a hand in the deal."""

from __future__ import annotations

from hearts._base.words import counted, listed
from hearts._rulesets.laying import Finding
from hearts.protocols import Fault, Table
from hearts.rules import DrawToFollow, Kitty, Players, RemoveCards, Stock


def placed(finding: Finding, table: Table) -> Finding:
    """`finding`, beside the field that mends it. Where outside rules deal, it may stay as it is."""
    held = {type(rule): rule for rule in table.rules}
    if finding.about == "hand_size":
        stock = held.get(Stock) or held.get(DrawToFollow)
        return Finding(Fault(finding.text, option="hand_size" if stock else None), stock)
    players, cards = table.players, len(table.deck)
    shared = cards - table.kitty_size
    if shared < players:
        kind, option = (Kitty, "size") if Kitty in held and cards > players else (RemoveCards, "cards")
        return Finding(Fault(finding.text, option=option if kind in held else None), held.get(kind))
    over = shared % players
    uneven = f"{shared} cards do not share out evenly among {players} players."
    if Kitty in held:
        sizes = [size for size in (table.kitty_size + over - players, table.kitty_size + over) if 0 < size <= 50]
        advice = f"Give Kitty a size of {listed(sizes, 'or')}" + (", or leave it out." if cards % players == 0 else ".")
        return Finding(Fault(f"{uneven} {advice}", option="size"), held[Kitty])
    if RemoveCards in held:
        advice = f"Take {counted(over, 'more card')} out of the deck"
        removal = held[RemoveCards]
        if isinstance(removal, RemoveCards) and len(removal.cards) >= players - over:
            advice += f", or put {players - over} back"
        return Finding(Fault(f"{uneven} {advice}.", option="cards"), removal)
    advice = f"Take {counted(over, 'card')} out of the deck with RemoveCards, or add Kitty with a size of {over}."
    return Finding(Fault(f"{uneven} {advice}", option="count" if Players in held else None), held.get(Players))
