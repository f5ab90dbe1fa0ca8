"""Short ways to set up a table and to ask for a ruling."""

import pytest
from hypothesis import settings

import hearts
from hearts import CardSet, Choose, Deal, Expose, IllegalAction, InvalidRules, Pass, Play, presets, rules, testing
from tests.outside_rules import rulesets_with_outside_rules

CLUBS, DIAMONDS, HEARTS, SPADES = SUITS = [f"AKQJT98765432{suit}" for suit in "CDHS"]
DECK = [hearts.Card.from_index(index) for index in range(52)]
EVERY_CARD = [hearts.Card.from_index(index) for index in range(108)]
PENALTY_CARDS = f"{HEARTS} QS"


ANY_RULESET = testing.rulesets(family=True, extended=True) | rulesets_with_outside_rules()
# Runs a property once on the plain game's modules, and once on mixes of every module, outside ones included.
under_plain_and_mixed_rules = pytest.mark.parametrize(
    "choices", [testing.rulesets(), ANY_RULESET], ids=["plain", "mixed"]
)


def share_of_examples(share):
    """Run a costly property on this share of the Hypothesis profile's examples."""
    return settings(max_examples=max(1, round(settings.default.max_examples * share)))


def cards(text):
    return CardSet.parse(text)


def house(*modules):
    return presets.STANDARD.with_rules(*modules)


def no_pass(*modules):
    return presets.STANDARD.without(rules.PassCycle).with_rules(*modules)


def deal(ruleset, *hands, kitty="", stock=""):
    """A deal with the given cards in place. The rest go round the table from the lowest club up."""
    table = ruleset.table
    held = [list(cards(hand)) for hand in hands] + [[] for _ in range(table.players - len(hands))]
    face_down, drawn = list(cards(kitty)), stock.split()
    spare = list(table.deck - cards(" ".join([*hands, kitty, stock])))
    for size in range(table.hand_size):
        for hand in held:
            if len(hand) == size:
                hand.append(spare.pop(0))
    while len(face_down) < table.kitty_size:
        face_down.append(spare.pop(0))
    return Deal(held, face_down, drawn + spare)


def game(ruleset, *hands, kitty="", stock="", seed=0, dealer=0, **start):
    """A new game whose first deal has the given cards in place."""
    first = deal(ruleset, *hands, kitty=kitty, stock=stock)
    return hearts.new_game(ruleset, seed=seed, dealer=dealer, deals=[first], **start)


def position(ruleset, *hands, leader=0, **table):
    return hearts.new_position(ruleset, hands, leader=leader, seed=0, **table)


def play(state, text):
    """Play these cards in turn."""
    for card in text.split():
        state = state.apply(Play(state.to_act[0], card))
    return state


def play_out(state):
    """Play the first legal card until the last trick is over."""
    while state.phase is hearts.Phase.PLAYING:
        state = state.apply(state.legal_actions()[0])
    return state


def expose(state, *shown):
    """Each seat exposes what `shown` gives it, if anything, and then nobody exposes any more."""
    for seat, text in enumerate(shown):
        if text:
            state = state.apply(Expose(seat, text))
    while state.phase is hearts.Phase.EXPOSING:
        state = state.apply(Expose(state.to_act[0], ""))
    return state


def answer(state, text):
    """Answer the open choices in turn."""
    for option in text.split():
        state = state.apply(Choose(state.choice.seat, option))
    return state


def pass_lowest(state, *seats):
    """Each of `seats`, or else everyone still to act, passes its lowest cards."""
    for seat in seats or state.to_act:
        state = state.apply(Pass(seat, list(state.hands[seat])[: state.view(seat).passing.count]))
    return state


def finish(ruleset, *taken, last=0, **table):
    """The end of a hand with these captures. Seat `last` wins the last trick, which is all clubs."""
    hands = ["4C", "5C", "6C", "7C", "8C", "9C", "TC", "JC"][: ruleset.players]
    hands[last] = "AC"
    piles = [*taken, *[""] * (ruleset.players - len(taken))]
    return play_out(position(ruleset, *hands, leader=last, taken=piles, **table))


def legal(state):
    """The legal cards of the one seat that is to act."""
    (seat,) = state.to_act
    assert list(state.legal_actions()) == [Play(seat, card) for card in state.legal_cards(seat)]
    return state.legal_cards(seat)


def refusal(state, action):
    """Why `action` is refused, once every way of asking has given the same answer."""
    with pytest.raises(IllegalAction) as raised:
        state.apply(action)
    violation = raised.value.violation
    assert str(raised.value) == violation.message
    assert state.why_not(action) == violation
    assert action not in state.legal_actions()
    seat = getattr(action, "seat", 0)
    if seat in range(state.ruleset.players):
        assert action not in state.legal_actions(seat)
        assert state.view(seat).why_not(action) == violation
    return violation


def problems(*modules, base=presets.STANDARD):
    """What is wrong with adding `modules` to `base`."""
    with pytest.raises(InvalidRules) as raised:
        base.with_rules(*modules)
    return list(raised.value.problems)


def lines(state):
    """The itemised score of the latest hand."""
    return [(item.seats, item.code, item.points, item.label) for item in state.results[-1].items]


def lopsided_deal(ruleset, rng):
    """A deal sorted by suit, rank or penalty and then a little disturbed, so that voids and moons are common."""
    table = ruleset.table
    suits = rng.sample(list(hearts.Suit), 4)
    order = rng.sample(list(table.deck), len(table.deck))
    order.sort(
        key=rng.choice(
            [
                lambda card: 2 if card.is_joker else suits.index(card.suit),
                lambda card: 0 if card.is_joker else -card.rank,
                lambda card: card not in table.penalty_cards,
            ]
        )
    )
    for _ in range(rng.choice([0, 1, 4, 12])):
        one, other = rng.sample(range(len(order)), 2)
        order[one], order[other] = order[other], order[one]
    hands = [[order.pop(0) for _ in range(table.hand_size)] for _ in range(table.players)]
    rng.shuffle(hands)
    return Deal(hands, order[: table.kitty_size], order[table.kitty_size :])
