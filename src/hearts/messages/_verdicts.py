"""A review's verdict as a few sentences: the move, its grade, and what was better."""

from __future__ import annotations

from typing_extensions import assert_never

from hearts._ai.verdict import Verdict
from hearts._language import options
from hearts._language.wording import Text, Voice
from hearts._model.actions import Action, Bury, Choose, Claim, Decline, Expose, NextHand, Pass, Play, Scatter
from hearts.messages._actions import sentence_for

_GRADES = {
    "inaccuracy": Text("That is an inaccuracy."),
    "mistake": Text("That is a mistake."),
    "blunder": Text("That is a blunder."),
}


def paragraph_for(verdict: Verdict, voice: Voice) -> str:
    move = sentence_for(verdict.action, voice)
    if verdict.grade == "best":
        return voice.paragraph([move, voice.tell("That is the best move.")])
    if verdict.grade == "good":
        return voice.paragraph([move, voice.tell("That is a good move.")])
    whole, tenths = f"{verdict.loss:.1f}".split(".")
    better = voice.tell(
        "It costs about {whole}.{tenths} points more than {best}.",
        whole=whole,
        tenths=tenths,
        best=_in_brief(verdict.best, voice),
    )
    return voice.paragraph([move, voice.retold(_GRADES[verdict.grade]), better])


def _in_brief(action: Action, voice: Voice) -> str:
    """`action` as the object of a sentence, such as "playing the 2 of clubs"."""
    match action:
        case Play(_, card):
            return Text("playing {card}", card=card)
        case Pass(_, cards):
            return Text("passing {cards}", cards=cards)
        case Scatter(_, parcels):
            shares = [Text("{cards} to {name}", cards=cards, name=voice.name(to)) for to, cards in parcels.items()]
            return Text("passing {cards}", cards=shares)
        case Bury(_, cards):
            return Text("burying {cards}", cards=cards)
        case Expose(_, cards):
            return Text("exposing {cards}", cards=cards) if cards else Text("exposing nothing")
        case Choose(_, option):
            return Text("choosing {option}", option=options.in_quotes(option, voice))
        case Decline():
            return Text("declining to pass")
        case Claim():
            return Text("claiming the remaining tricks")
        case NextHand():
            return sentence_for(action, voice)
    assert_never(action)
