"""A view made from what a seat has seen, with no deal."""

import random

import attrs
import pytest
from hypothesis import given
from hypothesis import strategies as st

import hearts
from hearts import (
    Bury,
    CardSet,
    HeartsError,
    InvalidPosition,
    Phase,
    Play,
    ScoreItem,
    ScoreSheet,
    View,
    codec,
    observe,
    presets,
    rules,
    search,
)
from hearts.events import CardsBuried
from hearts.protocols import Opening, OpeningRule, PassPlan, PassSchedule, PlayRule, ResetRule, Restriction, ScoringRule
from hearts.testing._strategies import SEEDS, new_games, walk
from tests.helpers import HEARTS, expose, game, house, no_pass, play, share_of_examples, under_plain_and_mixed_rules

HAND = "K93C Q74D AT2H QJ65S"


def facts_of(state, seat):
    """All that `seat` has seen, as arguments."""
    view = state.view(seat)
    start = next(each for each in state.timeline() if each.hand_number == state.hand_number)
    tricks = (*view.tricks, view.trick)
    is_mix = view.passing is not None and view.passing.kind == "mix"
    return {
        "hand": start.hands[seat] - start.view(seat).drawn,
        "dealer": view.dealer,
        "leader": tricks[0].leader,
        "passed": view.passed if is_mix else dict(enumerate(view.passed_to)),
        "received": view.received if is_mix else dict(enumerate(view.received_from)),
        "plays": [card for trick in tricks for card in trick],
        "hand_number": view.hand_number,
        "scores": start.scores,
        "results": start.results,
        "passing": view.passing and view.passing.name,
        "declined": view.declined,
        "exposed": view.exposed,
        "answers": [answer.option for answer in view.answers],
        "drawn": view.drawn,
        "draws": view.draws,
        "kitty": view.kitty,
        "picked_up": view.picked_up,
        "chosen": view.chosen,
        "phase": view.phase,
        "to_act": view.to_act,
    }


@under_plain_and_mixed_rules
@share_of_examples(0.4)
@given(data=st.data(), seed=SEEDS)
def test_an_observed_view_equals_the_real_one(choices, data, seed):
    ruleset, rng = data.draw(choices), random.Random(seed)
    for state in walk(data.draw(new_games(ruleset, 2)), rng, 2):
        is_after_burial = any(isinstance(event, CardsBuried) for event in state.events)
        if state.phase is not Phase.PLAYING or is_after_burial or rng.random() < 0.05:
            seat = rng.randrange(ruleset.players)
            facts = facts_of(state, seat)
            if state.phase in (Phase.PLAYING, Phase.BURYING) and not is_after_burial:
                del facts["phase"], facts["to_act"]
            view, real = observe(ruleset, seat, **facts), state.view(seat)
            assert view == real
            assert (view.legal_actions(), view.decision) == (real.legal_actions(), real.decision)


def test_odds_samples_and_json_work_from_it():
    state = hearts.new_game(seed=3)
    while len(state.tricks) < 6:
        state = state.apply(state.legal_actions()[-1])
    facts = facts_of(state, 1)
    view = observe(
        presets.STANDARD,
        1,
        facts["hand"],
        dealer=state.dealer,
        passed=state.view(1).passed,
        received=state.view(1).received,
        plays=" ".join(map(str, facts["plays"])),
    )
    assert dict(search.odds(view)) == dict(search.odds(state.view(1)))
    assert next(search.samples(view, random.Random(1))).view(1) == view
    assert codec.dumps(view) == codec.dumps(state.view(1))


def test_the_hand_has_got_only_as_far_as_the_facts_show():
    def seen(**facts):
        view = observe(presets.STANDARD, 2, HAND, dealer=0, **facts)
        return view.phase, view.to_act

    assert seen() == (Phase.PASSING, (0, 1, 2, 3))
    assert seen(passed="QS AH KC") == (Phase.PASSING, (0, 1, 3))
    assert seen(passed="QS AH KC", to_act=[3]) == (Phase.PASSING, (3,))
    assert seen(passed="QS AH KC", received="2C 2D 3D") == (Phase.PLAYING, (2,))
    assert seen(passed="QS AH KC", received="4C 2D 3D", leader=1) == (Phase.PLAYING, (1,))


def test_the_leader_follows_from_the_seat_s_own_play():
    view = observe(no_pass(), 2, HAND, dealer=0, plays="2C 4C 9C")
    assert (view.trick.leader, view.to_act) == (0, (3,))


@pytest.mark.parametrize(
    ("plays", "message"),
    [
        ("2C 4C 9C 2C", "^Play 4: 2C has been played already"),
        ("2C 4C 4D", "^Play 3: seat 2 cannot have played 4D. You must follow clubs"),
        ("2C 4C 5C", "^Play 3: seat 2 cannot have played 5C. You do not hold"),
        ("2C KC", "^Play 2: seat 1 cannot have played KC. Seat 2 has that card"),
        ("2C 2D KC 4C 3C 5C 6C 7C", "^Play 8: seat 1 cannot have played 7C. It did not follow that suit earlier"),
        ("4C", "^Play 1: seat 0 cannot have played 4C"),
        ("2C QS'", "^Play 2: seat 1 cannot have played QS'. .* not in play"),
    ],
)
def test_what_cannot_have_happened_names_the_play(plays, message):
    with pytest.raises(InvalidPosition, match=message):
        observe(no_pass(), 2, HAND, dealer=0, leader=0, plays=plays)


def test_a_heart_led_before_they_were_broken_shows_nothing_else():
    with pytest.raises(InvalidPosition, match=r"^Play 5: seat 3 cannot have played 3H"):
        # It would need twelve hearts, and this seat has three of the thirteen.
        observe(no_pass(), 2, HAND, dealer=0, leader=0, plays="2C 4C 3C AC 3H")


@pytest.mark.parametrize(
    ("ruleset", "facts", "message"),
    [
        (no_pass(), {"plays": "2C"}, "Give leader"),
        (house(), {"leader": 0, "plays": "2C"}, "Give passed and received"),
        (house(), {"passed": "QS AH KC", "leader": 0}, "received must be 3 cards"),
        (house(), {"passed": "QS AH"}, "You must pass 3 cards"),
        (house(rules.PassCycle(["dealers_choice"])), {"passed": "QS AH KC"}, "passing must name this hand's pass"),
        (house(rules.PassCycle(["scatter"])), {"passed": "QS AH KC"}, "mapping from each recipient"),
        (house(rules.OptionalPassing()), {"passed": "QS AH KC", "received": "2C 2D 3D"}, "Give declined"),
        (presets.GONG_ZHU, {"leader": 0}, "Give exposed"),
        (presets.AUCTION, {"plays": "2C"}, "Give answers, with seat 1's bid"),
        (presets.AUCTION, {"answers": ["21"]}, r"answers\[0\] is '21'"),
        (no_pass(), {"leader": 0, "passed": "QS AH KC"}, "^passed does not fit"),
        (no_pass(), {"leader": 0, "exposed": ["", "", "QS", ""]}, "^exposed does not fit"),
        (no_pass(), {"leader": 0, "chosen": ["add"]}, "^chosen does not fit"),
        (no_pass(), {"leader": 0, "drawn": "2D"}, "^drawn must be the 0 cards"),
        (no_pass(), {"leader": 2}, "the leader"),
        (no_pass(rules.Kitty()), {"leader": 0}, "hand must be the 12 cards as dealt"),
    ],
)
def test_a_fact_that_is_missing_or_has_no_place_is_named(ruleset, facts, message):
    with pytest.raises(InvalidPosition, match=message):
        observe(ruleset, 2, HAND, dealer=0, **facts)


def test_draws_to_follow_must_be_given():
    hand = CardSet("2C 3C 4C 5C 6C 7C")
    with pytest.raises(InvalidPosition, match="Give draws"):
        observe(presets.DOMINO, 2, hand, dealer=0, plays="AS")
    view = observe(presets.DOMINO, 2, hand, dealer=0, plays="AS", draws=[0, 2], drawn="2H 2S")
    assert (view.legal_actions(), view.stock_size) == ((Play(2, "2S"),), 26)


def test_bad_arguments_are_named():
    with pytest.raises(HeartsError, match="leader must be 0 to 3, not 4"):
        observe(no_pass(), 2, HAND, dealer=0, leader=4)
    with pytest.raises(TypeError, match="plays must be cards in order"):
        observe(no_pass(), 2, HAND, dealer=0, leader=0, plays=CardSet("2C 4C"))


def test_a_rule_that_reads_the_hand_before_asks_for_it():
    facts = {"dealer": 0, "exposed": [""] * 4, "leader": 1, "plays": "5D"}
    with pytest.raises(InvalidPosition, match=r"depends on the one before\. Give results"):
        observe(presets.GONG_ZHU, 2, HAND, hand_number=2, **facts)
    sheet = hearts.ScoreSheet(presets.GONG_ZHU, dealer=1).add(["AKQJT9H", "QS TC 8765432H", "JD", ""])
    assert observe(presets.GONG_ZHU, 2, HAND, results=sheet.results, **facts).to_act == (0,)
    assert observe(no_pass(), 2, HAND, dealer=0, leader=1, hand_number=2).to_act == (1,)


@pytest.mark.parametrize(
    ("facts", "message"),
    [
        ({"plays": "2H", "draws": [0]}, "^Play 2: seat 2 draws until it can follow suit"),
        ({"plays": "2C", "draws": [0, 1], "drawn": "4C"}, "^Play 2: seat 2 draws until it can follow suit"),
        ({"plays": "2H", "draws": [0, 2], "drawn": "3H 4H"}, "^Play 2: seat 2 draws until it can follow suit"),
        ({"plays": "2C 3C 4H", "draws": [0, 0, 0]}, "^Play 3: seat 3 cannot have played 4H. It would have drawn"),
    ],
)
def test_a_seat_draws_for_just_as_long_as_it_cannot_follow(facts, message):
    with pytest.raises(InvalidPosition, match=message):
        observe(presets.DOMINO, 2, "K93C Q74D", dealer=0, **facts)


@pytest.mark.parametrize(
    ("ruleset", "facts", "message"),
    [
        (no_pass(), {"leader": 0, "plays": "4C"}, "You must lead the 2 of clubs"),
        (presets.GONG_ZHU, {"leader": 0, "plays": "2C TC", "exposed": ["", "TC", "", ""]}, "Seat 1 exposed that card"),
        (house(), {"passed": "QS AH KC", "received": "QS 8D 9H", "leader": 0}, "received names QS"),
        (presets.AUCTION, {"leader": 2}, "^leader does not fit"),
    ],
)
def test_a_refusal_gives_its_reason(ruleset, facts, message):
    with pytest.raises(InvalidPosition, match=message):
        observe(ruleset, 2, HAND, dealer=0, **facts)


EXCHANGE = no_pass(rules.Kitty(4, "first_trick", exchange=True))


def burial():
    """Seat 3 wins the first trick, and picks up the kitty."""
    state = game(EXCHANGE, "2C", "3C", "4C", "AC AS KS", kitty="QS 2H 3H 4D")
    burying = play(state, "2C 3C 4C AC")
    return burying, burying.apply(Bury(3, "QS 2H AS KS"))


@pytest.mark.parametrize("seat", [0, 3], ids=["another seat", "the taker"])
def test_a_burial_is_observed_and_loaded(seat):
    burying, buried = burial()
    *later, end = walk(buried, random.Random(1), 1)
    for state in (burying, buried, later[1], later[-1], end):
        view = state.view(seat)
        assert observe(EXCHANGE, seat, **facts_of(state, seat)) == view
        assert codec.loads(codec.dumps(view), View).legal_actions() == view.legal_actions()


def test_a_burial_is_still_due_unless_the_facts_show_otherwise():
    _, buried = burial()

    def phase(seat, **changes):
        return observe(EXCHANGE, seat, **facts_of(buried, seat) | {"phase": None, "to_act": None} | changes).phase

    assert (phase(3, kitty=()), phase(3)) == (Phase.BURYING, Phase.PLAYING)
    assert (phase(0), phase(0, phase=Phase.PLAYING)) == (Phase.BURYING, Phase.PLAYING)


@pytest.mark.parametrize(
    ("seat", "changes", "message"),
    [
        (3, {"picked_up": ()}, "^picked_up must be the 4 cards that seat 3 took"),
        (0, {"picked_up": "QS 2H 3H 4D"}, "^picked_up must be the 0 cards"),
        (3, {"picked_up": "QS 2H 3H AS"}, "^picked_up names AS, which cannot have been in the kitty"),
        (3, {"picked_up": "QS 2H 3H 2C"}, "^picked_up names 2C"),
        (3, {"kitty": "QS"}, "^kitty must be the 4 cards that seat 3 buried"),
        (3, {"kitty": "QS 2H AS AC"}, "^kitty names AC, which seat 3 did not hold"),
        (3, {"plays": "2C 3C 4C AC AS", "to_act": None}, "^Play 5: seat 3 cannot have played AS"),
    ],
)
def test_an_impossible_burial_is_explained(seat, changes, message):
    with pytest.raises(InvalidPosition, match=message):
        observe(EXCHANGE, seat, **facts_of(burial()[1], seat) | changes)


def test_a_loaded_view_cannot_have_buried_an_exposed_card():
    ruleset = EXCHANGE.with_rules(rules.Exposing("QS"))
    state = expose(game(ruleset, "2C", "3C", "4C", "AC QS", kitty="AS 2H 3H 4D"), "", "", "", "QS")
    view = play(state, "2C 3C 4C AC").apply(Bury(3, "AS 2H 3H 4D")).view(3)
    taken = (*view.taken[:3], view.taken[3] ^ "AS QS")
    forged = attrs.evolve(
        view, hand=view.hand ^ "AS QS", kitty=view.kitty ^ "AS QS", taken=taken, points_taken=(0, 0, 0, 28)
    )
    with pytest.raises(InvalidPosition, match=r"^kitty names QS, which seat 3 had exposed"):
        codec.loads(codec.dumps(forged), View)


def test_a_loaded_view_shows_the_cancelled_cards_that_the_rules_give():
    view = play(game(presets.CANCELLATION, "", "KC", "KC'"), "KC KC'").view(None)
    forged = attrs.evolve(view, trick=attrs.evolve(view.trick, cancelled=CardSet("KC")))
    assert codec.loads(codec.dumps(forged), View).trick.cancelled == CardSet("KC KC'")


def test_a_split_pass_is_observed():
    facts = {"passing": "2-0-1", "passed": {3: "QS AH", 1: "KC"}, "received": {1: "2C 2D", 3: "3D"}}
    view = observe(presets.FLORIDA, 2, HAND, dealer=0, **facts)
    assert (view.passed_to[3], view.received_from[1], view.to_act) == (CardSet("QS AH"), CardSet("2C 2D"), (2,))
    with pytest.raises(InvalidPosition, match="cannot have made that pass"):
        observe(presets.FLORIDA, 2, HAND, dealer=0, **facts | {"passed": {3: "QS", 1: "AH KC"}})
    with pytest.raises(InvalidPosition):
        observe(presets.FLORIDA, 2, HAND, dealer=0, **facts | {"received": {1: "2C", 3: "2D 3D"}})


@attrs.frozen
class DealerLeadsLaterHands(OpeningRule):
    """The dealer leads, except in the first hand of a match."""

    def opening(self, hand):
        return Opening((), hand.table.next_seat(hand.dealer) if hand.previous is None else hand.dealer)


@attrs.frozen
class NoSpadeLeadInLaterHands(PlayRule):
    """After the first hand of a match, nobody leads a spade."""

    def restrictions_now(self, turn):
        if isinstance(turn.previous, hearts.HandResult):
            yield Restriction("no_spades", "No spades.", "AKQJT98765432S", on=["lead"])


@attrs.frozen
class PassOnlyInTheFirstHand(PassSchedule):
    """Only the first hand of a match has a pass."""

    def plans(self, hand):
        return [PassPlan("hold", "hold") if hand.previous else PassPlan("left", "pass", 3, [hand.table.route(1)])]


@attrs.frozen
class DealerLeads(OpeningRule):
    """The dealer leads."""

    def opening(self, hand):
        return Opening((), hand.dealer)


@attrs.frozen
class StopsAtZero(ResetRule):
    """No total goes below 0."""

    def reset(self, total):
        return max(total, 0)


@attrs.frozen
class Interest(ScoringRule):
    """Seat 0 scores again what it scored in the hand before."""

    def score(self, tally):
        return [ScoreItem([0], "interest", tally.previous.points[0], "Interest")] if tally.previous else []


@attrs.frozen
class DeclaredInterest(Interest):
    """The same, and it says what it reads."""

    remembers = "last_hand"


@pytest.mark.parametrize(
    "ruleset",
    [
        no_pass(DealerLeadsLaterHands()),
        no_pass(DealerLeads(), NoSpadeLeadInLaterHands()),
        no_pass(PassOnlyInTheFirstHand()),
        no_pass(DealerLeads(), DeclaredInterest()),
        no_pass(DealerLeads(), rules.UpAndDown()),
    ],
    ids=["opening", "restriction", "pass", "declared", "whole match"],
)
def test_a_view_that_depends_on_earlier_hands_asks_for_them(ruleset):
    with pytest.raises(InvalidPosition, match=r"Give results, or \(\) for a match that began at this hand"):
        observe(ruleset, 2, HAND, dealer=2, hand_number=2)
    results = ScoreSheet(ruleset, dealer=1).add(["QS", HEARTS, "", ""]).results
    for earlier in (results, ()):
        real = game(ruleset, "2C", "", HAND, dealer=2, hand_number=2, results=earlier)
        assert observe(ruleset, 2, **facts_of(real, 2)) == real.view(2)


@pytest.mark.parametrize("rule", [DealerLeads(), StopsAtZero(), Interest()], ids=lambda rule: type(rule).__name__)
def test_a_rule_that_declares_nothing_needs_no_results_until_it_reads_them(rule):
    ruleset = no_pass(DealerLeads()).with_rules(rule)
    real = game(ruleset, "", "", HAND, dealer=2, hand_number=2)
    assert observe(ruleset, 2, HAND, dealer=2, hand_number=2) == real.view(2)


def test_the_hand_before_is_asked_for_once_the_scoring_reads_it():
    ruleset = no_pass(Interest())
    *_, end = walk(hearts.new_game(ruleset, seed=1, hand_number=2), random.Random(1), 1)
    with pytest.raises(InvalidPosition, match="Give results"):
        observe(ruleset, 2, **facts_of(end, 2) | {"results": None})


def test_an_opening_that_remembers_needs_no_results_before_the_play():
    assert observe(presets.GONG_ZHU, 2, HAND, dealer=0, hand_number=2).phase is Phase.EXPOSING
