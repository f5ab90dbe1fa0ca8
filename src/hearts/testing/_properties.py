"""What must hold in every state, under any rules. Each function checks one property, and raises if it fails."""

from __future__ import annotations

import random
from collections.abc import Iterable, Iterator
from typing import ClassVar, Literal

import attrs

from hearts import codec, search
from hearts._base.errors import IllegalAction
from hearts._match.state import State
from hearts._match.view import View
from hearts._model.actions import Action, Bury, Choose, Claim, Decline, Expose, NextHand, Pass, Play
from hearts._model.cards import DECK, Card
from hearts._model.values import Phase
from hearts._rulesets.ruleset import Ruleset
from hearts._rulesets.violation import Violation
from hearts._start import new_game
from hearts.events import Event
from hearts.protocols import Standing, WinRule

#: More than any auction needs. A rule that forgets to stop asking would otherwise keep the check busy for ever.
_MOST_ANSWERS_A_SEAT = 25


class PropertyFailed(Exception):
    """A property does not hold."""


def _require(condition: object, complaint: str) -> None:
    if not condition:
        raise PropertyFailed(complaint)


def every_card_is_in_one_place(state: State) -> None:
    views = [state.view(seat) for seat in range(state.ruleset.players)]
    pending = [view.passed for view in views] if state.phase is Phase.PASSING else []
    places: list[Iterable[Card]] = [
        *state.hands,
        *state.taken,
        *pending,
        state.trick,
        state.carried,
        state.kitty,
        state.stock,
        views[0].out_of_play,
    ]
    every = list(DECK | state.ruleset.table.deck | views[0].out_of_play)
    _require(sorted(card for place in places for card in place) == every, "Lost card: some are missing or doubled.")


def somebody_can_act(state: State) -> None:
    _require(bool(state.legal_actions()) != state.is_over, "Dead end: the match goes on, but no action is legal.")
    for seat in state.to_act:
        _require(state.legal_actions(seat), f"Dead end: seat {seat} is to act, but has no legal action.")


def choices_come_to_an_end(state: State) -> None:
    most = _MOST_ANSWERS_A_SEAT * state.ruleset.players
    _require(
        len(state.answers) <= most, f"Dead end: after {most} answers, a rule still has a question before the play."
    )


def points_add_up(state: State) -> None:
    if state.phase in (Phase.HAND_OVER, Phase.GAME_OVER):
        result = state.results[-1]
        for seat, points in enumerate(result.points):
            items = [item.points for item in result.items if seat in item.seats]
            _require(sum(items) == points, f"Scoring: seat {seat}'s lines do not add up to its points.")
        _require(result.totals == state.scores, "Scoring: the score sheet disagrees with the scores.")


def rules_are_deterministic(state: State, seat: int | None) -> None:
    again = state.undo().apply(state.history[-1]) if state.history else state
    _require(
        again.view(seat) == state.view(seat) and again.events == state.events,
        "Round trip: the same action gave another result. Does a rule keep state, or use randomness?",
    )


@attrs.frozen
class _RemembersTheMatch(WinRule):
    """Changes nothing, except that every rule is shown the whole score sheet."""

    remembers: ClassVar[Literal["match"]] = "match"

    def outright_winners(self, standing: Standing) -> tuple[int, ...]:
        return ()


def replays_with_the_whole_sheet(state: State, seed: int) -> None:
    """The match that `seed` began goes the same way again, even if the rules are shown all its results."""

    def course(each: State) -> object:
        return each.dealer, each.to_act, each.values, each.scores, each.winners

    complaint = (
        "Round trip: the same actions gave another match. Does a rule read more of the score sheet than it declares in "
        "`remembers`, keep state, or use randomness?"
    )
    again = new_game(state.ruleset.with_rules(_RemembersTheMatch()), seed=seed)
    for action, expected in zip(state.history, state.timeline()[1:], strict=True):
        _require(again.why_not(action) is None, complaint)
        again = again.apply(action)
        if not isinstance(action, Play) or again.phase is not Phase.PLAYING:
            _require(course(again) == course(expected), complaint)


def trial_actions(state: State, seat: int, rng: random.Random) -> Iterator[Action]:
    """Actions that `seat` might try, legal or not. They depend only on what it can see."""
    view, deck = state.view(seat), DECK | state.ruleset.table.deck
    yield from (NextHand(), Decline(seat), Claim(seat), Expose(seat, ()), Choose(seat, "add"), Choose(seat, "left"))
    tried = [*view.hand, *rng.sample(list(deck), 3)]
    yield from (Play(seat, card) for card in tried)
    if view.phase is Phase.EXPOSING:
        yield from (Expose(seat, [card]) for card in deck)
        yield Expose(seat, view.legal_cards() | tried[-1:])
    yield Bury(seat, tried[:1])
    if view.phase is Phase.BURYING:
        size = len(view.picked_up)
        yield from (Bury(seat, {card, *list(view.legal_cards())[1:size]}) for card in tried)
    if view.choice is not None:
        yield from (Choose(seat, option) for option in (*view.choice.options, "1"))
    count = 3 if view.passing is None else view.passing.count
    for cards in (view.hand, view.hand, deck):
        picked = rng.sample(list(cards), min(count, len(cards)))
        yield Pass(seat, picked)
        if view.passing is not None and view.passing.kind == "scatter":
            yield from (view.pass_action(picked), view.pass_action(picked[1:]))
    if legal := view.legal_actions():
        yield rng.choice(legal)


def _refusal(state: State, action: Action) -> Violation | None:
    try:
        state.apply(action)
    except IllegalAction as error:
        return error.violation
    return None


def rulings_agree(state: State, seat: int, rng: random.Random) -> None:
    """The state and the seat's view agree on what is legal, however they are asked."""
    view, legal, everyone = state.view(seat), state.legal_actions(seat), state.legal_actions()
    _require(view.legal_actions() == legal, f"Rulings: seat {seat}'s view lists other actions than the state.")
    _require(view.legal_cards() == state.legal_cards(seat), f"Rulings: seat {seat}'s view has other legal cards.")
    for action in trial_actions(state, seat, rng):
        reason = state.why_not(action)
        _require(
            reason == view.why_not(action) == _refusal(state, action)
            and (reason is None) == (action in legal) == (action in everyone),
            f"Rulings: legal_actions, why_not and apply disagree about {action}.",
        )


def _who(seat: int | None) -> str:
    return "a spectator" if seat is None else f"seat {seat}"


def nothing_leaks(state: State, seat: int | None, rng: random.Random) -> None:
    """Move the cards that `seat` cannot see and change the seed. Nothing that it can obtain may change."""
    view = state.view(seat)
    twin = next(search.samples(view, rng))
    who = _who(seat)
    _require(codec.to_data(twin.view(seat)) == codec.to_data(view), f"Leak: hidden cards change the view of {who}.")
    if seat is None:
        return
    _require(twin.legal_actions(seat) == state.legal_actions(seat), f"Leak: hidden cards change {who}'s actions.")
    for action in trial_actions(state, seat, rng):
        _require(
            _refusal(twin, action) == _refusal(state, action), f"Leak: hidden cards change the error for {action}."
        )
    if state.phase is Phase.PLAYING and seat in state.to_act:
        action = rng.choice(state.legal_actions())
        after, twin_after = state.apply(action), twin.apply(action)
        # Once the hand is played out, a kitty is rightly shown. So is how many cards a seat must draw to follow.
        if after.phase in (Phase.PLAYING, Phase.BURYING) and len(after.stock) == len(twin_after.stock):
            _require(after.events_for(None) == twin_after.events_for(None), "Leak: hidden cards change public events.")


def burials_look_alike(state: State, rng: random.Random) -> None:
    """No other seat can tell which cards the kitty's taker buries."""
    if state.phase is not Phase.BURYING:
        return
    one, other = (state.apply(rng.choice(state.legal_actions())) for _ in range(2))
    for seat in (None, *range(state.ruleset.players)):
        if seat not in state.to_act:
            _require(
                one.view(seat) == other.view(seat) and one.events_for(seat) == other.events_for(seat),
                f"Leak: {_who(seat)} can tell one burial from another.",
            )


def round_trips(state: State, seat: int | None) -> None:
    """The state, the seat's view, the rules and the events load from their JSON unchanged."""
    extra = [type(rule) for rule in state.ruleset]
    loaded = codec.loads(codec.dumps(state), State, extra_rules=extra)
    _require(loaded == state and loaded.history == state.history, "Round trip: the loaded state differs.")
    _require(loaded.view(seat) == state.view(seat), "Round trip: the loaded state shows another view.")
    view, ruleset = state.view(seat), state.ruleset
    _require(codec.loads(codec.dumps(view), View, extra_rules=extra) == view, "Round trip: the loaded view differs.")
    _require(codec.loads(codec.dumps(ruleset), Ruleset, extra_rules=extra) == ruleset, "Round trip: the rules differ.")
    for event in state.events:
        _require(codec.loads(codec.dumps(event), Event) == event, f"Round trip: {event!r} differs once loaded.")
