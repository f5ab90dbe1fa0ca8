"""The sentence for each `ParseError` about cards or a typed move, from its code and params alone."""

from __future__ import annotations

import json
import re

from hearts._base.errors import ParseError
from hearts._base.frozen import Params
from hearts._base.words import gettext_noop, quoted
from hearts._language import options
from hearts._language.wording import ENGLISH, Voice
from hearts._model import card_text
from hearts._model.cards import CardSet

#: The sentence for each code. Its blanks are the error's params.
_SENTENCES = {
    **card_text.ERRORS,
    "unknown_word": gettext_noop("{text} is not a card, or a word that means anything here."),
    "unclear_word": gettext_noop("{text} may not be meant as a card. Give each card's rank and suit."),
    "no_move": gettext_noop("That names no card and no move."),
    "several_moves": gettext_noop("{text} mixes different moves. Give just one."),
    "no_such_card": gettext_noop("No card in your hand fits {text}."),
    "ambiguous_card": gettext_noop("{text} could be {candidates:or}. Say which."),
    "ambiguous_seat": gettext_noop("{text} could be {candidates:or}. Say which."),
    "ambiguous_option": gettext_noop("{text} could be {candidates:or}. Say which."),
    "unclear_recipients": gettext_noop("Say who gets each card, or name nobody."),
    "not_an_option": gettext_noop("{text} is not one of the options. Choose {options:or}."),
}


def error(code: str, voice: Voice = ENGLISH, /, **params: int | str) -> ParseError:
    """The error with this code. Its message is in English, with the names that `voice` has."""
    return ParseError(_sentence(code, params, voice.in_english()), code=code, params=params)


def sentence_for(error: ParseError, voice: Voice) -> str:
    """What is wrong, in the language of `voice`. An error that the library did not word keeps its own message."""
    template = _SENTENCES.get(error.code)
    is_ours = template is not None and set(re.findall(r"\{(\w+)", template)) == error.params.keys()
    return _sentence(error.code, error.params, voice) if is_ours else str(error)


def _sentence(code: str, params: Params, voice: Voice) -> str:
    template = _SENTENCES[code]
    if voice.translation(template, None, params) is None:
        voice = voice.in_english()
    return voice.tell(template, **{name: _value(code, name, str(param), voice) for name, param in params.items()})


def _value(code: str, name: str, param: str, voice: Voice) -> object:
    """What fills the blank for a param."""
    match code, name:
        case _, "text":
            text = quoted(param)
            return voice.tell("'{option}'", option=text[1:-1]) if voice.catalogs else text
        case "ambiguous_card", "candidates":
            return CardSet(param)
        case "ambiguous_seat", "candidates":
            return [voice.tell("Seat {seat}", seat=seat) for seat in param.split()]
        case "ambiguous_option", "candidates":
            # The words for these options are alike, so only their codes tell them apart.
            return [voice.tell("'{option}'", option=option) for option in json.loads(param)]
        case _, "options":
            return options.listed(json.loads(param), voice)
    return param
