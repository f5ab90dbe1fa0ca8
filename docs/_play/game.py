"""The Python half of the page to play in. It runs under Pyodide, and tells the page what to draw."""

import json
import random
from collections.abc import Mapping, Sequence
from typing import Any

import attrs

import hearts
from hearts import Phase, bots, catalogue, presets, svg
from hearts.messages import Narrator

YOU = 0
OPPONENTS: dict[str, bots.Bot] = {"beginner": bots.beginner, "regular": bots.regular, "expert": bots.expert}
Json = dict[str, Any]


def literal(value: object) -> str:
    """A field of an action or a rule as Python, with cards as text."""
    if isinstance(value, Mapping):
        return "{" + ", ".join(f"{key}: {literal(each)}" for key, each in value.items()) + "}"
    if isinstance(value, tuple):
        return "[" + ", ".join(map(literal, value)) + "]"
    return json.dumps(str(value)) if isinstance(value, str | hearts.Card | hearts.CardSet) else repr(value)


def action_source(action: hearts.Action) -> str:
    return f"hearts.{type(action).__name__}({', '.join(map(literal, attrs.astuple(action, recurse=False)))})"


def rule_source(rule: hearts.protocols.Rule) -> str:
    kind = type(rule)
    assert attrs.has(kind)
    given = [field.name for field in attrs.fields(kind) if getattr(rule, field.name) != field.default]
    return f"rules.{kind.__name__}({', '.join(f'{name}={literal(getattr(rule, name))}' for name in given)})"


def ruleset_source(ruleset: hearts.Ruleset, preset: str) -> str:
    """The preset and what was added to it. If rules were taken away, every module."""
    base = presets.ALL[preset]
    added = [rule for rule in ruleset if rule not in base]
    if ruleset == base:
        return f"presets.{preset.upper()}"
    try:
        only_added = base.with_rules(*added) == ruleset
    except hearts.InvalidRules:
        only_added = False
    call, modules = (f"presets.{preset.upper()}.with_rules", added) if only_added else ("hearts.Ruleset", ruleset)
    return f"{call}(\n" + "".join(f"    {rule_source(rule)},\n" for rule in modules) + ")"


class Game:
    """A match against bots, and the program that replays it."""

    def __init__(self, preset: str, ruleset: hearts.Ruleset, opponent: str, seed: int) -> None:
        self.state = hearts.new_game(ruleset, seed=seed)
        self.bot, self.rng = OPPONENTS[opponent], random.Random(seed)
        self.names = ["You", *(f"Bot {seat}" for seat in range(1, ruleset.players))]
        self.narrator = Narrator(self.names, you=YOU)
        self.picked: list[hearts.Card] = []
        self.log = [self.narrator.say(event) for event in self.state.events_for(YOU)]
        source = ruleset_source(ruleset, preset)
        imports = ", ".join(name for name in ("presets", "rules") if f"{name}." in source)
        self.program = ["import hearts", f"from hearts import {imports}", "", f"ruleset = {source}"]
        self.program += [f"state = hearts.new_game(ruleset, seed={seed})", ""]

    def apply(self, action: hearts.Action) -> None:
        self.state = self.state.apply(action)
        self.picked = []
        self.log += [self.narrator.say(event) for event in self.state.events_for(YOU)]
        self.program.append(f"state = state.apply({action_source(action)})")
        if any(isinstance(event, hearts.events.TrickWon) for event in self.state.events):
            self.program.append("")

    def click_card(self, text: str) -> None:
        card = hearts.Card.parse(text)
        if self.state.phase is Phase.PLAYING:
            self.apply(hearts.Play(YOU, card))
        elif card in self.picked:
            self.picked.remove(card)
        else:
            self.picked.append(card)

    def click_button(self, label: str) -> None:
        self.apply(self.buttons(self.state.view(YOU))[label])

    def move_bot(self) -> None:
        self.apply(self.bot(self.state.view(self.state.to_act[0]), self.rng))

    def buttons(self, view: hearts.View) -> dict[str, hearts.Action]:
        """What the player can do other than play a card, by its label."""
        offered: dict[str, hearts.Action] = {}
        if YOU in view.to_act:
            if view.choice is not None:
                return {self.narrator.option(option): hearts.Choose(YOU, option) for option in view.choice.options}
            if view.phase is Phase.PASSING:
                offered["Pass"] = view.pass_action(self.picked)
            elif view.phase is Phase.EXPOSING:
                offered["Expose" if self.picked else "Expose nothing"] = hearts.Expose(YOU, self.picked)
            elif view.phase is Phase.BURYING:
                offered["Bury"] = hearts.Bury(YOU, self.picked)
        others: dict[str, hearts.Action] = {
            "Keep my hand": hearts.Decline(YOU),
            "Claim the rest": hearts.Claim(YOU),
            "Next hand": hearts.NextHand(),
        }
        return offered | {label: action for label, action in others.items() if view.why_not(action) is None}

    def screen(self) -> Json:
        """All that the page shows. Only the program has more than the player's view."""
        view, say = self.state.view(YOU), self.narrator.say
        reasons, trick = view.reasons(), view.trick or view.last_trick or view.trick
        items = view.results[-1].items if not view.to_act else ()
        return {
            "prompt": self.narrator.prompt(view),
            "bot_to_act": bool(view.to_act) and YOU not in view.to_act,
            "picking": view.phase is not Phase.PLAYING,
            "seats": [self.seat(view, seat) for seat in range(view.ruleset.players)],
            "piles": self.piles(view),
            "trick_is_over": bool(trick) and not view.trick,
            "trick": [
                self.card(card) | {"seat": self.names[seat], "cancelled": card in trick.cancelled}
                for seat, card in zip(trick.seats, trick.cards, strict=True)
            ],
            "hand": [
                self.card(card)
                | {"picked": self.picked.index(card) + 1 if card in self.picked else 0}
                | {"new": card in view.received or card in view.picked_up or card in view.drawn}
                | self.refusal(reasons.get(card))
                for card in view.hand.arranged()
            ],
            "buttons": [
                {"name": label} | self.refusal(view.why_not(action)) for label, action in self.buttons(view).items()
            ],
            "score_items": [
                f"{', '.join(self.names[seat] for seat in item.seats)}: {say(item)}, {item.points}" for item in items
            ],
            "log": self.log,
            "rules": say(view.ruleset),
            "program": "\n".join(self.program).rstrip() + "\n\nprint(state)\n",
        }

    def seat(self, view: hearts.View, seat: int) -> Json:
        facts = [f"{view.points_taken[seat]} this hand", f"{view.scores[seat]} total"]
        if seat != YOU and any(seat in side and YOU in side for side in view.ruleset.table.sides):
            facts.append("your partner")
        if view.exposed[seat]:
            facts.append(f"exposed {view.exposed[seat]}")
        return {"name": self.names[seat], "facts": facts, "to_act": seat in view.to_act}

    def piles(self, view: hearts.View) -> str:
        """The cards that are in nobody's hand: by name if the player has seen them, or else how many."""
        piles = {"Kitty": view.kitty or view.kitty_size, "Stock": view.stock_size, "Carried over": view.carried}
        return " · ".join(
            f"{name}: {cards} face down" if isinstance(cards, int) else f"{name}: {cards}"
            for name, cards in piles.items()
            if cards
        )

    def card(self, card: hearts.Card) -> Json:
        return {"card": str(card), "name": self.narrator.say(card), "picture": svg.card(card)}

    def refusal(self, violation: hearts.Violation | None) -> Json:
        return {} if violation is None else {"reason": self.narrator.say(violation), "code": violation.code}


class Page:
    """Answers the page's requests. Each is the name of a method and its arguments."""

    game: Game

    def answer(self, request: str) -> str:
        name, *arguments = json.loads(request)
        return json.dumps(getattr(self, name)(*arguments))

    def form(self) -> Json:
        return {
            "entries": [attrs.asdict(entry) for entry in catalogue.entries()],
            "presets": [
                attrs.asdict(each) | {"answers": catalogue.answers(presets.ALL[each.name])}
                for each in catalogue.presets()
            ],
        }

    def problems(self, answers: Sequence[Json]) -> list[Json]:
        return [attrs.asdict(problem) for problem in catalogue.problems(answers)]

    def deal(self, preset: str, answers: Sequence[Json], opponent: str, seed: int) -> Json:
        self.game = Game(preset, catalogue.build(answers), opponent, seed)
        return self.game.screen()

    def card(self, text: str) -> Json:
        self.game.click_card(text)
        return self.game.screen()

    def button(self, label: str) -> Json:
        self.game.click_button(label)
        return self.game.screen()

    def bot(self) -> Json:
        self.game.move_bot()
        return self.game.screen()
