"""Rulesets, starts and moves, drawn from everything that 0.1.0 has."""

import hearts
from hearts import Card, CardSet, Deal, Decline, Phase, Play, Ruleset, presets, rules
from tests.transcript import outside

DECK = [Card.from_index(index) for index in range(52)]
NOTABLE = list(CardSet("2C 3C AC JD 2H AH QS KS AS"))
PRESETS = ["standard", "microsoft", "old_style", "omnibus", "spot", "black_maria", "partnership"]


def ruleset_for(number, dice):
    """The first games are under the presets, and the rest under house rules."""
    ready_made = [*(presets.ALL[name] for name in PRESETS), *map(presets.for_players, (2, 3, 5, 6, 7, 8))]
    if number < len(ready_made):
        return ready_made[number]
    base = Ruleset(*dealing(dice), rules.DealersLeftLeads(), rules.FixedHands(1))
    ruleset = base.with_rules(*passing(dice, base.table), *playing(dice), *scoring(dice), *ending(dice))
    return ruleset.with_rules(*dice.some(outside.MODULES, dice.pick([0, 0, 0, 1, 3, 5])))


def dealing(dice):
    players, kitty = dice.pick([2, 3, 4, 4, 4, 5, 6, 7, 8]), dice.pick([0, 0, 0, 1, 2, 4, 7])
    yield rules.Players(players)
    if kitty:
        yield rules.Kitty(kitty, dice.pick(["first_penalty", "first_trick", "last_trick"]))
    # Short hands reach more deals, scores and endings in the same time.
    tricks = min((52 - kitty) // players, dice.pick([1, 2, 3, 3, 4, 5, 7, 26]))
    kept = dict.fromkeys([*dice.some(NOTABLE, dice.between(3, 9)), *dice.shuffled(DECK)])
    if removed := list(kept)[tricks * players + kitty :]:
        yield rules.RemoveCards(removed)
    if dice.chance(0.25):
        yield rules.Stock(dice.between(1, tricks))
    if players in (4, 6, 8) and dice.chance(0.4):
        yield rules.Partnerships(dice.chance())


def passing(dice, table):
    players = table.players
    steps = ["left", "right", "hold", "mix", "mix", "dealers_choice", players + 1, 1 - players]
    steps += ["across"] * (players % 2 == 0) + ["scatter"] * 3 * (players <= table.hand_size + 1)
    steps += [2, -2] * (players > 2)
    if dice.chance(0.85):
        yield rules.PassCycle(dice.some(steps, dice.between(1, 4)), min(table.hand_size, dice.pick([1, 2, 3, 3, 4, 6])))
    if dice.chance(0.4):
        yield rules.OptionalPassing()
    if dice.chance(0.35):
        # With a wide ban, 0.1.0 can take minutes to load a view of a large table or one with a stock.
        wide = players <= 4 and not table.stock_size and dice.chance()
        yield rules.Unpassable("AKQJT98765432H QS" if wide else dice.some(NOTABLE, 3))


def playing(dice):
    if dice.chance(0.65):
        yield rules.LowestClubLeads(dice.chance(0.3))
    if dice.chance(0.8):
        yield rules.BreakHearts(dice.chance(), dice.chance(0.3), dice.chance(0.3))
    if dice.chance():
        yield rules.NoPointsOnFirstTrick()
    if dice.chance(0.4):
        yield rules.ForceQueen(dice.chance())


def scoring(dice):
    if dice.chance(0.9):
        yield rules.HeartPoints(dice.pick(["one", "one", "rank", "pips", "faces"]))
    values = {card: dice.pick([-10, -10, 0, 7, 25]) for card in dice.some(NOTABLE, dice.between(0, 2))}
    for card, points in ({Card.parse("QS"): 13} | values).items():
        yield rules.CardPoints(card, points)
    if dice.chance(0.85):
        yield rules.Moon(dice.pick(["choice", "choice", "add", "subtract", "auto", "auto"]), dice.chance(0.3))
        if dice.chance():
            yield rules.Sun()
    if dice.chance(0.4):
        yield rules.NoTrickBonus(dice.pick([-5, -1, 3]))


def ending(dice):
    if dice.chance(0.4):
        yield rules.ResetOnExact(dice.pick([0, 1, 13, 14, 26]), dice.between(-5, 20))
    if dice.chance(0.65):
        yield rules.PlayTo(dice.pick([1, 13, 14, 26, 50]), dice.chance(), dice.pick(["share", "play_on"]))
    else:
        yield rules.FixedHands(dice.between(1, 5))


def rank(card):
    """A joker, which has none, counts as the lowest."""
    return card.rank if card.index < 104 else 0


def lopsided(dice, table):
    """A deal that is nearly sorted, so that voids, forced leads and moons are common."""
    turn = dice.between(0, 3)
    by = dice.pick([lambda c: (c.index // 13 + turn) % 4, lambda c: -rank(c), lambda c: c not in table.penalty_cards])
    cards = sorted(dice.shuffled(table.deck), key=by)
    for _ in range(dice.pick([0, 0, 2, 6])):
        cards.insert(dice.between(0, len(cards) - 1), cards.pop(dice.between(0, len(cards) - 1)))
    size, dealt = table.hand_size, table.hand_size * table.players
    hands = dice.shuffled(cards[first : first + size] for first in range(0, dealt, size))
    return Deal(hands, cards[dealt : dealt + table.kitty_size], cards[dealt + table.kitty_size :])


def match_arguments(dice, ruleset):
    """What `new_game` and `new_position` both take."""
    number = dice.between(0, 10**9)
    arguments = {"seed": dice.pick([number, -number, f"table {number}", str(number).encode()])}
    if dice.chance(0.4):
        arguments["dealer"] = dice.between(0, ruleset.players - 1)
    if dice.chance(0.4):
        ends = ruleset.get(rules.PlayTo)
        top = ends.target - 1 if ends else 40
        totals = {}
        for seats in ruleset.table.scorers:
            totals |= dict.fromkeys(seats, dice.pick([0, top, top - 12, dice.between(-9, top)]))
        arguments["scores"] = [totals[seat] for seat in range(ruleset.players)]
    if dice.chance(0.4):
        arguments["hand_number"] = dice.between(1, 5)
    return arguments


def new_game(dice, ruleset):
    deals = [lopsided(dice, ruleset.table) for _ in range(dice.pick([0, 1, 3]))]
    return hearts.new_game(ruleset, deals=deals, **match_arguments(dice, ruleset))


def new_position(dice, ruleset):
    """A position copied from a game, with some facts left out or changed. It may be impossible."""
    states = [new_game(dice, ruleset)]
    while states[-1].phase is Phase.PLAYING or not states[-1].tricks:
        states.append(states[-1].apply(move(dice, states[-1], None)))
    state = dice.pick([state for state in states if state.phase is Phase.PLAYING])
    facts = {"taken": state.taken, "tricks_won": state.tricks_won, "hearts_broken": state.hearts_broken}
    facts = {name: fact for name, fact in facts.items() if dice.chance(0.7)}
    if dice.chance(0.35):
        seats, captured = range(ruleset.players), [card for pile in state.taken for card in pile]
        shooter = dice.pick([state.trick.leader, dice.pick(seats)])
        facts = {"taken": [captured if seat == shooter else [] for seat in seats]}
    if dice.chance(0.15):
        facts["hearts_broken"] = dice.chance()
    table = {"leader": state.trick.leader, "trick": state.trick.cards, "kitty": state.kitty, "stock": state.stock}
    return hearts.new_position(ruleset, state.hands, **table, **facts, **match_arguments(dice, ruleset))


def move(dice, state, shooter):
    """A legal action. If there is a `shooter`, it plays high and the others play low."""
    actions = state.legal_actions(dice.pick(state.to_act)) if state.to_act else state.legal_actions()
    if isinstance(actions[-1], Decline) and dice.chance(0.35):
        return actions[-1]
    if state.phase is Phase.PLAYING and shooter is not None:
        plays = [action for action in actions if isinstance(action, Play)]
        return (max if shooter in state.to_act else min)(plays, key=lambda play: rank(play.card))
    return dice.pick(actions)
