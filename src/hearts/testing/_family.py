"""Draws the modules and options that only ``family=True`` asks for."""

from __future__ import annotations

from collections.abc import Iterator

import attrs
from hypothesis import strategies as st

from hearts import rules
from hearts._model.cards import DECK, Card, CardSet
from hearts._rulesets.ruleset import Ruleset
from hearts.protocols import Rule
from hearts.testing._draws import one_in, some_cards


def dealing(draw: st.DrawFn, players: int, kitty_sizes: list[int]) -> Iterator[Rule]:
    """The modules that set the seats, the deck and the sides. The cards always share out as those modules need."""
    yield rules.Players(players)
    decks = 2 if one_in(draw, 3 if players < 6 else 2) else 1
    if decks == 2 or one_in(draw, 8):
        yield rules.Decks(decks)
    jokers = draw(st.sampled_from([0, 0, 0, 0, 0, 1, 2, 3, 4]))
    if jokers:
        yield rules.Jokers(jokers)
    kitty = draw(st.sampled_from([0, *kitty_sizes]))
    if kitty:
        yield rules.Kitty(kitty, draw(st.sampled_from(["first_penalty", "first_trick", "last_trick"])))
    share, surplus = divmod(decks * len(DECK) + jokers - kitty, players)
    if one_in(draw, 4):
        share, surplus = share - 1, surplus + players
    if one_in(draw, 5):
        yield rules.DrawToFollow(draw(st.integers(1, min(share, 13))))
        surplus = draw(st.integers(0, surplus))
    elif one_in(draw, 6):
        yield rules.Stock(draw(st.integers(1, min(share, 26))))
    if surplus:
        yield rules.RemoveCards(_removed(draw(some_cards(3)), surplus, decks))
    if players > 2 and players % 2 == 0 and one_in(draw, 3):
        yield rules.Partnerships(draw(st.booleans()))
    if one_in(draw, 3):
        yield rules.Anticlockwise()


def _removed(chosen: list[Card], surplus: int, decks: int) -> list[Card]:
    """What to name so that `surplus` cards are removed: the `chosen` first, and then the lowest."""
    faces = [*chosen, *sorted(DECK - chosen, key=lambda card: (card.rank, card.index))]
    # Naming a card removes every copy, so an odd one out is named by its second.
    whole, odd = divmod(surplus, decks)
    return [Card.parse(f"{card}'") for card in faces[:odd]] + faces[odd : odd + whole]


def added_to(draw: st.DrawFn, ruleset: Ruleset) -> Ruleset:
    """`ruleset` with some of the family's modules and options. Modules that clash with those are taken out."""
    ruleset = ruleset.with_rules(*_options(draw, ruleset), *_tricks(draw, ruleset))
    if one_in(draw, 3):
        card = draw(st.sampled_from(["TC", "TC", "JD", "QS", "2H"]))
        ruleset = ruleset.with_rules(rules.Doubler(card, draw(st.sampled_from([0, -50, 5]))))
    if one_in(draw, 5):
        ruleset = ruleset.without(rules.BreakHearts).with_rules(rules.Auction(draw(st.sampled_from([20, 1, 3]))))
    else:
        ruleset = _without_an_auction(draw, ruleset)
    if one_in(draw, 4):
        ruleset = ruleset.without(rules.Sun, rules.NoTrickBonus).with_rules(rules.EndEarly())
    return ruleset


def _two_decks(ruleset: Ruleset) -> bool:
    return rules.Decks(2) in ruleset.rules


def _options(draw: st.DrawFn, ruleset: Ruleset) -> Iterator[Rule]:
    if (cycle := ruleset.get(rules.PassCycle)) and one_in(draw, 3):
        yield attrs.evolve(cycle, steps=["keeper", *cycle.steps[1:]])
    if ruleset.get(rules.NoPointsOnFirstTrick) and one_in(draw, 2):
        yield rules.NoPointsOnFirstTrick(strict=True)
    if one_in(draw, 4):
        yield rules.HeartPoints("gong_zhu")
    if (moon := ruleset.get(rules.Moon)) and one_in(draw, 4):
        yield attrs.evolve(moon, value=draw(st.sampled_from([150, 10])))
    if (end := ruleset.get(rules.PlayTo)) and one_in(draw, 3):
        yield attrs.evolve(end, max_hands=draw(st.integers(1, 6)))


def _tricks(draw: st.DrawFn, ruleset: Ruleset) -> Iterator[Rule]:
    if _two_decks(ruleset) and not one_in(draw, 3):
        yield rules.Cancellation()
    if not ruleset.get(rules.DrawToFollow):
        if not ruleset.get(rules.Stock) and one_in(draw, 3):
            yield rules.DoubleNines()
        if one_in(draw, 2):
            yield rules.Claims()


def _without_an_auction(draw: st.DrawFn, ruleset: Ruleset) -> Ruleset:
    added: list[Rule] = []
    if not _two_decks(ruleset) and one_in(draw, 2):
        cards = CardSet("QS JD AH TC") if draw(st.booleans()) else CardSet(draw(some_cards(5))) | "QS"
        secret = draw(st.booleans())
        added.append(rules.Exposing(cards, secret, draw(st.sampled_from(["always", "unless_singleton", "never"]))))
    if one_in(draw, 4):
        added.append(rules.QueenTakerLeads(draw(st.sampled_from(["2C", "2C", "JD", "AH", "QS"]))))
    if one_in(draw, 4):
        added.append(rules.QueenAfterHearts())
    if one_in(draw, 4):
        ruleset = ruleset.without(rules.Sun)
        added.append(rules.AllHearts(draw(st.sampled_from(["grand_slam", "always", "never"]))))
    return ruleset.with_rules(*added)
