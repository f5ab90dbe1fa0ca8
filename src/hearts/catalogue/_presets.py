"""What a lobby says of each preset."""

from __future__ import annotations

from hearts.catalogue._entries import Caption
from hearts.catalogue._wording import Wording
from hearts.messages import Narrator
from hearts.presets import ALL

_CAPTIONS = {
    "standard": ("Standard", "The usual game for four, to 100 points."),
    "microsoft": ("Microsoft", "As in the Windows game: no points on the first trick, and a moon always adds."),
    "old_style": ("Old style", "The dealer's left leads, and hearts may be led at any time."),
    "omnibus": ("Omnibus", "The jack of diamonds takes 10 points off."),
    "spot": ("Spot", "Hearts are worth their rank and the queen of spades 25, to 500 points."),
    "black_maria": ("Black Maria", "The British game for three: the king and ace of spades score too, with no moon."),
    "partnership": ("Partnership", "Players who sit opposite each other pool the cards that they take."),
    "turbo": ("Turbo", "Four hands, with exposing, a 10 of clubs that doubles and tricks that go round twice."),
    "gong_zhu": ("Gong Zhu", "The Chinese game: no passing, secret exposing and large scores, to 1,000 points."),
    "joker": ("Joker", "Two jokers may be played instead of following suit, and never win."),
    "auction": ("Auction", "Players bid for the right to name the penalty suit."),
    "domino": ("Domino", "Six cards each, and a player who cannot follow suit draws until they can. To 31 points."),
    "cancellation": ("Cancellation", "Two decks for eight players. Two copies of a card in a trick cancel each other."),
    "likha": ("Likha", "The Lebanese game for partners: two costly cards must be discarded at the first chance."),
    "hartenjagen": ("Hartenjagen", "The Dutch game with 32 cards: up to 50 points, and then a race back down to 0."),
    "florida": ("Florida", "The dealer calls the pass, every queen scores, and a moon wins the match."),
}


def presets(*, narrator: Narrator | None = None) -> tuple[Caption, ...]:
    """A title and a line of help for each of :data:`presets.ALL <hearts.presets.ALL>`, in its order.

    With a `narrator`, they are in its language.

    >>> from hearts import catalogue
    >>> catalogue.presets()[0]
    Caption(name='standard', label='Standard', help='The usual game for four, to 100 points.')
    """
    wording = Wording(narrator)
    return tuple(Caption(name, wording.label(_CAPTIONS[name][0]), wording.sentence(_CAPTIONS[name][1])) for name in ALL)
