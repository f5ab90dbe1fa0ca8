"""A slow, plain referee for Hearts, on ordinary sets and strings.

It imports nothing from the library. From a ruleset it reads only each module's name and options, and from a state
only what chance decided: the deal, and what each seat drew from a mix.
"""

from tests.referee.match import Referee

__all__ = ["Referee"]
