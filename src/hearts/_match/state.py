"""The state of a match."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Final, SupportsIndex, final

from hearts._base.arguments import integer, seat_at
from hearts._base.errors import HeartsError, IllegalAction
from hearts._base.links import Link
from hearts._engine import rulings, stages
from hearts._engine.play import legal, queries
from hearts._engine.record import NOBODY, Record
from hearts._engine.score import stage as scoring
from hearts._engine.secrets import SPECTATOR, Hidden, Secrets, hand_of
from hearts._engine.sheet import results_of
from hearts._match import equality, view_fields
from hearts._match.event_log import Step, events_of
from hearts._match.view import View, view_of
from hearts._model.actions import Action, NextHand, Play
from hearts._model.cards import ByCard, Card, CardSet, of_mask
from hearts._model.values import Answer, Choice, HandResult, Phase, Trick
from hearts._rulesets.ruleset import Ruleset
from hearts._rulesets.violation import Violation
from hearts.events import Event

ANYONE: Final = rulings.Anyone.ANYONE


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

    __slots__ = ("_action", "_depth", "_hidden", "_parent", "_playable", "_record")

    def __init__(
        self, record: Record, hidden: Hidden, parent: State | Link[State] | None, action: Action | None, depth: int
    ) -> None:
        self._record = record
        self._hidden = hidden
        self._parent = parent
        self._action = action
        self._depth = depth
        # The cards that may be played now. Listing the plays and checking one both need them.
        play = record.play
        self._playable = (
            0 if play.turn == NOBODY else legal.playable(record, play.turn, hidden.seats[play.turn].held & ~play.played)
        )

    def apply(self, action: Action) -> State:
        """The state after `action`.

        :raises IllegalAction: if the rules refuse it.
        """
        record = self._record
        if isinstance(action, Play) and self._playable & action.card._mask and action.seat == record.play.turn:
            record, hidden = stages.apply_play(record, self._hidden, action)
            return State(record, hidden, self, action, self._depth + 1)
        violation = self.why_not(action)
        if violation is not None:
            raise IllegalAction(violation)
        record, hidden = stages.apply(record, self._hidden, action)
        # One link between hands lets a match of any length be freed.
        return State(record, hidden, Link(self) if isinstance(action, NextHand) else self, action, self._depth + 1)

    def legal_actions(self, seat: SupportsIndex | rulings.Anyone | None = ANYONE) -> Sequence[Action]:
        """Exactly the actions that :meth:`apply` accepts, in a fixed order: from anyone, or from `seat`.

        An explicit ``None`` is a spectator, who has none. While passing the sequence is lazy, so ``len``,
        indexing and ``in`` stay cheap.
        """
        record, turn = self._record, self._record.play.turn
        only_plays = self._playable and not record.setup.compiled.may_claim
        if only_plays and (seat is ANYONE or self._secrets_of(seat).seat == turn):
            return legal.as_plays(turn, self._playable)
        return rulings.legal_actions(record, self._hidden.seats if seat is ANYONE else (self._secrets_of(seat),))

    def legal_cards(self, seat: SupportsIndex | None) -> CardSet:
        """The cards that `seat` may play now, or may choose from to pass, expose or bury. Empty out of turn."""
        return rulings.legal_cards(self._record, self._secrets_of(seat))

    def why_not(self, action: Action) -> Violation | None:
        """Why :meth:`apply` would refuse `action`, or ``None`` if it would accept it."""
        seat, seats = rulings.seat_of(action), self._hidden.seats
        secrets = seats[seat] if seat is not None and 0 <= seat < len(seats) else SPECTATOR
        return rulings.why_not(self._record, secrets, action)

    def view(self, seat: SupportsIndex | None) -> View:
        """What `seat` may know. ``None`` is a spectator."""
        return view_of(self._record, self._secrets_of(seat))

    @property
    def events(self) -> tuple[Event, ...]:
        """What the last action caused, secrets included. A new game's are its deal."""
        return self._events(tuple(range(self.ruleset.players)))

    def events_for(self, seat: SupportsIndex | None) -> tuple[Event, ...]:
        """What the last action caused, as `seat` may see it. ``None`` is a spectator."""
        return self._events(self._seeing(seat))

    def _seeing(self, seat: object) -> tuple[int, ...]:
        return () if seat is None else (self._secrets_of(seat).seat,)

    def _events(self, seats: tuple[int, ...]) -> tuple[Event, ...]:
        before = self._before() or self
        return events_of(Step(before._record, self._action, self._record, self._hidden, seats), before._hidden)

    @property
    def history(self) -> tuple[Action, ...]:
        """The actions since the root: the new game, position or sample that this state came from."""
        return tuple([state._action for state in lineage(self) if state._action is not None])

    def timeline(self) -> tuple[State, ...]:
        """Every state from the root to this one, for a review screen. ``timeline()[n]`` follows `n` actions."""
        return tuple(lineage(self))

    def log(self, seat: SupportsIndex | None, *, since: SupportsIndex = 0) -> tuple[Event, ...]:
        """:meth:`events_for` of each state of the :meth:`timeline` from index `since` on, end to end.

        The cost follows what is returned, so it suits a client that reconnects in a long match.
        """
        seats, first = self._seeing(seat), integer(since, "since")
        if first < 0:
            raise HeartsError(f"since must be 0 or more, not {first}")
        return tuple([event for state in lineage(self, first) for event in state._events(seats)])

    def undo(self) -> State:
        """The state before the last action, which may be in the hand before.

        :raises HeartsError: at the root.
        """
        before = self._before()
        if before is None:
            raise HeartsError("There is nothing to undo.")
        return before

    def _before(self) -> State | None:
        parent = self._parent
        return parent if parent is None or isinstance(parent, State) else parent.target

    @property
    def ruleset(self) -> Ruleset:
        """The rules in force."""
        return self._record.setup.ruleset

    @property
    def phase(self) -> Phase:
        """What the match is waiting for."""
        return stages.current(self._record).phase(self._record)

    @property
    def to_act(self) -> tuple[int, ...]:
        """The seats that may act, in order: several while passing or exposing, and none between hands."""
        return stages.current(self._record).to_act(self._record)

    @property
    def choice(self) -> Choice | None:
        """The open question, in :attr:`Phase.CHOOSING`."""
        return stages.current(self._record).choice(self._record)

    @property
    def dealer(self) -> int:
        """Who dealt this hand."""
        return self._record.setup.info.dealer

    @property
    def hand_number(self) -> int:
        """This hand's number, from 1."""
        return self._record.setup.info.hand_number

    @property
    def hands(self) -> tuple[CardSet, ...]:
        """Each seat's cards. Passed cards are in no hand until the exchange."""
        return tuple([of_mask(hand_of(self._record, secrets)) for secrets in self._hidden.seats])

    @property
    def kitty(self) -> CardSet:
        """The cards that lie face down. Once claimed, they are in :attr:`taken` instead."""
        return of_mask(self._hidden.kitty if self._record.play.round.piles.kitty_size else 0)

    @property
    def stock(self) -> tuple[Card, ...]:
        """The cards still to be drawn, in order."""
        return self._hidden.stock[len(self._hidden.stock) - queries.stock_size(self._record) :]

    @property
    def trick(self) -> Trick:
        """The trick on the table. It is empty, and so false, until a card is led."""
        return queries.open_trick(self._record)

    @property
    def tricks(self) -> tuple[Trick, ...]:
        """This hand's finished tricks."""
        return queries.finished_tricks(self._record)

    @property
    def last_trick(self) -> Trick | None:
        """This hand's latest finished trick, if it has one."""
        trick = self._record.play.round.last_trick
        return None if trick is None else queries.as_trick(trick)

    @property
    def taken(self) -> tuple[CardSet, ...]:
        """The cards that each seat has captured in this hand."""
        return tuple([of_mask(cards) for cards in queries.taken(self._record, self._hidden.kitty)])

    @property
    def points_taken(self) -> tuple[int, ...]:
        """What each seat's :attr:`taken` is worth, a secret kitty included."""
        return tuple([self._record.setup.compiled.points(cards.mask) for cards in self.taken])

    @property
    def carried(self) -> CardSet:
        """The cards of the tricks that nobody won, which wait for the next winner."""
        return of_mask(queries.carried(self._record))

    @property
    def exposed(self) -> tuple[CardSet, ...]:
        """The cards that each seat has exposed in this hand, in secret or not."""
        return view_fields.exposed(self._record, self._hidden.seats)

    @property
    def answers(self) -> tuple[Answer, ...]:
        """The answers given before the play, such as bids."""
        return self._record.declaring.answers

    @property
    def values(self) -> ByCard[int]:
        """The value of each card that has one, even if it is not in the deck.

        Exposures and bids show in it from the opening lead on.
        """
        return self._record.setup.info.table.values

    @property
    def tricks_won(self) -> tuple[int, ...]:
        """How many tricks each seat has won in this hand."""
        return queries.tricks_won(self._record)

    @property
    def hearts_broken(self) -> bool:
        """Whether hearts have been broken. True from the start if the rules never hold them back."""
        return queries.hearts_broken(self._record)

    @property
    def scores(self) -> tuple[int, ...]:
        """Each seat's match total. It changes only when a hand is scored."""
        return scoring.scores(self._record)

    @property
    def results(self) -> tuple[HandResult, ...]:
        """The score sheet: one itemised result per finished hand."""
        return results_of(scoring.sheet(self._record))

    @property
    def is_over(self) -> bool:
        """Whether the match has ended."""
        return bool(scoring.winners(self._record))

    @property
    def winners(self) -> tuple[int, ...]:
        """The seats that won the match. Empty until it is over."""
        return scoring.winners(self._record)

    def _secrets_of(self, seat: object) -> Secrets:
        seats = self._hidden.seats
        return SPECTATOR if seat is None else seats[seat_at(seat, len(seats))]

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, State):
            return NotImplemented
        return equality.same(self._record, self._hidden, other._record, other._hidden)

    def __hash__(self) -> int:
        return hash(equality.fingerprint(self._record, self._hidden))

    def __repr__(self) -> str:
        return f"<State: hand {self.hand_number}, {self.phase.value}, to act {self.to_act}, scores {self.scores}>"

    def __copy__(self) -> State:
        return self

    def __deepcopy__(self, memo: object) -> State:
        return self

    def __reduce__(self) -> tuple[object, ...]:
        from hearts._match import saving

        return saving.restore, (saving.save(self),)


def lineage(last: State, since: int = 0) -> list[State]:
    """Every state from the root, or from the one that `since` actions reach, to `last`."""
    states: list[State] = []
    state: State | None = last
    while state is not None and state._depth >= since:
        states.append(state)
        state = state._before()
    states.reverse()
    return states


def root(record: Record, hidden: Hidden) -> State:
    """A state with no history."""
    return State(record, hidden, None, None, 0)


def parts(state: State) -> tuple[Record, Hidden]:
    return state._record, state._hidden
