"""Works out each field of a view. It has only the record and one seat's secrets to work from, so it cannot leak."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence

from hearts._engine import stages
from hearts._engine.passing import exchange
from hearts._engine.play import queries
from hearts._engine.record import NOBODY, Record
from hearts._engine.score import stage as scoring
from hearts._engine.secrets import Secrets, hand_of, seen_kitty
from hearts._engine.sheet import results_of
from hearts._model.actions import Decline
from hearts._model.cards import DECK, NO_CARDS, SECOND_DECK, CardSet, of_mask
from hearts._model.values import PassRequest


def _passing(record: Record, own: Secrets) -> PassRequest | None:
    plan = record.passing.plan
    if plan is None:
        return None
    recipients = () if own.seat == NOBODY else plan.recipients(own.seat)
    may_decline = record.setup.rulebook.may_decline and plan.total > 0
    return PassRequest(plan.name, plan.kind, plan.total, recipients, may_decline, plan.unless_exposed)


def _passed_to(record: Record, own: Secrets) -> tuple[CardSet, ...]:
    plan, seats = record.passing.plan, range(record.setup.info.table.players)
    return tuple([NO_CARDS if plan is None else exchange.addressed(plan, own.passed, seat) for seat in seats])


def _received_from(record: Record, own: Secrets) -> tuple[CardSet, ...]:
    return tuple(map(of_mask, own.received_from)) or (NO_CARDS,) * record.setup.info.table.players


def _declined(record: Record, own: Secrets) -> tuple[int, ...]:
    return (own.seat,) if record.passing.waiting and isinstance(own.passed, Decline) else record.passing.declined


def exposed(record: Record, seats: Sequence[Secrets]) -> tuple[CardSet, ...]:
    """Each seat's exposures, with any that `seats` have made in secret."""
    secret = {own.seat: own.exposing for own in seats}
    return tuple([of_mask(cards | secret.get(seat, 0)) for seat, cards in enumerate(record.declaring.exposed)])


def _taken(record: Record, own: Secrets) -> list[int]:
    return queries.taken(record, seen_kitty(record, own))


def _out_of_play(record: Record, own: Secrets) -> CardSet:
    position, deck = record.setup.position, record.setup.info.table.deck
    whole = DECK | SECOND_DECK if deck & SECOND_DECK else DECK
    return whole - deck | (NO_CARDS if position is None else position.out_of_play)


FIELDS: Mapping[str, Callable[[Record, Secrets], object]] = {
    "ruleset": lambda record, own: record.setup.ruleset,
    "seat": lambda record, own: queries.seat_or_none(own.seat),
    "phase": lambda record, own: stages.current(record).phase(record),
    "to_act": lambda record, own: stages.current(record).to_act(record),
    "dealer": lambda record, own: record.setup.info.dealer,
    "hand_number": lambda record, own: record.setup.info.hand_number,
    "hand": lambda record, own: of_mask(hand_of(record, own)),
    "hand_sizes": lambda record, own: queries.hand_sizes(record),
    "passing": _passing,
    "passed": lambda record, own: exchange.given(own.passed),
    "passed_to": _passed_to,
    "received": lambda record, own: of_mask(own.received),
    "received_from": _received_from,
    "declined": _declined,
    "choice": lambda record, own: stages.current(record).choice(record),
    "chosen": lambda record, own: () if record.score is None else record.score.answers,
    "trick": lambda record, own: queries.open_trick(record),
    "tricks": lambda record, own: queries.finished_tricks(record),
    "hearts_broken": lambda record, own: queries.hearts_broken(record),
    "taken": lambda record, own: tuple(map(of_mask, _taken(record, own))),
    "points_taken": lambda record, own: tuple(map(record.setup.compiled.points, _taken(record, own))),
    "tricks_won": lambda record, own: queries.tricks_won(record),
    "kitty": lambda record, own: of_mask(seen_kitty(record, own)),
    "kitty_size": lambda record, own: record.play.round.piles.kitty_size,
    "kitty_taker": lambda record, own: queries.seat_or_none(record.play.round.piles.kitty_taker),
    "stock_size": lambda record, own: queries.stock_size(record),
    "drawn": lambda record, own: own.drawn,
    "out_of_play": _out_of_play,
    "position": lambda record, own: record.setup.position,
    "scores": lambda record, own: scoring.scores(record),
    "results": lambda record, own: results_of(scoring.sheet(record)),
    "winners": lambda record, own: scoring.winners(record),
    "exposed": lambda record, own: exposed(record, [own]),
    "answers": lambda record, own: record.declaring.answers,
    "carried": lambda record, own: of_mask(queries.carried(record)),
    "draws": lambda record, own: queries.draws_to_follow(record),
    "unplayed": lambda record, own: of_mask(0 if record.score is None else own.held & ~record.play.played),
    "picked_up": lambda record, own: of_mask(own.picked_up),
}
