"""Works out the events of one action, from the record before it and after it."""

from __future__ import annotations

from collections.abc import Iterator
from typing import NamedTuple

from hearts import events
from hearts._base.arguments import wrong_type
from hearts._engine import stages
from hearts._engine.passing import exchange
from hearts._engine.passing.stage import mixed_in
from hearts._engine.play import queries, tricks
from hearts._engine.record import NOBODY, FinishedTrick, Record, ScoreRecord
from hearts._engine.secrets import SPECTATOR, Hidden
from hearts._match.view import view_of
from hearts._model.actions import Action, Bury, Choose, Claim, Expose, NextHand, PassAction, Play
from hearts._model.cards import of_mask
from hearts._rulesets.rule_answers import list_from
from hearts.events import Event


def events_of(step: Step, hidden_before: Hidden) -> tuple[Event, ...]:
    """What an action caused, with whatever the rules announce after each group of events."""
    spectator, rules = view_of(step.after, SPECTATOR), step.after.setup.compiled.announcing
    found: list[Event] = []
    for each in _single_steps(step, hidden_before):
        for group, public in zip(each.groups(), each._replace(seats=()).groups(), strict=True):
            found += group
            for event in public:
                for rule in rules:
                    for extra in list_from(rule, "announce", rule.announce(event, spectator)):
                        if not isinstance(extra, Event):
                            wrong_type(f"what {type(rule).__name__} announces", "an event", extra)
                        found.append(extra)
    return tuple(found)


def _single_steps(step: Step, hidden: Hidden) -> Iterator[Step]:
    """The step itself or, where it may have ended the play early, a step for each action that followed."""
    if not (step.after.score and step.before.setup.compiled.has_shortcuts and isinstance(step.action, Play | Claim)):
        yield step
        return
    action: Action = step.action
    record, is_asked = step.before, True
    while True:
        after, hidden = stages.apply(record, hidden, action, alone=True)
        yield Step(record, action, after, hidden, step.seats, ends_play=is_asked and after.score is None)
        if after.score is not None:
            return
        record, action, is_asked = after, stages.first_legal_action(after, hidden), False


class Step(NamedTuple):
    """One action with the record before and after it, for someone who may see the cards of `seats`.

    The first state of a history has no action, and its events are the deal.
    """

    before: Record
    action: Action | None
    after: Record
    hidden: Hidden  # after the action
    seats: tuple[int, ...]
    ends_play: bool = False  # whether the rest is now played out unasked

    def groups(self) -> Iterator[list[Event]]:
        """The events in groups. A rule's announcements come after a whole group, never inside one."""
        action, setup, trick = self.action, self.after.setup, self.after.play.round.last_trick
        if action is None and (setup.position is not None or stages.actions_made(self.after, self.hidden)):
            return
        if action is None or isinstance(action, NextHand):
            hands = tuple(of_mask(own.dealt) if own.seat in self.seats else None for own in self.hidden.seats)
            yield [events.HandDealt(setup.info.hand_number, setup.info.dealer, hands)]
        elif isinstance(action, Play):
            yield list(self._play(action))
            is_finished = trick is not self.before.play.round.last_trick
            yield [*(self._trick(trick) if trick is not None and is_finished else ()), *self._draws()]
        elif isinstance(action, Expose):
            yield from self._expose(action)
        elif isinstance(action, Bury):
            yield [events.CardsBuried(action.seat, action.cards if action.seat in self.seats else None)]
        elif isinstance(action, Choose):
            choice = stages.current(self.before).choice(self.before)
            assert choice is not None
            yield [events.ChoiceMade(action.seat, choice.code, action.option)]
        elif not isinstance(action, Claim):
            yield from self._pass(action)
        if self.ends_play:
            yield [events.RestPlayedOut(action.seat if isinstance(action, Claim) else None)]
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
        if queries.hearts_broken(self.after) and not queries.hearts_broken(self.before):
            yield events.HeartsBroken(action.seat, action.card)

    def _expose(self, action: Expose) -> Iterator[list[Event]]:
        is_secret = self.before.setup.rulebook.exposes_in_secret
        yield [events.CardsExposed(action.seat, None if is_secret and action.seat not in self.seats else action.cards)]
        if is_secret and self.before.declaring.waiting == (action.seat,):
            yield [events.ExposuresShown(tuple(map(of_mask, self.after.declaring.exposed)))]

    def _trick(self, trick: FinishedTrick) -> Iterator[Event]:
        after, points = self.after, self.after.setup.compiled.points
        if trick.winner == NOBODY:
            yield events.TrickCarried(queries.as_trick(trick), points(trick.cards))
        else:
            yield events.TrickWon(trick.winner, queries.as_trick(trick), points(trick.cards))
        waiting = tricks.carried(trick if trick.winner == NOBODY else trick.before)
        if waiting and not queries.carried(after):
            yield events.CardsCaptured(tricks.last_captor(trick), of_mask(waiting), points(waiting))
        taker = after.play.round.piles.kitty_taker
        if taker != self.before.play.round.piles.kitty_taker:
            is_seen = taker in self.seats or after.score is not None
            kitty = self.hidden.seats[taker].picked_up or self.hidden.kitty
            yield events.KittyTaken(taker, of_mask(kitty) if is_seen else None)
        if left := queries.left_over(after, self.hidden.kitty):
            yield events.CardsCaptured(queries.taker_of_left_over(after), of_mask(left), points(left))

    def _draws(self) -> Iterator[Event]:
        draws = self.after.play.round.piles.draws
        for number in range(len(self.before.play.round.piles.draws), len(draws)):
            seat = draws[number].seat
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
