"""Works out from the arguments of `observe` how far the hand has got, and says which fact is missing or wrong."""

from __future__ import annotations

from collections.abc import Mapping
from typing import NamedTuple, NoReturn, TypeAlias, cast

import attrs

from hearts._base.errors import InvalidPosition
from hearts._base.words import counted, listed
from hearts._engine import stages
from hearts._engine.passing import exchange, refusals
from hearts._engine.passing.plans import pass_plans
from hearts._engine.play import legal, queries
from hearts._engine.play.opening import opening_for
from hearts._engine.record import Record, Setup
from hearts._engine.secrets import Secrets
from hearts._engine.stage import PublicFacts
from hearts._inference.possible import check_others, check_plays
from hearts._model.actions import Decline, Pass, PassAction, Play, Scatter
from hearts._model.cards import NO_CARDS, Card, CardSet, of_mask, union
from hearts._model.values import HandResult, PassRequest, Phase
from hearts._rulesets.restrictions import DISCARD, FOLLOW, LEAD
from hearts._rulesets.ruleset import Ruleset
from hearts._validation import checks
from hearts.protocols import HandInfo, PassPlan

#: Cards by the seat that they went to or came from, or by None where that was not said.
Parcels: TypeAlias = Mapping[int | None, CardSet]


class Seen(NamedTuple):
    """The arguments of `observe`. None is a fact that was not given."""

    seat: int
    hand: CardSet
    leader: int | None
    passed: Parcels
    received: Parcels
    plays: tuple[Card, ...]
    passing: str | None
    declined: tuple[int, ...] | None
    exposed: tuple[CardSet, ...] | None
    answers: tuple[str, ...]
    drawn: tuple[Card, ...]
    draws: tuple[int, ...] | None
    kitty: CardSet
    chosen: tuple[str, ...]
    phase: Phase | None
    to_act: tuple[int, ...] | None

    def first_hand(self) -> CardSet:
        return self.hand - union(self.passed.values()) | union(self.received.values())

    def has_acted_in_pass(self) -> bool:
        return bool(self.passed) or self.seat in (self.declined or ())

    def is_past_exposing(self) -> bool:
        return (
            bool(self.plays or self.answers)
            or self.phase in (Phase.CHOOSING, Phase.PLAYING)
            or (self.leader is not None and self.phase is None)
        )


def record_of(setup: Setup, seen: Seen) -> tuple[Record, Secrets]:
    table = setup.info.table
    problems = list(checks.placement_problems(table, {"hand": seen.hand}))
    if len(seen.hand) != table.hand_size:
        problems.append(f"hand must be the {counted(table.hand_size, 'card')} as dealt, but it has {len(seen.hand)}.")
    if seen.exposed is not None:
        problems += checks.per_seat_problems(table, exposed=seen.exposed)
    if problems:
        raise InvalidPosition(problems)
    record, secrets = _recalled(setup, seen)
    _check_all_is_used(record, secrets, seen)
    check_plays(record, secrets)
    try:
        check_others(record, secrets)
    except InvalidPosition:
        _blame(setup, seen._replace(leader=queries.plays(record)[0].seat) if seen.plays else seen, record)
    return record, secrets


class _UnknownResult:
    """Stands for the hand before, when nobody gave it."""

    def __getattr__(self, name: str) -> NoReturn:
        raise LookupError(self)


def check_hand_before_is_not_needed(ruleset: Ruleset, info: HandInfo, seen: Seen) -> None:
    """Go through the hand once with a result that no rule can read."""
    unknown = _UnknownResult()
    setup = Setup(ruleset, attrs.evolve(info, previous=cast(HandResult, unknown)), None, None, info.table.kitty_size)
    try:
        record, _ = record_of(setup, seen)
        if queries.has_begun(record):
            opening_for(record.setup)
    except LookupError as error:
        if error.args != (unknown,):
            raise
        raise InvalidPosition("Under these rules this hand depends on the one before. Give results.") from None


def _recalled(setup: Setup, seen: Seen) -> tuple[Record, Secrets]:
    facts = _public_facts(setup, seen)
    # The play has to be reached before the rules can say who opens it, and finished before the kitty is known.
    record = stages.rebuild(setup, facts._replace(leader=0, cards=(), chosen=()))
    if queries.has_begun(record):
        if setup.compiled.draws_to_follow and seen.plays and seen.draws is None:
            raise InvalidPosition(
                "Under these rules everyone sees each draw. Give draws: a count before each play, and for the turn now."
            )
        facts = facts._replace(leader=_leader(record, seen))
        record = stages.rebuild(setup, facts._replace(chosen=()))
        if record.score is not None:
            record = stages.rebuild(setup, facts._replace(kitty=_kitty_at_the_end(record, seen).mask))
    return record, _secrets(record, seen)


def _plan(setup: Setup, seen: Seen) -> PassPlan | None:
    plans = {plan.name: plan for plan in pass_plans(setup)}
    if seen.passing is None and len(plans) == 1:
        return next(iter(plans.values()))
    if seen.passing is None and not (seen.has_acted_in_pass() or seen.plays or seen.answers or seen.leader is not None):
        return None
    if seen.passing not in plans:
        raise InvalidPosition(f"passing must name this hand's pass: {listed(map(repr, plans), 'or')}.")
    return plans[seen.passing]


def _public_facts(setup: Setup, seen: Seen) -> PublicFacts:
    """How far the hand has got: as the seat says, or else no further than its facts show."""
    plan, rulebook, everyone = _plan(setup, seen), setup.rulebook, range(setup.info.table.players)
    exposed = seen.exposed or (NO_CARDS,) * len(everyone)
    is_past = seen.is_past_exposing()
    if rulebook.exposable and is_past and seen.exposed is None:
        raise InvalidPosition("Under these rules cards may be exposed. Give exposed, with an entry for each seat.")
    phase, waiting, request = Phase.PLAYING, set(everyone), None
    if plan is not None:
        is_first = plan.unless_exposed and bool(rulebook.exposable)
        is_first = is_first and not seen.has_acted_in_pass() and seen.phase is not Phase.PASSING
        count = 0 if is_first and is_past and any(exposed) else plan.total
        request = PassRequest(plan.name, plan.kind, count, (), False, is_first and not is_past)
        is_exchanged = bool(seen.received) or is_past or seen.phase is Phase.EXPOSING
        if count and not request.unless_exposed and (not is_exchanged or not seen.has_acted_in_pass()):
            phase, waiting = Phase.PASSING, waiting - ({seen.seat} if seen.has_acted_in_pass() else set())
        elif rulebook.exposable and not is_past:
            phase, waiting = Phase.EXPOSING, waiting - {seat for seat in everyone if exposed[seat]}
        if count and is_exchanged and not request.unless_exposed and rulebook.may_decline and seen.declined is None:
            raise InvalidPosition("Under these rules a seat may decline the pass. Give declined, empty if none did.")
    to_act = tuple(sorted(waiting)) if seen.to_act is None else seen.to_act
    declined, draws, kitty = seen.declined or (), seen.draws or (), seen.kitty.mask
    return PublicFacts(
        phase, to_act, request, declined, exposed, seen.answers, None, seen.plays, draws, kitty, seen.chosen
    )


def _leader(record: Record, seen: Seen) -> int:
    if seen.leader is not None:
        return seen.leader
    table, opening, hand = record.setup.info.table, opening_for(record.setup), seen.first_hand()
    candidates = [card for card in opening.cards if card in table.deck]
    if not candidates:
        return opening.seat
    if candidates[0] in hand:
        return seen.seat
    for places, card in enumerate(seen.plays[: table.players]):
        if card in hand:
            return table.next_seat(seen.seat, -places)
    raise InvalidPosition("Who leads to the first trick depends on the other hands. Give leader.")


def _kitty_at_the_end(record: Record, seen: Seen) -> CardSet:
    unplayed = of_mask(record.setup.in_play & ~record.play.played)
    return seen.kitty or (unplayed if len(unplayed) == record.setup.kitty_size else NO_CARDS)


def _own_pass(seen: Seen, plan: PassPlan) -> PassAction | None:
    if not seen.passed:
        return Decline(seen.seat) if seen.has_acted_in_pass() else None
    if plan.kind != "scatter":
        return Pass(seen.seat, union(seen.passed.values()))
    if None in seen.passed:
        raise InvalidPosition("In a scatter, passed must be a mapping from each recipient to its cards.")
    return Scatter(seen.seat, {seat: cards for seat, cards in seen.passed.items() if seat is not None})


def _received_from(record: Record, seen: Seen, plan: PassPlan) -> tuple[int, ...]:
    counts = [0] * record.setup.info.table.players
    for sender, _, recipient in exchange.deliveries(plan, record.passing.declined):
        counts[sender] += plan.count * (recipient == seen.seat)
    senders = [seat for seat, count in enumerate(counts) if count]
    received, wanted = union(seen.received.values()), len(union(seen.passed.values()))
    if len(received) != wanted or received & (seen.hand - union(seen.passed.values())):
        raise InvalidPosition(f"received must be {counted(wanted, 'card')}, none of which the seat kept.")
    if plan.kind != "mix" and seen.seat not in senders and (own := received & seen.hand):
        raise InvalidPosition(f"received names {own}, which the seat was dealt, and no card of its own came back.")
    if None in seen.received and len(senders) > 1:
        raise InvalidPosition(f"Seats {listed(senders)} each sent cards. Give received as a mapping from each sender.")
    parcels = dict.fromkeys(senders, received) if None in seen.received or plan.kind == "mix" else seen.received
    return tuple(parcels.get(seat, NO_CARDS).mask for seat in range(len(counts)))


def _secrets(record: Record, seen: Seen) -> Secrets:
    seat, plan, piles = seen.seat, record.passing.plan, record.play.round.piles
    secrets = Secrets(seat, seen.hand.mask, seen.hand.mask)
    if plan is not None and plan.total and (action := _own_pass(seen, plan)) is not None:
        if violation := refusals.why_not_pass(record, secrets, action):
            raise InvalidPosition(f'Seat {seat} cannot have made that pass: "{violation}"')
        secrets = exchange.after_passing(secrets, action)
        if not record.passing.waiting:
            senders, received = _received_from(record, seen, plan), union(seen.received.values()).mask
            secrets = secrets._replace(held=secrets.held | received, received=received, received_from=senders)
    if len(seen.drawn) != (draws := sum(draw.seat == seat for draw in piles.draws)):
        raise InvalidPosition(f"drawn must be the {counted(draws, 'card')} that seat {seat} has drawn, in order.")
    kitty = seen.kitty.mask if record.score is None else record.score.kitty
    is_shown = piles.kitty_taker == seat or record.score is not None
    if kitty.bit_count() != (size := record.setup.kitty_size if is_shown else 0):
        raise InvalidPosition(f"kitty must be the {counted(size, 'card')} of it that seat {seat} has seen.")
    is_secret = (
        record.setup.rulebook.exposes_in_secret and record.declaring.waiting and seat not in record.declaring.waiting
    )
    return secrets._replace(
        held=secrets.held | CardSet(seen.drawn).mask,
        drawn=seen.drawn,
        kitty=kitty if piles.kitty_taker == seat else 0,
        exposing=(seen.exposed[seat] & record.setup.rulebook.exposable).mask if is_secret and seen.exposed else 0,
    )


def _check_all_is_used(record: Record, secrets: Secrets, seen: Seen) -> None:
    """A fact that the record had no place for is a mistake, and must not be dropped in silence."""
    stage, seat = stages.current(record), seen.seat
    phase, to_act, choice = stage.phase(record), stage.to_act(record), stage.choice(record)
    if len(queries.plays(record)) < len(seen.plays):
        lacking = "passed and received" if choice is None else f"answers, with seat {choice.seat}'s {choice.code}"
        raise InvalidPosition(f"Cards were played, so what comes before the play is needed too. Give {lacking}.")
    if seen.passed and record.passing.plan is not None and not record.passing.plan.total:
        raise InvalidPosition("passed does not fit the rules, by which this hand has no pass.")
    exposed = [cards | (secrets.exposing if each == seat else 0) for each, cards in enumerate(record.declaring.exposed)]
    declined = (seat,) if record.passing.waiting and isinstance(secrets.passed, Decline) else record.passing.declined
    plan, draws = record.passing.plan, queries.draws_to_follow(record)
    recipients = {None, *(plan.recipients(seat) if plan else ())}
    is_used = {
        "passed": bool(seen.passed) == bool(exchange.given(secrets.passed)) and set(seen.passed) <= recipients,
        "received": union(seen.received.values()).mask == secrets.received,
        "declined": (seen.declined or ()) == declined,
        "exposed": seen.exposed is None or [cards.mask for cards in seen.exposed] == exposed,
        "leader": seen.leader is None or queries.has_begun(record),
        "answers": len(seen.answers) == len(record.declaring.answers),
        "draws": seen.draws is None or seen.draws == draws or (*seen.draws, 0) == draws,
        "chosen": not seen.chosen or record.score is not None,
        "phase": seen.phase in (None, phase),
        "to_act": seen.to_act in (None, to_act) and (seat in record.passing.waiting) <= (secrets.passed is None),
    }
    where = f"the hand is in the phase {phase.value!r}, with {listed(to_act) or 'nobody'} to act"
    if problems := [
        f"{name} does not fit the rules and the other facts, by which {where}."
        for name, ok in is_used.items()
        if not ok
    ]:
        raise InvalidPosition(problems)


def _blame(setup: Setup, seen: Seen, record: Record) -> NoReturn:
    """No deal fits, so find the first play after which none does."""
    made, draws = queries.plays(record), record.play.round.piles.draws
    for count in range(len(made) + 1):
        drawn = sum(draw.seat == seen.seat and draw.plays_before <= count for draw in draws)
        so_far = seen._replace(
            plays=seen.plays[:count], drawn=seen.drawn[:drawn], chosen=(), draws=seen.draws and seen.draws[: count + 1]
        )
        try:
            try:
                check_others(*_recalled(setup, so_far._replace(kitty=NO_CARDS)))
            except InvalidPosition:
                check_others(*_recalled(setup, so_far))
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
