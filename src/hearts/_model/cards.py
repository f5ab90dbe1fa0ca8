"""Cards and sets of cards."""

from __future__ import annotations

import enum
import functools
import itertools
from collections.abc import Container, Iterable, Iterator, Set
from typing import NoReturn, SupportsIndex, TypeAlias, TypeGuard, TypeVar, cast, final, overload

from hearts._base.arguments import any_integer, instance, integer, wrong_type
from hearts._base.errors import HeartsError, ParseError
from hearts._base.frozen import FrozenMap
from hearts._model import card_text

_V_co = TypeVar("_V_co", covariant=True)
_T = TypeVar("_T")
_DECK_SIZE = 52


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
        """The thirteen cards of this suit in the first deck. :meth:`CardSet.of_suit` covers both decks."""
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
    """The base of `Card` and `CardSet`, whose attributes are set once and never again."""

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
    """One physical card: of the 52, of a second deck, or a joker. Cards sort by :attr:`index`.

    The two decks can be told apart, as if their backs differed. ``Card(rank, suit)`` is of the first.

    >>> from hearts import Card, Rank, Suit
    >>> queen = Card.parse("Q♠")
    >>> str(queen), queen.name, queen.index
    ('QS', 'queen of spades', 49)
    >>> queen == Card(Rank.QUEEN, Suit.SPADES)
    True
    >>> copy = Card.parse("QS'")
    >>> copy.name, copy == queen, copy.face == queen
    ('second queen of spades', False, True)
    """

    __slots__ = ("_mask", "_rank", "_suit", "index")

    _mask: int
    _rank: Rank | None
    _suit: Suit | None
    index: int
    """0 to 51: clubs, diamonds, hearts, spades, each from the 2 up. Then 52 to 103 for the second deck in the same
    order, and 104 to 107 for the jokers."""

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
            raise card_text.error("not_one_card", text, count=len(indices))
        return CARDS[indices[0]]

    @staticmethod
    def from_index(index: SupportsIndex) -> Card:
        """The card with this :attr:`index`."""
        number = integer(index, "index")
        if not 0 <= number < len(CARDS):
            raise HeartsError(f"index must be 0 to {len(CARDS) - 1}, not {number}")
        return CARDS[number]

    @property
    def rank(self) -> Rank:
        """The card's rank. A joker has none, and raises :exc:`AttributeError`."""
        if self._rank is None:
            raise AttributeError(f"{self} is a joker, which has no rank. Check is_joker first.")
        return self._rank

    @property
    def suit(self) -> Suit:
        """The card's suit. A joker has none, and raises :exc:`AttributeError`."""
        if self._suit is None:
            raise AttributeError(f"{self} is a joker, which has no suit. Check is_joker first.")
        return self._suit

    @property
    def is_joker(self) -> bool:
        """Whether this is one of the four jokers, ``X1`` to ``X4``."""
        return self._suit is None

    @property
    def face(self) -> Card:
        """The first deck's card of this rank and suit. A joker is its own face."""
        return self if self.is_joker else CARDS[self.index % _DECK_SIZE]

    @property
    def name(self) -> str:
        """The card in English, such as ``queen of spades``, ``second 2 of clubs``, ``joker`` or ``third joker``."""
        if self.is_joker:
            return ("joker", "second joker", "third joker", "fourth joker")[self.index % _DECK_SIZE]
        name = f"{self.rank.value if self.rank <= Rank.TEN else self.rank.name.lower()} of {self.suit}"
        return name if self.face is self else f"second {name}"

    def __str__(self) -> str:
        return card_text.TEXTS[self.index]

    def __repr__(self) -> str:
        return f"Card.parse({str(self)!r})"

    def __hash__(self) -> int:
        return self.index

    def __lt__(self, other: Card) -> bool:
        return self.index < other.index if isinstance(other, Card) else NotImplemented

    def __reduce__(self) -> tuple[object, ...]:
        return Card.from_index, (self.index,)

    def _repr_svg_(self) -> str:
        from hearts import svg

        return svg.card(self)


def _make_card(index: int, rank: Rank | None, suit: Suit | None) -> Card:
    card = object.__new__(Card)
    for name, value in (("_mask", 1 << index), ("index", index), ("_rank", rank), ("_suit", suit)):
        object.__setattr__(card, name, value)
    return card


_FACES = [(rank, suit) for suit in Suit for rank in Rank]
#: Every card by index: both decks, then the jokers. These are the only instances, so cards compare by identity.
CARDS = tuple(_make_card(index, *face) for index, face in enumerate([*_FACES, *_FACES, *[(None, None)] * 4]))

#: What an argument that takes cards accepts.
Cards: TypeAlias = Iterable[Card | str] | Card | str


class _ContainsText(Container[Card | str]):
    """Tells type checkers that `"QS" in cards` is no mistake."""

    __slots__ = ()


@final
class CardSet(Immutable, _ContainsText, Set[Card]):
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
    """The set as one integer, with bit ``card.index`` set for each card.

    With a second deck or a joker it passes 2**53, so send the cards to JavaScript as text.
    """

    def __new__(cls, cards: Iterable[Card | str] | Card | str = ()) -> CardSet:
        if isinstance(cards, CardSet):
            return cards
        if isinstance(cards, Card):
            return of_mask(cards._mask)
        mask = 0
        for card in _each(cards, "cards"):
            mask |= card._mask
        return of_mask(mask)

    @staticmethod
    def parse(text: str) -> CardSet:
        """Read cards, such as ``"QS 2C"``, ``"QS,2C"`` or ``"AQJ9S TH"``. Empty text gives no cards.

        :raises ParseError: if a piece is not a card, or a card is named twice.
        """
        return CardSet(instance(text, str, "text"))

    @staticmethod
    def from_mask(mask: SupportsIndex) -> CardSet:
        """The set with this :attr:`mask`."""
        number = any_integer(mask, "mask")
        if not 0 <= number <= ALL_CARDS.mask:
            raise HeartsError(f"mask must be 0 to 2**{len(CARDS)} - 1")
        return of_mask(number)

    def of_suit(self, suit: Suit) -> CardSet:
        """The cards of this set that are of `suit`, from either deck.

        >>> from hearts import CardSet, Suit
        >>> print(CardSet("QS QS' 2C X1").of_suit(Suit.SPADES))
        QS QS'
        """
        first = instance(suit, Suit, "suit").cards.mask
        return of_mask(self.mask & (first | first << _DECK_SIZE))

    def arranged(self) -> tuple[Card, ...]:
        """The cards as players hold them: by suit and from the 2 up, with copies together and jokers last.

        The suits run clubs, diamonds, spades, hearts. A void moves one if that keeps the colours alternating.

        >>> from hearts import CardSet
        >>> print(*CardSet("X1 KS QS' QS 2H 2C").arranged())
        2C 2H QS QS' KS X1
        """
        black = [suit for suit in (Suit.CLUBS, Suit.SPADES) if self.of_suit(suit)]
        red = [suit for suit in (Suit.DIAMONDS, Suit.HEARTS) if self.of_suit(suit)]
        pairs = itertools.zip_longest(*((red, black) if len(red) > len(black) else (black, red)))
        suits = [self.of_suit(suit) for pair in pairs for suit in pair if suit is not None]
        return (*(card for cards in suits for card in sorted(cards, key=lambda card: card.rank)), *(self & JOKERS))

    def find(self, card: Card | str) -> Card | None:
        """This card if the set has it, or else one that looks the same: the other deck's copy, or any joker.

        Use it on what a person types, who need not know which copy they hold. It gives ``None`` if there is neither.

        >>> from hearts import CardSet
        >>> hand = CardSet("2C QS' X3")
        >>> print(hand.find("QS"), hand.find("joker"), hand.find("KS"))
        QS' X3 None
        """
        wanted = Card.parse(card)
        if wanted in self:
            return wanted
        return next((held for held in self if (held._rank, held._suit) == (wanted._rank, wanted._suit)), None)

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
        return f"CardSet({str(self)!r})"

    def __reduce__(self) -> tuple[object, ...]:
        return CardSet.from_mask, (self.mask,)

    def _repr_svg_(self) -> str:
        from hearts import svg

        return svg.hand(self)


def _names_cards(other: object) -> TypeGuard[Cards]:
    if isinstance(other, CardSet | str):
        return True
    return isinstance(other, Set) and all(isinstance(item, Card | str) for item in other)


class ByCard(_ContainsText, FrozenMap[Card, _V_co]):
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
    """`CardSet.from_mask` without its checks, for a mask that the library made."""
    cards = object.__new__(CardSet)
    _set_mask(cards, mask)
    return cards


NO_CARDS = of_mask(0)
DECK = of_mask((1 << _DECK_SIZE) - 1)
SECOND_DECK = of_mask(DECK.mask << _DECK_SIZE)
ALL_CARDS = of_mask((1 << len(CARDS)) - 1)
JOKERS = ALL_CARDS - DECK - SECOND_DECK


def _each(cards: Cards, name: str, *, repeats: bool = False) -> Iterator[Card]:
    if isinstance(cards, Card | str):
        cards = [cards]
    elif isinstance(cards, bytes) or not isinstance(cards, Iterable):
        wrong_type(name, "cards or text such as 'QS 2C'", cards)
    for item in cards:
        if isinstance(item, Card):
            yield item
        elif isinstance(item, str):
            yield from (CARDS[index] for index in card_text.read(item, repeats=repeats))
        else:
            wrong_type(f"each card in {name}", "a Card or text such as 'QS'", item)


def _each_once(cards: Cards, name: str) -> list[Card]:
    found: dict[Card, None] = {}
    for card in _each(cards, name):
        if card in found:
            raise ParseError(
                f"{str(card)!r} is named twice in {name}. {card_text.ONE_OF_EACH}",
                code="card_repeated",
                params={"text": str(card), "card": str(card)},
            )
        found[card] = None
    return list(found)


def to_card(card: Card | str) -> Card:
    """`Card.parse` as a plain function, which is what mypy needs of an attrs converter."""
    return Card.parse(card)


def distinct_cards(cards: Cards, name: str = "cards") -> CardSet:
    """`cards` as a set. Unlike `CardSet`, it refuses a card that is given twice."""
    return cards if isinstance(cards, CardSet) else CardSet(_each_once(cards, name))


def ordered_cards(cards: Cards, name: str = "cards") -> tuple[Card, ...]:
    """`cards` in the order given. A card that is given twice is refused."""
    if isinstance(cards, set | frozenset):
        wrong_type(name, "cards in order", cards)
    return tuple(cards if isinstance(cards, CardSet) else _each_once(cards, name))


def listed_cards(cards: Cards, name: str) -> tuple[Card, ...]:
    """`cards` in order, with any repeats kept, for a caller that reports them in its own words."""
    if isinstance(cards, set | frozenset) or (isinstance(cards, CardSet) and len(cards) > 1):
        wrong_type(name, "cards in order", cards)
    return tuple(itertools.islice(_each(cards, name, repeats=True), len(CARDS) + 1))


def written_cards(text: object) -> list[Card]:
    """The cards of a stored param, such as "2C QS". Anything that the library would not have written gives none."""
    words = text.split(" ") if isinstance(text, str) else []
    is_cards = len(words) <= len(CARDS) and all(word in card_text.TEXTS for word in words)
    return [Card.parse(word) for word in words] if is_cards else []


def union(sets: Iterable[CardSet]) -> CardSet:
    mask = 0
    for cards in sets:
        mask |= cards.mask
    return of_mask(mask)
