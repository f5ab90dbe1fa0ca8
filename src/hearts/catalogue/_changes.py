"""Guesses which modules the user changed, since a fault between several modules is shown at the changed one."""

from __future__ import annotations

from collections.abc import Iterable

from hearts import presets
from hearts.protocols import Rule


class Changes:
    """A form's modules, beside the preset that they differ from the least."""

    def __init__(self, modules: Iterable[Rule]) -> None:
        chosen = set(modules)
        preset = min(presets.ALL.values(), key=lambda ruleset: len({type(rule) for rule in chosen ^ set(ruleset)}))
        #: The kinds of module that the preset has.
        self.in_preset = {type(rule) for rule in preset}
        #: Those that were added, left out or given other options.
        self.changed = {type(rule) for rule in chosen ^ set(preset)}
