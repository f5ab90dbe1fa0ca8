"""An encoded view has the numbers that the manual gives for it, and depends on nothing but the view."""

import copy
import pathlib
import pickle
import random
import re
import zlib
from array import array

import pytest
from hypothesis import given
from hypothesis import strategies as st

import hearts
from hearts import Card, CardSet, HeartsError, Phase, Suit, codec, presets, rules, search
from hearts.encoding import Encoder
from tests import helpers
from tests.notation.games import OUTSIDE, mixed_ruleset, played

PHASES = ["passing", "exposing", "choosing", "playing", "burying", "hand_over", "game_over"]
TABLES = {
    **presets.ALL,
    "two players": presets.for_players(2),
    "exchange": helpers.house(rules.Kitty(exchange=True, in_mix=True), rules.PassCycle(["mix"])),
    "declines": helpers.house(rules.OptionalPassing(), rules.PassCycle(["scatter"]), rules.FixedHands(1)),
}


def by_the_manual(view):
    """Each part, from the view's public fields and the manual's table."""
    table, passing, tricks = view.ruleset.table, view.passing, (*view.tricks, view.trick)
    cards = [Card.from_index(index) for index in range(max(52, max(table.deck).index + 1))]
    seats = [((view.seat or 0) + places) % table.players for places in range(table.players)]
    plays = [(seat, card) for trick in tricks for seat, card in zip(trick.seats, trick, strict=True)]
    sizes = [abs(table.values.get(card, 0)) for card in table.deck]
    points, deck = sum(sizes) or 1, len(table.deck)
    order = {card: number for number, (_, card) in enumerate(plays, 1)}
    draws = dict(zip(order, view.draws, strict=False))
    recipients = passing.recipients if passing else ()
    numbers = {answer.seat: int(answer.option) for answer in view.answers if answer.option.isdigit()}
    voids = {
        (seat, trick.suit)
        for trick in tricks
        for seat, card in zip(trick.seats, trick, strict=True)
        if not card.is_joker and card.suit is not trick.suit
    }

    def squash(number, half):
        return number / (abs(number) + half)

    def plane(marked):
        marked = set(marked)
        return [card in marked for card in cards]

    def planes(by_seat):
        return [number for seat in seats for number in plane(by_seat[seat])]

    def hashed(texts):
        buckets = {zlib.crc32(text.encode()) % 32 for text in texts}
        return [bucket in buckets for bucket in range(32)]

    def flags(*marked):
        return [seat in marked for seat in seats]

    def words(seat):
        return [
            f"{each.code} {each.option}" for each in view.answers if each.seat == seat and not each.option.isdigit()
        ]

    return {
        "legal_cards": plane(view.legal_cards()),
        "hand": plane(view.hand),
        "passed": plane(view.passed),
        "received": plane(view.received),
        "trick": plane(view.trick),
        "led": plane(trick[0] for trick in tricks if trick),
        "cancelled": plane(card for trick in tricks for card in trick.cancelled),
        "carried": plane(view.carried),
        "kitty": plane(view.kitty),
        "picked_up": plane(view.picked_up),
        "drawn": plane(view.drawn),
        "out_of_play": plane(view.out_of_play | CardSet(cards) - table.deck),
        "played": planes([[card for who, card in plays if who == seat] for seat in range(table.players)]),
        "taken": planes(view.taken),
        "passed_to": planes(view.passed_to),
        "received_from": planes(view.received_from),
        "exposed": planes(view.exposed),
        "voids": [(seat, suit) in voids for seat in seats for suit in Suit],
        "answers": [number for seat in seats for number in hashed(words(seat))],
        "values": [squash(view.values.get(card, 0), max(1, *sizes)) * (card in table.deck) for card in cards],
        "play_order": [order.get(card, 0) / deck for card in cards],
        "draws": [squash(draws.get(card, 0), 10) for card in cards],
        "to_act": flags(*view.to_act),
        "dealer": flags(view.dealer),
        "side": flags(*next((side for side in table.sides if view.seat in side), ())),
        "recipients": [recipients.count(seat) / max(1, len(recipients)) for seat in seats],
        "declined": flags(*view.declined),
        "bids": [squash(numbers.get(seat, 0), points) for seat in seats],
        "leader": flags(view.trick.leader),
        "winning": flags(view.trick.winning),
        "kitty_taker": flags(view.kitty_taker),
        "hand_sizes": [squash(view.hand_sizes[seat], table.tricks) for seat in seats],
        "tricks_won": [min(1, view.tricks_won[seat] / table.tricks) for seat in seats],
        "points_taken": [squash(view.points_taken[seat], points) for seat in seats],
        "scores": [squash(view.scores[seat], 4 * points) for seat in seats],
        "winners": flags(*view.winners),
        "seat": [seat == view.seat for seat in range(table.players)],
        "phase": [phase == view.phase.value for phase in PHASES],
        "pass_kind": [bool(passing) and passing.kind == kind for kind in ("hold", "pass", "scatter", "mix")],
        "pass_count": [passing.count / table.tricks if passing else 0],
        "pass_in_doubt": [bool(passing) and passing.unless_exposed],
        "choice": hashed([view.choice.code] if view.choice else []),
        "options": [squash(len(view.choice.options), 10) if view.choice else 0],
        "hearts_broken": [view.hearts_broken],
        "kitty_size": [view.kitty_size / deck],
        "stock_size": [view.stock_size / deck],
        "hand_number": [squash(view.hand_number, 10)],
    }


def assert_as_in_the_manual(encoder, view):
    vector, expected = encoder.encode(view), by_the_manual(view)
    assert list(encoder.layout) == list(expected)
    for name, numbers in expected.items():
        assert vector[encoder.layout[name]] == array("f", numbers), name
    assert len(vector) == encoder.size == sum(map(len, expected.values()))
    assert -1 <= min(vector) <= max(vector) <= 1
    return {name for name, numbers in expected.items() if any(numbers)}


def test_every_part_is_right_and_is_used_under_some_preset_and_phase():
    used, phases, rng = set(), set(), random.Random(1)
    for name, ruleset in TABLES.items():
        encoder, state = Encoder(ruleset), hearts.new_game(ruleset, seed=2, hand_number=4 if name == "turbo" else 1)
        while state.to_act:
            before, state = state, played(state, rng, 1)
            if before.phase is not Phase.PLAYING or before.carried or rng.random() < 0.1:
                used |= assert_as_in_the_manual(encoder, before.view(before.to_act[0]))
            phases.add(before.phase)
        used |= assert_as_in_the_manual(encoder, state.view(1))
        phases.add(state.phase)
    declined = hearts.new_game(TABLES["declines"]).apply(hearts.Decline(2))
    used |= assert_as_in_the_manual(Encoder(declined.ruleset), declined.view(2))
    pairs = ["2C 3D", "2C' 4D", "5D 6D", "7D 8D", "9D TD", "JD QD"]
    carried = helpers.play(helpers.position(presets.cancellation(6), *pairs), "2C 2C' 5D 7D 9D JD")
    used |= assert_as_in_the_manual(Encoder(carried.ruleset), carried.view(None))
    assert phases == set(Phase)
    assert used == set(encoder.layout)


@helpers.share_of_examples(0.4)
@given(st.integers(0, 2**32))
def test_equal_views_encode_alike_however_they_were_made(seed):
    rng = random.Random(seed)
    ruleset = mixed_ruleset(rng)
    state = played(hearts.new_game(ruleset, seed=seed), rng, rng.randrange(rng.choice([10, 90])))
    seat, encoder = rng.choice([None, *range(ruleset.players)]), Encoder(ruleset)
    view = state.view(seat)
    assert_as_in_the_manual(encoder, view)
    loaded = codec.loads(codec.dumps(view), hearts.View, extra_rules=OUTSIDE)
    for twin in (loaded, pickle.loads(pickle.dumps(view)), next(search.samples(view, rng)).view(seat)):
        assert encoder.encode(twin) == encoder.encode(view)


def test_a_position_shows_its_captures_and_the_cards_that_it_left_out():
    state = helpers.position(presets.JOKER, "X1", "KC 4D", "3C 3D", "AS QS", taken=["2H", "", "", ""], trick="X2")
    assert {"out_of_play", "taken"} <= assert_as_in_the_manual(Encoder(presets.JOKER), state.view(1))
    assert "voids" in assert_as_in_the_manual(Encoder(presets.JOKER), helpers.play(state, "KC 3C QS").view(2))


@pytest.mark.parametrize("name", ["turbo", "domino", "exchange"])
def test_what_an_encoder_has_seen_before_makes_no_difference(name):
    ruleset = TABLES[name]
    states = played(hearts.new_game(ruleset, seed=1), random.Random(1), 70).timeline()
    used = Encoder(ruleset)
    for state in (*states, *states[::-3]):
        for seat in (1, None):
            assert used.encode(state.view(seat)) == Encoder(ruleset).encode(state.view(seat))


def test_one_encoder_follows_the_values_from_hand_to_hand():
    encoder, queen = Encoder(presets.HARTENJAGEN), Card.parse("QS").index
    views = [hearts.new_game(presets.HARTENJAGEN, scores=[total, 9, 9, 9]).view(0) for total in (9, 50, 9)]
    assert [encoder.encode(view)[encoder.layout["values"]][queen] for view in views] == [0.5, -0.5, 0.5]


def test_numpy_shares_a_vectors_memory_and_each_vector_is_new():
    numpy = pytest.importorskip("numpy")
    encoder, view = Encoder(presets.STANDARD), hearts.new_game(seed=1).view(0)
    vector = encoder.encode(view)
    shared = numpy.asarray(vector)
    shared[:] = 7
    assert (shared.dtype, set(vector)) == (numpy.float32, {7})
    assert 7 not in encoder.encode(view)


def test_the_layout_is_the_published_one():
    page = (pathlib.Path(__file__).parents[1] / "docs/api/encoding.rst").read_text(encoding="utf-8")
    names = [name for row in re.findall(r"(?m)^   \* - (``.*)", page) for name in re.findall(r"\w+", row)]
    assert names == list(Encoder(presets.STANDARD).layout)
    assert Encoder(presets.STANDARD).layout == Encoder(presets.TURBO).layout
    assert Encoder(presets.STANDARD).size == 2074


def test_an_encoder_can_be_pickled_and_copied():
    encoder, view = Encoder(presets.DOMINO), hearts.new_game(presets.DOMINO, seed=1).view(0)
    assert (
        pickle.loads(pickle.dumps(encoder)).encode(view) == copy.deepcopy(encoder).encode(view) == encoder.encode(view)
    )


def test_bad_input_is_explained():
    with pytest.raises(HeartsError, match="another ruleset"):
        Encoder(presets.OMNIBUS).encode(hearts.new_game().view(0))
    with pytest.raises(TypeError, match="view must be a View, not State"):
        Encoder(presets.STANDARD).encode(hearts.new_game())
    with pytest.raises(TypeError, match="ruleset must be a Ruleset, not str"):
        Encoder("standard")
