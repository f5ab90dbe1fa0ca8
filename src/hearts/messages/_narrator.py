"""Picks the sentence for each kind of value."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from gettext import NullTranslations
from typing import SupportsIndex, final

from hearts._base.arguments import in_order, instance, seat_at, wrong_type
from hearts._language.wording import Voice
from hearts._model.actions import Action
from hearts._model.cards import Card, Suit
from hearts._model.values import Choice, ScoreItem
from hearts._rulesets import refusals
from hearts._rulesets.describing import describe
from hearts._rulesets.ruleset import Ruleset
from hearts._rulesets.table_building import MAX_PLAYERS
from hearts._rulesets.violation import Violation
from hearts.events import Event
from hearts.messages import _actions, _languages
from hearts.messages._stored import translated
from hearts.protocols import Rule


@final
class Narrator:
    """Says what the library reports, to one reader. It never changes, so it can be kept and shared.

    :param names: A name for each seat. A name is plain text, whatever it holds. By default, "Seat 0" and so on.
    :param you: The reader's seat, which is spoken to in the second person.
    :param language: A code from :data:`LANGUAGES`, a regional tag such as ``"es-MX"``, or your own gettext
        translations. A sentence that they lack, or give with a broken blank, is said in English.
    :param extra_rules: The classes of outside rules that bring :meth:`~hearts.protocols.Rule.translations`. A ruleset
        and a violation name their own rules, but an event, a choice and a score line do not.
    :raises HeartsError: if the language does not ship, or `you` is not a seat.
    """

    __slots__ = ("_asked", "_language", "_voice")

    def __init__(
        self,
        names: Sequence[str] | None = None,
        *,
        you: SupportsIndex | None = None,
        language: str | NullTranslations = "en",
        extra_rules: Iterable[type[Rule]] = (),
    ) -> None:
        if names is not None:
            names = [str(instance(name, str, "each of names")) for name in in_order(names, "names")]
        seat = None if you is None else seat_at(you, len(names) if names else MAX_PLAYERS)
        catalogs: list[NullTranslations]
        if isinstance(language, NullTranslations):
            self._language, catalogs = language.info().get("language", ""), [language]
        elif isinstance(language, str):
            self._language = _languages.code_of(language)
            catalogs = [] if self._language == "en" else [_languages.shipped(self._language)]
        else:
            wrong_type("language", "a code such as 'es', or gettext translations", language)
        kinds = tuple(extra_rules)
        for kind in kinds:
            if not (isinstance(kind, type) and issubclass(kind, Rule)):
                wrong_type("each of extra_rules", "a rule class", kind)
        self._asked: dict[type[Rule], NullTranslations | None] = {}
        self._voice = Voice(names, seat, [*catalogs, *self._brought_by(kinds)])

    def say(self, value: Event | Violation | Choice | ScoreItem | Action | Card | Suit | Ruleset) -> str:
        """A sentence for an event, violation, choice or action, the label of a score line, the name of a card or
        suit, or the help text of a ruleset. A value that was loaded from JSON is said as the original would be.

        A violation speaks to the seat that was refused. A choice is put as a question, unless `you` is another seat.

        :raises HeartsError: if it needs the name of a seat that `names` lacks.
        """
        voice = self._voice
        if isinstance(value, Event):
            return value._tell(voice)
        if isinstance(value, Action):
            return _actions.sentence_for(value, voice)
        match value:
            case Violation(rule=None):
                sentence = refusals.sentence_for(value.code, value.params, voice, value.message)
                return sentence or translated(value.message, voice)
            case Violation(rule=Rule() as rule):
                return translated(value.message, voice_of(self, [type(rule)]), params=value.params)
            case Choice() if voice.you in (None, value.seat):
                return translated(value.prompt, voice)
            case Choice():
                return voice.tell("Waiting for {name} to choose.", name=voice.name(value.seat))
            case ScoreItem():
                return translated(value.label, voice)
            case Card():
                return voice.card(value)
            case Suit():
                return voice.in_context("suit", str(value))
            case Ruleset():
                return describe(value.table, voice_of(self, map(type, value)))
        return wrong_type("value", "an event, violation, choice, score item, action, card, suit or ruleset", value)

    def option(self, option: str) -> str:
        """The word for a button: one of a :class:`~hearts.Choice`'s options, or the name of a pass.

        >>> from hearts.messages import Narrator
        >>> Narrator(language="es").option("subtract")
        'restar'
        """
        word = self._voice.option(instance(option, str, "option"))
        return translated(option, self._voice, "option") if word is option else word

    def _brought_by(self, kinds: Iterable[type[Rule]]) -> list[NullTranslations]:
        found = []
        for kind in kinds if self._language else ():
            if kind not in self._asked:
                self._asked[kind] = kind.translations(self._language)
            if (catalog := self._asked[kind]) is not None:
                found.append(catalog)
        return found


def voice_of(narrator: Narrator, kinds: Iterable[type[Rule]]) -> Voice:
    """The narrator's voice, which also has the translations that these rule classes bring."""
    voice = narrator._voice
    return Voice(voice.names, voice.you, [*voice.catalogs, *narrator._brought_by(kinds)])
