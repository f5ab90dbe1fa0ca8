"""Builds a view, by listing what a seat can see."""

from __future__ import annotations

from hearts._engine import flow, passing, tricks
from hearts._engine.cursor import Cursor
from hearts._engine.hot.masks import NOBODY
from hearts._engine.records import Round
from hearts._engine.sheet import results_of
from hearts._match.view import View
from hearts._model.cards import DECK, NO_CARDS, CardSet, union
from hearts._model.values import PassRequest


def view_of(round_: Round, cursor: Cursor, seat: int | None) -> View:
    start, plan = round_.start, round_.plan
    game, deal, position = start.game, start.deal, start.position
    seats = range(game.players)
    exchanged = cursor.started

    own_pass = None if seat is None else round_.passes[seat]
    request, passed_to, received_from = None, [NO_CARDS] * game.players, [NO_CARDS] * game.players
    if plan is not None:
        recipients = () if seat is None else plan.recipients(seat)
        request = PassRequest(plan.name, plan.kind, plan.total, recipients, game.may_decline and plan.total > 0)
        passed_to = [passing.addressed(plan, own_pass, other) for other in seats]
        for sender, recipient, cards in passing.parcels(plan, round_.passes) if exchanged else ():
            if recipient == seat:
                received_from[sender] |= cards

    kitty, taker = visible_kitty(round_, cursor, seat), cursor.taker
    taken = tricks.taken(cursor, kitty)
    draws = zip(tricks.drawers(cursor, len(deal.stock)), deal.stock, strict=False)
    return View(
        ruleset=game.ruleset,
        seat=seat,
        phase=round_.phase,
        to_act=flow.to_act(round_, cursor),
        dealer=start.info.dealer,
        hand_number=start.info.hand_number,
        hand=flow.hand(round_, cursor, seat),
        # The cursor learns of the pass only at the exchange, so these do not give away a decline.
        hand_sizes=tuple([cursor.hand(other).bit_count() for other in seats]),
        passing=request,
        passed=passing.given(own_pass),
        passed_to=tuple(passed_to),
        received=union(received_from) if round_.mixed is None or seat is None else round_.mixed[seat],
        received_from=tuple(received_from),
        declined=passing.declined_in(round_.passes if exchanged else (own_pass,)),
        choice=round_.choice,
        chosen=round_.answers,
        trick=tricks.open_trick(cursor),
        tricks=tricks.finished_tricks(cursor),
        hearts_broken=tricks.hearts_broken(game, cursor),
        taken=taken,
        points_taken=tuple([game.masks.points(cards.mask) for cards in taken]),
        tricks_won=tricks.tricks_won(cursor, position),
        kitty=kitty,
        kitty_size=len(deal.kitty) if taker == NOBODY else 0,
        kitty_taker=taker if taker >= 0 else None,
        stock_size=len(cursor.stock),
        drawn=tuple([card for drawer, card in draws if drawer == seat]),
        out_of_play=DECK - game.table.deck | (NO_CARDS if position is None else position.out_of_play),
        position=position,
        scores=flow.scores(round_),
        results=results_of(flow.sheet(round_)),
        winners=flow.winners(round_),
    )


def visible_kitty(round_: Round, cursor: Cursor, seat: int | None) -> CardSet:
    return round_.start.kitty if seat == cursor.taker or cursor.played_out else NO_CARDS
