"""Plays one game, and notes what the library says along the way."""

import copy
import json
import pickle
from typing import NamedTuple

import hearts
from hearts import Choose, Decline, NextHand, Pass, Phase, Play, Scatter, codec
from tests.transcript import games, outside, values
from tests.transcript.dice import Dice

MOST_HANDS = 4


class Note(NamedTuple):
    kind: str
    moves: int
    question: str
    answer: object


class Observer:
    """Plays game `number` of 0.1.0. Most methods yield a kind, a question and its answer, for one side of a state."""

    kinds = ("start", "legal", "refusals", "hints", "events", "views", "state", "scores", "equality", "json", "loading")
    games = games
    values = values.FIRST
    extra_rules = outside.CLASSES

    def __init__(self, number):
        self.number = number
        self.dice = Dice(2 * number + 1)
        self.moves = 0

    def game(self, attention):
        """The notes on the game. About `attention` of its ordinary moments get a close look."""
        dice, games = Dice(2 * self.number), self.games
        ruleset = games.ruleset_for(self.number, dice)
        yield from self.notes(self.ruleset(ruleset))
        state = None
        if dice.chance(0.35):
            try:
                state = games.new_position(dice, ruleset)
            except hearts.InvalidPosition as error:
                yield Note("start", 0, "new_position()", {"raised": "InvalidPosition", "message": str(error)})
        state = state or games.new_game(dice, ruleset)
        last_hand = state.hand_number + (MOST_HANDS - 1 if ruleset.table.tricks * ruleset.players < 30 else 1)
        shooter = dice.pick([None, dice.between(0, ruleset.players - 1)])
        phase = None
        while True:
            yield from self.notes(self.glance(state))
            # Most moments are plays, so the others are looked at more often.
            if self.dice.chance(attention * (6 if state.phase is not phase else 1)):
                yield from self.notes(self.look(state))
            if state.is_over or (state.phase is Phase.HAND_OVER and state.hand_number == last_hand):
                break
            phase, state = state.phase, state.apply(games.move(dice, state, shooter))
            self.moves += 1
        yield from self.notes(self.saved(state))

    def plain(self, value):
        return self.values.plain(value)

    def outcome(self, call, *arguments):
        """What a call gives, or how the library refuses it."""
        try:
            return self.plain(call(*arguments))
        except hearts.IllegalAction as error:
            return {"raised": "IllegalAction", "violation": self.plain(error.violation)}
        except (hearts.HeartsError, TypeError) as error:
            return {"raised": type(error).__name__, "message": str(error)}

    def listing(self, actions):
        """The actions in order. Of a long list, some that are spread through it, with where each is found."""
        size = len(actions)
        if size <= 26:
            return self.plain(tuple(actions))
        picked = [actions[index] for index in (0, 1, size // 7, size // 2, size - 2, -1)]
        return {"len": size, "some": self.plain(tuple(picked)), "found": [actions.index(action) for action in picked]}

    def released(self, events):
        """Those of `events` that the release announces too."""
        return events

    def notes(self, answers):
        return (Note(kind, self.moves, question, answer) for kind, question, answer in answers)

    def ruleset(self, ruleset):
        yield from self.document("ruleset", ruleset, hearts.Ruleset)
        yield "start", "ruleset.table", self.plain(ruleset.table)
        yield "start", "ruleset.describe()", {"text": ruleset.describe()}

    def glance(self, state):
        """What is noted after every move."""
        seat = self.dice.pick([None, *range(state.ruleset.players)])
        yield "legal", "legal_actions()", self.listing(state.legal_actions())
        yield "events", "events", self.plain(self.released(state.events))
        yield "events", f"events_for({seat})", self.plain(self.released(state.events_for(seat)))
        yield "state", "phase, to_act, hearts_broken", self.plain((state.phase, state.to_act, state.hearts_broken))
        if state.phase is Phase.PLAYING:
            (turn,) = state.to_act
            for card in self.dice.some(state.hands[turn] - state.legal_cards(turn), 1):
                yield "refusals", f"why_not(Play({turn}, {card}))", self.plain(state.why_not(Play(turn, card)))
        if state.phase is Phase.PASSING and self.dice.chance(0.25):
            for action in self.passes(state.view(self.dice.pick(state.to_act))):
                yield "refusals", f"why_not({json.dumps(self.plain(action))})", self.plain(state.why_not(action))
        if state.phase in (Phase.HAND_OVER, Phase.GAME_OVER):
            yield "scores", "results[-1], scores, winners", self.plain((state.results[-1], state.scores, state.winners))

    def look(self, state):
        seats = range(state.ruleset.players)
        yield "state", "state", self.plain(state)
        for seat in (None, *seats):
            yield "legal", f"legal_actions({seat})", self.listing(state.legal_actions(seat))
            yield "legal", f"legal_cards({seat})", self.plain(state.legal_cards(seat))
            yield "events", f"events_for({seat})", self.plain(self.released(state.events_for(seat)))
        for seat in dict.fromkeys([self.dice.pick(state.to_act or seats), self.dice.pick([None, *seats])]):
            yield from self.view(state.view(seat))
            yield from self.refusals(state, seat)
        stranger = self.dice.pick([-1, len(seats), 2**70, True, "0"])
        for method in (state.view, state.legal_actions, state.legal_cards, state.events_for):
            yield "refusals", f"{method.__name__}({stranger!r})", self.outcome(method, stranger)
        yield from self.equality(state)
        for event in self.released(state.events_for(seat)):
            yield from self.document(f"an event for {seat}", event, hearts.Event)
        for action in state.history[-1:]:
            yield from self.document("the last action", action, hearts.Action)
        yield from self.document(f"view({seat})", state.view(seat), hearts.View)
        if self.dice.chance(0.3):
            yield from self.saved(state)

    def view(self, view):
        name = f"view({view.seat})"
        yield "views", name, self.plain(view)
        yield "legal", f"{name}.legal_actions()", self.listing(view.legal_actions())
        yield "legal", f"{name}.legal_cards()", self.plain(view.legal_cards())
        yield "hints", f"{name}.reasons()", self.plain(view.reasons())
        yield "hints", f"{name}.could_follow()", self.plain(view.could_follow())

    def refusals(self, state, seat):
        view, violations = state.view(seat), []
        for action in self.probes(state, seat):
            violation, name = state.why_not(action), json.dumps(self.plain(action))
            yield "refusals", f"why_not({name})", self.plain(violation)
            yield "refusals", f"view({seat}).why_not({name})", self.plain(view.why_not(action))
            yield "refusals", f"apply({name}).to_act", self.outcome(lambda tried: state.apply(tried).to_act, action)
            yield "legal", f"{name} in legal_actions()", action in state.legal_actions()
            violations += [violation] if violation else []
        yield from self.document("a violation", self.dice.pick(violations), hearts.Violation)

    def probes(self, state, viewer):
        """Actions that are legal, nearly legal and far from it, mostly for `viewer`'s seat."""
        dice, seats = self.dice, range(state.ruleset.players)
        seat = dice.pick(seats) if viewer is None else viewer
        hand = dice.shuffled(state.hands[seat])
        stray = dice.pick([card for card in games.DECK if card not in hand])
        yield from (Play(seat, card) for card in [*hand[: 4 if state.phase is Phase.PLAYING else 1], stray])
        yield from (Play(dice.pick([-1, len(seats), *seats]), stray), Decline(seat), NextHand())
        yield Choose(seat, dice.pick([*(state.choice.options if state.choice else ["add"]), "maybe"]))
        yield dice.pick([Pass(seat, hand[:3]), Scatter(seat, {dice.pick(seats): hand[:1]})])
        if state.phase is Phase.PASSING:
            yield from self.passes(state.view(seat))

    def passes(self, view):
        """Passes of the right size, and passes with one thing wrong."""
        count, recipients, hand = view.passing.count, view.passing.recipients, self.dice.shuffled(view.hand)
        stray = self.dice.pick([card for card in games.DECK if card not in hand])
        for cards in (hand[:count], hand[: count - 1], hand[: count + 1], [stray, *hand[: count - 1]]):
            yield view.pass_action(cards)
        yield Pass(view.seat, hand[-count:])
        for seats in (recipients, [view.seat, *recipients[1:]]):
            yield Scatter(view.seat, dict.fromkeys(seats, hand[: count // max(1, len(seats))]))

    def equality(self, state):
        history = state.history
        yield "equality", "len(history), history[-3:]", self.plain((len(history), history[-3:]))
        yield "equality", "undo().to_act", self.outcome(lambda: state.undo().to_act)
        others = {"a copy": copy.deepcopy(state)}
        if history:
            before = state.undo()
            others |= {"undo()": before, "the move made again": before.apply(history[-1])}
            others["another move"] = before.apply(self.dice.pick(before.legal_actions()))
        if len(history) > 1 and state.undo().undo().why_not(history[-1]) is None:
            swapped = state.undo().undo().apply(history[-1])
            if swapped.why_not(history[-2]) is None:
                others["the last two moves swapped"] = swapped.apply(history[-2])
        seat = self.dice.between(0, state.ruleset.players - 1)
        for name, other in others.items():
            yield "equality", f"== {name}", [state == other, len({state, other})]
            one, two = state.view(seat), other.view(seat)
            yield "equality", f"view({seat}) == that of {name}", [one == two, len({one, two})]

    def saved(self, state):
        yield from self.document("state", state, hearts.State)
        if self.dice.chance(0.3):
            twin = pickle.loads(pickle.dumps(state))
            yield "loading", "a pickled state is the same", [twin == state, twin.history == state.history]

    def document(self, name, value, kind):
        text = codec.dumps(value)
        yield "json", f"to_data({name})", codec.to_data(value)
        yield "json", f"dumps({name})", {"text": text, "is to_data": json.loads(text) == codec.to_data(value)}
        loaded = codec.loads(text, kind, extra_rules=self.extra_rules)
        yield "loading", f"{name} loads back", [loaded == value, codec.dumps(loaded) == text]
        if kind is hearts.View:
            yield "loading", f"{name}, loaded: legal_actions()", self.listing(loaded.legal_actions())
