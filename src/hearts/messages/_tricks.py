"""A trick as a paragraph: who played what, and how it stands."""

from __future__ import annotations

from hearts._language.wording import Voice, by_appearance
from hearts._model.values import Trick


def paragraph_for(trick: Trick, voice: Voice) -> str:
    if not trick:
        return voice.tell("No card has been played to the trick.")
    named = dict(zip(trick, by_appearance(trick), strict=True))
    sentences = [
        voice.about(seat, "{name} played {card}.", "You played {card}.", card=named[card])
        for seat, card in zip(trick.seats, trick, strict=True)
    ]
    if cancelled := [named[card] for card in trick if card in trick.cancelled]:
        sentences.append(
            voice.plural(
                "{cards:capital} is cancelled.", "{cards:capital} are cancelled.", count=len(cancelled), cards=cancelled
            )
        )
    if trick.winner is not None:
        sentences.append(voice.about(trick.winner, "{name} took the trick.", "You took the trick."))
    elif trick.winning is not None:
        sentences.append(voice.about(trick.winning, "{name} is winning the trick.", "You are winning the trick."))
    return voice.paragraph(sentences)
