"""What the fitted model makes of a seat's passes and plays before any playout. It guides the search."""

from __future__ import annotations

from typing import Final, final

from hearts._ai.model import ModelPlayers, model_for
from hearts._ai.rollouts import Candidate
from hearts._ai.weight_files import UNIT
from hearts._base.masks import union_of
from hearts._engine import rulings
from hearts._engine.passing import refusals
from hearts._engine.record import Record
from hearts._engine.secrets import Secrets
from hearts._model.actions import Decline, Pass
from hearts._model.cards import of_mask
from hearts._simulation.board import EngineBoard
from hearts._simulation.kernel import accepts

#: A moon is worth some playouts unless the model's log odds against it are higher than this.
_HOPELESS: Final = 1.2


@final
class FirstLook:
    """The model's view of one decision. A *doubt* is its log odds against a choice, where its own choice has 0."""

    def __init__(self, record: Record, secrets: Secrets, model: ModelPlayers) -> None:
        self._model, self._seat, self._hand = model, secrets.seat, secrets.held
        self._board = EngineBoard(record.setup.info.table.players)
        self._allowed = rulings.legal_cards(record, secrets).mask
        #: How many cards are to be passed, or 0 in the play.
        self._size, self._recipient = 0, 0
        if record.passing.waiting:
            plan = refusals.legal_passes(record, secrets).plan
            self._size, self._recipient = plan.total, plan.routes[0][secrets.seat]
        else:
            self._board.read(record, secrets)
        self._read(False, 0)
        self._against_shooting = model.cost_of_shooting() / UNIT if model.may_start_shooting else _HOPELESS

    def aims(self) -> list[bool]:
        """Whether the seat shoots, for each aim that is worth trying."""
        return [False, True] if self._against_shooting < _HOPELESS else [False]

    def doubt(self, candidate: Candidate) -> float:
        """The doubt of its aim, plus that of each of its cards, taken in the order that the model would pick them."""
        action, shoots = candidate.action, candidate.shoots
        if isinstance(action, Decline):
            return 0.0
        cards, picked = action.cards.mask if isinstance(action, Pass) else candidate.card, 0
        total = max(0.0, self._against_shooting if shoots else -self._against_shooting)
        while cards != picked:
            doubt, card = next(each for each in self._next_cards(shoots, picked) if each[1] & cards)
            total, picked = total + doubt, picked | card
        return total

    def passes(self, shoots: bool, most: int) -> list[list[int]]:
        """The cards of the least doubtful passes, by beam search."""
        beam: list[tuple[float, list[int]]] = [(0.0, [])]
        for _ in range(self._size):
            longer = [
                (so_far + doubt, [*cards, card])
                for so_far, cards in beam
                for doubt, card in self._next_cards(shoots, union_of(cards))
            ]
            distinct: dict[int, tuple[float, list[int]]] = {}
            for each in sorted(longer):
                distinct.setdefault(union_of(each[1]), each)
            beam = list(distinct.values())[:most]
        return [cards for _, cards in beam]

    def _next_cards(self, shoots: bool, picked: int) -> list[tuple[float, int]]:
        """Each card that the seat may pick next, with its doubt, least doubtful first."""
        model, cards = self._model, self._allowed & ~picked
        self._read(shoots, picked)
        least = model.cost_of(model.cheapest(cards))
        return sorted([(abs(model.cost_of(card._mask) - least) / UNIT, card._mask) for card in of_mask(cards)])

    def _read(self, shoots: bool, picked: int) -> None:
        self._model.shooting = 1 << self._seat if shoots else 0
        if self._size:
            self._model.read_pass(self._seat, self._recipient, self._hand, picked, self._size)
        else:
            self._model.read_turn(self._board, self._board.seats[self._seat])


def first_look(record: Record, secrets: Secrets) -> FirstLook | None:
    """None unless the seat is to pass to one other or to play, in a game that suits the model."""
    plan = record.passing.plan
    is_plain_pass = plan is not None and plan.kind == "pass" and bool(record.passing.waiting)
    model = model_for(record.setup) if is_plain_pass or accepts(record) else None
    return None if model is None else FirstLook(record, secrets, model)
