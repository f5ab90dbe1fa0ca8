"""A strategy for rulesets."""

from __future__ import annotations

from collections.abc import Iterator
from typing import SupportsIndex

from hypothesis import strategies as st

from hearts import rules
from hearts._base.arguments import instance, integer
from hearts._model.cards import DECK, Card, CardSet
from hearts._rulesets.ruleset import Ruleset
from hearts.protocols import Rule
from hearts.testing import _extended, _family
from hearts.testing._draws import some_cards

_OPENINGS = st.builds(rules.LowestClubLeads, st.booleans()) | st.just(rules.DealersLeftLeads())
_TARGETS = st.sampled_from([50, 26, 13, 100])
_PLAY_TO = st.builds(rules.PlayTo, _TARGETS, st.booleans(), st.sampled_from(["share", "play_on"]))
_ENDINGS = _PLAY_TO | st.builds(rules.FixedHands, st.integers(1, 4))


def rulesets(
    *, players: SupportsIndex | None = None, family: bool = False, extended: bool = False
) -> st.SearchStrategy[Ruleset]:
    """Valid rulesets, drawn from the built-in modules and options. Matches under them are short.

    By default they use one deck, one card from each seat in a trick, and no action before the play but the pass.
    With both `family` and `extended`, every module and option is drawn, in any mix that makes a game.

    :param players: The size of the table. By default, any from 2 to 8, or to 11 with `family`.
    :param family: Also draw the modules and options of Turbo, Gong Zhu, Cancellation, Joker, Domino and Auction
        Hearts.
    :param extended: Also draw a kitty that is exchanged or mixed, the dealer's call of any pass, ``ForceDiscard``,
        ``QueenTakerDeals``, ``PlayTo(reacher_loses=True)``, ``MoonWins`` and ``UpAndDown``.
    """
    sizes = [4, 3, 2, 5, 6, 7, 8] + [9, 10, 11] * instance(family, bool, "family")
    if players is not None:
        sizes = [rules.Players(integer(players, "players")).count]
    return _rulesets(st.sampled_from(sizes), family, instance(extended, bool, "extended"))


@st.composite
def _rulesets(draw: st.DrawFn, sizes: st.SearchStrategy[int], family: bool, extended: bool) -> Ruleset:
    players = draw(sizes)
    # The extended rules do most to a kitty, so they get one more often.
    kitty_sizes = [0, 0, 0, 1, 2, 4, 6] + [1, 2, 3, 4] * extended
    dealing = (_family.dealing if family else _dealing)(draw, players, kitty_sizes)
    # The opening and the ending only make it a valid ruleset, so that its hand size can be read. Both are replaced.
    bare = Ruleset(*dealing, rules.DealersLeftLeads(), rules.FixedHands(1))
    ruleset = bare.with_rules(*_passing(draw, players, bare.table.hand_size), *_playing(draw), *_scoring(draw))
    if family:
        ruleset = _family.added_to(draw, ruleset)
    return _extended.added_to(draw, ruleset) if extended else ruleset


def _dealing(draw: st.DrawFn, players: int, kitty_sizes: list[int]) -> Iterator[Rule]:
    yield rules.Players(players)
    kitty = draw(st.sampled_from(kitty_sizes))
    if kitty:
        yield rules.Kitty(kitty, draw(st.sampled_from(["first_penalty", "first_trick", "last_trick"])))
    tricks = (len(DECK) - kitty) // players - draw(st.sampled_from([0, 0, 0, 1, 3]))
    surplus = len(DECK) - kitty - tricks * players
    if surplus:
        chosen = draw(some_cards(surplus))
        low_first = sorted(DECK - chosen, key=lambda card: (card.rank, card.index))
        yield rules.RemoveCards([*chosen, *low_first][:surplus])
    if draw(st.integers(0, 4)) == 4 or (players == 2 and draw(st.booleans())):
        yield rules.Stock(draw(st.integers(1, tricks)))
    if players in (4, 6, 8) and draw(st.booleans()):
        yield rules.Partnerships(draw(st.booleans()))


def _passing(draw: st.DrawFn, players: int, hand_size: int) -> Iterator[Rule]:
    steps: list[str | int] = ["left", "right", "hold", "mix", "dealers_choice", players + 1, 1 - players]
    steps += ["across"] * (players % 2 == 0) + ["scatter"] * (players - 1 <= hand_size) + [2, -2] * (players > 2)
    if draw(st.integers(0, 5)):
        cycle = draw(st.lists(st.sampled_from(steps), min_size=1, max_size=4))
        yield rules.PassCycle(cycle, min(hand_size, draw(st.sampled_from([3, 3, 3, 1, 2, 4, 6]))))
    if draw(st.booleans()):
        yield rules.OptionalPassing()
    if draw(st.integers(0, 2)) == 2:
        yield rules.Unpassable(draw(some_cards(4) | st.just(list(CardSet("AKQJT98765432H QS")))))


def _playing(draw: st.DrawFn) -> Iterator[Rule]:
    flag = st.booleans()
    yield draw(_OPENINGS)
    if draw(st.integers(0, 3)):
        yield rules.BreakHearts(draw(flag), draw(flag), draw(flag))
    if draw(flag):
        yield rules.NoPointsOnFirstTrick()
    if draw(flag):
        yield rules.ForceQueen(draw(flag))


def _scoring(draw: st.DrawFn) -> Iterator[Rule]:
    flag = st.booleans()
    if draw(st.integers(0, 7)) < 7:
        yield rules.HeartPoints(draw(st.sampled_from(["one", "rank", "pips", "faces"])))
    values = {Card.parse("QS"): 13} | {card: draw(st.sampled_from([-10, 7, 0, 25])) for card in draw(some_cards(3))}
    yield from (rules.CardPoints(card, points) for card, points in values.items())
    if draw(st.integers(0, 5)) < 5:
        yield rules.Moon(draw(st.sampled_from(["choice", "add", "subtract", "auto"])), draw(flag))
        if draw(flag):
            yield rules.Sun()
    if draw(flag):
        yield rules.NoTrickBonus(draw(st.sampled_from([-5, -1, 3])))
    if draw(flag):
        yield rules.ResetOnExact(draw(st.sampled_from([13, 26, 0, 1, 50])), draw(st.integers(-5, 20)))
    yield draw(_ENDINGS)
