"""The loop: the bots move, the table is drawn, and you type a move or a command."""

import os
import random
from dataclasses import dataclass
from pathlib import Path

from rich.console import Console

from examples.terminal import display, saves
from examples.terminal.display import YOU
from hearts import (
    Action,
    Card,
    Choose,
    Claim,
    Deal,
    Decline,
    Event,
    Expose,
    HeartsError,
    IllegalAction,
    NextHand,
    ParseError,
    Phase,
    Play,
    State,
    View,
    codec,
    events,
    search,
)
from hearts.bots import Bot


def read_move(view: View, text: str) -> Action:
    """What `text` means at this point. Whether it is allowed is for the library to say."""
    if view.choice is not None:
        return Choose(YOU, next((option for option in view.choice.options if option.lower() == text.lower()), text))
    if text.lower() == "decline":
        return Decline(YOU)
    if text.lower() == "claim":
        return Claim(YOU)
    if view.phase is Phase.EXPOSING:
        return Expose(YOU, [] if text.lower() == "none" else read_cards(view, text))
    if view.phase is Phase.PASSING:
        return view.pass_action(read_cards(view, text))
    return Play(YOU, view.hand.find(text) or text)


def read_cards(view: View, text: str) -> list[Card]:
    """The cards in the order typed, each as whichever copy you hold. With two decks, `QS QS` is both queens."""
    try:
        typed = [Card.parse(word) for word in text.replace(",", " ").split()]
    except ParseError:
        # A stock takes every other form of card text, and keeps its order.
        typed = list(Deal([], stock=text).stock)
    cards: list[Card] = []
    for card in typed:
        cards.append((view.hand - cards).find(card) or card)
    return cards


def before_your_last_move(state: State) -> State:
    """Undo the bots' replies, and the move of yours that they answered."""
    for action in reversed(state.history):
        state = state.undo()
        if not isinstance(action, NextHand) and action.seat == YOU:
            return state
    raise HeartsError("You have no move to undo.")


def is_news(event: Event) -> bool:
    """The table shows the cards played, and a bot's hidden pass or draw is routine, as is its exposing nothing."""
    match event:
        case events.CardPlayed():
            return False
        case events.SeatPassed(seat) | events.CardDrawn(seat):
            return seat == YOU
        case events.CardsExposed(seat, cards):
            return seat == YOU or bool(cards)
    return True


@dataclass
class Game:
    state: State
    bot: Bot
    console: Console
    save_path: Path

    def run(self) -> None:
        """Play until you leave."""
        self.console.print("Type cards like QS or 10h. Type help for the commands.")
        self._continue()
        while True:
            self.console.print(display.question(self.state.view(YOU)), style="bold")
            text = input("> ").strip()
            if text.lower() in ("quit", "exit", "q") or (self.state.is_over and not text):
                return
            try:
                self._obey(text)
            except ParseError as error:
                self.console.print(f"{error} Type help for the commands.", style="red")
            except IllegalAction as error:
                self.console.print(display.narrator(self.state.ruleset).say(error.violation), style="red")
            except (HeartsError, saves.SaveError) as error:
                self.console.print(str(error), style="red")

    def _obey(self, text: str) -> None:
        view = self.state.view(YOU)
        command, _, argument = text.partition(" ")
        match command.lower():
            case "help" | "?":
                self.console.print(display.HELP)
            case "rules":
                self.console.print(display.rules(view.ruleset))
            case "scores":
                self.console.print(display.score_sheet(view, self.console.width))
            case "hint":
                self.console.print(display.hint(view, search.evaluate(view, random.Random(codec.dumps(view)))))
            case "save":
                path = Path(os.path.expanduser(argument.strip())) if argument else self.save_path
                saves.save(self.state, path)
                self.save_path = path
                self.console.print(f"Saved to {path}. Continue it with --resume.", style="green")
            case "undo":
                self.state = before_your_last_move(self.state)
                self.console.print("Your last move is taken back.")
                self._continue()
            case "":
                if view.phase is Phase.HAND_OVER:
                    self._apply(NextHand())
                self._continue()
            case _:
                self._apply(read_move(view, text))
                self._continue()

    def _apply(self, action: Action) -> None:
        self.state = self.state.apply(action)
        for event in self.state.events_for(YOU):
            if is_news(event):
                self.console.print(display.narrator(self.state.ruleset).say(event))

    def _continue(self) -> None:
        """Let the bots move until you are needed, then draw the table."""
        while self.state.to_act and YOU not in self.state.to_act:
            seen = self.state.view(self.state.to_act[0])
            # Seeded by what it sees, a bot answers the same way after an undo or a resume.
            self._apply(self.bot(seen, random.Random(codec.dumps(seen))))
        view = self.state.view(YOU)
        self.console.print(display.table(view))
        if not view.to_act:
            self.console.print(display.score_sheet(view, self.console.width))
