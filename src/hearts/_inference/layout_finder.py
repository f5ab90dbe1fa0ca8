"""Searches for layouts that fit, where they cannot be counted."""

from __future__ import annotations

import contextlib
import itertools
import random
from collections.abc import Iterator
from typing import Final, NamedTuple, TypeAlias, final

from hearts._base.errors import HeartsError
from hearts._inference.budget import Budget, OverBudgetError
from hearts._inference.hand_constraints import HandConstraint
from hearts._inference.knowledge import Knowledge, impossible_view, pin, rule_out
from hearts._inference.matching import bits, fill
from hearts._inference.pass_history.feasibility import Lifted
from hearts._inference.pass_history.guesses import Guess, HistoryGuesser, Part
from hearts._inference.pass_history.origins import PassOrigins
from hearts._inference.random_draws import pick

_STEPS_FOR_THE_FIRST: Final = 6_000_000
_STEPS_FOR_ANOTHER: Final = 30_000
_STEPS_TO_STIR: Final = 50_000
_SWAPS_PER_CARD: Final = 6
#: How many guesses at the pass are tried for each layout after the first.
_GUESSES: Final = 6
#: How often a guess that leaves more cards over is taken up, so that the search does not stick.
_SLIP: Final = 0.02
_READINGS_TO_SHUFFLE: Final = 16

#: The cards allowed in each place, and for some hands the cards of which they must hold one.
_Demands: TypeAlias = tuple[list[int], list[tuple[list[int], int]]]


class _Found(NamedTuple):
    guess: Guess
    case: list[int]
    parts: list[Part]
    cards: list[int]  # of each part


@final
class LayoutFinder:
    def __init__(self, known: Knowledge, ways: PassOrigins, budget: Budget) -> None:
        self._known, self._budget = known, budget
        self._guesser = HistoryGuesser(ways, known.sizes)
        self._must_guess = ways.ban_can_lift
        self._latest: _Found | None = None

    def draw(self, rng: random.Random) -> tuple[list[int], Lifted]:
        """A layout that fits. Random swaps bring it near to uniform, with no promise of how near."""
        self._budget.allow(_STEPS_FOR_ANOTHER if self._latest else _STEPS_FOR_THE_FIRST)
        with contextlib.suppress(OverBudgetError):
            if not self._must_guess:
                self._latest = self._in_any_case(rng)
            elif self._latest is None:
                self._latest = self._climb(rng)
            else:
                self._wander(self._latest, rng)
        if self._latest is None:
            raise HeartsError(
                "The search for hidden cards that fit this view gave up, as these rules leave too many ways to try. "
                "The view may still be a real one."
            )
        self._budget.allow(_STEPS_TO_STIR)
        with contextlib.suppress(OverBudgetError):
            self._stir(self._latest, rng)
        return self._layout(self._latest.parts, self._latest.cards), self._latest.guess.seats()

    def _in_any_case(self, rng: random.Random) -> _Found:
        for case in rng.sample(self._known.cases, len(self._known.cases)):
            if (found := self._solve(self._guesser.first(), case, rng)[0]) is not None:
                return found
        raise impossible_view()

    def _climb(self, rng: random.Random) -> _Found:
        """Change the guess at the pass, and keep each change that leaves no more cards without a place."""
        cases = self._known.cases
        if not cases:
            raise impossible_view()
        guess, case = self._guesser.first(), rng.choice(cases)
        found, over = self._solve(guess, case, rng)
        while found is None:
            other, other_case = self._guesser.near(guess, rng), rng.choice(cases) if rng.random() < 0.2 else case
            found, other_over = self._solve(other, other_case, rng)
            if other_over <= over or rng.random() < _SLIP ** (other_over - over):
                guess, case, over = other, other_case, other_over
        return found

    def _wander(self, latest: _Found, rng: random.Random) -> None:
        for _ in range(_GUESSES):
            case = rng.choice(self._known.cases) if rng.random() < 0.5 else latest.case
            latest = self._latest = self._solve(self._guesser.near(latest.guess, rng), case, rng)[0] or latest

    def _solve(self, guess: Guess, case: list[int], rng: random.Random) -> tuple[_Found | None, int]:
        """Match cards to places. If that offends a constraint, try each of its readings in turn.

        The number is how many cards the first match left over.
        """
        parts = self._guesser.parts(guess)
        cards, over = self._match(parts, case, rng)
        stack: list[Iterator[_Demands]] = []
        demands: _Demands | None = (case, [])
        while not over and demands is not None:
            if stack:
                cards, stuck = self._match(parts, demands[0], rng)
            if not stack or not stuck:
                tighter = self._tighten(demands, self._layout(parts, cards), rng)
                if tighter is None:
                    return _Found(guess, case, parts, cards), 0
                stack.append(tighter)
            while stack and (demands := next(stack[-1], None)) is None:
                stack.pop()
        return None, over

    def _match(self, parts: list[Part], allowed: list[int], rng: random.Random) -> tuple[list[int], int]:
        self._budget.spend(200 + 20 * len(parts))
        masks, left = [allowed[part.place] & part.mask for part in parts], self._known.cards
        cards = [0] * len(parts)
        for _, _, number in sorted([(mask.bit_count(), rng.random(), number) for number, mask in enumerate(masks)]):
            cards[number] = pick(left & masks[number], parts[number].size, rng.getrandbits)
            left ^= cards[number]
        self._budget.spend(3 * len(parts) * left.bit_count())
        sizes = [part.size for part in parts]
        return cards, fill(cards, sizes, masks, left).bit_count() + abs(sum(sizes) - self._known.cards.bit_count())

    def _layout(self, parts: list[Part], cards: list[int]) -> list[int]:
        layout = [0] * len(self._known.sizes)
        for part, held in zip(parts, cards, strict=True):
            layout[part.place] |= held
        return layout

    def _tighten(self, demands: _Demands, layout: list[int], rng: random.Random) -> Iterator[_Demands] | None:
        """The ways to mend the first thing that is wrong with `layout`, or None if nothing is."""
        self._budget.spend(3 * len(demands[1]))
        for places, cards in demands[1]:
            if not any(layout[place] & cards for place in places):
                return _holding_one(demands, places, cards, rng)
        for constraint in self._known.constraints:
            if not self._fits(constraint, layout):
                return _read_each_way(demands, constraint, self._budget, rng)
        return None

    def _fits(self, constraint: HandConstraint, layout: list[int]) -> bool:
        self._budget.spend(constraint.cost)
        return constraint.fits(layout)

    def _stir(self, found: _Found, rng: random.Random) -> None:
        parts, cards = found.parts, found.cards
        masks, layout = [found.case[part.place] & part.mask for part in parts], self._layout(parts, cards)
        once = twice = 0
        for mask in masks:
            twice |= once & mask
            once |= mask
        where = {card: number for number, held in enumerate(cards) for card in bits(held & twice)}
        swaps = _SWAPS_PER_CARD * len(where)
        self._budget.spend(3 * swaps)
        picks = rng.choices(list(where), k=2 * swaps) if where else []
        for one, other in zip(picks[:swaps], picks[swaps:], strict=True):
            here, there = where[one], where[other]
            if here != there and one & masks[there] and other & masks[here]:
                if self._known.constraints:
                    swapped = layout.copy()
                    swapped[parts[here].place] ^= one | other
                    swapped[parts[there].place] ^= one | other
                    if not all(self._fits(constraint, swapped) for constraint in self._known.constraints):
                        continue
                    layout = swapped
                cards[here] ^= one | other
                cards[there] ^= one | other
                where[one], where[other] = there, here


def _holding_one(demands: _Demands, places: list[int], cards: int, rng: random.Random) -> Iterator[_Demands]:
    allowed = demands[0].copy()
    for card in rng.sample(bits(cards), cards.bit_count()):
        tighter = allowed.copy()
        pin(tighter, card, places)
        yield tighter, demands[1]
        rule_out(allowed, card, places)


def _read_each_way(
    demands: _Demands, constraint: HandConstraint, budget: Budget, rng: random.Random
) -> Iterator[_Demands]:
    readings = constraint.explanations(budget)
    first = list(itertools.islice(readings, _READINGS_TO_SHUFFLE))
    rng.shuffle(first)
    for reading in itertools.chain(first, readings):
        tighter = demands[0].copy()
        rule_out(tighter, reading.lacks, constraint.places)
        yield tighter, demands[1] + [(constraint.places, need & ~reading.lacks) for need in reading.needs]
