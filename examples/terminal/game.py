"""The loop: the bots move, the table is drawn, and you type a move or a command."""

import os
import random
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from rich.console import Console

from examples.terminal import display, saves
from examples.terminal.display import YOU
from examples.terminal.labels import HELP, label
from hearts import (
    Action,
    Event,
    HeartsError,
    IllegalAction,
    NextHand,
    ParseError,
    Phase,
    Play,
    State,
    View,
    analysis,
    codec,
    events,
    search,
)
from hearts.bots import Bot
from hearts.messages import Narrator


def before_your_last_move(state: State, language: str = "en") -> State:
    """Undo the bots' replies, and the move of yours that they answered."""
    for action in reversed(state.history):
        state = state.undo()
        if not isinstance(action, NextHand) and action.seat == YOU:
            return state
    raise HeartsError(label(language, "You have no move to undo."))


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


def rng_for(view: View) -> random.Random:
    """Seeded by what it sees, a bot, a hint or a review is the same after an undo or a resume."""
    return random.Random(codec.dumps(view))


@dataclass
class Game:
    state: State
    bot: Bot
    console: Console
    save_path: Path
    language: str = "en"

    @cached_property
    def narrator(self) -> Narrator:
        return display.narrator(self.state.ruleset, self.language)

    def run(self) -> None:
        """Play until you leave."""
        self._print("Type cards like QS or 10h. Type help for the commands.")
        self._continue()
        while True:
            view = self.state.view(YOU)
            self._ask(view)
            text = input("> ").strip()
            # Alone, "q" could be the queen as well as "quit".
            if text.lower() == "q" and view.hand & "QC QD QH QS QC' QD' QH' QS'":
                self._print("Type quit to leave, or name the queen's suit too.", style="red")
                continue
            if text.lower() in ("quit", "exit", "q") or (view.is_over and not text):
                return
            try:
                self._obey(text, view)
            except ParseError as error:
                advice = label(self.language, "Type help for the commands.")
                self.console.print(self.narrator.say(error), advice, style="red")
            except IllegalAction as error:
                self.console.print(self.narrator.say(error.violation), style="red")
            except (HeartsError, saves.SaveError) as error:
                self.console.print(str(error), style="red")

    def _print(self, english: str, *values: object, style: str | None = None) -> None:
        self.console.print(label(self.language, english, *values), style=style)

    def _ask(self, view: View) -> None:
        self.console.print(self.narrator.prompt(view), style="bold")
        if view.is_over:
            self._print("Press Enter to leave, or type review.")
        elif view.phase is Phase.HAND_OVER:
            self._print("Press Enter for the next hand, or type review.")

    def _obey(self, text: str, view: View) -> None:
        command, _, argument = text.partition(" ")
        match command.lower():
            case "help" | "?":
                self._print(HELP)
            case "rules":
                self.console.print(display.rules(view.ruleset, self.language))
            case "scores":
                self.console.print(display.score_sheet(view, self.console.width, self.language))
            case "hint":
                self.console.print(display.hint(view, search.evaluate(view, rng_for(view)), self.language))
            case "review" if view.to_act:
                self._print("A hand can be reviewed once it is over.", style="red")
            case "review":
                self._review(view)
            case "save":
                path = Path(os.path.expanduser(argument.strip())) if argument else self.save_path
                saves.save(self.state, path)
                self.save_path = path
                self._print("Saved to {}. Continue it with --resume.", path, style="green")
            case "undo":
                self.state = before_your_last_move(self.state, self.language)
                self._print("Your last move is taken back.")
                self._continue()
            case "":
                if view.phase is Phase.HAND_OVER:
                    self._apply(NextHand())
                self._continue()
            case _:
                self._apply(self.narrator.read(text, view))
                self._continue()

    def _review(self, view: View) -> None:
        """Count your sound decisions in the hand just played, and explain each of the others."""
        self._print("Going over your decisions...")
        verdicts = analysis.review(self.state, YOU, rng_for(view))
        slips = [verdict for verdict in verdicts if verdict.grade not in ("best", "good")]
        self._print("Best or good: {} of {}.", len(verdicts) - len(slips), len(verdicts), style="bold")
        for verdict in slips:
            if isinstance(played := verdict.action, Play):
                number, trick = next(each for each in enumerate(view.tricks, 1) if played.card in each[1])
                self.console.print(display.trick_so_far(number, trick, played.card, self.language))
            self.console.print(self.narrator.say(verdict), style="yellow" if verdict.grade == "inaccuracy" else "red")

    def _apply(self, action: Action) -> None:
        self.state = self.state.apply(action)
        for event in self.state.events_for(YOU):
            if is_news(event):
                self.console.print(self.narrator.say(event))

    def _continue(self) -> None:
        """Let the bots move until you are needed, then draw the table."""
        while self.state.to_act and YOU not in self.state.to_act:
            seen = self.state.view(self.state.to_act[0])
            self._apply(self.bot(seen, rng_for(seen)))
        view = self.state.view(YOU)
        self.console.print(display.table(view, self.language))
        if not view.to_act:
            self.console.print(display.score_sheet(view, self.console.width, self.language))
