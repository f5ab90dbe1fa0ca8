"""Refuses what a seat says it has seen, if the rules or the count of the cards show that it cannot have happened."""

from __future__ import annotations

from hearts._base.errors import InvalidPosition
from hearts._base.masks import union_of
from hearts._engine.passing import exchange, refusals
from hearts._engine.play import legal, queries
from hearts._engine.record import NOBODY, Record
from hearts._engine.secrets import Secrets, seen_kitty
from hearts._inference.knowledge import Knowledge, held_without_kitty, impossible_view
from hearts._inference.matching import fill, in_several
from hearts._model.cards import CardSet


def check_possible(record: Record, secrets: Secrets) -> None:
    """It never refuses what can have happened. It misses the few impossible views that only a search would find."""
    check_plays(record, secrets)
    check_others(record, secrets)


def check_others(record: Record, secrets: Secrets) -> None:
    """The seat's cards and its pass add up, and there is a place for each of the cards that it cannot see."""
    known = Knowledge(record, secrets)
    if not (_counts_agree(known) and _pass_agrees(known) and _cards_fit(known)):
        raise impossible_view()


def check_plays(record: Record, secrets: Secrets) -> None:
    """No card is played twice, nobody is seen to revoke, and the seat's own plays were legal."""
    deck, position = record.setup.info.table.deck, record.setup.position
    gone = 0 if position is None else union_of([cards.mask for cards in (*position.taken, position.out_of_play)])
    voids = [0] * record.setup.info.table.players
    draws, has_buried = 0, False
    for number, (before, play) in enumerate(queries.turns(record), 1):
        card, piles = play.card._mask, before.play.round.piles
        # A seat that has taken new cards may no longer be void.
        for draw in piles.draws[draws:]:
            voids[draw.seat] = 0
        if piles.has_buried and not has_buried:
            voids[piles.kitty_taker] = 0
        draws, has_buried = len(piles.draws), piles.has_buried
        why: object = None
        if card & gone or play.card not in deck:
            why = "It has been played already, or is not in play."
        elif play.seat == secrets.seat:
            why = legal.why_not(before, _own_hand(secrets, before) & ~gone, play.card)
        elif card & (secrets.held | secrets.picked_up | held_without_kitty(secrets)):
            why = f"Seat {secrets.seat} has that card."
        elif card & voids[play.seat]:
            why = "It did not follow that suit earlier."
        elif _must_draw(before) and not card & (before.play.suit | record.setup.compiled.wild):
            why = "It would have drawn until it could follow suit."
        if why is not None:
            raise InvalidPosition(f"Play {number}: seat {play.seat} cannot have played {play.card}. {why}")
        gone |= card
        if not card & (before.play.suit | record.setup.compiled.wild):
            voids[play.seat] |= before.play.suit
    _check_own_draws(record, secrets)


def _own_draws(secrets: Secrets, then: Record) -> int:
    """How many cards the seat had drawn by `then`."""
    return sum([draw.seat == secrets.seat for draw in then.play.round.piles.draws])


def _own_hand(secrets: Secrets, then: Record) -> int:
    """The seat's hand at an earlier turn."""
    held = secrets.held if then.play.round.piles.has_buried else held_without_kitty(secrets)
    return held & ~then.play.played & ~CardSet(secrets.drawn[_own_draws(secrets, then) :]).mask


def _must_draw(record: Record) -> bool:
    """Whether the seat to play would draw if it could not follow suit."""
    so_far = record.play
    return record.setup.compiled.draws_to_follow and bool(so_far.suit and so_far.round.piles.stock_size)


def _check_own_draws(record: Record, secrets: Secrets) -> None:
    """Where seats draw to follow suit, this one drew for just as long as it could not."""
    if not record.setup.compiled.draws_to_follow or secrets.seat == NOBODY:
        return
    earlier = 0
    for number, turn in enumerate([*[before for before, _ in queries.turns(record)], record], 1):
        if turn.play.turn == secrets.seat:
            count, hand = _own_draws(secrets, turn), _own_hand(secrets, turn)
            drew_too_many = count > earlier and hand & ~CardSet(secrets.drawn[count - 1 : count]).mask & turn.play.suit
            if drew_too_many or (_must_draw(turn) and not hand & turn.play.suit):
                raise InvalidPosition(
                    f"Play {number}: seat {secrets.seat} draws until it can follow suit, and no more."
                )
            earlier = count


def _counts_agree(known: Knowledge) -> bool:
    """The seat has seen as many cards as it should have, and got each of its own in exactly one way."""
    record, secrets = known.record, known.secrets
    kitty, piles = seen_kitty(record, secrets), record.play.round.piles
    is_shown = record.score is not None or (piles.kitty_taker == secrets.seat != NOBODY and not piles.must_bury)
    if kitty & ~known.cards or kitty.bit_count() != (record.setup.kitty_size if is_shown else 0):
        return False
    if secrets.seat == NOBODY:
        return True
    is_taker = known.taker == secrets.seat
    kept = secrets.dealt & ~exchange.given(secrets.passed).mask
    got = [kept, secrets.received, CardSet(secrets.drawn).mask, secrets.picked_up]
    had = [secrets.held, kitty if is_taker else 0]
    return (
        secrets.dealt.bit_count() == known.sizes[secrets.seat] == piles.given[secrets.seat] - len(secrets.drawn)
        and secrets.picked_up.bit_count() == (record.setup.kitty_size if is_taker else 0)
        and not (secrets.dealt | secrets.held) & ~known.cards
        and union_of(got) == union_of(had)
        and not in_several(got) | in_several(had)
    )


def _pass_agrees(known: Knowledge) -> bool:
    """The seat's own pass was legal, and it received as many cards as were sent."""
    record, secrets, plan = known.record, known.secrets, known.record.passing.plan
    if plan is None or secrets.passed is None:
        return True
    if refusals.why_not_pass(record, secrets._replace(held=secrets.dealt), secrets.passed):
        return False
    if record.passing.waiting:
        return True
    given = exchange.given(secrets.passed).mask
    counts = [0] * known.players
    for sender, addressee, recipient in exchange.deliveries(plan, record.passing.declined):
        if recipient == secrets.seat:
            counts[sender] += plan.parcel_sizes(sender)[addressee]
            if (
                sender == recipient
                and exchange.addressed(plan, secrets.passed, addressee).mask & ~secrets.received_from[sender]
            ):
                return False
    # Unless another seat's ban can have lifted, an unpassable card can have come only from a kitty in the mix.
    banned = record.setup.rulebook.unpassable.mask & known.cards & ~secrets.dealt
    can_lift = banned.bit_count() >= refusals.fewest_to_lift(known.sizes[secrets.seat], plan.total)
    from_kitty = record.setup.kitty_size if known.kitty_was_mixed else 0
    return (
        [cards.bit_count() for cards in secrets.received_from] == counts
        and secrets.received.bit_count() == given.bit_count()
        and (can_lift or (secrets.received & banned).bit_count() <= from_kitty)
    )


def _cards_fit(known: Knowledge) -> bool:
    """In one of the cases, every card can be matched to a place."""
    if sum(known.sizes) != known.cards.bit_count():
        return False
    for case in known.cases:
        problems = [(known.sizes, case)] if known.burial is None else known.burial.relaxations(case)
        if not any(fill([0] * len(sizes), sizes, allowed, known.cards) for sizes, allowed in problems):
            return True
    return False
