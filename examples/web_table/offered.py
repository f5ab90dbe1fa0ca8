"""The one place that says which rules this table can play. The page draws one deck, and one card a seat."""

from collections.abc import Iterator

import attrs

from hearts import Ruleset, catalogue

MOST_SEATS = 8
LEFT_OUT = frozenset(
    [
        "Anticlockwise",
        "Auction",
        "Cancellation",
        "Claims",
        "Decks",
        "DoubleNines",
        "DrawToFollow",
        "EndEarly",
        "Exposing",
        "Jokers",
    ]
)


def entries() -> Iterator[catalogue.Entry]:
    """The catalogue, without what the page cannot show."""
    for entry in catalogue.entries():
        if entry.name not in LEFT_OUT:
            options = entry.options
            if entry.name == "Players":
                options = tuple(attrs.evolve(option, maximum=MOST_SEATS) for option in options)
            replaces = tuple(name for name in entry.replaces if name not in LEFT_OUT)
            yield attrs.evolve(entry, options=options, replaces=replaces)


def problems(ruleset: Ruleset) -> list[str]:
    """Why the page cannot show a game under `ruleset`. Empty if it can."""
    found = [f"This table cannot play {name}." for rule in ruleset if (name := type(rule).__name__) in LEFT_OUT]
    return found + [f"This table seats at most {MOST_SEATS}."] * (ruleset.players > MOST_SEATS)
