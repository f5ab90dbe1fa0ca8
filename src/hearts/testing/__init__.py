"""Hypothesis strategies, and a check for rule authors. It needs the ``testing`` extra."""

try:
    import hypothesis as _hypothesis  # noqa: F401
except ModuleNotFoundError as _error:
    raise ModuleNotFoundError(
        "hearts.testing needs Hypothesis. Install hearts-rules with its 'testing' extra.", name="hypothesis"
    ) from _error

from hearts.testing._check import CheckFailed, check_ruleset
from hearts.testing._rulesets import rulesets
from hearts.testing._strategies import card_sets, cards, deals, states

__all__ = ["CheckFailed", "card_sets", "cards", "check_ruleset", "deals", "rulesets", "states"]
