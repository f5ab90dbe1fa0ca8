"""Who is winning a trick."""

from __future__ import annotations

from hearts._model.actions import Play
from hearts._model.cards import CardSet
from hearts._model.values import Trick
from hearts._rulesets.compiled_rules import CompiledRules


def winning(compiled: CompiledRules, plays: tuple[Play, ...], suit: int) -> Play | None:
    """The highest card of the suit led that the rules let win."""
    best = _highest(plays, suit)
    for rule in compiled.winner_rules:
        if plays:
            suit &= ~CardSet(rule.cannot_win(as_trick(plays[0].seat, plays, best, False))).mask
            best = _highest(plays, suit)
    return best


def _highest(plays: tuple[Play, ...], among: int) -> Play | None:
    """Of two copies, the one that was played first."""
    best, highest = None, -1
    for play in plays:
        index: int = play.card.index
        if index % 13 > highest and among >> index & 1:
            best, highest = play, index % 13
    return best


def as_trick(leader: int, plays: tuple[Play, ...], best: Play | None, is_finished: bool) -> Trick:
    cards, seats = tuple([play.card for play in plays]), tuple([play.seat for play in plays])
    if best is None:
        return Trick(leader, cards, seats, None, None)
    earlier = seats[: cards.index(best.card)].count(best.seat)
    return Trick(leader, cards, seats, best.seat, best.seat if is_finished else None, earlier)
