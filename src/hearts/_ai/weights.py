"""How much each rule of thumb counts.

Only the numbers in `TUNED` are fitted: `python -m benchmarks.tune` finds them by self-play. Every other number in the
bots, here and in the modules beside this one, is a rule of thumb that no script derives.
"""

from typing import NamedTuple


class Weights(NamedTuple):
    """Costs are in points, as if the penalty cards were worth 26 in all. A heavy card is one like the queen.

    The defaults are where the tuning starts.
    """

    # Winning a trick.
    lead: float = 0.2  # having to lead next
    thrown: float = 1.5  # what a seat that cannot follow throws on it
    thrown_heavy: float = 0.7  # the share of another suit's heavy card that such a seat throws
    dropped: float = 2.3  # the share of a lower heavy card that a later seat drops
    # Being rid of a card.
    high: float = 1.0  # a high card
    high_penalty: float = 0.3  # more, in a suit of penalty cards
    guard: float = 0.7  # what each lower card of the suit leaves of a danger
    heavy: float = 0.15  # the share of a heavy card
    bare_heavy: float = 0.2  # more, with no guard
    over_heavy: float = 0.2  # the share of a heavy card that it could catch
    guarding: float = 0.25  # the share of a heavy card that is lost with a guard
    short: float = 0.8  # the last card of a suit
    short_heavy: float = 0.5  # more, with a heavy card to throw
    penalty: float = 0.3  # the share of a small penalty card
    bonus: float = 0.4  # the share of a bonus card that is lost with it, or with a card that could catch it
    # Leading.
    smoke: float = 0.1  # the share of a heavy card that leading under it flushes out
    leading: float = 1.0  # how much being rid of a card counts in a lead
    exit: float = 0.5  # spending a card that was sure to lose a trick
    # Passing.
    pass_short: float = 2.0  # the last card of a suit that has no heavy card
    pass_heavy: float = 0.9  # a heavy card or one above it, for each card that its suit is short of a safe length
    pass_penalty: float = 0.5  # keeping a small penalty card
    # The moon. The tuning leaves these as they are.
    wary: float = 1.0  # stopping a seat that has begun one
    alarm: float = 4.0  # more, by its share of the points
    stopper: float = 0.3  # the share of that which is lost with a high card
    moon_stopper: float = 0.5  # more, if the moon needs the card
    feeding: float = 0.2  # the share of it that is lost by throwing that seat a small penalty card
    losers: float = 0.2  # the share of a hand that may be losers, for a seat to shoot
    sunk: float = 0.4  # more, by its share of the points


#: What `python -m benchmarks.tune` prints.
TUNED = Weights(
    lead=0.28,
    thrown=1.49,
    thrown_heavy=1.03,
    dropped=3.43,
    high=2.26,
    high_penalty=0.41,
    guard=0.95,
    heavy=0.18,
    bare_heavy=0.1,
    over_heavy=0.11,
    guarding=0.14,
    short=1.69,
    short_heavy=0.93,
    penalty=0.19,
    bonus=0.66,
    smoke=0.24,
    leading=0.6,
    exit=0.33,
    pass_short=3.93,
    pass_heavy=1.29,
    pass_penalty=0.49,
)
