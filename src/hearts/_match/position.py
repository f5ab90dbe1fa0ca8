"""Begins a hand part-way."""

from __future__ import annotations

import math
from collections.abc import Iterable, Sequence
from typing import SupportsIndex

from hearts._base.arguments import in_order, instance, integer, wrong_type
from hearts._base.errors import InvalidPosition
from hearts._engine import stages
from hearts._engine.deal.chance import Chance, key_from
from hearts._engine.record import Setup
from hearts._match.state import State, parts, root
from hearts._model.actions import Play
from hearts._model.cards import NO_CARDS, Card, CardSet, distinct_cards, of_mask, ordered_cards, union
from hearts._model.values import Deal, Position
from hearts._rulesets.ruleset import Ruleset, rulebook_of
from hearts._validation import positions
from hearts._validation.deals import cards_of, piles_of, placement_problems, places_of
from hearts._validation.declarations import answers_for
from hearts._validation.hand_info import hand_info, info_problems
from hearts.protocols import Table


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
    hand_number: SupportsIndex = 1,
    seed: SupportsIndex | str | bytes | None = None,
    exposed: Iterable[Iterable[Card | str] | str] | None = None,
    answers: Iterable[str] = (),
) -> State:
    """Start in the middle of a hand, with no invented history. It suits tutorials, puzzles and tests.

    A card named nowhere is out of play, as every view knows. It scores for nobody, and if it is a penalty card
    nobody can shoot the moon. It is the first trick only if the hands, and any stock, are full.

    >>> import hearts
    >>> hands = ["9H", "KC 4D", "2D 3D", "AS QS"]
    >>> state = hearts.new_position(hearts.presets.STANDARD, hands, leader=0, trick="5C")
    >>> print(state.to_act, state.legal_cards(1))
    (1,) KC

    :param ruleset: The rules to play by.
    :param hands: The cards that each seat holds now. Under rules that let a seat drop out they may be uneven, and
        an empty hand other than the leader's has dropped out.
    :param leader: Who led, or is to lead, this trick.
    :param trick: The cards on the table, in order from `leader`. Each must have been a legal play. It may run
        into a second round, but nothing can be carried from an earlier trick.
    :param taken: The cards that each seat has captured, which everyone knows. Some may be left out.
    :param tricks_won: Each seat's tricks so far. By default, the fewest that could hold its `taken`.
    :param hearts_broken: By default it follows from `taken` and `trick`. It has no effect under rules that never
        hold hearts back.
    :param kitty: The kitty, if it still lies face down.
    :param stock: The cards still to be drawn, in order.
    :param scores: The totals before this hand. By default, 0 each.
    :param dealer: Who dealt. By default, the seat before `leader`.
    :param hand_number: This hand's number.
    :param seed: Decides the later hands, as in :func:`new_game`.
    :param exposed: The cards that each seat exposed. No suit counts as having been led before the position.
    :param answers: Each answer given before the play, in order, under rules that ask, such as an auction's bids.
    :raises InvalidPosition: with every problem, if the position is impossible.
    """
    breakers = of_mask(rulebook_of(ruleset).compiled.breakers)
    table, players = ruleset.table, ruleset.players
    first = integer(leader, "leader")
    info = hand_info(table, hand_number, table.next_seat(first, -1) if dealer is None else dealer, scores)
    chance = Chance(key_from(seed), {}, {})
    problems = list(info_problems(info))

    now = Deal(hands, kitty, stock)
    if isinstance(trick, CardSet) and len(trick) > 1:
        wrong_type("trick", "cards in order", trick)
    lying = ordered_cards(trick, "trick")
    seats = [table.next_seat(first, turn) for turn in range(players)]
    if table.draws_to_follow and len(now.hands) == players:
        seats = [seat for seat in seats if seat == first or now.hands[seat]]
    is_over = f"A trick of {len(lying)} cards is over at a table of {len(seats)}. Put its cards in taken."
    if rulebook_of(ruleset).compiled.round_rules:
        # Whether the trick goes round again shows as it is laid out.
        seats *= len(lying) // len(seats) + 1
    elif lying and len(lying) >= len(seats):
        problems.append(is_over)
    plays = [Play(seat, card) for seat, card in zip(seats, lying, strict=False)]
    piles = (NO_CARDS,) * players
    if taken is not None:
        piles = tuple(distinct_cards(cards, "taken") for cards in in_order(taken, "taken"))
    problems += placement_problems(table, {**places_of(now), **piles_of(piles), "the trick": lying})

    before = [hand | [play.card for play in plays if play.seat == seat] for seat, hand in enumerate(now.hands)]
    deal = Deal(before, now.kitty, now.stock)
    tricks_left = positions.tricks_left_in(table, deal)
    out_of_play = table.deck - cards_of(deal) - union(piles)
    if tricks_won is None:
        won = _fewest_tricks(table, piles, table.tricks - tricks_left, kitty_taken=not deal.kitty)
    else:
        won = tuple(integer(count, "each of tricks_won") for count in in_order(tricks_won, "tricks_won"))
    if hearts_broken is None:
        # A heart that was led is taken to have been legal, if the one that broke hearts may be out of play.
        led_heart = bool(breakers & lying[:1] and breakers & out_of_play) and tricks_left < table.tricks
        hearts_broken = led_heart or bool(breakers & union(piles))
    elif not instance(hearts_broken, bool, "hearts_broken") and breakers & lying:
        problems.append(f"hearts_broken is False, but {min(breakers & lying)} is in the trick.")
    shown = () if exposed is None else tuple(distinct_cards(cards, "exposed") for cards in in_order(exposed, "exposed"))
    options = [instance(option, str, "each of answers") for option in in_order(answers, "answers")]
    try:
        declared = answers_for(ruleset, info, None, shown, options)
    except InvalidPosition as error:
        raise InvalidPosition([*problems, *error.problems]) from None
    position = Position(
        leader=first,
        tricks_left=tricks_left,
        stock_size=len(deal.stock),
        taken=piles,
        tricks_won=won,
        hearts_broken=hearts_broken or not breakers,
        out_of_play=out_of_play,
        hand_sizes=positions.hand_sizes_in(table, deal),
        exposed=shown if any(shown) else (),
        answers=declared,
    )
    setup = Setup(ruleset, info, None, position, len(deal.kitty))
    problems += positions.position_problems(setup, deal, position)
    if positions.can_be_played(info, deal, position):
        state = _lay_out(root(*stages.begin(setup, deal, chance)), plays[: len(seats) - 1], problems)
        problems += [is_over] if state.tricks else []
        if not problems:
            return state
    raise InvalidPosition(problems)


def _fewest_tricks(table: Table, piles: Sequence[CardSet], past: int, *, kitty_taken: bool) -> tuple[int, ...]:
    fewest = [math.ceil(len(cards) / table.players) for cards in piles]
    if sum(fewest) > past and kitty_taken:
        # One pile must hold the kitty as well as tricks. The largest that can is taken to.
        for seat in sorted(range(len(piles)), key=lambda seat: -len(piles[seat])):
            won = max(1, math.ceil((len(piles[seat]) - table.kitty_size) / table.players))
            if sum(fewest) - fewest[seat] + won <= past:
                fewest[seat] = won
                break
    return tuple(fewest)


def _lay_out(state: State, plays: Sequence[Play], problems: list[str]) -> State:
    """Play the position's trick onto the table, adding any illegal play to `problems`."""
    for play in plays:
        if state.tricks:
            break
        if violation := state.why_not(play):
            problems.append(f'Seat {play.seat} cannot have played {play.card}: "{violation}"')
        state = root(*stages.apply(*parts(state), play, alone=True))
    return state
