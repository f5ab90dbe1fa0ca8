"""The weights of the heuristic in `card_costs.py`.

Only the numbers in `TUNED` are fitted: `python -m benchmarks.tune` finds them by self-play. Every other number in the
heuristic was set by hand.
"""

from typing import NamedTuple


class Weights(NamedTuple):
    """Costs are in points, as if the penalty cards were worth 26 in all. The defaults are where the tuning starts.

    A *heavy* card is a penalty card worth far more than the others, like the queen of spades. A *guard* is a lower card
    of the same suit, which can be played in place of a dangerous one. A *share* is a fraction of a card's value.
    """

    # The cost of winning a trick.
    having_the_lead: float = 0.2  # having to lead next
    discard: float = 1.5  # the points that a void seat is expected to discard on it
    heavy_discard: float = 0.7  # the share of another suit's heavy card that a void seat discards
    heavy_dropped: float = 2.3  # the share of a lower heavy card of the suit that a later seat plays
    # The gain from getting rid of a card.
    high: float = 1.0  # a high card
    high_penalty: float = 0.3  # added in a suit of penalty cards
    guard: float = 0.7  # each guard multiplies a card's danger by this
    heavy: float = 0.15  # the share of a heavy card
    bare_heavy: float = 0.2  # added when it has no guard
    over_heavy: float = 0.2  # the share of an unseen heavy card that this higher card could capture
    guarding: float = 0.25  # subtracted for a guard: the share of the heavy card that it guards against
    short: float = 0.8  # the last card of a suit
    short_heavy: float = 0.5  # added when there is a heavy card to discard on that suit
    penalty: float = 0.3  # the share of a small penalty card
    bonus: float = 0.4  # subtracted: the share of a bonus card, or of one that this card could capture
    # Leading.
    flushing_out: float = 0.1  # the share of a heavy card that is gained by leading below it
    leading: float = 1.0  # how much getting rid of a card counts in a lead
    exit_card: float = 0.5  # the cost of using up a card that is sure to lose a trick
    # The gain from passing a card.
    pass_short: float = 2.0  # the last card of a suit that has no heavy card
    pass_heavy: float = 0.9  # a heavy card or one above it, for each card that its suit is short of a safe length
    pass_penalty: float = 0.5  # subtracted for a small penalty card
    # The moon. The tuning leaves these as they are.
    moon_threat: float = 1.0  # what it is worth to stop a seat that has taken every penalty card so far
    moon_threat_growth: float = 4.0  # added in proportion to the points that it has taken
    stopper: float = 0.3  # the fraction of the threat that it costs to give up the highest card of a suit
    moon_stopper: float = 0.5  # added if the moon needs that card
    feeding: float = 0.2  # the fraction of the threat that it costs to give the shooter a small penalty card
    losers: float = 0.2  # a seat shoots if no more than this fraction of its hand is losers
    losers_growth: float = 0.4  # added in proportion to the points that it has taken


#: What `python -m benchmarks.tune` prints.
TUNED = Weights(
    having_the_lead=0.28,
    discard=1.49,
    heavy_discard=1.03,
    heavy_dropped=3.43,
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
    flushing_out=0.24,
    leading=0.6,
    exit_card=0.33,
    pass_short=3.93,
    pass_heavy=1.29,
    pass_penalty=0.49,
)
