"""Invents a legal pass that ends in given hands, so that a sample can be saved and replayed.

It is easy unless a ban on passing can lift. Then an unpassable card may have moved, but only from a seat that was
dealt enough of them, and some hands have no legal history at all. A small flow problem decides it.
"""

from __future__ import annotations

import itertools
import random
from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from hearts._deduction.knowledge import Knowledge, no_game
from hearts._engine.passing import exchange
from hearts._engine.passing.options import pass_action
from hearts._engine.passing.plans import HOLD
from hearts._engine.record import NOBODY
from hearts._engine.secrets import Secrets
from hearts._model.actions import Decline
from hearts._model.cards import of_mask
from hearts.search._network import Flow, Network
from hearts.search._picking import pick

_PILE = -1


class _Packet(NamedTuple):
    """Some of the cards in a hand after the exchange, which all came by the same way."""

    origin: int  # the seat that they were dealt to, or _PILE
    addressee: int | None  # None if they were kept
    size: int


class _Source(NamedTuple):
    """Cards that divide exactly into `packets`: those in `mask` that `seat` holds after the exchange."""

    seat: int
    mask: int
    packets: list[_Packet]


class PassStory:
    def __init__(self, known: Knowledge) -> None:
        record, self._own = known.record, known.secrets
        self._seat, self._declined = self._own.seat, record.passing.declined
        self._players, self._hand_size = known.players, known.hand_size
        self._plan = plan = (known.started and record.passing.plan) or HOLD
        self._others = [seat for seat in range(known.players) if seat != self._seat and seat not in self._declined]
        self._kept = known.hand_size - plan.total
        self._mine, self._first_hand = exchange.given(self._own.passed).mask, known.first_hand
        self.banned = record.setup.rulebook.unpassable.mask & known.cards & ~self._mine
        #: Whether some layouts may have no legal pass behind them.
        self.may_fail = bool(plan.total and self._others) and self.banned.bit_count() > self._kept
        #: The cards whose number in each place is all that `judge` needs.
        self.marked = (self._mine if plan.kind == "mix" else 0, self.banned)
        self._sources = list(self._find_sources()) if plan.total else []
        self._routes: dict[tuple[tuple[int, ...], ...], Flow | None] = {}

    def _find_sources(self) -> Iterator[_Source]:
        own, plan = self._own, self._plan
        arrivals: dict[int, list[_Packet]] = defaultdict(list)
        for sender, addressee, recipient in exchange.deliveries(plan, self._declined):
            if sender != own.seat:
                arrivals[recipient].append(_Packet(sender, addressee, plan.count))
        # Its size is whatever the seat's other packets leave, since the viewer's own cards may be in it.
        from_pile = [_Packet(_PILE, _PILE, plan.count)] if plan.kind == "mix" else []
        for seat in self._others:
            yield _Source(seat, ~self._mine, [_Packet(seat, None, self._kept), *arrivals[seat], *from_pile])
        if own.seat != NOBODY and own.seat not in self._declined:
            if from_pile:
                yield _Source(own.seat, own.received & ~self._mine, from_pile)
            for sender in self._others:
                if packets := [packet for packet in arrivals[own.seat] if packet.origin == sender]:
                    yield _Source(own.seat, own.received_from[sender], packets)

    def _tallies(self, layout: Sequence[int]) -> tuple[tuple[int, ...], ...]:
        return tuple(tuple([(hand & cards).bit_count() for hand in layout[: self._players]]) for cards in self.marked)

    def fits(self, layout: Sequence[int]) -> bool:
        return not self.may_fail or self.judge(self._tallies(layout))

    def judge(self, tallies: tuple[tuple[int, ...], ...]) -> bool:
        return self._route(tallies) is not None

    def guess_quotas(self, rng: random.Random) -> list[int] | None:
        """A random count of unpassable cards for each first hand, or None if no pass could have left it."""
        left, quotas = self.banned.bit_count(), [0] * self._players
        seats = rng.sample(range(self._players), self._players)
        if self._seat != NOBODY:
            quotas[self._seat] = (self._first_hand & self.banned).bit_count()
            left -= quotas[self._seat]
            seats.remove(self._seat)
        for seat in seats:
            quotas[seat] = rng.randint(0, min(left, self._hand_size))
            left -= quotas[seat]
        return quotas if self.judge(((0,) * self._players, tuple(quotas))) else None

    def _route(self, tallies: tuple[tuple[int, ...], ...]) -> Flow | None:
        """How many unpassable cards go along each edge, on their way back to the seats that were dealt them."""
        if tallies not in self._routes:
            mine, banned = tallies
            supply = [
                (source.mask & self.banned).bit_count() if source.seat == self._seat else banned[source.seat]
                for source in self._sources
            ]
            most = sum(supply) // (self._kept + 1)
            guesses = (seats for size in range(most + 1) for seats in itertools.combinations(self._others, size))
            flows = (self._flow(supply, mine, lifted) for lifted in guesses)
            self._routes[tallies] = next((flow for flow in flows if flow is not None), None)
        return self._routes[tallies]

    def _flow(self, supply: list[int], mine: Sequence[int], lifted: Sequence[int]) -> Flow | None:
        """The flow if the ban lifted for just the seats in `lifted`, each of which needs a full quota."""
        network = Network()
        for number, source in enumerate(self._sources):
            usable = [
                (index, packet.origin, packet.size - (mine[source.seat] if packet.origin == _PILE else 0))
                for index, packet in enumerate(source.packets)
                if packet.addressee is None or packet.origin in lifted or (lifted and packet.origin == _PILE)
            ]
            if sum(size for _, _, size in usable) < supply[number]:
                return None
            network.add("start", (number,), supply[number])
            for index, origin, size in usable:
                network.add((number,), (number, index), size)
                network.add((number, index), origin, size)
        for seat in lifted:
            network.add(_PILE, seat, self._plan.count)
            network.add(seat, "end", self._kept + 1)
        # More flow never takes any away from an edge into the end, so the quotas stay met.
        if network.push("start", "end") < len(lifted) * (self._kept + 1):
            return None
        for seat in self._others:
            network.add(seat, "end", self._hand_size)
        return network.flow if network.push("start", "end") == sum(supply) else None

    def _pick(self, cards: int, size: int, banned: int, rng: random.Random) -> int:
        """`size` of `cards`, `banned` of them unpassable."""
        picked = pick(cards & ~self.banned, size - banned, rng) | pick(cards & self.banned, banned, rng)
        if picked.bit_count() != size:
            raise no_game()
        return picked

    def invent(self, layout: list[int], rng: random.Random) -> list[Secrets]:
        """Each other seat's secrets as the play began, for a layout that `fits`."""
        plan, hands = self._plan, layout[: self._players]
        if not plan.count:
            return [Secrets(seat, hand, hand) for seat, hand in enumerate(hands)]
        flow = (self._route(self._tallies(layout)) if self.may_fail else None) or {}
        sent: dict[tuple[int, int | None], int] = {}
        drawn = [hand & self._mine for hand in hands]
        pile = 0
        for number, source in enumerate(self._sources):
            cards = layout[source.seat] & source.mask
            for index, packet in enumerate(source.packets):
                if packet.addressee is None:
                    continue
                size = packet.size - (drawn[source.seat].bit_count() if packet.origin == _PILE else 0)
                picked = self._pick(cards, size, flow.get(((number,), (number, index)), 0), rng)
                cards -= picked
                if packet.origin == _PILE:
                    drawn[source.seat] |= picked
                    pile |= picked
                else:
                    sent[packet.origin, packet.addressee] = picked
        if plan.kind == "mix":
            for seat in self._others:
                sent[seat, _PILE] = self._pick(pile, plan.count, flow.get((_PILE, seat), 0), rng)
                pile -= sent[seat, _PILE]

        received = [[0] * self._players for _ in range(self._players)]
        for sender, addressee, recipient in exchange.deliveries(plan, self._declined):
            mine = sender == self._seat
            cards = exchange.addressed(plan, self._own.passed, addressee).mask if mine else sent[sender, addressee]
            received[recipient][sender] |= cards
        seats = []
        for seat, by_sender in enumerate(received):
            picks = [sent.get((seat, addressee), 0) for addressee in plan.recipients(seat) or [_PILE]]
            action = (
                pass_action(plan, seat, [of_mask(cards) for cards in picks]) if seat in self._others else Decline(seat)
            )
            got = drawn[seat] if plan.kind == "mix" else sum(by_sender)
            seats.append(Secrets(seat, layout[seat] & ~got | sum(picks), layout[seat], action, got, tuple(by_sender)))
        return seats
