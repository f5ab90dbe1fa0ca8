"""How much each rule of thumb counts. `python -m benchmarks.tune` finds these by playing the rules against themselves."""

from typing import NamedTuple


class Weights(NamedTuple):
    """Costs are in points, as if the penalty cards were worth 26 in all. A heavy card is one like the queen."""

    # Winning a trick.
    lead: float = 0.3  # having to lead next
    thrown: float = 0.8  # what a seat that cannot follow throws on it
    thrown_heavy: float = 0.3  # the share of another suit's heavy card that such a seat throws
    dropped: float = 1.0  # the share of a lower heavy card that a later seat drops
    # Being rid of a card.
    high: float = 1.5  # a high card
    high_penalty: float = 1.0  # more, in a suit of penalty cards
    high_heavy: float = 0.1  # more, for each point of the heavy cards still to fall
    guard: float = 0.6  # what each lower card of the suit leaves of a danger
    heavy: float = 0.4  # the share of a heavy card
    bare_heavy: float = 0.4  # more, with no guard
    over_heavy: float = 0.4  # the share of a heavy card that it could catch
    guarding: float = 0.3  # the share of a heavy card that is lost with a guard
    short: float = 0.6  # the last card of a suit
    penalty: float = 0.3  # the share of a small penalty card
    bonus: float = 0.4  # the share of a bonus card that is lost with it, or with a card that could catch it
    # Leading.
    smoke: float = 0.08  # the share of a heavy card that leading under it flushes out
    exit: float = 0.3  # spending a card that was sure to lose a trick
    # Passing.
    pass_short: float = 1.0
    pass_heavy: float = 1.0
    pass_penalty: float = 0.0
    # The moon.
    alarm: float = 5.0  # stopping a seat that has nearly all of it
    losers: float = 0.25  # the share of a hand that may be losers, for a seat to shoot


TUNED = Weights()
