"""What every rule module has in common."""

from __future__ import annotations

import abc
from collections.abc import Iterable
from typing import TYPE_CHECKING, ClassVar, Literal, final

from hearts.protocols import _options

if TYPE_CHECKING:
    from gettext import NullTranslations

    from hearts._match.view import View
    from hearts.events import Event
    from hearts.protocols._table import Table


@final
class Fault(str):
    """A sentence from :meth:`Rule.problems` or :meth:`Rule.warnings` that also tells a form where to show it.

    It is a ``str``. A form shows the names of modules in it as their labels, and translates it if it was given as a
    :class:`Text` or has no blanks.
    """

    option: str | None
    """The option at fault."""
    in_form: str
    """The sentence for a form, if the other gives advice in Python."""

    def __new__(cls, message: str, *, option: str | None = None, in_form: str = "") -> Fault:
        fault = super().__new__(cls, message)
        fault.option, fault.in_form = option, in_form or message
        return fault


class Rule(abc.ABC):  # noqa: B024 (each protocol adds its own abstract methods)
    """The base of every rule module. Extend one of its protocols, and decorate with ``@attrs.frozen``.

    The class's name is its name in saves. Its docstring's first paragraph is its summary. Its fields are its
    options, checked against their annotations when the module is made. A field's ``metadata`` may hold
    ``label``, ``help``, ``minimum``, ``maximum``, and ``choices``, which maps each choice to a title and a line
    of help.
    """

    __slots__ = ()

    label: ClassVar[str] = ""
    """A title for forms. By default, the words of the class's name."""
    priority: ClassVar[int] = 300
    """Modules run by priority, lowest first, then by name."""
    place: ClassVar[str] = ""
    """Modules with the same place replace each other. By default, the class's name.

    A subclass of a built-in module inherits its place, and so replaces it.
    """
    one_per: ClassVar[str] = ""
    """The name of an option, if a ruleset may hold one of these modules for each of its values."""
    remembers: ClassVar[Literal["nothing", "last_hand", "match"] | None] = None
    """How much of the score sheet this module reads: none, :attr:`HandInfo.previous`, or :attr:`HandInfo.results`.

    It tells :func:`~hearts.observe` what to ask for, and notation what to write with a single hand. If it is left
    out, your own module is taken to read the last hand, and a built-in one nothing.
    """

    def __attrs_post_init__(self) -> None:
        _options.check_options(self)

    def describe(self, table: Table) -> str:
        """This rule in plain English, for a help screen. By default, the summary.

        A sentence with blanks needs to be a :class:`Text` to be translated.
        """
        return summary_of(type(self))

    def problems(self, table: Table) -> Iterable[str]:
        """Why this module cannot be played at `table`, and how to mend it. By default, nothing."""
        return ()

    def warnings(self, table: Table) -> Iterable[str]:
        """What a lobby should point out although `table` can be played, such as that this module has no effect."""
        return ()

    @classmethod
    def translations(cls, language: str) -> NullTranslations | None:
        """This module's own sentences in a language such as ``"es"``, for a :class:`~hearts.messages.Narrator`.

        They may hold its label, help and problems too, for the :mod:`~hearts.catalogue`.
        """
        return None

    def announce(self, event: Event, view: View) -> Iterable[Event]:
        """Events to add after `event`, usually a :class:`~hearts.RuleEvent`. By default, none.

        It runs only when somebody asks for events. Both arguments are a spectator's, and `view` is from after
        the action. Everyone sees what it returns.
        """
        return ()


def label_of(kind: type) -> str:
    words = "".join(f" {letter}" if letter.isupper() else letter for letter in kind.__name__)
    return vars(kind).get("label") or words.strip().capitalize()


def paragraphs_of(kind: type) -> list[str]:
    """The paragraphs of the class's docstring, each on one line."""
    return [" ".join(text.split()) for text in (kind.__doc__ or "").strip().split("\n\n") if text.strip()]


def summary_of(kind: type) -> str:
    return next(iter(paragraphs_of(kind)), f"{label_of(kind)}.")


def place_of(kind: type[Rule]) -> str:
    return kind.place or kind.__name__
