"""Hands small enough for brute force, under any mix of rules, and the brute force itself."""

import contextlib
import math
import random
from fractions import Fraction

import attrs

import hearts
from hearts import CardSet, Choose, Claim, InvalidRules, Phase, ScoreItem, presets, rules
from hearts.protocols import EndingRule, PlayRule, Restriction, ScoringRule, ShortcutRule, TrickRule
from tests import outside_rules
from tests.helpers import DECK

IN_PLAY = (Phase.PLAYING, Phase.BURYING)


@attrs.frozen
class LateTricksCost(ScoringRule):
    """Reads the order of the tricks."""

    def score(self, tally):
        won = [(trick.winner, number) for number, trick in enumerate(tally.tricks) if trick.winner is not None]
        return [ScoreItem([seat], "late", number * number, "Late") for seat, number in won]


@attrs.frozen
class LowHeartsCost(ScoringRule):
    """Tells apart cards of one value, and says so."""

    def depends_on(self, table):
        return CardSet("9TH")

    def score(self, tally):
        for scorer in tally.scorers:
            yield ScoreItem(scorer.seats, "low", 7 * ("9H" in scorer.taken) - 4 * ("TH" in scorer.taken), "Low")


@attrs.frozen
class NeverTheSameSuitTwice(PlayRule):
    """Reads the last trick on every turn."""

    def restrictions_now(self, turn):
        if turn.tricks and turn.tricks[-1].suit is not None:
            yield Restriction("again", "Lead another suit.", turn.tricks[-1].suit.cards, on=["lead"])


@attrs.frozen
class AnyBan(PlayRule):
    """A restriction of any shape."""

    seed: int

    def restrictions(self, table):
        rng, deck = random.Random(self.seed), list(table.deck & DECK)
        banned, holding, until, trick_has = (rng.sample(deck, min(len(deck), size)) for size in (4, 5, 1, 3))
        yield Restriction(
            "any",
            "No.",
            banned,
            holding,
            on=rng.sample(["lead", "follow", "discard"], 2),
            until=until if rng.random() < 0.5 else (),
            if_trick_has=trick_has if rng.random() < 0.3 else (),
            until_suit_led=rng.random() < 0.5,
        )


@attrs.frozen
class AcesCannotWin(TrickRule):
    def cannot_win(self, trick):
        return CardSet("AC AD AH AS")


@attrs.frozen
class QueenEndsTheHand(ShortcutRule):
    """Ends the play while there are still points in it."""

    def ends_once_captured(self, table):
        return CardSet("QS")


@attrs.frozen
class AceOfClubsWins(EndingRule):
    """Reads a card of no value, which `Moon("auto")` then depends on."""

    def winners(self, standing):
        return [seat for seat, cards in enumerate(standing.result.taken) if "AC" in cards]


def _extras(rng, tricks):
    """Modules, each with the chance that it is tried."""
    yield 0.25, rules.Partnerships(rng.random() < 0.6)
    yield 0.2, rules.Stock(rng.randint(2, tricks))
    yield 0.08, rules.DrawToFollow(2)
    yield 0.4, rules.Moon(rng.choice(["add", "subtract", "auto"]), rng.random() < 0.3)
    yield 0.1, rules.AllHearts()
    yield 0.15, rules.Sun()
    yield 0.15, rules.NoTrickBonus()
    yield 0.15, rules.Doubler(alone=rng.choice([0, -5]))
    yield 0.3, rules.CardPoints("JD", -10)
    yield 0.2, rules.HeartPoints("rank")
    yield 0.3, rules.BreakHearts(*[rng.random() < 0.5 for _ in range(3)])
    yield 0.2, rules.NoPointsOnFirstTrick()
    yield 0.15, rules.ForceQueen(True)
    yield 0.1, rules.ForceDiscard("QS JD")
    yield 0.1, rules.QueenAfterHearts()
    yield 0.2, rules.Anticlockwise()
    yield 0.15, rules.Exposing()
    yield 0.15, rules.Claims()
    yield 0.05, rules.MoonWins()
    yield 0.25, AnyBan(rng.randrange(1000))
    yield 0.1, LowHeartsCost()
    yield 0.1, outside_rules.Forfeit()
    yield 0.1, AceOfClubsWins()
    rare = [rules.DoubleNines(), rules.EndEarly(), rules.Cancellation()]
    for rule in [*rare, LateTricksCost(), NeverTheSameSuitTwice(), AcesCannotWin(), QueenEndsTheHand()]:
        yield 0.3 if isinstance(rule, rules.Cancellation) else 0.05, rule


def small_ruleset(rng, cards):
    """Rules for a deck of about this many high cards."""
    players = rng.choice([2, 3, 3, 4, 4, 4, 5])
    decks, jokers, kitty = rng.choice([1] * 7 + [2]), rng.choice([0] * 7 + [2]), rng.choice([0, 0, 1, 2])
    tricks = max(2, cards // players - (players == 2))
    faces, odd = divmod(players * tricks + kitty - jokers, decks)
    high = [card for card in DECK if card.rank >= 9 and card != hearts.Card.parse("QS")]
    deck = CardSet(rng.sample(high, faces + odd - 1)) | "QS"
    modules = [rules.Players(players), rules.Decks(decks), rules.RemoveCards(CardSet(DECK) - deck)]
    if jokers:
        modules.append(rules.Jokers(jokers))
    if kitty + odd:
        goes_to = rng.choice(["first_penalty", "first_trick", "last_trick"])
        modules.append(rules.Kitty(kitty + odd, goes_to, exchange=goes_to != "last_trick" and rng.random() < 0.4))
    ruleset = presets.OLD_STYLE.without(rules.PassCycle).with_rules(*modules)
    for chance, rule in _extras(rng, tricks):
        if rng.random() < chance:
            with contextlib.suppress(InvalidRules):
                ruleset = ruleset.with_rules(rule)
    return ruleset


def small_game(seed, cards=12):
    """A small hand at its first lead, or a few random moves on."""
    rng = random.Random(seed)
    state = hearts.new_game(small_ruleset(rng, cards), seed=seed)
    while state.phase not in IN_PLAY:
        state = state.apply(rng.choice(state.legal_actions()))
    for _ in range(rng.choice([0, 0, 1, 2, state.ruleset.players])):
        after = state.apply(rng.choice(moves(state)))
        state = after if after.phase in IN_PLAY else state
    return state


def _any_move(state, rng):
    actions = state.legal_actions()
    return actions[rng.randrange(len(actions) - isinstance(actions[-1], Claim))]


def moves(state):
    return [action for action in state.legal_actions() if not isinstance(action, Claim)]


def points(state):
    """Of a hand that has been played out, with the first option of each choice."""
    while state.choice is not None:
        state = state.apply(Choose(state.choice.seat, state.choice.options[0]))
    return state.results[-1].points


def side_to_act(state):
    return next(side for side in state.ruleset.table.sides if state.to_act[0] in side)


def cost(scored, side):
    ours = sum(scored[seat] for seat in side)
    return Fraction(ours, len(side)) - Fraction(sum(scored) - ours, max(1, len(scored) - len(side)))


class TooLargeError(Exception):
    pass


class Tree:
    """Every way to play on from a state, with no pruning and no merging of positions."""

    def __init__(self, state, most=math.inf, known=()):
        """It gives up past `most` positions. `known` has the trees of any moves that have been followed already."""
        self.state, self.after, self.size = state, {}, 1
        for move in moves(state) if state.phase in IN_PLAY else ():
            self.after[move] = known[move] if move in known else Tree(state.apply(move), most - self.size)
            self.size += self.after[move].size
            if self.size > most:
                raise TooLargeError
        self.points = None if self.after else points(state)

    def minimax(self, side):
        if not self.after:
            return cost(self.points, side)
        return (min if self.state.to_act[0] in side else max)(tree.minimax(side) for tree in self.after.values())


def largest_ending(state, rng, most):
    """The tree of the earliest state on a random line from `state` that has no more than `most` positions."""
    line = []
    while state.phase in IN_PLAY:
        line.append((state, _any_move(state, rng)))
        state = state.apply(line[-1][1])
    tree = Tree(state)
    with contextlib.suppress(TooLargeError):
        for state, move in reversed(line):
            tree = Tree(state, most, {move: tree})
    return tree
