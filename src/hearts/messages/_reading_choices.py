"""Reads the typed answer to a choice: an option's words, a number, a player's name or a split of the pass."""

from __future__ import annotations

import json
import re
from collections.abc import Iterator, Sequence

from hearts._base.errors import ParseError
from hearts._language import options
from hearts._language.wording import Voice
from hearts._model import card_text
from hearts._model.cards import Card, Rank, Suit
from hearts._model.values import Choice
from hearts.messages._errors import error
from hearts.messages._stored import option_in_words
from hearts.messages._vocabulary import Number, Option, Phrase, Seat, Vocabulary, Word, folded, names_for, phrases_in

_DIRECTIONS = (Word.LEFT, Word.ACROSS, Word.RIGHT)
_SKIPPED = {Word.FILLER, Word.ARTICLE, Word.CHOOSE, Word.BID, Word.UNIT, Word.TO}


def read_option(text: str, choice: Choice, seat: int, voice: Voice, vocabulary: Vocabulary) -> str:
    """The option that `seat` typed. A number or a split is returned even if it is not on offer, for `why_not`."""
    words = {option: option_in_words(option, voice) for option in choice.options}
    # Exactly what the narrator wrote is never in doubt, even if another option differs from it only in case.
    for typed in (text, text.strip()):
        if exact := [option for option in choice.options if words[option] == typed]:
            return _only(exact, text, voice)
        if typed in choice.options:
            return typed
    own = Vocabulary()
    for option in choice.options:
        for form in {words[option], *_other_forms(option, voice)}:
            own.add(form, Option(option))
    for name in names_for(seat, voice):
        own.add(name, Seat(seat))
    phrases = phrases_in(text, vocabulary, own)
    # The seat's own name is skipped before a verb, as in "North chooses".
    if len(phrases) > 1 and Seat(seat) in phrases[0].meanings and Word.CHOOSE in phrases[1].meanings:
        del phrases[0]
    # In choosing a pass, "pass to the left" is just "left".
    skipped = _SKIPPED | {Word.PASS} if choice.code == "pass" else _SKIPPED
    phrases = [phrase for phrase in phrases if _options_in(phrase, choice) or _is_kept(phrase, skipped)]
    if len(phrases) == 1 and (found := _options_in(phrases[0], choice)):
        return _only(found, text, voice)
    if any(map(options.split_in, choice.options)):
        return _split(phrases, text, choice, voice)
    if len(phrases) == 1 and (number := _number(phrases[0])) is not None:
        return str(number)
    raise _not_an_option(text, choice, voice)


def _other_forms(option: str, voice: Voice) -> Iterator[str]:
    yield from (option, options.words_for(option, voice), options.words_for(option, voice.in_english()))
    if (seat := options.seat_in(option)) is not None:
        yield from names_for(seat, voice)


def _is_kept(phrase: Phrase, skipped: set[Word]) -> bool:
    return not phrase.meanings & skipped or Word.ONE in phrase.meanings


def _options_in(phrase: Phrase, choice: Choice) -> list[str]:
    """The options of `choice` that `phrase` can mean, so that "♠" finds "spades" and "queen of spades" finds "QS"."""
    codes = {meaning.code for meaning in phrase.meanings if isinstance(meaning, Option)}
    codes |= {str(meaning) for meaning in phrase.meanings if isinstance(meaning, Card)}
    codes |= {word.name.lower() for word in _DIRECTIONS if word in phrase.meanings}
    if folded(phrase.text).upper() not in card_text.SUIT_LETTERS:
        codes |= {str(meaning) for meaning in phrase.meanings if isinstance(meaning, Suit)}
    return [option for option in choice.options if option in codes] if codes else []


def _number(phrase: Phrase) -> int | None:
    """The number that `phrase` gives in digits, or up to twenty in words."""
    if re.fullmatch("[0-9]{1,9}", digits := folded(phrase.text)):
        return int(digits)
    if Word.ONE in phrase.meanings:
        return 1
    numbers = [meaning.value for meaning in phrase.meanings if isinstance(meaning, Number)]
    numbers += [int(meaning) for meaning in phrase.meanings if isinstance(meaning, Rank) and meaning <= Rank.TEN]
    # "T" is the rank ten, but not the number.
    return numbers[0] if len(numbers) == 1 and digits != "t" else None


def _split(phrases: Sequence[Phrase], text: str, choice: Choice, voice: Voice) -> str:
    """The option for "2 left and 1 right", "left 2, right 1", "all left" or "2 0 1"."""
    total = max(sum(options.split_in(option) or ()) for option in choice.options)
    phrases = [phrase for at, phrase in enumerate(phrases) if not _is_dash_between_numbers(phrases, at)]
    numbers = [total if Word.ALL in phrase.meanings else _number(phrase) for phrase in phrases]
    ways = [next((way for way in _DIRECTIONS if way in phrase.meanings), None) for phrase in phrases]
    if len(phrases) == len(_DIRECTIONS) and None not in numbers:
        return "-".join(map(str, numbers))
    if len(phrases) == 1:
        numbers, ways = [total, None], [None, *ways]
    for counts, named in ((numbers[::2], ways[1::2]), (numbers[1::2], ways[::2])):
        if counts and None not in counts and None not in named and len(counts) == len(named) == len(set(named)):
            shares = dict(zip(named, counts, strict=True))
            return "-".join(str(shares.get(way, 0)) for way in _DIRECTIONS)
    raise _not_an_option(text, choice, voice)


def _is_dash_between_numbers(phrases: Sequence[Phrase], at: int) -> bool:
    is_inside = 0 < at < len(phrases) - 1
    return phrases[at].text == "-" and is_inside and None not in (_number(phrases[at - 1]), _number(phrases[at + 1]))


def _only(candidates: Sequence[str], text: str, voice: Voice) -> str:
    if len(candidates) > 1:
        raise error("ambiguous_option", voice, text=text.strip(), candidates=json.dumps(candidates))
    return candidates[0]


def _not_an_option(text: str, choice: Choice, voice: Voice) -> ParseError:
    return error("not_an_option", voice, text=text.strip(), options=json.dumps(choice.options))
