"""Exposing and bidding, and the values that they leave the cards with."""

import itertools

from tests.referee.cards import SUITS, face, height, in_order, names, of_suit

HEART_SCALES = {
    "one": [1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1],
    "rank": [2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14],
    "pips": [2, 3, 4, 5, 6, 7, 8, 9, 10, 10, 10, 10, 15],
    "faces": [1, 1, 1, 1, 1, 1, 1, 1, 1, 2, 3, 4, 5],
    "gong_zhu": [0, 0, 0, 10, 10, 10, 10, 10, 10, 20, 30, 40, 50],
}


class Declaring:
    def clear_declarations(self):
        self.exposed = [set() for _ in self.seats]
        self.answers = []
        self.bid, self.bidder = 0, None
        self.penalty_suit = "H"
        self.value_cards()

    def after_pass(self):
        if "Exposing" in self.rules:
            self.begin_exposing()
        elif "Auction" in self.rules:
            self.ask_for_bid(self.after(self.dealer))
        else:
            self.begin_play()

    # Exposing

    def begin_exposing(self):
        self.phase, self.to_act = "exposing", list(self.seats)

    def all_exposed(self):
        return set().union(*self.exposed)

    def exposed_as_known_to(self, viewer):
        secret = self.phase == "exposing" and self.rules["Exposing"].secret
        return [set() if secret and seat != viewer else cards for seat, cards in enumerate(self.exposed)]

    def exposable(self, seat):
        return self.hands[seat] & names(self.rules["Exposing"].cards) - self.exposed[seat]

    def exposures(self, seat):
        cards = in_order(self.exposable(seat))
        return [set(some) for size in range(len(cards) + 1) for some in itertools.combinations(cards, size)]

    def expose(self, seat, cards):
        assert self.phase == "exposing"
        assert cards <= self.exposable(seat)
        if cards and self.exposed[seat]:
            self.met.add("exposed again")
        self.exposed[seat] |= cards
        if cards and not self.rules["Exposing"].secret:
            self.to_act = list(self.seats)
        self.to_act.remove(seat)
        if self.to_act:
            return
        if self.step == "keeper":
            self.met.add("keeper kept" if self.all_exposed() else "keeper mixed")
        if self.step == "keeper" and not self.all_exposed():
            self.begin_pass("mix")
        else:
            self.begin_play()

    # The auction

    def ask_for_bid(self, seat):
        higher = range(self.bid + 1, self.rules["Auction"].highest + 1)
        self.ask(seat, "bid", ["pass", *map(str, higher)], self.hear_bid)

    def hear_bid(self, option):
        (seat,) = self.to_act
        self.answers.append((seat, "bid", option))
        if option != "pass":
            self.bid, self.bidder = int(option), seat
        if seat != self.dealer:
            self.ask_for_bid(self.after(seat))
            return
        if self.bidder is None:
            self.met.add("all passed")
            self.bid, self.bidder = 1, self.after(self.dealer)
        self.ask(self.bidder, "suit", SUITS, self.hear_suit)

    def hear_suit(self, option):
        self.answers.append((self.bidder, "suit", option))
        self.penalty_suit = SUITS[option]
        self.begin_play()

    # This hand's values

    def value_cards(self):
        self.value = dict.fromkeys(self.deck, 0)
        if "HeartPoints" in self.rules:
            for card in of_suit(self.deck, self.penalty_suit):
                self.value[card] = HEART_SCALES[self.rules["HeartPoints"].scale][height(card)]
        for card in self.deck:
            self.value[card] = self.card_points.get(face(card), self.value[card])
        for exposed in self.all_exposed():
            for card in of_suit(self.deck, "H") if exposed == "AH" else [exposed]:
                self.value[card] *= 2
        if self.going_down:
            self.value = {card: -points for card, points in self.value.items()}
        self.penalties = {card for card in self.deck if self.value[card] > 0}
        self.bonuses = {card for card in self.deck if self.value[card] < 0}
