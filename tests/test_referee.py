"""The engine and the plain referee agree at every move."""

import functools
import itertools
import random

import pytest
from hypothesis import given
from hypothesis import strategies as st

import hearts
from hearts import Bury, Expose, Play, events, presets, rules
from hearts.testing import rulesets
from hearts.testing._strategies import new_games, walk_with_actions
from tests.helpers import HEARTS, house, lopsided_deal, no_pass, share_of_examples
from tests.referee import Referee, cards

TABLES = {**presets.ALL, **{f"{count} players": presets.for_players(count) for count in (*range(2, 9), 11)}}
TABLES |= {f"domino for {count}": presets.domino(count) for count in (2, 7)}
SEEDS = st.integers(0, 2**32)


@functools.lru_cache(maxsize=256)
def names(card_set):
    """Most sets of cards are the same from one move to the next."""
    return frozenset(cards.names(card_set))


def compare(state, referee):
    assert state.phase.value == referee.phase
    assert list(state.to_act) == referee.to_act
    assert (state.hand_number, state.dealer) == (referee.hand_number, referee.dealer)
    assert [names(hand) for hand in state.hands] == referee.hands
    assert [names(pile) for pile in state.taken] == referee.taken
    assert names(state.kitty) == referee.kitty
    assert list(map(str, state.stock)) == referee.stock
    assert names(state.carried) == set().union(*referee.carried)
    assert [names(each) for each in state.exposed] == referee.exposed
    assert [(answer.seat, answer.code, answer.option) for answer in state.answers] == referee.answers
    assert state.hearts_broken == referee.broken
    assert list(state.scores) == referee.totals
    assert (state.winners, state.is_over) == (referee.winners, bool(referee.winners))

    choice = state.choice
    assert (choice and (choice.seat, choice.code, choice.options)) == referee.choice
    counts = [referee.count_actions(seat) for seat in referee.seats]
    assert [names(state.legal_cards(seat)) for seat in referee.seats] == list(map(referee.legal_cards, referee.seats))
    assert [len(state.legal_actions(seat)) for seat in referee.seats] == counts
    assert len(state.legal_actions()) == (1 if referee.phase == "hand_over" else sum(counts))

    if referee.phase == "burying":
        (taker,) = referee.to_act
        listed = [names(action.cards) for action in itertools.islice(state.legal_actions(), 30)]
        assert listed == list(itertools.islice(referee.burials(taker), 30))
        assert isinstance(state.legal_actions()[-1], Bury)
        assert [names(state.view(seat).picked_up) for seat in referee.seats] == referee.picked_up
    elif referee.phase != "passing":
        for seat in referee.to_act:
            assert list(map(as_named, state.legal_actions(seat))) == referee.legal_actions(seat)
    if referee.phase == "exposing":
        for seat in (*referee.seats, None):
            assert [names(each) for each in state.view(seat).exposed] == referee.exposed_as_known_to(seat)
    if referee.draws:
        # The lead that follows a burial already counts as the turn now.
        assert list(state.view(None).draws) == referee.draws + [0] * (referee.phase == "burying")

    assert list(filter(None, map(as_told, state.events))) == referee.told

    trick = state.trick
    assert list(zip(trick.seats, map(str, trick.cards), strict=True)) == referee.trick
    assert (trick.winning, trick.winning_card and str(trick.winning_card)) == referee.highest()
    assert names(trick.cancelled) == referee.cancelled()
    assert (trick.suit and trick.suit.name[0], trick.winner) == (cards.suit_led(referee.lying()), None)
    if not trick:
        assert [(done.leader, list(map(str, done)), done.winner) for done in state.tricks] == referee.tricks
        assert list(state.tricks_won) == referee.tricks_won
        assert list(map(as_written, state.results)) == referee.sheet
        assert {card: points for card, points in referee.value.items() if points} == {
            str(card): points for card, points in state.values.items() if points and str(card) in referee.deck
        }


def as_named(action):
    match action:
        case Play(card=card):
            return "Play", str(card)
        case Expose():
            return "Expose", names(action.cards)
    return type(action).__name__, getattr(action, "option", None)


def as_told(event):
    """An event of the play in the referee's words, or None for any other."""
    kind = type(event).__name__
    match event:
        case events.CardPlayed() | events.CardDrawn() | events.HeartsBroken():
            return kind, event.seat, str(event.card)
        case events.TrickWon():
            return kind, event.seat, event.points
        case events.TrickCarried():
            return kind, event.points
        case events.CardsCaptured():
            return kind, event.seat, names(event.cards), event.points
        case events.KittyTaken() | events.CardsBuried():
            return kind, event.seat, names(event.cards)
        case events.RestPlayedOut():
            return kind, event.claimant
        case events.MoonShot():
            return kind, event.seats
    return None


@functools.lru_cache(maxsize=256)
def as_written(result):
    return {
        "hand_number": result.hand_number,
        "dealer": result.dealer,
        "taken": [names(pile) for pile in result.taken],
        **{column: list(getattr(result, column)) for column in ("tricks_won", "points", "resets", "totals")},
    }


def referee_match(start, seed, hands):
    """Compare every state of a random walk from `start`, and return the referee."""
    referee = Referee(start)
    for action, state in walk_with_actions(start, random.Random(seed), hands):
        if action:
            referee.follow(action, state)
        compare(state, referee)
    return referee


@pytest.mark.parametrize("players", range(2, 9))
@share_of_examples(1 / 3)
@given(data=st.data(), seed=SEEDS)
def test_referee_agrees_under_any_rules(players, data, seed):
    start = data.draw(new_games(data.draw(rulesets(players=players, extended=data.draw(st.booleans()))), 2))
    assert referee_match(start, seed, 2).sheet


@given(data=st.data(), seed=SEEDS)
def test_referee_agrees_under_any_mix_of_modules(data, seed):
    start = data.draw(new_games(data.draw(rulesets(family=True, extended=True)), 2))
    assert referee_match(start, seed, 2).sheet


@pytest.mark.parametrize("name", TABLES)
def test_referee_agrees_over_a_whole_match(name):
    ruleset, rng = TABLES[name], random.Random(name)
    start = hearts.new_game(ruleset, seed=name, deals=[lopsided_deal(ruleset, rng) for _ in range(4)])
    assert referee_match(start, name, 200).winners


EXCHANGE = rules.Kitty(exchange=True)
FEW_CARDS = rules.RemoveCards("AKQJT98765432C AKQJT98765432D AKQJT98765432S T98765432H")
RARE_RULINGS = [
    (house(), None, {"moon choice", "chose add", "chose subtract", "heart ban waived"}, [14, 29, 36]),
    (house(rules.Moon("subtract"), rules.Sun()), None, {"moon subtract", "sun"}, [36]),
    (house(rules.Moon("auto")), [90, 10, 60, 80], {"auto add", "auto subtract"}, [14, 36]),
    (house(rules.Moon("auto"), rules.ResetOnExact()), [74, 10, 74, 74], {"auto add", "reset"}, [14]),
    (house(rules.Moon("auto"), rules.Partnerships(False)), [90, 10, 60, 20], {"auto add", "auto subtract"}, [14, 50]),
    (house(rules.Partnerships(), rules.Sun(), rules.NoTrickBonus()), None, {"pooled moon", "sun"}, [7]),
    (
        house(rules.Moon("add", True), rules.CardPoints("2D", -5)),
        None,
        {"moon add", "moon lacked a bonus card"},
        [14, 36],
    ),
    (house(rules.NoTrickBonus()), None, {"no-trick bonus"}, [0]),
    (house(rules.PlayTo(26), rules.Moon("subtract")), [0, 0, 0, 30], {"tie shared"}, [9]),
    (house(rules.PlayTo(13, ties="play_on")), None, {"tie played on"}, [2]),
    (house(rules.PlayTo(26, exceed=True), rules.Moon("add")), None, {"target not exceeded"}, [14]),
    (house(rules.Unpassable(HEARTS)), None, {"pass ban", "pass ban lifted"}, [0]),
    (house(rules.OptionalPassing(), rules.PassCycle(["across"])), None, {"pass travelled on", "pass came home"}, [0]),
    (
        house(rules.OptionalPassing(), rules.PassCycle(["scatter"])),
        None,
        {"scatter travelled on", "pass came home"},
        [0],
    ),
    (house(rules.OptionalPassing(), rules.PassCycle(["mix"])), None, {"mix", "mix with a decline"}, [0, 5]),
    (
        house(rules.PassCycle(["dealers_choice"])),
        None,
        {"chose left", "chose right", "chose across", "chose hold"},
        [0, 1, 4, 8],
    ),
    (no_pass(rules.Kitty(16)), None, {"no club dealt", "lowest club face down", "kitty first_penalty"}, [2, 11]),
    (no_pass(rules.Kitty(48)), None, {"kitty unclaimed"}, [0]),
    (
        no_pass(rules.BreakHearts(queen_breaks=True, spare_queen=True)),
        None,
        {"queen broke hearts", "queen spared"},
        [2, 38],
    ),
    (
        no_pass(rules.BreakHearts(queen_waits=True), rules.DealersLeftLeads()),
        None,
        {"queen waits", "queen spared"},
        [9],
    ),
    (
        no_pass(rules.NoPointsOnFirstTrick(), rules.ForceQueen(under_higher_spade=True)),
        None,
        {"first-trick ban", "first-trick ban waived", "queen discarded", "queen dropped"},
        [0, 1, 7],
    ),
    (presets.TURBO, None, {"second round", "nine in the last trick", "doubler exposed"}, [0, 35]),
    (no_pass(rules.Exposing(HEARTS)), None, {"exposed again"}, [2]),
    (
        no_pass(
            rules.NoPointsOnFirstTrick(True), rules.HeartPoints("rank"), rules.CardPoints("JD", -10), rules.Stock(2)
        ),
        None,
        {"strict ban", "bonus card forced", "highest penalty forced"},
        [3, 12],
    ),
    (presets.TURBO, None, {"held back from following", "held back from leading"}, [0]),
    (presets.TURBO.with_rules(rules.PassCycle(["keeper"])), None, {"keeper kept", "keeper mixed"}, [0, 1]),
    (presets.GONG_ZHU, None, {"all hearts", "grand slam", "doubler alone", "held back from leading"}, [2, 42, 43]),
    (no_pass(rules.QueenTakerLeads(), rules.RemoveCards("2C 2D 2S 3D")), None, {"nobody held the first card"}, [0]),
    (no_pass(rules.QueenAfterHearts()), None, {"queen after hearts"}, [0]),
    (no_pass(rules.Jokers(4), rules.DealersLeftLeads()), None, {"heart ban after a joker"}, [3]),
    (presets.AUCTION, None, {"all passed", "chose clubs", "chose hearts", "moon choice"}, [10, 34]),
    (presets.DOMINO, None, {"drew to follow", "dropped out", "lead passed on", "last seat with cards"}, [0]),
    (presets.DOMINO.with_rules(rules.DrawToFollow(2)), None, {"stock went with the last trick"}, [1]),
    (
        presets.CANCELLATION.with_rules(rules.Doubler()),
        None,
        {"trick carried", "last trick carried", "both doublers"},
        [8],
    ),
    (
        presets.cancellation(6).with_rules(
            rules.Players(2), rules.Kitty(50), rules.RemoveCards("AKQJT98765432C AKQJT9876543D")
        ),
        None,
        {"kitty carried", "no trick won"},
        [2],
    ),
    (no_pass(rules.Claims(), rules.EndEarly()), None, {"claim", "ended early"}, [0, 3]),
    (no_pass(EXCHANGE, rules.Exposing()), None, {"buried", "points buried", "exposed card kept"}, [0, 2]),
    (no_pass(rules.Kitty(44, exchange=True)), None, {"kitty exchanged", "last trick's kitty not exchanged"}, [0, 4]),
    (no_pass(EXCHANGE, rules.Claims()), None, {"no claim before the exchange", "claim"}, [0, 2]),
    (no_pass(EXCHANGE, rules.Claims(), rules.UpAndDown()), [50, 30, 30, 30], {"claim", "kitty unclaimed"}, [0]),
    (no_pass(EXCHANGE, rules.EndEarly()).without(rules.HeartPoints), None, {"buried unasked"}, [0]),
    (presets.DOMINO.with_rules(EXCHANGE, rules.DrawToFollow(1)), None, {"buried after dropping out"}, [3]),
    (
        presets.CANCELLATION.with_rules(rules.Players(2), rules.Kitty(2, "first_trick", exchange=True), FEW_CARDS),
        None,
        {"kitty exchanged after a carried trick"},
        [15],
    ),
    (
        house(rules.Kitty(36, in_mix=True), rules.PassCycle(["mix"]), rules.OptionalPassing()),
        None,
        {"kitty mixed", "mix with a decline"},
        [0],
    ),
    (
        house(rules.Kitty(36), rules.PassCycle(["dealers_call"]), rules.OptionalPassing()),
        None,
        {"chose mix", "chose 0-3-0", "chose 2-0-1", "chose 1-1-1", "split travelled on"},
        [0, 3, 6, 22],
    ),
    (no_pass(rules.ForceDiscard("QS TD AH"), rules.ForceQueen()), None, {"discard forced", "queen discarded"}, [1]),
    (presets.LIKHA, [95, 60, 0, 60], {"discard forced", "lowest side reached the target"}, [3]),
    (presets.LIKHA, [100, 100, 20, 0], {"every side reached the target"}, [0]),
    (presets.LIKHA, [101, 101, 0, 0], {"every side reached the same total"}, [9]),
    (presets.FLORIDA, [200, 200, 0, 200], {"moon won the match"}, [41]),
    (presets.HARTENJAGEN, [50, 9, 20, 30], {"going down", "came down to zero", "no moon on the way down"}, [3, 22]),
    (
        presets.HARTENJAGEN.with_rules(rules.Auction(), rules.CardPoints("JD", -10)),
        [50, 9, 20, 30],
        {"no moon for the cards that now cost"},
        [0],
    ),
    (
        presets.HARTENJAGEN.with_rules(rules.Exposing(), rules.AllHearts(), rules.MoonWins()),
        [50, 30, 30, 30],
        {"no moon on the way down"},
        [0],
    ),
]


@pytest.mark.parametrize(
    ("ruleset", "scores", "rulings", "known_seeds"),
    RARE_RULINGS,
    ids=[", ".join(sorted(row[2])) for row in RARE_RULINGS],
)
def test_referee_agrees_on_rare_rulings(ruleset, scores, rulings, known_seeds):
    met = set()
    # The known seeds only save the search.
    for seed in (*known_seeds, *range(300)):
        deal = lopsided_deal(ruleset, random.Random(seed))
        met |= referee_match(hearts.new_game(ruleset, seed=seed, deals=[deal], scores=scores), seed, 1).met
        if rulings <= met:
            break
    assert rulings <= met
