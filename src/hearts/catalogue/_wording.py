"""A form's labels and sentences, in one narrator's language."""

from __future__ import annotations

from collections.abc import Iterable

from hearts._base.arguments import instance
from hearts._language.wording import ENGLISH, Text
from hearts.messages import Narrator
from hearts.messages._narrator import voice_of
from hearts.protocols import Rule


class Wording:
    """Translates for a form. All that it returns is plain `str`, and what has no translation stays in English."""

    def __init__(self, narrator: Narrator | None = None, kinds: Iterable[type[Rule]] = ()) -> None:
        self._voice = ENGLISH if narrator is None else voice_of(instance(narrator, Narrator, "narrator"), kinds)

    def sentence(self, english: str) -> str:
        return str(self._voice.retold(english))

    def label(self, english: str) -> str:
        """A title. It has a gettext context, as one word may mean something else in a sentence."""
        return self._voice.translation(english, "label") or self.sentence(english)

    def quoted(self, label: str) -> str:
        """A translated label, as a sentence refers to it."""
        # Translators: the quotation marks around the title of a form's field, within a sentence.
        return self.sentence(Text('"{label}"', label=label))
