"""The pass."""

import math

from tests.referee.cards import copies, names


class Passing:
    def begin_pass(self, step):
        self.step = step
        self.parcels = {}
        if step == "dealers_choice":
            across = ["across"] if self.players in (4, 6, 8, 10) else []
            self.ask(self.dealer, "pass", ["left", "right", *across, "hold"], self.begin_pass)
        elif step == "keeper" and "Exposing" in self.rules:
            self.begin_exposing()
        elif step == "keeper":
            self.begin_pass("mix")
        elif step == "hold":
            self.after_pass()
        else:
            self.phase, self.to_act = "passing", list(self.seats)

    def parcel_sizes(self):
        """How many cards go how many seats to the left. A mix has no direction."""
        count = self.rules["PassCycle"].count
        if self.step == "scatter":
            return dict.fromkeys(range(1, self.players), max(1, count // (self.players - 1)))
        if self.step == "mix":
            return {None: count}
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
            assert kind == ("Scatter" if self.step == "scatter" else "Pass")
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
                    self.met.add("scatter travelled on" if self.step == "scatter" else "pass travelled on")
                    receiver = (receiver + distance) % self.players
                if receiver == sender:
                    self.met.add("pass came home")
                self.hands[receiver] |= cards

    def share_out_mix(self, after):
        pile = {card for parcels in self.parcels.values() for card in parcels[None]}
        self.met.add("mix" if len(self.parcels) == self.players else "mix with a decline")
        for seat in self.parcels:
            drawn = names(after.hands[seat]) - self.hands[seat]
            assert drawn <= pile
            assert len(drawn) == self.rules["PassCycle"].count
            pile -= drawn
            self.hands[seat] |= drawn
        assert not pile

    def count_passes(self, seat):
        ways, left = 1, len(self.passable(seat))
        for size in self.parcel_sizes().values():
            ways *= math.comb(left, size)
            left -= size
        return ways + ("OptionalPassing" in self.rules)
