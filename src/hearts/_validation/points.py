"""Works out how the rules can give a hand's points, when the cards that each seat took are not known."""

from __future__ import annotations

import functools
import itertools
import operator
from collections.abc import Iterator, Sequence

from hearts._base.words import listed
from hearts._engine.record import Setup
from hearts._engine.score.hand_scorer import HandScorer
from hearts._model.cards import NO_CARDS, CardSet, of_mask, union
from hearts._model.values import Choice, ScoreItem
from hearts._rulesets.memory import is_built_in
from hearts._rulesets.two_decks import by_face
from hearts._validation.share_outs import can_share_out

#: With more ways than this to place the cards of a moon and the other cards that count, they are not tried.
_MOST_MOONS = 300


def possible_shooters(setup: Setup, points: Sequence[int], taken: Sequence[CardSet]) -> set[tuple[int, ...]]:
    """Each value that `HandResult.shooters` can have, in a hand with these points and with `taken` among its captures.

    It is empty if no hand gives the points. Where that is not cheap to tell, nothing is ruled out.
    """
    table, moon_cards = setup.info.table, _moon_cards(setup)
    if moon_cards is None:
        return {(), *table.scorers} if setup.compiled.scoring else {()}
    known = [union(taken[seat] for seat in seats) for seats in table.scorers]
    is_ordinary = can_share_out(table, [points[seats[0]] for seats in table.scorers], known, moon_cards)
    shooters: set[tuple[int, ...]] = {()} if is_ordinary else set()
    for scorer in _moon_hands(setup, moon_cards, taken) if moon_cards else ():
        for items in _every_way_to_score(scorer, ()):
            if scorer.points(items) == list(points):
                shooters.add(scorer.result(items, setup.info.scores).shooters)
    return shooters


def why_impossible(setup: Setup, points: Sequence[int], taken: Sequence[CardSet]) -> str:
    """The error's sentence, for points that have no `possible_shooters`."""
    table = setup.info.table
    by_scorer, nothing = [points[seats[0]] for seats in table.scorers], [NO_CARDS] * len(table.scorers)
    if any(taken) and possible_shooters(setup, points, [NO_CARDS] * table.players):
        reason = "They do not fit the cards in taken."
    elif sum(by_scorer) != table.points(table.deck):
        reason = f"They add up to {sum(by_scorer)}, and the cards are worth {table.points(table.deck)}."
    elif can_share_out(table, by_scorer, nothing, NO_CARDS):
        reason = "The cards would make a moon. Give the points as they are once that has been scored."
    else:
        reason = "The cards' values cannot be shared out in that way."
    return f"These rules cannot give the points {listed(points)}. {reason}"


def _moon_cards(setup: Setup) -> CardSet | None:
    """The cards that one scorer must take before anything counts but the cards' values: usually those of a moon.

    It is empty if nothing else ever counts. It is None if the hands in which something does are too many to try.
    """
    table, rules = setup.info.table, setup.compiled.scoring
    if setup.rulebook.declaring or any(rule.depends_on(table) is None and not is_built_in(rule) for rule in rules):
        return None
    if not rules:
        return NO_CARDS
    cards = of_mask(functools.reduce(operator.and_, setup.compiled.watched)) & table.deck
    ways = len(table.scorers) ** (1 + len(_cards_that_count(setup) - cards))
    return cards if cards and ways <= _MOST_MOONS else None


def _cards_that_count(setup: Setup) -> CardSet:
    table, compiled = setup.info.table, setup.compiled
    read = by_face(union(CardSet(rule.depends_on(table) or ()) for rule in compiled.scoring), table.deck)
    return table.deck & (table.penalty_cards | table.bonus_cards | read | union(map(of_mask, compiled.watched)))


def _moon_hands(setup: Setup, moon_cards: CardSet, taken: Sequence[CardSet]) -> Iterator[HandScorer]:
    """Every hand in which one scorer has all the `moon_cards`, as far as the scoring rules can tell hands apart."""
    table = setup.info.table
    others = _cards_that_count(setup) - moon_cards - union(taken)
    first_seats = [seats[0] for seats in table.scorers]
    for seats in table.scorers:
        if any(moon_cards & cards for seat, cards in enumerate(taken) if seat not in seats):
            continue
        trick_counts = [(1,) * table.players]
        if any(rule.depends_on(table) is None for rule in setup.compiled.scoring):
            # Beyond the cards, a built-in rule reads only whether the shooter won every trick.
            trick_counts.append(tuple(table.tricks * (seat == seats[0]) for seat in range(table.players)))
        for takers in itertools.product(first_seats, repeat=len(others)):
            piles = list(taken)
            for card, taker in zip(others, takers, strict=True):
                piles[taker] |= card
            piles[seats[0]] |= table.deck - union(piles)
            for tricks_won in trick_counts:
                yield HandScorer(setup, tuple(piles), tricks_won, tuple)


def _every_way_to_score(scorer: HandScorer, chosen: tuple[str, ...]) -> Iterator[list[ScoreItem]]:
    """The hand's lines for each way to answer the choices that come after `chosen`."""
    found = scorer.run(chosen)
    if isinstance(found, Choice):
        for option in found.options:
            yield from _every_way_to_score(scorer, (*chosen, option))
    else:
        yield found
