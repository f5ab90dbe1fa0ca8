"""Finds what is impossible about a hand that begins part-way."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from hearts._base.words import counted, listed
from hearts._engine.deal.checks import cards_of, info_problems, per_seat_problems, seat_problems
from hearts._engine.play.opening import first_leader
from hearts._engine.record import Setup
from hearts._model.cards import CardSet, of_mask, union
from hearts._model.values import Deal, Position
from hearts.protocols import HandInfo, Table


def piles_of(taken: Sequence[CardSet]) -> dict[str, CardSet]:
    return {f"the cards that seat {seat} took": cards for seat, cards in enumerate(taken)}


def can_be_played(info: HandInfo, deal: Deal, position: Position) -> bool:
    """Whether a position has the shape that the engine needs, whatever else is wrong with it."""
    return not any(info_problems(info)) and not any(_shape_problems(info.table, deal, position))


def position_problems(setup: Setup, deal: Deal, position: Position) -> Iterator[str]:
    """All but misplaced cards. `deal` holds the hands as they were before the position's trick was led."""
    info, table = setup.info, setup.info.table
    misshapen = list(_shape_problems(table, deal, position))
    if misshapen:
        # The rest counts tricks from the sizes of the hands, so it would only echo these.
        yield from misshapen
    elif (position.tricks_left, position.stock_size, position.out_of_play) != (
        len(deal.hands[0]) + len(deal.stock) // table.players,
        len(deal.stock),
        table.deck - cards_of(deal) - union(position.taken),
    ):
        yield "The position's tricks_left, stock_size or out_of_play does not match its cards."
    else:
        yield from past_problems(setup, position)
        if position.tricks_left == table.tricks and not any(info_problems(info)):
            leader = first_leader(setup, [hand.mask for hand in deal.hands])
            if leader != position.leader:
                yield f"Full hands mean the first trick, and seat {leader} leads it, not {position.leader}."


def history_problems(table: Table, position: Position) -> Iterator[str]:
    yield from seat_problems(table, "leader", position.leader)
    yield from per_seat_problems(table, taken=position.taken, tricks_won=position.tricks_won)
    if any(not 0 <= won <= table.tricks for won in position.tricks_won):
        yield f"Each of tricks_won must be 0 to {table.tricks}."


def _shape_problems(table: Table, deal: Deal, position: Position) -> Iterator[str]:
    yield from history_problems(table, position)
    yield from per_seat_problems(table, hands=deal.hands)
    sizes = [len(hand) for hand in deal.hands]
    if len(set(sizes)) > 1:
        yield f"Counting its card in the trick, every seat must have as many cards, but they have {listed(sizes)}."
    elif sizes and not 1 <= sizes[0] <= table.hand_size:
        yield f"Each seat must have 1 to {table.hand_size} cards, counting its card in the trick, not {sizes[0]}."
    if len(deal.kitty) not in (0, table.kitty_size):
        yield f"The kitty has {counted(len(deal.kitty), 'card')}, but under these rules it has {table.kitty_size}."
    if len(deal.stock) > table.stock_size:
        yield f"The stock has {counted(len(deal.stock), 'card')}, but these rules allow {table.stock_size} at most."
    elif len(deal.stock) % table.players:
        yield f"A stock of {len(deal.stock)} does not share out among {table.players} players."


def past_problems(setup: Setup, position: Position) -> Iterator[str]:
    """What cannot have happened in the tricks before the position."""
    table, breakers = setup.info.table, of_mask(setup.terms.breakers)
    past = table.tricks - position.tricks_left
    if sum(position.tricks_won) > past:
        yield (
            f"taken and tricks_won need {counted(sum(position.tricks_won), 'trick')}, "
            f"but with hands of this size only {past} can have been played."
        )
    elif sum(position.tricks_won) == past > 0 and not position.tricks_won[position.leader]:
        yield f"Seat {position.leader} leads, so it won the trick before, but every trick so far went to another seat."
    kitty_left = 0 if setup.kitty_size else table.kitty_size
    for seat, (cards, won) in enumerate(zip(position.taken, position.tricks_won, strict=True)):
        extra = len(cards) - won * table.players
        if won and 0 < extra <= kitty_left:
            kitty_left = 0
        elif extra > 0:
            yield f"Seat {seat} cannot have taken {counted(len(cards), 'card')} in {counted(won, 'trick')}."
    claim = table.kitty_claimed_by
    if setup.kitty_size and past and (union(position.taken) & claim or table.deck <= claim):
        yield "An earlier trick would have claimed the kitty. Put its cards in taken instead."
    broken = [cards & breakers for cards in position.taken if cards & breakers]
    from_kitty = len(broken) == 1 and not setup.kitty_size and len(broken[0]) <= table.kitty_size
    if broken and not position.hearts_broken and not from_kitty:
        yield f"hearts_broken is False, but {min(union(broken))} has been taken."
