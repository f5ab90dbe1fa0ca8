"""What the engine keeps of a hand, beside the play of its cards."""

from typing import NamedTuple

from hearts._engine import passing
from hearts._engine.dealing import Chance
from hearts._engine.game import Game
from hearts._engine.sheet import Sheet
from hearts._model.cards import CardSet, of_mask
from hearts._model.values import Choice, Deal, Phase, Position
from hearts.protocols import HandInfo, PassPlan


class Start(NamedTuple):
    """A hand as it began."""

    game: Game
    chance: Chance
    info: HandInfo
    sheet: Sheet | None
    dealt: Deal | tuple[list[int], int, list[int]]  # samples come by the thousand, and leave it as masks
    position: Position | None

    @property
    def deal(self) -> Deal:
        if isinstance(self.dealt, Deal):
            return self.dealt
        hands, kitty, stock = self.dealt
        return Deal(list(map(of_mask, hands)), of_mask(kitty), [card for mask in stock for card in of_mask(mask)])

    @property
    def kitty(self) -> CardSet:
        return self.dealt.kitty if isinstance(self.dealt, Deal) else of_mask(self.dealt[1])


class Outcome(NamedTuple):
    sheet: Sheet
    totals: tuple[int, ...]
    winners: tuple[int, ...]


class Round(NamedTuple):
    """Everything about a hand but the play of its cards, which is in a `Cursor`. Plays share one round."""

    start: Start
    phase: Phase
    plan: PassPlan | None  # None until the dealer has chosen, and in a position
    passes: passing.Passes
    mixed: tuple[CardSet, ...] | None = None  # what each seat drew from a mix
    choice: Choice | None = None
    answers: tuple[str, ...] = ()  # to the scoring rules' choices
    outcome: Outcome | None = None
