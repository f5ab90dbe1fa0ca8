"""Ready-made rulesets. Change one with :meth:`~hearts.Ruleset.with_rules`."""

from collections.abc import Mapping
from types import MappingProxyType
from typing import Final, SupportsIndex

from hearts import rules as _rules
from hearts._base.arguments import integer
from hearts._rulesets.ruleset import Ruleset

__all__ = [
    "ALL",
    "BLACK_MARIA",
    "MICROSOFT",
    "OLD_STYLE",
    "OMNIBUS",
    "PARTNERSHIP",
    "SPOT",
    "STANDARD",
    "for_players",
]

STANDARD: Final = Ruleset(
    _rules.Players(4),
    _rules.PassCycle(("left", "right", "across", "hold")),
    _rules.LowestClubLeads(),
    _rules.BreakHearts(),
    _rules.HeartPoints("one"),
    _rules.CardPoints("QS", 13),
    _rules.Moon("choice"),
    _rules.PlayTo(100),
)
"""The usual four-player game, to 100 points. Points may fall on the first trick."""

MICROSOFT: Final = STANDARD.with_rules(_rules.NoPointsOnFirstTrick(), _rules.Moon("add"))
"""As in the Windows game: no points on the first trick, and a moon always adds."""

OLD_STYLE: Final = STANDARD.with_rules(_rules.DealersLeftLeads()).without(_rules.BreakHearts)
"""The dealer's left leads, and hearts may be led at any time."""

OMNIBUS: Final = STANDARD.with_rules(_rules.CardPoints("JD", -10))
"""The jack of diamonds is worth -10."""

SPOT: Final = STANDARD.with_rules(_rules.HeartPoints("rank"), _rules.CardPoints("QS", 25), _rules.PlayTo(500))
"""Hearts are worth their rank and the queen 25, to 500 points."""

BLACK_MARIA: Final = OLD_STYLE.with_rules(
    _rules.Players(3),
    _rules.RemoveCards("2C"),
    _rules.PassCycle(("right",)),
    _rules.CardPoints("KS", 10),
    _rules.CardPoints("AS", 7),
).without(_rules.Moon)
"""The British game for three: the king and ace of spades score too, and there is no moon."""

PARTNERSHIP: Final = STANDARD.with_rules(_rules.Partnerships())
"""Opposite seats pool their captures."""

ALL: Final[Mapping[str, Ruleset]] = MappingProxyType(
    {
        "standard": STANDARD,
        "microsoft": MICROSOFT,
        "old_style": OLD_STYLE,
        "omnibus": OMNIBUS,
        "spot": SPOT,
        "black_maria": BLACK_MARIA,
        "partnership": PARTNERSHIP,
    }
)
"""Each named preset, by its name in lower case."""

# The cards removed, and the passing cycle.
_TABLES: Mapping[int, tuple[str, tuple[str | int, ...]]] = {
    3: ("2D", ("left", "right", "hold")),
    5: ("2C 2D", ("left", "right", 2, -2, "hold")),
    6: ("2C 3C 2D 2S", ("left", "right", 2, -2, "across", "hold")),
    7: ("2C 2D 2S", ("left", "right", "hold")),
    8: ("2C 3C 2D 2S", ("left", "right", "across", "hold")),
}


def for_players(count: SupportsIndex) -> Ruleset:
    """The standard game, fitted to a table of 2 to 8.

    Two players draw from a stock and do not pass. Other tables remove low cards until the deck shares out.

    >>> from hearts import presets
    >>> presets.for_players(3).table.hand_size
    17
    """
    players = _rules.Players(integer(count, "count"))
    if players.count == 2:
        return OLD_STYLE.without(_rules.PassCycle).with_rules(players, _rules.Stock())
    if players.count == 4:
        return STANDARD
    removed, steps = _TABLES[players.count]
    return STANDARD.with_rules(players, _rules.RemoveCards(removed), _rules.PassCycle(steps))
