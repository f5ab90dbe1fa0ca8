"""What an action caused, as typed values to animate and log.

:data:`~hearts.Event` is their union, so mypy can check that a ``match`` covers them all. Where the seat that an
event is for may not see some cards, they are ``None``.
"""

from __future__ import annotations

import abc
import re
from collections.abc import Iterator, Mapping, Sequence
from typing import TypeAlias, final

import attrs

from hearts._base.arguments import in_order
from hearts._base.frozen import NO_PARAMS, to_params
from hearts._base.sendable import Sendable
from hearts._base.words import agreeing
from hearts._language.options import words_for
from hearts._language.wording import ENGLISH, Voice, by_appearance
from hearts._model.cards import Card, CardSet, Suit, written_cards
from hearts._model.values import HandResult, Trick

__all__ = [
    "CardDrawn",
    "CardPlayed",
    "CardsBuried",
    "CardsCaptured",
    "CardsExchanged",
    "CardsExposed",
    "ChoiceMade",
    "ExposuresShown",
    "HandDealt",
    "HandScored",
    "HeartsBroken",
    "KittyTaken",
    "MatchOver",
    "MoonShot",
    "RestPlayedOut",
    "RuleEvent",
    "ScoreReset",
    "SeatPassed",
    "Transfer",
    "TrickCarried",
    "TrickWon",
]

_BLANK = re.compile(r"\{(?P<key>[^{}]*)\}(?: (?P<verb>is|was|has|does)\b)?")
#: A text can repeat a long value many times over, so filling in stops after this many characters.
_MOST_FILLED = 100_000
_SUITS = {str(suit): suit for suit in Suit}


def _points(points: int, voice: Voice) -> str:
    return voice.plural("{count} point", "{count} points", count=points)


class _BaseEvent(Sendable, abc.ABC):
    """What all events share: each can be sent as JSON, and said as a sentence in any voice."""

    __slots__ = ()

    @abc.abstractmethod
    def _tell(self, voice: Voice) -> str: ...

    @property
    def message(self) -> str:
        """The event as an English sentence, which is also its ``str``."""
        return self.describe()

    def describe(self, names: Sequence[str] | None = None) -> str:
        """The same sentence, with a name for each seat. A :class:`~hearts.messages.Narrator` can do more."""
        if names is None:
            return self._tell(ENGLISH)
        names = in_order(names, "names")
        you = next((seat for seat, name in enumerate(names) if str(name).strip().lower() == "you"), None)
        return self._tell(Voice([str(name) for name in names], you))

    def __str__(self) -> str:
        return self.describe()


@final
@attrs.frozen
class HandDealt(_BaseEvent):
    """A hand was dealt."""

    hand_number: int
    """The hand's number."""
    dealer: int
    """Who dealt."""
    hands: tuple[CardSet | None, ...]
    """Each seat's cards."""

    def _tell(self, voice: Voice) -> str:
        return voice.about(
            self.dealer, "{name} dealt hand {number}.", "You dealt hand {number}.", number=self.hand_number
        )


@final
@attrs.frozen
class SeatPassed(_BaseEvent):
    """A seat passed or declined. The others cannot tell which."""

    seat: int
    """Who acted."""
    cards: CardSet | None
    """The cards passed, empty for a decline."""

    def _tell(self, voice: Voice) -> str:
        if self.cards is None:
            return voice.about(self.seat, "{name} is ready for the exchange.", "You are ready for the exchange.")
        if not self.cards:
            return voice.about(self.seat, "{name} declined to pass.", "You declined to pass.")
        return voice.about(self.seat, "{name} passed {cards}.", "You passed {cards}.", cards=by_appearance(self.cards))


@final
@attrs.frozen
class Transfer:
    """Cards that reached a seat in an exchange."""

    sender: int | None
    """Who passed them, or ``None`` for the pile of a mix."""
    recipient: int
    """Who got them."""
    count: int
    """How many there were."""
    cards: CardSet | None
    """The cards, which only the sender and the recipient see."""


@final
@attrs.frozen
class CardsExchanged(_BaseEvent):
    """Every seat has acted, and the passed cards reached their new hands."""

    transfers: tuple[Transfer, ...]
    """Where the cards went."""
    declined: tuple[int, ...]
    """The seats that declined."""

    def _tell(self, voice: Voice) -> str:
        if not self.transfers:
            return voice.tell("Everyone declined to pass.")
        return voice.paragraph([self._outline(voice), *self._yours(voice)])

    def _outline(self, voice: Voice) -> str:
        names = voice.others(self.declined)
        if voice.you in self.declined:
            if names:
                return voice.tell("The cards were exchanged, and {names} declined, as did you.", names=names)
            return voice.tell("The cards were exchanged, and you declined.")
        if not names:
            return voice.tell("The cards were exchanged.")
        return voice.plural(
            "The cards were exchanged, and {names} declined.",
            "The cards were exchanged, and {names} declined.",
            count=len(names),
            names=names,
        )

    def _yours(self, voice: Voice) -> Iterator[str]:
        """Where the reader's cards went, and then where its new cards came from."""
        seen = [(each, by_appearance(each.cards)) for each in self.transfers if each.cards and voice.you is not None]
        for each, cards in seen:
            if each.sender == voice.you != each.recipient:
                yield voice.tell("You passed {cards} to {name}.", cards=cards, name=voice.name(each.recipient))
        for each, cards in seen:
            if each.recipient != voice.you:
                continue
            if each.sender is None:
                yield voice.tell("You drew {cards} from the pile.", cards=cards)
            elif each.sender == voice.you:
                yield voice.tell("You got back {cards}.", cards=cards)
            else:
                yield voice.tell("You received {cards} from {name}.", cards=cards, name=voice.name(each.sender))


@final
@attrs.frozen
class CardsExposed(_BaseEvent):
    """A seat answered with the cards that it exposes."""

    seat: int
    """Who answered."""
    cards: CardSet | None
    """The cards, empty for none. Where exposing is secret, only that seat sees them."""

    def _tell(self, voice: Voice) -> str:
        if self.cards is None:
            return voice.about(self.seat, "{name} decided what to expose.", "You decided what to expose.")
        if not self.cards:
            return voice.about(self.seat, "{name} exposed nothing.", "You exposed nothing.")
        return voice.about(
            self.seat, "{name} exposed {cards}.", "You exposed {cards}.", cards=by_appearance(self.cards)
        )


@final
@attrs.frozen
class ExposuresShown(_BaseEvent):
    """Every seat has answered in secret, and the answers are now public."""

    exposed: tuple[CardSet, ...]
    """Each seat's exposed cards."""

    def _tell(self, voice: Voice) -> str:
        shown = [CardsExposed(seat, cards)._tell(voice) for seat, cards in enumerate(self.exposed) if cards]
        return voice.paragraph(shown) or voice.tell("Nobody exposed a card.")


@final
@attrs.frozen
class CardPlayed(_BaseEvent):
    """A card was played to the trick."""

    seat: int
    """Who played it."""
    card: Card
    """The card."""

    def _tell(self, voice: Voice) -> str:
        return voice.about(self.seat, "{name} played {card}.", "You played {card}.", card=by_appearance([self.card]))


@final
@attrs.frozen
class HeartsBroken(_BaseEvent):
    """Hearts may now be led."""

    seat: int
    """Who broke them."""
    card: Card
    """The card that did it."""

    def _tell(self, voice: Voice) -> str:
        return voice.about(self.seat, "{name} broke hearts.", "You broke hearts.")


@final
@attrs.frozen
class TrickWon(_BaseEvent):
    """A trick was finished, and a seat won it."""

    seat: int
    """Who took it."""
    trick: Trick
    """The trick."""
    points: int
    """What its cards are worth."""

    def _tell(self, voice: Voice) -> str:
        if not self.points:
            return voice.about(self.seat, "{name} took the trick.", "You took the trick.")
        return voice.about(
            self.seat,
            "{name} took the trick and {points}.",
            "You took the trick and {points}.",
            points=_points(self.points, voice),
        )


@final
@attrs.frozen
class TrickCarried(_BaseEvent):
    """A trick was finished with no winner. It waits for the next seat to win one."""

    trick: Trick
    """The trick."""
    points: int
    """What its cards are worth."""

    def _tell(self, voice: Voice) -> str:
        return voice.tell("Nobody won the trick, so it is carried.")


@final
@attrs.frozen
class CardsCaptured(_BaseEvent):
    """A seat took cards beside a trick of its own: carried tricks, or what was left unplayed when the hand ended."""

    seat: int
    """Who took them."""
    cards: CardSet
    """The cards."""
    points: int
    """What they are worth."""

    def _tell(self, voice: Voice) -> str:
        cards = voice.plural("{count} card left on the table", "{count} cards left on the table", count=len(self.cards))
        if not self.points:
            return voice.about(self.seat, "{name} took {cards}.", "You took {cards}.", cards=cards)
        points = _points(self.points, voice)
        return voice.about(
            self.seat, "{name} took {cards} and {points}.", "You took {cards} and {points}.", cards=cards, points=points
        )


@final
@attrs.frozen
class RestPlayedOut(_BaseEvent):
    """The play ended early. The events of the remaining tricks follow."""

    claimant: int | None
    """The seat that claimed them, or ``None`` if they could not change the score."""

    def _tell(self, voice: Voice) -> str:
        if self.claimant is None:
            return voice.tell("The remaining tricks cannot change the score.")
        return voice.about(self.claimant, "{name} claimed the remaining tricks.", "You claimed the remaining tricks.")


@final
@attrs.frozen
class KittyTaken(_BaseEvent):
    """The kitty went with a trick."""

    seat: int
    """Who took it."""
    cards: CardSet | None
    """Its cards, which only the taker sees, unless it went with the last trick."""

    def _tell(self, voice: Voice) -> str:
        if not self.cards:
            return voice.about(self.seat, "{name} took the kitty.", "You took the kitty.")
        return voice.about(
            self.seat,
            "{name} took the kitty: {cards}.",
            "You took the kitty: {cards}.",
            cards=by_appearance(self.cards),
        )


@final
@attrs.frozen
class CardsBuried(_BaseEvent):
    """The seat that picked up the kitty put as many cards face down among its captures."""

    seat: int
    """Who buried them."""
    cards: CardSet | None
    """The cards, which only that seat sees."""

    def _tell(self, voice: Voice) -> str:
        if self.cards is None:
            return voice.about(
                self.seat, "{name} buried cards in place of the kitty.", "You buried cards in place of the kitty."
            )
        return voice.about(self.seat, "{name} buried {cards}.", "You buried {cards}.", cards=by_appearance(self.cards))


@final
@attrs.frozen
class CardDrawn(_BaseEvent):
    """A seat drew from the stock."""

    seat: int
    """Who drew."""
    card: Card | None
    """The card, which only that seat sees."""

    def _tell(self, voice: Voice) -> str:
        if self.card is None:
            return voice.about(self.seat, "{name} drew a card.", "You drew a card.")
        return voice.about(self.seat, "{name} drew {card}.", "You drew {card}.", card=by_appearance([self.card]))


@final
@attrs.frozen
class ChoiceMade(_BaseEvent):
    """A seat answered a :class:`~hearts.Choice`."""

    seat: int
    """Who chose."""
    code: str
    """The choice's code."""
    option: str
    """The answer."""

    def _tell(self, voice: Voice) -> str:
        seat, option = self.seat, self.option
        if self.code == "bid" and option == "pass":
            return voice.about(seat, "{name} did not bid.", "You did not bid.")
        if self.code == "bid" and option.isdecimal():
            return voice.about(seat, "{name} bid {number}.", "You bid {number}.", number=option)
        if self.code == "suit" and option in _SUITS:
            return voice.about(seat, "{name} named {suit}.", "You named {suit}.", suit=_SUITS[option])
        return voice.about(seat, '{name} chose "{option}".', 'You chose "{option}".', option=words_for(option, voice))


@final
@attrs.frozen
class MoonShot(_BaseEvent):
    """The last trick completed a moon. It comes before any choice of how to score it."""

    seats: tuple[int, ...]
    """The shooter, or the pooled partners."""

    def _tell(self, voice: Voice) -> str:
        names = voice.others(self.seats)
        if voice.you not in self.seats:
            return voice.plural("{names} shot the moon!", "{names} shot the moon!", count=len(names), names=names)
        if names:
            return voice.tell("You shot the moon with {names}!", names=names)
        return voice.tell("You shot the moon!")


@final
@attrs.frozen
class HandScored(_BaseEvent):
    """A hand was entered on the score sheet."""

    result: HandResult
    """Its result."""

    def _tell(self, voice: Voice) -> str:
        shares = [
            voice.about(seat, "{points} for {name}", "{points} for you", points=points)
            for seat, points in enumerate(self.result.points)
        ]
        return voice.tell("Hand {number} scored {shares}.", number=self.result.hand_number, shares=shares)


@final
@attrs.frozen
class ScoreReset(_BaseEvent):
    """A rule changed a match total."""

    seat: int
    """Whose total."""
    before: int
    """The total that the hand left."""
    after: int
    """What it became."""

    def _tell(self, voice: Voice) -> str:
        return voice.about(
            self.seat,
            "{name} landed on {before}, which became {after}.",
            "You landed on {before}, which became {after}.",
            before=self.before,
            after=self.after,
        )


@final
@attrs.frozen
class MatchOver(_BaseEvent):
    """The match ended."""

    winners: tuple[int, ...]
    """Who won."""
    scores: tuple[int, ...]
    """The final totals."""

    def _tell(self, voice: Voice) -> str:
        names = voice.others(self.winners)
        if voice.you not in self.winners:
            return voice.plural("{names} won the match.", "{names} won the match.", count=len(names), names=names)
        if names:
            return voice.tell("You won the match with {names}.", names=names)
        return voice.tell("You won the match.")


@final
@attrs.frozen
class RuleEvent(_BaseEvent):
    """Something that a rule announces, from :meth:`~hearts.protocols.Rule.announce`.

    >>> from hearts import RuleEvent
    >>> RuleEvent("doubled", {"seat": 1, "points": 8}, "{seat} doubled to {points}.").describe(["North", "East"])
    'East doubled to 8.'
    """

    code: str
    """A stable name for what happened."""
    params: Mapping[str, bool | int | str] = attrs.field(default=NO_PARAMS, converter=to_params)
    """The details. Cards are text."""
    text: str = ""
    """The English sentence. By default, the code's words.

    ``{key}`` stands for ``params["key"]``, ``{seat}`` for that seat's name, and ``{card}`` or ``{cards}`` for the
    names of those cards, with "the". Other braces stay as they are. The past tense suits every name, "You" included.
    It is also the gettext message. When ``{seat}`` is the reader, a translation with the context ``you`` comes first,
    and then one of the sentence with "You" in that place.
    """

    def _tell(self, voice: Voice) -> str:
        english = self.text or f"{self.code.replace('_', ' ').capitalize()}."
        seat = self.params.get("seat")
        is_yours = type(seat) is int and seat == voice.you
        to_you = [(english, "you"), (english.replace("{seat}", "You", 1), None)] if is_yours else []
        translations = (voice.translation(*message, self.params, ()) for message in [*to_you, (english, None)])
        found = next(filter(None, translations), None)
        voice, room = voice.in_english() if found is None else voice, _MOST_FILLED

        def words_of(blank: re.Match[str]) -> str:
            key, value = blank["key"], self.params[blank["key"]]
            if key == "seat" and type(value) is int:
                # Other languages change the verb too, so there "you" takes a sentence of its own.
                return "You" if is_yours and found is None else voice.name(value)
            if key in ("card", "cards") and (cards := written_cards(value)):
                return _cards_at(blank, by_appearance(cards), voice)
            return str(value)

        def fill(blank: re.Match[str]) -> str:
            nonlocal room
            if blank["key"] not in self.params or room <= 0:
                return blank[0]
            words, verb = words_of(blank), blank["verb"]
            room -= len(words)
            return f"{words} {agreeing(words, verb)}" if verb else words

        return voice.put_in(_BLANK, fill, english if found is None else found)


def _cards_at(blank: re.Match[str], cards: Sequence[Card], voice: Voice) -> str:
    """The names of `cards`, with a capital if `blank` starts a sentence, and with no "the" if it follows one."""
    before = blank.string[max(0, blank.start() - 5) : blank.start()]
    starts_sentence = before in ("", "¡", "¿") or before.endswith((". ", "! ", "? "))
    words = voice.filled("{cards:capital}" if starts_sentence else "{cards}", {"cards": cards})
    return words.removeprefix("the ") if before.lower().split()[-1:] == ["the"] else words


Event: TypeAlias = (
    HandDealt
    | SeatPassed
    | CardsExchanged
    | CardPlayed
    | HeartsBroken
    | TrickWon
    | KittyTaken
    | CardDrawn
    | ChoiceMade
    | MoonShot
    | HandScored
    | ScoreReset
    | MatchOver
    | RuleEvent
    | CardsExposed
    | ExposuresShown
    | TrickCarried
    | CardsCaptured
    | RestPlayedOut
    | CardsBuried
)
