"""Searches for layouts that fit, where they cannot be counted: after draws, under hand constraints, or over budget.

The cards are put in their places by bipartite matching, with backtracking for the hand constraints. A matching cannot
say which unpassable cards moved or where buried cards came from, so those are guessed first, and the guess is improved
by local search. Random swaps then shuffle the layout.
"""

from __future__ import annotations

import contextlib
import itertools
import random
from collections.abc import Iterator
from typing import Final, NamedTuple, TypeAlias, final

from hearts._base.masks import bits
from hearts._inference.budget import Budget, GaveUpError, OverBudgetError
from hearts._inference.burial import Slot
from hearts._inference.hand_constraints import HandConstraint
from hearts._inference.knowledge import Knowledge, impossible_view, pin, rule_out
from hearts._inference.matching import fill, in_several
from hearts._inference.pass_history.feasibility import Lifted
from hearts._inference.pass_history.guesses import Part, PassGuess, PassGuesser
from hearts._inference.pass_history.origins import PassOrigins
from hearts._inference.random_draws import pick

_STEPS_FOR_THE_FIRST: Final = 6_000_000
_STEPS_FOR_ANOTHER: Final = 30_000
_STEPS_TO_SHUFFLE: Final = 50_000
_SWAPS_PER_CARD: Final = 6
#: How many guesses are tried for each layout after the first.
_GUESSES: Final = 6
#: The chance of accepting a guess that leaves one more card without a place, so as to escape a local minimum.
_CHANCE_OF_WORSE: Final = 0.02
_EXPLANATIONS_TO_SHUFFLE: Final = 16

#: The cards allowed in each place, and for some hands the cards of which they must hold one.
_Demands: TypeAlias = tuple[list[int], list[tuple[list[int], int]]]


class _Guess(NamedTuple):
    """What must be assumed before cards can be matched to places: how the pass went, and what was buried."""

    passing: PassGuess
    buried: list[Slot]


class _Found(NamedTuple):
    """A layout that fits, as the cards of each part, with the guess and the case that it was found under."""

    guess: _Guess
    case: list[int]
    parts: list[Part]
    cards: list[int]  # of each part


@final
class LayoutFinder:
    """Finds one layout after another. It keeps the latest, so only the search for the first can fail."""

    def __init__(self, known: Knowledge, origins: PassOrigins, budget: Budget) -> None:
        self._known, self._budget = known, budget
        self._guesser = PassGuesser(origins, known.sizes)
        self._must_guess_pass = origins.banned_may_move
        self._latest: _Found | None = None

    def draw(self, rng: random.Random) -> tuple[list[int], Lifted]:
        """A layout that fits. Random swaps bring it near to uniform, with no promise of how near."""
        self._budget.allow(_STEPS_FOR_ANOTHER if self._latest else _STEPS_FOR_THE_FIRST)
        with contextlib.suppress(OverBudgetError):
            if not self._must_guess_pass and self._known.burial is None:
                self._latest = self._in_any_case(rng)
            elif self._latest is None:
                self._latest = self._local_search(rng)
            else:
                self._random_walk(self._latest, rng)
        if self._latest is None:
            raise GaveUpError(
                "The search for hidden cards that fit this view gave up, as these rules leave too many ways to try. "
                "The view may still be a real one."
            )
        self._budget.allow(_STEPS_TO_SHUFFLE)
        with contextlib.suppress(OverBudgetError):
            self._shuffle(self._latest, rng)
        return self._layout(self._latest.parts, self._latest.cards), tuple(self._latest.guess.passing.lifted)

    def _first_guess(self, rng: random.Random) -> _Guess:
        burial = self._known.burial
        return _Guess(self._guesser.first(), [] if burial is None else burial.completed([], rng))

    def _guess_near(self, guess: _Guess, rng: random.Random) -> _Guess:
        """`guess` with a small change to the pass or to the burial."""
        burial = self._known.burial
        if burial is None or (self._must_guess_pass and rng.random() < 0.5):
            return _Guess(self._guesser.near(guess.passing, rng), guess.buried)
        return _Guess(guess.passing, burial.completed(rng.sample(guess.buried, burial.count - 1), rng))

    def _parts(self, guess: _Guess) -> list[Part]:
        """The parts that the guess at the pass gives, with the buried cards of each split off into their own place."""
        parts, burial = self._guesser.parts(guess.passing), self._known.burial
        if burial is None:
            return parts
        split, earlier = [], dict.fromkeys(burial.buried_from, 0)
        for place, size, mask in parts:
            buried = 0
            if place in earlier:
                buried = sum(source == place and 0 <= n - earlier[place] < size for source, n in guess.buried)
                earlier[place] += size
                split.append(Part(burial.buried_from[place], buried, mask))
            split.append(Part(place, size - buried, mask))
        return [part for part in split if part.size]

    def _in_any_case(self, rng: random.Random) -> _Found:
        """With nothing to guess, trying each case in turn finds a layout if there is one."""
        for case in rng.sample(self._known.cases, len(self._known.cases)):
            if (found := self._solve(self._first_guess(rng), case, rng)[0]) is not None:
                return found
        raise impossible_view()

    def _local_search(self, rng: random.Random) -> _Found:
        """Change the guess until a layout fits, and keep each change that leaves no more cards without a place."""
        cases = self._known.cases
        if not cases:
            raise impossible_view()
        guess, case = self._first_guess(rng), rng.choice(cases)
        found, over = self._solve(guess, case, rng)
        while found is None:
            other, other_case = self._guess_near(guess, rng), rng.choice(cases) if rng.random() < 0.2 else case
            found, other_over = self._solve(other, other_case, rng)
            if other_over <= over or rng.random() < _CHANCE_OF_WORSE ** (other_over - over):
                guess, case, over = other, other_case, other_over
        return found

    def _random_walk(self, latest: _Found, rng: random.Random) -> None:
        """Move on to nearby guesses that have a layout, so that successive layouts vary."""
        for _ in range(_GUESSES):
            case = rng.choice(self._known.cases) if rng.random() < 0.5 else latest.case
            latest = self._latest = self._solve(self._guess_near(latest.guess, rng), case, rng)[0] or latest

    def _solve(self, guess: _Guess, case: list[int], rng: random.Random) -> tuple[_Found | None, int]:
        """Match cards to places. If that breaks a constraint, try each of its explanations in turn.

        Returns the layout, if any, and how many cards the first matching left without a place.
        """
        parts = self._parts(guess)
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
        """The cards of each part, dealt at random and then completed by matching, and how many are left over."""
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
        """Stricter demands that would each mend the first thing wrong with `layout`, or None if nothing is."""
        self._budget.spend(3 * len(demands[1]))
        for places, cards in demands[1]:
            if not any(layout[place] & cards for place in places):
                return _holding_one(demands, places, cards, rng)
        for constraint in self._known.constraints:
            if not self._fits(constraint, layout):
                return _explaining(demands, constraint, self._budget, rng)
        return None

    def _fits(self, constraint: HandConstraint, layout: list[int]) -> bool:
        self._budget.spend(constraint.cost)
        return constraint.fits(layout)

    def _shuffle(self, found: _Found, rng: random.Random) -> None:
        """Swap random pairs of cards in `found`, wherever the layout then still fits."""
        parts, cards = found.parts, found.cards
        masks, layout = [found.case[part.place] & part.mask for part in parts], self._layout(parts, cards)
        movable = in_several(masks)
        where = {card: number for number, held in enumerate(cards) for card in bits(held & movable)}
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
    """`demands`, with each of `cards` in turn as the one that `places` hold."""
    allowed = demands[0].copy()
    for card in rng.sample(bits(cards), cards.bit_count()):
        tighter = allowed.copy()
        pin(tighter, card, places)
        yield tighter, demands[1]
        rule_out(allowed, card, places)


def _explaining(
    demands: _Demands, constraint: HandConstraint, budget: Budget, rng: random.Random
) -> Iterator[_Demands]:
    """`demands`, with each explanation of `constraint` in turn."""
    explanations = constraint.explanations(budget)
    first = list(itertools.islice(explanations, _EXPLANATIONS_TO_SHUFFLE))
    rng.shuffle(first)
    for explanation in itertools.chain(first, explanations):
        tighter = demands[0].copy()
        rule_out(tighter, explanation.lacks, constraint.places)
        yield tighter, demands[1] + [(constraint.places, need & ~explanation.lacks) for need in explanation.needs]
