"""Small tables, one for each thing that a player can be asked, as seat 0 sees them."""

import functools

import attrs

import hearts
from hearts import Choice, Choose, Deal, Suit, presets, rules
from hearts.protocols import DeclaringRule
from tests.helpers import game, house, play, play_out, position

NAMES = ["Ana", "Inés", "Jack", "Bo Peep"]
#: One card each of the ranks 2, 4, 7, 10, J and K and of the suit of clubs, with two aces and two queens.
HAND = "2C 7D JD KD 4H TH AH QH QS AS"
OTHERS = ["3C 4C 5C 6C 7C 8C 9C TC JC QC", "2D 3D 4D 5D 6D 8D 9D TD QD AD", "2S 3S 4S 5S 6S 7S 8S 9S TS JS"]
DEALT = "2C 7D JD KD 3H 4H TH AH QH 5S 6S QS AS"


@attrs.frozen
class Asks(DeclaringRule):
    """Seat 0 answers one question before the play."""

    options: tuple[str, ...]

    def question(self, hand):
        return None if hand.answers else Choice(0, "asked", self.options, "Which?")


def asked(*options):
    return game(presets.STANDARD.without(rules.PassCycle).with_rules(Asks(options)), DEALT)


def _burying():
    ruleset = presets.STANDARD.without(rules.PassCycle).with_rules(rules.Kitty(4, "first_trick", exchange=True))
    hands = ["AC 23456789TJQD", "23456789TJQKC", "23456789TJQKH", "23456789TJKAS"]
    state = hearts.new_game(ruleset, deals=[Deal(hands, kitty="KD AD AH QS")], seed=0)
    return play(state, "2C 2H 2S AC")


def _moon():
    taken = [Suit.HEARTS.cards | "QS 2S 3S", "", "", ""]
    return play_out(position(presets.STANDARD, "AC", "2C", "3C", "4C", taken=taken))


def _bidding(*answers):
    state = game(presets.AUCTION.without(rules.PassCycle), DEALT, dealer=3)
    for option in answers:
        state = state.apply(Choose(state.to_act[0], option))
    return state


TABLES = {
    "play": lambda: position(house(rules.Claims()), HAND, *OTHERS),
    "pass": lambda: game(house(rules.OptionalPassing()), DEALT),
    "scatter": lambda: game(house(rules.PassCycle(["scatter"])), DEALT),
    "mix": lambda: game(house(rules.PassCycle(["mix"])), DEALT),
    "direction": lambda: game(house(rules.PassCycle(["dealers_choice"])), DEALT),
    "call": lambda: game(presets.FLORIDA, DEALT),
    "split": lambda: state_at("call").apply(Choose(0, "2-0-1")),
    "expose": lambda: game(presets.GONG_ZHU, DEALT),
    "bury": _burying,
    "moon": _moon,
    "bid": _bidding,
    "suit": lambda: _bidding("3", "pass", "pass", "pass"),
    "partner": lambda: asked("seat 1", "seat 2", "seat 3", "alone"),
    "decks": lambda: position(
        house(rules.Decks(2), rules.Jokers(4)), "QS QS' KC' X3", "2345D", "2345S", "2345H", leader=0
    ),
    "twos": lambda: position(house(), "2C 2H 3C", "234D", "234S", "567S", leader=0),
    "scored": lambda: state_at("moon").apply(Choose(0, "add")),
}


@functools.cache
def state_at(name):
    return TABLES[name]()
