"""What a play does to the record: whose turn comes next, when the trick ends, and what follows it."""

from __future__ import annotations

from hearts._engine.play import winner
from hearts._engine.record import NOBODY, Draw, FinishedTrick, Piles, PlayRecord, Round, Setup
from hearts._model.actions import Play
from hearts._model.cards import union
from hearts._rulesets.compiled_rules import CompiledRules
from hearts._rulesets.rule_answers import sends_round_again


def before_first_lead(setup: Setup, leader: int) -> PlayRecord:
    """The play record with no card played. With NOBODY as `leader`, it is not yet anybody's turn."""
    table, position = setup.info.table, setup.position
    sizes, stock_size, played = (setup.compiled.hand_size,) * table.players, setup.compiled.stock_size, 0
    if position is not None:
        stock_size = position.stock_size
        sizes = position.hand_sizes or (position.tricks_left - stock_size // table.players,) * table.players
        played = union(position.taken).mask
        if not position.hearts_broken:
            # A captured heart may have come from the kitty, and so never have been played.
            played &= ~setup.compiled.breakers
    piles = Piles(sizes, stock_size, setup.kitty_size)
    return PlayRecord(Round(0, leader, _next_seats(setup.compiled, piles, 0), None, piles), (), 0, 0, played, leader)


def after(setup: Setup, so_far: PlayRecord, play: Play) -> PlayRecord:
    """The play once the seat whose turn it is has made `play`, unchecked."""
    compiled, round_ = setup.compiled, so_far.round
    index: int = play.card.index
    card, suit = 1 << index, so_far.suit or compiled.suit_of[index]
    plays = so_far.plays + (play,)  # noqa: RUF005 (unpacking would go through a list)
    cards, played = so_far.cards | card, so_far.played | card
    turn = round_.next_seats[so_far.turn]
    if turn != round_.leader:
        return PlayRecord(round_, plays, cards, suit, played, turn)
    if compiled.round_rules and _goes_round_again(setup, round_, plays, suit):
        again = Round(round_.number + 1, turn, round_.next_seats, round_.last_trick, round_.piles)
        return PlayRecord(again, plays, cards, suit, played, turn)
    barred = winner.cancelled(compiled, plays, suit) if compiled.winner_rules else 0
    trick = FinishedTrick(round_.last_trick, plays, cards, suit, winner.highest(plays, suit & ~barred), barred)
    return _after_trick(setup, round_, trick, played)


def _next_seats(compiled: CompiledRules, piles: Piles, round_number: int) -> list[int]:
    """For each seat, the next that has a card for that round. Where no other has, it is the seat itself."""
    # Hands differ in size only where seats draw to follow suit.
    fewest = min(piles.given) if compiled.draws_to_follow else piles.given[0]
    if fewest > round_number:
        return compiled.next_seats
    found = []
    for seat, other in enumerate(compiled.next_seats):
        while piles.given[other] <= round_number and other != seat:
            other = compiled.next_seats[other]
        found.append(other)
    return found


def _goes_round_again(setup: Setup, round_: Round, plays: tuple[Play, ...], suit: int) -> bool:
    if any(round_.piles.given[play.seat] == round_.number + 1 for play in plays):
        return False
    trick = winner.unfinished_trick(setup.compiled, round_.leader, plays, suit)
    return sends_round_again(setup.compiled.round_rules, trick)


def _after_trick(setup: Setup, round_: Round, trick: FinishedTrick, played: int) -> PlayRecord:
    """The seats draw, the kitty may be taken, and the lead moves on."""
    compiled, number, piles = setup.compiled, round_.number + 1, round_.piles
    leader = round_.leader if trick.winner == NOBODY else trick.winner
    if piles.stock_size and not compiled.draws_to_follow:
        for places in range(len(piles.given)):
            piles = _drawn(setup, piles, setup.info.table.next_seat(leader, places), played)
    next_seats = _next_seats(compiled, piles, number)
    if piles.given[leader] <= number:
        leader = next_seats[leader]
    is_last = next_seats[leader] == leader
    turn = NOBODY if is_last else leader
    if piles.kitty_size and is_last:
        piles = piles._replace(kitty_size=0, kitty_taker=last_captor(trick))
    elif piles.kitty_size and trick.winner != NOBODY and (trick.cards | carried(trick.before)) & compiled.kitty_claim:
        piles = piles._replace(kitty_size=0, kitty_taker=trick.winner, must_bury=compiled.kitty_exchanged)
        turn = NOBODY if piles.must_bury else turn
    return PlayRecord(Round(number, leader, next_seats, trick, piles), (), 0, 0, played, turn)


def after_burial(so_far: PlayRecord) -> PlayRecord:
    """The play once the kitty's taker has buried its cards, so that the next trick can be led."""
    old = so_far.round
    piles = old.piles._replace(must_bury=False, has_buried=True)
    return PlayRecord(
        Round(old.number, old.leader, old.next_seats, old.last_trick, piles), (), 0, 0, so_far.played, old.leader
    )


def carried(last: FinishedTrick | None) -> int:
    """The cards of the latest tricks, back to one that somebody won."""
    cards = 0
    while last is not None and last.winner == NOBODY:
        cards |= last.cards
        last = last.before
    return cards


def last_captor(last: FinishedTrick) -> int:
    """Who captures a hand's last trick: the latest winner, or if there has been none, its leader."""
    trick: FinishedTrick | None = last
    while trick is not None and trick.winner == NOBODY:
        trick = trick.before
    return last.plays[0].seat if trick is None else trick.winner


def with_draw(setup: Setup, so_far: PlayRecord) -> PlayRecord:
    """The play once the seat whose turn it is has drawn a card."""
    old = so_far.round
    piles = _drawn(setup, old.piles, so_far.turn, so_far.played)
    round_ = Round(old.number, old.leader, old.next_seats, old.last_trick, piles)
    return PlayRecord(round_, so_far.plays, so_far.cards, so_far.suit, so_far.played, so_far.turn)


def _drawn(setup: Setup, piles: Piles, seat: int, played: int) -> Piles:
    given = tuple([count + (each == seat) for each, count in enumerate(piles.given)])
    draw = Draw(seat, (played & setup.in_play).bit_count())
    return piles._replace(given=given, stock_size=piles.stock_size - 1, draws=(*piles.draws, draw))
