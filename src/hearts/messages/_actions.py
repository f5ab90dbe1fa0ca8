"""An action as a sentence, in the present tense, since it may not have been taken."""

from __future__ import annotations

from typing_extensions import assert_never

from hearts._language.wording import Voice
from hearts._model.actions import Action, Bury, Choose, Claim, Decline, Expose, NextHand, Pass, Play, Scatter
from hearts.messages._stored import option_in_words


def sentence_for(action: Action, voice: Voice) -> str:
    match action:
        case Play(seat, card):
            return voice.about(seat, "{name} plays {card}.", "You play {card}.", card=card)
        case Pass() | Scatter() if not action.cards:
            return voice.about(action.seat, "{name} passes nothing.", "You pass nothing.")
        case Pass(seat, cards):
            return voice.about(seat, "{name} passes {cards}.", "You pass {cards}.", cards=cards)
        case Scatter():
            return voice.paragraph(_parcel(action, to, voice) for to, cards in action.parcels.items() if cards)
        case Decline(seat):
            return voice.about(seat, "{name} declines to pass.", "You decline to pass.")
        case Choose(seat, option):
            return voice.about(
                seat, '{name} chooses "{option}".', 'You choose "{option}".', option=option_in_words(option, voice)
            )
        case Expose(seat, cards) if cards:
            return voice.about(seat, "{name} exposes {cards}.", "You expose {cards}.", cards=cards)
        case Expose():
            return voice.about(action.seat, "{name} exposes nothing.", "You expose nothing.")
        case Bury(seat, cards):
            buried = cards or voice.tell("no cards")
            return voice.about(seat, "{name} buries {cards}.", "You bury {cards}.", cards=buried)
        case Claim(seat):
            return voice.about(seat, "{name} claims the remaining tricks.", "You claim the remaining tricks.")
        case NextHand():
            return voice.tell("The next hand is dealt.")
    assert_never(action)


def _parcel(scatter: Scatter, to: int, voice: Voice) -> str:
    seat, cards = scatter.seat, scatter.parcels[to]
    if to == voice.you != seat:
        return voice.tell("{name} passes {cards} to you.", name=voice.name(seat), cards=cards)
    return voice.about(
        seat, "{name} passes {cards} to {other}.", "You pass {cards} to {other}.", cards=cards, other=voice.name(to)
    )
