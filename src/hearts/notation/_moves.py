"""Makes a hand's moves under the rules, and checks what the text says came of them."""

from __future__ import annotations

import re

from hearts._base.errors import ParseError
from hearts._base.words import as_named, counted, listed, quoted
from hearts._engine.passing.stage import mixed_in
from hearts._match.saving import one_step
from hearts._match.state import State, parts
from hearts._model.actions import Action, Bury, Choose, Claim, Decline, Expose, Play
from hearts._model.cards import Card, CardSet, union
from hearts._model.values import Phase
from hearts.notation._errors import LineError, errors_on_line
from hearts.notation._lines import Line
from hearts.notation._passes import pass_in, split_in
from hearts.notation._seats import Seats
from hearts.notation._sections import MOVES, Section
from hearts.notation._spelling import cards_as_text, cards_in, is_cards, numbers_as_text, seats_as_text, split, text_in
from hearts.notation._writing import result_of


def after_moves(state: State, section: Section, seats: Seats) -> State:
    """The state after every move in `section`, from the hand's first `state`."""
    replay = _Replay(state, seats, section.one("start"))
    for line in section.lines:
        if line.kind in MOVES:
            with errors_on_line(line.number):
                replay.follow(line)
                # A mix that the text does not give would be shuffled at random, so refuse it here.
                if line.kind == "passes" and (mixed := mixed_in(*parts(replay.state))):
                    _check_mix(replay.state, mixed, section, seats)
    for seat, line in section.by_seat("gets", seats).items():
        received = replay.state.view(seat).received
        if received != section.cards("gets", seats)[seat]:
            raise LineError(line.number, f"P{seat} gets {cards_as_text(received)}, not {quoted(line.text)}.")
    return replay.state


def _check_mix(state: State, mixed: tuple[CardSet, ...], section: Section, seats: Seats) -> None:
    if mixed != section.cards("gets", seats):
        lines, pile, how = section.all("gets"), union(mixed), "Share it out evenly"
        if state.ruleset.table.kitty_in_mix:
            pile, how = pile | state.kitty, "Give each seat as many as it passed"
        reason = f"The mix is {pile}. {how}, with a line such as 'P0 gets QS 2D 3D' for each seat."
        raise LineError(lines[0].number, reason) if lines else ParseError(reason)


def check_row(line: Line | None, numbers: tuple[int, ...], seats: Seats) -> None:
    """Check that `line`, if there is one, gives these numbers."""
    if line is not None:
        with errors_on_line(line.number):
            if (stated := seats.numbers(line.text)) != numbers:
                right, wrong = numbers_as_text(numbers), numbers_as_text(stated)
                raise ParseError(f"{line.kind.capitalize()} should be {right}, not {wrong}.")


def waiting_for(state: State) -> str:
    """A sentence for an error, on what must happen next."""
    who = listed(f"P{seat}" for seat in state.to_act)
    if (choice := state.choice) is not None:
        return f"{who} has yet to choose {listed(choice.options, 'or')}, as in '{who} chooses {choice.options[0]}'."
    return {
        Phase.PASSING: f"{who} must pass first. The hand's number sets its pass, and this is hand {state.hand_number}.",
        Phase.EXPOSING: f"{who} must first expose cards, or else 'nothing'.",
        Phase.BURYING: f"{who} took the kitty, and must first bury as many cards, as in '{who} buries 2C 3D'.",
        Phase.PLAYING: f"{who} is to play to trick {len(state.tricks) + 1}.",
        Phase.HAND_OVER: f"Hand {state.hand_number} is over.",
        Phase.GAME_OVER: "The match is over.",
    }[state.phase]


class _Replay:
    """Applies a hand's lines to `state`, one at a time."""

    def __init__(self, state: State, seats: Seats, start: Line | None) -> None:
        self.state, self.seats = state, seats
        #: False before a Start line, whose moves lead up to the state's history and are not part of it.
        self.in_history = start is None
        #: The number of the latest line that played a card.
        self.trick_line = 0

    def follow(self, line: Line) -> None:
        if line.kind == "start":
            if line.text:
                raise ParseError("Start stands alone on its line.")
            self.in_history = True
        elif line.kind == "trick":
            self._play(line)
        elif line.kind == "plays":
            self._play_one(line)
        elif line.kind == "wins":
            self._check_winner(line.who, line.ordinal or len(self.state.tricks) + bool(self.state.trick))
        elif line.kind in ("score", "totals", "winners"):
            self._check(line)
        elif line.kind != "gets":
            self._apply(self._action(line, self.seats.one(line.who)))

    def _apply(self, action: Action) -> None:
        if violation := self.state.why_not(action):
            said = re.sub(r"\bseat (?=[0-9])", "P", str(action))
            advice = f" {waiting_for(self.state)}" if violation.code in ("wrong_phase", "not_your_turn") else ""
            raise ParseError(f'{said}, which the rules refuse: "{violation}"{advice}')
        if isinstance(action, Claim) and not self.in_history:
            raise ParseError("Before Start, give the plays that followed a claim, and not the claim.")
        self.state = self.state.apply(action) if self.in_history else one_step(self.state, action)

    def _cards(self, text: str) -> tuple[Card, ...]:
        return cards_in(text, self.seats.deck)

    def _play_one(self, line: Line) -> None:
        cards = self._cards(line.text)
        if len(cards) != 1:
            raise ParseError("A seat plays one card. A whole trick starts with its number, as in '1. P0: 2C 5C KC AC'.")
        self._apply(Play(self.seats.one(line.who), cards[0]))
        self.trick_line = line.number

    def _play(self, line: Line) -> None:
        # An arrow may point to the winner, as in "2C 8C TC 7C -> P0".
        *played_part, last = split("->", line.text)
        winner = last if played_part and last in self.seats and not (last and is_cards(last)) else None
        before, cards = self.state, self._cards(line.text if winner is None else " -> ".join(played_part))
        try:
            self._play_cards(line, cards)
        except ParseError:
            # A trick may go on over two lines. If this line fails and looks like a new trick, the fault is that the
            # trick before it is short of a card.
            number, played = len(before.tricks) + 1, len(before.trick)
            is_another = line.ordinal > number if line.ordinal else played + len(cards) > self.seats.players
            if played and is_another:
                reason = f"Trick {number} has only {counted(played, 'card')}, with none for P{before.to_act[0]}"
                raise LineError(self.trick_line, f"{reason}, but line {line.number} begins another trick.") from None
            raise
        self.trick_line = line.number
        if winner is not None:
            self._check_winner(winner, len(before.tricks) + 1)

    def _play_cards(self, line: Line, cards: tuple[Card, ...]) -> None:
        state = self.state
        number, total = len(state.tricks) + 1, len(state.trick) + len(cards)
        playing = {*state.trick.seats, *(seat for seat, hand in enumerate(state.hands) if hand)}
        if state.phase is not Phase.PLAYING:
            raise ParseError(f"No card can be played now. {waiting_for(state)}")
        if line.ordinal not in (None, number) or (line.who and self.seats.one(line.who) != state.to_act[0]):
            stated = f"{line.who} in " * bool(line.who) + f"trick {line.ordinal or number}"
            raise ParseError(f"{waiting_for(state)[:-1]}, but this line has {stated}.")
        for count, card in enumerate(cards):
            if count and not self.state.trick:
                raise ParseError(f"Trick {number} is over before {card}. Give each trick a line of its own.")
            seat = self.state.to_act[0]
            holder = next((other for other in playing if card in self.state.hands[other]), seat)
            if total % len(playing) and holder != seat and holder not in self.state.trick.seats:
                reason = f"Trick {number} has only {counted(total, 'card')}, and P{seat}'s seems to be missing"
                raise ParseError(f"{reason}: {card} is P{holder}'s.")
            self._apply(Play(seat, card))

    def _action(self, line: Line, seat: int) -> Action:
        choice, text = self.state.choice, line.text
        if line.kind == "chooses" or (line.kind == "passes" and not text and choice is not None):
            return Choose(seat, self._option(text if line.kind == "chooses" else "pass"))
        if line.kind == "passes":
            return self._pass(seat, text)
        if line.kind == "exposes":
            return Expose(seat, self._cards(text))
        if line.kind == "buries":
            return Bury(seat, self._cards(text))
        if text.lower() not in ("", "the rest" if line.kind == "claims" else "to pass"):
            raise ParseError(f"Nothing follows {line.kind!r}, but here {quoted(text)} does.")
        return Claim(seat) if line.kind == "claims" else Decline(seat)

    def _option(self, text: str) -> str:
        """The option that `text` names: as it is spelled, or else as a seat, or as a split pass in words."""
        options = () if self.state.choice is None else self.state.choice.options
        option = as_named(text_in(text), options)
        if option in options:
            return option
        other = f"seat {self.seats.one(text)}" if text in self.seats else split_in(text)
        return other if other in options else option

    def _pass(self, seat: int, text: str) -> Action:
        request = self.state.view(seat).passing
        if request is None or self.state.phase is not Phase.PASSING:
            raise ParseError(f"No cards can be passed now. {waiting_for(self.state)}")
        return pass_in(text, seat, request, self.state.hand_number, self.seats)

    def _check_winner(self, who: str, number: int) -> None:
        """Check a statement that `who` took the trick with this number."""
        seat, tricks = self.seats.one(who), self.state.tricks
        if not 1 <= number <= len(tricks):
            raise ParseError(f"Trick {max(number, 1)} is not over. {waiting_for(self.state)}")
        if (winner := tricks[number - 1].winner) != seat:
            raise ParseError(f"Trick {number} is won by {'nobody' if winner is None else f'P{winner}'}, not P{seat}.")

    def _check(self, line: Line) -> None:
        state, result = self.state, result_of(self.state)
        if result is None:
            raise ParseError(f"The hand has no score yet. {waiting_for(state)}")
        if line.kind != "winners":
            check_row(line, result.points if line.kind == "score" else result.totals, self.seats)
        elif not state.is_over:
            raise ParseError("The match is not over, so it has no winners.")
        elif sorted(self.seats.several(line.text)) != sorted(state.winners):
            raise ParseError(f"Winners should be {seats_as_text(state.winners)}, not {quoted(line.text)}.")
