"""A slow, plain referee for Hearts, on ordinary sets and strings.

It imports nothing from the library. From a ruleset it reads only each module's name and options, and from a state
only what chance decided: the deal, and how a mix fell.
"""

import math

RANKS = "23456789TJQKA"
QUEEN = "QS"
HEART_SCALES = {
    "one": [1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1],
    "rank": [2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14],
    "pips": [2, 3, 4, 5, 6, 7, 8, 9, 10, 10, 10, 10, 15],
    "faces": [1, 1, 1, 1, 1, 1, 1, 1, 1, 2, 3, 4, 5],
}


def names(cards):
    return {str(card) for card in cards}


def height(card):
    return RANKS.index(card[0])


def of_suit(cards, suit):
    return {card for card in cards if card[1] == suit}


class Referee:
    """Follows one match. `met` names the rare rulings that it has had to make."""

    def __init__(self, state):
        self.rules = {type(rule).__name__: rule for rule in state.ruleset}
        self.players = self.rules["Players"].count
        self.seats = range(self.players)
        self.met = set()

        self.deck = {rank + suit for rank in RANKS for suit in "CDHS"}
        if "RemoveCards" in self.rules:
            self.deck -= names(self.rules["RemoveCards"].cards)
        self.value = dict.fromkeys(self.deck, 0)
        if "HeartPoints" in self.rules:
            for card in of_suit(self.deck, "H"):
                self.value[card] = HEART_SCALES[self.rules["HeartPoints"].scale][height(card)]
        for rule in state.ruleset:
            if type(rule).__name__ == "CardPoints" and str(rule.card) in self.deck:
                self.value[str(rule.card)] = rule.points
        self.penalties = {card for card in self.deck if self.value[card] > 0}
        self.bonuses = {card for card in self.deck if self.value[card] < 0}

        self.sides = self.scorers = [(seat,) for seat in self.seats]
        if "Partnerships" in self.rules:
            half = self.players // 2
            self.sides = [(seat, seat + half) for seat in range(half)]
            if self.rules["Partnerships"].pooled:
                self.scorers = self.sides

        self.dealer = state.dealer
        self.hand_number = state.hand_number
        self.totals = list(state.scores)
        self.sheet = []
        self.winners = ()
        self.pick_up(state)

    def follow(self, action, after):
        """Carry out `action`, which must be legal. `after` is consulted only for a new deal or a mix."""
        kind = type(action).__name__
        if kind == "NextHand":
            assert self.phase == "hand_over"
            self.dealer = (self.dealer + 1) % self.players
            self.hand_number += 1
            self.pick_up(after)
            return
        assert action.seat in self.to_act
        if kind == "Play":
            self.play(action.seat, str(action.card))
        elif kind == "Choose":
            self.choose(action.option)
        else:
            self.hand_in(action, after)

    # The deal

    def pick_up(self, state):
        self.hands = [names(hand) for hand in state.hands]
        self.kitty = names(state.kitty)
        self.stock = [str(card) for card in state.stock]
        assert sorted([*self.kitty, *self.stock, *(card for hand in self.hands for card in hand)]) == sorted(self.deck)
        assert len(self.kitty) == (self.rules["Kitty"].size if "Kitty" in self.rules else 0)
        share = (len(self.deck) - len(self.kitty)) / self.players
        size = self.rules["Stock"].hand_size if "Stock" in self.rules else share
        assert [len(hand) for hand in self.hands] == [size] * self.players

        self.taken = [set() for _ in self.seats]
        self.trick = []
        self.tricks = []
        self.broken = "BreakHearts" not in self.rules
        self.choice = None

        step = "hold"
        if "PassCycle" in self.rules:
            steps = self.rules["PassCycle"].steps
            step = steps[(self.hand_number - 1) % len(steps)]
        if step == "dealers_choice":
            across = ["across"] if self.players in (4, 6, 8) else []
            self.ask(self.dealer, "pass", ["left", "right", *across, "hold"])
        else:
            self.begin_pass(step)

    def ask(self, seat, code, options):
        self.phase, self.to_act, self.choice = "choosing", [seat], (seat, code, tuple(options))

    def choose(self, option):
        assert self.phase == "choosing"
        _, code, options = self.choice
        assert option in options
        self.choice = None
        self.met.add(f"chose {option}")
        if code == "pass":
            self.begin_pass(option)
        else:
            self.write_down(self.points(option))

    # The pass

    def begin_pass(self, step):
        self.step = step
        self.parcels = {}
        if step == "hold":
            self.begin_play()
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
        others = hand - names(self.rules["Unpassable"].cards)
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
            self.begin_play()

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

    # The play

    def begin_play(self):
        leader = (self.dealer + 1) % self.players
        self.opening_card = None
        if "LowestClubLeads" in self.rules:
            clubs = of_suit(set().union(*self.hands), "C")
            if clubs:
                self.opening_card = min(clubs, key=height)
                (leader,) = [seat for seat in self.seats if self.opening_card in self.hands[seat]]
                if self.opening_card != min(of_suit(self.deck, "C"), key=height):
                    self.met.add("lowest club face down")
            else:
                self.met.add("no club dealt")
        self.phase, self.to_act = "playing", [leader]

    def playable(self, seat):
        cards = self.hands[seat]
        first_trick = not self.tricks
        lying = [card for _, card in self.trick]

        def keep(wanted, ruling):
            nonlocal cards
            if not wanted:
                self.met.add(f"{ruling} waived")
            elif wanted != cards:
                self.met.add(ruling)
                cards = wanted

        if lying:
            keep(of_suit(cards, lying[0][1]), "follow suit")
        elif first_trick and self.opening_card:
            keep(of_suit(cards, "C") if self.rules["LowestClubLeads"].any_club else {self.opening_card}, "opening")

        if first_trick and "NoPointsOnFirstTrick" in self.rules:
            keep(cards - self.penalties, "first-trick ban")

        if not lying and not self.broken:
            rule = self.rules["BreakHearts"]
            hearts = of_suit(cards, "H")
            if cards == hearts | {QUEEN} and hearts and (rule.spare_queen or rule.queen_waits):
                self.met.add("queen spared")
            elif rule.queen_waits:
                keep(cards - hearts - {QUEEN}, "queen waits")
            else:
                keep(cards - hearts, "heart ban")

        if lying and "ForceQueen" in self.rules and QUEEN in cards:
            led = lying[0][1]
            if not of_suit(self.hands[seat], led):
                keep({QUEEN}, "queen discarded")
            elif self.rules["ForceQueen"].under_higher_spade and led == "S" and ("KS" in lying or "AS" in lying):
                keep({QUEEN}, "queen dropped")
        return cards

    def play(self, seat, card):
        assert self.phase == "playing"
        assert card in self.playable(seat)
        self.hands[seat] = self.hands[seat] - {card}
        self.trick.append((seat, card))
        if not self.broken and (card[1] == "H" or (card == QUEEN and self.rules["BreakHearts"].queen_breaks)):
            self.broken = True
            if card == QUEEN:
                self.met.add("queen broke hearts")
        if len(self.trick) < self.players:
            self.to_act = [(seat + 1) % self.players]
        else:
            self.gather_trick()

    def highest(self):
        """The seat whose card is winning the trick on the table."""
        led = self.trick[0][1][1]
        return max((height(card), seat) for seat, card in self.trick if card[1] == led)[1]

    def gather_trick(self):
        winner = self.highest()
        cards = [card for _, card in self.trick]
        self.tricks.append((self.trick[0][0], cards, winner))
        self.taken[winner] |= set(cards)
        self.trick = []
        for turn in self.seats:
            if self.stock:
                self.hands[(winner + turn) % self.players].add(self.stock.pop(0))
        last = not any(self.hands)
        if self.kitty:
            goes_to = self.rules["Kitty"].goes_to
            claimed = goes_to == "first_trick" or (goes_to == "first_penalty" and self.penalties & set(cards))
            if claimed or last:
                self.met.add(f"kitty {goes_to}" if claimed or goes_to == "last_trick" else "kitty unclaimed")
                self.taken[winner] |= self.kitty
                self.kitty = set()
        if last:
            self.score()
        else:
            self.to_act = [winner]

    # The score

    def captured_by(self, scorer):
        return set().union(*(self.taken[seat] for seat in scorer))

    def tricks_of(self, scorer):
        return sum(winner in scorer for _, _, winner in self.tricks)

    def shooter(self):
        if "Moon" not in self.rules or not self.penalties:
            return None
        for scorer in self.scorers:
            captured = self.captured_by(scorer)
            if self.penalties <= captured:
                if not self.rules["Moon"].needs_bonus or self.bonuses <= captured:
                    return scorer
                self.met.add("moon lacked a bonus card")
        return None

    def score(self):
        shooter = self.shooter()
        if shooter is None:
            self.write_down(self.points(None))
            return
        way = self.rules["Moon"].scoring
        self.met.add(f"moon {way}")
        if len(shooter) > 1:
            self.met.add("pooled moon")
        if way == "choice":
            chooser = [winner for _, _, winner in self.tricks if winner in shooter][-1]
            self.ask(chooser, "moon", ["add", "subtract"])
            return
        if way == "auto":
            winners = self.winners_with(self.totals_after(self.points("add"))[0])
            way = "subtract" if winners and shooter[0] not in winners else "add"
            self.met.add(f"auto {way}")
        self.write_down(self.points(way))

    def points(self, way):
        shooter = self.shooter()
        moon = sum(self.value[card] for card in self.penalties)
        if shooter and "Sun" in self.rules and self.tricks_of(shooter) == len(self.tricks):
            self.met.add("sun")
            moon *= 2
        points = [None] * self.players
        for scorer in self.scorers:
            captured = self.captured_by(scorer)
            total = sum(self.value[card] for card in captured & self.bonuses)
            if shooter is None:
                total += sum(self.value[card] for card in captured & self.penalties)
                if "NoTrickBonus" in self.rules and self.tricks_of(scorer) == 0:
                    self.met.add("no-trick bonus")
                    total += self.rules["NoTrickBonus"].points
            elif way == "add" and scorer != shooter:
                total += moon
            elif way == "subtract" and scorer == shooter:
                total -= moon
            for seat in scorer:
                points[seat] = total
        return points

    def totals_after(self, points):
        """The new totals, and what a reset added to each."""
        reset = self.rules.get("ResetOnExact")
        plain = [total + gain for total, gain in zip(self.totals, points, strict=True)]
        totals = [reset.to if reset and total == reset.score else total for total in plain]
        return totals, [new - old for new, old in zip(totals, plain, strict=True)]

    def winners_with(self, totals):
        """Who has won if the hand leaves these totals. Nobody, if the match goes on."""
        standing = {side: sum(totals[seat] for seat in side) for side in self.sides}
        lowest = [side for side in self.sides if standing[side] == min(standing.values())]
        if "FixedHands" in self.rules:
            over = self.hand_number >= self.rules["FixedHands"].count
        else:
            rule = self.rules["PlayTo"]
            over = max(totals) > rule.target if rule.exceed else max(totals) >= rule.target
            if not over and max(totals) == rule.target:
                self.met.add("target not exceeded")
            if over and len(lowest) > 1 and rule.ties == "play_on":
                self.met.add("tie played on")
                over = False
        if over and len(lowest) > 1:
            self.met.add("tie shared")
        return tuple(sorted(seat for side in lowest for seat in side)) if over else ()

    def write_down(self, points):
        self.totals, resets = self.totals_after(points)
        if any(resets):
            self.met.add("reset")
        self.sheet.append(
            {
                "hand_number": self.hand_number,
                "dealer": self.dealer,
                "taken": self.taken,
                "tricks_won": [self.tricks_of([seat]) for seat in self.seats],
                "points": points,
                "resets": resets,
                "totals": self.totals,
            }
        )
        self.winners = self.winners_with(self.totals)
        self.phase, self.to_act = "game_over" if self.winners else "hand_over", []

    # What a seat may do

    def legal_cards(self, seat):
        if seat not in self.to_act or self.phase == "choosing":
            return set()
        return self.passable(seat) if self.phase == "passing" else self.playable(seat)

    def count_actions(self, seat):
        if self.phase == "hand_over":
            return 1
        if seat not in self.to_act:
            return 0
        if self.phase == "choosing":
            return len(self.choice[2])
        left = len(self.legal_cards(seat))
        if self.phase == "playing":
            return left
        ways = 1
        for size in self.parcel_sizes().values():
            ways *= math.comb(left, size)
            left -= size
        return ways + ("OptionalPassing" in self.rules)
