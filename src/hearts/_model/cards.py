"""Cards and sets of cards."""

from __future__ import annotations

import enum
import functools
from collections.abc import Container, Iterable, Iterator, Set
from typing import NoReturn, SupportsIndex, TypeAlias, TypeGuard, TypeVar, cast, final, overload

from hearts._base.arguments import instance, integer, wrong_type
from hearts._base.errors import HeartsError, ParseError
from hearts._base.frozen import FrozenMap
from hearts._base.words import quoted
from hearts._model import card_text

_V_co = TypeVar("_V_co", covariant=True)
_T = TypeVar("_T")


class Suit(enum.Enum):
    """The four suits, in index order. Each value is the suit's letter."""

    CLUBS = "C"
    DIAMONDS = "D"
    HEARTS = "H"
    SPADES = "S"

    @property
    def symbol(self) -> str:
        """The suit's symbol, such as ``♠``."""
        return "♣♦♥♠"[card_text.SUIT_LETTERS.index(self.value)]

    @property
    def cards(self) -> CardSet:
        """The thirteen cards of this suit."""
        return of_mask(0x1FFF << 13 * card_text.SUIT_LETTERS.index(self.value))

    def __str__(self) -> str:
        return self.name.lower()


class Rank(enum.IntEnum):
    """The thirteen ranks, which compare as the numbers 2 to 14."""

    TWO = 2
    THREE = 3
    FOUR = 4
    FIVE = 5
    SIX = 6
    SEVEN = 7
    EIGHT = 8
    NINE = 9
    TEN = 10
    JACK = 11
    QUEEN = 12
    KING = 13
    ACE = 14

    @property
    def symbol(self) -> str:
        """The rank as printed on a card, such as ``10`` or ``Q``."""
        return str(self.value) if self <= Rank.TEN else self.name[0]


class Immutable:
    __slots__ = ()

    def __setattr__(self, name: str, value: object) -> NoReturn:
        raise AttributeError(f"a {type(self).__name__} cannot be changed")

    def __delattr__(self, name: str) -> NoReturn:
        raise AttributeError(f"a {type(self).__name__} cannot be changed")

    def __format__(self, spec: str) -> str:
        return format(str(self), spec)


@final
@functools.total_ordering
class Card(Immutable):
    """One of the 52 cards. Cards sort by :attr:`index`.

    >>> from hearts import Card, Rank, Suit
    >>> queen = Card.parse("Q♠")
    >>> str(queen), queen.name, queen.index
    ('QS', 'queen of spades', 49)
    >>> queen == Card(Rank.QUEEN, Suit.SPADES)
    True
    """

    __slots__ = ("_mask", "index", "rank", "suit")

    _mask: int
    index: int
    """0 to 51: clubs, diamonds, hearts, spades, each from the 2 up."""
    rank: Rank
    """The card's rank."""
    suit: Suit
    """The card's suit."""

    def __new__(cls, rank: Rank, suit: Suit) -> Card:
        first = 13 * card_text.SUIT_LETTERS.index(instance(suit, Suit, "suit").value)
        return CARDS[first + instance(rank, Rank, "rank") - 2]

    @staticmethod
    def parse(text: Card | str) -> Card:
        """Read one card, such as ``"QS"``, ``"10♥"`` or ``"queen of spades"``. A card is returned as it is.

        :raises ParseError: unless the text names exactly one card.
        """
        if isinstance(text, Card):
            return text
        if not isinstance(text, str):
            wrong_type("card", "a Card or text such as 'QS'", text)
        indices = card_text.read(text)
        if len(indices) != 1:
            raise ParseError(f"Expected one card, but {quoted(text)} names {len(indices)}.")
        return CARDS[indices[0]]

    @staticmethod
    def from_index(index: SupportsIndex) -> Card:
        """The card with this :attr:`index`."""
        number = integer(index, "index")
        if not 0 <= number < len(CARDS):
            raise HeartsError(f"index must be 0 to 51, not {number}")
        return CARDS[number]

    @property
    def name(self) -> str:
        """The card in English, such as ``queen of spades`` or ``2 of clubs``."""
        return f"{self.rank.value if self.rank <= Rank.TEN else self.rank.name.lower()} of {self.suit}"

    def __str__(self) -> str:
        return card_text.TEXTS[self.index]

    def __repr__(self) -> str:
        return f"Card.parse('{self}')"

    def __hash__(self) -> int:
        return self.index

    def __lt__(self, other: Card) -> bool:
        return self.index < other.index if isinstance(other, Card) else NotImplemented

    def __reduce__(self) -> tuple[object, ...]:
        return Card.from_index, (self.index,)

    def _repr_svg_(self) -> str:
        from hearts import svg

        return svg.card(self)


def _make_card(index: int, rank: Rank, suit: Suit) -> Card:
    card = object.__new__(Card)
    for name, value in (("_mask", 1 << index), ("index", index), ("rank", rank), ("suit", suit)):
        object.__setattr__(card, name, value)
    return card


#: The only instances, so cards compare by identity.
CARDS = tuple(_make_card(13 * row + rank - 2, rank, suit) for row, suit in enumerate(Suit) for rank in Rank)

#: What an argument that takes cards accepts.
Cards: TypeAlias = Iterable[Card | str] | Card | str


class _FindsText(Container[Card | str]):
    """Tells type checkers that `"QS" in cards` is no mistake."""

    __slots__ = ()


@final
class CardSet(Immutable, _FindsText, Set[Card]):
    """An immutable set of cards, which iterates in index order.

    It equals, and hashes like, a :class:`frozenset` of the same cards. Its operators take card text too.

    >>> from hearts import CardSet, Suit
    >>> hand = CardSet.parse("AQJ9S TH A8D")
    >>> print(hand & Suit.SPADES.cards)
    9S JS QS AS
    >>> "QS" in hand, len(hand - "QS TH")
    (True, 5)

    :param cards: Card text, a card, or any iterable of these.
    """

    __slots__ = ("mask",)

    mask: int
    """The set as one integer, with bit ``card.index`` set for each card."""

    def __new__(cls, cards: Iterable[Card | str] | Card | str = ()) -> CardSet:
        if isinstance(cards, CardSet):
            return cards
        if isinstance(cards, Card):
            return of_mask(cards._mask)
        return of_mask(sum({card._mask for card in _each(cards, "cards")}))

    @staticmethod
    def parse(text: str) -> CardSet:
        """Read cards, such as ``"QS 2C"``, ``"QS,2C"`` or ``"AQJ9S TH"``. Empty text gives no cards.

        :raises ParseError: if a piece is not a card, or a card is named twice.
        """
        return CardSet(instance(text, str, "text"))

    @staticmethod
    def from_mask(mask: SupportsIndex) -> CardSet:
        """The set with this :attr:`mask`."""
        number = integer(mask, "mask")
        if not 0 <= number <= DECK.mask:
            raise HeartsError(f"mask must be 0 to 2**52 - 1, not {number}")
        return of_mask(number)

    def __iter__(self) -> Iterator[Card]:
        rest = self.mask
        while rest:
            lowest = rest & -rest
            yield CARDS[lowest.bit_length() - 1]
            rest ^= lowest

    def __len__(self) -> int:
        return self.mask.bit_count()

    def __contains__(self, card: object) -> bool:
        return isinstance(card, Card | str) and bool(self.mask & Card.parse(card)._mask)

    def __eq__(self, other: object) -> bool:
        if isinstance(other, CardSet):
            return self.mask == other.mask
        return frozenset(self) == other if isinstance(other, Set) else NotImplemented

    def __hash__(self) -> int:
        return hash(frozenset(self))

    def __le__(self, other: Set[object] | str) -> bool:
        if _names_cards(other):
            return not self.mask & ~CardSet(other).mask
        return super().__le__(cast("Set[object]", other))

    def __ge__(self, other: Set[object] | str) -> bool:
        if _names_cards(other):
            return CardSet(other) <= self
        return super().__ge__(cast("Set[object]", other))

    def __lt__(self, other: Set[object] | str) -> bool:
        return self <= other and not self >= other

    def __gt__(self, other: Set[object] | str) -> bool:
        return self >= other and not self <= other

    def __and__(self, other: Iterable[Card | str] | Card | str) -> CardSet:
        return of_mask(self.mask & CardSet(other).mask)

    # `Set` promises these two for elements of any type, but this set holds only cards.
    def __or__(self, other: Iterable[Card | str] | Card | str) -> CardSet:  # type: ignore[override]
        return of_mask(self.mask | CardSet(other).mask)

    def __xor__(self, other: Iterable[Card | str] | Card | str) -> CardSet:  # type: ignore[override]
        return of_mask(self.mask ^ CardSet(other).mask)

    def __sub__(self, other: Iterable[Card | str] | Card | str) -> CardSet:
        return of_mask(self.mask & ~CardSet(other).mask)

    def __rsub__(self, other: Iterable[Card | str] | Card | str) -> CardSet:
        return CardSet(other) - self

    __rand__ = __and__
    __ror__ = __or__
    __rxor__ = __xor__  # type: ignore[assignment]

    def isdisjoint(self, other: Iterable[Card | str] | Card | str) -> bool:
        """Whether the two have no card in common."""
        return not self & other

    def __str__(self) -> str:
        return " ".join(map(str, self))

    def __repr__(self) -> str:
        return f"CardSet('{self}')"

    def __reduce__(self) -> tuple[object, ...]:
        return CardSet.from_mask, (self.mask,)

    def _repr_svg_(self) -> str:
        from hearts import svg

        return svg.hand(self)


def _names_cards(other: object) -> TypeGuard[Cards]:
    if isinstance(other, CardSet | str):
        return True
    return isinstance(other, Set) and all(isinstance(item, Card | str) for item in other)


class ByCard(_FindsText, FrozenMap[Card, _V_co]):
    """A read-only ``Mapping`` from cards, in which ``[]``, ``get`` and ``in`` take card text too.

    Text that is not one card is a :exc:`ParseError`, so a slip is not taken for a missing card.
    """

    __slots__ = ()

    def __getitem__(self, card: Card | str) -> _V_co:
        return self._items[Card.parse(card) if isinstance(card, str) else card]

    def __contains__(self, card: object) -> bool:
        return (Card.parse(card) if isinstance(card, str) else card) in self._items

    @overload
    def get(self, key: Card | str, /) -> _V_co | None: ...
    @overload
    def get(self, key: Card | str, /, default: _V_co | _T) -> _V_co | _T: ...
    def get(self, key: Card | str, default: object = None) -> object:
        """The value for this card, or else `default`."""
        return self._items.get(Card.parse(key) if isinstance(key, str) else key, default)


_set_mask = CardSet.__dict__["mask"].__set__


def of_mask(mask: int) -> CardSet:
    """`CardSet.from_mask`, for a mask known to be good."""
    cards = object.__new__(CardSet)
    _set_mask(cards, mask)
    return cards


NO_CARDS = of_mask(0)
DECK = of_mask((1 << len(CARDS)) - 1)


def _each(cards: Cards, name: str) -> Iterator[Card]:
    if isinstance(cards, Card | str):
        cards = [cards]
    elif isinstance(cards, bytes) or not isinstance(cards, Iterable):
        wrong_type(name, "cards or text such as 'QS 2C'", cards)
    for item in cards:
        if isinstance(item, Card):
            yield item
        elif isinstance(item, str):
            yield from (CARDS[index] for index in card_text.read(item))
        else:
            wrong_type(f"each card in {name}", "a Card or text such as 'QS'", item)


def _each_once(cards: Cards, name: str) -> list[Card]:
    found: list[Card] = []
    for card in _each(cards, name):
        if card in found:
            raise ParseError(f"'{card}' is named twice in {name}. There is one of each card.")
        found.append(card)
    return found


def to_card(card: Card | str) -> Card:
    """`Card.parse` as a plain function, which is what mypy needs of an attrs converter."""
    return Card.parse(card)


def distinct_cards(cards: Cards, name: str = "cards") -> CardSet:
    """A set of cards in which a repeat is a mistake, not something to merge."""
    return cards if isinstance(cards, CardSet) else CardSet(_each_once(cards, name))


def ordered_cards(cards: Cards, name: str = "cards") -> tuple[Card, ...]:
    if isinstance(cards, set | frozenset):
        wrong_type(name, "cards in order", cards)
    return tuple(_each_once(cards, name))


def union(sets: Iterable[CardSet]) -> CardSet:
    mask = 0
    for cards in sets:
        mask |= cards.mask
    return of_mask(mask)
