"""Refuses an observation that cannot have happened, and names the fact or the play that is at fault."""

from __future__ import annotations

from typing import NoReturn

from hearts._base.errors import InvalidPosition
from hearts._base.words import counted, listed
from hearts._engine import stages
from hearts._engine.passing import exchange
from hearts._engine.play import legal, queries
from hearts._engine.record import Record, Setup
from hearts._engine.secrets import Secrets
from hearts._inference.possible import check_others, check_plays
from hearts._match.rebuilding.burial_checks import check_burial, has_picked_up
from hearts._match.rebuilding.from_observation import rebuild_observed
from hearts._match.rebuilding.observation import Observation
from hearts._model.actions import Decline, Play
from hearts._model.cards import NO_CARDS, of_mask, union
from hearts._model.values import Phase
from hearts._rulesets.restrictions import DISCARD, FOLLOW, LEAD
from hearts._validation.deals import placement_problems
from hearts._validation.seats import per_seat_problems


def checked_record(setup: Setup, observed: Observation) -> tuple[Record, Secrets]:
    """The record and the secrets that the facts describe.

    :raises InvalidPosition: if they cannot have happened, or one that is needed is missing.
    """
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
    check_burial(record, secrets)
    check_plays(record, secrets)
    try:
        check_others(record, secrets)
    except InvalidPosition:
        _refuse_first_impossible_play(setup, observed, record, secrets)
    return record, secrets


def _check_all_is_used(record: Record, secrets: Secrets, observed: Observation) -> None:
    """Refuse any fact that the rebuilt hand does not show, rather than ignore it."""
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


def _refuse_first_impossible_play(setup: Setup, observed: Observation, record: Record, secrets: Secrets) -> NoReturn:
    """No deal fits the facts. Name the first play after which none does."""
    made = queries.plays(record)
    for count, then in enumerate([*(before for before, _ in queries.turns(record)), record]):
        try:
            check_others(*rebuild_observed(setup, _as_of(then, observed, secrets)))
        except InvalidPosition:
            if not count:
                break
            play = made[count - 1]
            why = _likely_reason(list(queries.turns(record))[count - 1][0], play)
            raise InvalidPosition(f"Play {count}: seat {play.seat} cannot have played {play.card}. {why}") from None
    raise InvalidPosition("No deal allows this: the leader, the pass or the exposures contradict the seat's own cards.")


def _as_of(then: Record, observed: Observation, secrets: Secrets) -> Observation:
    """What the seat had seen by the time of `then`, an earlier record of the same hand."""
    if then.score is not None or not queries.has_begun(then):
        return observed
    piles, count = then.play.round.piles, len(queries.plays(then))
    return observed._replace(
        leader=(queries.plays(then)[0].seat if count else then.play.round.leader),
        plays=observed.plays[:count],
        drawn=observed.drawn[: sum(draw.seat == observed.seat for draw in piles.draws)],
        draws=observed.draws and observed.draws[: count + 1],
        kitty=of_mask(secrets.kitty if piles.kitty_taker == observed.seat else 0),
        picked_up=observed.picked_up if has_picked_up(then, observed.seat) else NO_CARDS,
        chosen=(),
        phase=Phase.BURYING if piles.must_bury else Phase.PLAYING,
    )


def _likely_reason(before: Record, play: Play) -> str:
    """Why `play` fits no deal, as far as one exposure or one restriction explains it."""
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
