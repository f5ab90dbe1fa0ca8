"""The pass."""

import itertools
import math

from tests.referee.cards import copies, names


class Passing:
    def begin_pass(self, step):
        self.step = step
        self.parcels = {}
        if step == "dealers_choice":
            across = ["across"] if self.players in (4, 6, 8, 10) else []
            self.ask(self.dealer, "pass", ["left", "right", *across, "hold"], self.begin_pass)
        elif step == "dealers_call":
            self.ask(self.dealer, "pass", ["mix", *self.splits()], self.begin_pass)
        elif step == "keeper" and "Exposing" in self.rules:
            self.begin_exposing()
        elif step == "keeper":
            self.begin_pass("mix")
        elif step == "hold":
            self.after_pass()
        else:
            self.phase, self.to_act = "passing", list(self.seats)

    def splits(self):
        """Each way to share a pass among left, across and right, the most to the left first."""
        count = self.rules["PassCycle"].count
        for left, across, right in itertools.product(range(count, -1, -1), repeat=3):
            no_seat = (across and self.players not in (4, 6, 8, 10)) or (right and self.players == 2)
            if left + across + right == count and not no_seat:
                yield f"{left}-{across}-{right}"

    def parcel_sizes(self):
        """How many cards go how many seats to the left. A mix has no direction."""
        count = self.rules["PassCycle"].count
        if self.step == "scatter":
            return dict.fromkeys(range(1, self.players), max(1, count // (self.players - 1)))
        if self.step == "mix":
            return {None: count}
        if isinstance(self.step, str) and "-" in self.step:
            shares = zip((1, self.players // 2, self.players - 1), map(int, self.step.split("-")), strict=True)
            return {distance: size for distance, size in shares if size}
        distance = {"left": 1, "right": -1, "across": self.players // 2}.get(self.step, self.step)
        return {distance % self.players: count}

    def passable(self, seat):
        hand = self.hands[seat]
        if "Unpassable" not in self.rules:
            return hand
        others = hand - copies(hand, *names(self.rules["Unpassable"].cards))
        if len(others) < sum(self.parcel_sizes().values()):
            self.met.add("pass ban lifted")
            return hand
        if others != hand:
            self.met.add("pass ban")
        return others

    def hand_in(self, action, after):
        assert self.phase == "passing"
        seat, kind = action.seat, type(action).__name__
        if kind == "Decline":
            assert "OptionalPassing" in self.rules
            self.met.add("decline")
        else:
            assert kind == ("Scatter" if self.step == "scatter" or len(self.parcel_sizes()) > 1 else "Pass")
            if kind == "Scatter":
                parcels = {(to - seat) % self.players: names(cards) for to, cards in action.parcels.items()}
            else:
                parcels = {distance: names(action.cards) for distance in self.parcel_sizes()}
            assert {distance: len(cards) for distance, cards in parcels.items()} == self.parcel_sizes()
            leaving = set().union(*parcels.values())
            assert len(leaving) == sum(self.parcel_sizes().values())
            assert leaving <= self.passable(seat)
            self.hands[seat] = self.hands[seat] - leaving
            self.parcels[seat] = parcels
        self.to_act.remove(seat)
        if not self.to_act:
            if self.step == "mix":
                self.share_out_mix(after)
            else:
                self.deliver()
            self.after_pass()

    def deliver(self):
        for sender, parcels in self.parcels.items():
            for distance, cards in parcels.items():
                receiver = (sender + distance) % self.players
                while receiver not in self.parcels:
                    kind = "scatter" if self.step == "scatter" else "split" if len(parcels) > 1 else "pass"
                    self.met.add(f"{kind} travelled on")
                    receiver = (receiver + distance) % self.players
                if receiver == sender:
                    self.met.add("pass came home")
                self.hands[receiver] |= cards

    def share_out_mix(self, after):
        pile = {card for parcels in self.parcels.values() for card in parcels[None]}
        self.met.add("mix" if len(self.parcels) == self.players else "mix with a decline")
        with_kitty = self.option("Kitty", "in_mix")
        if with_kitty:
            pile |= self.kitty
        for seat in self.parcels:
            drawn = names(after.hands[seat]) - self.hands[seat]
            assert drawn <= pile
            assert len(drawn) == self.rules["PassCycle"].count
            pile -= drawn
            self.hands[seat] |= drawn
        if with_kitty:
            self.met.add("kitty mixed" if pile != self.kitty else "kitty the same after a mix")
            self.kitty = pile
        else:
            assert not pile

    def count_passes(self, seat):
        ways, left = 1, len(self.passable(seat))
        for size in self.parcel_sizes().values():
            ways *= math.comb(left, size)
            left -= size
        return ways + ("OptionalPassing" in self.rules)
