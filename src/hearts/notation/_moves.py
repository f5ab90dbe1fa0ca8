"""Makes a hand's moves under the rules, and checks what the text says came of them."""

from __future__ import annotations

import re
from collections.abc import Iterator

from hearts._base.errors import ParseError
from hearts._base.words import as_named, counted, listed, quoted
from hearts._engine.passing.stage import mixed_in
from hearts._match.saving import one_step
from hearts._match.state import State, parts
from hearts._model.actions import Action, Choose, Claim, Decline, Expose, Pass, Play, Scatter
from hearts._model.cards import Card, CardSet, union
from hearts._model.values import Phase
from hearts.notation._lines import Fault, Line, at
from hearts.notation._sections import MOVES, Section
from hearts.notation._words import Seats, cards_in, in_turn, row, seats_as_text, split, text_in
from hearts.notation._writing import result_of

_TO = "(?:^| )(?:to|->) "
_AND = "[,;] ?(?:and )?| and "


def after_moves(state: State, section: Section, seats: Seats) -> State:
    table = _Table(state, seats, section.one("start"))
    for line in section.lines:
        if line.kind in MOVES:
            with at(line.number):
                table.follow(line)
                # Otherwise chance would decide the mix, and the next lines would be right only by luck.
                if line.kind == "passes" and (mixed := mixed_in(*parts(table.state))):
                    _check_mix(mixed, section, seats)
    for seat, line in section.by_seat("gets", seats).items():
        received = table.state.view(seat).received
        if received != section.cards("gets", seats)[seat]:
            raise Fault(line.number, f"P{seat} gets {in_turn(received)}, not {quoted(line.text)}.")
    return table.state


def _check_mix(mixed: tuple[CardSet, ...], section: Section, seats: Seats) -> None:
    if mixed != section.cards("gets", seats):
        lines, pile = section.all("gets"), union(mixed)
        reason = f"The mix is {pile}. Share it out evenly, with a line such as 'P0 gets QS 2D 3D' for each seat."
        raise Fault(lines[0].number, reason) if lines else ParseError(reason)


def check_row(line: Line | None, numbers: tuple[int, ...], seats: Seats) -> None:
    if line is not None:
        with at(line.number):
            if (stated := seats.numbers(line.text)) != numbers:
                raise ParseError(f"{line.kind.capitalize()} should be {row(numbers)}, not {row(stated)}.")


def waiting_for(state: State) -> str:
    who = listed(f"P{seat}" for seat in state.to_act)
    if (choice := state.choice) is not None:
        return f"{who} has yet to choose {listed(choice.options, 'or')}, as in '{who} chooses {choice.options[0]}'."
    return {
        Phase.PASSING: f"{who} must pass first. The hand's number sets its pass, and this is hand {state.hand_number}.",
        Phase.EXPOSING: f"{who} must first expose cards, or else 'nothing'.",
        Phase.PLAYING: f"{who} is to play to trick {len(state.tricks) + 1}.",
        Phase.HAND_OVER: f"Hand {state.hand_number} is over.",
        Phase.GAME_OVER: "The match is over.",
    }[state.phase]


class _Table:
    """The state, as it follows the lines."""

    def __init__(self, state: State, seats: Seats, start: Line | None) -> None:
        self.state, self.seats = state, seats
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

    def _play(self, line: Line) -> None:
        before, cards = self.state, self._cards(line.text)
        try:
            self._play_cards(line, cards)
        except ParseError:
            # A line may finish the trick before it, so only its failure shows that it was meant as another trick.
            number, played = len(before.tricks) + 1, len(before.trick)
            is_another = line.ordinal > number if line.ordinal else played + len(cards) > self.seats.players
            if played and is_another:
                reason = f"Trick {number} has only {counted(played, 'card')}, with none for P{before.to_act[0]}"
                raise Fault(self.trick_line, f"{reason}, but line {line.number} begins another trick.") from None
            raise
        self.trick_line = line.number

    def _play_cards(self, line: Line, cards: tuple[Card, ...]) -> None:
        state = self.state
        number, total = len(state.tricks) + 1, len(state.trick) + len(cards)
        playing = {*state.trick.seats, *(seat for seat, hand in enumerate(state.hands) if hand)}
        if state.phase is not Phase.PLAYING:
            raise ParseError(f"No card can be played now. {waiting_for(state)}")
        if line.ordinal not in (None, number) or (line.who and self.seats.one(line.who) != state.to_act[0]):
            stated = f"{line.who} in " * bool(line.who) + f"trick {line.ordinal}"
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
            option = text_in(text) if line.kind == "chooses" else "pass"
            return Choose(seat, as_named(option, () if choice is None else choice.options))
        if line.kind == "passes":
            return self._pass(seat, text)
        if line.kind == "exposes":
            return Expose(seat, self._cards(text))
        if text.lower() not in ("", "the rest" if line.kind == "claims" else "to pass"):
            raise ParseError(f"Nothing follows {line.kind!r}, but here {quoted(text)} does.")
        return Claim(seat) if line.kind == "claims" else Decline(seat)

    def _pass(self, seat: int, text: str) -> Action:
        request = self.state.view(seat).passing
        if request is None or self.state.phase is not Phase.PASSING:
            raise ParseError(f"No cards can be passed now. {waiting_for(self.state)}")
        goes = f"to {listed(f'P{other}' for other in request.recipients)}" if request.recipients else "into a mix"
        elsewhere = ParseError(
            f"In hand {self.state.hand_number} the pass is {request.name}, so P{seat}'s goes {goes}."
        )
        if way := re.search(r" (?:to the |to )?(left|right|across)$", text, re.IGNORECASE | re.ASCII):
            players = self.seats.players
            places = {"left": 1, "right": -1, "across": players / 2}[way[1].lower()]
            if request.recipients != ((seat + places) % players,):
                raise elsewhere
            text = text[: way.start()]
        if request.kind != "scatter" and len(split(_TO, text, 1)) == 1:
            return Pass(seat, self._cards(text))
        parcels = list(self._parcels(text))
        if sorted(other for other, _ in parcels) != sorted(request.recipients):
            raise elsewhere
        return Scatter(seat, dict(parcels)) if request.kind == "scatter" else Pass(seat, parcels[0][1])

    def _parcels(self, text: str) -> Iterator[tuple[int, tuple[Card, ...]]]:
        cards, *pieces = split(_TO, text)
        for piece in pieces:
            who, *rest = split(_AND, piece, 1)
            yield self.seats.one(who), self._cards(cards)
            cards = "".join(rest)
        if cards:
            raise ParseError(f"Say who gets {quoted(cards)}, as in 'QS to P1, AH to P2'.")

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
