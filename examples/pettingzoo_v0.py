"""The observation of ``hearts_v0``, which trained policies depend on. It has no room for some rules.

For new work use ``HeartsEnv(version=1)``, which is built on `hearts.encoding.Encoder`.
"""

import math
from collections.abc import Iterable, Iterator, Sequence

import numpy as np
from numpy.typing import NDArray

import hearts
from hearts import Card, Phase, Ruleset, Scatter, View
from hearts.protocols import DeclaringRule, HandRule, TrickRule

CARDS = len(hearts.Suit) * len(hearts.Rank)
PHASES = (Phase.PASSING, Phase.PLAYING, Phase.CHOOSING, Phase.HAND_OVER, Phase.GAME_OVER)


def unsupported(ruleset: Ruleset) -> Iterator[str]:
    """What `ruleset` has that the actions or the observation have no room for."""
    if any(card.index >= CARDS for card in ruleset.table.deck):
        yield "a second deck or jokers"
    if ruleset.table.draws_to_follow:
        yield "drawing to follow suit"
    if ruleset.table.kitty_exchanged:
        yield "a kitty that is exchanged"
    for rule in ruleset:
        if isinstance(rule, HandRule):
            yield f"card values that change from hand to hand ({type(rule).__name__})"
        if isinstance(rule, DeclaringRule):
            yield f"exposing or bidding ({type(rule).__name__})"
        if isinstance(rule, TrickRule) and type(rule).goes_round_again is not TrickRule.goes_round_again:
            yield f"tricks that go round again ({type(rule).__name__})"


def _plane(cards: Iterable[Card]) -> NDArray[np.float32]:
    plane = np.zeros(CARDS, np.float32)
    plane[[card.index for card in cards]] = 1
    return plane


def encode(view: View, picked: Sequence[Card] = ()) -> NDArray[np.float32]:
    """`view` as numbers from -1 to 1: the table, then each seat, starting with the viewer's and going left."""
    table = view.ruleset.table
    tricks = (*view.tricks, view.trick)
    draft = view.pass_action(picked) if picked else None
    parcels = draft.parcels if isinstance(draft, Scatter) else {}
    recipients = view.passing.recipients if view.passing else ()
    # A played card is marked with its trick's number, which keeps the order of play and so shows the voids.
    played = np.zeros((table.players, CARDS), np.float32)
    for number, trick in enumerate(tricks, start=1):
        for seat, card in zip(trick.seats, trick, strict=True):
            played[seat, card.index] = number / table.tricks
    leads = [trick[0] for trick in tricks if trick]
    to_pass = view.passing.count - len(picked) if view.passing and view.phase is Phase.PASSING else 0

    own = (view.hand, picked, view.passed, view.received, view.kitty, view.out_of_play, view.trick, leads)
    planes = [_plane(cards) for cards in own]
    facts: list[float] = [view.phase is phase for phase in PHASES]
    facts += [view.hearts_broken, to_pass / table.hand_size, view.kitty_size / CARDS, view.stock_size / CARDS]
    facts += [math.tanh(view.hand_number / 10)]
    for place in range(table.players):
        seat = table.route(place)[view.seat or 0]
        planes += [played[seat], _plane(view.taken[seat]), _plane(view.received_from[seat])]
        planes += [_plane(view.passed_to[seat] | parcels.get(seat, ()))]
        facts += [seat == view.dealer, seat == view.trick.winning, seat in view.declined, seat in recipients]
        # Points have no bound that holds under every ruleset, so they are squashed.
        facts += [math.tanh(view.scores[seat] / 200), math.tanh(view.points_taken[seat] / 50)]
        facts += [view.tricks_won[seat] / table.tricks]
    return np.concatenate([*planes, np.array(facts, np.float32)])
