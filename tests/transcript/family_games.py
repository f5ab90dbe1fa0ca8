"""Rulesets, starts and moves, drawn from everything that 0.2.0 has.

It leaves out the games in which 0.2.0 is known to be wrong: pooled sides of unequal size, and the positions of Domino
that the cards leave in doubt.
"""

import contextlib

import attrs

import hearts
from hearts import Card, Claim, InvalidRules, Phase, Ruleset, presets, rules
from tests.transcript import family_outside, games, outside

PRESETS = ["turbo", "gong_zhu", "joker", "auction", "domino", "cancellation"]
NOTABLE = [*games.NOTABLE, *hearts.CardSet("TC 9C 9S 9H")]

new_game = games.new_game


def ruleset_for(number, dice):
    """The first games are under the presets. The rest try modules in turn, and keep each that is not refused."""
    if number < len(PRESETS):
        return presets.ALL[PRESETS[number]]
    ruleset = Ruleset(*dealing(dice), rules.DealersLeftLeads(), rules.FixedHands(1))
    table = ruleset.table
    modules = [*games.passing(dice, table), *games.playing(dice), *games.scoring(dice), *games.ending(dice)]
    ruleset = ruleset.with_rules(*(with_new_options(dice, module) for module in modules))
    if dice.chance(0.25):
        ruleset = ruleset.without(rules.BreakHearts).with_rules(rules.Auction(dice.pick([1, 3, 20])))
    if dice.chance(0.4):
        ruleset = ruleset.without(rules.Sun, rules.NoTrickBonus)
    for module in [*family(dice), *dice.some(outside_modules(table), dice.pick([0, 0, 1, 3, 5]))]:
        with contextlib.suppress(InvalidRules):
            ruleset = ruleset.with_rules(module)
    return ruleset


def dealing(dice):
    decks, jokers, kitty = dice.pick([1, 1, 2]), dice.pick([0, 0, 0, 1, 2, 4]), dice.pick([0, 0, 0, 1, 2, 4])
    players = dice.pick([2, 3, 3, 4, 4, 4, 4, 5, 6, 8, 11])
    yield from (rules.Players(players), rules.Decks(decks))
    if jokers:
        yield rules.Jokers(jokers)
    if kitty:
        yield rules.Kitty(kitty, dice.pick(["first_penalty", "first_trick", "last_trick"]))
    # Short hands reach more deals, scores and endings in the same time.
    tricks = min((52 * decks - kitty) // players, dice.pick([2, 3, 3, 4, 5, 7, 13]))
    faces = dict.fromkeys([*dice.some(NOTABLE, dice.between(4, 13)), *dice.shuffled(games.DECK)])
    cards = [Card.from_index(card.index + 52 * deck) for card in faces for deck in range(decks)]
    if removed := cards[max(0, tricks * players + kitty - jokers) :]:
        yield rules.RemoveCards(removed)
    if dice.chance(0.35):
        yield dice.pick([rules.Stock, rules.DrawToFollow, rules.DrawToFollow])(dice.between(1, tricks))
    if players in (4, 6, 8) and dice.chance(0.4):
        yield rules.Partnerships(dice.chance())
    if dice.chance(0.35):
        yield rules.Anticlockwise()


def with_new_options(dice, module):
    """`module`, sometimes with an option that 0.2.0 gave it."""
    options = {
        rules.PassCycle: {"steps": ["keeper", "left"]},
        rules.NoPointsOnFirstTrick: {"strict": True},
        rules.HeartPoints: {"scale": "gong_zhu"},
        rules.Moon: {"value": 150},
        rules.PlayTo: {"max_hands": 3},
    }
    return attrs.evolve(module, **options.get(type(module), {})) if dice.chance(0.35) else module


def family(dice):
    held_back = dice.pick(["always", "unless_singleton", "never"])
    chances = {
        rules.Cancellation(): 0.7,
        rules.DoubleNines(): 0.4,
        rules.Exposing(dice.some(NOTABLE, 5), dice.chance(), held_back): 0.5,
        rules.QueenTakerLeads(dice.pick(NOTABLE)): 0.25,
        rules.QueenAfterHearts(): 0.25,
        rules.Doubler(dice.pick(NOTABLE), dice.pick([0, -50])): 0.35,
        rules.AllHearts(dice.pick(["grand_slam", "always", "never"])): 0.3,
        rules.Claims(): 0.5,
        rules.EndEarly(): 0.4,
    }
    return [module for module, share in chances.items() if dice.chance(share)]


def outside_modules(table):
    # LastTrick expects every trick to have a winner, and NoEchoes every card to have a rank.
    unfit = (outside.Neighbours, outside.LastTrick, *[outside.NoEchoes] * ("X1" in table.deck))
    return [module for module in (*outside.MODULES, *family_outside.MODULES) if not isinstance(module, unfit)]


def new_position(dice, ruleset):
    """A position copied from a game, with some facts left out. It may be impossible."""
    states = [new_game(dice, ruleset)]
    while states[-1].phase is Phase.PLAYING or not states[-1].tricks:
        states.append(states[-1].apply(move(dice, states[-1], None)))
    state = dice.pick([state for state in states if state.phase is Phase.PLAYING])
    if ruleset.table.draws_to_follow and not (state.tricks and all(state.hands)):
        return None
    facts = {"taken": state.taken, "tricks_won": state.tricks_won, "hearts_broken": state.hearts_broken}
    facts = {name: fact for name, fact in facts.items() if dice.chance(0.7)}
    facts |= {"exposed": state.exposed, "answers": [answer.option for answer in state.answers]}
    table = {"leader": state.trick.leader, "trick": state.trick.cards, "kitty": state.kitty, "stock": state.stock}
    return hearts.new_position(ruleset, state.hands, **table, **facts, **games.match_arguments(dice, ruleset))


def move(dice, state, shooter):
    """A legal action. A claim, exposing nothing and passing in an auction are picked more often than by chance."""
    actions = state.legal_actions(dice.pick(state.to_act)) if state.to_act else state.legal_actions()
    if isinstance(actions[-1], Claim) and dice.chance():
        return actions[-1]
    if (state.phase is Phase.EXPOSING or (state.choice and state.choice.code == "bid")) and dice.chance():
        return actions[0]
    return games.move(dice, state, shooter)
