"""Finds rule classes by name. Only the built-in ones and those handed in are ever found."""

from __future__ import annotations

from collections.abc import Iterable, Mapping

from hearts import rules
from hearts._base.arguments import wrong_type
from hearts._base.errors import HeartsError
from hearts.protocols import Rule

BUILT_IN: Mapping[str, type[Rule]] = {name: getattr(rules, name) for name in rules.__all__}


def rule_classes(extra_rules: Iterable[type[Rule]]) -> Mapping[str, type[Rule]]:
    """The built-in rule classes and `extra_rules`, by name."""
    if not isinstance(extra_rules, Iterable):
        wrong_type("extra_rules", "a list of rule classes", extra_rules)
    found = dict(BUILT_IN)
    for kind in extra_rules:
        if not (isinstance(kind, type) and issubclass(kind, Rule) and hasattr(kind, "__attrs_attrs__")):
            wrong_type("each of extra_rules", "a rule class decorated with @attrs.frozen", kind)
        # An outside rule keeps its name, even if a later release brings a built-in of the same name.
        if found.get(kind.__name__, kind) not in (kind, BUILT_IN.get(kind.__name__)):
            raise HeartsError(f"Two of extra_rules are named {kind.__name__}. Rename one.")
        found[kind.__name__] = kind
    return found
