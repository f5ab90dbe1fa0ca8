"""What a hand is worth."""

import pytest

from hearts import Choice, Choose, HandResult, HeartsError, Phase, ScoreItem, Violation, events, presets, rules
from tests.helpers import (
    HEARTS,
    PENALTY_CARDS,
    SUITS,
    cards,
    finish,
    game,
    house,
    lines,
    no_pass,
    play,
    play_out,
    position,
    problems,
    refusal,
)

ADD = rules.Moon("add")
JACK = rules.CardPoints("JD", -10)
POOLED = rules.Partnerships()
UNPOOLED = rules.Partnerships(pooled=False)


def every_trick_to_seat_0(*modules, **start):
    return play_out(game(no_pass(*modules), *SUITS, **start))


def penalties(seats, points):
    return seats, "penalty_cards", points, "Penalty cards"


def shot(seats, value=26):
    return [penalties(seats, value), (seats, "moon", -value, "Shot the moon")]


def added(*sides, value=26):
    return [(seats, "moon_added", value, "Moon added") for seats in sides]


# Card values


def test_each_heart_scores_1_and_the_queen_13():
    state = finish(house(), "QS 2H 3H 4H", "AKQJT9876H", "5H", "JD", scores=[1, 2, 3, 4], dealer=2, hand_number=7)
    assert state.results == (
        HandResult(
            hand_number=7,
            dealer=2,
            taken=tuple(map(cards, ["QS 2H 3H 4H AC 5C 6C 7C", "AKQJT9876H", "5H", "JD"])),
            tricks_won=(2, 3, 1, 1),
            items=tuple(ScoreItem(*penalties((seat,), points)) for seat, points in enumerate([16, 9, 1])),
            points=(16, 9, 1, 0),
            resets=(0, 0, 0, 0),
            totals=(17, 11, 4, 4),
        ),
    )
    assert state.scores == (17, 11, 4, 4)


@pytest.mark.parametrize(
    ("scale", "values"),
    [
        ("one", [1] * 13),
        ("rank", list(range(2, 15))),
        ("pips", [*range(2, 11), 10, 10, 10, 15]),
        ("faces", [*[1] * 9, 2, 3, 4, 5]),
    ],
)
def test_hearts_score_by_the_tables_scale(scale, values):
    ruleset = house(rules.HeartPoints(scale))
    assert [finish(ruleset, [heart]).scores[0] for heart in cards(HEARTS)] == values


def test_without_a_scale_hearts_score_nothing():
    assert finish(house().without(rules.HeartPoints, rules.Moon), HEARTS, "QS").scores == (0, 13, 0, 0)


@pytest.mark.parametrize("points", [7, 0, -3])
def test_a_cards_own_value_overrides_the_scale(points):
    assert finish(house(rules.CardPoints("AH", points)), "AH", "KH").scores == (points, 1, 0, 0)


def test_a_card_has_one_value():
    assert finish(house(rules.CardPoints("QS", 5), rules.CardPoints("KS", 3)), "QS", "KS").scores == (5, 3, 0, 0)
    assert len(problems(rules.CardPoints("QS", 5), rules.CardPoints("QS", 6))) == 1


def test_a_bonus_card_takes_a_total_below_zero():
    state = finish(presets.OMNIBUS, "QS 2H 3H 4H", "AKQJT9876H", "5H", "JD")
    assert state.scores == (16, 9, 1, -10)
    assert lines(state) == [
        penalties((0,), 16),
        penalties((1,), 9),
        penalties((2,), 1),
        ((3,), "bonus_cards", -10, "Bonus cards"),
    ]


def test_a_hand_is_scored_once_after_its_last_trick():
    hands = ["AKQJC", "5432D", "9876D", "5432S"]
    state = position(house(ADD), *hands, taken=[PENALTY_CARDS, "", "", ""], tricks_won=[9, 0, 0, 0])
    for _ in range(16):
        assert (state.phase, state.scores, state.results) == (Phase.PLAYING, (0, 0, 0, 0), ())
        state = state.apply(state.legal_actions()[0])
    assert (state.phase, state.scores, len(state.results)) == (Phase.HAND_OVER, (0, 26, 26, 26), 1)


# The moon


def test_an_added_moon_gives_its_value_to_every_other_seat():
    state = finish(house(ADD), "", "", PENALTY_CARDS)
    assert state.scores == (26, 26, 0, 26)
    assert lines(state) == [*shot((2,)), *added((0,), (1,), (3,))]


def test_a_subtracted_moon_comes_off_the_shooters_total():
    state = finish(house(rules.Moon("subtract")), "", PENALTY_CARDS, scores=[5, 10, 15, 20])
    assert state.scores == (5, -16, 15, 20)
    assert lines(state) == [*shot((1,)), ((1,), "moon_subtracted", -26, "Moon subtracted")]


@pytest.mark.parametrize(("option", "scores"), [("add", (26, 26, 0, 26)), ("subtract", (0, 0, -26, 0))])
def test_the_shooter_chooses_before_anything_is_scored(option, scores):
    state = finish(house(), "", "", PENALTY_CARDS)
    assert (state.phase, state.to_act, state.scores, state.results) == (Phase.CHOOSING, (2,), (0, 0, 0, 0), ())
    prompt = "You shot the moon. Add its value to the others' scores, or subtract it from yours?"
    assert state.choice == Choice(2, "moon", ("add", "subtract"), prompt)
    assert list(state.legal_actions()) == [Choose(2, "add"), Choose(2, "subtract")]
    state = state.apply(Choose(2, option))
    assert (state.phase, state.choice, state.scores) == (Phase.HAND_OVER, None, scores)
    assert state.results[-1].points == scores


def test_only_the_shooter_chooses_and_only_between_the_two_ways():
    state = finish(house(), "", "", PENALTY_CARDS)
    assert refusal(state, Choose(0, "add")) == Violation("not_your_turn", "It is not your turn.", {"turn": 2})
    assert refusal(state, Choose(2, "auto")) == Violation(
        "no_such_option", "You must choose 'add' or 'subtract'.", {"options": '["add", "subtract"]'}
    )


def test_a_moon_is_announced_once_after_the_last_trick():
    state = every_trick_to_seat_0(POOLED)
    assert state.events[-1] == events.MoonShot((0, 2))
    assert events.MoonShot((0, 2)) not in state.apply(Choose(0, "add")).events
    before_the_last_trick = position(house(), "AC KC", "2D 3D", "4D 5D", "6D 7D", taken=[PENALTY_CARDS, "", "", ""])
    for no_moon_yet in (play(before_the_last_trick, "AC 2D 4D 6D"), finish(house(), HEARTS, "QS")):
        assert not any(isinstance(event, events.MoonShot) for event in no_moon_yet.events)


@pytest.mark.parametrize(
    ("scores", "after", "winners"),
    [
        ([50, 10, 73, 20], (50, 36, 99, 46), ()),
        ([35, 10, 74, 20], (35, 36, 100, 46), (0,)),
        ([36, 10, 74, 20], (36, 36, 100, 46), (0, 1)),
        ([37, 10, 74, 20], (11, 10, 74, 20), ()),
    ],
    ids=["match goes on", "shooter wins", "shooter shares the win", "shooter would lose"],
)
def test_an_automatic_moon_adds_unless_that_would_lose_the_match(scores, after, winners):
    state = finish(house(rules.Moon("auto")), PENALTY_CARDS, scores=scores)
    assert (state.scores, state.winners) == (after, winners)


def test_an_automatic_moon_looks_ahead_to_a_reset():
    state = finish(house(rules.Moon("auto"), rules.ResetOnExact()), PENALTY_CARDS, scores=[37, 10, 74, 20])
    assert state.scores == (37, 36, 50, 46)


def test_an_automatic_moon_looks_ahead_to_the_sun():
    assert every_trick_to_seat_0(rules.Moon("auto"), rules.Sun(), scores=[70, 10, 48, 20]).scores == (18, 10, 48, 20)


def test_an_automatic_moon_counts_bonus_cards():
    state = finish(house(rules.Moon("auto"), JACK), PENALTY_CARDS, "JD", scores=[30, 10, 74, 20])
    assert state.scores == (4, 0, 74, 20)


def test_an_automatic_moon_subtracts_in_a_last_hand_that_adding_would_not_win():
    state = finish(house(rules.Moon("auto"), rules.FixedHands(1)), PENALTY_CARDS, scores=[40, 10, 20, 20])
    assert (state.scores, state.winners) == ((14, 10, 20, 20), (1,))


def test_without_the_moon_the_shooter_takes_the_points():
    assert lines(finish(house().without(rules.Moon), PENALTY_CARDS)) == [penalties((0,), 26)]


def test_26_points_are_not_a_moon():
    state = finish(house(ADD, rules.CardPoints("KS", 13)), "QS KS", HEARTS)
    assert lines(state) == [penalties((0,), 26), penalties((1,), 13)]


@pytest.mark.parametrize("missing", ["2H", "QS"])
@pytest.mark.parametrize("out_of_play", [False, True])
def test_a_moon_needs_every_penalty_card(missing, out_of_play):
    state = finish(house(), cards(PENALTY_CARDS) - cards(missing), "" if out_of_play else missing)
    assert (state.phase, state.scores[0]) == (Phase.HAND_OVER, 25 if missing == "2H" else 13)


@pytest.mark.parametrize(
    ("modules", "taken", "value"),
    [
        ([rules.HeartPoints("rank"), rules.CardPoints("QS", 25)], PENALTY_CARDS, 129),
        ([rules.CardPoints("KS", 10)], f"{PENALTY_CARDS} KS", 36),
        ([rules.CardPoints("QS", 0)], HEARTS, 13),
        ([rules.RemoveCards("5432H")], "AKQJT9876H QS", 22),
    ],
)
def test_a_moon_is_worth_the_penalty_cards_in_the_deck(modules, taken, value):
    assert finish(house(ADD, *modules), taken).scores == (0, value, value, value)


def test_nobody_shoots_in_a_deck_without_penalty_cards():
    state = play_out(game(no_pass(rules.NoTrickBonus()).without(rules.HeartPoints, rules.CardPoints), *SUITS))
    assert (state.phase, state.scores) == (Phase.HAND_OVER, (0, -5, -5, -5))


@pytest.mark.parametrize(
    ("taken", "scores"), [([PENALTY_CARDS, "JD"], (0, 16, 26, 26)), ([f"{PENALTY_CARDS} JD"], (-10, 26, 26, 26))]
)
def test_a_bonus_card_counts_for_its_taker_in_a_moon(taken, scores):
    assert finish(presets.OMNIBUS.with_rules(ADD), *taken).scores == scores


@pytest.mark.parametrize(
    ("taken", "scores"), [([PENALTY_CARDS, "JD"], (26, -10, 0, 0)), ([f"{PENALTY_CARDS} JD"], (-10, 26, 26, 26))]
)
def test_a_moon_may_need_the_bonus_cards_too(taken, scores):
    assert finish(house(rules.Moon("add", needs_bonus=True), JACK), *taken).scores == scores


# The sun, and the no-trick bonus


def test_winning_every_trick_doubles_an_added_moon():
    state = every_trick_to_seat_0(ADD, rules.Sun(), rules.NoTrickBonus())
    assert state.scores == (0, 52, 52, 52)
    doubled = [((seat,), "sun", 26, "Doubled by the sun") for seat in (1, 2, 3)]
    assert lines(state) == [*shot((0,)), *added((1,), (2,), (3,)), *doubled]


def test_the_sun_doubles_a_subtracted_moon_but_no_bonus_card():
    state = every_trick_to_seat_0(rules.Sun(), JACK).apply(Choose(0, "subtract"))
    assert state.scores == (-62, 0, 0, 0)
    assert lines(state)[-1] == ((0,), "sun", -26, "Doubled by the sun")


@pytest.mark.parametrize(("tricks_won", "value"), [([12, 0, 0, 0], 52), ([11, 1, 0, 0], 26), ([4, 0, 0, 0], 26)])
def test_the_sun_needs_every_trick(tricks_won, value):
    assert finish(house(ADD, rules.Sun()), PENALTY_CARDS, tricks_won=tricks_won).scores == (0, value, value, value)


def test_the_sun_needs_a_moon_in_the_rules():
    assert problems(rules.Sun(), base=house().without(rules.Moon)) == [
        "Sun doubles a moon, but there is no Moon. Add Moon(), or leave Sun out."
    ]


@pytest.mark.parametrize(("rule", "points"), [(rules.NoTrickBonus(), -5), (rules.NoTrickBonus(-2), -2)])
def test_a_seat_that_won_no_trick_gets_the_bonus(rule, points):
    state = finish(house(rule), HEARTS, "QS", tricks_won=[10, 1, 1, 0])
    assert state.scores == (13, 13, 0, points)
    assert lines(state)[2:] == [((3,), "no_tricks", points, "Won no trick")]


@pytest.mark.parametrize(("way", "scores"), [("add", (0, 26, 26, 26)), ("subtract", (-26, 0, 0, 0))])
def test_there_is_no_no_trick_bonus_in_a_hand_with_a_moon(way, scores):
    assert every_trick_to_seat_0(rules.Moon(way), rules.NoTrickBonus()).scores == scores


def test_the_no_trick_bonus_stands_where_the_rules_have_no_moon():
    assert play_out(game(no_pass(rules.NoTrickBonus()).without(rules.Moon), *SUITS)).scores == (26, -5, -5, -5)


# Partnerships


def test_pooled_partners_both_show_the_sides_score():
    state = finish(house(POOLED, JACK), "QS", "AKQJT9876H", "5432H", "JD")
    assert state.scores == (17, -1, 17, -1)
    assert lines(state) == [penalties((0, 2), 17), penalties((1, 3), 9), ((1, 3), "bonus_cards", -10, "Bonus cards")]


@pytest.mark.parametrize(("modules", "totals"), [([POOLED], (22, 4)), ([UNPOOLED], (22, 4)), ([], (13, 4, 9, 0))])
def test_a_sides_total_counts_each_point_once(modules, totals):
    state = finish(house(*modules), "QS", "5432H", "AKQJT9876H")
    assert state.ruleset.table.side_totals(state.scores) == totals
    with pytest.raises(HeartsError, match="each of the 4 seats, not 3"):
        state.ruleset.table.side_totals(state.scores[:3])


@pytest.mark.parametrize(("rule", "scores"), [(POOLED, (0, 26, 0, 26)), (UNPOOLED, (0, 26, 26, 26))])
def test_a_moon_spares_only_a_pooled_partner(rule, scores):
    assert finish(house(rule, ADD), PENALTY_CARDS).scores == scores


def test_only_pooled_partners_shoot_together():
    assert lines(finish(house(POOLED, ADD), HEARTS, "", "QS")) == [*shot((0, 2)), *added((1, 3))]
    assert finish(house(UNPOOLED, ADD), HEARTS, "", "QS").scores == (13, 0, 13, 0)


def test_a_pooled_moon_at_a_table_of_six_adds_to_both_other_sides():
    state = finish(presets.for_players(6).with_rules(POOLED, ADD), "", HEARTS, "", "", "QS")
    assert lines(state) == [*shot((1, 4)), *added((0, 3), (2, 5))]


@pytest.mark.parametrize(
    ("plays", "chooser"),
    [("AC 2C KC 3C 2D AD 3D 4D", 0), ("KC 2C AC 3C 3D 4D 2D AD", 2), ("AC 2C KC 3C 2D 3D AD 4D", 2)],
)
def test_the_partner_who_won_the_sides_latest_trick_makes_the_moon_choice(plays, chooser):
    order = plays.split()
    second_leader = order.index("AC")
    hands = [[order[seat], order[4 + (seat - second_leader) % 4]] for seat in range(4)]
    state = play(position(house(POOLED), *hands, taken=[HEARTS, "", "QS", ""]), plays)
    assert state.to_act == (chooser,)


def test_the_leader_of_a_position_counts_as_winning_the_trick_before_it():
    state = position(house(POOLED), "2C", "AC", "3C", "4C", leader=2, taken=[HEARTS, "", "QS", ""])
    assert play_out(state).to_act == (2,)


def test_pooled_partners_share_their_tricks_for_the_sun_and_the_no_trick_bonus():
    ruleset = house(POOLED, ADD, rules.Sun(), rules.NoTrickBonus())
    assert finish(ruleset, HEARTS, "", "QS", tricks_won=[6, 0, 6, 0]).scores == (0, 52, 0, 52)
    assert finish(ruleset, HEARTS, "QS", tricks_won=[6, 6, 0, 0]).scores == (13, 13, 13, 13)
    state = finish(ruleset.without(rules.Moon, rules.Sun), HEARTS, "", "QS")
    assert lines(state) == [penalties((0, 2), 26), ((1, 3), "no_tricks", -5, "Won no trick")]
