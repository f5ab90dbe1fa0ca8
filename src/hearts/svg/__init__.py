"""Pictures of cards, hands and tables, as SVG text.

A notebook draws a card, a set of cards or a view by itself. These functions return a plain ``str``, which it shows
as text, so wrap their result in ``IPython.display.SVG``.

Each picture stands alone, with no ids, styles or scripts, so any number can share a page. The markup and the look
may change between releases.
"""

from __future__ import annotations

from collections.abc import Iterable

from hearts._base.arguments import in_order, instance, wrong_type
from hearts._base.errors import HeartsError
from hearts._base.words import clipped
from hearts._match.state import State
from hearts._match.view import View
from hearts._model.cards import NO_CARDS, Card, distinct_cards
from hearts.svg._faces import card_picture, hand_picture
from hearts.svg._table import state_picture, view_picture

__all__ = ["card", "hand", "table"]

#: A name is cut to this many characters even in a tooltip.
_LONGEST_NAME = 200


def card(card: Card | str) -> str:
    """One card, face up. A card of the second deck has a small ring under its suit.

    >>> from hearts import svg
    >>> "<title>queen of spades</title>" in svg.card("QS")
    True
    """
    return card_picture(Card.parse(card))


def hand(cards: Iterable[Card | str] | Card | str, *, legal: Iterable[Card | str] | Card | str | None = None) -> str:
    """Cards side by side, in the order of :meth:`CardSet.arranged <hearts.CardSet.arranged>`.

    >>> from hearts import svg
    >>> "<title>4 of diamonds: Not allowed now.</title>" in svg.hand("KC 4D", legal="KC")
    True

    :param cards: The cards to draw.
    :param legal: If given, every other card is dimmed.
    """
    held = distinct_cards(cards, "cards")
    dimmed = NO_CARDS if legal is None else held - distinct_cards(legal, "legal")
    return hand_picture(held, dict.fromkeys(dimmed, "Not allowed now."))


def table(view: View | State, *, names: Iterable[str] | None = None) -> str:
    """The table as one seat, or a spectator, sees it. That seat, or else seat 0, is at the bottom.

    Each card that the seat may not play, pass or expose now is dimmed, and has the reason as its tooltip. Tags under
    a seat show the cards that it exposed and its answers, such as a bid. The picture is larger for more than eight
    seats, and for a hand that needs more than one row. A card in the trick that a rule has cancelled is struck out.

    Given a :class:`~hearts.State`, it draws every hand, the kitty and the stock face up, as for a puzzle. Never show
    that picture to someone who is playing the hand.

    >>> import hearts
    >>> hands = ["9H", "KC 4D", "2D 3D", "AS QS"]
    >>> view = hearts.new_position(hearts.presets.STANDARD, hands, leader=0, trick="5C").view(1)
    >>> picture = hearts.svg.table(view, names=["North", "East", "South", "West"])
    >>> "<title>4 of diamonds: You must follow clubs.</title>" in picture
    True

    :param view: What to draw. The picture of a view shows nothing that the view does not hold.
    :param names: One for each seat. Any text is safe: it is escaped, and shortened to fit.
    :raises HeartsError: unless there is exactly one name for each seat.
    """
    if not isinstance(view, View | State):
        wrong_type("view", "a View or a State", view)
    labels = _labels(names, view.ruleset.players)
    return view_picture(view, labels) if isinstance(view, View) else state_picture(view, labels)


def _labels(names: Iterable[str] | None, players: int) -> list[str]:
    if names is None:
        return [f"Seat {seat}" for seat in range(players)]
    labels = [clipped(instance(name, str, "each of names"), _LONGEST_NAME) for name in in_order(names, "names")]
    if len(labels) != players:
        raise HeartsError(f"names must have one entry for each of the {players} seats, not {len(labels)}")
    return labels
