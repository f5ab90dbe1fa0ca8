"""`new_position`, which begins a hand part-way through its play."""

from __future__ import annotations

import itertools
import math
from collections.abc import Collection, Iterable, Sequence
from typing import NamedTuple, SupportsIndex

from hearts._base.arguments import in_order, instance, integer, wrong_type
from hearts._base.errors import InvalidPosition
from hearts._base.words import listed
from hearts._engine import stages
from hearts._engine.deal.chance import Chance, key_from
from hearts._engine.record import Setup
from hearts._engine.sheet import Sheet, sheet_of
from hearts._match.state import State, parts, root
from hearts._model.actions import Play
from hearts._model.cards import NO_CARDS, Card, CardSet, of_mask, ordered_cards, union
from hearts._model.values import Answer, Deal, HandResult, Position, Trick
from hearts._rulesets.ruleset import Ruleset, rulebook_of
from hearts._validation import positions
from hearts._validation.deals import cards_of, piles_of, placement_problems, places_of
from hearts._validation.declarations import answers_for
from hearts._validation.earlier_hands import check_no_rule_declares_a_need
from hearts._validation.hand_info import FIRST_HAND, info_problems
from hearts._validation.lists import card_sets, integers, strings
from hearts._validation.results import hand_to_play
from hearts.protocols import HandInfo, Table


def new_position(
    ruleset: Ruleset,
    hands: Iterable[Iterable[Card | str] | str],
    *,
    leader: SupportsIndex,
    trick: Iterable[Card | str] | Card | str = (),
    taken: Iterable[Iterable[Card | str] | str] | None = None,
    tricks_won: Iterable[SupportsIndex] | None = None,
    hearts_broken: bool | None = None,
    kitty: Iterable[Card | str] | Card | str = (),
    stock: Iterable[Card | str] | Card | str = (),
    scores: Iterable[SupportsIndex] | None = None,
    dealer: SupportsIndex | None = None,
    hand_number: SupportsIndex = FIRST_HAND,
    seed: SupportsIndex | str | bytes | None = None,
    exposed: Iterable[Iterable[Card | str] | str] | None = None,
    answers: Iterable[str] = (),
    played_by: Iterable[SupportsIndex] | None = None,
    results: Iterable[HandResult] | None = None,
) -> State:
    """Start in the middle of a hand, with no invented history. It suits tutorials, puzzles and tests.

    A card named nowhere is out of play, as every view knows. It scores for nobody, and if it is a penalty card
    nobody can shoot the moon. It is the first trick only if every card is in a hand, the trick, the kitty or the
    stock.

    >>> import hearts
    >>> hands = ["9H", "KC 4D", "2D 3D", "AS QS"]
    >>> state = hearts.new_position(hearts.presets.STANDARD, hands, leader=0, trick="5C")
    >>> print(state.to_act, state.legal_cards(1))
    (1,) KC

    :param ruleset: The rules to play by.
    :param hands: The cards that each seat holds now. Under rules that let a seat drop out they may be uneven or
        empty.
    :param leader: Who led, or is to lead, this trick.
    :param trick: The cards on the table, in order from `leader`. Each must have been a legal play. It may run
        into a second round, but nothing can be carried from an earlier trick.
    :param taken: The cards that each seat has captured, which everyone knows. Some may be left out.
    :param tricks_won: Each seat's tricks so far. By default, the fewest that could hold its `taken`.
    :param hearts_broken: By default it follows from `taken` and `trick`. It has no effect under rules that never
        hold hearts back.
    :param kitty: The kitty, if it still lies face down. Once it is claimed, put it in `taken`, or after an
        exchange the buried cards. A position cannot begin in the middle of an exchange.
    :param stock: The cards still to be drawn, in order.
    :param scores: The totals before this hand. By default, 0 each.
    :param dealer: Who dealt. By default, the seat before `leader`.
    :param hand_number: This hand's number.
    :param seed: Decides the later hands, as in :func:`new_game`.
    :param exposed: The cards that each seat exposed. No suit counts as having been led before the position.
    :param answers: Each answer given before the play, in order, under rules that ask, such as an auction's bids.
    :param played_by: The seat of each card in `trick`. It is needed only where an empty hand may have either dropped
        out or just played its last card, and `trick` is not a :class:`Trick`, which has its seats.
    :param results: The score sheet before this hand, from which the totals, the dealer and the hand's number follow.
        By default there is no earlier hand, but a rule that :attr:`~hearts.protocols.Rule.remembers` the match may
        ask for it. Give ``()`` for a match that began at this hand.
    :raises InvalidPosition: with every problem, if the position is impossible.
    """
    table, so_far = instance(ruleset, Ruleset, "ruleset").table, in_order(results or (), "results")
    first = integer(leader, "leader")
    if dealer is None and not so_far:
        dealer = table.next_seat(first, -1)
    info = hand_to_play(ruleset, so_far, hand_number, dealer, scores)
    if results is None and info.hand_number > 1:
        check_no_rule_declares_a_need(rulebook_of(ruleset))
    if isinstance(trick, CardSet) and len(trick) > 1:
        wrong_type("trick", "cards in order", trick)
    if played_by is None and isinstance(trick, Trick) and trick.leader == first and table.draws_to_follow:
        played_by = trick.seats
    given = _Arguments(
        ruleset=ruleset,
        info=info,
        sheet=sheet_of(so_far),
        chance=Chance(key_from(seed), {}, {}),
        cards=Deal(hands, kitty, stock),
        leader=first,
        trick=ordered_cards(trick, "trick"),
        taken=(NO_CARDS,) * table.players if taken is None else card_sets(taken, "taken"),
        tricks_won=None if tricks_won is None else integers(tricks_won, "tricks_won"),
        hearts_broken=None if hearts_broken is None else instance(hearts_broken, bool, "hearts_broken"),
        exposed=() if exposed is None else card_sets(exposed, "exposed"),
        answers=strings(answers, "answers"),
    )
    if played_by is None:
        return _only_possible_state(given)
    named = integers(played_by, "played_by")
    seats = _seats_in_turn(given, named)
    if len(named) != len(given.trick) or list(named) != seats[: len(named)]:
        raise InvalidPosition(
            "played_by must name the seat of each card in the trick, in turn from the leader. "
            "Only a seat that has dropped out is skipped."
        )
    return _state(given, seats)


class _Arguments(NamedTuple):
    """The arguments of `new_position`, with their types checked. None is a fact that was not given."""

    ruleset: Ruleset
    info: HandInfo
    sheet: Sheet | None
    chance: Chance
    cards: Deal  # as they lie now, so without those in the trick
    leader: int
    trick: tuple[Card, ...]
    taken: tuple[CardSet, ...]
    tricks_won: tuple[int, ...] | None
    hearts_broken: bool | None
    exposed: tuple[CardSet, ...]
    answers: tuple[str, ...]


def _seats_in_turn(given: _Arguments, have_played: Collection[int]) -> list[int]:
    """Who plays to the trick, in order. Where seats drop out, one with no cards is left out unless it has played."""
    table, hands = given.info.table, given.cards.hands
    seats = [table.next_seat(given.leader, turn) for turn in range(table.players)]
    if table.draws_to_follow and len(hands) == table.players:
        seats = [seat for turn, seat in enumerate(seats) if not turn or hands[seat] or seat in have_played]
    # Whether the trick does go round again is found as its cards are played.
    rounds = len(given.trick) // len(seats) + 1 if rulebook_of(given.ruleset).compiled.round_rules else 1
    return seats * rounds


def _only_possible_state(given: _Arguments) -> State:
    """A seat with no cards may have dropped out, or have played its last card to this trick. Both are tried."""
    as_dropped_out = _seats_in_turn(given, ())
    empty = [seat for seat in range(given.info.table.players) if seat not in as_dropped_out]
    states, errors = [], []
    for count in range(len(empty) + 1):
        for have_played in itertools.combinations(empty, count):
            seats = _seats_in_turn(given, have_played)
            if set(have_played) <= set(seats[: len(given.trick)]):
                try:
                    states.append(_state(given, seats))
                except InvalidPosition as error:
                    errors.append(error)
    if given.tricks_won is not None:
        states = [state for state in states if positions.drop_outs_fit(parts(state)[0].setup)] or states
    if len(states) > 1:
        options = listed([str(list(state.trick.seats)) for state in states], "or")
        raise InvalidPosition(
            "A seat with no cards may have dropped out, or have played its last card to this trick. "
            f"Give played_by: {options}."
        )
    if not states:
        raise errors[0]
    return states[0]


def _state(given: _Arguments, seats: Sequence[int]) -> State:
    """The position in which `seats` play to the trick: the table as it was before the lead, and then those plays."""
    ruleset, info, table, now, trick = given.ruleset, given.info, given.info.table, given.cards, given.trick
    problems = list(info_problems(info))
    trick_is_over = f"A trick of {len(trick)} cards is over at a table of {len(set(seats))}. Put its cards in taken."
    if trick and len(trick) >= len(seats):
        problems.append(trick_is_over)
    problems += placement_problems(table, {**places_of(now), **piles_of(given.taken), "the trick": trick})
    if given.hearts_broken is False and (breaking := of_mask(rulebook_of(ruleset).compiled.breakers) & trick):
        problems.append(f"hearts_broken is False, but {min(breaking)} is in the trick.")
    try:
        answers = answers_for(ruleset, info, given.sheet, given.exposed, given.answers)
    except InvalidPosition as error:
        raise InvalidPosition([*problems, *error.problems]) from None

    plays = [Play(seat, card) for seat, card in zip(seats, trick, strict=False)]
    hands = [hand | [play.card for play in plays if play.seat == seat] for seat, hand in enumerate(now.hands)]
    deal = Deal(hands, now.kitty, now.stock)
    position = _position(given, deal, answers)
    setup = Setup(ruleset, info, given.sheet, position, len(deal.kitty))
    problems += positions.position_problems(setup, deal, position)
    if positions.can_be_played(info, deal, position):
        state = _play_trick(root(*stages.begin(setup, deal, given.chance)), plays[: len(seats) - 1], problems)
        problems += [trick_is_over] if state.tricks else []
        if not problems:
            return state
    raise InvalidPosition(problems)


def _position(given: _Arguments, deal: Deal, answers: tuple[Answer, ...]) -> Position:
    """What everyone knows before the trick is led, with a default for each fact that was left out."""
    table, breakers = given.info.table, of_mask(rulebook_of(given.ruleset).compiled.breakers)
    tricks_left = positions.tricks_left_in(table, deal)
    out_of_play = table.deck - cards_of(deal) - union(given.taken)
    tricks_won, hearts_broken = given.tricks_won, given.hearts_broken
    if tricks_won is None:
        tricks_won = _fewest_tricks(table, given.taken, table.tricks - tricks_left, kitty_taken=not deal.kitty)
    if hearts_broken is None:
        # A heart that was led is taken to have been legal, if the one that broke hearts may be out of play.
        led_heart = bool(breakers & given.trick[:1] and breakers & out_of_play) and tricks_left < table.tricks
        hearts_broken = led_heart or bool(breakers & union(given.taken))
    return Position(
        leader=given.leader,
        tricks_left=tricks_left,
        stock_size=len(deal.stock),
        taken=given.taken,
        tricks_won=tricks_won,
        hearts_broken=hearts_broken or not breakers,
        out_of_play=out_of_play,
        hand_sizes=positions.hand_sizes_in(table, deal),
        exposed=given.exposed if any(given.exposed) else (),
        answers=answers,
    )


def _fewest_tricks(table: Table, piles: Sequence[CardSet], past: int, *, kitty_taken: bool) -> tuple[int, ...]:
    """For each seat, the fewest tricks that could hold its pile, when `past` tricks have been played in all."""
    fewest = [math.ceil(len(cards) / table.players) for cards in piles]
    if sum(fewest) > past and kitty_taken:
        # One pile must hold the kitty as well as tricks. Suppose that it is the largest pile that can.
        for seat in sorted(range(len(piles)), key=lambda seat: -len(piles[seat])):
            won = max(1, math.ceil((len(piles[seat]) - table.kitty_size) / table.players))
            if sum(fewest) - fewest[seat] + won <= past:
                fewest[seat] = won
                break
    return tuple(fewest)


def _play_trick(state: State, plays: Sequence[Play], problems: list[str]) -> State:
    """Play the position's trick onto the table, adding any illegal play to `problems`."""
    for play in plays:
        if state.tricks:
            break
        if violation := state.why_not(play):
            problems.append(f'Seat {play.seat} cannot have played {play.card}: "{violation}"')
        state = root(*stages.apply(*parts(state), play, alone=True))
    return state
