"""Finds what is impossible about the start of a hand, whether a program or a save gave it."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from hearts._base.words import counted, listed
from hearts._engine import dealing, tricks
from hearts._engine.game import Game
from hearts._engine.scoring import points_of, scores_before
from hearts._model.cards import CardSet, union
from hearts._model.values import Deal, HandResult, Position
from hearts.protocols import HandInfo, Table

#: This leaves any total or hand number room to grow, and still fit a JavaScript number.
_LARGEST = 10**15


def seat_problems(table: Table, name: str, seat: int) -> Iterator[str]:
    if not 0 <= seat < table.players:
        yield f"{name} must be a seat from 0 to {table.players - 1}, not {seat}."


def per_seat_problems(table: Table, **columns: Sequence[object]) -> Iterator[str]:
    for name, column in columns.items():
        if len(column) != table.players:
            yield f"{name} must have one entry for each of the {table.players} seats, not {len(column)}."


def info_problems(info: HandInfo) -> Iterator[str]:
    table, scores = info.table, info.scores
    if not 1 <= info.hand_number <= _LARGEST:
        yield f"hand_number must be 1 to 10**15, not {info.hand_number}."
    yield from seat_problems(table, "dealer", info.dealer)
    yield from per_seat_problems(table, scores=scores)
    if any(abs(score) > _LARGEST for score in scores):
        yield "scores must be within ±10**15."
    for seats in table.scorers if len(scores) == table.players else ():
        if len({scores[seat] for seat in seats}) > 1:
            yield f"Seats {listed(seats)} pool their points, so their scores must be equal."


def sheet_problems(info: HandInfo, results: Sequence[HandResult]) -> Iterator[str]:
    """The first fault in a score sheet that is meant to lead up to `info`."""
    table, totals = info.table, info.scores
    for ago, result in enumerate(reversed(results), start=1):
        problem = next(result_problems(table, result), None)
        expected = (info.hand_number - ago, (info.dealer - ago) % table.players, totals)
        if problem is None and (result.hand_number, result.dealer, result.totals) != expected:
            problem = "its hand number, dealer or totals do not lead on to the next hand's."
        if problem is not None:
            yield f"results[{len(results) - ago}]: {problem}"
            return
        totals = scores_before(result)


def result_problems(table: Table, result: HandResult) -> Iterator[str]:
    columns = {name: getattr(result, name) for name in ("taken", "tricks_won", "points", "resets", "totals")}
    yield from per_seat_problems(table, **columns)
    strangers = [text for item in result.items for seat in item.seats for text in seat_problems(table, "seats", seat)]
    yield from strangers
    if not strangers and tuple(points_of(result.items, table.players)) != result.points:
        yield "its items do not add up to its points."
    if result.hand_number < 1 or any(not 0 <= won <= table.tricks for won in result.tricks_won):
        yield "its hand number or trick counts are out of range."
    captured = union(result.taken)
    if len(captured) != sum(map(len, result.taken)) or not captured <= table.deck:
        yield "a card is taken twice, or is not in the deck."


def piles_of(taken: Sequence[CardSet]) -> dict[str, CardSet]:
    return {f"the cards that seat {seat} took": cards for seat, cards in enumerate(taken)}


def can_be_played(info: HandInfo, deal: Deal, position: Position) -> bool:
    """Whether a position has the shape that the engine needs, whatever else is wrong with it."""
    return not any(info_problems(info)) and not any(_shape_problems(info.table, deal, position))


def position_problems(game: Game, info: HandInfo, deal: Deal, position: Position) -> Iterator[str]:
    """All but misplaced cards. `deal` holds the hands as they were before the position's trick was led."""
    table = game.table
    misshapen = list(_shape_problems(table, deal, position))
    if misshapen:
        # The rest counts tricks from the sizes of the hands, so it would only echo these.
        yield from misshapen
    elif (position.tricks_left, position.stock_size, position.out_of_play) != (
        len(deal.hands[0]) + len(deal.stock) // table.players,
        len(deal.stock),
        table.deck - dealing.cards_of(deal) - union(position.taken),
    ):
        yield "The position's tricks_left, stock_size or out_of_play does not match its cards."
    else:
        yield from _past_problems(game, deal, position)
        if position.tricks_left == table.tricks and not any(info_problems(info)):
            leader = tricks.first_leader(game, info, deal.hands)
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


def _past_problems(game: Game, deal: Deal, position: Position) -> Iterator[str]:
    """What cannot have happened in the tricks before the position."""
    table = game.table
    past = table.tricks - position.tricks_left
    if sum(position.tricks_won) > past:
        yield (
            f"taken and tricks_won need {counted(sum(position.tricks_won), 'trick')}, "
            f"but with hands of this size only {past} can have been played."
        )
    elif sum(position.tricks_won) == past > 0 and not position.tricks_won[position.leader]:
        yield f"Seat {position.leader} leads, so it won the trick before, but every trick so far went to another seat."
    kitty_left = 0 if deal.kitty else table.kitty_size
    for seat, (cards, won) in enumerate(zip(position.taken, position.tricks_won, strict=True)):
        extra = len(cards) - won * table.players
        if won and 0 < extra <= kitty_left:
            kitty_left = 0
        elif extra > 0:
            yield f"Seat {seat} cannot have taken {counted(len(cards), 'card')} in {counted(won, 'trick')}."
    claim = table.kitty_claimed_by
    if deal.kitty and past and (union(position.taken) & claim or table.deck <= claim):
        yield "An earlier trick would have claimed the kitty. Put its cards in taken instead."
    broken = [cards & game.breakers for cards in position.taken if cards & game.breakers]
    from_kitty = len(broken) == 1 and not deal.kitty and len(broken[0]) <= table.kitty_size
    if broken and not position.hearts_broken and not from_kitty:
        yield f"hearts_broken is False, but {min(union(broken))} has been taken."
