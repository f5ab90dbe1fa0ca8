"""`Narrator` hands each kind of value to the module that says it, and typed text to the one that reads it."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from gettext import NullTranslations
from typing import SupportsIndex, final

from hearts._ai.verdict import Verdict
from hearts._base.arguments import in_order, instance, seat_at, wrong_type
from hearts._base.errors import ParseError
from hearts._language.wording import Voice
from hearts._match.view import View
from hearts._model import card_text
from hearts._model.actions import Action, Choose
from hearts._model.cards import Card, CardSet, Suit
from hearts._model.values import Choice, ScoreItem, Trick
from hearts._rulesets import refusals
from hearts._rulesets.describing import describe
from hearts._rulesets.ruleset import Ruleset
from hearts._rulesets.table_building import MAX_PLAYERS
from hearts._rulesets.violation import Violation
from hearts.events import Event
from hearts.messages import _actions, _errors, _languages, _prompts, _tricks, _verdicts
from hearts.messages._reading_choices import read_option
from hearts.messages._reading_moves import read_move
from hearts.messages._stored import option_in_words, translated
from hearts.messages._vocabulary import vocabulary_of
from hearts.protocols import Rule


@final
class Narrator:
    """Says what the library reports to one reader, and reads what they type. It can be kept and shared.

    :param names: A name for each seat. A name is plain text, whatever it holds. By default, "Seat 0" and so on.
    :param you: The reader's seat, which is spoken to in the second person.
    :param language: A code from :data:`LANGUAGES`, a tag or locale name such as ``"es-MX"``, or your own gettext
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

    def say(
        self,
        value: Event
        | Violation
        | ParseError
        | Verdict
        | Choice
        | ScoreItem
        | Action
        | Trick
        | Card
        | CardSet
        | Suit
        | Ruleset,
    ) -> str:
        """Put `value` into words. One that was loaded from JSON is said as the original would be.

        That is a sentence or a few for an event, violation, parse error, verdict, choice, action or trick. It is the
        label of a score line, the name of a card, set of cards or suit, and the help text of a ruleset.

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
            case CardSet():
                return voice.filled("{cards}", {"cards": value}) if value else voice.tell("no cards")
            case Trick():
                return _tricks.paragraph_for(value, voice)
            case Verdict():
                return _verdicts.paragraph_for(value, voice)
            case ParseError():
                return _errors.sentence_for(value, voice)
            case Suit():
                return voice.in_context("suit", str(value))
            case Ruleset():
                return describe(value.table, voice_of(self, map(type, value)))
        kinds = "one of the library's values, such as an event, violation, action or card"
        return wrong_type("value", kinds, value)

    def prompt(self, view: View) -> str:
        """What the seat whose view this is must do now, or whom the table waits for.

        >>> import hearts
        >>> from hearts.messages import Narrator
        >>> Narrator(["Ana", "Inés", "Leo", "Mar"]).prompt(hearts.new_game().view(0))
        'Pass 3 cards to Inés.'

        :raises HeartsError: if it needs the name of a seat that `names` lacks.
        """
        return _prompts.prompt_for(view, self._voice_at(view))

    def read(self, text: str, view: View) -> Action:
        """The action that the seat whose view this is has typed, in the narrator's language or in English.

        It reads and does not rule, so ask :meth:`~hearts.View.why_not` whether the action is legal. Part of a card is
        enough if only one card in the hand fits it. Known verbs and filler are skipped, but never an unknown word.

        >>> import hearts
        >>> from hearts.messages import Narrator
        >>> view = hearts.new_position(hearts.presets.STANDARD, ["4C QS", "2D 3D", "2S 3S", "2H 3H"], leader=0).view(0)
        >>> print(Narrator(language="es").read("juego la reina", view))
        seat 0 plays QS

        :raises ParseError: if the text is not understood, could mean two things, or is over 4,096 characters.
        :raises HeartsError: for a spectator's view.
        """
        card_text.check_length(instance(text, str, "text"))
        voice, seat, choice = self._voice_at(view), view.own_seat, view.choice
        vocabulary = vocabulary_of(*self._voice.catalogs)
        if choice is None:
            return read_move(text, view, voice, vocabulary)
        try:
            return Choose(seat, read_option(text, choice, seat, voice, vocabulary))
        except ParseError:
            if seat == choice.seat:
                raise
        # The options are no help to a seat that was not asked.
        return read_move(text, view, voice, vocabulary)

    def option(self, option: str) -> str:
        """The word for a button: one of a :class:`~hearts.Choice`'s options, or the name of a pass.

        >>> from hearts.messages import Narrator
        >>> Narrator(language="es").option("subtract")
        'restar'
        >>> Narrator().option("2-0-1"), Narrator(["Ana", "Inés"]).option("seat 1")
        ('2 cards to the left and 1 card to the right', 'Inés')
        """
        return option_in_words(instance(option, str, "option"), self._voice)

    def _voice_at(self, view: View) -> Voice:
        """The voice for the seat whose view this is, with the translations of its rules."""
        voice = voice_of(self, map(type, instance(view, View, "view").ruleset))
        return Voice(voice.names, view.seat, voice.catalogs)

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
