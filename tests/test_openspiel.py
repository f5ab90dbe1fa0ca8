"""Legal cards and scores match OpenSpiel's Hearts, under every combination of its play and scoring options."""

import itertools
import random

import pytest

import hearts
from hearts import Card, Pass, Phase, Play, rules
from tests.helpers import house, lopsided_deal

pyspiel = pytest.importorskip("pyspiel")

OPTIONS = [
    "no_pts_on_first_trick",
    "can_lead_any_club",
    "must_break_hearts",
    "qs_breaks_hearts",
    "can_lead_hearts_instead_of_qs",
    "jd_bonus",
    "avoid_all_tricks_bonus",
]
COMBINATIONS = [dict(zip(OPTIONS, flags, strict=True)) for flags in itertools.product([False, True], repeat=7)]
# In the order of OpenSpiel's action numbers.
CARDS = [Card.parse(rank + suit) for rank in "23456789TJQKA" for suit in "CDHS"]
NUMBERS = {card: number for number, card in enumerate(CARDS)}
STEPS = ["hold", "left", "across", "right"]


def ruleset_for(options):
    modules = [rules.PassCycle(STEPS), rules.Moon("add"), rules.LowestClubLeads(options["can_lead_any_club"])]
    if options["must_break_hearts"]:
        modules.append(rules.BreakHearts(options["qs_breaks_hearts"], options["can_lead_hearts_instead_of_qs"]))
    if options["no_pts_on_first_trick"]:
        modules.append(rules.NoPointsOnFirstTrick())
    if options["jd_bonus"]:
        modules.append(rules.CardPoints("JD", -10))
    if options["avoid_all_tricks_bonus"]:
        modules.append(rules.NoTrickBonus())
    return house().without(rules.BreakHearts).with_rules(*modules)


def compare_hand(game, ruleset, step, rng):
    """Play one hand in both programs, and return our result."""
    deal = lopsided_deal(ruleset, rng)
    ours = hearts.new_game(ruleset, seed=0, deals=[deal], hand_number=step + 1)
    theirs = game.new_initial_state()
    theirs.apply_action(step)
    for card in itertools.chain.from_iterable(zip(*deal.hands, strict=True)):
        theirs.apply_action(NUMBERS[card])

    while ours.phase is Phase.PASSING:
        seat = theirs.current_player()
        assert ours.legal_cards(seat) == {CARDS[number] for number in theirs.legal_actions()}
        passed = rng.sample(list(ours.legal_cards(seat)), 3)
        ours = ours.apply(Pass(seat, passed))
        for card in passed:
            theirs.apply_action(NUMBERS[card])

    shooter = max(range(4), key=lambda seat: sum(card.rank for card in ours.hands[seat]))
    tries_to_shoot = rng.random() < 0.5
    while ours.phase is Phase.PLAYING:
        seat = theirs.current_player()
        choices = [CARDS[number] for number in theirs.legal_actions()]
        assert ours.to_act == (seat,)
        assert ours.legal_cards(seat) == set(choices), (deal, ours.history)
        card = choices[-1 if seat == shooter else 0] if tries_to_shoot else rng.choice(choices)
        ours = ours.apply(Play(seat, card))
        theirs.apply_action(NUMBERS[card])

    assert theirs.is_terminal()
    # OpenSpiel rewards a seat with the points that it avoided.
    assert list(ours.scores) == [26 - reward for reward in theirs.returns()], (deal, ours.history)
    return ours.results[-1]


def test_every_option_but_the_pass_is_compared():
    assert set(pyspiel.load_game("hearts").get_parameters()) == {*OPTIONS, "pass_cards"}


@pytest.mark.parametrize("options", COMBINATIONS, ids=lambda options: "".join(str(int(on)) for on in options.values()))
def test_legal_cards_and_scores_match(options):
    game, ruleset, rng = pyspiel.load_game("hearts", options), ruleset_for(options), random.Random(str(options))
    moons = []
    for hand in range(100):
        moons.append(any(item.code == "moon" for item in compare_hand(game, ruleset, hand % 4, rng).items))
        if len(moons) >= 8 and any(moons) and not all(moons):
            break
    assert set(moons) == {True, False}
