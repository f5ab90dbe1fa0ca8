"""What a player is to do now, or whom the table waits for."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator

from typing_extensions import assert_never

from hearts._language import options
from hearts._language.wording import Voice, by_appearance
from hearts._match.view import View
from hearts._model.actions import Claim
from hearts._model.values import PassRequest, Phase
from hearts._rulesets.refusals import shares_in_words
from hearts.messages._stored import translated
from hearts.protocols import DeclaringRule


def prompt_for(view: View, voice: Voice) -> str:
    """The prompt for the seat whose view this is. It suits buttons as well as typing."""
    if view.to_act and view.seat not in view.to_act:
        return _waiting(view, voice)
    return voice.paragraph(_instructions(view, voice))


def _waiting(view: View, voice: Voice) -> str:
    names = [voice.name(seat) for seat in view.to_act]
    match view.phase:
        case Phase.PASSING:
            return voice.plural(
                "Waiting for {names} to pass.", "Waiting for {names} to pass.", count=len(names), names=names
            )
        case Phase.EXPOSING:
            return voice.plural(
                "Waiting for {names} to decide what to expose.",
                "Waiting for {names} to decide what to expose.",
                count=len(names),
                names=names,
            )
        case Phase.CHOOSING:
            return voice.tell("Waiting for {name} to choose.", name=names[0])
        case Phase.BURYING:
            return voice.tell("Waiting for {name} to bury cards in place of the kitty.", name=names[0])
    if _goes_round_again(view):
        return voice.tell("The trick goes round again. Waiting for {name} to play.", name=names[0])
    return voice.tell("Waiting for {name} to play.", name=names[0])


def _instructions(view: View, voice: Voice) -> Iterator[str]:
    match view.phase:
        case Phase.PLAYING:
            yield from _to_play(view, voice)
        case Phase.PASSING:
            assert view.passing is not None
            yield _to_pass(view.passing, voice)
            if view.passing.may_decline:
                yield voice.tell("Or decline to pass.")
        case Phase.EXPOSING:
            yield from _to_expose(view, voice)
        case Phase.BURYING:
            yield voice.tell("You picked up the kitty: {cards}.", cards=by_appearance(view.picked_up))
            yield voice.plural(
                "Bury {count} card, which will count among those that you took.",
                "Bury {count} cards, which will count among those that you took.",
                count=len(view.picked_up),
            )
        case Phase.CHOOSING:
            assert view.choice is not None
            yield translated(view.choice.prompt, voice)
            yield voice.tell("Choose {options:or}.", options=options.listed(view.choice.options, voice))
        case Phase.HAND_OVER:
            yield voice.tell("The hand is over.")
            if view.seat is not None:
                yield voice.tell("Start the next hand when you are ready.")
        case Phase.GAME_OVER:
            yield voice.tell("The match is over.")
        case _:
            assert_never(view.phase)


def _goes_round_again(view: View) -> bool:
    return view.to_act[0] in view.trick.seats


def _to_play(view: View, voice: Voice) -> Iterator[str]:
    if _goes_round_again(view):
        yield voice.tell("The trick goes round again. Play another card to it.")
    else:
        yield voice.tell("Play a card.") if view.trick else voice.tell("Lead a card.")
    if view.why_not(Claim(view.own_seat)) is None:
        yield voice.tell("Or claim the remaining tricks.")


def _to_pass(request: PassRequest, voice: Voice) -> str:
    if request.kind == "mix":
        return voice.plural("Put {count} card into the mix.", "Put {count} cards into the mix.", count=request.count)
    each = request.count // len(request.recipients)
    counts = {seat: shares * each for seat, shares in Counter(request.recipients).items()}
    if len(counts) == 1:
        name = voice.name(request.recipients[0])
        return voice.plural(
            "Pass {count} card to {name}.", "Pass {count} cards to {name}.", count=request.count, name=name
        )
    if len(counts) < len(request.recipients):
        return voice.tell("Pass {shares}, in that order.", shares=shares_in_words(counts, voice))
    return voice.plural(
        "Pass {count} card to each of {names}, in that order.",
        "Pass {count} cards to each of {names}, in that order.",
        count=each,
        names=[voice.name(seat) for seat in counts],
    )


def _to_expose(view: View, voice: Voice) -> Iterator[str]:
    if cards := view.legal_cards():
        yield voice.tell("Expose {cards:or}, or nothing.", cards=cards)
    else:
        yield voice.tell("You have no card to expose, so expose nothing.")
    table = view.ruleset.table
    yield from (voice.retold(rule.exposing_help(table)) for rule in view.ruleset if isinstance(rule, DeclaringRule))
    if view.passing is not None and view.passing.unless_exposed:
        yield voice.tell("If anyone exposes a card, nobody passes in this hand.")
