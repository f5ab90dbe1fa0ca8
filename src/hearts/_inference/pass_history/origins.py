"""Where the cards in each hand came from in the pass, as far as the viewer knows: how many, but not which."""

from __future__ import annotations

from typing import Final, NamedTuple, final

from hearts._engine.passing import exchange, refusals
from hearts._engine.passing.plans import HOLD
from hearts._engine.record import NOBODY
from hearts._inference.knowledge import Knowledge

#: Stands for a seat, as where the cards of a mix go to and come from.
PILE: Final = -1


class Packet(NamedTuple):
    """Some of the cards in a place after the pass, which all got there in the same way."""

    origin: int  # the seat that they were dealt to, or PILE
    addressee: int | None  # the seat that they were passed to, before any decline sent them on; None if they were kept
    size: int  # from the pile, this counts any of the viewer's own cards too


class Portion(NamedTuple):
    """The cards in `place` that are also in `mask`. They divide exactly into `packets`, though it is not known how."""

    place: int  # a seat's starting hand, or the kitty
    mask: int
    packets: list[Packet]


@final
class PassOrigins:
    """The finished pass of this hand, as portions that are made of packets. With no pass there are no portions."""

    def __init__(self, known: Knowledge) -> None:
        record, own = known.record, known.secrets
        plan = known.exchanged or HOLD
        total, declined = plan.total, record.passing.declined
        self.plan, self.own, self.declined = plan, own, declined
        self.players, self.hand_size, self.kitty = known.players, known.sizes[0], known.kitty
        self.is_mix = plan.kind == "mix"
        #: How many cards the kitty put into the mix, and took out of it.
        self.mixed_kitty = known.sizes[known.kitty] if known.kitty_was_mixed else 0
        #: The seats whose passes the viewer does not know.
        self.others = [seat for seat in range(known.players) if total and seat != own.seat and seat not in declined]
        #: How many cards a seat that passes keeps.
        self.kept = self.hand_size - total
        #: The cards that the viewer passed.
        self.passed_by_viewer = exchange.given(own.passed).mask
        #: The unpassable cards that the other seats may have been dealt, and how many of them would lift the ban.
        self.banned = record.setup.rulebook.unpassable.mask & known.cards & ~self.passed_by_viewer if self.others else 0
        self.lifts_at = refusals.fewest_to_lift(self.hand_size, total)
        self.ban_can_lift = self.banned.bit_count() >= self.lifts_at
        #: Whether unpassable cards may have moved. Some layouts may then be the result of no legal pass.
        self.banned_may_move = self.ban_can_lift or (self.banned != 0 and self.mixed_kitty > 0)
        self.deliveries = list(exchange.deliveries(plan, self.declined)) if total else []
        #: Each of `others`' hands in turn, then any kitty that was mixed, then what the viewer received.
        self.portions = self._portions() if total else []

    def _portions(self) -> list[Portion]:
        own, plan = self.own, self.plan
        arrivals: list[list[Packet]] = [[] for _ in range(self.players)]
        for sender, addressee, recipient in self.deliveries:
            if sender != own.seat:
                arrivals[recipient].append(Packet(sender, addressee, plan.parcel_sizes(sender)[addressee]))
        from_pile = [Packet(PILE, PILE, plan.count)] if self.is_mix else []
        portions = [
            Portion(seat, ~self.passed_by_viewer, [Packet(seat, None, self.kept), *arrivals[seat], *from_pile])
            for seat in self.others
        ]
        if self.mixed_kitty:
            portions.append(Portion(self.kitty, ~self.passed_by_viewer, [Packet(PILE, PILE, self.mixed_kitty)]))
        if own.seat != NOBODY and own.seat not in self.declined:
            if from_pile:
                portions.append(Portion(own.seat, own.received & ~self.passed_by_viewer, from_pile))
            for sender in self.others:
                if packets := [packet for packet in arrivals[own.seat] if packet.origin == sender]:
                    portions.append(Portion(own.seat, own.received_from[sender], packets))
        return portions
