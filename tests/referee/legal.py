"""Which cards may be played. Each restriction narrows what the one before it left."""

from tests.referee.cards import copies, face, jokers, names, of_suit, suit_led


class Restricting:
    def playable(self, seat):
        cards = self.hands[seat]
        led = suit_led(self.lying())
        for restriction in (
            self.follow_suit,
            self.open_the_hand,
            self.ban_points,
            self.ban_hearts,
            self.ban_queen,
            self.hold_back,
            self.force_queen,
            self.force_discard,
        ):
            wanted, ruling = restriction(cards, led) or (cards, None)
            if not wanted:
                self.met.add(f"{ruling} waived")
            elif wanted != cards:
                self.met.add(ruling)
                cards = wanted
        return cards

    def follow_suit(self, cards, led):
        if led and of_suit(cards, led):
            return of_suit(cards, led) | jokers(cards), "follow suit"
        return None

    def open_the_hand(self, cards, led):
        if self.tricks or self.trick or not self.opening_card:
            return None
        if self.option("LowestClubLeads", "any_club"):
            return of_suit(cards, "C"), "opening"
        return copies(cards, self.opening_card), "opening"

    def ban_points(self, cards, led):
        if self.tricks or "NoPointsOnFirstTrick" not in self.rules:
            return None
        if not self.rules["NoPointsOnFirstTrick"].strict:
            return cards - self.penalties, "first-trick ban"
        if cards - self.penalties - self.bonuses:
            return cards - self.penalties - self.bonuses, "strict ban"
        if cards & self.bonuses:
            return cards & self.bonuses, "bonus card forced"
        highest = max(self.value[card] for card in cards)
        return {card for card in cards if self.value[card] == highest}, "highest penalty forced"

    def ban_hearts(self, cards, led):
        if led or self.broken:
            return None
        rule, hearts, queens = self.rules["BreakHearts"], of_suit(cards, "H"), copies(cards, "QS")
        if hearts and queens and cards == hearts | queens and (rule.spare_queen or rule.queen_waits):
            self.met.add("queen spared")
            return None
        if rule.queen_waits:
            return cards - hearts - queens, "queen waits"
        return cards - hearts, "heart ban after a joker" if self.trick else "heart ban"

    def ban_queen(self, cards, led):
        if "QueenAfterHearts" not in self.rules or of_suit(self.played(), "H") or led == "S":
            return None
        return cards - copies(cards, "QS"), "queen after hearts"

    def hold_back(self, cards, led):
        limit = self.option("Exposing", "held_back", "never")
        if limit == "never":
            return None
        exposed = self.all_exposed()
        suits_led = {suit_led(trick) for _, trick, _ in self.tricks}
        held = {card for card in cards & exposed if card[1] not in suits_led}
        guarded = {card for card in held if of_suit(cards - exposed, card[1])}
        if led:
            return cards - of_suit(guarded, led), "held back from following"
        return cards - (held if limit == "always" else guarded), "held back from leading"

    def force_queen(self, cards, led):
        if not led or "ForceQueen" not in self.rules or not copies(cards, "QS"):
            return None
        if not of_suit(cards, led):
            return copies(cards, "QS"), "queen discarded"
        if self.rules["ForceQueen"].under_higher_spade and led == "S" and copies(self.lying(), "KS", "AS"):
            return copies(cards, "QS"), "queen dropped"
        return None

    def force_discard(self, cards, led):
        if not led or "ForceDiscard" not in self.rules or of_suit(cards, led):
            return None
        named = map(face, names(self.rules["ForceDiscard"].cards))
        return copies(cards, *named) or cards, "discard forced"
