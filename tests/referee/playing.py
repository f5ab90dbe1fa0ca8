"""The opening, the tricks, and ending a hand early."""

from tests.referee.cards import copies, face, height, in_order, jokers, of_suit, suit_led


class Playing:
    def clear_tricks(self):
        self.taken = [set() for _ in self.seats]
        self.tricks_won = [0] * self.players
        self.trick = []
        self.tricks = []
        self.carried = []
        self.kitty_claimed = False
        self.picked_up = [set() for _ in self.seats]
        self.draws = []
        self.broken = "BreakHearts" not in self.rules

    def lying(self):
        return [card for _, card in self.trick]

    def played(self):
        return {card for _, cards, _ in self.tricks for card in cards} | set(self.lying())

    def holder(self, card, piles):
        return next((seat for seat in self.seats if card in piles[seat]), None)

    # The opening

    def begin_play(self):
        self.value_cards()
        self.phase, self.opening_card = "playing", None
        held = set().union(*self.hands)
        leader = self.after(self.dealer)
        if "Auction" in self.rules:
            leader = self.bidder
        elif "LowestClubLeads" in self.rules:
            if clubs := of_suit(held, "C"):
                self.opening_card = face(min(clubs, key=height))
                if self.opening_card != face(min(of_suit(self.deck, "C"), key=height)):
                    self.met.add("lowest club face down")
            else:
                self.met.add("no club dealt")
        elif "QueenTakerLeads" in self.rules:
            first = str(self.rules["QueenTakerLeads"].first)
            taker = self.holder("QS", self.sheet[-1]["taken"]) if self.sheet else None
            if taker is not None:
                self.met.add("queen's taker led")
                leader = taker
            elif copies(held, first):
                self.opening_card = first
            else:
                self.met.add("nobody held the first card")
        if self.opening_card:
            leader = self.holder(in_order(copies(held, self.opening_card))[0], self.hands)
        self.begin_trick(leader)

    # A trick

    def begin_trick(self, leader):
        self.waiting = [seat for seat in self.round_from(leader) if self.hands[seat]]
        if len(self.waiting) < self.players:
            self.met.add("dropped out" if self.hands[leader] else "lead passed on")
        self.give_turn()

    def give_turn(self):
        seat, led = self.waiting.pop(0), suit_led(self.lying())
        self.to_act = [seat]
        if "DrawToFollow" in self.rules:
            self.draws.append(0)
            while led and self.stock and not of_suit(self.hands[seat], led):
                self.met.add("drew to follow")
                self.draw(seat)
                self.draws[-1] += 1

    def draw(self, seat):
        self.told.append(("CardDrawn", seat, self.stock[0]))
        self.hands[seat].add(self.stock.pop(0))

    def play(self, seat, card):
        assert self.phase == "playing"
        assert card in self.playable(seat)
        self.hands[seat] = self.hands[seat] - {card}
        self.trick.append((seat, card))
        self.told.append(("CardPlayed", seat, card))
        if not self.broken and (card[1] == "H" or (face(card) == "QS" and self.rules["BreakHearts"].queen_breaks)):
            self.broken = True
            self.told.append(("HeartsBroken", seat, card))
            if face(card) == "QS":
                self.met.add("queen broke hearts")
        if not self.waiting and self.goes_round_again():
            self.waiting = [seat for seat, _ in self.trick]
        if self.waiting:
            self.give_turn()
        else:
            self.gather_trick()

    def goes_round_again(self):
        if "DoubleNines" not in self.rules or len(self.trick) > self.players:
            return False
        if not copies(self.lying(), f"9{suit_led(self.lying())}"):
            return False
        self.met.add("second round" if any(self.hands) else "nine in the last trick")
        return any(self.hands)

    def cancelled(self):
        lying = self.lying() if "Cancellation" in self.rules else []
        return {card for card in lying if len(copies(lying, face(card))) == 2}

    def highest(self):
        """The play that is winning the trick on the table, as a seat and a card. Both are None if none is."""
        lying = self.lying()
        able = of_suit(lying, suit_led(lying)) - self.cancelled()
        plays = [(seat, card) for seat, card in self.trick if card in able]
        # Of equal cards, max keeps the first.
        return max(plays, key=lambda play: height(play[1]), default=(None, None))

    def gather_trick(self):
        (winner, _), leader, cards = self.highest(), self.trick[0][0], self.lying()
        self.tricks.append((leader, cards, winner))
        self.carried.append(cards)
        self.told.append(
            ("TrickCarried", self.worth(cards)) if winner is None else ("TrickWon", winner, self.worth(cards))
        )
        self.trick = []
        next_leader = leader if winner is None else winner
        last = sum(map(bool, self.hands)) < 2 and not (self.stock and "Stock" in self.rules)
        if self.kitty and not self.kitty_claimed:
            goes_to = self.rules["Kitty"].goes_to
            claimed = goes_to == "first_trick" or (goes_to == "first_penalty" and self.penalties & set(cards))
            if claimed or last:
                self.met.add(f"kitty {goes_to}" if claimed or goes_to == "last_trick" else "kitty unclaimed")
                self.kitty_claimed = True
        if winner is None:
            self.met.add("kitty carried" if self.kitty and self.kitty_claimed else "trick carried")
        else:
            self.tell_capture(winner, set().union(*self.carried[:-1]))
            self.capture(winner, last)
        if "Stock" in self.rules:
            for seat in self.round_from(next_leader):
                if self.stock:
                    self.draw(seat)
        if last:
            self.clear_table()
            self.score()
        elif winner is not None and self.kitty and self.kitty_claimed:
            self.pick_up_kitty(winner)
        else:
            self.begin_trick(next_leader)

    def tell_capture(self, seat, cards):
        if cards:
            self.told.append(("CardsCaptured", seat, cards, self.worth(cards)))

    def capture(self, seat, last):
        self.tricks_won[seat] += len(self.carried)
        self.taken[seat] = self.taken[seat].union(*self.carried)
        self.carried = []
        if self.kitty and self.kitty_claimed:
            self.told.append(("KittyTaken", seat, self.kitty))
            if self.rules["Kitty"].exchange:
                self.met.add("last trick's kitty not exchanged" if last else "kitty exchanged")
                if len(self.tricks) > 1 and self.tricks[-2][2] is None and not last:
                    self.met.add("kitty exchanged after a carried trick")
            if last or not self.rules["Kitty"].exchange:
                self.taken[seat] |= self.kitty
                self.kitty = set()

    def clear_table(self):
        """Hand out what is left after the last trick."""
        winners = [winner for _, _, winner in self.tricks if winner is not None]
        taker = winners[-1] if winners else self.tricks[-1][0]
        if self.carried:
            self.met.add("last trick carried" if winners else "no trick won")
            self.tell_capture(taker, set().union(*self.carried))
            self.capture(taker, last=True)
        if any(self.hands):
            self.met.add("last seat with cards")
            (taker,) = [seat for seat in self.seats if self.hands[seat]]
        elif self.stock:
            self.met.add("stock went with the last trick")
        self.tell_capture(taker, self.hands[taker] | set(self.stock))
        self.taken[taker] |= self.hands[taker] | set(self.stock)
        self.hands[taker], self.stock = set(), []

    # Ending early

    def may_claim(self, seat):
        hand = self.hands[seat]
        if "Claims" not in self.rules or self.trick or len(hand) < 2 or self.stock or jokers(hand):
            return False
        if {"Cancellation", "DoubleNines"} <= set(self.rules) and len(set(map(face, hand))) < len(hand):
            return False
        unseen = self.deck - hand - self.played() - self.taken[seat]
        proved = all(height(card) > height(other) for card in hand for other in of_suit(unseen, card[1]))
        if proved and self.exchange_is_to_come():
            self.met.add("no claim before the exchange")
            return False
        return proved

    def claim(self, seat):
        assert self.phase == "playing"
        assert self.may_claim(seat)
        self.met.add("claim")
        self.told.append(("RestPlayedOut", seat))
        before = len(self.tricks)
        self.play_out()
        assert {winner for _, _, winner in self.tricks[before:]} == {seat}

    def end_early(self):
        if "EndEarly" not in self.rules or self.phase not in ("playing", "burying") or self.trick:
            return
        matter = self.penalties | self.bonuses | self.doublers()
        if "AllHearts" in self.rules or self.option("Doubler", "alone"):
            matter |= of_suit(self.deck, "H")
        if matter <= self.played().difference(*self.carried):
            self.met.add("ended early")
            self.told.append(("RestPlayedOut", None))
            self.play_out()

    def play_out(self):
        while self.phase in ("playing", "burying"):
            (seat,) = self.to_act
            if self.phase == "burying":
                self.met.add("buried unasked")
                self.bury(seat, next(self.burials(seat)))
            else:
                self.play(seat, in_order(self.playable(seat))[0])
