"""Where each part of an encoded view lies. Trained models depend on this order, so it must never change."""

from __future__ import annotations

from typing import Final, final

from hearts._model.values import Phase

PHASES: Final = [
    Phase.PASSING,
    Phase.EXPOSING,
    Phase.CHOOSING,
    Phase.PLAYING,
    Phase.BURYING,
    Phase.HAND_OVER,
    Phase.GAME_OVER,
]
PASS_KINDS: Final = ["hold", "pass", "scatter", "mix"]
SUITS: Final = 4
#: A rule may ask any question and take any answer, so their texts are hashed into this many places.
BUCKETS: Final = 32


@final
class Layout:
    """Each attribute says where the part of that name starts.

    The vector begins with *planes*, which are sets of cards with a number for each `Card.index` below `cards`. Their
    attributes are offsets in planes, and the other parts' are offsets in numbers.
    """

    def __init__(self, seats: int, cards: int) -> None:
        self.parts: dict[str, slice] = {}
        self.size: int = 0
        self.cards: int = cards

        # Sets of cards.
        self.legal_cards = self._add_planes("legal_cards", 1)
        self.hand = self._add_planes("hand", 1)
        self.passed = self._add_planes("passed", 1)
        self.received = self._add_planes("received", 1)
        self.trick = self._add_planes("trick", 1)
        self.led = self._add_planes("led", 1)
        self.cancelled = self._add_planes("cancelled", 1)
        self.carried = self._add_planes("carried", 1)
        self.kitty = self._add_planes("kitty", 1)
        self.picked_up = self._add_planes("picked_up", 1)
        self.drawn = self._add_planes("drawn", 1)
        self.out_of_play = self._add_planes("out_of_play", 1)

        # A row for each seat.
        self.played = self._add_planes("played", seats)
        self.taken = self._add_planes("taken", seats)
        self.passed_to = self._add_planes("passed_to", seats)
        self.received_from = self._add_planes("received_from", seats)
        self.exposed = self._add_planes("exposed", seats)
        self.planes: int = self.size // cards
        self.voids = self._add("voids", seats * SUITS)
        self.answers = self._add("answers", seats * BUCKETS)

        # A number for each card.
        self.values = self._add("values", cards)
        self.play_order = self._add("play_order", cards)
        self.draws = self._add("draws", cards)

        # A number for each seat.
        self.to_act = self._add("to_act", seats)
        self.dealer = self._add("dealer", seats)
        self.side = self._add("side", seats)
        self.recipients = self._add("recipients", seats)
        self.declined = self._add("declined", seats)
        self.bids = self._add("bids", seats)
        self.leader = self._add("leader", seats)
        self.winning = self._add("winning", seats)
        self.kitty_taker = self._add("kitty_taker", seats)
        self.hand_sizes = self._add("hand_sizes", seats)
        self.tricks_won = self._add("tricks_won", seats)
        self.points_taken = self._add("points_taken", seats)
        self.scores = self._add("scores", seats)
        self.winners = self._add("winners", seats)

        # The rest.
        self.seat = self._add("seat", seats)
        self.phase = self._add("phase", len(PHASES))
        self.pass_kind = self._add("pass_kind", len(PASS_KINDS))
        self.pass_count = self._add("pass_count", 1)
        self.pass_in_doubt = self._add("pass_in_doubt", 1)
        self.choice = self._add("choice", BUCKETS)
        self.options = self._add("options", 1)
        self.hearts_broken = self._add("hearts_broken", 1)
        self.kitty_size = self._add("kitty_size", 1)
        self.stock_size = self._add("stock_size", 1)
        self.hand_number = self._add("hand_number", 1)

    def _add_planes(self, name: str, count: int) -> int:
        return self._add(name, count * self.cards) // self.cards

    def _add(self, name: str, size: int) -> int:
        start = self.size
        self.size += size
        self.parts[name] = slice(start, self.size)
        return start
