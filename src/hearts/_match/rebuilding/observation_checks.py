"""Refuses an observation that cannot have happened, and names the fact or the play that is at fault."""

from __future__ import annotations

from typing import NoReturn, cast

import attrs

from hearts._base.errors import InvalidPosition
from hearts._base.words import counted, listed
from hearts._engine import stages
from hearts._engine.passing import exchange
from hearts._engine.play import legal, queries
from hearts._engine.play.opening import opening_for
from hearts._engine.record import Record, Setup
from hearts._engine.secrets import Secrets
from hearts._inference.possible import check_others, check_plays
from hearts._match.rebuilding.from_observation import rebuild_observed
from hearts._match.rebuilding.observation import Observation
from hearts._model.actions import Decline, Play
from hearts._model.cards import NO_CARDS, union
from hearts._model.values import HandResult
from hearts._rulesets.restrictions import DISCARD, FOLLOW, LEAD
from hearts._rulesets.ruleset import Ruleset
from hearts._validation.deals import placement_problems
from hearts._validation.seats import per_seat_problems
from hearts.protocols import HandInfo


def checked_record(setup: Setup, observed: Observation) -> tuple[Record, Secrets]:
    table = setup.info.table
    problems = list(placement_problems(table, {"hand": observed.hand}))
    if len(observed.hand) != table.hand_size:
        problems.append(
            f"hand must be the {counted(table.hand_size, 'card')} as dealt, but it has {len(observed.hand)}."
        )
    if observed.exposed is not None:
        problems += per_seat_problems(table, exposed=observed.exposed)
    if problems:
        raise InvalidPosition(problems)
    record, secrets = rebuild_observed(setup, observed)
    _check_all_is_used(record, secrets, observed)
    check_plays(record, secrets)
    try:
        check_others(record, secrets)
    except InvalidPosition:
        _blame(setup, observed._replace(leader=queries.plays(record)[0].seat) if observed.plays else observed, record)
    return record, secrets


class _UnknownResult:
    """Stands for the hand before, when nobody gave it."""

    def __getattr__(self, name: str) -> NoReturn:
        raise LookupError(self)


def check_hand_before_is_not_needed(ruleset: Ruleset, info: HandInfo, observed: Observation) -> None:
    """Go through the hand once with a result that no rule can read."""
    unknown = _UnknownResult()
    setup = Setup(ruleset, attrs.evolve(info, previous=cast(HandResult, unknown)), None, None, info.table.kitty_size)
    try:
        record, _ = checked_record(setup, observed)
        if queries.has_begun(record):
            opening_for(record.setup)
    except LookupError as error:
        if error.args != (unknown,):
            raise
        raise InvalidPosition("Under these rules this hand depends on the one before. Give results.") from None


def _check_all_is_used(record: Record, secrets: Secrets, observed: Observation) -> None:
    """A fact that the record had no place for is a mistake, and must not be dropped in silence."""
    stage, seat = stages.current(record), observed.seat
    phase, to_act, choice = stage.phase(record), stage.to_act(record), stage.choice(record)
    if len(queries.plays(record)) < len(observed.plays):
        lacking = "passed and received" if choice is None else f"answers, with seat {choice.seat}'s {choice.code}"
        raise InvalidPosition(f"Cards were played, so what comes before the play is needed too. Give {lacking}.")
    if observed.passed and record.passing.plan is not None and not record.passing.plan.total:
        raise InvalidPosition("passed does not fit the rules, by which this hand has no pass.")
    exposed = [cards | (secrets.exposing if each == seat else 0) for each, cards in enumerate(record.declaring.exposed)]
    declined = (seat,) if record.passing.waiting and isinstance(secrets.passed, Decline) else record.passing.declined
    plan, draws = record.passing.plan, queries.draws_to_follow(record)
    recipients = {None, *(plan.recipients(seat) if plan else ())}
    is_used = {
        "passed": bool(observed.passed) == bool(exchange.given(secrets.passed)) and set(observed.passed) <= recipients,
        "received": union(observed.received.values()).mask == secrets.received,
        "declined": (observed.declined or ()) == declined,
        "exposed": observed.exposed is None or [cards.mask for cards in observed.exposed] == exposed,
        "leader": observed.leader is None or queries.has_begun(record),
        "answers": len(observed.answers) == len(record.declaring.answers),
        "draws": observed.draws is None or observed.draws == draws or (*observed.draws, 0) == draws,
        "chosen": not observed.chosen or record.score is not None,
        "phase": observed.phase in (None, phase),
        "to_act": observed.to_act in (None, to_act) and (seat in record.passing.waiting) <= (secrets.passed is None),
    }
    where = f"the hand is in the phase {phase.value!r}, with {listed(to_act) or 'nobody'} to act"
    if problems := [
        f"{name} does not fit the rules and the other facts, by which {where}."
        for name, ok in is_used.items()
        if not ok
    ]:
        raise InvalidPosition(problems)


def _blame(setup: Setup, observed: Observation, record: Record) -> NoReturn:
    """No deal fits, so find the first play after which none does."""
    made, draws = queries.plays(record), record.play.round.piles.draws
    for count in range(len(made) + 1):
        drawn = sum(draw.seat == observed.seat and draw.plays_before <= count for draw in draws)
        so_far = observed._replace(
            plays=observed.plays[:count],
            drawn=observed.drawn[:drawn],
            chosen=(),
            draws=observed.draws and observed.draws[: count + 1],
        )
        try:
            try:
                check_others(*rebuild_observed(setup, so_far._replace(kitty=NO_CARDS)))
            except InvalidPosition:
                check_others(*rebuild_observed(setup, so_far))
        except InvalidPosition:
            if not count:
                break
            play = made[count - 1]
            why = _likely_reason(list(queries.turns(record))[count - 1][0], play)
            raise InvalidPosition(f"Play {count}: seat {play.seat} cannot have played {play.card}. {why}") from None
    raise InvalidPosition("No deal allows this: the leader, the pass or the exposures contradict the seat's own cards.")


def _likely_reason(before: Record, play: Play) -> str:
    card, suit = play.card._mask, before.play.suit
    for seat, cards in enumerate(before.declaring.exposed):
        if card & cards and seat != play.seat:
            return f"Seat {seat} exposed that card."
    restrictions = legal.restrictions_on(before, play.seat, LEAD if not suit else FOLLOW if card & suit else DISCARD)
    banning = [
        restriction.reason
        for restriction in restrictions
        if card & restriction.banned and legal.is_in_force(restriction, before)
    ]
    return f'No deal frees it from the rule: "{banning[0]}"' if banning else "No deal allows it by then."
