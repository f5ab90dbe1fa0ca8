"""Checks a position: a hand that begins part-way through its play."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from hearts._base.errors import InvalidPosition
from hearts._base.words import counted, listed
from hearts._engine.play.opening import first_leader
from hearts._engine.record import Setup
from hearts._engine.sheet import Sheet
from hearts._model.cards import of_mask, union
from hearts._model.values import Deal, Position
from hearts._rulesets.memory import remembered_by
from hearts._rulesets.ruleset import Ruleset
from hearts._validation.deals import cards_of
from hearts._validation.declarations import answers_for
from hearts._validation.hand_info import info_problems
from hearts._validation.seats import per_seat_problems, seat_problems
from hearts._validation.tricks import capture_problems, most_tricks
from hearts.protocols import HandInfo, Table


def setup_for(
    ruleset: Ruleset, info: HandInfo, sheet: Sheet | None, position: Position | None, kitty_size: int
) -> Setup:
    """A hand's `Setup`. Making one shows a position's exposures and answers to the rules, so those are checked first.

    :raises InvalidPosition: if they cannot have been declared.
    """
    if position is not None:
        options = [answer.option for answer in position.answers]
        if answers_for(ruleset, info, sheet, position.exposed, options) != position.answers:
            raise InvalidPosition("answers: their seats or codes are not those of the questions.")
    return Setup(ruleset, info, sheet, position, kitty_size)


def tricks_left_in(table: Table, deal: Deal) -> int:
    """The `Position.tricks_left` that goes with these cards."""
    if table.draws_to_follow:
        return (sum(map(len, deal.hands)) + len(deal.stock)) // table.players
    return max(map(len, deal.hands), default=0) + len(deal.stock) // table.players


def hand_sizes_in(table: Table, deal: Deal) -> tuple[int, ...]:
    """The `Position.hand_sizes` that goes with these cards."""
    return tuple(map(len, deal.hands)) if table.draws_to_follow else ()


def can_be_played(info: HandInfo, deal: Deal, position: Position) -> bool:
    """Whether a position has the shape that the engine needs, whatever else is wrong with it."""
    return not any(info_problems(info)) and not any(_shape_problems(info.table, deal, position))


def position_problems(setup: Setup, deal: Deal, position: Position) -> Iterator[str]:
    """Every problem except a card in two places. `deal` has the hands as they were before the trick was led."""
    info, table = setup.info, setup.info.table
    wrong_sizes = list(_shape_problems(table, deal, position))
    if wrong_sizes:
        # The other checks count tricks from the sizes of the hands, so they would only repeat these problems.
        yield from wrong_sizes
    elif (position.tricks_left, position.stock_size, position.out_of_play, position.hand_sizes) != (
        tricks_left_in(table, deal),
        len(deal.stock),
        table.deck - cards_of(deal) - union(position.taken),
        hand_sizes_in(table, deal),
    ):
        yield "The position's tricks_left, stock_size or out_of_play does not match its cards."
    else:
        yield from past_problems(setup, position)
        for seat, cards in enumerate(position.exposed):
            if elsewhere := cards & (cards_of(deal) - deal.hands[seat]):
                yield f"Seat {seat} exposed {elsewhere}, so it holds it or has played it."
        # A card drawn in the first trick had no part in deciding who led it.
        is_as_dealt = position.tricks_left == table.tricks and position.stock_size == table.stock_size
        if is_as_dealt and not any(info_problems(info)):
            leader = first_leader(setup, [hand.mask for hand in deal.hands])
            if leader != position.leader:
                may_lack_results = setup.sheet is None and info.hand_number > 1
                is_unsure = may_lack_results and remembered_by(setup.rulebook.opening) != "nothing"
                hint = " If that depends on the hand before, give results." if is_unsure else ""
                yield f"Full hands mean the first trick, and seat {leader} leads it, not {position.leader}.{hint}"


def range_problems(table: Table, position: Position) -> Iterator[str]:
    """A leader or a trick count that is out of range, or a list with the wrong number of seats."""
    yield from seat_problems(table, "leader", position.leader)
    yield from per_seat_problems(table, taken=position.taken, tricks_won=position.tricks_won)
    if any(not 0 <= won <= most_tricks(table) for won in position.tricks_won):
        yield f"Each of tricks_won must be 0 to {most_tricks(table)}."


def _shape_problems(table: Table, deal: Deal, position: Position) -> Iterator[str]:
    yield from range_problems(table, position)
    yield from per_seat_problems(table, hands=deal.hands)
    yield from size_problems(table, [len(hand) for hand in deal.hands], len(deal.stock), position.leader)
    if len(deal.kitty) not in (0, table.kitty_size):
        yield f"The kitty has {counted(len(deal.kitty), 'card')}, but under these rules it has {table.kitty_size}."
    yield from stock_problems(table, len(deal.stock))


def size_problems(table: Table, sizes: Sequence[int], stock_size: int, leader: int) -> Iterator[str]:
    if table.draws_to_follow:
        holders = [seat for seat, size in enumerate(sizes) if size > 0]
        in_play = sum(sizes) + stock_size
        if len(holders) < 2 or leader not in holders or min(sizes) < 0:
            yield "Counting the cards in the trick, the leader and at least one other seat must have a card."
        elif in_play // table.players >= table.tricks and (
            in_play != len(table.deck) - table.kitty_size or not min(sizes) == sizes[leader] == table.hand_size
        ):
            yield (
                f"Too few cards are gone for a trick, so each seat must have {table.hand_size} and any that it has "
                "drawn to follow suit, with the rest in the stock."
            )
    elif len(set(sizes)) > 1:
        yield f"Counting its card in the trick, every seat must have as many cards, but they have {listed(sizes)}."
    elif sizes and not 1 <= sizes[0] <= table.hand_size:
        yield f"Each seat must have 1 to {table.hand_size} cards, counting its card in the trick, not {sizes[0]}."


def stock_problems(table: Table, stock_size: int) -> Iterator[str]:
    if not 0 <= stock_size <= table.stock_size:
        yield f"The stock has {counted(stock_size, 'card')}, but these rules allow {table.stock_size} at most."
    elif stock_size % table.players and not table.draws_to_follow:
        yield f"A stock of {stock_size} does not share out among {table.players} players."


def past_problems(setup: Setup, position: Position) -> Iterator[str]:
    """What cannot have happened in the tricks before the position."""
    table, breakers = setup.info.table, of_mask(setup.compiled.breakers)
    past = table.tricks - position.tricks_left
    if not table.draws_to_follow:
        yield from _trick_count_problems(position, past)
    captured = len(union(position.taken) | position.out_of_play)
    kitty_taken = 0 if setup.kitty_size else table.kitty_size
    yield from capture_problems(setup.compiled, position.taken, position.tricks_won, captured, kitty_taken)
    claim = table.kitty_claimed_by
    if setup.kitty_size and past and (union(position.taken) & claim or table.deck <= claim):
        yield "An earlier trick would have claimed the kitty. Put its cards in taken instead."
    broken = [cards & breakers for cards in position.taken if cards & breakers]
    from_kitty = len(broken) == 1 and not setup.kitty_size and len(broken[0]) <= table.kitty_size
    if broken and not position.hearts_broken and not from_kitty:
        yield f"hearts_broken is False, but {min(union(broken))} has been taken."


def drop_outs_fit(setup: Setup) -> bool:
    """Whether the seats that have dropped out of a position explain the cards that its earlier tricks lack.

    Each seat has played a card to every trick, unless it dropped out, which takes at least a whole hand of plays.
    """
    table, position = setup.info.table, setup.position
    assert position is not None
    if position.out_of_play or setup.compiled.round_rules:
        # Then the captures do not show how many tricks there have been.
        return True
    tricks, kitty_taken = sum(position.tricks_won), table.kitty_size - setup.kitty_size
    lacking = tricks * table.players - (len(union(position.taken)) - kitty_taken)
    return lacking <= position.hand_sizes.count(0) * (tricks - table.hand_size)


def _trick_count_problems(position: Position, past: int) -> Iterator[str]:
    """Whether the tricks won fit into the `past` tricks that have been played."""
    if sum(position.tricks_won) > past:
        yield (
            f"taken and tricks_won need {counted(sum(position.tricks_won), 'trick')}, "
            f"but with hands of this size only {past} can have been played."
        )
    elif sum(position.tricks_won) == past > 0 and not position.tricks_won[position.leader]:
        yield f"Seat {position.leader} leads, so it won the trick before, but every trick so far went to another seat."
