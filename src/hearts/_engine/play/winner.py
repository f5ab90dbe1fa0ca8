"""Who is winning a trick."""

from __future__ import annotations

from hearts._model.actions import Play
from hearts._model.cards import NO_CARDS, CardSet, of_mask
from hearts._model.values import Trick
from hearts._rulesets.compiled_rules import CompiledRules


def cancelled(compiled: CompiledRules, plays: tuple[Play, ...], suit: int) -> int:
    """The cards of a trick that the rules bar from winning. `suit` is every card of the suit led."""
    barred = 0
    for rule in compiled.winner_rules:
        if plays:
            trick = as_trick(plays[0].seat, plays, highest(plays, suit & ~barred), barred, False)
            barred |= CardSet(rule.cannot_win(trick)).mask & CardSet(trick.cards).mask
    return barred


def highest(plays: tuple[Play, ...], among: int) -> Play | None:
    """The play of the highest card that is `among` these. Of two copies, the one that was played first."""
    best, best_rank = None, -1
    for play in plays:
        index: int = play.card.index
        if index % 13 > best_rank and among >> index & 1:
            best, best_rank = play, index % 13
    return best


def winning(compiled: CompiledRules, plays: tuple[Play, ...], suit: int) -> Play | None:
    """The highest card of the suit led that the rules let win."""
    return highest(plays, suit & ~cancelled(compiled, plays, suit))


def unfinished_trick(compiled: CompiledRules, leader: int, plays: tuple[Play, ...], suit: int) -> Trick:
    barred = cancelled(compiled, plays, suit)
    return as_trick(leader, plays, highest(plays, suit & ~barred), barred, False)


def as_trick(leader: int, plays: tuple[Play, ...], best: Play | None, barred: int, is_finished: bool) -> Trick:
    """The public form of a trick in which `best` is winning."""
    cards, seats = tuple([play.card for play in plays]), tuple([play.seat for play in plays])
    cannot_win = of_mask(barred) if barred else NO_CARDS
    if best is None:
        return Trick(leader, cards, seats, None, None, 0, cannot_win)
    winning_round = seats[: cards.index(best.card)].count(best.seat)
    return Trick(leader, cards, seats, best.seat, best.seat if is_finished else None, winning_round, cannot_win)
