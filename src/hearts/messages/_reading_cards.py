"""Finds the cards in typed phrases: whole ones such as "queen of spades", and parts such as "the 4"."""

from __future__ import annotations

import itertools
import re
from collections.abc import Iterator, Sequence

import attrs

from hearts._base.errors import ParseError
from hearts._model import card_text
from hearts._model.cards import CARDS, DECK, JOKERS, Card, CardSet, Rank, Suit
from hearts.messages._errors import error
from hearts.messages._vocabulary import Phrase, Word, folded

_SEVERAL_RANKS = re.compile(f"(?:10|[{card_text.RANK_LETTERS}]){{2,}}", re.IGNORECASE)


@attrs.frozen
class Mention:
    """Words that name whole `cards`, or else only `ranks` or a `suit`. With none of these they are an "of"."""

    text: str
    cards: tuple[Card, ...] = ()
    ranks: tuple[Rank, ...] = ()
    suit: Suit | None = None


def mention_in(phrase: Phrase, *, after_article: bool = False) -> Mention | None:
    """What `phrase` says about cards, if anything."""
    text, meanings = phrase.text, phrase.meanings
    # A word of the language may spell a card too, as the Spanish "as" does. Then only capitals make it that card.
    if text in card_text.TEXTS and not after_article:
        return Mention(text, (Card.parse(text),))
    named = [meaning for meaning in meanings if isinstance(meaning, Card | Rank | Suit)]
    match named:
        case [Card() as card]:
            return Mention(text, (card,))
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


def cards_in(row: Sequence[Mention], hand: CardSet) -> Iterator[tuple[str, Card]]:
    """Each card that a `row` of mentions with nothing between them names, with the words for it.

    A rank and a suit side by side are one card. A rank or suit on its own is the one card of `hand` that fits it.
    """
    for run in _alternating(_joined_by_of(row)):
        if len(run) == 1:
            yield from ((run[0].text, card) for card in run[0].cards or [_only_fit(run[0], hand)])
        elif len(run) % 2:
            # In "queen hearts 4" the suit could go with either rank.
            pairs = [_paired(one, other) for one, other in itertools.pairwise(run)]
            raise _ambiguous(
                " ".join(each.text for each in run), CardSet(card for each in pairs for card in each.cards)
            )
        else:
            for pair in map(_paired, run[::2], run[1::2]):
                yield from ((pair.text, card) for card in pair.cards)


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
    return Mention(f"{one.text} {other.text}", tuple(Card(rank, suit) for rank in one.ranks + other.ranks))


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


def _only_fit(mention: Mention, hand: CardSet) -> Card:
    """The card of `hand` that has this rank or suit. Two copies of a card count as one."""
    if _is_of(mention) or _is_suit_letter(mention) or len(mention.ranks) > 1:
        raise error("unknown_word", text=mention.text)
    fitting = CardSet(card.face for card in hand if _fits(card, mention.suit or mention.ranks[0]))
    if not fitting:
        raise error("no_such_card", text=mention.text)
    if len(fitting) > 1:
        raise _ambiguous(mention.text, fitting)
    return min(fitting)


def _ambiguous(text: str, candidates: CardSet) -> ParseError:
    return error("ambiguous_card", text=text, candidates=str(candidates))
