"""What an action caused, as typed values to animate and log.

:data:`~hearts.Event` is their union, so mypy can check that a ``match`` covers them all. Where the seat that an
event is for may not see some cards, they are ``None``.
"""

from __future__ import annotations

import abc
import re
from collections.abc import Mapping, Sequence
from typing import TypeAlias, final

import attrs

from hearts._base.arguments import in_order
from hearts._base.errors import HeartsError
from hearts._base.frozen import NO_PARAMS, to_params
from hearts._base.sendable import Sendable
from hearts._base.words import agreeing, counted, listed
from hearts._model.cards import Card, CardSet
from hearts._model.values import HandResult, Trick

__all__ = [
    "CardDrawn",
    "CardPlayed",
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


class _Names:
    def __init__(self, names: Sequence[str] | None) -> None:
        self._names = None if names is None else in_order(names, "names")

    def __call__(self, *seats: int) -> str:
        if self._names is not None and any(not 0 <= seat < len(self._names) for seat in seats):
            raise HeartsError(f"names must have a name for every seat, but it has {len(self._names)}")
        return listed(f"Seat {seat}" if self._names is None else self._names[seat] for seat in seats)


def _cards(cards: CardSet) -> str:
    return listed(f"the {card.name}" for card in cards)


class _Told(Sendable, abc.ABC):
    __slots__ = ()

    @abc.abstractmethod
    def _tell(self, name: _Names) -> str: ...

    @property
    def message(self) -> str:
        """The event as an English sentence, which is also its ``str``."""
        return self.describe()

    def describe(self, names: Sequence[str] | None = None) -> str:
        """The same sentence, with a name for each seat."""
        return self._tell(_Names(names))

    def __str__(self) -> str:
        return self.describe()


@final
@attrs.frozen
class HandDealt(_Told):
    """A hand was dealt."""

    hand_number: int
    """The hand's number."""
    dealer: int
    """Who dealt."""
    hands: tuple[CardSet | None, ...]
    """Each seat's cards."""

    def _tell(self, name: _Names) -> str:
        return f"{name(self.dealer)} dealt hand {self.hand_number}."


@final
@attrs.frozen
class SeatPassed(_Told):
    """A seat passed or declined. The others cannot tell which."""

    seat: int
    """Who acted."""
    cards: CardSet | None
    """The cards passed, empty for a decline."""

    def _tell(self, name: _Names) -> str:
        if self.cards is None:
            return f"{name(self.seat)} {agreeing(name(self.seat), 'is')} ready for the exchange."
        return f"{name(self.seat)} {f'passed {_cards(self.cards)}' if self.cards else 'declined to pass'}."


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
class CardsExchanged(_Told):
    """Every seat has acted, and the passed cards reached their new hands."""

    transfers: tuple[Transfer, ...]
    """Where the cards went."""
    declined: tuple[int, ...]
    """The seats that declined."""

    def _tell(self, name: _Names) -> str:
        if not self.transfers:
            return "Everyone declined to pass."
        return f"The cards were exchanged{f', and {name(*self.declined)} declined' if self.declined else ''}."


@final
@attrs.frozen
class CardsExposed(_Told):
    """A seat answered with the cards that it exposes."""

    seat: int
    """Who answered."""
    cards: CardSet | None
    """The cards, empty for none. Where exposing is secret, only that seat sees them."""

    def _tell(self, name: _Names) -> str:
        if self.cards is None:
            return f"{name(self.seat)} decided what to expose."
        return f"{name(self.seat)} exposed {_cards(self.cards) or 'nothing'}."


@final
@attrs.frozen
class ExposuresShown(_Told):
    """Every seat has answered in secret, and the answers are now public."""

    exposed: tuple[CardSet, ...]
    """Each seat's exposed cards."""

    def _tell(self, name: _Names) -> str:
        shown = [f"{name(seat)} exposed {_cards(cards)}." for seat, cards in enumerate(self.exposed) if cards]
        return " ".join(shown) or "Nobody exposed a card."


@final
@attrs.frozen
class CardPlayed(_Told):
    """A card was played to the trick."""

    seat: int
    """Who played it."""
    card: Card
    """The card."""

    def _tell(self, name: _Names) -> str:
        return f"{name(self.seat)} played the {self.card.name}."


@final
@attrs.frozen
class HeartsBroken(_Told):
    """Hearts may now be led."""

    seat: int
    """Who broke them."""
    card: Card
    """The card that did it."""

    def _tell(self, name: _Names) -> str:
        return f"{name(self.seat)} broke hearts."


@final
@attrs.frozen
class TrickWon(_Told):
    """A trick was finished, and a seat won it."""

    seat: int
    """Who took it."""
    trick: Trick
    """The trick."""
    points: int
    """What its cards are worth."""

    def _tell(self, name: _Names) -> str:
        points = f" and {counted(self.points, 'point')}" if self.points else ""
        return f"{name(self.seat)} took the trick{points}."


@final
@attrs.frozen
class TrickCarried(_Told):
    """A trick was finished with no winner. It waits for the next seat to win one."""

    trick: Trick
    """The trick."""
    points: int
    """What its cards are worth."""

    def _tell(self, name: _Names) -> str:
        return "Nobody won the trick, so it is carried."


@final
@attrs.frozen
class CardsCaptured(_Told):
    """A seat took cards beside a trick of its own: carried tricks, or what was left unplayed when the hand ended."""

    seat: int
    """Who took them."""
    cards: CardSet
    """The cards."""
    points: int
    """What they are worth."""

    def _tell(self, name: _Names) -> str:
        points = f" and {counted(self.points, 'point')}" if self.points else ""
        return f"{name(self.seat)} took {counted(len(self.cards), 'card')} left on the table{points}."


@final
@attrs.frozen
class RestPlayedOut(_Told):
    """The play ended early. The events of the remaining tricks follow."""

    claimant: int | None
    """The seat that claimed them, or ``None`` if they could not change the score."""

    def _tell(self, name: _Names) -> str:
        if self.claimant is None:
            return "The remaining tricks cannot change the score."
        return f"{name(self.claimant)} claimed the remaining tricks."


@final
@attrs.frozen
class KittyTaken(_Told):
    """The kitty went with a trick."""

    seat: int
    """Who took it."""
    cards: CardSet | None
    """Its cards, which only the taker sees, unless the hand is played out."""

    def _tell(self, name: _Names) -> str:
        return f"{name(self.seat)} took the kitty{f': {_cards(self.cards)}' if self.cards else ''}."


@final
@attrs.frozen
class CardDrawn(_Told):
    """A seat drew from the stock."""

    seat: int
    """Who drew."""
    card: Card | None
    """The card, which only that seat sees."""

    def _tell(self, name: _Names) -> str:
        return f"{name(self.seat)} drew {'a card' if self.card is None else f'the {self.card.name}'}."


@final
@attrs.frozen
class ChoiceMade(_Told):
    """A seat answered a :class:`~hearts.Choice`."""

    seat: int
    """Who chose."""
    code: str
    """The choice's code."""
    option: str
    """The answer."""

    def _tell(self, name: _Names) -> str:
        return f'{name(self.seat)} chose "{self.option}".'


@final
@attrs.frozen
class MoonShot(_Told):
    """The last trick completed a moon. It comes before any choice of how to score it."""

    seats: tuple[int, ...]
    """The shooter, or the pooled partners."""

    def _tell(self, name: _Names) -> str:
        return f"{name(*self.seats)} shot the moon!"


@final
@attrs.frozen
class HandScored(_Told):
    """A hand was entered on the score sheet."""

    result: HandResult
    """Its result."""

    def _tell(self, name: _Names) -> str:
        points = listed(f"{points} for {name(seat)}" for seat, points in enumerate(self.result.points))
        return f"Hand {self.result.hand_number} scored {points}."


@final
@attrs.frozen
class ScoreReset(_Told):
    """A rule changed a match total."""

    seat: int
    """Whose total."""
    before: int
    """The total that the hand left."""
    after: int
    """What it became."""

    def _tell(self, name: _Names) -> str:
        return f"{name(self.seat)} landed on {self.before}, which became {self.after}."


@final
@attrs.frozen
class MatchOver(_Told):
    """The match ended."""

    winners: tuple[int, ...]
    """Who won."""
    scores: tuple[int, ...]
    """The final totals."""

    def _tell(self, name: _Names) -> str:
        return f"{name(*self.winners)} won the match."


@final
@attrs.frozen
class RuleEvent(_Told):
    """Something that an outside rule announces, from :meth:`~hearts.protocols.Rule.announce`.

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

    ``{key}`` stands for ``params["key"]``, and ``{seat}`` for that seat's name. Other braces stay as they are. The
    past tense suits every name, "You" included.
    """

    def _tell(self, name: _Names) -> str:
        room = _MOST_FILLED

        def fill(blank: re.Match[str]) -> str:
            nonlocal room
            if blank["key"] not in self.params or room <= 0:
                return blank[0]
            value, verb = self.params[blank["key"]], blank["verb"]
            words = name(value) if blank["key"] == "seat" and type(value) is int else str(value)
            room -= len(words)
            return f"{words} {agreeing(words, verb)}" if verb else words

        return _BLANK.sub(fill, self.text or f"{self.code.replace('_', ' ').capitalize()}.")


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
)
