"""`help()` explains every public name, in the pure and the compiled build."""

import importlib
import inspect
import pydoc

import attrs
import pytest

import hearts
from hearts import protocols, rules

MODULES = [hearts, *(each for name in hearts.__all__ if inspect.ismodule(each := getattr(hearts, name)))]
MODULES.append(importlib.import_module("hearts.testing"))


def shown(thing):
    return " ".join(pydoc.render_doc(thing, renderer=pydoc.plaintext).replace("|", " ").split())


@pytest.mark.parametrize("module", MODULES, ids=lambda module: module.__name__)
def test_every_class_function_and_member_has_help(module):
    missing = []
    for name in module.__all__:
        thing = getattr(module, name)
        if inspect.isfunction(thing) and not thing.__doc__:
            missing.append(name)
        # Python 3.10 takes an alias such as Callable[...] for a class.
        if inspect.isclass(thing) and thing.__module__.startswith("hearts"):
            missing += [] if thing.__doc__ else [name]
            missing += [
                f"{name}.{member.name}"
                for member in inspect.classify_class_attrs(thing)
                if member.defining_class.__module__.startswith("hearts") and not member.name.startswith("_")
                if inspect.isroutine(member.object) or inspect.isdatadescriptor(member.object)
                if not inspect.getdoc(getattr(thing, member.name))
            ]
    assert missing == []


@pytest.mark.parametrize(
    ("thing", "text"),
    [
        (hearts.State, "A match at one moment, with every secret in it."),
        (hearts.State, "to_act The seats that may act, in order"),
        (hearts.State.apply, "The state after `action`. :raises IllegalAction: if the rules refuse it."),
        (hearts.View, "hand_sizes How many cards each seat holds."),
        (hearts.View.hand, "This seat's cards."),
        (protocols.Table, "penalty_cards The cards of the deck that are worth more than 0."),
        (rules.Kitty, f"size {attrs.fields(rules.Kitty).size.metadata['help']}"),
    ],
    ids=["class", "property", "method", "fields", "one field", "cached property", "option"],
)
def test_help_shows_the_docstring(thing, text):
    assert text in shown(thing)


def test_methods_keep_their_signatures():
    state = hearts.new_game(seed=1)
    assert list(inspect.signature(state.legal_actions).parameters) == ["seat"]
    assert inspect.signature(state.log).parameters["since"].kind is inspect.Parameter.KEYWORD_ONLY
