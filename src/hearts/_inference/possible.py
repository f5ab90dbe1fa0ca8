"""Refuses what a seat says it has seen, if the rules or the count of the cards show that it cannot have happened."""

from __future__ import annotations

from hearts._base.errors import InvalidPosition
from hearts._engine.passing import exchange, refusals
from hearts._engine.play import legal, queries
from hearts._engine.record import NOBODY, Record
from hearts._engine.secrets import Secrets, seen_kitty
from hearts._inference.knowledge import Knowledge, impossible_view
from hearts._inference.matching import fill
from hearts._model.cards import CardSet


def check_possible(record: Record, secrets: Secrets) -> None:
    """It never refuses what can have happened. It lets by the few faults that only a search would find."""
    check_plays(record, secrets)
    check_others(record, secrets)


def check_others(record: Record, secrets: Secrets) -> None:
    """The cards add up, and the unseen ones can lie somewhere."""
    known = Knowledge(record, secrets)
    if not (_counts_agree(known) and _pass_agrees(known) and _cards_fit(known)):
        raise impossible_view()


def check_plays(record: Record, secrets: Secrets) -> None:
    """No card is played twice, nobody is seen to revoke, and the seat's own plays were legal."""
    deck, position = record.setup.info.table.deck, record.setup.position
    gone = 0 if position is None else sum([cards.mask for cards in (*position.taken, position.out_of_play)])
    voids = [0] * record.setup.info.table.players
    draws = 0
    for number, (before, play) in enumerate(queries.turns(record), 1):
        card, drawn = play.card._mask, before.play.round.piles.draws
        for draw in drawn[draws:]:
            voids[draw.seat] = 0
        draws = len(drawn)
        why: object = None
        if card & gone or play.card not in deck:
            why = "It has been played already, or is not in play."
        elif play.seat == secrets.seat:
            to_come = CardSet(secrets.drawn[sum([draw.seat == play.seat for draw in drawn]) :]).mask
            why = legal.why_not(before, secrets.held & ~to_come & ~gone, play.card)
        elif card & secrets.held:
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
            count = sum([draw.seat == secrets.seat for draw in turn.play.round.piles.draws])
            hand = secrets.held & ~turn.play.played & ~CardSet(secrets.drawn[count:]).mask
            drew_too_many = count > earlier and hand & ~CardSet(secrets.drawn[count - 1 : count]).mask & turn.play.suit
            if drew_too_many or (_must_draw(turn) and not hand & turn.play.suit):
                raise InvalidPosition(
                    f"Play {number}: seat {secrets.seat} draws until it can follow suit, and no more."
                )
            earlier = count


def _counts_agree(known: Knowledge) -> bool:
    record, secrets = known.record, known.secrets
    kitty, piles = seen_kitty(record, secrets), record.play.round.piles
    is_shown = record.score is not None or (piles.kitty_taker == secrets.seat != NOBODY)
    if kitty & ~known.cards or kitty.bit_count() != (record.setup.kitty_size if is_shown else 0):
        return False
    if secrets.seat == NOBODY:
        return True
    drawn = CardSet(secrets.drawn).mask
    first_hand = secrets.dealt & ~exchange.given(secrets.passed).mask
    return (
        secrets.dealt.bit_count() == known.sizes[secrets.seat] == piles.given[secrets.seat] - len(secrets.drawn)
        and not (secrets.dealt | secrets.held) & ~known.cards
        and first_hand + secrets.received + drawn == secrets.held == first_hand | secrets.received | drawn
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
            counts[sender] += plan.count
            if (
                sender == recipient
                and exchange.addressed(plan, secrets.passed, addressee).mask & ~secrets.received_from[sender]
            ):
                return False
    # A seat may pass a banned card only if it holds more of them than it keeps.
    banned = record.setup.rulebook.unpassable.mask & known.cards & ~secrets.dealt
    return (
        [cards.bit_count() for cards in secrets.received_from] == counts
        and secrets.received.bit_count() == given.bit_count()
        and not (secrets.received & banned and banned.bit_count() <= known.sizes[secrets.seat] - plan.total)
    )


def _cards_fit(known: Knowledge) -> bool:
    sizes = known.sizes
    return sum(sizes) == known.cards.bit_count() and any(
        not fill([0] * len(sizes), sizes, case, known.cards) for case in known.cases
    )
