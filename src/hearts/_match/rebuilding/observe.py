"""`observe`, which makes the view of a player who does not know the deal, from what they have seen."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from typing import SupportsIndex

from hearts._base.arguments import in_order, instance, integer, seat_at
from hearts._base.errors import InvalidPosition
from hearts._engine.play import queries
from hearts._engine.play.opening import opening_for
from hearts._engine.record import Setup
from hearts._engine.sheet import sheet_of
from hearts._match.rebuilding.observation import Observation, Parcels
from hearts._match.rebuilding.observation_checks import checked_record
from hearts._match.view import View, view_of
from hearts._model.cards import Card, CardSet, distinct_cards, listed_cards, ordered_cards
from hearts._model.values import HandResult, Phase
from hearts._rulesets.ruleset import Ruleset, rulebook_of
from hearts._validation.earlier_hands import check_hand_before_is_not_read, check_no_rule_declares_a_need
from hearts._validation.hand_info import FIRST_HAND, info_problems
from hearts._validation.lists import integers, strings
from hearts._validation.results import hand_to_play
from hearts.protocols import HandInfo


def observe(
    ruleset: Ruleset,
    seat: SupportsIndex,
    hand: Iterable[Card | str] | str,
    *,
    dealer: SupportsIndex,
    leader: SupportsIndex | None = None,
    passed: Iterable[Card | str] | str | Mapping[int, Iterable[Card | str] | str] = (),
    received: Iterable[Card | str] | str | Mapping[int, Iterable[Card | str] | str] = (),
    plays: Iterable[Card | str] | str = (),
    hand_number: SupportsIndex = FIRST_HAND,
    scores: Iterable[SupportsIndex] | None = None,
    results: Iterable[HandResult] | None = None,
    passing: str | None = None,
    declined: Iterable[SupportsIndex] | None = None,
    exposed: Iterable[Iterable[Card | str] | str] | None = None,
    answers: Iterable[str] = (),
    drawn: Iterable[Card | str] | str = (),
    draws: Iterable[SupportsIndex] | None = None,
    kitty: Iterable[Card | str] | str = (),
    chosen: Iterable[str] = (),
    phase: Phase | None = None,
    to_act: Iterable[SupportsIndex] | None = None,
    picked_up: Iterable[Card | str] | str = (),
) -> View:
    """The view of a seat at somebody else's table. It equals the view that a state would give.

    Most games need only the arguments up to `plays`. If a rule needs one of the rest, the error names it.

    >>> import hearts
    >>> rules = hearts.presets.STANDARD
    >>> view = hearts.observe(rules, 2, "K93C Q74D AT2H QJ65S", dealer=0, hand_number=4, leader=1, plays="2C")
    >>> print(view.legal_cards())
    3C 9C KC

    :param ruleset: The rules of the table.
    :param seat: Whose view it is.
    :param hand: Its cards as dealt.
    :param dealer: Who dealt.
    :param leader: Who leads to the first trick. It may be left out where the rules or the seat's own cards show it.
    :param passed: The cards that it passed. In a scatter, the cards for each recipient.
    :param received: The cards that it received. From several seats, the cards from each.
    :param plays: Every card played so far, in order.
    :param hand_number: This hand's number.
    :param scores: The totals before this hand. By default, 0 each.
    :param results: The score sheet before this hand, from which its number and the totals follow. Its last
        hand is enough, unless a rule :attr:`~hearts.protocols.Rule.remembers` the whole match. Give ``()`` for a
        match that began at this hand.
    :param passing: The name of the pass, if the dealer has chosen one.
    :param declined: The seats known to have declined the pass.
    :param exposed: The cards that each seat is known to have exposed.
    :param answers: Each answer given before the play, in order, such as bids.
    :param drawn: The cards that it has drawn from the stock, in order.
    :param draws: Where seats draw to follow suit: how many cards were drawn before each play, and for the turn now.
    :param kitty: The kitty, if this seat has seen it. Where it is exchanged, the cards that were buried.
    :param chosen: The answers given in scoring this hand.
    :param phase: What the table is waiting for. It is needed only where the other arguments leave it open:
        before the first lead, and once another seat has buried its cards. By default, the hand has got no further
        than they show.
    :param to_act: The seats that have yet to pass or expose. By default, all that may have.
    :param picked_up: The kitty, if this seat took it into its hand to exchange it.
    :raises InvalidPosition: if this cannot have happened, naming the play at fault, or naming a fact that is needed.
    """
    table, so_far = instance(ruleset, Ruleset, "ruleset").table, in_order(results or (), "results")
    info = hand_to_play(ruleset, so_far, hand_number, integer(dealer, "dealer"), scores)
    if problems := list(info_problems(info)):
        raise InvalidPosition(problems)

    def seats(given: Iterable[SupportsIndex], name: str) -> tuple[int, ...]:
        return tuple(sorted({seat_at(each, table.players, f"each of {name}") for each in in_order(given, name)}))

    def parcels(given: Iterable[Card | str] | str | Mapping[int, Iterable[Card | str] | str], name: str) -> Parcels:
        if not isinstance(given, Mapping):
            return {None: cards} if (cards := distinct_cards(given, name)) else {}
        found = {seat_at(key, table.players, f"a seat in {name}"): distinct_cards(given[key], name) for key in given}
        return {key: cards for key, cards in found.items() if cards}

    observed = Observation(
        seat=seat_at(seat, table.players),
        hand=distinct_cards(hand, "hand"),
        leader=None if leader is None else seat_at(leader, table.players, "leader"),
        passed=parcels(passed, "passed"),
        received=parcels(received, "received"),
        plays=listed_cards(plays, "plays"),
        passing=None if passing is None else instance(passing, str, "passing"),
        declined=None if declined is None else seats(declined, "declined"),
        exposed=None if exposed is None else tuple(CardSet(cards) for cards in in_order(exposed, "exposed")),
        answers=strings(answers, "answers"),
        drawn=ordered_cards(drawn, "drawn"),
        draws=None if draws is None else integers(draws, "draws"),
        kitty=distinct_cards(kitty, "kitty"),
        picked_up=distinct_cards(picked_up, "picked_up"),
        chosen=strings(chosen, "chosen"),
        phase=None if phase is None else instance(phase, Phase, "phase"),
        to_act=None if to_act is None else seats(to_act, "to_act"),
    )
    if results is None and info.hand_number > 1:
        _check_results_are_not_needed(ruleset, info, observed)
    return view_of(*checked_record(Setup(ruleset, info, sheet_of(so_far), None, table.kitty_size), observed))


def _check_results_are_not_needed(ruleset: Ruleset, info: HandInfo, observed: Observation) -> None:
    def all_that_is_shown(info: HandInfo) -> object:
        record, secrets = checked_record(Setup(ruleset, info, None, None, info.table.kitty_size), observed)
        view = view_of(record, secrets)
        # The odds and the samples draw conclusions from the opening.
        opening = opening_for(record.setup) if queries.has_begun(record) else None
        return view, view.values, view.legal_cards(), view.reasons(), opening

    rulebook = rulebook_of(ruleset)
    if rulebook.remembers != "nothing":
        check_no_rule_declares_a_need(rulebook)
        check_hand_before_is_not_read(info, all_that_is_shown)
