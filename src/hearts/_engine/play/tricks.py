"""What a play does to the record: whose turn comes next, who wins the trick, and what follows it."""

from __future__ import annotations

from hearts._engine.record import NOBODY, Draw, FinishedTrick, Piles, PlayRecord, Round, Setup
from hearts._model.actions import Play
from hearts._model.cards import union
from hearts._rulesets.terms import SUIT_OF, Terms


def before_first_lead(setup: Setup, leader: int) -> PlayRecord:
    """With NOBODY as `leader`, the play has yet to begin."""
    table, position = setup.info.table, setup.position
    hand_size, stock_size, played = table.hand_size, table.stock_size, 0
    if position is not None:
        stock_size = position.stock_size
        hand_size = position.tricks_left - stock_size // table.players
        played = union(position.taken).mask
        if not position.hearts_broken:
            # A captured heart may have come from the kitty, and so never have been played.
            played &= ~setup.terms.breakers
    piles = Piles((hand_size,) * table.players, stock_size, setup.kitty_size)
    return PlayRecord(Round(0, leader, None, piles), (), 0, 0, played, leader)


def after(setup: Setup, so_far: PlayRecord, play: Play) -> PlayRecord:
    """The play once the seat whose turn it is has made `play`, unchecked."""
    card = play.card
    mask: int = card._mask
    round_, plays = so_far.round, so_far.plays + (play,)  # noqa: RUF005 (unpacking would go through a list)
    cards, suit, played = so_far.cards | mask, so_far.suit or SUIT_OF[card.index], so_far.played | mask
    turn = setup.terms.next_seats[so_far.turn]
    if turn != round_.leader:
        return PlayRecord(round_, plays, cards, suit, played, turn)
    trick = FinishedTrick(round_.last_trick, plays, cards, winning(plays, suit))
    return _after_trick(setup.terms, round_, trick, played)


def winning(plays: tuple[Play, ...], suit: int) -> int:
    """Who played the highest card of the suit led."""
    seat, highest = NOBODY, 0
    for play in plays:
        mask: int = play.card._mask
        if mask & suit > highest:
            seat, highest = play.seat, mask
    return seat


def _after_trick(terms: Terms, round_: Round, trick: FinishedTrick, played: int) -> PlayRecord:
    number, piles = round_.number + 1, round_.piles
    if piles.stock_size:
        piles = _each_draws(terms, piles, trick.winner, number)
    is_last = piles.given[trick.winner] == number
    if piles.kitty_size and (is_last or trick.cards & terms.kitty_claim):
        piles = piles._replace(kitty_size=0, kitty_taker=trick.winner)
    return PlayRecord(Round(number, trick.winner, trick, piles), (), 0, 0, played, NOBODY if is_last else trick.winner)


def _each_draws(terms: Terms, piles: Piles, first: int, rounds: int) -> Piles:
    table = terms.table
    draws = [Draw(table.next_seat(first, places), rounds * table.players) for places in range(table.players)]
    return piles._replace(
        given=tuple([count + 1 for count in piles.given]),
        stock_size=piles.stock_size - len(draws),
        draws=(*piles.draws, *draws),
    )
