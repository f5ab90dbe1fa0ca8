"""Works out the events of one action, from the record before it and after it."""

from __future__ import annotations

from collections.abc import Iterator
from typing import NamedTuple

from hearts import events
from hearts._base.arguments import wrong_type
from hearts._engine import stages
from hearts._engine.passing import exchange
from hearts._engine.passing.stage import mixed_in
from hearts._engine.play import reading
from hearts._engine.record import FinishedTrick, Record, ScoreRecord
from hearts._engine.secrets import SPECTATOR, Hidden
from hearts._match.view import view_of
from hearts._model.actions import Action, Choose, NextHand, PassAction, Play
from hearts._model.cards import of_mask
from hearts.events import Event


class Step(NamedTuple):
    """One action, or none at a root, as it looks to someone who sees the cards of `seats`."""

    before: Record
    action: Action | None
    after: Record
    hidden: Hidden  # after the action
    seats: tuple[int, ...]

    def events(self) -> tuple[Event, ...]:
        spectator, rules = view_of(self.after, SPECTATOR), self.after.setup.ruleset.rules
        told: list[Event] = []
        for group, public in zip(self._groups(), self._replace(seats=())._groups(), strict=True):
            told += group
            for event in public:
                for rule in rules:
                    for extra in rule.announce(event, spectator):
                        if not isinstance(extra, Event):
                            wrong_type(f"what {type(rule).__name__} announces", "an event", extra)
                        told.append(extra)
        return tuple(told)

    def _groups(self) -> Iterator[list[Event]]:
        """The events, in runs that belong together. The rules have their say after each run."""
        action, setup, trick = self.action, self.after.setup, self.after.play.round.last_trick
        if action is None and (setup.position is not None or stages.actions_made(self.after, self.hidden)):
            return
        if action is None or isinstance(action, NextHand):
            hands = tuple(of_mask(own.dealt) if own.seat in self.seats else None for own in self.hidden.seats)
            yield [events.HandDealt(setup.info.hand_number, setup.info.dealer, hands)]
        elif isinstance(action, Play):
            yield list(self._play(action))
            if trick is not None and trick is not self.before.play.round.last_trick:
                yield list(self._trick(trick))
        elif isinstance(action, Choose):
            choice = stages.current(self.before).choice(self.before)
            assert choice is not None
            yield [events.ChoiceMade(action.seat, choice.code, action.option)]
        else:
            yield from self._pass(action)
        if self.after.score is not None:
            yield from _outcome(self.after.score)

    def _pass(self, action: PassAction) -> Iterator[list[Event]]:
        yield [events.SeatPassed(action.seat, exchange.given(action) if action.seat in self.seats else None)]
        passing = self.after.passing
        if passing.plan is not None and not passing.waiting:
            drawn = [(None, seat, cards) for seat, cards in enumerate(mixed_in(self.after, self.hidden) or ()) if cards]
            transfers = tuple(
                events.Transfer(sender, to, len(cards), cards if sender in self.seats or to in self.seats else None)
                for sender, to, cards in (*exchange.parcels(passing.plan, self.hidden.seats), *drawn)
            )
            yield [events.CardsExchanged(transfers, passing.declined)]

    def _play(self, action: Play) -> Iterator[Event]:
        yield events.CardPlayed(action.seat, action.card)
        if reading.hearts_broken(self.after) and not reading.hearts_broken(self.before):
            yield events.HeartsBroken(action.seat, action.card)

    def _trick(self, trick: FinishedTrick) -> Iterator[Event]:
        before, after = self.before.play.round.piles, self.after.play.round.piles
        yield events.TrickWon(trick.winner, reading.as_trick(trick), self.after.setup.terms.points(trick.cards))
        if after.kitty_taker != before.kitty_taker:
            is_seen = after.kitty_taker in self.seats or self.after.score is not None
            yield events.KittyTaken(after.kitty_taker, of_mask(self.hidden.kitty) if is_seen else None)
        for number in range(len(before.draws), len(after.draws)):
            seat = after.draws[number].seat
            yield events.CardDrawn(seat, self.hidden.stock[number] if seat in self.seats else None)


def _outcome(score: ScoreRecord) -> Iterator[list[Event]]:
    if score.sheet is None:
        return
    result = score.sheet.result
    yield [events.HandScored(result)]
    for seat, (total, change) in enumerate(zip(result.totals, result.resets, strict=True)):
        if change:
            yield [events.ScoreReset(seat, total - change, total)]
    if score.winners:
        yield [events.MatchOver(score.winners, score.totals)]
