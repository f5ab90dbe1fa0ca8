"""A key for transposition tables: all that the rest of a hand depends on, and as little else as possible."""

from __future__ import annotations

from collections.abc import Hashable

from hearts._base.arguments import instance
from hearts._base.masks import union_of
from hearts._engine.play import queries
from hearts._engine.record import NOBODY, Record
from hearts._engine.secrets import Hidden
from hearts._match.state import State, parts
from hearts._solver.scoring_inputs import inputs_of, still_possible


def position_key(state: State) -> Hashable:
    """A hashable key for a transposition table, which is cheap to make.

    States of one hand with equal keys have the same legal moves from here on, and the same score for the same moves.
    Tricks played in another order get one key, unless a rule might read that order: one that overrides
    :meth:`~hearts.protocols.PlayRule.restrictions_now`, or a scoring rule of your own that has no
    :meth:`~hearts.protocols.ScoringRule.depends_on`. Keys from different hands must not be compared, and what is
    inside one may change between releases. It holds every hidden card, so keep it from the players.

    >>> import hearts
    >>> start = hearts.new_position(hearts.presets.STANDARD, ["AC AD 2H", "2C 2D 3H", "3C 3D 4H", "4C 4D 5H"], leader=0)
    >>> def after(cards):
    ...     state = start
    ...     for card in cards.split():
    ...         state = state.apply(hearts.Play(state.to_act[0], card))
    ...     return state
    >>> one, other = after("AC 2C 3C 4C AD 2D 3D 4D"), after("AD 2D 3D 4D AC 2C 3C 4C")
    >>> one == other, hearts.search.position_key(one) == hearts.search.position_key(other)
    (False, True)
    """
    record, hidden = parts(instance(state, State, "state"))
    return key_of(record, hidden) if queries.has_begun(record) else state


def key_of(record: Record, hidden: Hidden) -> Hashable:
    """The key of a position in a hand whose play has begun."""
    so_far, score = record.play, record.score
    piles = so_far.round.piles
    return (
        tuple([own.held & ~so_far.played for own in hidden.seats]),
        so_far.turn,
        so_far.round.leader,
        tuple([play.card.index for play in so_far.plays]),
        (hidden.kitty, piles.kitty_size, piles.kitty_taker),
        hidden.stock[len(piles.draws) :],
        record.declaring,
        None if score is None else (score.answers, score.choice),
        _restrictions_lifted(record),
        _score_so_far(record, hidden),
    )


def _restrictions_lifted(record: Record) -> Hashable:
    """What the restrictions on the play can remember of the earlier tricks."""
    setup, last = record.setup, record.play.round.last_trick
    if setup.compiled.asks_each_turn:
        return _every_play(record)
    freed_by_a_lead = 0
    for _, restrictions in setup.restrictions.by_rule:
        for restriction in restrictions:
            if restriction.source.until_suit_led:
                freed_by_a_lead |= restriction.banned
    freed = 0 if last is None else last.suits_led & freed_by_a_lead
    return record.play.played, queries.hearts_broken(record), setup.starts_whole and last is None, freed


def _score_so_far(record: Record, hidden: Hidden) -> Hashable:
    """What the scoring can remember of the earlier tricks."""
    compiled, inputs = record.setup.compiled, inputs_of(record.setup.compiled)
    captures = inputs.pooled(queries.taken(record, hidden.kitty))
    left = record.setup.in_play & ~union_of(captures)
    if still_possible(inputs.reading_everything, captures, left):
        return _every_play(record), tuple(captures)
    # A trick that nobody won goes to the next winner, or at the end of the hand to the latest.
    trick, tricks_carried = record.play.round.last_trick, 0
    while trick is not None and trick.winner == NOBODY:
        trick, tricks_carried = trick.before, tricks_carried + 1
    key: list[Hashable] = [
        bytes(inputs.counts(captures)),
        queries.carried(record),
        NOBODY if trick is None else trick.winner,
    ]
    may_ask_a_rule = still_possible(inputs.watched, captures, left)
    if may_ask_a_rule and inputs.has_outside_ending:
        key += [tuple(queries.taken(record, hidden.kitty)), queries.tricks_won(record), tricks_carried]
    elif still_possible(inputs.counting_tricks, captures, left):
        key += [queries.tricks_won(record), tricks_carried]
    if may_ask_a_rule and compiled.table.pooled:
        # A question in the scoring may go to whichever partner won a trick last.
        winners = [trick.winner for trick in reversed(queries.finished(record))]
        key += [next((seat for seat in winners if seat in seats), NOBODY) for seats in compiled.scorers]
    return tuple(key)


def _every_play(record: Record) -> Hashable:
    return bytes([number for play in queries.plays(record) for number in (play.seat, play.card.index)])
