"""The words that players type, in English and in a narrator's language, and how text is split into them.

A language's words come from its catalog: the names of cards, the verbs of the sentences for actions, and the lists of
synonyms that have the context "typed". So a user's own translation is read too, even without those lists.
"""

from __future__ import annotations

import enum
import functools
import re
import unicodedata
from collections.abc import Iterator, Sequence
from gettext import NullTranslations
from typing import TypeAlias

import attrs

from hearts._language.wording import ENGLISH, Voice, kind_of
from hearts._model import card_text
from hearts._model.cards import CARDS, Card, Rank, Suit


class Word(enum.Enum):
    """A word that is no card, option or name. Each value lists its English forms, and is a gettext message."""

    PLAY = "play, playing, lead, throw, drop, discard, put down"
    PASS = "pass, passing, give, send, put, discard, into the mix"
    EXPOSE = "expose, show, reveal, charge, double"
    BURY = "bury, discard, throw, drop, put down, put back"
    CHOOSE = "choose, pick, select"
    BID = "bid, call, name"

    DECLINE = "decline, decline to pass, decline the pass, no pass, keep my hand, keep my cards"
    EXPOSE_NOTHING = "expose nothing, no exposure"
    CLAIM = "claim, claim the rest, claim the remaining tricks, the rest are mine"
    NEXT_HAND = "next, next hand, start the next hand, deal, deal again, continue, ready"
    NOTHING = "nothing, none, no cards"

    LEFT = "left"
    ACROSS = "across, opposite"
    RIGHT = "right"
    TO = "to"
    OF = "of"
    ONE = "one"
    ALL = "all, everything"
    UNIT = "card, cards, point, points"
    ARTICLE = "the, an, my"
    FILLER = "and, with, then, please, thanks, ok, okay, I, I'll, I will, I want to, I'd like to, let me, let's"
    #: Remarks that are refused, although their words taken one by one would name a move.
    REMARK = "ah ok, ah okay, ah thanks"


@attrs.frozen
class Seat:
    """The meaning of a player's name."""

    number: int


@attrs.frozen
class Option:
    """The meaning of the words for an option of a choice."""

    code: str


@attrs.frozen
class Number:
    """The meaning of the word for a number over ten. The smaller ones are ranks."""

    value: int


Meaning: TypeAlias = Word | Card | Rank | Suit | Seat | Option | Number

_OVER_TEN = "eleven twelve thirteen fourteen fifteen sixteen seventeen eighteen nineteen twenty"

#: The English forms of every meaning. Each is a gettext message with the context "typed".
SYNONYMS: dict[Meaning, str] = {
    **{word: word.value for word in Word},
    **{rank: rank.name.lower() for rank in Rank},
    Rank.TWO: "two, deuce",
    **{suit: f"{suit}, {str(suit)[:-1]}" for suit in Suit},
    **{Number(value): word for value, word in enumerate(_OVER_TEN.split(), start=11)},
    Card.parse("QS"): "black lady, black maria",
    Card.parse("JD"): "jack of diamonds",
    Card.parse("TC"): "ten of clubs",
    Card.parse("X1"): "joker",
    Card.parse("X2"): "red joker",
    Option("add"): "add, add to others, add to the others, add it to the others, add to everyone else",
    Option("subtract"): "subtract, take off, subtract from me, subtract from mine, subtract it from mine",
    Option("pass"): "pass, no bid",
    Option("hold"): "hold, no pass, keep",
    Option("mix"): "mix, shuffle",
}

#: Sentences that the narrator writes. The words outside their blanks are read with the meaning of the key.
_SENTENCES = {
    Word.PLAY: ["You play {card}.", "{name} plays {card}."],
    Word.PASS: ["You pass {cards}.", "{name} passes {cards}."],
    Word.EXPOSE: ["You expose {cards}.", "{name} exposes {cards}."],
    Word.BURY: ["You bury {cards}.", "{name} buries {cards}."],
    Word.CHOOSE: ['You choose "{option}".', '{name} chooses "{option}".'],
    Word.DECLINE: ["You decline to pass.", "{name} declines to pass."],
    Word.EXPOSE_NOTHING: ["You expose nothing.", "{name} exposes nothing."],
    Word.CLAIM: ["You claim the remaining tricks.", "{name} claims the remaining tricks."],
    Word.NEXT_HAND: ["The next hand is dealt."],
    Word.NOTHING: ["no cards"],
    Word.OF: ["{rank} of {suit}"],
    Word.FILLER: ["{items} and {last}", "{item}, {next}"],
}
_TO_SOMEONE = ["You pass {cards} to {other}.", "{name} passes {cards} to {other}."]

_PUNCTUATION = card_text.PUNCTUATION + ".:"
# Thai and Lao, Chinese and Japanese, and Korean join words together, so each of their characters is a token.
_UNSPACED = r"\u0e00-\u0eff\u2e80-\u9fff\uac00-\ud7af\uf900-\ufaff"
_LETTER = rf"(?:[^\W_{_UNSPACED}]|[\u0300-\u036f{''.join(card_text.SUIT_SYMBOLS)}])"
_TOKEN = re.compile(rf"{_LETTER}(?:{_LETTER}|[{card_text.PRIMES}])*|[^\s_]")
_UNSPACED_PAIR = re.compile(f"[{_UNSPACED}]{{2}}")
_HYPHEN = re.compile(r"(?<=\w)-(?=[^\W\d])")
#: Emoji selectors go. A byte-order mark, a zero-width space and the marks of text direction are spaces.
_INVISIBLE = {**dict.fromkeys([0xFE0E, 0xFE0F]), **dict.fromkeys([0xFEFF, 0x200B, 0x200E, 0x200F], " ")}
_PLAIN = {
    **dict.fromkeys(map(ord, card_text.PRIMES), "'"),
    **dict.fromkeys(range(0x300, 0x370)),
    **str.maketrans({"œ": "oe", "æ": "ae"}),
}


def _tokens(text: str) -> list[re.Match[str]]:
    """The words of `text`, and each other character that is not a space."""
    text = card_text.without_single_quotes(text.translate(_INVISIBLE))
    return list(_TOKEN.finditer(_HYPHEN.sub(" ", text)))


def folded(token: str) -> str:
    """`token` without what people type in different ways: capitals, accents, ligatures, wide forms and curly primes."""
    return unicodedata.normalize("NFKD", token.translate(_PLAIN)).casefold().translate(_PLAIN)


@attrs.frozen
class Phrase:
    """One or more tokens of typed text that go together, with all that they can mean. An unknown word means nothing."""

    text: str
    meanings: frozenset[Meaning]
    #: Whether its first word is a suit, as in the Chinese name of a card.
    starts_with_suit: bool = False


class Vocabulary:
    """Phrases and their meanings, as a trie of folded tokens, so that the longest is found in one pass."""

    def __init__(self) -> None:
        self._meanings: set[Meaning] = set()
        self._longer: dict[str, Vocabulary] = {}

    def add(self, text: str, meaning: Meaning) -> None:
        """Let `text` have this meaning, beside any that it has."""
        node = self
        for token in _tokens(text):
            key = folded(token[0])
            node = node._longer.get(key) or node._longer.setdefault(key, Vocabulary())
        if node is not self:
            node._meanings.add(meaning)

    def matches(self, keys: Sequence[str], start: int) -> Iterator[tuple[int, set[Meaning]]]:
        """The end and the meanings of each phrase that begins at `keys[start]`."""
        node = self
        for at in range(start, len(keys)):
            if keys[at] not in node._longer:
                return
            node = node._longer[keys[at]]
            if node._meanings:
                yield at + 1, node._meanings


def phrases_in(text: str, *vocabularies: Vocabulary) -> list[Phrase]:
    """Split `text` into the longest phrases that any of the vocabularies has. Nothing but spaces is dropped."""
    tokens = _tokens(text)
    keys, phrases, start = [folded(token[0]) for token in tokens], list[Phrase](), 0
    while start < len(tokens):
        matches = [match for vocabulary in vocabularies for match in vocabulary.matches(keys, start)]
        end = max((end for end, _ in matches), default=start + 1)
        meanings = frozenset(meaning for at, found in matches if at == end for meaning in found)
        words = tokens[start].string[tokens[start].start() : tokens[end - 1].end()]
        # Unknown characters of an unspaced script are put together again, so that an error quotes the whole word.
        if not meanings and phrases and not phrases[-1].meanings and _UNSPACED_PAIR.match(phrases[-1].text[-1] + words):
            words = phrases.pop().text + words
        starts_with_suit = any(isinstance(meaning, Suit) for _, found in matches for meaning in found)
        phrases.append(Phrase(words, meanings, starts_with_suit))
        start = end
    return phrases


@functools.lru_cache(maxsize=32)
def vocabulary_of(*catalogs: NullTranslations) -> Vocabulary:
    """The words of English and of these catalogs, apart from names and the options of a choice."""
    vocabulary, voice = Vocabulary(), Voice(catalogs=catalogs)
    for text, meaning in (*_card_text_words(), *_words(ENGLISH), *(_words(voice) if catalogs else ())):
        vocabulary.add(text, meaning)
    return vocabulary


def names_for(seat: int, voice: Voice) -> list[str]:
    """What `seat` can be called: its player's name, and its number in English and in the language of `voice`."""
    given = voice.names[seat : seat + 1] if voice.names else ()
    return [*given, f"seat {seat}", voice.tell("Seat {seat}", seat=seat)]


def _card_text_words() -> Iterator[tuple[str, Meaning]]:
    """The parts of card text, which are the same in every language."""
    yield from ((mark, Word.FILLER) for mark in _PUNCTUATION)
    yield from ((symbol, Suit(letter)) for symbol, letter in card_text.SUIT_SYMBOLS.items())
    yield from ((suit.value, suit) for suit in Suit)
    yield from ((rank.symbol, rank) for rank in Rank)
    yield "T", Rank.TEN
    yield from ((f"{which} joker", Card.parse(text)) for which, text in card_text.JOKER_WORDS.items())


def _words(voice: Voice) -> Iterator[tuple[str, Meaning]]:
    for meaning, english in SYNONYMS.items():
        forms = voice.translation(english, "typed") or english
        yield from ((form, meaning) for form in re.split("[,\u3001\uff0c]", forms))
    for word, templates in _SENTENCES.items():
        yield from ((part, word) for template in templates for part in _outside_blanks(template, voice))
    for template in _TO_SOMEONE:
        *verb, to = _outside_blanks(template, voice) or [""]
        yield from [*((part, Word.PASS) for part in verb), (to, Word.TO)]
    for word in (Word.LEFT, Word.ACROSS, Word.RIGHT):
        yield from ((voice.translation(word.name.lower(), context) or "", word) for context in (None, "option"))
    yield from ((voice.in_context("suit", str(suit)), suit) for suit in Suit)
    for card in CARDS:
        yield from ((name, card) for name in (voice.card(card), voice.the_card(card)))
    for card in Suit.CLUBS.cards:
        rank = voice.rank(card)
        yield rank, card.rank
        yield from ((part, Word.ARTICLE) for part in _outside_blanks("the {card}", voice, kind_of(card)))
        # An article may be joined to its noun, as in the French "l'as".
        if len(_tokens(joined := voice.in_context(kind_of(card), "the {card}", card=rank))) == 1:
            yield joined, card.rank


def _outside_blanks(template: str, voice: Voice, context: str | None = None) -> list[str]:
    """The runs of words in the translation of `template`, without their punctuation."""
    translation = voice.translation(template, context, re.findall(r"\{(\w+)", template)) or template
    parts = (part.strip(f"{_PUNCTUATION} ") for part in re.split(r"\{[\w:]+\}", translation))
    return [part for part in parts if part]
