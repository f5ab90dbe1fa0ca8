"""The state of a match. mypyc compiles this file unchanged."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING, Final, SupportsIndex, final

from hearts._base.arguments import seat_at
from hearts._base.errors import HeartsError, IllegalAction
from hearts._engine import equality, flow, prompt, tricks
from hearts._engine.cursor import Cursor
from hearts._engine.hot.listing import TABLES, list_plays
from hearts._engine.hot.masks import COMPILED, DIAMONDS, NOBODY, SPADES
from hearts._engine.hot.play import Moment, blank, step
from hearts._engine.records import Round
from hearts._engine.sheet import results_of
from hearts._model.actions import Action, Play
from hearts._model.cards import CARDS, NO_CARDS, Card, CardSet
from hearts._model.values import Choice, HandResult, Phase, Trick
from hearts._rulesets.ruleset import Ruleset
from hearts._rulesets.violation import Violation

if TYPE_CHECKING:
    from hearts._match.view import View
    from hearts.events import Event

ANYONE: Final = prompt.Anyone.ANYONE


@final
class State:
    """A match at one moment, with every secret in it. It never changes.

    Get one from :func:`new_game` or :func:`new_position`, and give players only its :meth:`view`.

    >>> import hearts
    >>> state = hearts.new_game(seed=1)
    >>> after = state.apply(state.legal_actions(2)[0])
    >>> state.to_act, after.to_act
    ((0, 1, 2, 3), (0, 1, 3))

    States are equal when their ruleset, seed, deals to come, score sheet and this hand's cards, passes and
    tricks are. How they were reached does not count. They can be hashed, copied and pickled.
    """

    __slots__ = ("_action", "_moment", "_parent", "_round")

    def __init__(self, round_: Round, moment: Moment, parent: State | None, action: Action | None) -> None:
        self._round = round_
        self._moment = moment
        self._parent = parent
        self._action = action

    @property
    def _cursor(self) -> Cursor:
        return Cursor._make(self._moment)

    def apply(self, action: Action) -> State:
        """The state after `action`.

        :raises IllegalAction: if the rules refuse it.
        """
        moment = self._moment
        if type(action) is Play and action.seat == moment[3]:
            card = action.card._mask
            if moment[4] & card:
                moment = step(moment, card)
                round_ = self._round if moment[4] else flow.score(self._round, Cursor._make(moment), ())
                if COMPILED:
                    return State(round_, moment, self, action)
                # In the interpreter, a call to `__init__` is a twentieth of a whole move.
                state = blank(State)
                state._round = round_
                state._moment = moment
                state._parent = self
                state._action = action
                return state
        violation = self.why_not(action)
        if violation is not None:
            raise IllegalAction(violation)
        round_, cursor = flow.advance(self._round, self._cursor, action)
        return State(round_, cursor, self, action)

    def legal_actions(self, seat: SupportsIndex | prompt.Anyone | None = ANYONE) -> Sequence[Action]:
        """Exactly the actions that :meth:`apply` accepts, in a fixed order: from anyone, or from `seat`.

        An explicit ``None`` is a spectator, who has none. While passing the sequence is lazy, so ``len``,
        indexing and ``in`` stay cheap.
        """
        # Not machine integers, which a huge seat would overflow when compared with them.
        turn: int
        legal: int
        _board, _unplayed, led, turn, legal = self._moment
        if legal and (seat is ANYONE or (type(seat) is int and seat == turn)):
            if COMPILED:
                return list_plays(turn, legal)
            clubs, diamonds, hearts, spades = TABLES[turn]
            if not legal & led:
                minors = clubs[legal & 8191] + diamonds[legal >> 13 & 8191]
                return minors + hearts[legal >> 26 & 8191] + spades[legal >> 39]
            if led <= DIAMONDS:
                return clubs[legal] if led < DIAMONDS else diamonds[legal >> 13]
            return hearts[legal >> 26] if led < SPADES else spades[legal >> 39]
        if seat is ANYONE:
            return prompt.all_actions(self._round, self._cursor)
        return prompt.prompt_for(self._round, self._cursor, self._seat(seat)).actions()

    def legal_cards(self, seat: SupportsIndex | None) -> CardSet:
        """The cards that `seat` may play now, or may choose from to pass. Empty when it is not to act."""
        return prompt.prompt_for(self._round, self._cursor, self._seat(seat)).cards()

    def why_not(self, action: Action) -> Violation | None:
        """Why :meth:`apply` would refuse `action`, or ``None`` if it would accept it."""
        return prompt.why_not(self._round, self._cursor, action)

    def view(self, seat: SupportsIndex | None) -> View:
        """What `seat` may know. ``None`` is a spectator."""
        from hearts._match.shown import view_of

        return view_of(self._round, self._cursor, self._seat(seat))

    @property
    def events(self) -> tuple[Event, ...]:
        """What the last action caused, secrets included. A new game's are its deal."""
        return self._events(tuple(range(self.ruleset.players)))

    def events_for(self, seat: SupportsIndex | None) -> tuple[Event, ...]:
        """What the last action caused, as `seat` may see it. ``None`` is a spectator."""
        number = self._seat(seat)
        return self._events(() if number is None else (number,))

    def _events(self, seats: tuple[int, ...]) -> tuple[Event, ...]:
        from hearts._match.happenings import narrate

        before = self if self._parent is None else self._parent
        return narrate(before._round, before._cursor, self._action, self._round, self._cursor, seats)

    @property
    def history(self) -> tuple[Action, ...]:
        """The actions since the root: the new game, position or sample that this state came from."""
        return tuple([state._action for state in lineage(self) if state._action is not None])

    def undo(self) -> State:
        """The state before the last action, which may be in the hand before.

        :raises HeartsError: at the root.
        """
        if self._parent is None:
            raise HeartsError("There is nothing to undo.")
        return self._parent

    @property
    def ruleset(self) -> Ruleset:
        """The rules in force."""
        return self._round.start.game.ruleset

    @property
    def phase(self) -> Phase:
        """What the match is waiting for."""
        return self._round.phase

    @property
    def to_act(self) -> tuple[int, ...]:
        """The seats that may act, in order: several while passing, and none between hands."""
        return flow.to_act(self._round, self._cursor)

    @property
    def choice(self) -> Choice | None:
        """The open question, in :attr:`Phase.CHOOSING`."""
        return self._round.choice

    @property
    def dealer(self) -> int:
        """Who dealt this hand."""
        return self._round.start.info.dealer

    @property
    def hand_number(self) -> int:
        """This hand's number, from 1."""
        return self._round.start.info.hand_number

    @property
    def hands(self) -> tuple[CardSet, ...]:
        """Each seat's cards. Passed cards are in no hand until the exchange."""
        return tuple([flow.hand(self._round, self._cursor, seat) for seat in range(self.ruleset.players)])

    @property
    def kitty(self) -> CardSet:
        """The cards that lie face down. Once claimed, they are in :attr:`taken` instead."""
        return self._round.start.kitty if self._cursor.taker == NOBODY else NO_CARDS

    @property
    def stock(self) -> tuple[Card, ...]:
        """The cards still to be drawn, in order."""
        return tuple([CARDS[card.bit_length() - 1] for card in self._cursor.stock])

    @property
    def trick(self) -> Trick:
        """The trick on the table. It is empty, and so false, until a card is led."""
        return tricks.open_trick(self._cursor)

    @property
    def tricks(self) -> tuple[Trick, ...]:
        """This hand's finished tricks."""
        return tricks.finished_tricks(self._cursor)

    @property
    def taken(self) -> tuple[CardSet, ...]:
        """The cards that each seat has captured in this hand."""
        return tricks.taken(self._cursor, self._round.start.kitty)

    @property
    def tricks_won(self) -> tuple[int, ...]:
        """How many tricks each seat has won in this hand."""
        return tricks.tricks_won(self._cursor, self._round.start.position)

    @property
    def hearts_broken(self) -> bool:
        """Whether hearts have been broken. True from the start if the rules never hold them back."""
        return tricks.hearts_broken(self._round.start.game, self._cursor)

    @property
    def scores(self) -> tuple[int, ...]:
        """Each seat's match total. It changes only when a hand is scored."""
        return flow.scores(self._round)

    @property
    def results(self) -> tuple[HandResult, ...]:
        """The score sheet: one itemised result per finished hand."""
        return results_of(flow.sheet(self._round))

    @property
    def is_over(self) -> bool:
        """Whether the match has ended."""
        return not self._moment[4] and self._round.phase is Phase.GAME_OVER

    @property
    def winners(self) -> tuple[int, ...]:
        """The seats that won the match. Empty until it is over."""
        return flow.winners(self._round)

    def _seat(self, seat: object) -> int | None:
        return None if seat is None else seat_at(seat, len(self._round.passes))

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, State):
            return NotImplemented
        return equality.same(self._round, self._cursor, other._round, other._cursor)

    def __hash__(self) -> int:
        return hash(equality.fingerprint(self._round, self._cursor))

    def __repr__(self) -> str:
        return f"<State: hand {self.hand_number}, {self.phase.value}, to act {self.to_act}, scores {self.scores}>"

    def __copy__(self) -> State:
        return self

    def __deepcopy__(self, memo: object) -> State:
        return self

    def __reduce__(self) -> tuple[object, ...]:
        from hearts._match import saving

        return saving.restore, (saving.record(self),)


def lineage(state: State) -> list[State]:
    """Every state from the root to `state`."""
    states = [state]
    while state._parent is not None:
        state = state._parent
        states.append(state)
    states.reverse()
    return states


def root(round_: Round, cursor: Cursor) -> State:
    return State(round_, cursor, None, None)


def parts(state: State) -> tuple[Round, Cursor]:
    return state._round, state._cursor
