"""What a narrator asks of a player, and how it says tricks, sets of cards, splits and seats."""

import re

import pytest

from hearts import (
    Bury,
    Card,
    CardSet,
    Choose,
    Claim,
    Decline,
    Expose,
    Pass,
    Play,
    RuleEvent,
    Scatter,
    events,
    presets,
    rules,
)
from hearts.analysis import Verdict
from hearts.messages import Narrator
from tests.helpers import game, house, play, position
from tests.messages.tables import DEALT, NAMES, TABLES, state_at

ENGLISH = Narrator(NAMES)


@pytest.mark.parametrize(
    ("table", "prompt", "to_the_others"),
    [
        ("play", "Lead a card.", "Waiting for Ana to play."),
        ("pass", "Pass 3 cards to Inés. Or decline to pass.", "Waiting for Ana, Inés, Jack and Bo Peep to pass."),
        ("mix", "Put 3 cards into the mix.", None),
        ("scatter", "Pass 1 card to each of Inés, Jack and Bo Peep, in that order.", None),
        ("split", "Pass 2 cards to Inés and 1 card to Bo Peep, in that order.", None),
        (
            "call",
            "You are the dealer. Choose this hand's pass. Choose 'mix' or how many of the 3 cards go left, across and "
            "right (such as '2 cards to the left and 1 card across').",
            "Waiting for Ana to choose.",
        ),
        (
            "bid",
            "Bid points for the right to name the penalty suit, or pass. Choose 'pass' or a number from 1 to 20.",
            None,
        ),
        ("partner", "Which? Choose 'Inés', 'Jack', 'Bo Peep' or 'alone'.", None),
        (
            "bury",
            "You picked up the kitty: the king of diamonds, the ace of diamonds, the ace of hearts and the queen of "
            "spades. Bury 4 cards, which will count among those that you took.",
            "Waiting for Ana to bury cards in place of the kitty.",
        ),
        ("scored", "The hand is over. Start the next hand when you are ready.", "The hand is over."),
    ],
)
def test_a_prompt_says_what_to_do_or_whom_the_table_waits_for(table, prompt, to_the_others):
    assert ENGLISH.prompt(state_at(table).view(0)) == prompt
    if to_the_others:
        assert ENGLISH.prompt(state_at(table).view(None)) == to_the_others


@pytest.mark.parametrize("table", sorted(TABLES.keys() - {"partner"}))
def test_every_prompt_is_translated(table):
    for seat in (0, 1, None):
        assert not re.search(r"[a-z{}]|\s", Narrator(language="zh_CN").prompt(state_at(table).view(seat)))


def test_a_prompt_says_what_exposing_does_and_that_it_stops_a_keeper_hands_pass():
    keeper = game(presets.TURBO, DEALT, hand_number=4)
    doubles = presets.TURBO.get(rules.Exposing).exposing_help(presets.TURBO.table)
    assert "doubles" in doubles
    assert ENGLISH.prompt(keeper.view(0)) == (
        f"Expose the jack of diamonds, the ace of hearts or the queen of spades, or nothing. {doubles} "
        "If anyone exposes a card, nobody passes in this hand."
    )
    assert "nobody passes" not in ENGLISH.prompt(state_at("expose").view(0))
    for seat in range(4):
        keeper = keeper.apply(Expose(seat, ""))
    assert ENGLISH.prompt(keeper.view(0)) == "Put 3 cards into the mix."


def test_a_prompt_says_that_a_trick_goes_round_again():
    state = play(position(house(rules.DoubleNines()), "2C 6C", "9C 7C", "3C 8C", "4C TC"), "2C 9C 3C")
    assert ENGLISH.prompt(state.view(3)) == "Play a card."
    state = play(state, "4C")
    assert ENGLISH.prompt(state.view(0)) == "The trick goes round again. Play another card to it."
    assert ENGLISH.prompt(state.view(1)) == "The trick goes round again. Waiting for Ana to play."


def test_a_prompt_offers_a_claim_that_is_proved_and_says_when_the_match_is_over():
    state = position(house(rules.Claims(), rules.FixedHands(1)), "AC KC", "2C 3C", "4C 5C", "6C 7C")
    assert ENGLISH.prompt(state.view(0)) == "Lead a card. Or claim the remaining tricks."
    assert ENGLISH.prompt(state.apply(state.legal_actions()[-1]).view(0)) == "The match is over."


def test_a_set_of_cards_is_a_list():
    assert [ENGLISH.say(CardSet(cards)) for cards in ("", "QS", "QS 2C QS'")] == [
        "no cards",
        "the queen of spades",
        "the 2 of clubs, the queen of spades and the second queen of spades",
    ]


def test_a_trick_says_who_played_what_and_which_cards_are_cancelled():
    ruleset = house(rules.Decks(2), rules.Cancellation())
    state = play(position(ruleset, "3C 2D", "KC' 3D", "KC 4D", "8C 5D"), "3C KC' KC")
    assert Narrator(NAMES, you=0).say(state.trick) == (
        "You played the 3 of clubs. Inés played the king of clubs. Jack played the second king of clubs. "
        "The king of clubs and the second king of clubs are cancelled. You are winning the trick."
    )
    assert ENGLISH.say(play(state, "8C").tricks[0]).endswith("cancelled. Bo Peep took the trick.")


def test_an_event_says_second_only_beside_the_first():
    assert ENGLISH.say(events.CardPlayed(0, Card.parse("KC'"))) == "Ana played the king of clubs."
    assert ENGLISH.say(events.CardDrawn(0, Card.parse("X3"))) == "Ana drew the joker."
    assert ENGLISH.say(events.SeatPassed(0, CardSet("2C' QS QS'"))) == (
        "Ana passed the queen of spades, the 2 of clubs and the second queen of spades."
    )


@pytest.mark.parametrize(
    ("params", "text", "said"),
    [
        ({"card": "9C'"}, "Again, for {card}.", "Again, for the 9 of clubs."),
        ({"card": "9C"}, "{card} is out. {card} is out.", "The 9 of clubs is out. The 9 of clubs is out."),
        ({"cards": "2C QS"}, "The {cards} went.", "The 2 of clubs and the queen of spades went."),
        ({"card": "a red one", "note": "AS"}, "{card}: {note}", "a red one: AS"),
    ],
)
def test_an_announcement_names_its_cards(params, text, said):
    assert ENGLISH.say(RuleEvent("x", params, text)) == said


def test_an_announcement_about_the_reader_is_in_the_second_person():
    (won,) = (event for event in state_at("suit").events if isinstance(event, RuleEvent))
    assert Narrator(NAMES, you=0, language="es").say(won) == "Ganaste la subasta por 3."


def test_a_split_and_a_seat_are_said_in_words():
    made = events.ChoiceMade(0, "pass", "1-0-2")
    assert ENGLISH.say(made) == 'Ana chose "1 card to the left and 2 cards to the right".'
    assert ENGLISH.say(Choose(0, "seat 1")) == 'Ana chooses "Inés".'
    assert [Narrator(language=language).option("seat 1") for language in ("en", "es")] == ["seat 1", "Asiento 1"]
    assert ENGLISH.option("seat 9") == "seat 9"


def test_a_refusal_names_the_cards_not_held_and_the_shares_of_a_split():
    assert str(state_at("pass").why_not(Pass(0, "2C 4D AS"))) == "You do not hold the 4 of diamonds."
    assert (
        str(state_at("pass").why_not(Pass(0, "QC 4D AS"))) == "You do not hold the queen of clubs or the 4 of diamonds."
    )
    refusal = state_at("split").why_not(Scatter(0, {1: "2C", 3: "QS AS"}))
    assert ENGLISH.say(refusal) == "You must pass 2 cards to Inés and 1 card to Bo Peep."


def test_a_verdict_gives_the_grade_and_for_a_slip_the_better_move():
    queen, two = Play(0, "QS"), Play(0, "2S")
    assert ENGLISH.say(Verdict(0, two, two, 0.0, 0.0, "best")) == "Ana plays the 2 of spades. That is the best move."
    assert ENGLISH.say(Verdict(0, two, queen, 0.1, 0.2, "good")) == "Ana plays the 2 of spades. That is a good move."
    assert Narrator(you=0).say(Verdict(0, queen, two, 12.96, 0.5, "blunder")) == (
        "You play the queen of spades. That is a blunder. It costs about 13.0 points more than playing the 2 of spades."
    )


@pytest.mark.parametrize("grade", ["best", "good", "inaccuracy", "mistake", "blunder"])
def test_every_verdict_is_translated(grade):
    moves = [Play(0, "QS"), Pass(0, "QS"), Scatter(0, {1: "QS", 2: "2C"}), Bury(0, "QS"), Choose(0, "add")]
    for move in [*moves, Expose(0, "QS"), Expose(0, ""), Decline(0), Claim(0)]:
        assert not re.search("[a-z{}]", Narrator(language="zh_CN").say(Verdict(0, move, move, 2.5, 0.1, grade)))
