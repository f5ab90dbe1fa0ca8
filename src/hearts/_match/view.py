"""`View`: what one seat, or a spectator, may know."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING, final

import attrs

from hearts._base.errors import HeartsError
from hearts._base.frozen import ADDED
from hearts._base.sendable import Sendable
from hearts._engine import rulings
from hearts._engine.play import legal, queries
from hearts._engine.record import Record
from hearts._engine.secrets import Secrets
from hearts._match.rebuilding.from_fields import rebuild_edited
from hearts._match.view_fields import FIELDS
from hearts._model.actions import Action, Pass, Scatter
from hearts._model.cards import NO_CARDS, ByCard, Card, CardSet, of_mask, ordered_cards
from hearts._model.values import Answer, Choice, HandResult, PassRequest, Phase, Position, Trick
from hearts._rulesets.refusals import refusal
from hearts._rulesets.ruleset import Ruleset
from hearts._rulesets.violation import Violation


class _OnDemand:
    """A view is the hand's record and one seat's secrets, and works each field out from them when it is first read.

    A view that was made from its fields, as by `attrs.evolve`, rebuilds the record and the secrets when first needed.
    """

    __slots__ = ("_record", "_secrets")
    _record: Record
    _secrets: Secrets

    # Hidden from type checkers, which would otherwise accept any name as a field.
    if not TYPE_CHECKING:

        def __getattr__(self, name: str) -> object:
            if name in FIELDS:
                object.__setattr__(self, name, FIELDS[name](self._record, self._secrets))
            elif name in _OnDemand.__slots__:
                _attach(self, *rebuild_edited(self))
            return object.__getattribute__(self, name)


def _attach(view: _OnDemand, record: Record, secrets: Secrets) -> None:
    object.__setattr__(view, "_record", record)
    object.__setattr__(view, "_secrets", secrets)


def _none_each(view: View) -> tuple[CardSet, ...]:
    return (NO_CARDS,) * view.ruleset.players


@final
@attrs.frozen(kw_only=True, repr=False)
class View(_OnDemand, Sendable):
    """What one seat may know: enough to draw the whole table, and safe to send to that seat.

    It holds no reference to the state. Get one from :meth:`State.view`. Its fields, by what they tell:

    - The match: ``ruleset``, ``seat``, ``dealer``, ``hand_number``, ``scores``, ``results`` and ``winners``.
    - What is awaited: ``phase``, ``to_act`` and ``choice``, with ``chosen`` for the answers given in scoring.
    - The cards held: this seat's ``hand``, and everyone's ``hand_sizes``.
    - The pass: ``passing`` says what is asked. ``passed``, ``passed_to``, ``received``, ``received_from`` and
      ``declined`` say what happened.
    - Before the play: ``exposed``, and ``answers`` such as bids.
    - The play: the ``trick`` on the table, the finished ``tricks``, and ``hearts_broken``.
    - The captures: ``taken``, ``points_taken``, ``tricks_won``, ``carried`` and ``unplayed``.
    - The other cards: ``kitty``, ``kitty_size``, ``kitty_taker``, ``picked_up``, ``stock_size``, ``drawn``,
      ``draws`` and ``out_of_play``, and the ``position`` if the hand began part-way.

    >>> import hearts
    >>> hands = ["9H", "KC 4D", "2D 3D", "AS QS"]
    >>> view = hearts.new_position(hearts.presets.STANDARD, hands, leader=0, trick="5C").view(1)
    >>> for card, reason in view.reasons().items():
    ...     print(card, reason)
    4D You must follow clubs.
    """

    ruleset: Ruleset
    """The rules in force."""
    seat: int | None
    """Whose view this is. ``None`` is a spectator."""
    phase: Phase
    """What the match is waiting for."""
    to_act: tuple[int, ...]
    """The seats that may act, in order."""
    dealer: int
    """Who dealt this hand."""
    hand_number: int
    """This hand's number, from 1."""
    hand: CardSet
    """This seat's cards."""
    hand_sizes: tuple[int, ...]
    """How many cards each seat holds. A pending pass still counts, until the exchange."""
    passing: PassRequest | None
    """This hand's pass. ``None`` while the dealer is choosing it, and in a position."""
    passed: CardSet
    """The cards that this seat passed."""
    passed_to: tuple[CardSet, ...]
    """For each seat, the cards that this seat addressed to it. All empty in a mix."""
    received: CardSet
    """The cards that this seat received. Empty until the exchange."""
    received_from: tuple[CardSet, ...]
    """For each seat, the received cards that came from it. All empty in a mix."""
    declined: tuple[int, ...]
    """The seats that declined to pass. Until the exchange it can hold only this seat."""
    choice: Choice | None
    """The open question, whoever it is for."""
    chosen: tuple[str, ...]
    """The answers given so far in scoring this hand."""
    trick: Trick
    """The trick on the table."""
    tricks: tuple[Trick, ...]
    """This hand's finished tricks."""
    hearts_broken: bool
    """Whether hearts have been broken."""
    taken: tuple[CardSet, ...]
    """Each seat's captured cards. Only its taker sees the kitty here, until the hand is played out."""
    points_taken: tuple[int, ...]
    """What each seat's :attr:`taken` is worth."""
    tricks_won: tuple[int, ...]
    """How many tricks each seat has won in this hand."""
    kitty: CardSet
    """The kitty's cards, if this seat took them or the hand is played out. After an exchange, the buried cards."""
    kitty_size: int
    """How many cards lie face down. 0 once they are claimed."""
    kitty_taker: int | None
    """Who took the kitty, if anyone has."""
    stock_size: int
    """How many cards are still to be drawn."""
    drawn: tuple[Card, ...]
    """The cards that this seat has drawn from the stock, in order."""
    out_of_play: CardSet
    """The cards that the rules remove, and those that a position named nowhere."""
    position: Position | None
    """How this hand began, if it began part-way."""
    scores: tuple[int, ...]
    """Each seat's match total."""
    results: tuple[HandResult, ...]
    """The score sheet: one itemised result per finished hand."""
    winners: tuple[int, ...]
    """The seats that won the match. Empty until it is over."""
    exposed: tuple[CardSet, ...] = attrs.field(default=attrs.Factory(_none_each, takes_self=True), metadata=ADDED)
    """The cards that each seat has exposed in this hand. Others' secret answers show once all have answered."""
    answers: tuple[Answer, ...] = attrs.field(default=(), metadata=ADDED)
    """The answers given before the play, such as bids."""
    carried: CardSet = attrs.field(default=NO_CARDS, metadata=ADDED)
    """The cards of the tricks that nobody won, which wait for the next winner."""
    draws: tuple[int, ...] = attrs.field(default=(), metadata=ADDED)
    """Where seats draw to follow suit: how many cards were drawn before each play, and then for the turn now."""
    unplayed: CardSet = attrs.field(default=NO_CARDS, metadata=ADDED)
    """The cards that this seat still held when the hand ended, and so captured."""
    picked_up: CardSet = attrs.field(default=NO_CARDS, metadata=ADDED)
    """The kitty as this seat picked it up, under rules that exchange it. It must bury as many cards."""

    @property
    def values(self) -> ByCard[int]:
        """The value of each card that has one, even if it is not in the deck.

        Exposures and bids show in it from the opening lead on.
        """
        return self._record.setup.info.table.values

    @property
    def decision(self) -> str:
        """A label for what is being decided now, by which a server can tell a stale move.

        It is the same for every seat. Others' passes and plays to the trick leave it alone, and it changes whenever a
        seat could be asked again. Short of an undo or a redeal it never comes back. Compare it, but do not
        parse it.
        """
        record, declaring = self._record, self._record.declaring
        declared = sum(cards.bit_count() for cards in declaring.exposed) + len(declaring.answers)
        declared += record.play.round.piles.has_buried
        return f"{self.hand_number}.{record.stage}.{declared}.{record.play.round.number}.{len(self.chosen)}"

    @property
    def own_seat(self) -> int:
        """:attr:`seat`, as a plain ``int`` for code that is only ever given a player's view, such as a bot.

        :raises HeartsError: for a spectator.
        """
        if self.seat is None:
            raise HeartsError("A spectator has no seat.")
        return self.seat

    @property
    def is_over(self) -> bool:
        """Whether the match has ended."""
        return self.phase is Phase.GAME_OVER

    @property
    def last_trick(self) -> Trick | None:
        """This hand's latest finished trick, if it has one."""
        return self.tricks[-1] if self.tricks else None

    def legal_actions(self) -> Sequence[Action]:
        """This seat's legal actions, the same as the state gives."""
        return rulings.legal_actions(self._record, (self._secrets,))

    def legal_cards(self) -> CardSet:
        """The cards that this seat may play now, or may choose from to pass, expose or bury. Empty out of turn."""
        return rulings.legal_cards(self._record, self._secrets)

    def why_not(self, action: Action) -> Violation | None:
        """Why this seat may not take `action`, or ``None`` if it may.

        It is the state's reason, except that acting for another seat is refused as ``not_your_seat``. So a server
        can check a client's action with this one call.
        """
        seat = rulings.seat_of(action)
        if self.seat is None:
            return refusal("not_your_seat", reason="spectator")
        if seat not in (None, self.seat):
            return refusal("not_your_seat")
        return rulings.why_not(self._record, self._secrets, action)

    def reasons(self) -> ByCard[Violation]:
        """Each card of the hand that is not in :meth:`legal_cards`, with the reason: a tooltip for each."""
        return ByCard(dict(rulings.reasons(self._record, self._secrets)))

    def could_follow(self) -> CardSet:
        """The cards that this seat could play to the trick as it stands, so that a UI can dim the rest early.

        On its turn these are its legal cards. Before another seat's lead they are its whole hand. Once it has
        played to the trick, or to this round of it, and outside the play, there are none.
        """
        if self.seat is None or not queries.is_yet_to_play(self._record, self.seat):
            return NO_CARDS
        if not self._record.play.suit and self.seat not in self.to_act:
            return self.hand
        return of_mask(legal.playable(self._record, self.seat, self.hand.mask))

    def pass_action(self, cards: Iterable[Card | str] | Card | str) -> Pass | Scatter:
        """The action that passes `cards` in this hand, whichever kind the pass is. It is not checked.

        In a scatter the cards are shared out, in the order given, to the :attr:`~PassRequest.recipients`.

        :raises HeartsError: for a spectator.
        """
        if self.seat is None:
            raise HeartsError("A spectator cannot pass.")
        if self.passing is None or self.passing.kind != "scatter":
            return Pass(self.seat, cards)
        picked, recipients = ordered_cards(cards), self.passing.recipients
        each = self.passing.count // len(recipients)
        parcels: dict[int, tuple[Card, ...]] = dict.fromkeys(recipients, ())
        for number, seat in enumerate(recipients):
            parcels[seat] += picked[number * each : (number + 1) * each]
        # Any surplus stays in the action, so that it is refused and not dropped.
        parcels[recipients[-1]] += picked[self.passing.count :]
        return Scatter(self.seat, parcels)

    def __repr__(self) -> str:
        who = "a spectator" if self.seat is None else f"seat {self.seat} holding [{self.hand}]"
        return f"<View of {who}: hand {self.hand_number}, {self.phase.value}, to act {self.to_act}>"

    def _repr_svg_(self) -> str:
        from hearts import svg

        return svg.table(self)


def view_of(record: Record, secrets: Secrets) -> View:
    view = object.__new__(View)
    _attach(view, record, secrets)
    return view


def known_to(view: View) -> tuple[Record, Secrets]:
    return view._record, view._secrets
