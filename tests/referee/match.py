"""The table, the deal, and whose turn it is."""

from tests.referee.burying import Burying
from tests.referee.cards import FIRST_DECK, JOKERS, SECOND_DECK, face, in_order, names
from tests.referee.declaring import Declaring
from tests.referee.legal import Restricting
from tests.referee.passing import Passing
from tests.referee.playing import Playing
from tests.referee.scoring import Scoring


class Referee(Passing, Declaring, Restricting, Playing, Burying, Scoring):
    """Follows one match. `met` names the rare rulings that it has had to make.

    `told` is what the latest action did in the play, each as the name of an event and its facts.
    """

    def __init__(self, state):
        self.rules = {type(rule).__name__: rule for rule in state.ruleset}
        self.card_points = {
            str(rule.card): rule.points for rule in state.ruleset if type(rule).__name__ == "CardPoints"
        }
        self.players = self.rules["Players"].count
        self.seats = range(self.players)
        self.direction = -1 if "Anticlockwise" in self.rules else 1
        self.met = set()
        self.told = []

        deck = FIRST_DECK + SECOND_DECK * (self.option("Decks", "count") == 2)
        deck += JOKERS[: self.option("Jokers", "count", 0)]
        removed = names(self.option("RemoveCards", "cards", ()))
        self.deck = {card for card in deck if card not in removed and face(card) not in removed}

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
        self.going_down = False
        self.winners = ()
        self.pick_up(state)

    def option(self, module, name, otherwise=None):
        return getattr(self.rules[module], name) if module in self.rules else otherwise

    def after(self, seat):
        return (seat + self.direction) % self.players

    def round_from(self, seat):
        return [(seat + turn * self.direction) % self.players for turn in self.seats]

    def follow(self, action, after):
        """Carry out `action`, which must be legal. `after` is consulted only for a new deal or a mix."""
        kind, self.told = type(action).__name__, []
        if kind == "NextHand":
            assert self.phase == "hand_over"
            self.dealer = self.next_dealer()
            self.hand_number += 1
            self.pick_up(after)
            return
        assert action.seat in self.to_act
        if kind == "Play":
            self.play(action.seat, str(action.card))
            self.end_early()
        elif kind == "Bury":
            self.bury(action.seat, names(action.cards))
        elif kind == "Claim":
            self.claim(action.seat)
        elif kind == "Expose":
            self.expose(action.seat, names(action.cards))
        elif kind == "Choose":
            self.choose(action.option)
        else:
            self.hand_in(action, after)

    def next_dealer(self):
        if "QueenTakerDeals" not in self.rules:
            return self.after(self.dealer)
        taker = self.holder("QS", self.taken)
        self.met.add("nobody took the queen" if taker is None else "queen's taker dealt")
        return self.after(self.dealer) if taker is None else taker

    def pick_up(self, state):
        self.hands = [names(hand) for hand in state.hands]
        self.kitty = names(state.kitty)
        self.stock = [str(card) for card in state.stock]
        assert sorted([*self.kitty, *self.stock, *(card for hand in self.hands for card in hand)]) == sorted(self.deck)
        assert len(self.kitty) == self.option("Kitty", "size", 0)
        share = (len(self.deck) - len(self.kitty)) / self.players
        size = self.option("Stock", "hand_size") or self.option("DrawToFollow", "hand_size") or share
        assert [len(hand) for hand in self.hands] == [size] * self.players

        self.choice = None
        if "UpAndDown" in self.rules and max(self.totals) >= self.rules["UpAndDown"].turn:
            self.going_down = True
        elif self.going_down:
            self.met.add("still going down below the turn")
        self.clear_declarations()
        self.clear_tricks()
        steps = self.option("PassCycle", "steps", ["hold"])
        self.begin_pass(steps[(self.hand_number - 1) % len(steps)])

    def ask(self, seat, code, options, then):
        self.phase, self.to_act, self.choice, self.then = "choosing", [seat], (seat, code, tuple(options)), then

    def choose(self, option):
        assert self.phase == "choosing"
        assert option in self.choice[2]
        self.choice = None
        self.met.add(f"chose {option}")
        self.then(option)

    def legal_cards(self, seat):
        if seat not in self.to_act or self.phase == "choosing":
            return set()
        before_the_play = {"passing": self.passable, "exposing": self.exposable}
        return {**before_the_play, "playing": self.playable, "burying": self.buriable}[self.phase](seat)

    def legal_actions(self, seat):
        """Outside a pass or a burial, each action's kind and what it names, in order."""
        if self.phase == "hand_over":
            return [("NextHand", None)]
        if seat not in self.to_act:
            return []
        if self.phase == "choosing":
            return [("Choose", option) for option in self.choice[2]]
        if self.phase == "exposing":
            return [("Expose", cards) for cards in self.exposures(seat)]
        return [("Play", card) for card in in_order(self.playable(seat))] + [("Claim", None)] * self.may_claim(seat)

    def count_actions(self, seat):
        if self.phase == "passing" and seat in self.to_act:
            return self.count_passes(seat)
        if self.phase == "burying" and seat in self.to_act:
            return self.count_burials(seat)
        return len(self.legal_actions(seat))
