"""Describes what is left of each suit by relative ranks: who holds the lowest card, who the next, and so on."""

from __future__ import annotations

from typing import TYPE_CHECKING, final

from hearts._base.masks import bits
from hearts._simulation.masks import ALL_RANKS, FACES
from hearts._solver.scoring_inputs import split

if TYPE_CHECKING:
    from mypy_extensions import i64


@final
class _Pattern:
    """What is left of one suit."""

    __slots__ = ("exact", "relaxed", "side_can_duck")

    def __init__(self, exact: i64, relaxed: i64, side_can_duck: bool) -> None:
        #: Numbers of 13 bits, equal for holdings that play alike: in the real game, and in the relaxed one.
        self.exact: i64 = exact
        self.relaxed: i64 = relaxed
        self.side_can_duck = side_can_duck


@final
class SuitPatterns:
    """The patterns of one deal. Each is worked out when it is first met."""

    def __init__(self, hands: list[int], side: list[int], masks: list[int]) -> None:
        self._hands, self._side = hands, side
        self.ours: int = sum([hands[seat] for seat in side])  # The hands share no card.
        #: Cards are of one kind if one seat holds them and no rule tells them apart.
        self._kinds = {card: kind for kind, cards in enumerate(split([FACES], hands + masks)) for card in bits(cards)}
        self._numbers: list[dict[tuple[int, ...], int]] = [{} for _ in range(8)]
        self._patterns: list[_Pattern | None] = [None] * (4 << 13)

    def key(self, live: i64, relaxed: bool) -> i64:
        key: i64 = 0
        for suit in range(4):
            pattern = self._pattern(live, suit)
            key = key << 13 | (pattern.relaxed if relaxed else pattern.exact)
        # A dict is slow with integers whose low bits are alike.
        return key ^ key >> 10 ^ key >> 21 ^ key >> 33

    def side_can_duck(self, live: i64) -> bool:
        for suit in range(4):  # noqa: SIM110 (a generator is slow to start)
            if not self._pattern(live, suit).side_can_duck:
                return False
        return True

    def _pattern(self, live: i64, suit: i64) -> _Pattern:
        place = suit << 13 | live >> 13 * suit & ALL_RANKS
        pattern = self._patterns[place]
        if pattern is None:
            pattern = self._patterns[place] = self._describe(live & ALL_RANKS << 13 * suit, suit)
        return pattern

    def _describe(self, cards: int, suit: int) -> _Pattern:
        exact: list[int] = []
        relaxed: list[int] = []
        run: list[int] = []  # The opponents' cards since the side's last, whose order the relaxed game ignores.
        for card in bits(cards):
            kind = self._kinds[card]
            exact.append(kind)
            if card & self.ours:
                relaxed += [*sorted(run), kind]
                run = []
            else:
                run.append(kind)
        relaxed += sorted(run)
        numbers, relaxed_numbers = self._numbers[suit], self._numbers[4 + suit]
        return _Pattern(
            numbers.setdefault(tuple(exact), len(numbers)),
            relaxed_numbers.setdefault(tuple(relaxed), len(relaxed_numbers)),
            self._can_duck(cards),
        )

    def _can_duck(self, cards: int) -> bool:
        """Whether the side can play under every lead of these cards' suit, whatever the opponents discard meanwhile.

        A seat can if its lowest card is below their lowest, its second below their second, and so on for as many
        tricks as the longest of them can lead to. It keeps that true by playing its highest card under the lead.
        """
        theirs = cards & ~self.ours
        leads = bits(theirs)[: max([(hand & theirs).bit_count() for hand in self._hands])]
        for seat in self._side:
            for number, card in enumerate(bits(self._hands[seat] & cards)[: len(leads)]):
                if card > leads[number]:
                    return False
        return True
