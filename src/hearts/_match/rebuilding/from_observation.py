"""Works out the record and the seat's secrets from what a player tells `observe`."""

from __future__ import annotations

from hearts._base.errors import InvalidPosition
from hearts._base.words import counted, listed
from hearts._engine import stages
from hearts._engine.passing import exchange, refusals
from hearts._engine.passing.plans import pass_plans
from hearts._engine.play import queries
from hearts._engine.play.opening import first_leader
from hearts._engine.record import Record, Setup
from hearts._engine.secrets import Secrets
from hearts._engine.stage import PublicFacts
from hearts._match.rebuilding.burial_checks import has_picked_up
from hearts._match.rebuilding.from_fields import secret_exposure
from hearts._match.rebuilding.observation import Observation
from hearts._model.actions import Decline, Pass, PassAction, Scatter
from hearts._model.cards import NO_CARDS, CardSet, of_mask, union
from hearts._model.values import PassRequest, Phase
from hearts.protocols import PassPlan


def rebuild_observed(setup: Setup, observed: Observation) -> tuple[Record, Secrets]:
    """The record and the secrets that the facts describe. Whether the plays were legal is not checked."""
    facts = _public_facts(setup, observed)
    # The record is built up to three times. The rules can say who leads only once it has reached the play, and the
    # kitty can be worked out only once the play is over.
    record = stages.rebuild(setup, facts._replace(leader=0, cards=(), chosen=()))
    if queries.has_begun(record):
        if setup.compiled.draws_to_follow and observed.plays and observed.draws is None:
            raise InvalidPosition(
                "Under these rules everyone sees each draw. Give draws: a count before each play, and for the turn now."
            )
        # If the last trick given claimed the kitty, its burial is still due unless the facts show otherwise.
        has_buried = observed.phase is Phase.PLAYING or bool(observed.kitty)
        facts = facts._replace(leader=_leader(record, observed), phase=Phase.PLAYING if has_buried else Phase.BURYING)
        record = stages.rebuild(setup, facts._replace(chosen=()))
        if record.score is not None:
            record = stages.rebuild(setup, facts._replace(kitty=_kitty_at_the_end(record, observed).mask))
    return record, _secrets(record, observed)


def _plan(setup: Setup, observed: Observation) -> PassPlan | None:
    """This hand's pass, or None if the dealer has yet to choose it."""
    plans = {plan.name: plan for plan in pass_plans(setup)}
    if observed.passing is None and len(plans) == 1:
        return next(iter(plans.values()))
    if observed.passing is None and not (
        observed.has_acted_in_pass() or observed.plays or observed.answers or observed.leader is not None
    ):
        return None
    if observed.passing not in plans:
        raise InvalidPosition(f"passing must name this hand's pass: {listed(map(repr, plans), 'or')}.")
    return plans[observed.passing]


def _public_facts(setup: Setup, observed: Observation) -> PublicFacts:
    """How far the hand has got: as the seat says, or else no further than its facts show."""
    plan, rulebook, everyone = _plan(setup, observed), setup.rulebook, range(setup.info.table.players)
    exposed = observed.exposed or (NO_CARDS,) * len(everyone)
    is_past = observed.is_past_exposing()
    if rulebook.exposable and is_past and observed.exposed is None:
        raise InvalidPosition("Under these rules cards may be exposed. Give exposed, with an entry for each seat.")
    phase, waiting, request = Phase.PLAYING, set(everyone), None
    if plan is not None:
        # In a keeper hand the exposing comes first, and any exposure calls the pass off.
        exposes_first = plan.unless_exposed and bool(rulebook.exposable)
        exposes_first = exposes_first and not observed.has_acted_in_pass() and observed.phase is not Phase.PASSING
        count = 0 if exposes_first and is_past and any(exposed) else plan.total
        request = PassRequest(plan.name, plan.kind, count, (), False, exposes_first and not is_past)
        is_exchanged = bool(observed.received) or is_past or observed.phase is Phase.EXPOSING
        if count and not request.unless_exposed and (not is_exchanged or not observed.has_acted_in_pass()):
            phase, waiting = Phase.PASSING, waiting - ({observed.seat} if observed.has_acted_in_pass() else set())
        elif rulebook.exposable and not is_past:
            phase, waiting = Phase.EXPOSING, waiting - {seat for seat in everyone if exposed[seat]}
        if count and is_exchanged and not request.unless_exposed and rulebook.may_decline and observed.declined is None:
            raise InvalidPosition("Under these rules a seat may decline the pass. Give declined, empty if none did.")
    to_act = tuple(sorted(waiting)) if observed.to_act is None else observed.to_act
    declined, draws, kitty = observed.declined or (), observed.draws or (), observed.kitty.mask
    return PublicFacts(
        phase, to_act, request, declined, exposed, observed.answers, None, observed.plays, draws, kitty, observed.chosen
    )


def _leader(record: Record, observed: Observation) -> int:
    """Who leads to the first trick: as given, or as the rules show, or counting back from the seat's own play."""
    if observed.leader is not None:
        return observed.leader
    setup, hand = record.setup, observed.starting_hand()
    table, unseen = setup.info.table, setup.info.table.deck - hand
    # Give the unseen cards to each other seat in turn, and to none. If the leader stays the same, it is known.
    seats = range(table.players)
    leaders = {
        first_leader(setup, [hand.mask if seat == observed.seat else unseen.mask * (seat == holder) for seat in seats])
        for holder in seats
    }
    if len(leaders) == 1:
        return leaders.pop()
    for places, card in enumerate(observed.plays[: table.players]):
        if card in hand:
            return table.next_seat(observed.seat, -places)
    raise InvalidPosition("Who leads to the first trick depends on the other hands. Give leader.")


def _kitty_at_the_end(record: Record, observed: Observation) -> CardSet:
    """The kitty as given, or else the cards that nobody played, if those can only be the kitty."""
    unplayed = of_mask(record.setup.in_play & ~record.play.played)
    return observed.kitty or (unplayed if len(unplayed) == record.setup.kitty_size else NO_CARDS)


def _own_pass(observed: Observation, plan: PassPlan) -> PassAction | None:
    if not observed.passed:
        return Decline(observed.seat) if observed.has_acted_in_pass() else None
    if plan.kind != "scatter":
        return Pass(observed.seat, union(observed.passed.values()))
    if None in observed.passed:
        raise InvalidPosition("In a scatter, passed must be a mapping from each recipient to its cards.")
    return Scatter(observed.seat, {seat: cards for seat, cards in observed.passed.items() if seat is not None})


def _received_from(record: Record, observed: Observation, plan: PassPlan) -> tuple[int, ...]:
    """For each seat, the received cards that came from it."""
    deliveries = exchange.deliveries(plan, record.passing.declined)
    senders = sorted({sender for sender, _, recipient in deliveries if recipient == observed.seat})
    received, wanted = union(observed.received.values()), len(union(observed.passed.values()))
    if len(received) != wanted or received & (observed.hand - union(observed.passed.values())):
        raise InvalidPosition(f"received must be {counted(wanted, 'card')}, none of which the seat kept.")
    if plan.kind != "mix" and observed.seat not in senders and (own := received & observed.hand):
        raise InvalidPosition(f"received names {own}, which the seat was dealt, and no card of its own came back.")
    if None in observed.received and len(senders) > 1:
        raise InvalidPosition(f"Seats {listed(senders)} each sent cards. Give received as a mapping from each sender.")
    parcels = dict.fromkeys(senders, received) if None in observed.received or plan.kind == "mix" else observed.received
    return tuple(parcels.get(seat, NO_CARDS).mask for seat in range(record.setup.info.table.players))


def _secrets(record: Record, observed: Observation) -> Secrets:
    seat, piles = observed.seat, record.play.round.piles
    secrets = _secrets_after_pass(record, observed)
    if len(observed.drawn) != (draws := sum(draw.seat == seat for draw in piles.draws)):
        raise InvalidPosition(f"drawn must be the {counted(draws, 'card')} that seat {seat} has drawn, in order.")
    kitty = _kitty_seen(record, observed)
    buried = kitty if has_picked_up(record, seat) else 0
    return secrets._replace(
        held=(secrets.held | CardSet(observed.drawn).mask | observed.picked_up.mask) & ~buried,
        picked_up=observed.picked_up.mask,
        drawn=observed.drawn,
        kitty=kitty if piles.kitty_taker == seat else 0,
        exposing=secret_exposure(record, seat, observed.exposed).mask if observed.exposed else 0,
    )


def _secrets_after_pass(record: Record, observed: Observation) -> Secrets:
    seat, plan = observed.seat, record.passing.plan
    secrets = Secrets(seat, observed.hand.mask, observed.hand.mask)
    if plan is None or not plan.total or (action := _own_pass(observed, plan)) is None:
        return secrets
    if violation := refusals.why_not_pass(record, secrets, action):
        raise InvalidPosition(f'Seat {seat} cannot have made that pass: "{violation}"')
    secrets = exchange.after_passing(secrets, action)
    if record.passing.waiting:
        return secrets
    senders, received = _received_from(record, observed, plan), union(observed.received.values()).mask
    return secrets._replace(held=secrets.held | received, received=received, received_from=senders)


def _kitty_seen(record: Record, observed: Observation) -> int:
    """The kitty, or the cards buried in its place. Its taker must know them, and everyone once the play is over."""
    piles = record.play.round.piles
    kitty = observed.kitty.mask if record.score is None else record.score.kitty
    is_shown = (piles.kitty_taker == observed.seat and not piles.must_bury) or record.score is not None
    size = record.setup.kitty_size if is_shown else 0
    if kitty.bit_count() == size:
        return kitty
    if size and piles.has_buried:
        raise InvalidPosition(f"kitty must be the {counted(size, 'card')} that seat {piles.kitty_taker} buried.")
    raise InvalidPosition(f"kitty must be the {counted(size, 'card')} of it that seat {observed.seat} has seen.")
