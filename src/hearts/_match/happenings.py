"""Works out the events of one action, from the hand before it and after it."""

from __future__ import annotations

from collections.abc import Iterator
from typing import NamedTuple

from hearts import events
from hearts._base.arguments import wrong_type
from hearts._engine import flow, passing, tricks
from hearts._engine.cursor import Cursor
from hearts._engine.records import Outcome, Round
from hearts._match.shown import view_of, visible_kitty
from hearts._model.actions import Action, Choose, NextHand, PassAction, Play
from hearts.events import Event


def narrate(
    old_round: Round,
    old_cursor: Cursor,
    action: Action | None,
    round_: Round,
    cursor: Cursor,
    seats: tuple[int, ...],
) -> tuple[Event, ...]:
    """The events as they look to someone who sees the cards of `seats`."""
    step = _Step(old_round, old_cursor, action, round_, cursor, seats)
    spectator = view_of(round_, cursor, None)
    told: list[Event] = []
    for group, public in zip(step.groups(), step._replace(seats=()).groups(), strict=True):
        told += group
        for event in public:
            for rule in spectator.ruleset:
                for extra in rule.announce(event, spectator):
                    if not isinstance(extra, Event):
                        wrong_type(f"what {type(rule).__name__} announces", "an event", extra)
                    told.append(extra)
    return tuple(told)


class _Step(NamedTuple):
    old_round: Round
    old_cursor: Cursor
    action: Action | None
    round: Round
    cursor: Cursor
    seats: tuple[int, ...]

    def groups(self) -> Iterator[list[Event]]:
        """The events, in runs that belong together. The rules have their say after each run."""
        action, start = self.action, self.round.start
        if action is None and (start.position is not None or flow.actions_so_far(self.round, self.cursor)):
            return
        if action is None or isinstance(action, NextHand):
            hands = tuple(hand if seat in self.seats else None for seat, hand in enumerate(start.deal.hands))
            yield [events.HandDealt(start.info.hand_number, start.info.dealer, hands)]
        elif isinstance(action, Play):
            yield list(self._play(action))
            if not self.cursor.led:
                yield list(self._trick())
        elif isinstance(action, Choose):
            assert self.old_round.choice is not None
            yield [events.ChoiceMade(action.seat, self.old_round.choice.code, action.option)]
        else:
            yield from self._pass(action)
        if self.round.outcome is not None:
            yield from self._outcome(self.round.outcome)

    def _pass(self, action: PassAction) -> Iterator[list[Event]]:
        yield [events.SeatPassed(action.seat, passing.given(action) if action.seat in self.seats else None)]
        plan, passes = self.round.plan, self.round.passes
        if plan is not None and self.cursor.started:
            drawn = [(None, seat, cards) for seat, cards in enumerate(self.round.mixed or ()) if cards]
            transfers = tuple(
                events.Transfer(sender, to, len(cards), cards if sender in self.seats or to in self.seats else None)
                for sender, to, cards in (*passing.parcels(plan, passes), *drawn)
            )
            yield [events.CardsExchanged(transfers, passing.declined_in(passes))]

    def _play(self, action: Play) -> Iterator[Event]:
        game = self.round.start.game
        yield events.CardPlayed(action.seat, action.card)
        if tricks.hearts_broken(game, self.cursor) and not tricks.hearts_broken(game, self.old_cursor):
            yield events.HeartsBroken(action.seat, action.card)

    def _trick(self) -> Iterator[Event]:
        cursor, start = self.cursor, self.round.start
        trick = tricks.finished_tricks(cursor)[-1]
        yield events.TrickWon(cursor.board.leader, trick, start.game.table.points(trick.cards))
        if cursor.taker != self.old_cursor.taker:
            kitty = visible_kitty(self.round, cursor, cursor.taker if cursor.taker in self.seats else None)
            yield events.KittyTaken(cursor.taker, kitty or None)
        stock = start.deal.stock
        draws = list(zip(tricks.drawers(cursor, len(stock)), stock, strict=False))
        for seat, card in draws[len(stock) - len(self.old_cursor.stock) :]:
            yield events.CardDrawn(seat, card if seat in self.seats else None)

    def _outcome(self, outcome: Outcome) -> Iterator[list[Event]]:
        result = outcome.sheet.result
        yield [events.HandScored(result)]
        for seat, (total, change) in enumerate(zip(result.totals, result.resets, strict=True)):
            if change:
                yield [events.ScoreReset(seat, total - change, total)]
        if outcome.winners:
            yield [events.MatchOver(outcome.winners, outcome.totals)]
