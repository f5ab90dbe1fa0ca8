"""Ready-made rulesets. Change one with :meth:`~hearts.Ruleset.with_rules`."""

from collections.abc import Mapping
from types import MappingProxyType
from typing import Final, SupportsIndex

from hearts import rules as _rules
from hearts._base.arguments import integer
from hearts._base.errors import InvalidRules
from hearts._rulesets.ruleset import Ruleset

__all__ = [
    "ALL",
    "AUCTION",
    "BLACK_MARIA",
    "CANCELLATION",
    "DOMINO",
    "FLORIDA",
    "GONG_ZHU",
    "HARTENJAGEN",
    "JOKER",
    "LIKHA",
    "MICROSOFT",
    "OLD_STYLE",
    "OMNIBUS",
    "PARTNERSHIP",
    "SPOT",
    "STANDARD",
    "TURBO",
    "cancellation",
    "domino",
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

TURBO: Final = STANDARD.with_rules(
    _rules.PassCycle(("left", "right", "across", "keeper")),
    _rules.Exposing(),
    _rules.DoubleNines(),
    _rules.NoPointsOnFirstTrick(strict=True),
    _rules.CardPoints("JD", -10),
    _rules.Doubler(),
    _rules.Moon("subtract"),
    _rules.FixedHands(4),
)
"""Turbo Hearts: four hands with exposing, a ten of clubs that doubles, and nines that send a trick round again."""

GONG_ZHU: Final = STANDARD.without(_rules.PassCycle, _rules.BreakHearts).with_rules(
    _rules.Anticlockwise(),
    _rules.QueenTakerLeads(),
    _rules.Exposing(secret=True, held_back="unless_singleton"),
    _rules.HeartPoints("gong_zhu"),
    _rules.CardPoints("QS", 100),
    _rules.CardPoints("JD", -100),
    _rules.AllHearts(),
    _rules.Doubler(alone=-50),
    _rules.PlayTo(1000, ties="play_on"),
)
"""The Chinese game. The lowest total wins here as everywhere, so the signs are the reverse of Chinese custom."""

JOKER: Final = STANDARD.with_rules(_rules.Jokers(2), _rules.RemoveCards("2C 2D"))
"""Two jokers, which may be played at any time, take the place of the 2 of clubs and the 2 of diamonds."""

AUCTION: Final = STANDARD.without(_rules.PassCycle, _rules.BreakHearts, _rules.CardPoints).with_rules(_rules.Auction())
"""The seats bid for the right to name the penalty suit. The queen of spades is an ordinary card."""


def _players_between(players: SupportsIndex, game: str, least: int, most: int) -> _rules.Players:
    count = integer(players, "players")
    if not least <= count <= most:
        raise InvalidRules(f"{game} is for {least} to {most} players, not {count}.")
    return _rules.Players(count)


def domino(players: SupportsIndex) -> Ruleset:
    """Domino Hearts for 2 to 7: six cards each, and a seat that cannot follow suit draws until it can. To 31 points."""
    plain = OLD_STYLE.without(_rules.PassCycle, _rules.Moon, _rules.CardPoints)
    return plain.with_rules(_players_between(players, "Domino Hearts", 2, 7), _rules.DrawToFollow(), _rules.PlayTo(31))


DOMINO: Final = domino(4)
"""Domino Hearts for four."""


def cancellation(players: SupportsIndex) -> Ruleset:
    """Cancellation Hearts for 6 to 11: two decks, in which two copies in a trick cancel each other.

    Any cards left over from the deal are a kitty, which goes with the first trick.
    """
    seats = _players_between(players, "Cancellation Hearts", 6, 11)
    left_over = 2 * len(STANDARD.table.deck) % seats.count
    kitty = [_rules.Kitty(left_over, "first_trick")] if left_over else []
    return STANDARD.without(_rules.PassCycle).with_rules(
        seats, _rules.Decks(2), _rules.Cancellation(), _rules.DealersLeftLeads(), *kitty
    )


CANCELLATION: Final = cancellation(8)
"""Cancellation Hearts for eight."""

LIKHA: Final = OLD_STYLE.without(_rules.Moon).with_rules(
    _rules.PassCycle(("right",)),
    _rules.Anticlockwise(),
    _rules.CardPoints("TD", 10),
    _rules.ForceDiscard("QS TD"),
    _rules.QueenTakerDeals(),
    _rules.Partnerships(pooled=False),
    _rules.PlayTo(101, reacher_loses=True),
)
"""The Lebanese game: the queen of spades and the 10 of diamonds must be discarded, and a seat at 101 loses for both."""

HARTENJAGEN: Final = STANDARD.without(_rules.BreakHearts).with_rules(
    _rules.RemoveCards("23456C 23456D 23456H 23456S"),
    _rules.CardPoints("QS", 5),
    _rules.CardPoints("JC", 2),
    _rules.Moon("add"),
    _rules.UpAndDown(),
)
"""The Dutch game, with 32 cards: the totals go up to 50, and then the players race back down to 0."""

FLORIDA: Final = MICROSOFT.with_rules(
    _rules.PassCycle(("dealers_call",)),
    _rules.CardPoints("QS", 26),
    _rules.CardPoints("QC", 13),
    _rules.CardPoints("QD", 13),
    _rules.CardPoints("QH", 13),
    _rules.CardPoints("JD", -10),
    _rules.MoonWins(),
    _rules.PlayTo(300),
)
"""The dealer calls the pass, every queen scores, and a moon wins the match. Otherwise it goes to 300 points."""

ALL: Final[Mapping[str, Ruleset]] = MappingProxyType(
    {
        "standard": STANDARD,
        "microsoft": MICROSOFT,
        "old_style": OLD_STYLE,
        "omnibus": OMNIBUS,
        "spot": SPOT,
        "black_maria": BLACK_MARIA,
        "partnership": PARTNERSHIP,
        "turbo": TURBO,
        "gong_zhu": GONG_ZHU,
        "joker": JOKER,
        "auction": AUCTION,
        "domino": DOMINO,
        "cancellation": CANCELLATION,
        "likha": LIKHA,
        "hartenjagen": HARTENJAGEN,
        "florida": FLORIDA,
    }
)
"""Each named preset, by its name in lower case."""

# For each number of players, the cards removed and the passing cycle.
_TABLES: Mapping[int, tuple[str, tuple[str | int, ...]]] = {
    3: ("2D", ("left", "right", "hold")),
    5: ("2C 2D", ("left", "right", 2, -2, "hold")),
    6: ("2C 3C 2D 2S", ("left", "right", 2, -2, "across", "hold")),
    7: ("2C 2D 2S", ("left", "right", "hold")),
    8: ("2C 3C 2D 2S", ("left", "right", "across", "hold")),
}


def for_players(count: SupportsIndex) -> Ruleset:
    """The standard game, fitted to a table of 2 to 11.

    Two players draw from a stock and do not pass. Up to eight remove low cards until the deck shares out, and
    more play :func:`cancellation`.

    >>> from hearts import presets
    >>> presets.for_players(3).table.hand_size
    17
    """
    players = _rules.Players(integer(count, "count"))
    if players.count == 2:
        return OLD_STYLE.without(_rules.PassCycle).with_rules(players, _rules.Stock())
    if players.count == 4:
        return STANDARD
    if players.count > 8:
        return cancellation(players.count)
    removed, steps = _TABLES[players.count]
    return STANDARD.with_rules(players, _rules.RemoveCards(removed), _rules.PassCycle(steps))
