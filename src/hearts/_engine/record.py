"""The public record of a hand: what everyone at the table knows. Nothing here changes once it is made.

The parts that every play replaces are classes with slots, because those are the quickest to create.
"""

from __future__ import annotations

from typing import Final, NamedTuple, final

import attrs

from hearts._base.links import Link
from hearts._engine.sheet import Sheet, results_of
from hearts._model.actions import Play
from hearts._model.cards import of_mask, union
from hearts._model.values import Answer, Choice, Position
from hearts._rulesets.compiled_rules import CompiledRules
from hearts._rulesets.restrictions import RestrictionSet
from hearts._rulesets.rulebook import Rulebook
from hearts._rulesets.ruleset import Ruleset, rulebook_of
from hearts.protocols import HandInfo, PassPlan

#: Stands for a seat where there is none: a spectator, or the turn outside the play.
NOBODY: Final = -1


class DeclareRecord(NamedTuple):
    """What the seats have declared before the play: their exposures, and their answers to the rules' questions."""

    exposed: tuple[int, ...]  # by seat; a secret exposure is not here until all have answered
    waiting: tuple[int, ...] = ()  # the seats that are asked what they expose
    before_pass: bool = False  # whether they were asked before the pass
    answers: tuple[Answer, ...] = ()
    choice: Choice | None = None


@final
class Setup:
    """All that is fixed for one hand: its dealer, the totals before it, and the rules as they apply to it.

    It is made at the deal, and again once everything has been `declared`, since exposures and bids can change the
    cards' values and the restrictions.
    """

    __slots__ = (
        "compiled",
        "in_play",
        "info",
        "kitty_size",
        "position",
        "restrictions",
        "rulebook",
        "ruleset",
        "sheet_link",
        "starts_broken",
        "starts_whole",
    )

    def __init__(
        self,
        ruleset: Ruleset,
        info: HandInfo,
        sheet: Sheet | None,
        position: Position | None,
        kitty_size: int,
        declared: DeclareRecord | None = None,
    ) -> None:
        self.ruleset: Ruleset = ruleset
        self.rulebook: Rulebook = rulebook_of(ruleset)
        #: Every way of finishing this hand shares the one link to the hands before it.
        self.sheet_link: Link[Sheet] | None = None if sheet is None else Link(sheet)
        self.position: Position | None = position
        self.kitty_size: int = kitty_size  # in a position it may have been taken already
        self.info: HandInfo = _with_results(info, sheet, self.rulebook.remembers)
        self.compiled: CompiledRules = self.rulebook.compiled
        self.restrictions: RestrictionSet = self.compiled.restrictions
        deck = info.table.deck
        if position is not None:
            declared = declared_in(position)
            deck = deck - position.out_of_play - union(position.taken)
        if declared is not None and self.rulebook.varies_by_hand:
            self._apply_declarations(declared)
        elif self.rulebook.hand_rules:
            self._use(self.rulebook.compiled_for(self.info, declared=False))
        #: The cards that were in the hands, the kitty and the stock as the record began.
        self.in_play: int = deck.mask
        #: Whether the first trick on record is the first of the hand.
        self.starts_whole: bool = position is None or position.tricks_left == info.table.tricks
        self.starts_broken: bool = not self.compiled.breakers or (position is not None and position.hearts_broken)

    @property
    def sheet(self) -> Sheet | None:
        """The results of the hands before this one."""
        return None if self.sheet_link is None else self.sheet_link.target

    def _apply_declarations(self, declared: DeclareRecord) -> None:
        exposed = tuple([of_mask(cards) for cards in declared.exposed]) if self.rulebook.exposable else ()
        # The table may be the one made at the deal, which lacks any suspended rule. Start again from the ruleset's.
        self.info = attrs.evolve(self.info, table=self.rulebook.table, exposed=exposed, answers=declared.answers)
        self._use(self.rulebook.compiled_for(self.info))
        self.restrictions = self.compiled.added_to(
            self.restrictions, lambda rule: rule.restrictions_this_hand(self.info)
        )

    def _use(self, compiled: CompiledRules) -> None:
        self.compiled, self.restrictions = compiled, compiled.restrictions
        self.info = attrs.evolve(self.info, table=compiled.table)


def _with_results(info: HandInfo, sheet: Sheet | None, remembers: str) -> HandInfo:
    """`info`, with as much of the score sheet as the rules read. A result takes time to build, so no more is."""
    if sheet is None or remembers == "nothing":
        return info
    return attrs.evolve(info, previous=sheet.result, results=results_of(sheet) if remembers == "match" else ())


def declared_in(position: Position) -> DeclareRecord:
    exposed = tuple([cards.mask for cards in position.exposed]) or (0,) * len(position.taken)
    return DeclareRecord(exposed, answers=position.answers)


class PassRecord(NamedTuple):
    """What everyone knows of the pass."""

    plan: PassPlan | None = None  # None until the dealer has chosen, and in a position
    waiting: tuple[int, ...] = ()  # the seats that have yet to act
    declined: tuple[int, ...] = ()  # known from the exchange on


class Draw(NamedTuple):
    """A card that left the stock."""

    seat: int
    plays_before: int


class Piles(NamedTuple):
    """How many cards are where, and what has become of the stock and the kitty."""

    given: tuple[int, ...]  # to each seat: its hand as dealt, and its draws
    stock_size: int
    kitty_size: int
    draws: tuple[Draw, ...] = ()
    kitty_taker: int = NOBODY
    must_bury: bool = False  # the taker has picked the kitty up, and the play waits for its burial
    has_buried: bool = False


@final
class FinishedTrick:
    """A trick that is over, linked to the one `before` it, so that finishing a trick copies nothing."""

    __slots__ = ("before", "best", "cancelled", "cards", "plays", "suits_led", "winner")

    def __init__(
        self,
        before: FinishedTrick | None,
        plays: tuple[Play, ...],
        cards: int,
        suit: int,
        best: Play | None,
        cancelled: int,
    ) -> None:
        self.before: FinishedTrick | None = before
        self.plays: tuple[Play, ...] = plays
        self.cards: int = cards
        self.suits_led: int = suit if before is None else suit | before.suits_led  # to this trick and those before
        self.best: Play | None = best  # the winning play
        self.cancelled: int = cancelled  # the cards that a rule barred from winning
        self.winner: int = NOBODY if best is None else best.seat  # with none, the trick is carried


@final
class Round:
    """One turn around the table, in which each seat that has cards plays one."""

    __slots__ = ("last_trick", "leader", "next_seats", "number", "piles")

    def __init__(
        self, number: int, leader: int, next_seats: list[int], last_trick: FinishedTrick | None, piles: Piles
    ) -> None:
        self.number: int = number  # from 0, so also how many cards each seat has played before it
        self.leader: int = leader  # NOBODY until the play begins
        self.next_seats: list[int] = next_seats  # who plays after each seat
        self.last_trick: FinishedTrick | None = last_trick
        self.piles: Piles = piles


@final
class PlayRecord:
    """The play so far: the trick on the table, and through `round` all that came before it."""

    __slots__ = ("cards", "played", "plays", "round", "suit", "turn")

    def __init__(self, round_: Round, plays: tuple[Play, ...], cards: int, suit: int, played: int, turn: int) -> None:
        self.round: Round = round_
        self.plays: tuple[Play, ...] = plays  # to the trick on the table
        self.cards: int = cards  # their cards
        self.suit: int = suit  # every card of the suit led, or 0 before the lead
        self.played: int = played  # every card played in this hand, with those that a position says were
        self.turn: int = turn  # NOBODY before and after the play, and while it waits for a burial


@final
class ScoreRecord:
    """A hand that has been played out. It has either a `choice` to be answered, or a `sheet`."""

    __slots__ = ("answers", "choice", "kitty", "sheet", "totals", "winners")

    def __init__(
        self,
        kitty: int,
        answers: tuple[str, ...],
        choice: Choice | None,
        sheet: Sheet | None,
        totals: tuple[int, ...],
        winners: tuple[int, ...],
    ) -> None:
        self.kitty: int = kitty  # now shown to everyone
        self.answers: tuple[str, ...] = answers  # to the scoring rules' choices
        self.choice: Choice | None = choice
        self.sheet: Sheet | None = sheet  # with this hand on it
        self.totals: tuple[int, ...] = totals
        self.winners: tuple[int, ...] = winners


@final
class Record:
    """Everything public about a hand. A state and every seat's view of it share the same record.

    It holds the hand's setup, the index in `stages.STAGES` that it has reached, and what each stage has done.
    """

    __slots__ = ("declaring", "passing", "play", "score", "setup", "stage")

    def __init__(
        self,
        setup: Setup,
        stage: int,
        passing: PassRecord,
        declaring: DeclareRecord,
        play: PlayRecord,
        score: ScoreRecord | None,
    ) -> None:
        self.setup: Setup = setup
        self.stage: int = stage
        self.passing: PassRecord = passing
        self.declaring: DeclareRecord = declaring
        self.play: PlayRecord = play
        self.score: ScoreRecord | None = score

    def in_next_stage(self) -> Record:
        return Record(self.setup, self.stage + 1, self.passing, self.declaring, self.play, self.score)

    def with_passing(self, passing: PassRecord) -> Record:
        return Record(self.setup, self.stage, passing, self.declaring, self.play, self.score)

    def with_declaring(self, declaring: DeclareRecord) -> Record:
        return Record(self.setup, self.stage, self.passing, declaring, self.play, self.score)

    def with_play(self, play: PlayRecord) -> Record:
        return Record(self.setup, self.stage, self.passing, self.declaring, play, self.score)

    def with_score(self, score: ScoreRecord) -> Record:
        return Record(self.setup, self.stage, self.passing, self.declaring, self.play, score)
