"""The pictures. `python -m tests.test_svg` redraws the one that the README shows."""

import itertools
import random
import re
from pathlib import Path
from xml.etree import ElementTree

import pytest
from hypothesis import given
from hypothesis import strategies as st

import hearts
from hearts import Card, CardSet, Phase, presets, rules, svg, testing
from tests.helpers import share_of_examples

README_PICTURE = Path(__file__).parent.parent / "docs" / "_static" / "table.svg"
SVG = "{http://www.w3.org/2000/svg}"
NAMES = ["North", "East", "South", "West"]
DECK = CardSet(map(Card.from_index, range(52)))
BY_NAME = {card.name: card for card in map(Card.from_index, range(108))}


def readme_picture():
    hands = ["4C JC 3D 9D KD 4S TS KS 2H 8H QH", "AC 9C 8D JD 2S 3S 6S 3H 7H KH", "QC TC 2D 7D QD 7S 8S 4H 9H AH"]
    hands.append("8C KC 4D 5D 6D TD AD 5H TH JH")
    state = hearts.new_position(
        presets.STANDARD,
        hands,
        leader=1,
        trick="5S 9S QS",
        taken=["", "2C 3C 5C 7C", "6C JS AS 6H", ""],
        scores=[18, 31, 9, 20],
        dealer=2,
        hand_number=4,
    )
    return svg.table(state.view(0), names=["South", "West", "North", "East"]) + "\n"


def play_until(ruleset, stop):
    state, rng = hearts.new_game(ruleset, seed=3), random.Random(1)
    while not stop(state):
        state = state.apply(rng.choice(state.legal_actions()))
    return state


def must_follow_clubs():
    return hearts.new_position(presets.STANDARD, ["9H", "KC 4D", "2D 3D", "AS QS"], leader=0, trick="5C")


def words_in(picture):
    return [text.text for text in ElementTree.fromstring(picture).iter(f"{SVG}text")]


def faces_in(picture):
    """Each card that is face up, with its tooltip's note, its paper's colour and its box."""
    found = {}
    for holder in ElementTree.fromstring(picture).iter():
        for face in holder.findall(f"{SVG}g[{SVG}title]"):
            name, _, note = face.findtext(f"{SVG}title").partition(": ")
            if name in BY_NAME:
                assert BY_NAME[name] not in found
                found[BY_NAME[name]] = note, face.find(f"{SVG}rect").get("fill"), box(holder, face)
    return found


def box(holder, owner):
    """The left, top, right and bottom of the rectangle in `owner`, as `holder` places it."""
    x, y, scale = (*map(float, re.findall(r"-?[\d.]+", holder.get("transform"))), 1)[:3]
    rect = owner.find(f"{SVG}rect")
    left, top, width, height = (float(rect.get(name, 0)) * scale for name in ("x", "y", "width", "height"))
    return x + left, y + top, x + left + width, y + top + height


def plates_in(picture):
    return [box(seat, seat) for seat in ElementTree.fromstring(picture).findall(f"{SVG}g[{SVG}title]")]


def dimmed_in(picture):
    ((_, white, _),) = faces_in(svg.card("2C")).values()
    return {card: note for card, (note, paper, _) in faces_in(picture).items() if paper != white}


def test_every_card_shows_its_rank_and_needs_no_font_for_its_suit():
    shapes = {}
    for card in DECK:
        picture = svg.card(card)
        assert words_in(picture) == [card.rank.symbol]
        assert set(faces_in(picture)) == {card}
        shapes[ElementTree.fromstring(picture).find(f".//{SVG}path").get("d")] = card.suit
    assert list(shapes.values()) == list(hearts.Suit)


def test_card_text_draws_the_same_as_cards():
    assert svg.card("queen of spades") == svg.card(Card.parse("QS"))
    assert svg.hand("QS 2C", legal="2C") == svg.hand(CardSet("2C QS"), legal=[Card.parse("2C")])


@pytest.mark.parametrize(("legal", "dimmed"), [(None, ""), ("", "KC 4D"), ("KC", "4D"), ("KC 4D AS", "")])
def test_a_hand_dims_what_is_not_legal(legal, dimmed):
    assert CardSet(dimmed_in(svg.hand("KC 4D", legal=legal))) == CardSet(dimmed)


@given(testing.card_sets())
def test_a_hand_of_any_size_shows_each_card_once(cards):
    assert set(faces_in(svg.hand(cards))) == cards


def test_a_long_hand_wraps():
    one_row, two_rows = (ElementTree.fromstring(svg.hand(list(DECK)[:count])) for count in (26, 52))
    assert two_rows.get("width") == one_row.get("width")
    assert float(two_rows.get("height")) == 2 * float(one_row.get("height"))


@share_of_examples(0.4)
@given(testing.states(extended=True), st.data())
def test_a_table_shows_the_hand_and_trick_and_dims_with_reasons(state, data):
    view = state.view(data.draw(st.sampled_from([*state.to_act, 0, None])))
    picture = svg.table(view)
    assert set(faces_in(picture)) == view.hand | view.trick.cards
    assert dimmed_in(picture) == {card: reason.message for card, reason in view.reasons().items()}
    assert len(plates_in(picture)) == state.ruleset.players


@pytest.mark.parametrize("players", range(2, 9))
def test_seats_and_their_cards_do_not_overlap(players):
    state = play_until(presets.for_players(players), lambda state: len(state.trick) == players - 1)
    for seat in range(min(3, players)):
        picture = svg.table(state.view(seat))
        faces = faces_in(picture)
        boxes = [*plates_in(picture), *(faces[card][2] for card in state.trick)]
        assert all(left > 0 and top > 0 and right < 760 and bottom < 492 for left, top, right, bottom in boxes)
        assert not any(overlap(*pair) for pair in itertools.combinations(boxes, 2))


def overlap(one, other):
    return one[2] > other[0] and other[2] > one[0] and one[3] > other[1] and other[3] > one[1]


@pytest.mark.parametrize("rounds", [1, 2])
@pytest.mark.parametrize("players", range(2, 12))
def test_a_full_trick_covers_no_other_seat_and_no_rank(players, rounds):
    house = presets.for_players(players).without(rules.Stock, rules.PassCycle).with_rules(rules.DoubleNines())
    state = play_until(house, lambda state: len(state.trick) == rounds * players - 1)
    # Turning the table only moves the seat that has yet to play, so three viewers cover every pair of places.
    for viewer in range(min(3, players)):
        picture = svg.table(state.view(viewer))
        faces = faces_in(picture)
        # A seat's backs rise above its plate, and its tags hang below.
        seats = [(left, top - 21, right, bottom + 13) for left, top, right, bottom in plates_in(picture)]
        plays = [(seat, faces[card][2]) for seat, card in zip(state.trick.seats, state.trick, strict=True)]
        width = float(ElementTree.fromstring(picture).get("width"))
        assert all(left > 0 and top > 0 and right < width for left, top, right, _ in seats)
        assert not any(overlap(*pair) for pair in itertools.combinations(seats, 2))
        assert not any(overlap(card, other) for _, card in plays for other in seats)
        for (seat, first), (later_seat, later) in itertools.combinations(plays, 2):
            if seat == later_seat:
                assert later[0] - first[0] > 0.4 * (first[2] - first[0])
            else:
                assert not overlap(first, later)
        assert [card for card in state.trick if "winning" in faces[card][0]] == [state.trick.winning_card]


EXCHANGE = presets.STANDARD.with_rules(rules.Kitty(4, exchange=True))


@pytest.mark.parametrize("ruleset", [*presets.ALL.values(), EXCHANGE], ids=[*presets.ALL, "exchange"])
def test_every_kind_of_moment_in_a_hand_is_drawn(ruleset):
    timeline = play_until(ruleset, lambda state: state.results).timeline()
    moments = {(each.phase, len(each.trick), bool(each.tricks), bool(each.carried)): each for each in timeline}
    for state in moments.values():
        view = state.view(0)
        assert set(faces_in(svg.table(view))) == view.hand | view.trick.cards
    for state in {each.phase: each for each in timeline}.values():
        assert set(faces_in(svg.table(state))) >= {*itertools.chain(*state.hands, state.trick, state.kitty)}


def test_a_state_shows_every_card_and_dims_only_for_the_seat_to_play():
    house = presets.STANDARD.with_rules(rules.Kitty(), rules.Stock(5))
    hands = ["9H", "KC 4D", "2D 3D", "AS QS"]
    state = hearts.new_position(house, hands, leader=0, trick="5C", kitty="2H 3H 4H 5H", stock="9S 2S 8S 3S")
    picture = svg.table(state)
    assert CardSet(faces_in(picture)) == CardSet(" ".join([*hands, "5C 2345H 2389S"]))
    assert [card for card in faces_in(picture) if card in state.stock] == list(state.stock)
    assert dimmed_in(picture) == {Card.parse("4D"): "You must follow clubs."}


@pytest.mark.parametrize("players", range(2, 12))
def test_open_hands_cover_no_other_seat_and_no_card_of_the_trick(players):
    state = play_until(presets.for_players(players), lambda state: len(state.trick) == players - 1)
    picture = svg.table(state)
    root, faces = ElementTree.fromstring(picture), faces_in(picture)
    boxes = [faces[card][2] for card in state.trick]
    for seat, hand in zip(root.findall(f"{SVG}g[{SVG}title]"), state.hands, strict=True):
        rows = [row for row in seat.findall(f"{SVG}g") if row.find(f"{SVG}g/{SVG}g/{SVG}title") is not None]
        assert sum(map(len, rows)) == len(hand)
        left, top, right, bottom = box(seat, seat)
        x, y = (left + right) / 2, (top + bottom) / 2
        corners = [[float(number) for number in re.findall(r"-?[\d.]+", row.get("transform"))[:2]] for row in rows]
        half = max(right - x, *(-across for across, _ in corners))
        boxes.append((x - half, y + corners[0][1], x + half, bottom + 13))
    assert all(left > 0 and top > 0 and right < float(root.get("width")) for left, top, right, _ in boxes)
    assert not any(overlap(*pair) for pair in itertools.combinations(boxes, 2))


def test_cancelled_cards_are_struck_out():
    hands = ["3C", "KC", "QC", "KC'", "2D", "3D"]
    state = hearts.new_position(presets.cancellation(6), [""] * 4 + hands[4:], leader=0, trick=hands[:4])
    picture = svg.table(state.view(None))
    assert dimmed_in(picture) == {Card.parse(hands[seat]): f"Played by Seat {seat}, and cannot win." for seat in (1, 3)}
    assert len(ElementTree.fromstring(picture).findall(f"{SVG}g/{SVG}path[@stroke]")) == 2


def test_only_the_taker_is_shown_what_it_picked_up_and_no_view_shows_what_it_buried():
    state = play_until(EXCHANGE, lambda state: state.phase is Phase.BURYING)
    (taker,) = state.to_act
    view = state.view(taker)
    marked = [card for card, (note, _, _) in faces_in(svg.table(view)).items() if "Picked up" in note]
    assert CardSet(marked) == view.picked_up
    assert f"Seat {taker} to bury 4 cards" in words_in(svg.table(state.view(None)))
    one, other = (state.apply(state.legal_actions()[index]) for index in (0, -1))
    assert svg.table(one.view(None)) == svg.table(other.view(None))
    assert "Buried: 4" in words_in(svg.table(one.view(None)))
    assert set(faces_in(svg.table(one))) >= one.history[-1].cards


def test_a_split_pass_is_put_in_words():
    state = hearts.new_game(presets.FLORIDA, seed=1)
    assert "mix or a split among the others" in words_in(svg.table(state.view(0)))
    called = state.apply(hearts.Choose(state.dealer, "2-0-1"))
    assert "Pass 2 left, 1 right" in words_in(svg.table(called.view(None)))


@pytest.mark.parametrize(("total", "is_reversed"), [(49, False), (50, True)])
def test_reversed_values_are_pointed_out(total, is_reversed):
    view = hearts.new_game(presets.HARTENJAGEN, seed=1, scores=[total, 0, 0, 0]).view(0)
    assert ("Card values are reversed" in words_in(svg.table(view))) == is_reversed


def test_exposed_cards_are_tagged_on_their_seat():
    hands, exposed = ["QS 2S", "AH 3S", "4S 5S", "6S 7S"], ["QS", "AH JD", "", ""]
    state = hearts.new_position(presets.TURBO, hands, leader=0, exposed=exposed, taken=["", "", "JD", ""])
    seats = ElementTree.fromstring(svg.table(state.view(None))).findall(f"{SVG}g[{SVG}title]")
    assert [[title.text for title in seat.iter(f"{SVG}title") if "Exposed" in title.text] for seat in seats] == [
        ["Exposed the queen of spades."],
        ["Exposed the jack of diamonds, since played.", "Exposed the ace of hearts."],
        [],
        [],
    ]


def test_a_secret_exposure_is_drawn_as_none_is():
    state = hearts.new_game(presets.GONG_ZHU, seed=1)
    seat = next(seat for seat in range(4) if state.legal_cards(seat))
    some, none = (state.apply(hearts.Expose(seat, cards)) for cards in (state.legal_cards(seat), ""))
    assert svg.table(some.view(None)) == svg.table(none.view(None))
    assert "Exposed the" in svg.table(some.view(seat))
    assert {"Expose cards, or none", "Play goes to the right"} <= set(words_in(svg.table(some.view(None))))


def test_tags_that_do_not_fit_are_counted():
    house = presets.STANDARD.without(rules.PassCycle).with_rules(rules.Exposing(DECK))
    state = hearts.new_game(house, seed=1)
    assert "+9" in words_in(svg.table(state.apply(hearts.Expose(0, state.hands[0])).view(1)))


def test_bids_and_the_named_suit_are_shown():
    state = hearts.new_game(presets.AUCTION, seed=1)
    assert "pass, 1, 2 \u2026 20" in words_in(svg.table(state.view(0)))
    for option in ("pass", "3", "pass", "pass", "spades"):
        state = state.apply(hearts.Choose(state.to_act[0], option))
    assert {"bid: pass", "bid: 3", "suit: spades", "spades named"} <= set(words_in(svg.table(state.view(0))))


def test_a_carried_trick_is_shown_with_its_points():
    hands = ["2C 3D", "2C' 4D", "QS 5D", "2H 6D", "3H 7D", "4H 8D", "5H 9D", "6H TD"]
    state = hearts.new_position(presets.CANCELLATION, hands, leader=0)
    for seat, hand in enumerate(hands):
        state = state.apply(hearts.Play(seat, hand.split()[0]))
    assert {"Carried: 8 cards, 18 points", "Nobody took the last trick"} <= set(words_in(svg.table(state.view(0))))


def test_uneven_hands_are_counted_and_a_dropout_is_marked():
    state = hearts.new_position(presets.DOMINO, ["2C 3C 4C", "", "5C", "6C 7C"], leader=0, stock="2H 3H")
    assert {"3 cards", "dropped out", "1 card", "Stock: 2"} <= set(words_in(svg.table(state.view(0))))


def test_a_hand_too_long_for_one_row_makes_the_table_taller():
    house = presets.for_players(2).without(rules.Stock).with_rules(rules.Decks(2), rules.Jokers(4))
    picture = svg.table(hearts.new_game(house, seed=1).view(0))
    rows = ElementTree.fromstring(picture).findall(f"{SVG}g")[-3:]
    assert [len(row) for row in rows] == [18, 18, 18]
    assert ElementTree.fromstring(picture).get("height") == str(492 + 3 * 112)


def test_twenty_six_cards_fit_the_table():
    view = hearts.new_game(presets.for_players(2).without(rules.Stock), seed=1).view(0)
    boxes = [box for _, _, box in faces_in(svg.table(view)).values()]
    assert len(boxes) == 26
    assert boxes[-1][2] - boxes[0][0] < 760


@pytest.mark.parametrize(("viewer", "bottom"), [(2, 2), (None, 0)])
def test_the_viewer_sits_at_the_bottom_with_the_next_seat_on_the_left(viewer, bottom):
    plates = plates_in(svg.table(must_follow_clubs().view(viewer)))
    assert max(plates, key=lambda plate: plate[1]) == plates[bottom]
    assert min(plates, key=lambda plate: plate[0]) == plates[bottom + 1]


def test_each_phase_says_what_the_table_waits_for():
    def words(state):
        return words_in(svg.table(state.view(None), names=NAMES))

    choosing = hearts.new_game(presets.STANDARD.with_rules(rules.PassCycle(["dealers_choice"])), dealer=1)
    assert {"East to choose", "left, right, across or hold"} <= set(words(choosing))
    passing = hearts.new_game(presets.STANDARD.with_rules(rules.Kitty()))
    assert {"Pass 3 cards: left", "Kitty: 4"} <= set(words(passing))
    ending = hearts.new_position(presets.STANDARD, ["AS", "QS", "2H", "3D"], leader=0, scores=[90, 5, 9, 9])
    assert {"North to lead", "not broken"} <= set(words(ending))
    scored = play_until(presets.STANDARD, lambda state: state.phase is Phase.HAND_OVER)
    assert "The hand is over" in words(scored)
    while not ending.is_over:
        ending = ending.apply(ending.legal_actions()[0])
    assert {"The match is over", "East wins", "14 points \u00b7 total 104"} <= set(words(ending))


def test_hearts_are_not_called_broken_where_they_are_never_held_back():
    def words(ruleset):
        state = hearts.new_position(ruleset, ["AS", "QS", "2H", "3D"], leader=0, hearts_broken=True)
        return words_in(svg.table(state.view(0)))

    assert "broken" in words(presets.STANDARD)
    assert "broken" not in words(presets.OLD_STYLE)


@share_of_examples(0.5)
@given(st.text(st.characters(exclude_categories=()) | st.sampled_from("<>&\"'\x00\x1b\ud800\uffff")))
def test_no_name_changes_the_markup(name):
    def tags(names):
        picture = svg.table(must_follow_clubs().view(1), names=names)
        assert picture.isascii()
        return [(each.tag, list(each.attrib)) for each in ElementTree.fromstring(picture).iter()]

    assert tags([name] * 4) == tags(NAMES)


def test_markup_in_a_name_stays_text():
    assert {"<b>&amp;", "Zo\u00eb \ufffd"} <= set(
        words_in(svg.table(must_follow_clubs().view(1), names=["<b>&amp;", "Zo\u00eb \x00", "", ""]))
    )


def test_a_long_name_is_shortened_and_kept_whole_in_its_tooltip():
    picture = svg.table(must_follow_clubs().view(1), names=["W" * 200, *NAMES[1:]])
    assert "W" * 7 + "\u2026" in words_in(picture)
    assert f"<title>{'W' * 200}: 1 card, " in picture


def test_pictures_share_nothing_with_the_page_around_them():
    for picture in (svg.card("QS"), svg.hand("QS 2C", legal="2C"), svg.table(must_follow_clubs().view(1))):
        for each in ElementTree.fromstring(picture).iter():
            assert each.tag.removeprefix(SVG) in ("svg", "g", "title", "rect", "circle", "path", "text")
            assert not {"id", "class", "style"} & set(each.attrib)


def test_copies_and_jokers_have_faces_of_their_own():
    titles = [title.text for title in ElementTree.fromstring(svg.hand("X2 QS' KS QS")).iter(f"{SVG}title")]
    assert titles == ["queen of spades", "second queen of spades", "king of spades", "second joker"]
    assert ("<circle" in svg.card("QS"), "<circle" in svg.card("QS'")) == (False, True)
    assert "".join(each.text for each in ElementTree.fromstring(svg.card("X1")).iter(f"{SVG}text")) == "JOKER"


def test_a_seat_may_be_called_you():
    over = play_until(presets.STANDARD.with_rules(rules.FixedHands(1)), lambda state: state.is_over)
    picture = svg.table(over.view(0), names=["You"] * 4)
    assert "as You see it" in picture
    assert "You win<" in picture


def test_values_draw_themselves_in_a_notebook():
    view = must_follow_clubs().view(1)
    assert Card.parse("QS")._repr_svg_() == svg.card("QS")
    assert view.hand._repr_svg_() == svg.hand("KC 4D")
    assert view._repr_svg_() == svg.table(view)


@pytest.mark.parametrize(
    ("draw", "error", "message"),
    [
        (lambda state: svg.card(49), TypeError, "card must be"),
        (lambda state: svg.card("QX"), hearts.ParseError, "'QX' is not a card"),
        (lambda state: svg.hand(None), TypeError, "cards must be"),
        (lambda state: svg.hand("QS", legal=True), TypeError, "legal must be"),
        (lambda state: svg.table(state.hands), TypeError, "view must be a View or a State, not tuple"),
        (lambda state: svg.table(state.view(0), names="NESW"), TypeError, "names must be"),
        (lambda state: svg.table(state.view(0), names=range(4)), TypeError, "each of names must be"),
        (lambda state: svg.table(state.view(0), names=NAMES[:3]), hearts.HeartsError, "4 seats, not 3"),
    ],
)
def test_a_bad_argument_is_named(draw, error, message):
    with pytest.raises(error, match=message):
        draw(must_follow_clubs())


def test_the_readme_picture_is_current():
    assert README_PICTURE.read_text() == readme_picture(), "Redraw it with: python -m tests.test_svg"


if __name__ == "__main__":
    README_PICTURE.write_text(readme_picture())
