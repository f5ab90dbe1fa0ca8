"""`Text`, a sentence that remembers its gettext template, and `Voice`, which says templates in one language."""

from __future__ import annotations

import re
from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from typing import TYPE_CHECKING, final

from hearts._base.errors import HeartsError
from hearts._base.frozen import Params
from hearts._base.words import Translatable
from hearts._language import spanish
from hearts._model.cards import DECK, JOKERS, Card, CardSet, Rank, Suit

if TYPE_CHECKING:
    from gettext import NullTranslations

_BLANK = re.compile(r"\{(\w+)(?::(\w+))?\}")
_BRACES = re.compile(r"\{[^{}]*\}|[{}]")
_OPENING_BLANK = re.compile(r"\A([¿¡]?\{\w+)\}")
_PARAGRAPH = "{sentences:paragraph}"
_STYLES = (":or", ":capital")


@final
class Text(Translatable):
    """An English sentence that a :class:`~hearts.messages.Narrator` can translate. It is a ``str``.

    The template is its gettext message. A blank takes a number, text, a card, a suit, another ``Text``, or a list or
    set of these. ``{cards}`` joins them with "and", and ``{cards:or}`` with "or". A card comes with its article,
    and ``{card:capital}`` starts a sentence.

    >>> from hearts import CardSet
    >>> from hearts.protocols import Text
    >>> Text("You may not lead {cards:or}.", cards=CardSet("KS AS"))
    'You may not lead the king of spades or the ace of spades.'
    >>> Text.plural("Draw {count} card.", "Draw {count} cards.", count=2)
    'Draw 2 cards.'
    """

    _templates: tuple[str, ...]
    _values: Mapping[str, object]

    def __new__(cls, template: str, /, **values: object) -> Text:
        return cls._of((template,), values)

    @classmethod
    def plural(cls, one: str, many: str, /, *, count: int, **values: object) -> Text:
        """A sentence whose form depends on `count`, which also fills ``{count}``."""
        return cls._of((one, many), {"count": count, **values})

    @classmethod
    def paragraph(cls, *sentences: str) -> Text:
        """The sentences one after another, each translated by itself. Empty ones are left out."""
        return cls._of((_PARAGRAPH,), {"sentences": sentences})

    @classmethod
    def _of(cls, templates: tuple[str, ...], values: Mapping[str, object]) -> Text:
        text = str.__new__(cls, ENGLISH.worded(templates, values) if values else templates[0])
        text._templates, text._values = templates, values
        return text


def _can_be_filled(translation: str, english: str, names: Collection[str], styles: Collection[str]) -> bool:
    """Whether each brace in `translation` belongs to a blank that has a value, or stands in the English too."""
    odd = set(_BRACES.findall(translation)).difference(_BRACES.findall(english))
    return not odd or odd <= {f"{{{name}{style}}}" for name in names for style in ("", *styles)}


def _capitalised(translation: str, english: str) -> str:
    """`translation`, with a capital letter for a card that starts it, if `english` is a whole sentence or label.

    Translators could write ``{card:capital}``, but GNU gettext refuses that where the English has a plain blank.
    """
    is_whole = english[:1].isupper() or english.endswith((".", "!", "?"))
    return _OPENING_BLANK.sub(r"\1:capital}", translation) if is_whole else translation


def with_values(params: Params, text: str) -> Params:
    """`params`, and what fills the blanks of `text`, so that a narrator can work its template out again."""
    if type(text) is not Text or text._templates[0] is _PARAGRAPH or text._values.keys() <= params.keys():
        return params
    return {**{name: _as_param(value) for name, value in text._values.items()}, **params}


def _as_param(value: object) -> int | str:
    if isinstance(value, CardSet | tuple | list):
        return " ".join(map(str, value))
    return value if type(value) in (int, bool) and isinstance(value, int) else str(value)


class Voice:
    """Fills in templates for one reader. It holds the players' names, the reader's seat and the translations.

    Every sentence of the library is made by a voice: `ENGLISH` for a value's own message, or a narrator's.
    The catalogs are tried in order, and with none the voice speaks English.
    """

    def __init__(
        self, names: Sequence[str] | None = None, you: int | None = None, catalogs: Sequence[NullTranslations] = ()
    ) -> None:
        self.names, self.you, self.catalogs = names, you, catalogs
        self._is_spanish = any(
            re.match("es(?![a-z])", catalog.info().get("language", ""), re.IGNORECASE) for catalog in catalogs
        )

    def translation(
        self, message: str, context: str | None = None, names: Collection[str] = (), styles: Collection[str] = _STYLES
    ) -> str | None:
        """The first translation of `message` whose blanks are all among `names`, or `None`. Broken ones are skipped."""
        # gettext answers "" with the catalog's header, and an unknown message with the very same object.
        for catalog in self.catalogs if message else ():
            found = catalog.gettext(message) if context is None else catalog.pgettext(context, message)
            if found is not message and _can_be_filled(found, message, names, styles):
                return _capitalised(found, message) if styles else found
        return None

    def in_english(self) -> Voice:
        """The same names and reader, with no translations."""
        return Voice(self.names, self.you) if self.catalogs else self

    def tell(self, template: str, /, **values: object) -> str:
        """`template`, translated and filled in."""
        return self.worded((template,), values)

    def plural(self, one: str, many: str, /, **values: object) -> str:
        """As `tell`, in the form that suits the value named `count`."""
        return self.worded((one, many), values)

    def in_context(self, context: str, template: str, /, **values: object) -> str:
        """As `tell`, for a message that has a gettext context."""
        return self.filled(self.translation(template, context, values) or template, values)

    def worded(self, templates: tuple[str, ...], values: Mapping[str, object]) -> str:
        """Say one template, or a singular and a plural. With no translation it is all English, its cards included."""
        if len(templates) == 1:
            english = templates[0]
            found = english if english is _PARAGRAPH else self.translation(english, None, values)
        else:
            (one, many), count = templates, values["count"]
            assert isinstance(count, int)
            english = one if abs(count) == 1 else many
            forms = (catalog.ngettext(one, many, abs(count)) for catalog in self.catalogs)
            # Babel compiles a plural that has no translation as its English.
            translated = (form for form in forms if form not in templates)
            fillable = (form for form in translated if _can_be_filled(form, english, values, _STYLES))
            found = next((_capitalised(form, english) for form in fillable), None)
        return self.in_english().filled(english, values) if found is None else self.filled(found, values)

    def filled(self, template: str, values: Mapping[str, object]) -> str:
        """Fill the blanks in one pass, so that a value is never read as a template. Other braces stay as they are."""

        def fill(blank: re.Match[str]) -> str:
            return self._words(values[blank[1]], blank[2]) if blank[1] in values else blank[0]

        return self.put_in(_BLANK, fill, template)

    def put_in(self, blanks: re.Pattern[str], fill: Callable[[re.Match[str]], str], template: str) -> str:
        """As `blanks.sub(fill, template)`, but a Spanish "y" or "o" changes to suit the word that follows it."""
        if not self._is_spanish:
            return blanks.sub(fill, template)
        pieces, end = [], 0
        for blank in blanks.finditer(template):
            words = fill(blank)
            pieces += [spanish.with_conjunction_for(template[end : blank.start()], words), words]
            end = blank.end()
        return "".join([*pieces, template[end:]])

    def retold(self, text: str) -> str:
        """English `text` in this voice: a `Text` from its template, and a plain string looked up whole."""
        if isinstance(text, Text):
            return self.worded(text._templates, text._values)
        return self.translation(text) or text

    def _words(self, value: object, style: str | None = None) -> str:
        if isinstance(value, Text):
            return self.retold(value)
        if isinstance(value, Card):
            name = self.the_card(value)
            return name[:1].upper() + name[1:] if style == "capital" else name
        if isinstance(value, Suit):
            return self.in_context("suit", str(value))
        if not isinstance(value, CardSet | tuple | list):
            return str(value)
        if style == "paragraph":
            return self.paragraph(self.retold(sentence) for sentence in value if isinstance(sentence, str))
        words = [self._words(item, None if place or style == "or" else style) for place, item in enumerate(value)]
        if len(words) < 2:
            return "".join(words)
        # Translators: only what stands between the blanks is used, to part the items of a list.
        items = self.tell("{item}, {next}", item="", next="").join(words[:-1])
        if style == "or":
            return self.tell("{items} or {last}", items=items, last=words[-1])
        return self.tell("{items} and {last}", items=items, last=words[-1])

    def paragraph(self, sentences: Iterable[str]) -> str:
        """Join sentences that are already translated. Empty ones are left out."""
        # Translators: only what stands between the blanks is used, to part sentences.
        gap, said = self.tell("{sentence} {next}", sentence="", next=""), list(filter(None, sentences))
        # A sentence that was left in English keeps its space, even in a language that puts none.
        return "".join([*(text + (gap or " " * text[-1].isascii()) for text in said[:-1]), *said[-1:]])

    def name(self, seat: int) -> str:
        """The name of the player at `seat`."""
        if self.names is None:
            return self.tell("Seat {seat}", seat=seat)
        if not 0 <= seat < len(self.names):
            raise HeartsError(f"names must have a name for every seat, but it has {len(self.names)}")
        return self.names[seat]

    def others(self, seats: Iterable[int]) -> list[str]:
        """The names of `seats`, without that of the seat that is spoken to."""
        return [self.name(seat) for seat in seats if seat != self.you]

    def about(self, seat: int, theirs: str, yours: str, /, **values: object) -> str:
        """The sentence about `seat` in the third person, or in the second."""
        name = self.name(seat)
        return self.worded((yours,), values) if seat == self.you else self.worded((theirs,), {"name": name, **values})

    def rank(self, card: Card) -> str:
        """The word for the rank of `card`, which is not a joker."""
        return str(card.rank.value) if card.rank <= Rank.TEN else self.in_context("rank", kind_of(card))

    def card(self, card: Card) -> str:
        """The name of `card`, with no article."""
        if not self.catalogs:
            return card.name
        if card.is_joker:
            return self.in_context("card", card.name)
        name = self.tell("{rank} of {suit}", rank=self.rank(card), suit=card.suit)
        return name if card.face is card else self.in_context(kind_of(card), "second {card}", card=name)

    def the_card(self, card: Card) -> str:
        """The name of `card` with its article."""
        return self.in_context(kind_of(card), "the {card}", card=self.card(card))


def kind_of(card: Card) -> str:
    """What an article has to agree with: "number", "jack", "queen", "king", "ace" or "joker"."""
    return "joker" if card.is_joker else "number" if card.rank <= Rank.TEN else card.rank.name.lower()


def by_appearance(cards: Iterable[Card]) -> list[Card]:
    """`cards` as an onlooker would name them: a copy or a joker is "second" only after one that looks the same."""
    named: list[Card] = []
    for card in cards:
        copies = JOKERS if card.is_joker else (card.face, Card.from_index(card.face.index + len(DECK)))
        named.append(next((copy for copy in copies if copy not in named), card))
    return named


ENGLISH = Voice()
