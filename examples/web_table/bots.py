"""A modest opponent. It is given a view, so it cannot cheat."""

import random

from hearts import Action, Phase, Play, View


def choose(view: View) -> Action:
    """Follow low and throw away what costs most. Anything but a play is picked at random."""
    if view.phase is not Phase.PLAYING:
        return random.choice(view.legal_actions())
    points = view.ruleset.table.points
    cards = sorted(view.legal_cards(), key=lambda card: (points(card), card.rank))
    discarding = bool(view.trick) and all(card.suit is not view.trick[0].suit for card in cards)
    return Play(view.own_seat, cards[-1] if discarding else cards[0])
