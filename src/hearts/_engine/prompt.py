"""What one seat may do, and why not anything else."""

from __future__ import annotations

import enum
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from hearts._base.arguments import wrong_type
from hearts._base.words import counted, listed
from hearts._engine import flow, passing
from hearts._engine.cursor import Cursor
from hearts._engine.game import Game
from hearts._engine.hot.listing import list_plays
from hearts._engine.pass_options import PassOptions, SeatOptions
from hearts._engine.records import Round
from hearts._model.actions import Action, Choose, Decline, NextHand, Pass, Play, Scatter
from hearts._model.cards import NO_CARDS, Card, CardSet, of_mask
from hearts._model.values import Choice, Phase
from hearts._rulesets.violation import Violation
from hearts.protocols import PassPlan

_MATCH_OVER = Violation("match_over", "The match is over.")
_NOT_YOUR_TURN = Violation("not_your_turn", "It is not your turn.")
_ALREADY_PASSED = Violation("already_passed", "You have already settled your pass for this hand.")
# It names no card, because whoever holds the card, the seat cannot see it.
_NOT_HELD = Violation("card_not_held", "You do not hold that card.")
_NOT_ALL_HELD = Violation("card_not_held", "You can only pass cards that you hold.")
_WAITING_FOR = {
    Phase.PASSING: "Cards are being passed.",
    Phase.PLAYING: "The hand is being played.",
    Phase.CHOOSING: "A choice has to be made first.",
    Phase.HAND_OVER: "The hand is over.",
}


class Anyone(enum.Enum):
    """Stands for a seat that was not given, since None is a spectator."""

    ANYONE = "anyone"

    def __repr__(self) -> str:
        return "..."


class Prompt(NamedTuple):
    """The facts that decide one seat's actions. States and views both rule through it, so they agree.

    It reads no other seat's cards, so its answers cannot depend on them.
    """

    game: Game
    phase: Phase
    to_act: tuple[int, ...]
    seat: int | None
    hand: CardSet
    plan: PassPlan | None
    choice: Choice | None
    cursor: Cursor

    def cards(self) -> CardSet:
        if self.seat not in self.to_act or self.phase is Phase.CHOOSING:
            return NO_CARDS
        if self.phase is Phase.PLAYING:
            return of_mask(self.cursor.narrow(self.hand.mask))
        return self.pass_options().cards

    def pass_options(self) -> SeatOptions:
        assert self.seat is not None
        assert self.plan is not None
        cards = passing.passable(self.game, self.plan, self.hand)
        return SeatOptions(self.seat, cards, self.plan, self.game.may_decline)

    def actions(self) -> Sequence[Action]:
        seat = self.seat
        if seat is not None and self.phase is Phase.HAND_OVER:
            return (NextHand(),)
        if seat is None or seat not in self.to_act:
            return ()
        if self.choice is not None:
            return tuple(Choose(seat, option) for option in self.choice.options)
        if self.phase is Phase.PLAYING:
            return list_plays(seat, self.cards().mask)
        return PassOptions([self.pass_options()])

    def why_not(self, action: Action) -> Violation | None:
        if self.phase is Phase.GAME_OVER:
            return _MATCH_OVER
        if isinstance(action, NextHand):
            return self._unless_phase(Phase.HAND_OVER, "start the next hand")
        if not 0 <= action.seat < self.game.players:
            return Violation("no_such_seat", f"There is no seat {action.seat}.", {"seat": action.seat})
        if isinstance(action, Play):
            return self._unless_turn(Phase.PLAYING, "play a card") or self._why_not_play(action.card)
        if isinstance(action, Choose):
            return self._unless_turn(Phase.CHOOSING, "make a choice") or self._why_not_choose(action.option)
        if isinstance(action, Decline):
            return self._unless_turn(Phase.PASSING, "decline a pass") or self._why_not_decline()
        return self._unless_turn(Phase.PASSING, "pass") or self._why_not_pass(action)

    def reasons(self) -> Iterator[tuple[Card, Violation]]:
        """Each card of the hand that is not among `cards`, with the reason."""
        reason: Violation | None
        for card in self.hand - self.cards():
            if self.phase is Phase.PASSING:
                reason = self._unless_turn(Phase.PASSING, "pass") or self._pass_ban(card)
            else:
                reason = self._unless_turn(Phase.PLAYING, "play a card") or self._why_not_play(card)
            assert reason is not None
            yield card, reason

    def _unless_phase(self, phase: Phase, deed: str) -> Violation | None:
        if self.phase is phase:
            return None
        message = f"You cannot {deed} now. {_WAITING_FOR[self.phase]}"
        return Violation("wrong_phase", message, {"phase": self.phase.value})

    def _unless_turn(self, phase: Phase, deed: str) -> Violation | None:
        if self.phase is phase and self.seat not in self.to_act:
            return _ALREADY_PASSED if phase is Phase.PASSING else _NOT_YOUR_TURN
        return self._unless_phase(phase, deed)

    def _why_not_play(self, card: Card) -> Violation | None:
        if card not in self.hand:
            return _NOT_HELD
        cuts: list[tuple[object, int]] = []
        self.cursor.narrow(self.hand.mask, cuts)
        for reason, cards in cuts:
            if card in of_mask(cards):
                if isinstance(reason, Violation):
                    return reason
                suit = str(min(of_mask(self.cursor.led)).suit)
                return Violation("must_follow_suit", f"You must follow {suit}.", {"suit": suit})
        return None

    def _why_not_choose(self, option: str) -> Violation | None:
        assert self.choice is not None
        if option in self.choice.options:
            return None
        return Violation("no_such_option", f"You must choose {listed(map(repr, self.choice.options), 'or')}.")

    def _why_not_decline(self) -> Violation | None:
        return None if self.game.may_decline else Violation("must_pass", "You cannot decline the pass.")

    def _why_not_pass(self, action: Pass | Scatter) -> Violation | None:
        options = self.pass_options()
        plan, count = options.plan, options.plan.count
        parcels = list(action.parcels.values()) if isinstance(action, Scatter) else [action.cards]
        wanted = f"You must pass {counted(count, 'card')}"
        if plan.kind == "scatter":
            recipients = sorted(plan.recipients(action.seat))
            wanted += f" to {'seat' if len(recipients) == 1 else 'each of seats'} {listed(recipients)}."
            if not isinstance(action, Scatter):
                return Violation("must_scatter", wanted, {"count": count})
            if list(action.parcels) != recipients:
                return Violation("wrong_recipients", wanted, {"count": count})
        elif isinstance(action, Scatter):
            return Violation("cannot_scatter", "You do not choose where your cards go in this pass.")
        else:
            wanted += "."
        if any(len(cards) != count for cards in parcels):
            return Violation("wrong_pass_count", wanted, {"count": count})
        if len(action.cards) != plan.total:
            return Violation("card_repeated", "You cannot pass the same card twice.")
        if not action.cards <= self.hand:
            return _NOT_ALL_HELD
        return next((self._pass_ban(card) for card in action.cards - options.cards), None)

    def _pass_ban(self, card: Card) -> Violation:
        rule, ban = next((rule, ban) for rule, ban in self.game.pass_bans if card in ban.banned)
        return Violation(ban.code, ban.message, {"card": str(card)}, rule)


def prompt_for(round_: Round, cursor: Cursor, seat: int | None) -> Prompt:
    hand = flow.hand(round_, cursor, seat)
    to_act = flow.to_act(round_, cursor)
    return Prompt(round_.start.game, round_.phase, to_act, seat, hand, round_.plan, round_.choice, cursor)


def all_actions(round_: Round, cursor: Cursor) -> Sequence[Action]:
    seats = flow.to_act(round_, cursor)
    if round_.phase is Phase.PASSING:
        return PassOptions([prompt_for(round_, cursor, seat).pass_options() for seat in seats])
    return prompt_for(round_, cursor, seats[0] if seats else 0).actions()


def seat_of(action: object) -> int | None:
    """The seat that an action names. Anything but an action is a `TypeError`."""
    if not isinstance(action, Action):
        wrong_type("action", "a Play, Pass, Scatter, Decline, Choose or NextHand", action)
    return None if isinstance(action, NextHand) else action.seat


def why_not(round_: Round, cursor: Cursor, action: Action) -> Violation | None:
    seat = seat_of(action)
    return prompt_for(round_, cursor, seat if seat in range(len(round_.passes)) else None).why_not(action)
