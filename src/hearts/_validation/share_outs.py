"""Works out whether the cards can be shared among the scorers so that their values give each its points."""

from __future__ import annotations

from collections.abc import Sequence

from hearts._model.cards import CardSet, union
from hearts.protocols import Table

#: With more partial share-outs than this to follow, the answer is no longer cheap.
_MOST_SHARE_OUTS = 400


def can_share_out(table: Table, points: Sequence[int], known: Sequence[CardSet], split: CardSet) -> bool:
    """Whether the cards' values alone can give each scorer its `points`. It is True if that is too costly to tell.

    Each scorer has its `known` cards. If `split` has cards, no scorer may take them all.
    """
    unknown = (table.penalty_cards | table.bonus_cards | split) - union(known)
    # The largest values go first, since they fit in the fewest places.
    cards = sorted(unknown, key=lambda card: -abs(table.points(card)))
    values = [table.points(card) for card in cards]
    # A share-out has, for each scorer, the points that it still needs and whether it can still take all of `split`.
    # Scorers that agree in both are interchangeable, so each share-out is kept sorted.
    start = [
        (wanted - table.points(own), bool(split) and split <= own | unknown)
        for wanted, own in zip(points, known, strict=True)
    ]
    if sum(needed for needed, _ in start) != sum(values):
        return False
    share_outs = {tuple(sorted(start))}
    for number, card in enumerate(cards):
        later = values[number + 1 :]
        least, most = sum(value for value in later if value < 0), sum(value for value in later if value > 0)
        after = {
            _with_card(share_out, taker, values[number], card in split)
            for share_out in share_outs
            for taker in range(len(points))
        }
        share_outs = {each for each in after if all(least <= needed <= most for needed, _ in each)}
        if len(share_outs) > _MOST_SHARE_OUTS:
            return True
    return ((0, False),) * len(points) in share_outs


def _with_card(
    share_out: Sequence[tuple[int, bool]], taker: int, value: int, is_of_split: bool
) -> tuple[tuple[int, bool], ...]:
    return tuple(
        sorted(
            (needed - value, can_take_all) if scorer == taker else (needed, can_take_all and not is_of_split)
            for scorer, (needed, can_take_all) in enumerate(share_out)
        )
    )
