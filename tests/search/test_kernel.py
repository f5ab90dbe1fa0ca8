"""The kernel against the engine, card by card."""

import collections
import random

import pytest
from hypothesis import given
from hypothesis import strategies as st

import hearts
from hearts import Bury, CardSet, Phase, Play, ScoreItem, presets, rules, search, testing
from hearts._match.state import parts
from hearts._simulation.kernel import Kernel, accepts
from hearts._simulation.playouts import in_kernel
from hearts._simulation.policy import Policy
from hearts.protocols import PlayRule, Restriction, ScoringRule, TrickRule
from tests import outside_rules
from tests.helpers import ANY_RULESET, PENALTY_CARDS, house, no_pass, play, position, share_of_examples
from tests.search.family import at_random, mix
from tests.test_own_rules import rule


def replayed(state, tricks):
    """The engine's states as it plays the cards of these tricks, which it refuses unless they are legal."""
    yield state
    for trick in tricks:
        while state.phase is Phase.PLAYING and (cards := state.hands[state.to_act[0]] & CardSet.from_mask(trick)):
            (card,) = cards
            state = state.apply(Play(state.to_act[0], card))
            yield state


class Script:
    """Stands in for a generator, and gives the policy the bytes that make the choices wanted."""

    def __init__(self, choices):
        self.bytes = iter([(256 * place + 255) // size for place, size in choices if size > 1])

    def randbytes(self, size):
        return bytes([next(self.bytes)])


def assert_plays_as_the_engine(state, rng):
    """The engine picks from its legal cards by their number, and the kernel must then pick the same from its own."""
    choices, end = [], state
    while end.phase is Phase.PLAYING:
        actions = [action for action in end.legal_actions() if isinstance(action, Play)]
        choices.append((rng.randrange(len(actions)), len(actions)))
        end = end.apply(actions[choices[-1][0]])
    kernel, script = Kernel(*parts(state)), Script(choices)
    kernel.play_out(Policy(script, 0))
    assert next(script.bytes, None) is None
    assert kernel.tricks() == [CardSet(trick.cards).mask for trick in end.tricks[len(state.tricks) :]]
    assert [(seat.taken, state.tricks_won[seat.number] + seat.tricks_won) for seat in kernel.seats] == [
        (cards.mask, won) for cards, won in zip(end.taken, end.tricks_won, strict=True)
    ]
    while end.phase is Phase.CHOOSING:
        end = end.apply(end.legal_actions()[0])
    assert tuple(in_kernel(*parts(state), 1, Policy(Script(choices), 0))) == end.results[-1].points


def assert_whole_hand_agrees(start, rng):
    states = [state for state in at_random(start, rng, 1) if state.phase is Phase.PLAYING]
    for state in [*states[:2], *rng.sample(states, min(3, len(states)))]:
        assert accepts(parts(state)[0])
        assert_plays_as_the_engine(state, rng)


@share_of_examples(2)
@given(data=st.data(), seed=st.integers(0, 2**32))
def test_it_plays_and_scores_as_the_engine_under_any_released_rules(data, seed):
    ruleset = data.draw(testing.rulesets())
    start = hearts.new_game(ruleset, deals=[data.draw(testing.deals(ruleset))], seed=seed)
    assert_whole_hand_agrees(start, random.Random(seed))


def test_it_plays_as_the_engine_under_every_mix_of_the_family_that_it_accepts():
    accepted = set()
    for seed in range(240):
        rng = random.Random(seed)
        ruleset = mix(rng).without(rules.DoubleNines, rules.EndEarly) if seed % 2 else mix(rng)
        first = next(
            each for each in at_random(hearts.new_game(ruleset, seed=seed), rng) if each.phase is Phase.PLAYING
        )
        if accepts(parts(first)[0]):
            assert_whole_hand_agrees(first, rng)
            accepted |= {type(each) for each in ruleset}
    assert accepted >= {rules.Exposing, rules.Auction, rules.Anticlockwise, rules.Claims, rules.QueenTakerLeads}


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize(
    ("ruleset", "total"),
    [(presets.LIKHA, 0), (presets.FLORIDA, 0), (presets.HARTENJAGEN, 0), (presets.HARTENJAGEN, 50)],
    ids=["likha", "florida", "on the way up", "on the way down"],
)
def test_it_plays_as_the_engine_under_rules_that_steer_the_match(ruleset, total, seed):
    assert_whole_hand_agrees(hearts.new_game(ruleset, seed=seed, scores=[total] * 4), random.Random(seed))


@share_of_examples(0.3)
@given(ruleset=ANY_RULESET, seed=st.integers(0, 2**32))
def test_it_plays_as_the_engine_from_wherever_it_accepts_a_hand(ruleset, seed):
    rng = random.Random(seed)
    accepted = [state for state in at_random(hearts.new_game(ruleset, seed=seed), rng) if accepts(parts(state)[0])]
    for state in accepted[:1] + accepted[len(accepted) // 2 :][:1]:
        assert_plays_as_the_engine(state, rng)


@pytest.mark.parametrize("seed", range(5))
def test_it_takes_over_once_the_kitty_is_exchanged(seed):
    rng = random.Random(seed)
    states = at_random(hearts.new_game(no_pass(rules.Kitty(4, exchange=True)), seed=seed), rng)
    assert_whole_hand_agrees(next(state for state in states if isinstance((0, *state.history)[-1], Bury)), rng)


@pytest.mark.parametrize("seed", range(10))
def test_it_plays_gong_zhu_as_the_engine(seed):
    assert_whole_hand_agrees(hearts.new_game(presets.GONG_ZHU, seed=seed), random.Random(seed))


@pytest.mark.parametrize(
    "ruleset",
    [
        no_pass(rules.Decks(2)),
        no_pass(rules.Jokers(4)),
        no_pass(rules.DoubleNines()),
        no_pass(rules.DrawToFollow()),
        no_pass(rules.EndEarly()),
        no_pass(rules.Kitty(4, exchange=True)),
        no_pass(rule(TrickRule, wild=lambda self, table: CardSet("2D"))),
        no_pass(rule(TrickRule, cannot_win=lambda self, trick: CardSet("AS"))),
    ],
    ids=[
        "two decks",
        "jokers",
        "second rounds",
        "drawing to follow",
        "ending early",
        "a burial",
        "a wild card",
        "who wins",
    ],
)
def test_it_refuses_hands_that_are_not_ordinary(ruleset):
    assert not accepts(parts(hearts.new_game(ruleset, seed=1))[0])


def any_restriction(rng, **options):
    deck = list(presets.STANDARD.table.deck)

    def some(*sizes):
        return rng.sample(deck, rng.choice(sizes))

    return Restriction(
        "odd",
        "No.",
        some(3, 13, 30),
        some(1, 5, 40),
        on=rng.sample(["lead", "follow", "discard"], rng.randint(1, 3)),
        first_trick_only=rng.random() < 0.2,
        until=some(0, 0, 2),
        if_trick_has=some(0, 0, 12),
        **options,
    )


def with_restrictions(base, count, rng, **options):
    restrictions = [any_restriction(rng, **options) for _ in range(count)]
    return base.with_rules(rule(PlayRule, restrictions=lambda self, table: restrictions))


@pytest.mark.parametrize("seed", range(30))
def test_it_obeys_any_restrictions_that_are_data(seed):
    rng = random.Random(seed)
    assert_whole_hand_agrees(
        hearts.new_game(with_restrictions(no_pass(), 6, rng, until_suit_led=seed % 2 == 0), seed=seed), rng
    )


HANDS = ("AS 2H 9D", "QS 3D KH", "4S JD 5C", "7H 8D 3C")
NEARLY_A_MOON = [CardSet(PENALTY_CARDS) - "QS 2H KH 7H", "", "", ""]


@pytest.mark.parametrize(
    "state",
    [
        position(house(), *HANDS, hearts_broken=True),
        position(house(rules.NoPointsOnFirstTrick()), *HANDS, hearts_broken=False),
        position(house(rules.Sun(), rules.Partnerships()), *HANDS, taken=NEARLY_A_MOON),
        position(house(rules.Kitty(4, "last_trick")), *HANDS, kitty="AH 3H 2D 2C"),
        position(presets.for_players(2), "AS 2H", "QS 3D", stock="KH 4S 9D 5H"),
    ],
    ids=["broken", "unbroken", "a moon in reach", "kitty", "stock"],
)
def test_it_plays_positions_as_the_engine(state):
    for seed in range(10):
        assert_whole_hand_agrees(state, random.Random(seed))


def test_a_scoring_rule_reads_the_tricks_that_the_kernel_played():
    def score(self, tally):
        return [ScoreItem((trick.seats[-1],), "last", trick.cards[1].index, "Last") for trick in tally.tricks]

    ruleset = no_pass(rule(ScoringRule, score=score), rules.Stock(5))
    assert_whole_hand_agrees(hearts.new_game(ruleset, seed=1), random.Random(1))


@pytest.mark.parametrize(
    "modules",
    [
        [],
        [rules.CardPoints("JD", -10)],
        [rules.Doubler("3C")],
        [rules.Sun()],
        [rules.NoTrickBonus()],
        [rules.Partnerships()],
    ],
    ids=str,
)
def test_many_playouts_score_what_each_would_alone(modules):
    state = position(house(*modules), *HANDS, taken=NEARLY_A_MOON)
    policy = Policy(random.Random(1), 99)
    alone = [in_kernel(*parts(state), 1, policy) for _ in range(150)]
    assert in_kernel(*parts(state), 150, Policy(random.Random(1), 99)) == list(map(sum, zip(*alone, strict=True)))


def test_each_playout_starts_afresh():
    state = play(position(house(rules.Kitty(), rules.Stock(5)), *HANDS, kitty="AH 3H 2D 2C", stock="2S 3S 5S 6S"), "9D")
    kernel, policy = Kernel(*parts(state)), Policy(random.Random(1), 100)
    for _ in range(20):
        kernel.play_out(policy)
        *_, end = replayed(state, kernel.tricks())
        assert [seat.taken for seat in kernel.seats] == [cards.mask for cards in end.taken]


def test_it_refuses_a_rule_asked_each_turn_and_a_hand_not_in_play():
    assert not accepts(parts(position(house(outside_rules.MustBeat()), *HANDS))[0])
    assert not accepts(parts(hearts.new_game(seed=1))[0])


@pytest.mark.parametrize("bound", [1, 2, 3, 7, 13, 26, 54, 129, 256])
def test_the_policy_favours_no_number(bound):
    class EveryByte:
        def randbytes(self, size):
            return bytes(range(256))

    policy, each = Policy(EveryByte(), 255), 256 // bound
    assert collections.Counter(policy.below(bound) for _ in range(2 * each * bound)) == dict.fromkeys(
        range(bound), 2 * each
    )


def test_both_builds_draw_the_same_playouts_and_samples():
    state = hearts.new_game(seed=1)
    assert search.playouts(state, 20, random.Random(1)) == (6.95, 4.8, 6.2, 8.05)
    assert (
        str(next(search.samples(state.view(0), random.Random(1))).hands[1]) == "8C 9C AC 2D 5D 7D JD JH KH 3S 6S TS KS"
    )
