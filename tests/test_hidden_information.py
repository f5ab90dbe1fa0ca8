"""Nothing that a seat can obtain depends on what it cannot see.

Each match is replayed as a twin, with another seed, with unseen cards swapped in the deal, and with other answers
to a pass or a secret exposing that is still open, or with another burial. To the seat, the two must be the same.
"""

import gc
import random
import re
import types

import attrs
import pytest
from hypothesis import assume, given
from hypothesis import strategies as st

import hearts
from hearts import (
    Bury,
    CardSet,
    Choose,
    Claim,
    Deal,
    Decline,
    Expose,
    IllegalAction,
    NextHand,
    Pass,
    Phase,
    Play,
    Scatter,
    State,
    codec,
    events,
    presets,
    rules,
)
from hearts._engine.secrets import Secrets
from hearts.testing import states
from hearts.testing._strategies import SEEDS, walk
from tests import outside_rules
from tests.helpers import (
    ANY_RULESET,
    DECK,
    cards,
    deal,
    expose,
    game,
    house,
    lopsided_deal,
    no_pass,
    pass_lowest,
    play,
    play_out,
    position,
    share_of_examples,
    under_plain_and_mixed_rules,
)

PASSES = Pass | Scatter | Decline


def lineage(state):
    path = [state]
    for _ in state.history:
        path.append(path[-1].undo())
    return path[::-1]


def swapped(value, one, other):
    """A deal, a pass, an exposure or a burial, with two cards in each other's place."""

    def swap(cards):
        return [{one: other, other: one}.get(card, card) for card in cards]

    if isinstance(value, Deal):
        return Deal(list(map(swap, value.hands)), swap(value.kitty), swap(value.stock))
    if isinstance(value, Pass | Expose | Bury):
        return type(value)(value.seat, swap(value.cards))
    if isinstance(value, Scatter):
        return Scatter(value.seat, {to: swap(parcel) for to, parcel in value.parcels.items()})
    return value


class Twins:
    """Makes matches that `seat` cannot tell from the one that led to `state`. It never consults a view."""

    def __init__(self, state, seat, seed):
        self.state, self.seat = state, seat
        path = lineage(state)
        self.root = path[0]
        self.hand = [step for step in path if step.hand_number == state.hand_number]
        starts = {step.hand_number: step for step in reversed(path)}
        self.deals = [Deal(start.hands, start.kitty, start.stock) for _, start in sorted(starts.items())]
        played_before = len(path) - len(self.hand)
        self.earlier, self.actions = state.history[:played_before], state.history[played_before:]

        # The seed and the pile decide what a seat draws from a mix, so after one they have to stay.
        mixes = [step for step in path if step.phase is not Phase.PASSING and self.is_mix(step)]
        self.seed = seed if mixes else f"not {seed}"
        self.pile, table = set(), state.ruleset.table
        if state.phase is not Phase.PASSING and self.is_mix(state):
            self.pile = {card for action in self.actions if isinstance(action, Pass) for card in action.cards}
            self.pile |= set(self.hand[0].kitty if table.kitty_in_mix else ())

        # A mix or an exchange may have changed which cards lie face down.
        face_down = next((step.kitty for step in reversed(self.hand) if step.kitty), CardSet())
        burying = next((step for step in self.hand if step.phase is Phase.BURYING), None)
        self.held_to_bury = list(burying.hands[burying.to_act[0]]) if burying else []
        seen = set()
        if state.phase is not Phase.PASSING and not any(state.hands):
            played = [card for trick in state.tricks for card in trick]
            seen |= set(table.deck - played if table.kitty_exchanged else face_down)
        exposing = state.ruleset.get(rules.Exposing)
        self.in_secret = state.phase is Phase.EXPOSING and exposing and exposing.secret
        if not self.in_secret:
            seen |= {card for cards in state.exposed for card in cards}
        if seat is not None:
            seen |= {card for step in self.hand for card in step.hands[seat]}
            # Where the rest is played out at once, a kitty can be picked up and buried inside one action.
            if any(events.KittyTaken(seat, face_down) in step.events for step in self.hand):
                seen |= set(face_down)
        self.unseen = [card for card in state.ruleset.table.deck if card not in seen]

    @staticmethod
    def is_mix(state):
        cycle = state.ruleset.get(rules.PassCycle)
        step = cycle and cycle.steps[(state.hand_number - 1) % len(cycle.steps)]
        return step in ("mix", "keeper") or (step == "dealers_call" and Choose(state.dealer, "mix") in state.history)

    def replay(self, last_deal, actions):
        """The twin, or None if the seat could tell it apart by the rules alone."""
        root = self.root
        twin = hearts.new_game(
            root.ruleset,
            seed=self.seed,
            dealer=root.dealer,
            deals=[*self.deals[:-1], last_deal],
            scores=root.scores,
            hand_number=root.hand_number,
        )
        try:
            for action in self.earlier:
                twin = twin.apply(action)
            for action, step in zip(actions, self.hand[1:], strict=False):
                twin = twin.apply(action)
                # Everyone sees how many cards are drawn, and which are played when the rest is played out.
                if len(twin.stock) != len(step.stock):
                    return None
        except IllegalAction:
            return None
        if twin.tricks != self.state.tricks:
            return None
        # Being first to lead shows who has the lowest club.
        return None if twin.phase is Phase.PLAYING and not twin.tricks and twin.to_act != self.state.to_act else twin

    def make(self, rng):
        last_deal, actions = self.deals[-1], self.actions
        twin = self.replay(last_deal, actions)
        tricks = (*self.state.tricks, self.state.trick)
        played = {card: seat for trick in tricks for seat, card in zip(trick.seats, trick.cards, strict=True)}
        for one in rng.sample(self.unseen, min(8, len(self.unseen))):
            # Two cards that one seat has played can still swap the ways by which they reached it.
            alike = [card for card in self.unseen if played.get(card) == played.get(one)]
            other = rng.choice([card for card in alike if (card in self.pile) == (one in self.pile)])
            trial = swapped(last_deal, one, other), [swapped(action, one, other) for action in actions]
            if found := self.replay(*trial):
                twin, (last_deal, actions) = found, trial
        # The taker plays and buries the same cards, but others of them came from the kitty.
        for _ in range(4 * bool(held := [card for card in self.held_to_bury if card in self.unseen])):
            one = rng.choice(held)
            other = rng.choice([card for card in held if (card in self.pile) == (one in self.pile)])
            passes = [action if isinstance(action, Bury) else swapped(action, one, other) for action in actions]
            trial = swapped(last_deal, one, other), passes
            if found := self.replay(*trial):
                twin, (last_deal, actions) = found, trial
        if twin.phase is Phase.PASSING:
            before_passes = self.replay(last_deal, [action for action in actions if not isinstance(action, PASSES)])
            twin = self.replay(last_deal, [self.other_answer(before_passes, action, rng) for action in actions])
        if self.in_secret:
            settled = len(actions) - (twin.ruleset.players - len(twin.to_act))
            asked = self.replay(last_deal, actions[:settled])
            answers = [
                action if action.seat == self.seat else rng.choice(asked.legal_actions(action.seat))
                for action in actions[settled:]
            ]
            twin = self.replay(last_deal, [*actions[:settled], *answers])
        return twin

    def other_answer(self, state, action, rng):
        if not isinstance(action, PASSES) or action.seat == self.seat:
            return action
        options = state.legal_actions(action.seat)
        return options[-1] if not isinstance(action, Decline) and rng.random() < 0.5 else rng.choice(options)


def provocations(view):
    """What a seat might send, for itself or for another, knowing only its view."""
    rng, players = random.Random(0), view.ruleset.players
    own = view.seat or 0
    yield NextHand()
    yield from (Play(own, card) for card in view.ruleset.table.deck | DECK)
    if view.phase is Phase.EXPOSING:
        yield from (Expose(own, cards) for card in DECK for cards in (card, view.legal_cards() | [card]))
    if view.phase is Phase.BURYING:
        others = list(view.legal_cards())[: view.ruleset.table.kitty_size - 1]
        yield from (Bury(own, {*others, card}) for card in view.ruleset.table.deck | DECK)
    if view.choice:
        yield from (Choose(own, option) for option in ("pass", "1", "3", "20", "spades"))
    for seat in range(players):
        yield from (Decline(seat), Choose(seat, "add"), Choose(seat, "left"), Play(seat, rng.choice(DECK)))
        yield from (Claim(seat), Expose(seat, ""), Expose(seat, "QS"), Bury(seat, "QS"))
    count = max(1, view.passing.count) if view.passing else 3
    for stray in rng.sample(DECK, 12):
        picked = [*rng.sample(list(view.hand - [stray]), min(count - 1, len(view.hand - [stray]))), stray]
        yield Pass(own, picked)
        if view.seat is not None and view.passing and view.passing.kind == "scatter":
            yield view.pass_action(picked)
        others = [seat for seat in range(players) if seat != own]
        yield Scatter(own, {seat: picked[turn :: len(others)] for turn, seat in enumerate(others)})


def error(state, action):
    try:
        state.apply(action)
    except IllegalAction as refusal:
        return refusal.violation, str(refusal), repr(refusal), codec.dumps(refusal.violation)
    return None


def told(state, seat):
    return [(event, event.message, codec.dumps(event)) for event in state.events_for(seat)]


def assert_indistinguishable(state, twin, seat):
    view, twin_view = state.view(seat), twin.view(seat)
    assert twin_view == view
    assert codec.dumps(twin_view) == codec.dumps(view)
    assert (repr(twin_view), repr(twin)) == (repr(view), repr(state))
    assert told(twin, seat) == told(state, seat)
    assert twin.legal_actions(seat) == state.legal_actions(seat)
    assert twin.legal_cards(seat) == state.legal_cards(seat)
    for action in provocations(view):
        assert twin_view.why_not(action) == view.why_not(action)
        if seat is not None and getattr(action, "seat", seat) == seat:
            assert error(twin, action) == error(state, action)


@st.composite
def seeded_states(draw, choices):
    """A state in any phase, and the seed of its match."""
    ruleset, seed = draw(choices), draw(SEEDS)
    rng = random.Random(seed)
    deals = [lopsided_deal(ruleset, rng) for _ in range(2)]
    path = list(walk(hearts.new_game(ruleset, seed=seed, deals=deals, hand_number=rng.randint(1, 4)), rng, 2))
    phase = draw(st.sampled_from([Phase.PLAYING, Phase.PLAYING, Phase.PASSING, *Phase]))
    return rng.choice([state for state in path if state.phase is phase] or path), seed


@under_plain_and_mixed_rules
@share_of_examples(1 / 2)
@given(data=st.data(), number=st.integers(0, 10))
def test_unseen_cards_and_the_seed_change_nothing_under_any_rules(choices, data, number):
    state, seed = data.draw(seeded_states(choices))
    for seat in (number % state.ruleset.players, None):
        twin = Twins(state, seat, seed).make(random.Random(seed))
        assert_indistinguishable(state, twin, seat)
        for step, twin_step in zip(lineage(state)[-30:], lineage(twin)[-30:], strict=True):
            assert twin_step.view(seat) == step.view(seat)
            assert twin_step.events_for(seat) == step.events_for(seat)


SECRETIVE_TABLES = {
    "standard": house(),
    "kitty": house(rules.Kitty(), rules.Partnerships(), rules.FixedHands(1)),
    "kitty to the first trick": house(rules.Kitty(8, "first_trick"), rules.LowestClubLeads(any_club=True)),
    "mix": house(rules.PassCycle(["mix"]), rules.OptionalPassing()),
    "scatter": presets.for_players(5).with_rules(rules.PassCycle(["scatter"]), rules.OptionalPassing()),
    "dealer's choice": house(rules.PassCycle(["dealers_choice"]), rules.OptionalPassing(), rules.Unpassable("QS AS")),
    "stock": presets.for_players(2),
    "stock and kitty": presets.for_players(3).with_rules(rules.Stock(8), rules.Kitty(3), rules.ForceQueen()),
    "keeper": presets.TURBO.with_rules(rules.PassCycle(["keeper"]), rules.Claims()),
    "secret exposing": presets.GONG_ZHU.with_rules(rules.Kitty(), rules.PassCycle(["left"])),
    "drawing to follow": presets.DOMINO.with_rules(rules.Jokers()),
    "carried kitty": presets.cancellation(11),
    "exchange": house(rules.Kitty(goes_to="first_trick", exchange=True, in_mix=True), rules.PassCycle(["mix"])),
    "split pass": house(outside_rules.TwoAndOne(), rules.OptionalPassing(), rules.Kitty(exchange=True)),
}


@pytest.mark.parametrize("name", SECRETIVE_TABLES)
def test_unseen_cards_and_the_seed_change_nothing_through_a_hand(name):
    rng = random.Random(name)
    start = hearts.new_game(SECRETIVE_TABLES[name], seed=name)
    path = list(walk(start, rng, 1))
    stops = path[:7] + path[7:-1:11] + path[-1:] + [state for state in path if state.phase is Phase.BURYING]
    moved = 0
    for state in stops:
        for seat in (rng.randrange(start.ruleset.players), None):
            twin = Twins(state, seat, name).make(rng)
            assert_indistinguishable(state, twin, seat)
            moved += lineage(twin)[0].hands != start.hands
    assert moved > 1.5 * len(stops)


@st.composite
def exchanges(draw):
    """A state in which a seat is to bury cards, under any rules."""
    ruleset, rng = draw(ANY_RULESET.filter(lambda ruleset: ruleset.table.kitty_size)), random.Random(draw(SEEDS))
    kitty = ruleset.get(rules.Kitty)
    goes_to = "first_trick" if kitty.goes_to == "last_trick" else kitty.goes_to
    ruleset = ruleset.with_rules(attrs.evolve(kitty, goes_to=goes_to, exchange=True))
    start = hearts.new_game(ruleset, seed=rng.getrandbits(32), deals=[lopsided_deal(ruleset, rng)])
    state = next((state for state in walk(start, rng, 1) if state.phase is Phase.BURYING), None)
    assume(state is not None and len(state.legal_actions()) > 1)
    return state


@share_of_examples(1 / 3)
@given(exchanges(), SEEDS)
def test_other_seats_cannot_tell_one_burial_from_another(burying, seed):
    rng, burials = random.Random(seed), burying.legal_actions()
    state, twin = (burying.apply(burials[index]) for index in rng.sample(range(len(burials)), 2))
    assert state.hands != twin.hands
    others = [None, *(seat for seat in range(state.ruleset.players) if seat not in burying.to_act)]
    assert_indistinguishable(state, twin, rng.choice(others))
    # Both go on alike, until the taker's cards force it to play or draw differently, or the hand is played out.
    while state.phase is twin.phase is Phase.PLAYING and len(state.stock) == len(twin.stock):
        for seat in others if state.undo() is burying else [rng.choice(others)]:
            assert codec.dumps(twin.view(seat)) == codec.dumps(state.view(seat))
            assert told(twin, seat) == told(state, seat)
            assert twin.legal_actions(seat) == state.legal_actions(seat)
        last = state, twin
        (turn,) = state.to_act
        if not (either := state.legal_cards(turn) & twin.legal_cards(turn)):
            break
        action = Play(turn, rng.choice(list(either)))
        state, twin = state.apply(action), twin.apply(action)
    assert_indistinguishable(*last, turn if turn in others else rng.choice(others))


def test_only_its_taker_ever_learns_which_cards_were_in_an_exchanged_kitty():
    ruleset = no_pass(rules.Kitty(goes_to="first_trick", exchange=True), rules.Partnerships())
    others = ["2C", "3C", "4C"]
    state = game(ruleset, "AC QS AH KH 2S", *others, kitty="6D 7D 8D 9D")
    first = Deal(state.hands, state.kitty)
    for one, other in zip(cards("QS AH KH 2S"), state.kitty, strict=True):
        first = swapped(first, one, other)
    twin = hearts.new_game(ruleset, seed=0, dealer=0, deals=[first])
    state, twin = (play_out(play(each, "2C 3C 4C AC").apply(Bury(0, "QS AH 6D 7D"))) for each in (state, twin))
    assert (state.view(0).picked_up, twin.view(0).picked_up) == (cards("6D 7D 8D 9D"), cards("QS AH KH 2S"))
    for seat in (1, 2, 3, None):
        assert state.view(seat).kitty == cards("QS AH 6D 7D")
        assert_indistinguishable(state, twin, seat)
        assert state.log(seat) == twin.log(seat)
    held = reachable(state.view(2))
    assert cards("6D 7D 8D 9D").mask not in {
        getattr(item, "mask", item) for item in held if isinstance(item, CardSet | int)
    }


def test_a_kitty_that_is_exchanged_as_the_rest_is_played_out_is_shown_only_to_its_taker():
    ruleset = no_pass(rules.Kitty(exchange=True), rules.EndEarly()).without(rules.HeartPoints, rules.Moon)
    state, twin = (
        play(position(ruleset, f"AC {held}", "QS 2S", "3C 3S", "4C 4S", kitty=f"6D 7D 8D {in_kitty}"), "AC QS 3C 4C")
        for held, in_kitty in (("9D", "TD"), ("TD", "9D"))
    )
    assert state.phase is Phase.HAND_OVER
    assert state.events_for(0) != twin.events_for(0)
    for seat in (1, 2, 3, None):
        assert_indistinguishable(state, twin, seat)


def test_a_moon_choice_shows_nothing_of_who_passed_what():
    state = game(house(), "AKQJT98765C 432D", "AKQJT98765D 432H", "AKQJT98765H 432S", "AKQJT98765S 432C")
    for seat, passed in enumerate(["432D", "432H", "432S", "432C"]):
        state = state.apply(Pass(seat, passed))
    state = play_out(state)
    assert state.phase is Phase.CHOOSING
    for seat in (0, 2, None):
        twin = Twins(state, seat, 0).make(random.Random(1))
        assert lineage(twin)[0].hands != lineage(state)[0].hands
        assert_indistinguishable(state, twin, seat)


def test_a_mix_shows_a_seat_only_its_own_draw():
    ruleset = house(rules.PassCycle(["mix"], 1), rules.DealersLeftLeads())
    first, *others = [pass_lowest(game(ruleset, seed=seed)) for seed in range(40)]
    twins = [twin for twin in others if twin.hands[0] == first.hands[0] and twin.hands != first.hands]
    assert twins
    for twin in twins:
        assert_indistinguishable(first, twin, 0)
    for twin in others[:5]:
        assert_indistinguishable(first, twin, None)


@under_plain_and_mixed_rules
@share_of_examples(1 / 2)
@given(data=st.data(), number=st.integers(0, 10))
def test_a_view_rules_as_the_state_does(choices, data, number):
    state = data.draw(choices.flatmap(states))
    for seat in {*state.to_act[:1], number % state.ruleset.players}:
        view = state.view(seat)
        assert view.hand == state.hands[seat]
        assert view.legal_actions() == state.legal_actions(seat)
        assert view.legal_cards() == state.legal_cards(seat)
        for action in provocations(view):
            if getattr(action, "seat", seat) == seat:
                assert view.why_not(action) == state.why_not(action)
            else:
                assert view.why_not(action).code == "not_your_seat"
        assert set(view.reasons()) == set(view.hand - view.legal_cards())
        if state.phase is Phase.EXPOSING:
            assert view.reasons() == {card: state.why_not(Expose(seat, card)) for card in view.reasons()}
        elif state.phase is Phase.BURYING and seat in state.to_act:
            others = list(view.legal_cards())[: len(view.picked_up) - 1]
            assert view.reasons() == {card: state.why_not(Bury(seat, [*others, card])) for card in view.reasons()}
        elif state.phase is Phase.BURYING:
            assert view.reasons() == {card: state.why_not(Bury(seat, card)) for card in view.reasons()}
        elif state.phase is not Phase.PASSING:
            assert view.reasons() == {card: state.why_not(Play(seat, card)) for card in view.reasons()}


@under_plain_and_mixed_rules
@share_of_examples(1 / 3)
@given(data=st.data())
def test_a_spectator_holds_nothing_and_can_do_nothing(choices, data):
    state = data.draw(choices.flatmap(states))
    view = state.view(None)
    assert not any([view.hand, view.passed, view.received, view.drawn, view.picked_up])
    assert not any([view.legal_actions(), view.legal_cards()])
    assert {view.why_not(action).code for action in provocations(view)} == {"not_your_seat"}


def reachable(value):
    """Every object that `value` keeps alive, short of code."""
    found, waiting = {}, [value]
    while waiting:
        item = waiting.pop()
        if id(item) not in found and not isinstance(item, type | types.ModuleType | types.FunctionType):
            found[id(item)] = item
            waiting += gc.get_referents(item)
    return list(found.values())


@pytest.mark.parametrize("name", SECRETIVE_TABLES)
def test_a_view_keeps_no_state_deal_or_other_hand_alive(name):
    path = list(walk(hearts.new_game(SECRETIVE_TABLES[name], seed=1), random.Random(1), 2))
    for state in (path[1], path[8], path[-30]):
        view = state.view(0)
        view.reasons()
        attrs.astuple(view, recurse=False)
        held = reachable(view)
        assert not [item for item in held if isinstance(item, State | Deal)]
        masks = {item.mask if isinstance(item, CardSet) else item for item in held if isinstance(item, CardSet | int)}
        assert view.hand.mask in masks
        assert not masks & {hand.mask for hand in (*state.hands[1:], state.kitty) if len(hand) > 1}
        assert {item.seat for item in held if isinstance(item, Secrets)} == {0}
        assert not any(hasattr(view, secret) for secret in ("hands", "history", "undo", "events", "stock"))


def test_reprs_name_no_hidden_card_and_no_seed():
    state = hearts.new_game(house(rules.Kitty()), seed=987654321)
    for text, allowed in [
        (repr(state), ""),
        (repr(state.view(None)), ""),
        (repr(state.view(1)), str(state.hands[1])),
        (repr(state.legal_actions()), ""),
    ]:
        assert re.findall(r"\b[2-9TJQKA][CDHS]\b", text) == allowed.split()
        assert "987654321" not in text


def test_a_pass_cannot_be_told_from_a_decline_until_the_exchange():
    start = game(house(rules.OptionalPassing()))
    passed, declined = pass_lowest(start, 0), start.apply(Decline(0))
    for seat in (1, 2, 3, None):
        assert_indistinguishable(passed, declined, seat)
        assert passed.view(seat).hand_sizes == (13, 13, 13, 13)
        assert declined.view(seat).declined == ()
    assert declined.view(0).declined == (0,)
    assert pass_lowest(declined).view(1).declined == (0,)


def test_a_pending_pass_looks_the_same_whichever_cards_it_holds():
    start = game(house(), "2C 3C 4C QS KS AS")
    assert_indistinguishable(start.apply(Pass(0, "2C 3C 4C")), start.apply(Pass(0, "QS KS AS")), 1)


@pytest.mark.parametrize("step", ["hold", "keeper"])
def test_a_secret_exposure_looks_the_same_as_none_until_all_have_answered(step):
    exposed = silent = game(house(rules.PassCycle([step]), rules.Exposing(secret=True)), "QS AH", "JD")
    for seat, named in enumerate(["QS AH", "", ""]):
        exposed, silent = exposed.apply(Expose(seat, named)), silent.apply(Expose(seat, ""))
        for viewer in (1, 2, 3, None):
            assert_indistinguishable(exposed, silent, viewer)
            held = reachable(exposed.view(viewer))
            assert cards("QS AH").mask not in {
                getattr(item, "mask", item) for item in held if isinstance(item, CardSet | int)
            }
    assert expose(exposed).view(None).exposed[0] == cards("QS AH")


@share_of_examples(1 / 2)
@given(ANY_RULESET.filter(lambda ruleset: not ruleset.get(rules.DrawToFollow)), SEEDS)
def test_a_claim_depends_on_the_view_alone_and_is_right_in_every_layout_that_fits(ruleset, seed):
    ruleset, rng = ruleset.with_rules(rules.Claims()), random.Random(seed)
    path = walk(hearts.new_game(ruleset, seed=seed, deals=[lopsided_deal(ruleset, rng)]), rng, 1)
    leads = [state for state in path if state.phase is Phase.PLAYING and not state.trick]
    claims = [state for state in leads if Claim(state.to_act[0]) in state.legal_actions()]
    for state in (rng.choice(leads), *claims[:1]):
        (seat,) = state.to_act
        twin = Twins(state, seat, seed).make(rng)
        assert error(twin, Claim(seat)) == error(state, Claim(seat))
        if state in claims:
            while twin.phase is Phase.PLAYING:
                twin = twin.apply(Play(twin.to_act[0], rng.choice(list(twin.legal_cards(twin.to_act[0])))))
            assert {trick.winner for trick in twin.tricks[len(state.tricks) :]} == {seat}


def test_one_deal_looks_the_same_under_two_seeds():
    fixed = deal(house())
    first, second = (hearts.new_game(seed=seed, dealer=2, deals=[fixed]) for seed in (1, 2))
    assert first != second
    for seat in (0, 1, 2, 3, None):
        assert_indistinguishable(first, second, seat)


def test_only_its_taker_sees_the_kitty_until_the_hand_is_played_out():
    ruleset = no_pass(rules.Kitty(), rules.Partnerships())
    hands = ["AC 2D", "2H 3D", "3C 4D", "4C 5D"]
    state, twin = (
        play(position(ruleset, *hands, kitty=kitty), "AC 2H 3C 4C") for kitty in ("QS AH KH 2S", "6D 7D 8D 9D")
    )
    assert (state.view(0).kitty, state.view(0).points_taken) == (cards("QS AH KH 2S"), (16, 0, 0, 0))
    assert events.KittyTaken(0, cards("QS AH KH 2S")) in state.events_for(0)
    for seat in (1, 2, 3, None):
        view = state.view(seat)
        assert (view.taken[0], view.points_taken) == (cards("AC 2H 3C 4C"), (1, 0, 0, 0))
        assert (view.kitty, view.kitty_taker, view.scores) == (cards(""), 0, (0, 0, 0, 0))
        assert state.events_for(seat) == twin.events_for(seat)
        assert events.KittyTaken(0, None) in state.events_for(seat)
        assert play_out(state).view(seat).taken[0] == cards("AC 2H 3C 4C QS AH KH 2S")
