"""Views as vectors of numbers, for training a neural network or any other model.

>>> import hearts
>>> from hearts.encoding import Encoder
>>> encoder = Encoder(hearts.presets.STANDARD)
>>> state = hearts.new_position(hearts.presets.STANDARD, ["9H", "KC 4D", "2D 3D", "AS QS"], leader=0, trick="5C")
>>> legal = encoder.encode(state.view(1))[encoder.layout["legal_cards"]]
>>> [str(hearts.Card.from_index(index)) for index, number in enumerate(legal) if number]
['KC']
"""

from __future__ import annotations

from array import array
from collections.abc import Mapping
from types import MappingProxyType
from typing import final

from hearts._base.arguments import instance
from hearts._base.errors import HeartsError
from hearts._match.view import View, known_to
from hearts._rulesets.ruleset import Ruleset
from hearts.encoding._writer import VectorWriter

__all__ = ["Encoder"]


@final
class Encoder:
    """Turns any view of one ruleset into a vector of fixed size.

    A vector depends on the view alone, so it holds nothing that the seat may not know, and equal views give equal
    vectors. Rulesets with as many seats and the same kind of deck have the same :attr:`layout`.
    """

    __slots__ = ("_ruleset", "_writer")

    def __init__(self, ruleset: Ruleset) -> None:
        self._ruleset = instance(ruleset, Ruleset, "ruleset")
        self._writer = VectorWriter(ruleset.table)

    @property
    def size(self) -> int:
        """How many numbers a vector has."""
        return self._writer.layout.size

    @property
    def layout(self) -> Mapping[str, slice]:
        """Where each part lies in a vector, by name and in order. :ref:`encoding-layout` says what each one holds."""
        return MappingProxyType(self._writer.layout.parts)

    def encode(self, view: View) -> array[float]:
        """`view` as a new array of :attr:`size` 32-bit floats, each from -1 to 1.

        ``numpy.asarray(vector)`` and ``torch.frombuffer(vector, dtype=torch.float32)`` share its memory.

        :raises HeartsError: if the view is of another ruleset.
        """
        record, secrets = known_to(instance(view, View, "view"))
        ruleset = record.setup.ruleset
        if ruleset is not self._ruleset and ruleset != self._ruleset:
            raise HeartsError("This view is of another ruleset than the encoder's. Make an Encoder(view.ruleset).")
        return self._writer.vector(record, secrets)

    def __reduce__(self) -> tuple[object, ...]:
        return Encoder, (self._ruleset,)

    def __repr__(self) -> str:
        return f"<Encoder: {self.size} numbers for {self._ruleset.players} seats>"
