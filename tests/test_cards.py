"""Cards, card sets and card text."""

import copy
import operator
import pickle
import unicodedata

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from hearts import ByCard, Card, CardSet, HeartsError, ParseError, Pass, Rank, Suit, codec, testing

QUEEN, TEN, TWO = Card(Rank.QUEEN, Suit.SPADES), Card(Rank.TEN, Suit.HEARTS), Card(Rank.TWO, Suit.CLUBS)


@pytest.mark.parametrize(
    "text",
    [
        "QS",
        "qs",
        "Qs",
        "SQ",
        "Q♠",
        "♠Q",
        "Q♤",
        "Q♠\ufe0f",
        "♠\ufe0fQ",
        " QS ",
        "queen of spades",
        "The Queen of Spades",
        "queen_of_spades",
        "QUEEN-OF-SPADES",
        "[Q♠]",
        "\U0001f0ad",
        "\U0001f0ad\ufe0f",
        *["qs.", "QS...", "Queen of Spades!", "queen spades", "the queen spades.", "spades queen", "Q ♠\ufe0f", "s q"],
        *["'QS'", '"QS"', "(QS)", "\u2018QS\u2019", "«QS»", "'queen of spades'."],
    ],
)
def test_the_queen_of_spades(text):
    assert Card.parse(text) is QUEEN


@pytest.mark.parametrize(
    "text",
    [
        "TH",
        "10H",
        "10h",
        "H10",
        "HT",
        "10♥",
        "10❤\ufe0f",
        "10 of hearts",
        "ten of ♥",
        "0H",
        "H0",
        "10 h",
        "10-H",
        "♥ 10",
    ],
)
def test_the_ten_of_hearts(text):
    assert Card.parse(text) is TEN


@pytest.mark.parametrize(
    "text",
    [
        *["QS 2C", "QS,2C", "QS, 2C", "QS; 2C", "QS2C", "SQC2", "QS\t2C", "QS\r\n2C\r\n", "QS\u00a02C", "QS,2C,"],
        *["\ufeffQS 2C", "QS\u202f2C\u200b", "queen of spades, two of clubs", "2C queen\u00a0of\u00a0spades"],
        *["[Q♠],[2♣]", "[Q♠][2♣]", "[QS, 2C]", "\U0001f0ad\U0001f0d2", "QS\U0001f0d2", "queen_of_spades 2_of_clubs"],
        *[
            "queen of spades and two of clubs",
            "qs AND 2c",
            "qs, and 2c.",
            "QS & 2C",
            "QS + 2C",
            "QS. 2C.",
            "QS\uff0c2C",
        ],
        *["['QS','2C']", '["QS", "2C"]', "('QS', '2C')", "{'QS', '2C'}", "'QS 2C'", "q s 2 clubs", "S Q C 2"],
    ],
)
def test_two_cards(text):
    assert CardSet.parse(text) == {QUEEN, TWO}


@pytest.mark.parametrize(
    "text", ["AQJ9S TH A8D", "♠AQJ9 ♥10 ♦A8", "AQJ9STHA8D", "S AQJ9 H T D A8", "AQJ9 of spades, 10 h, A8 ♦"]
)
def test_ranks_grouped_by_suit(text):
    assert str(CardSet.parse(text)) == "8D AD TH 9S JS QS AS"


@pytest.mark.parametrize(
    "text",
    [
        *["♠AQ4 ♥ ♦T9 ♣2", "SAQ4HDT9C2", "♣2 ♦109 ♠AQ4 ♥", "H SAQ4 DT9 C2", "♠ A Q 4\n♥\n♦ 10 9\n♣ 2"],
        *(f"♠AQ4 ♥{dash} ♦T9 ♣2" for dash in ["-", "--", " ---", "\u2013", " \u2014", "\u2212"]),
        *["SAQ4H-DT9C2", "S: AQ4, H: -, D: T9, C: 2"],
        *["S AQ4\nH none\nD T9\nC 2", "Spades: A Q 4\r\nHearts: void\r\nDiamonds: 10 9\r\nClubs: 2."],
    ],
)
def test_a_hand_that_lists_all_four_suits_may_have_a_void(text):
    assert str(CardSet.parse(text)) == "2C 9D TD 4S QS AS"


@pytest.mark.parametrize("text", ["♥", "♠AQ4 ♥ ♦T9", "♠AQ4 ♥ ♥ ♦T9 ♣2", "AQ4♠ ♥ T9♦ 2♣", "SA 2H D C4", "SA H-2 D3 C4"])
def test_a_bare_suit_is_no_void_anywhere_else(text):
    with pytest.raises(ParseError, match="is not a card"):
        CardSet.parse(text)


def test_a_hand_as_openspiel_writes_it():
    assert str(CardSet.parse("S KT632\nH QJ97\nD QT92\nC none")) == "2D 9D TD QD 7H 9H JH QH 2S 3S 6S TS KS"


@pytest.mark.parametrize(
    "text", ["♠ A Q ♥", "♠A Q ♥", "A K spades", "a heart", "QS or 2C", "QS-AS", "Q, S", "2.C", "QS?"]
)
def test_text_that_could_mean_something_else_is_refused(text):
    with pytest.raises(ParseError, match="is not a card"):
        CardSet.parse(text)


@pytest.mark.parametrize(
    ("text", "code", "params"),
    [
        ("2C QX", "not_a_card", {"text": "QX"}),
        ("jacks", "rank_or_suit", {"text": "jacks"}),
        ("\U0001f0ac", "knight", {"text": "\U0001f0ac"}),
        ("AQJ9.T.A8.", "dotted_hand", {"text": "AQJ9.T.A8."}),
        ("QS qs", "card_repeated", {"text": "qs", "card": "QS"}),
        ("QS 2C", "not_one_card", {"text": "QS 2C", "count": 2}),
        pytest.param(" " * 5000, "too_long", {"limit": 4096, "length": 5000}, id="too long"),
    ],
)
def test_an_error_has_a_code_and_params_which_survive_pickling(text, code, params):
    with pytest.raises(ParseError) as raised:
        Card.parse(text)
    copied = pickle.loads(pickle.dumps(raised.value))
    assert (copied.code, copied.params, str(copied)) == (code, params, str(raised.value))


def test_an_error_made_from_a_message_alone_is_unreadable():
    assert (ParseError("No.").code, ParseError("No.").params, ParseError("No.").args) == ("unreadable", {}, ("No.",))


def test_each_piece_keeps_its_own_order():
    assert str(CardSet.parse("SA 2H D3 C4")) == "4C 3D 2H AS"


@pytest.mark.parametrize("word", [each.name for each in (*Rank, *Suit)] + ["DEUCE", "CLUB", "HEART", "SIXE"])
def test_no_word_for_a_rank_or_suit_is_a_run_of_cards(word):
    for text in (word, word.lower(), f"{word}S", f"{word.title()}s", f"QS, {word.lower()}s"):
        with pytest.raises(ParseError, match="is not a card"):
            CardSet.parse(text)


def test_the_unicode_playing_cards():
    for card in map(Card.from_index, range(52)):
        assert Card.parse(unicodedata.lookup(f"PLAYING CARD {card.rank.name} OF {card.suit.name}")) is card
    with pytest.raises(ParseError, match="is a knight"):
        Card.parse("\N{PLAYING CARD KNIGHT OF SPADES}")
    for other in ("\N{PLAYING CARD BACK}", "\N{PLAYING CARD TRUMP-1}"):
        with pytest.raises(ParseError, match="is not a card"):
            Card.parse(other)


def test_a_mapping_from_cards_takes_text():
    values = ByCard({QUEEN: 13})
    assert (values["QS"], values.get("Q♠"), values.get(QUEEN), values.get("2C"), values.get(TWO, 0)) == (
        13,
        13,
        13,
        None,
        0,
    )
    assert ("QS" in values, "2C" in values, 49 in values) == (True, False, False)
    assert values == {QUEEN: 13} == pickle.loads(pickle.dumps(values))
    with pytest.raises(ParseError):
        values.get("QX")


@pytest.mark.parametrize("text", ["", " ", "\ufeff\n", ","])
def test_empty_text_is_no_cards(text):
    assert CardSet.parse(text) == frozenset()


@pytest.mark.parametrize(
    "piece",
    ["1H", "QX", "Q", "11H", "S", "QSH2", "Qß", "Q\u017f", "lady of spades", "2c", "4D4D", "20S", "00S", "100S"],
)
def test_an_error_quotes_the_piece_at_fault(piece):
    with pytest.raises(ParseError) as raised:
        CardSet.parse(f"2C {piece} 3D")
    assert str(raised.value).startswith(repr(piece))


@pytest.mark.parametrize("text", ["AQJ9.T.A8.", "N:AQJ9.T.A8.2", "...AK"])
def test_a_dotted_hand_is_refused_with_the_reason(text):
    with pytest.raises(ParseError, match="programs disagree on its suit order"):
        CardSet.parse(text)


def test_card_text_has_a_limit():
    assert CardSet.parse("QS".ljust(4096)) == {QUEEN}
    with pytest.raises(ParseError, match="4096"):
        CardSet.parse("QS".ljust(4097))


@pytest.mark.parametrize("text", ["", "QS 2C"])
def test_one_card_is_exactly_one(text):
    with pytest.raises(ParseError, match="Expected one card"):
        Card.parse(text)


@given(st.text() | st.text("23456789TJQKA10CDHSqs♠♥ of,.;_-[]:X'\u2032\ufe0f\U0001f0ad"))
def test_any_text_gives_cards_or_a_parse_error(text):
    try:
        cards = CardSet.parse(text)
    except ParseError:
        return
    assert CardSet.parse(str(cards)) == cards


def test_every_card():
    cards = [Card.from_index(np.int64(index)) for index in range(52)]
    assert [(card.suit, card.rank) for card in cards] == [(suit, rank) for suit in Suit for rank in Rank]
    assert sorted(cards[26:] + cards[:26]) == cards
    for index, card in enumerate(cards):
        assert card
        assert card.index == index
        assert card != index
        assert card is Card.parse(str(card)) is Card.parse(card.name) is eval(repr(card))
        assert card is Card.parse(card.rank.symbol + card.suit.symbol)
        assert card is pickle.loads(pickle.dumps(card)) is copy.deepcopy(card)


@given(testing.card_sets(), testing.card_sets(max_size=5))
def test_a_card_set_behaves_like_a_frozenset(one, other):
    plain, plain_other = frozenset(one), frozenset(other)
    assert one == plain == one == pickle.loads(pickle.dumps(one)) == CardSet.from_mask(one.mask) == eval(repr(one))
    assert hash(one) == hash(plain)
    assert list(one) == sorted(plain)
    assert one.isdisjoint(other) == plain.isdisjoint(plain_other)
    for name in ("and_", "or_", "xor", "sub", "le", "lt", "ge", "gt"):
        apply = getattr(operator, name)
        expected = apply(plain, plain_other)
        assert apply(one, other) == apply(one, plain_other) == apply(plain, other) == apply(one, str(other)) == expected
        assert apply(one, set(map(str, other))) == expected


@pytest.mark.parametrize(
    "text",
    ["QS'", "qs\u2032", "Q♠\ufe0f\u2019", "SQ'", "queen of spades'", "the second queen of spades", "\U0001f0ad'"],
)
def test_the_second_queen_of_spades(text):
    card = Card.parse(text)
    assert (card.index, str(card), card.name) == (101, "QS'", "second queen of spades")
    assert (card.face, card.rank, card.suit, card.is_joker) == (QUEEN, Rank.QUEEN, Suit.SPADES, False)


@pytest.mark.parametrize(
    ("text", "cards"),
    [
        ("QS'QS10H'X1", "QS TH' QS' X1"),
        ("x2♠AQ'Q", "QS AS QS' X2"),
        ("X110H", "TH X1"),
        ("""["QS'", '2C', 'TH'']""", "2C TH' QS'"),
        ("second queen spades, 2 c'", "2C' QS'"),
        ("♠QQ' ♥ ♦10' ♣2 X4", "2C QS TD' QS' X4"),
        ("Joker, the third joker, red_joker", "X1 X2 X3"),
        ("\N{PLAYING CARD BLACK JOKER}\N{PLAYING CARD RED JOKER}\N{PLAYING CARD WHITE JOKER}", "X1 X2 X3"),
    ],
)
def test_copies_and_jokers_among_other_cards(text, cards):
    assert str(CardSet.parse(text)) == cards


@pytest.mark.parametrize(
    "text",
    ["AQS'", "Q'S", "QS''", "'QS", "X", "X0", "X5", "X10", "X1'", "jokers", "jack's", "second QS", "\U0001f0cf'"],
)
def test_a_stray_prime_or_an_unknown_joker_is_refused(text):
    with pytest.raises(ParseError, match="is not a card"):
        CardSet.parse(text)


def test_every_copy_and_joker():
    cards = [Card.from_index(index) for index in range(108)]
    assert [card.face for card in cards] == cards[:52] * 2 + cards[104:]
    assert [str(card) for card in cards if card.is_joker] == ["X1", "X2", "X3", "X4"]
    for card in cards:
        assert card is Card.parse(str(card)) is Card.parse(card.name) is eval(repr(card)) is copy.deepcopy(card)
    everything = CardSet(cards)
    assert (
        CardSet.from_mask(2**108 - 1) == everything == eval(repr(everything)) == pickle.loads(pickle.dumps(everything))
    )
    assert [(len(everything.of_suit(suit)), len(suit.cards)) for suit in Suit] == [(26, 13)] * 4
    assert codec.loads(codec.dumps(Pass(0, everything)), Pass).cards == everything
    assert codec.schema(Pass)["$defs"]["Card"]["enum"] == list(map(str, cards))


@pytest.mark.parametrize("name", ["rank", "suit"])
def test_a_joker_has_no_rank_or_suit(name):
    with pytest.raises(AttributeError, match=f"X1 is a joker, which has no {name}"):
        getattr(Card.parse("X1"), name)


@pytest.mark.parametrize(
    "hand", ["2C' 3C 3C' AC 2D 2S 2H X1 X4", "2C 2H 2S", "2D 2C 2H", "2D 2S 2H", "2C 2D 2S", "2S 2H", "2D 2H", "X2", ""]
)
def test_a_hand_is_arranged_with_alternating_colours_and_copies_together(hand):
    assert " ".join(map(str, CardSet(hand).arranged())) == hand


@pytest.mark.parametrize(
    ("typed", "found"),
    [("QS", "QS'"), ("2C'", "2C"), ("TH", "TH"), ("TH'", "TH'"), ("joker", "X2"), ("X3", "X3"), ("KS", "None")],
)
def test_someone_who_types_a_card_gets_the_copy_that_they_hold(typed, found):
    assert str(CardSet("2C TH TH' QS' X2 X3").find(typed)) == found


@given(testing.card_sets(min_size=30))
def test_the_strategies_draw_from_one_deck(cards):
    assert cards.mask < 2**52


def test_cards_and_sets_can_be_padded():
    assert f"{QUEEN:>3}|{CardSet('QS 2C'):<6}|" == " QS|2C QS |"


def test_cards_and_sets_cannot_be_changed():
    with pytest.raises(AttributeError):
        QUEEN.index = 0
    with pytest.raises(AttributeError):
        CardSet("QS").mask = 0


@pytest.mark.parametrize(
    ("call", "argument", "error", "name"),
    [
        (Card.parse, 49, TypeError, "card"),
        (Card.from_index, True, TypeError, "index"),
        (Card.from_index, -1, HeartsError, "index"),
        (Card.from_index, 108, HeartsError, "index"),
        (CardSet.parse, b"QS", TypeError, "text"),
        (CardSet, 5, TypeError, "cards"),
        (CardSet, [5], TypeError, "each card"),
        (CardSet.from_mask, 2**108, HeartsError, "mask"),
    ],
)
def test_a_bad_argument_is_named(call, argument, error, name):
    with pytest.raises(error, match=f"^{name}"):
        call(argument)
