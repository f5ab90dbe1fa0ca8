"""The ways by which cards came to the hands in this hand's pass, as far as one seat knows them."""

from __future__ import annotations

from typing import Final, NamedTuple, final

from hearts._engine.passing import exchange
from hearts._engine.passing.plans import HOLD
from hearts._engine.record import NOBODY
from hearts._inference.knowledge import Knowledge

#: Stands for a seat, as where the cards of a mix go to and come from.
PILE: Final = -1


class Packet(NamedTuple):
    """Some of the cards in a hand after the exchange, which all came by the same way."""

    origin: int  # the seat that they were dealt to, or PILE
    addressee: int | None  # None if they were kept
    size: int  # from the pile, this counts any of the viewer's own cards too


class Holding(NamedTuple):
    """Cards that divide exactly into `packets`: those in `mask` that `seat` holds after the exchange."""

    seat: int
    mask: int
    packets: list[Packet]


@final
class PassOrigins:
    def __init__(self, known: Knowledge) -> None:
        record, own = known.record, known.secrets
        plan = known.exchanged or HOLD
        total, declined = plan.total, record.passing.declined
        self.plan, self.own, self.declined = plan, own, declined
        self.players, self.hand_size = known.players, known.sizes[0]
        self.is_mix = plan.kind == "mix"
        #: The seats whose passes the viewer does not know.
        self.others = [seat for seat in range(known.players) if total and seat != own.seat and seat not in declined]
        self.kept = known.sizes[0] - total
        #: The cards that the viewer passed.
        self.mine = exchange.given(own.passed).mask
        self.banned = record.setup.rulebook.unpassable.mask & known.cards & ~self.mine
        #: A ban lifts for a seat that was dealt more unpassable cards than it keeps.
        self.ban_can_lift = bool(self.others) and self.banned.bit_count() > self.kept
        self.deliveries = list(exchange.deliveries(plan, self.declined)) if total else []
        self.sources = self._sources() if total else []

    def _sources(self) -> list[Holding]:
        own, count = self.own, self.plan.count
        arrivals: list[list[Packet]] = [[] for _ in range(self.players)]
        for sender, addressee, recipient in self.deliveries:
            if sender != own.seat:
                arrivals[recipient].append(Packet(sender, addressee, count))
        from_pile = [Packet(PILE, PILE, count)] if self.is_mix else []
        sources = [
            Holding(seat, ~self.mine, [Packet(seat, None, self.kept), *arrivals[seat], *from_pile])
            for seat in self.others
        ]
        if own.seat != NOBODY and own.seat not in self.declined:
            if from_pile:
                sources.append(Holding(own.seat, own.received & ~self.mine, from_pile))
            for sender in self.others:
                if packets := [packet for packet in arrivals[own.seat] if packet.origin == sender]:
                    sources.append(Holding(own.seat, own.received_from[sender], packets))
        return sources
