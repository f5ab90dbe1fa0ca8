"""Finds the cards in typed phrases: whole ones such as "queen of spades", and parts such as "the 4"."""

from __future__ import annotations

import itertools
import re
from collections.abc import Iterable, Iterator, Sequence
from typing import Literal

import attrs

from hearts._base.errors import ParseError
from hearts._language.wording import Voice
from hearts._model import card_text
from hearts._model.cards import CARDS, DECK, JOKERS, Card, CardSet, Rank, Suit
from hearts.messages._errors import error
from hearts.messages._vocabulary import Phrase, Word, folded

_SEVERAL_RANKS = re.compile(f"(?:10|[{card_text.RANK_LETTERS}]){{2,}}", re.IGNORECASE)
_IN_LETTERS = re.compile(f"[01{card_text.RANK_LETTERS}{card_text.SUIT_LETTERS}{card_text.PRIMES}]+", re.IGNORECASE)


@attrs.frozen
class Mention:
    """Words that name whole `cards`, only `ranks`, or only a `suit`. The word "of" is a mention with none of these."""

    text: str
    cards: tuple[Card, ...] = ()
    ranks: tuple[Rank, ...] = ()
    suit: Suit | None = None
    #: For whole cards, where their suit stood, if it was a word of its own.
    suit_stood: Literal["first", "last"] | None = None


def mention_in(phrase: Phrase, *, after_article: bool = False) -> Mention | None:
    """What `phrase` says about cards, if anything."""
    text, meanings = phrase.text, phrase.meanings
    # A word of the language may spell a card too, as the Spanish "as" does. Then only capitals make it that card.
    if text in card_text.TEXTS and not after_article:
        return Mention(text, (Card.parse(text),))
    named = [meaning for meaning in meanings if isinstance(meaning, Card | Rank | Suit)]
    match named:
        case [Card() as card]:
            return Mention(text, (card,), suit_stood="first" if phrase.starts_with_suit else "last")
        case [Rank() as rank]:
            return Mention(text, ranks=(rank,))
        case [Suit() as suit]:
            return Mention(text, suit=suit)
        case [_, _, *_]:
            # Only a catalog that gives two cards one name leads here.
            raise _ambiguous(text, CardSet(card for card in DECK | JOKERS if any(_fits(card, each) for each in named)))
    if any(isinstance(meaning, Word) for meaning in meanings):
        return Mention(text) if Word.OF in meanings else None
    if _SEVERAL_RANKS.fullmatch(key := folded(text)):
        letters = key.upper().replace("10", "T")
        return Mention(text, ranks=tuple(Card.parse(f"{letter}C").rank for letter in letters))
    try:
        cards = tuple(CARDS[index] for index in card_text.read(key, repeats=True))
    except ParseError:
        return None
    return Mention(text, cards) if cards else None


def cards_in(rows: Iterable[Sequence[Mention]], hand: CardSet) -> list[tuple[str, Card]]:
    """Each card of one list, with the words for it. Only commas or filler stand between its `rows` of mentions.

    A rank and a suit side by side are one card. A rank or suit on its own is the one card of `hand` that fits it.
    """
    mentions = [mention for row in rows for mention in _in_pairs(row)]
    # A suit can cover the ranks after it, as in "hearts A, K, Q", or before it, as in "ace, king and queen of hearts".
    earlier = _shared_suits(mentions, "first")
    later = _shared_suits(mentions[::-1], "last")[::-1]
    return [
        (mention.text, card)
        for mention, *shared in zip(mentions, earlier, later, strict=True)
        for card in mention.cards or [_only_fit(mention, hand, [suit for suit in shared if suit])]
    ]


def check_suit_letters(named: Iterable[tuple[str, Card]], hand: CardSet, voice: Voice) -> None:
    """Refuse a small suit letter that is also the initial of another suit, if the hand has both cards.

    To a Spanish player "7c" may be the 7 of "corazones". In capitals it is card text, and so a club.
    """
    faces = CardSet(card.face for card in hand)
    initials = {suit: folded(voice.in_context("suit", str(suit)))[:1] for suit in Suit}
    for text, card in named:
        if card.is_joker or card.face not in faces:
            continue
        letter = card.suit.value.lower()
        if any(letter in word and _IN_LETTERS.fullmatch(word) for word in text.split()):
            others = faces & CardSet(Card(card.rank, suit) for suit in Suit if initials[suit] == letter)
            if len(candidates := others | [card.face]) > 1:
                raise _ambiguous(text, candidates)


def copies_held(named: Sequence[tuple[str, Card]], hand: CardSet) -> list[Card]:
    """The `named` cards, each as whichever copy `hand` has. With two decks, "QS QS" is both queens."""
    asked_for, found = CardSet(card for _, card in named), list[Card]()
    for text, card in named:
        copy = card if card in hand - found else (hand - asked_for - found).find(card) or card
        if copy in found:
            raise card_text.error("card_repeated", text, card=str(card))
        found.append(copy)
    return found


def _go_together(one: Mention, other: Mention) -> bool:
    return bool((one.ranks and other.suit) or (one.suit and other.ranks))


def _paired(one: Mention, other: Mention) -> Mention:
    suit = one.suit or other.suit
    assert suit is not None
    cards = tuple(Card(rank, suit) for rank in one.ranks + other.ranks)
    return Mention(f"{one.text} {other.text}", cards, suit_stood="first" if one.suit else "last")


def _in_pairs(row: Sequence[Mention]) -> Iterator[Mention]:
    """`row`, with each rank and suit that stand side by side made into one mention."""
    for run in _alternating(_joined_by_of(row)):
        if len(run) == 1:
            yield run[0]
        elif len(run) % 2:
            # In "queen hearts 4" the suit could go with either rank.
            cards = CardSet(card for pair in itertools.starmap(_paired, itertools.pairwise(run)) for card in pair.cards)
            raise _ambiguous(" ".join(each.text for each in run), cards)
        else:
            yield from map(_paired, run[::2], run[1::2])


def _shared_suits(mentions: Sequence[Mention], stood: Literal["first", "last"]) -> list[Suit | None]:
    """For each mention, the suit that it may share, or `None`.

    A lone rank may share the suit of the nearest card before it in `mentions`, if that suit `stood` as given.
    """
    suits: list[Suit | None] = []
    suit = None
    for mention in mentions:
        suits.append(suit if mention.ranks else None)
        if not mention.ranks:
            suit = mention.cards[0].suit if mention.suit_stood == stood and not mention.cards[0].is_joker else None
    return suits


def _is_of(mention: Mention) -> bool:
    return not (mention.cards or mention.ranks or mention.suit)


def _is_suit_letter(mention: Mention) -> bool:
    return mention.suit is not None and folded(mention.text) == mention.suit.value.lower()


def _joined_by_of(row: Sequence[Mention]) -> list[Mention]:
    """`row`, with each "four of hearts" made into one mention."""
    joined: list[Mention] = []
    for mention in row:
        if len(joined) > 1 and _is_of(joined[-1]) and _go_together(joined[-2], mention):
            # In the Spanish "4 de c" the letter is more likely the start of "corazones" than of "clubs".
            if _is_suit_letter(mention) and folded(joined[-1].text) != "of":
                raise error("unknown_word", text=mention.text)
            joined[-2:] = [_paired(joined[-2], mention)]
        else:
            joined.append(mention)
    return joined


def _alternating(row: Sequence[Mention]) -> list[list[Mention]]:
    """`row` in runs, within each of which ranks and suits take turns."""
    runs: list[list[Mention]] = []
    for mention in row:
        if runs and _go_together(runs[-1][-1], mention):
            runs[-1].append(mention)
        else:
            runs.append([mention])
    return runs


def _fits(card: Card, part: Card | Rank | Suit) -> bool:
    return card is part or (card not in JOKERS and (card.rank is part or card.suit is part))


def _only_fit(mention: Mention, hand: CardSet, shared_suits: Sequence[Suit]) -> Card:
    """The card of `hand` that has this rank or suit. Two copies of a card count as one.

    A rank that may share a neighbour's suit could be that card too, even if the player is wrong about holding it.
    """
    if _is_of(mention) or _is_suit_letter(mention) or len(mention.ranks) > 1:
        raise error("unknown_word", text=mention.text)
    # A heart on its own may be no more than thanks.
    if card_text.SUIT_SYMBOLS.get(mention.text) == "H":
        raise error("unclear_word", text=mention.text)
    fitting = CardSet(card.face for card in hand if _fits(card, mention.suit or mention.ranks[0]))
    if not fitting:
        raise error("no_such_card", text=mention.text)
    if len(fitting) == 1:
        fitting |= CardSet(Card(mention.ranks[0], suit) for suit in shared_suits)
    if len(fitting) > 1:
        raise _ambiguous(mention.text, fitting)
    return min(fitting)


def _ambiguous(text: str, candidates: CardSet) -> ParseError:
    return error("ambiguous_card", text=text, candidates=str(candidates))
