"""The web table's review of a finished hand."""

import json
import time

import hearts
from examples.web_table import advice
from hearts import codec, presets, rules
from tests.examples.web_table.clients import SHORT, play_hand
from tests.examples.web_table.leaks import leaks

FIVE_CARDS = SHORT.with_rules(rules.Kitty(32), rules.Moon("add"))


def review(guest, hand=1):
    guest.send(type="review", hand=hand)
    return guest.read("review")


def test_a_review_shows_the_asker_its_own_decisions_as_it_saw_them(site):
    table, north, east = site.deal(FIVE_CARDS)
    assert north.refusal(type="review", hand=1) == "not_finished"
    east.act(table.state.legal_actions(1)[0])
    north.send(type="leave")  # A bot makes its pass.
    north.send(type="resume")
    north.sync()
    by_bot = set(table.covered_moves)
    play_hand(table, north, east)
    north.act(hearts.NextHand())
    assert north.refusal(type="review", hand=2) == "not_finished"
    assert site.join().refusal(type="review", hand=1) == "not_your_seat"

    decisions, timeline = review(north)["decisions"], table.state.timeline()
    choices = {
        step
        for step, action in enumerate(table.state.history)
        if timeline[step].hand_number == 1 and getattr(action, "seat", None) == 0
        if len(timeline[step].legal_actions(0)) > 1
    }
    assert choices & by_bot
    assert [decision["step"] for decision in decisions] == sorted(choices - by_bot) != []
    for decision in decisions:
        view = timeline[decision["step"]].view(0)
        assert decision["view"] == codec.to_data(view)
        assert view.why_not(codec.from_data(decision["best"]["action"], hearts.Action)) is None
    assert leaks(north.frames, 0, table.state) == set()
    # By the end of the hand this card had been played, but at the first decision it was hidden.
    hidden = min(timeline[decisions[0]["step"]].hands[2])
    decisions[0]["best"]["message"] += f" Bot 3 has the {hidden.name}."
    assert leaks(north.frames, 0, table.state) == {hidden}
    east.sync()
    assert "review" not in {frame["type"] for frame in east.frames}


def test_a_review_is_the_same_whatever_the_others_passed_each_other(site):
    reviews = []
    for passed, kept in [("QS", "2S"), ("2S", "QS")]:
        hands = ["3C KS 4H 5D", f"2C {passed} 5H 6D", f"4C {kept} 6H 7D", "5C 3S 7H 8D"]
        kitty = presets.STANDARD.table.deck - hearts.CardSet(" ".join(hands))
        state = hearts.new_game(FIVE_CARDS.with_rules(rules.Kitty(36)), deals=[hearts.Deal(hands, kitty)])
        for seat, card in enumerate(["5D", passed, "7D", "8D"]):
            state = state.apply(hearts.Pass(seat, card))
        while state.to_act:
            state = state.apply(state.legal_actions()[-1])
        table = site.open(state.ruleset)
        north = site.sit(0)
        table.state = state
        reviews.append(json.dumps(review(north)))
    assert reviews[0] == reviews[1]
    assert "The expert" in reviews[0]


def test_a_review_that_never_comes_is_given_up(site, monkeypatch):
    table, north, east = site.deal()
    play_hand(table, north, east)
    with monkeypatch.context() as patch:
        patch.setattr(advice, "REVIEW_SECONDS", 0)
        assert north.refusal(type="review", hand=1) == "no_review"
    assert review(north)["hand"] == 1


def test_another_table_and_its_expert_play_on_while_a_review_waits(site):
    table, north, east = site.deal(SHORT.with_rules(rules.Moon("add")))
    play_hand(table, north, east)
    north.act(hearts.NextHand())
    play_hand(table, north, east)
    advice._reviewer().apply_async(time.sleep, (3600,))  # The reviewer's process is taken.
    try:
        north.send(type="review", hand=1)
        assert north.refusal(type="review", hand=2) == "busy"
        _, other, _ = site.deal(bot="expert")
        other.until(lambda frame: frame["view"]["to_act"] == [0, 1])
        other.send(type="hint")
        other.read("hint")
        north.sync()
        assert "review" not in {frame["type"] for frame in north.frames}
    finally:
        advice._reviewer().terminate()
        advice._reviewer.cache_clear()
