"""The seats play in turn, until the last trick."""

from __future__ import annotations

from collections.abc import Sequence

from hearts._base.errors import InvalidPosition
from hearts._engine.burying.stage import pick_up
from hearts._engine.play import legal, queries, shortcuts, tricks
from hearts._engine.play.opening import first_leader
from hearts._engine.record import NOBODY, Piles, PlayRecord, Record, Setup
from hearts._engine.secrets import Hidden, Secrets, hand_of, with_seats
from hearts._engine.stage import PublicFacts, Stage
from hearts._model.actions import Action, Bury, Claim, Play
from hearts._model.cards import Card, of_mask
from hearts._model.values import Phase
from hearts._rulesets.violation import Violation


class Playing(Stage):
    """Waits for a card, or a claim, from the seat whose turn it is."""

    def phase(self, record: Record) -> Phase:
        return Phase.PLAYING

    def to_act(self, record: Record) -> tuple[int, ...]:
        return (record.play.turn,)

    def cards(self, record: Record, secrets: Secrets) -> int:
        return legal.playable(record, secrets.seat, hand_of(record, secrets))

    def actions(self, record: Record, seats: Sequence[Secrets]) -> Sequence[Action]:
        plays = legal.as_plays(record.play.turn, self.cards(record, seats[0]))
        if record.setup.compiled.may_claim and shortcuts.why_not_claim(record, seats[0]) is None:
            return (*plays, Claim(record.play.turn))
        return plays

    def why_not(self, record: Record, secrets: Secrets, action: Action) -> Violation | None:
        if isinstance(action, Play):
            return self.why_not_card(record, secrets, action.card)
        return shortcuts.why_not_claim(record, secrets)

    def why_not_card(self, record: Record, secrets: Secrets, card: Card) -> Violation | None:
        return legal.why_not(record, hand_of(record, secrets), card)

    def begin(self, record: Record, hidden: Hidden) -> tuple[Record, Hidden]:
        position, hands = record.setup.position, [secrets.held for secrets in hidden.seats]
        leader = first_leader(record.setup, hands) if position is None else position.leader
        return record.with_play(tricks.before_first_lead(record.setup, leader)), hidden

    def apply(self, record: Record, hidden: Hidden, action: Action) -> tuple[Record, Hidden]:
        """Only a claim comes here, as plays go to `make_play`. It is not recorded: the plays that follow it are."""
        assert isinstance(action, Claim)
        return record, hidden

    def is_finished(self, record: Record) -> bool:
        return record.play.turn == NOBODY and not record.play.round.piles.must_bury

    def actions_made(self, record: Record, hidden: Hidden) -> list[Action]:
        made: list[Action] = list(queries.plays(record))
        piles = record.play.round.piles
        if piles.has_buried:
            earlier = [play for before, play in queries.turns(record) if not before.play.round.piles.has_buried]
            made.insert(len(earlier), Bury(piles.kitty_taker, of_mask(hidden.kitty)))
        return made

    def rebuild(self, record: Record, facts: PublicFacts) -> Record:
        position = record.setup.position
        leader = facts.leader if position is None else position.leader
        if leader is None:
            raise InvalidPosition("trick: the play has begun, but nobody led.")
        so_far = tricks.before_first_lead(record.setup, leader)
        for number, card in enumerate(facts.cards, 1):
            if so_far.turn == NOBODY:
                raise InvalidPosition(f"Play {number}: {card} cannot have been played, as the hand was over.")
            if card._mask & so_far.played:
                raise InvalidPosition(f"Play {number}: {card} has been played already.")
            so_far = tricks.after(record.setup, so_far, legal.PLAYS[so_far.turn][card.index])
            if so_far.round.piles.must_bury and (number < len(facts.cards) or facts.phase is not Phase.BURYING):
                so_far = tricks.after_burial(so_far)
            for _ in range(facts.draws[number] if number < len(facts.draws) else 0):
                if not (record.setup.compiled.draws_to_follow and so_far.suit and so_far.round.piles.stock_size):
                    raise InvalidPosition(f"draws: no more can have been drawn after play {number}.")
                so_far = tricks.with_draw(record.setup, so_far)
        return record.with_play(so_far)


def make_play(record: Record, hidden: Hidden, play: Play) -> tuple[Record, Hidden]:
    """Add a legal play to the record, and give the seats any cards that they then draw or take from the kitty."""
    setup, before = record.setup, record.play
    after = tricks.after(setup, before, play)
    if setup.compiled.draws_to_follow:
        after = _drawing_to_follow(setup, after, hidden)
    piles = after.round.piles
    if piles is not before.round.piles:
        hidden = with_seats(hidden, hand_out(hidden.seats, hidden.kitty, hidden.stock, piles))
        if piles.must_bury:
            hidden = pick_up(hidden, piles.kitty_taker)
    return Record(setup, record.stage, record.passing, record.declaring, after, None), hidden


def _drawing_to_follow(setup: Setup, so_far: PlayRecord, hidden: Hidden) -> PlayRecord:
    """The seat whose turn has come draws until it has a card of the suit led, or the stock is empty."""
    if so_far.suit:
        hand = hidden.seats[so_far.turn].held & ~so_far.played
        while so_far.round.piles.stock_size and not hand & so_far.suit:
            hand |= hidden.stock[len(so_far.round.piles.draws)]._mask
            so_far = tricks.with_draw(setup, so_far)
    return so_far


def hand_out(seats: Sequence[Secrets], kitty: int, stock: Sequence[Card], piles: Piles) -> list[Secrets]:
    """Give each seat the face-down cards that the record says it has had, and that it has not got yet."""
    after = list(seats)
    for number in range(sum([len(secrets.drawn) for secrets in seats]), len(piles.draws)):
        secrets, card = after[piles.draws[number].seat], stock[number]
        after[secrets.seat] = secrets._replace(held=secrets.held | card._mask, drawn=(*secrets.drawn, card))
    if piles.kitty_taker != NOBODY:
        after[piles.kitty_taker] = after[piles.kitty_taker]._replace(kitty=kitty)
    return after
