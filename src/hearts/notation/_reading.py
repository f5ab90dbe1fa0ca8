"""Reads a text from top to bottom: the tags, any earlier results, and each hand's deal."""

from __future__ import annotations

from collections.abc import Collection, Sequence

from hearts import presets
from hearts._base.errors import ParseError
from hearts._base.words import counted, quoted
from hearts._engine import stages
from hearts._engine.deal.chance import Chance, key_from
from hearts._engine.record import Setup
from hearts._engine.sheet import Sheet, results_of
from hearts._match.position import new_position
from hearts._match.state import State, parts, root
from hearts._model.actions import NextHand
from hearts._model.cards import Card, CardSet
from hearts._model.values import Deal, Position
from hearts._rulesets.ruleset import Ruleset
from hearts._validation.deals import placement_problems
from hearts._validation.results import hand_to_play
from hearts.codec._registry import rule_classes
from hearts.codec._shapes import Known
from hearts.notation._errors import LineError, errors_on_line
from hearts.notation._lines import Line, lines_in
from hearts.notation._moves import after_moves, check_row, waiting_for
from hearts.notation._results import SheetReader
from hearts.notation._rules_tag import ruleset_in
from hearts.notation._seats import Seats, names_listed
from hearts.notation._sections import Section, sections_of
from hearts.notation._spelling import cards_in, texts_in
from hearts.protocols import HandInfo

_OF_A_POSITION = ("leader", "taken", "tricks", "broken", "exposed", "answers")


def names_in(whole_text: str | bytes) -> tuple[str, ...] | None:
    sections = sections_of(lines_in(whole_text))
    top = next(sections)

    def players() -> int:
        try:
            return _ruleset(top, rule_classes(())).players
        except LineError:
            # An outside rule cannot be loaded here, so count the seats that are dealt to.
            return next((len(section.all("holds")) for section in sections if section.heading.kind == "hand"), 0)

    return top.tag("names", lambda text: names_listed(text, players, whole_text))


def _ruleset(top: Section, known: Known) -> Ruleset:
    return top.tag("rules", lambda text: ruleset_in(text, known)) or presets.STANDARD


def state_in(whole_text: str | bytes, known: Known) -> State:
    sections = sections_of(lines_in(whole_text))
    top = next(sections)
    match = _MatchReader(top, known, whole_text)
    results: list[Section] = []
    state = None
    for section in sections:
        with errors_on_line(section.heading.number):
            if section.heading.kind == "hand":
                section.check_names(match.seats)
                state = match.first_hand(results, section) if state is None else match.next_hand(state, section)
                state = after_moves(state, section, match.seats)
            elif state is None:
                results.append(section)
            else:
                raise ParseError("Results go before the first hand.")
    if state is None:
        SheetReader(match.ruleset, match.seats).read(results, None)
        last = results[-1].heading if results else (top.heading, *top.lines)[-1]
        raise LineError(last.number, "No hand follows. Give each seat's cards, as in 'P0: AQ4S T9H'.")
    return state


class _MatchReader:
    """Builds each hand's first state from its section.

    All the states share one `Chance`, which looks up deals and mixes in `deals` and `mixes`. Each hand's are added
    there just before the engine asks for them.
    """

    def __init__(self, top: Section, known: Known, whole_text: str | bytes) -> None:
        self.ruleset = _ruleset(top, known)
        self.table, players = self.ruleset.table, self.ruleset.players
        names = top.tag("names", lambda text: names_listed(text, lambda: players, whole_text))
        if names is not None and len(names) != players:
            reason = f"Give {players} names with commas between them, not {len(names)}."
            raise LineError(top.all("names")[0].number, reason)
        self.seats = Seats(self.table, names or ())
        self.deals: dict[int, Deal] = {}
        self.mixes: dict[int, tuple[CardSet, ...]] = {}

    def first_hand(self, results: Sequence[Section], section: Section) -> State:
        table, seats, earlier = self.table, self.seats, SheetReader(self.ruleset, self.seats)
        earlier.read(results, section)
        leader, dealer = section.tag("leader", seats.one), section.tag("dealer", seats.one)
        usual = earlier.following or HandInfo(table, 1, table.next_seat(leader or 0, -1), (0,) * seats.players)
        scores = section.tag("before", seats.numbers) or usual.scores
        info = HandInfo(table, section.heading.ordinal or 1, usual.dealer if dealer is None else dealer, scores)
        earlier.check_follows(info)
        # This refuses a last result of points alone that lacks a fact on which the hand depends.
        hand_to_play(self.ruleset, results_of(earlier.sheet), info.hand_number, info.dealer, info.scores)
        if leader is None:
            self._refuse_position(section, "This line describes a position, which needs a Leader line too.")
        deal = self._deal(section, info.hand_number, is_whole=leader is None)
        position = None if leader is None else self._position(section, info, deal, leader, earlier.sheet)
        setup = Setup(self.ruleset, info, earlier.sheet, position, len(deal.kitty))
        return root(*stages.begin(setup, deal, Chance(key_from(None), self.deals, self.mixes)))

    def next_hand(self, state: State, section: Section) -> State:
        number = state.hand_number + 1
        if state.why_not(NextHand()):
            raise ParseError(f"Another hand cannot begin. {waiting_for(state)}")
        if section.heading.ordinal != number:
            raise ParseError(f"The next hand is {number}, not {section.heading.ordinal}.")
        self._refuse_position(section, "Only the first hand can be a position.")
        if section.all("start"):
            raise LineError(section.all("start")[0].number, "Only the first hand can have a Start line.")
        self._deal(section, number, is_whole=True)
        state = state.apply(NextHand())
        if (dealer := section.tag("dealer", self.seats.one)) not in (None, state.dealer):
            raise LineError(section.all("dealer")[0].number, f"The deal moves to P{state.dealer}, not P{dealer}.")
        check_row(section.one("before"), state.scores, self.seats)
        return state

    def _refuse_position(self, section: Section, reason: str) -> None:
        for line in section.lines:
            if line.kind in _OF_A_POSITION:
                raise LineError(line.number, reason)

    def _deal(self, section: Section, hand_number: int, *, is_whole: bool) -> Deal:
        table, held = self.table, section.by_seat("holds", self.seats)
        hands = section.cards("holds", self.seats)
        kitty = CardSet(section.tag("kitty", lambda text: cards_in(text, table.deck)) or ())
        stock = section.tag("stock", lambda text: cards_in(text, table.deck)) or ()
        places: list[tuple[str, Line | None, Collection[Card], int]] = [
            *((f"P{seat}'s hand", held.get(seat), cards, table.hand_size) for seat, cards in enumerate(hands)),
            ("the kitty", section.one("kitty"), kitty, table.kitty_size),
            ("the stock", section.one("stock"), stock, table.stock_size),
        ]
        so_far: dict[str, Collection[Card]] = {}
        for place, line, cards, size in places:
            so_far[place] = cards
            with errors_on_line((line or section.heading).number):
                if problem := next(placement_problems(table, so_far), None):
                    raise ParseError(problem)
                if is_whole and len(cards) != size:
                    found = "there is no line for it" if line is None else f"it has {len(cards)}"
                    raise ParseError(f"Under these rules {place} has {counted(size, 'card')}, but {found}.")
        self.deals[hand_number] = deal = Deal(hands, kitty, stock)
        if section.all("gets"):
            self.mixes[hand_number] = section.cards("gets", self.seats)
        return deal

    def _position(
        self, section: Section, info: HandInfo, deal: Deal, leader: int, sheet: Sheet | None
    ) -> Position | None:
        state = new_position(
            self.ruleset,
            deal.hands,
            leader=leader,
            taken=section.cards("taken", self.seats),
            tricks_won=section.tag("tricks", self.seats.numbers),
            hearts_broken=section.tag("broken", _yes_or_no),
            kitty=deal.kitty,
            stock=deal.stock,
            scores=info.scores,
            dealer=info.dealer,
            hand_number=info.hand_number,
            exposed=section.cards("exposed", self.seats),
            answers=section.tag("answers", texts_in) or (),
            results=results_of(sheet),
        )
        return parts(state)[0].setup.position


def _yes_or_no(text: str) -> bool:
    if text.lower() not in ("yes", "no"):
        raise ParseError(f"Expected yes or no, not {quoted(text)}.")
    return text.lower() == "yes"
