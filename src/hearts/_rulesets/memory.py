"""How much of the score sheet the rules read, as each declares in `Rule.remembers`."""

from __future__ import annotations

from collections.abc import Iterable

from hearts.protocols import Rule
from hearts.protocols._options import field_types

#: From the least to the most.
MEMORIES = ("nothing", "last_hand", "match")


def is_built_in(rule: Rule) -> bool:
    """Whether `rule` is one of the library's own modules. A user's subclass of one is not."""
    return type(rule).__module__.startswith("hearts.rules.")


def remembered_by(rule: Rule) -> str:
    """What `rule` declares. An outside rule may be older than the declaration, and have read the last hand."""
    kind = type(rule)
    # Such a rule may also have an option of this name, which is no declaration.
    if kind.remembers is not None and "remembers" not in field_types(kind):
        return kind.remembers
    return "nothing" if is_built_in(rule) else "last_hand"


def most_remembered(rules: Iterable[Rule]) -> str:
    return max(map(remembered_by, rules), key=MEMORIES.index)
