"""Reads a typed move that is not the answer to a choice: cards and what to do with them, or a word such as "claim"."""

from __future__ import annotations

import itertools
from collections.abc import Sequence

from hearts._language.wording import Voice
from hearts._match.view import View
from hearts._model import card_text
from hearts._model.actions import Action, Bury, Claim, Decline, Expose, NextHand, Pass, Play, Scatter
from hearts._model.cards import Card, Rank, Suit
from hearts._model.values import Phase
from hearts.messages._errors import error
from hearts.messages._reading_cards import Mention, cards_in, check_suit_letters, copies_held, mention_in
from hearts.messages._vocabulary import Phrase, Seat, Vocabulary, Word, folded, names_for, phrases_in

#: The verbs that take cards, by the phase in which each goes without saying.
_VERBS = {Phase.PLAYING: Word.PLAY, Phase.PASSING: Word.PASS, Phase.BURYING: Word.BURY, Phase.EXPOSING: Word.EXPOSE}
_WITHOUT_CARDS = {Word.DECLINE, Word.EXPOSE_NOTHING, Word.CLAIM, Word.NEXT_HAND, Word.NOTHING}
_SKIPPED = {Word.FILLER, Word.ARTICLE, Word.CHOOSE}
_NO_PHRASE = Phrase("", frozenset())


def read_move(text: str, view: View, voice: Voice, vocabulary: Vocabulary) -> Action:
    """The action that `text` names for the seat whose view this is, legal or not."""
    return _Move(text, view, voice, phrases_in(text, vocabulary, _names(view, voice))).action()


def _names(view: View, voice: Voice) -> Vocabulary:
    names = Vocabulary()
    for seat in range(view.ruleset.players):
        for name in names_for(seat, voice):
            names.add(name, Seat(seat))
    return names


class _Move:
    """Sorts the phrases of one typed move into verbs, cards and recipients, and then makes the action of them."""

    def __init__(self, text: str, view: View, voice: Voice, phrases: Sequence[Phrase]) -> None:
        self.text, self.view, self.voice, self.seat = text, view, voice, view.own_seat
        #: The verbs that agree with all that was said. Some words, such as "discard", can be any of several.
        self.verbs = list(_VERBS.values())
        self.words_without_cards: set[Word] = set()
        #: In the order typed: each mention of cards, each recipient's seat, each "to", and `None` for any other word.
        self.parts: list[Mention | int | Phrase | None] = []
        padded = [_NO_PHRASE, *phrases, _NO_PHRASE]
        for before, phrase, after in zip(padded, phrases, padded[2:], strict=False):
            self.parts.append(self._part(before, phrase, after))
        self._check_each_to()

    def _part(self, before: Phrase, phrase: Phrase, after: Phrase) -> Mention | int | Phrase | None:
        """What `phrase` adds to `parts`. A verb or a word such as "claim" is noted, and an unknown word is refused."""
        meanings, verbs = phrase.meanings, set(_VERBS.values())
        mention = mention_in(phrase, after_article=Word.ARTICLE in before.meanings)
        # The seat's own name is skipped before a verb, as in "North plays".
        if Seat(self.seat) in meanings and after.meanings & (verbs | _WITHOUT_CARDS):
            return None
        if seats := self._seats(phrase):
            # A player may be called Jack, KC or Left. That is sure to be a name only in "to Jack" or "Jack:".
            has_other_meaning = mention or meanings & (verbs | _WITHOUT_CARDS | _SKIPPED | {Word.TO})
            if Word.TO in before.meanings or folded(after.text) == ":":
                return self._recipient(phrase, _named_seats(phrase) or seats)
            if not has_other_meaning:
                return self._recipient(phrase, seats)
        # The Spanish "a" is "to" before a name, and otherwise an ace.
        if Word.TO in meanings and Word.PASS not in meanings and (not mention or self._seats(after)):
            return phrase
        if _is_article_a(before, phrase, after, one_card=self.view.phase is Phase.PLAYING):
            return None
        # A letter before the verb is more likely a word: "k play", or the Spanish "q juego" for "what shall I play".
        if before is _NO_PHRASE and _is_lone_rank(phrase) and phrase.text.isalpha() and after.meanings & verbs:
            raise error("unclear_word", text=phrase.text)
        if mention:
            return mention
        if words := _WITHOUT_CARDS & meanings:
            self.words_without_cards |= words
        elif meanings & verbs:
            self.verbs = [verb for verb in self.verbs if verb in meanings]
        elif not meanings & _SKIPPED:
            raise error("unknown_word", text=phrase.text)
        return None

    def _seats(self, phrase: Phrase) -> set[int]:
        """The seats that `phrase` can stand for, as a name or a direction."""
        table = self.view.ruleset.table
        places = {Word.LEFT: 1, Word.RIGHT: -1} | ({} if table.players % 2 else {Word.ACROSS: table.players // 2})
        reached = {table.route(place)[self.seat] for word, place in places.items() if word in phrase.meanings}
        return _named_seats(phrase) | reached

    def _recipient(self, phrase: Phrase, seats: set[int]) -> int:
        self.verbs = [verb for verb in self.verbs if verb is Word.PASS]
        seats = seats.intersection(self.view.passing.recipients if self.view.passing else ()) or seats
        if len(seats) > 1:
            raise error("ambiguous_seat", text=phrase.text, candidates=" ".join(map(str, sorted(seats))))
        return min(seats)

    def _check_each_to(self) -> None:
        """A "to" must stand beside a recipient. Between two cards it would be a range, which is not read."""
        parts = [part for part in self.parts if part is not None]
        for at, part in enumerate(parts):
            if isinstance(part, Phrase) and not any(isinstance(near, int) for near in parts[max(at - 1, 0) : at + 2]):
                raise error("unknown_word", text=part.text)

    def action(self) -> Action:
        """The action that the phrases add up to."""
        groups = self._groups()
        named = [each for group in groups if isinstance(group, list) for each in group]
        if not self.verbs or len(self.words_without_cards) > (0 if groups else 1):
            raise error("several_moves", text=self.text.strip())
        usual = _VERBS.get(self.view.phase)
        verb = usual if usual in self.verbs else self.verbs[0]
        if not named:
            return self._without_cards(verb)
        if verb is Word.PLAY and len(named) > 1:
            raise card_text.error("not_one_card", self.text.strip(), count=len(named))
        check_suit_letters(named, self.view.hand, self.voice)
        cards = copies_held(named, self.view.hand)
        match verb:
            case Word.PLAY:
                return Play(self.seat, cards[0])
            case Word.EXPOSE:
                return Expose(self.seat, cards)
            case Word.BURY:
                return Bury(self.seat, cards)
        return self._addressed(groups, cards) if len(groups) > 1 else self.view.pass_action(cards)

    def _groups(self) -> list[list[tuple[str, Card]] | int]:
        """The recipients, and between them the lists of cards, each card with the words for it."""
        groups: list[list[tuple[str, Card]] | int] = []
        for is_recipient, parts in itertools.groupby(self.parts, lambda part: isinstance(part, int)):
            if is_recipient:
                groups += [part for part in parts if isinstance(part, int)]
                continue
            runs = itertools.groupby(parts, lambda part: isinstance(part, Mention))
            rows = [[part for part in run if isinstance(part, Mention)] for _, run in runs]
            if cards := cards_in(rows, self.view.hand):
                groups.append(cards)
        return groups

    def _without_cards(self, verb: Word | None) -> Action:
        match next(iter(self.words_without_cards), None), verb:
            case (Word.DECLINE, _) | (Word.NOTHING, Word.PASS):
                return Decline(self.seat)
            case (Word.EXPOSE_NOTHING, _) | (Word.NOTHING, Word.EXPOSE):
                return Expose(self.seat, ())
            case Word.CLAIM, _:
                return Claim(self.seat)
            case Word.NEXT_HAND, _:
                return NextHand()
        raise error("no_move")

    def _addressed(self, groups: Sequence[list[tuple[str, Card]] | int], cards: Sequence[Card]) -> Pass | Scatter:
        """A pass that names its recipients, either each after its cards or each before them."""
        if len(groups) % 2:
            raise error("unclear_recipients")
        parcels: dict[int, list[Card]] = {}
        remaining = iter(cards)
        for pair in zip(groups[::2], groups[1::2], strict=True):
            match pair:
                case (int(recipient), list(named)) | (list(named), int(recipient)) if type(pair[0]) is type(groups[0]):
                    parcels.setdefault(recipient, []).extend(itertools.islice(remaining, len(named)))
                case _:
                    raise error("unclear_recipients")
        request = self.view.passing
        is_plain = request is not None and request.kind == "pass" and tuple(parcels) == request.recipients
        return Pass(self.seat, cards) if is_plain else Scatter(self.seat, parcels)


def _named_seats(phrase: Phrase) -> set[int]:
    return {meaning.number for meaning in phrase.meanings if isinstance(meaning, Seat)}


def _is_lone_rank(phrase: Phrase) -> bool:
    return len(phrase.text) == 1 and any(isinstance(meaning, Rank) for meaning in phrase.meanings)


def _is_article_a(before: Phrase, phrase: Phrase, after: Phrase, *, one_card: bool) -> bool:
    """Whether `phrase` is the "a" of "a heart" or "a queen", and not the ace of "A hearts", "a h" or "a k q".

    With `one_card`, the move has room for only one, so "a 4" is a four. An "a" that could be either is refused.
    """
    if folded(phrase.text) != "a":
        return False
    following, mention = folded(after.text), mention_in(after)
    if mention and mention.suit and following == str(mention.suit).removesuffix("s"):
        return True
    if mention and (mention.cards or mention.ranks):
        is_in_words = bool(after.meanings) and len(following) > 2
        if is_in_words or (one_card and following[0].isdigit()):
            return True
    if phrase.text != "a" or any(isinstance(meaning, Suit) for meaning in before.meanings):
        return False
    # As in "play a ♥" and "a 4 and a 9", or the Spanish "juego a picas" and "a la reina".
    before_suit = mention is not None and mention.suit is not None and following.upper() not in card_text.SUIT_LETTERS
    # "Play a" may have been sent too soon. After a verb in another script, "a" is no word.
    is_cut_short = not following and bool(before.meanings & set(_VERBS.values())) and folded(before.text).isascii()
    if before_suit or following[:1].isdigit() or Word.ARTICLE in after.meanings or is_cut_short:
        raise error("unclear_word", text=phrase.text)
    return False
