"""Computer players. Each sees only a view, plays every phase of every ruleset, and takes all its chance from `rng`.

>>> import random
>>> import hearts
>>> from hearts import bots
>>> hands = ["2D", "KS 3S", "9S 4H", "5S 6H"]
>>> state = hearts.new_position(hearts.presets.STANDARD, hands, leader=0, trick="QS")
>>> print(bots.expert(state.view(1), random.Random(1)))
seat 1 plays 3S
"""

from __future__ import annotations

import random
from collections.abc import Callable
from typing import Final, SupportsIndex, TypeAlias, final

import attrs

from hearts._ai.duel import Duel, duel
from hearts._ai.expert import PLAYOUTS, best_action
from hearts._ai.heuristic_tables import cards_are_wanted
from hearts._ai.regular import regular_action
from hearts._base.arguments import instance, positive
from hearts._base.errors import HeartsError
from hearts._base.field_docs import document_fields
from hearts._inference.random_draws import standard_generator
from hearts._match.view import View, known_to
from hearts._model.actions import Action, Bury, Expose, Play
from hearts._model.cards import Card
from hearts._model.values import Phase

__all__ = ["Bot", "Duel", "Search", "beginner", "duel", "expert", "regular"]

Bot: TypeAlias = Callable[[View, random.Random], Action]
"""A function from a seat's view and a generator to that seat's action.

Those here raise :exc:`~hearts.HeartsError` for a view that has no legal action.
"""

#: How often the beginner leads or discards without a thought.
_CARELESS: Final = 0.3


def _check(view: View, rng: random.Random) -> None:
    instance(rng, random.Random, "rng")
    if not instance(view, View, "view").legal_actions():
        why = "it is a spectator's" if view.seat is None else f"it is not seat {view.seat}'s turn"
        raise HeartsError(f"A bot has no action in this view: {'the match is over' if view.is_over else why}.")


def _height(card: Card) -> int:
    return 0 if card.is_joker else card.rank


def beginner(view: View, rng: random.Random) -> Action:
    """Passes its highest cards, leads low, ducks when it can and discards its worst card when it cannot follow.

    It spares a partner. In a hand where the cards are wanted, it passes low cards and wins what it can.
    It counts no cards, never sees one seat's moon coming, and is sometimes careless.
    """
    _check(view, rng)
    cards, values = list(view.legal_cards()), view.values
    wants_cards = cards_are_wanted(known_to(view)[0].setup.info.table)
    unwanted_first = sorted(cards, key=_height, reverse=not wants_cards)
    if view.phase is Phase.PASSING and view.passing is not None:
        return view.pass_action(unwanted_first[: view.passing.count])
    if view.phase is Phase.BURYING:
        return Bury(view.own_seat, sorted(unwanted_first, key=lambda card: values.get(card, 0))[: len(view.picked_up)])
    if view.phase is Phase.EXPOSING:
        return Expose(view.own_seat, ())
    if view.phase is not Phase.PLAYING:
        return view.legal_actions()[0]
    winning = view.trick.winning_card
    following = [card for card in cards if not card.is_joker and card.suit is view.trick.suit]
    ducks = [card for card in following if winning is not None and card.rank < winning.rank]
    partners = [seat for side in view.ruleset.table.partners if view.seat in side for seat in side]
    if not following and rng.random() < _CARELESS:
        card = cards[int(rng.random() * len(cards))]
    elif wants_cards and view.trick.winning not in partners:
        can_win = view.trick.suit is None or len(ducks) < len(following)
        cheapest = min(unwanted_first, key=lambda card: -values.get(card, 0))
        card = max(following or cards, key=_height) if can_win else cheapest
    elif view.trick.winning in partners:
        card = max(cards, key=lambda card: (-values.get(card, 0), _height(card)))
    elif partners and following and not any(view.points_taken[seat] for seat in partners):
        # Two who duck everything hand the other two a moon.
        card = max(following, key=lambda card: (values.get(card, 0) <= 0, _height(card)))
    elif ducks or (view.trick.suit is not None and not following):
        card = max(ducks or cards, key=lambda card: (values.get(card, 0), _height(card)))
    else:
        card = min(following or cards, key=lambda card: (max(0, values.get(card, 0)), _height(card)))
    return Play(view.own_seat, card)


def regular(view: View, rng: random.Random) -> Action:
    """Plays by rules of thumb, at once.

    It counts the cards, notes who is void, guards its high cards, empties short suits, flushes out a card
    like the queen, spares a partner, and takes a trick to stop a moon. It reads what each card is worth from the rules.
    While it has a harmless card, it plays none that finishes an opponent's moon or throws the match. It judges that by
    the trick in hand, and with its last three cards by a few playouts too.
    """
    _check(view, rng)
    return regular_action(*known_to(view))


def _playouts(playouts: SupportsIndex) -> int:
    return positive(playouts, "playouts")


@final
@attrs.frozen(kw_only=True)
class Search:
    """The bot that takes the best action of :func:`hearts.search.evaluate`. Its time grows with its budget."""

    playouts: int = attrs.field(default=PLAYOUTS, converter=_playouts)
    """The budget for one decision, as for :func:`~hearts.search.evaluate`."""

    def __call__(self, view: View, rng: random.Random) -> Action:
        """The action that costs least."""
        _check(view, rng)
        return best_action(*known_to(view), self.playouts, standard_generator(rng))


expert: Final[Bot] = Search()
""":class:`Search` at its default budget."""


document_fields(__name__)
