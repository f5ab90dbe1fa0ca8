"""The kitty that is picked up and exchanged."""

import itertools
import math

from tests.referee.cards import in_order


class Burying:
    def exchange_is_to_come(self):
        if not self.kitty or not self.rules["Kitty"].exchange:
            return False
        # In a hand with no penalty card, everyone knows that the kitty waits for the last trick.
        return self.rules["Kitty"].goes_to == "first_trick" or bool(self.penalties)

    def pick_up_kitty(self, seat):
        if not self.hands[seat]:
            self.met.add("buried after dropping out")
        self.hands[seat] = self.hands[seat] | self.kitty
        self.picked_up[seat], self.kitty = self.kitty, set()
        self.phase, self.to_act = "burying", [seat]

    def buriable(self, seat):
        if self.hands[seat] & self.all_exposed():
            self.met.add("exposed card kept")
        return self.hands[seat] - self.all_exposed()

    def burials(self, seat):
        return map(set, itertools.combinations(in_order(self.buriable(seat)), len(self.picked_up[seat])))

    def count_burials(self, seat):
        return math.comb(len(self.buriable(seat)), len(self.picked_up[seat]))

    def bury(self, seat, cards):
        assert self.phase == "burying"
        assert len(cards) == len(self.picked_up[seat])
        assert cards <= self.buriable(seat)
        self.met.add("points buried" if cards & self.penalties else "buried")
        self.told.append(("CardsBuried", seat, cards))
        self.hands[seat] = self.hands[seat] - cards
        self.taken[seat] |= cards
        self.phase = "playing"
        self.begin_trick(seat)
