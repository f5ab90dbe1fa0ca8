"""A duel is fair to both bots, and its lead and error are those of the hands played."""

import collections
import statistics

import pytest

from hearts import HeartsError, Phase, Play, bots, presets
from hearts.bots import duel


def lowest(view, rng):
    return view.legal_actions()[0]


def at_random(view, rng):
    return rng.choice(view.legal_actions())


def openings(ruleset, deals):
    """The view that each bot had of each hand, at a seat's first action."""
    seen = collections.defaultdict(dict)

    def spy(name):
        def bot(view, rng):
            seen[name].setdefault(rng, view)
            return lowest(view, rng)

        return bot

    duel(spy("first"), spy("second"), ruleset, deals=deals, seed=1)
    return list(seen["first"].values()), list(seen["second"].values())


@pytest.mark.parametrize("ruleset", [presets.STANDARD, presets.BLACK_MARIA])
def test_each_bot_holds_every_hand_of_every_deal_once(ruleset):
    first, second = (sorted((view.seat, view.hand.mask) for view in views) for views in openings(ruleset, 3))
    assert first == second
    assert len(set(first)) == 3 * ruleset.players


def test_partners_are_played_by_one_bot():
    first, _ = openings(presets.PARTNERSHIP, 2)
    assert [view.seat for view in first[:4]] == [0, 2, 1, 3]


def test_each_pass_comes_in_turn_and_a_match_that_ends_starts_again():
    assert [view.hand_number for view in openings(presets.TURBO, 6)[0][::4]] == [1, 2, 3, 4, 1, 2]


def test_a_bot_is_level_with_itself_even_if_it_plays_at_random():
    result = duel(at_random, at_random, presets.STANDARD, deals=3, seed=1)
    assert (result.lead, result.error) == (0, 0)


def test_the_better_bot_leads_and_swapping_the_bots_turns_the_lead_round():
    result = duel(bots.regular, at_random, presets.OLD_STYLE, deals=12, seed=2)
    swapped = duel(at_random, bots.regular, presets.OLD_STYLE, deals=12, seed=2)
    assert result.lead > 2 * result.error > 0
    assert (swapped.lead, swapped.error) == (-result.lead, result.error)
    assert duel(bots.regular, at_random, presets.OLD_STYLE, deals=12, seed=3) != result


def test_the_lead_is_in_points_for_a_seat_and_a_hand():
    taken, last_trick = [], []

    def noting(bot, sign):
        def play(view, rng):
            action = bot(view, rng)
            if len(view.hand) == 1 and view.phase is Phase.PLAYING:
                last_trick.append((view.seat, sign, action.card))
                if len(last_trick) == 3:
                    cards = [card for _, _, card in last_trick]
                    best = max((card for card in cards if card.suit is cards[0].suit), key=lambda card: card.rank)
                    points = view.ruleset.table.points(cards)
                    taken.append(sum(s * (view.points_taken[seat] + points * (c == best)) for seat, s, c in last_trick))
                    last_trick.clear()
            return action

        return play

    result = duel(noting(lowest, -1), noting(at_random, 1), presets.BLACK_MARIA, deals=4, seed=1)
    leads = [(one + other) / 3 for one, other in zip(taken[::2], taken[1::2], strict=True)]
    assert (result.lead, result.error) == pytest.approx((statistics.mean(leads), statistics.stdev(leads) / 2))


@pytest.mark.parametrize(
    ("second", "deals", "error", "message"),
    [
        (lowest, 1, HeartsError, "deals must be at least 2"),
        ("expert", 2, TypeError, "second must be a bot, not str"),
        (lambda view, rng: None, 2, TypeError, "what the second bot returns must be an action, not NoneType"),
        (lambda view, rng: Play(view.seat, "QS"), 2, HeartsError, "The second bot, in seat 1, returned an illegal"),
    ],
)
def test_bad_input_is_explained(second, deals, error, message):
    with pytest.raises(error, match=message):
        duel(lowest, second, presets.STANDARD, deals=deals, seed=1)
