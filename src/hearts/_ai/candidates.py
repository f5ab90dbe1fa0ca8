"""The actions that a search weighs: every legal one, or the most promising where there are too many."""

from __future__ import annotations

import itertools
from typing import Final, NamedTuple

from hearts._ai.first_look import FirstLook, first_look
from hearts._ai.heuristic_actions import HeuristicActions, pass_of
from hearts._ai.heuristic_tables import Heuristic, heuristic_for
from hearts._ai.players import cards_to_pass
from hearts._ai.rollouts import Candidate
from hearts._ai.weights import TUNED
from hearts._base.masks import union_of
from hearts._engine import rulings, stages
from hearts._engine.passing import refusals
from hearts._engine.play import queries
from hearts._engine.record import Record
from hearts._engine.secrets import Secrets, hand_of
from hearts._model.actions import Action, Bury, Claim, Decline, Play
from hearts._model.cards import CardSet, of_mask
from hearts._model.values import Phase
from hearts._simulation.equivalence import equivalent_plays
from hearts._simulation.masks import faces

#: Of the passes or the burials.
_MOST_CARD_SETS: Final = 10
_MOST_MOON_PASSES: Final = 3
#: Of the exposures, or of the answers to a question before the play.
_MOST_ANSWERS: Final = 8
#: Of the passes that a dealer may call. Four seats that pass three cards have eleven.
_MOST_CALLS: Final = 11
#: A moon is tried from a hand whose ranks, from 0 for a two, have at least this mean, or once a seat has begun one.
_RANK_TO_SHOOT: Final = 6.5


class Shortlist(NamedTuple):
    """What a search weighs at one decision."""

    candidates: list[Candidate]  # where there is no model, the heuristic's own choice comes first
    equivalents: dict[Action, Action]  # for some other legal actions, a candidate's action that comes to the same


def shortlist(record: Record, secrets: Secrets) -> Shortlist:
    """For a seat that is to act, before the hand has been played out."""
    phase, usual = stages.current(record).phase(record), HeuristicActions().action(record, secrets)
    if phase is Phase.PASSING:
        look = first_look(record, secrets)
        return Shortlist(_passes(record, secrets) if look is None else _models_passes(record, secrets, look), {})
    if isinstance(usual, Bury):
        return Shortlist(_burials(record, secrets, usual), {})
    legal = rulings.legal_actions(record, [secrets])
    if phase is not Phase.PLAYING:
        is_call = phase is Phase.CHOOSING and record.declaring.choice is None
        actions = dict.fromkeys([usual, *itertools.islice(legal, _MOST_CALLS if is_call else _MOST_ANSWERS)])
        return Shortlist([Candidate(action, False) for action in actions], {})
    plays = [action for action in legal if isinstance(action, Play)]
    if isinstance(usual, Claim):
        return Shortlist([Candidate(usual, False)], dict.fromkeys(plays, usual))
    equivalents: dict[Action, Action] = dict(equivalent_plays(record, hand_of(record, secrets), plays).items())
    distinct = list(dict.fromkeys([equivalents.get(action, action) for action in [usual, *plays]]))
    if len(distinct) == 1:
        return Shortlist([Candidate(distinct[0], False)], equivalents)
    return Shortlist(with_each_aim(record, secrets, distinct), equivalents)


def with_each_aim(record: Record, secrets: Secrets, actions: list[Action]) -> list[Candidate]:
    """Each action to be followed by ordinary play, and then, if a moon is in reach, each to be followed by shooting."""
    look = first_look(record, secrets)
    aims = look.aims() if look is not None else [False, True] if _may_shoot(record, secrets) else [False]
    return [Candidate(action, shoots) for shoots in aims for action in actions]


def _heuristic(record: Record) -> Heuristic:
    return heuristic_for(record.setup.compiled, TUNED)


def _may_shoot(record: Record, secrets: Secrets) -> bool:
    moon, scorer = _heuristic(record).moon, next(each for each in record.setup.compiled.scorers if secrets.seat in each)
    takers = {seat for seat, cards in enumerate(queries.taken(record, 0)) if faces(cards) & moon}
    if not moon or not takers <= set(scorer):
        return False
    ranks = [card.index % 13 for card in of_mask(hand_of(record, secrets))]
    return bool(takers) or sum(ranks) >= _RANK_TO_SHOOT * len(ranks)


def _passes(record: Record, secrets: Secrets) -> list[Candidate]:
    options, seat = refusals.legal_passes(record, secrets), secrets.seat
    card_sets = _cards_to_shed(record, secrets, options.cards.mask, options.plan.total)
    candidates = [Candidate(pass_of(record, seat, cards), False) for cards in card_sets]
    if options.may_decline:
        candidates.append(Candidate(Decline(seat), False))
    if _may_shoot(record, secrets):
        losers = _losers(record, options.cards, options.plan.total)
        candidates.append(Candidate(pass_of(record, seat, losers), True))
    return candidates


def _models_passes(record: Record, secrets: Secrets, look: FirstLook) -> list[Candidate]:
    candidates = [
        Candidate(pass_of(record, secrets.seat, cards), shoots)
        for shoots in look.aims()
        for cards in look.passes(shoots, _MOST_MOON_PASSES if shoots else _MOST_CARD_SETS)
    ]
    if refusals.legal_passes(record, secrets).may_decline:
        candidates.append(Candidate(Decline(secrets.seat), False))
    return candidates


def _burials(record: Record, secrets: Secrets, usual: Bury) -> list[Candidate]:
    legal, allowed = rulings.legal_actions(record, [secrets]), rulings.legal_cards(record, secrets)
    size, harmless = len(usual.cards), allowed - record.setup.info.table.penalty_cards
    if len(legal) <= _MOST_CARD_SETS:
        return with_each_aim(record, secrets, list(dict.fromkeys([usual, *legal])))
    card_sets = _cards_to_shed(record, secrets, (harmless if len(harmless) > size else allowed).mask, size)
    burials = dict.fromkeys([usual, *[Bury(usual.seat, of_mask(union_of(cards))) for cards in card_sets]])
    candidates = [Candidate(burial, False) for burial in burials]
    if _may_shoot(record, secrets):
        candidates.append(Candidate(Bury(usual.seat, of_mask(union_of(_losers(record, allowed, size)))), True))
    return candidates


def _cards_to_shed(record: Record, secrets: Secrets, allowed: int, size: int) -> list[list[int]]:
    """Sets of `size` cards: the heuristic's, then those that empty a suit, keep some of its cards or add another."""
    heuristic, hand, deck = _heuristic(record), hand_of(record, secrets), record.setup.in_play & ~record.play.played

    def completed(cards: list[int], kept: int = 0) -> list[int]:
        chosen, missing = union_of(cards), size - len(cards)
        rest = allowed & ~chosen
        if (rest & ~kept).bit_count() >= missing:
            rest &= ~kept
        return cards + cards_to_pass(heuristic, hand & ~chosen, rest, deck & ~chosen, missing)

    usual = completed([])
    suits = [hand & cards for cards in dict.fromkeys(record.setup.compiled.suit_of) if hand & cards]
    short = [cards for cards in suits if cards.bit_count() <= size and not cards & ~allowed]
    found = [usual, *[completed([card._mask for card in of_mask(cards)]) for cards in short]]
    found += [completed([], cards) for cards in [*suits, *usual]]
    found += [completed([1 << (cards & allowed).bit_length() - 1]) for cards in suits if cards & allowed]
    found += [completed([], one | other) for one, other in itertools.combinations(usual[-3:], 2)]
    distinct: dict[int, list[int]] = {}
    for cards in found:
        distinct.setdefault(union_of(cards), cards)
    return list(distinct.values())[:_MOST_CARD_SETS]


def _losers(record: Record, cards: CardSet, size: int) -> list[int]:
    """The cards that a shooter is best rid of: low ones, and above all those that the moon needs."""
    moon = _heuristic(record).moon
    lowest_first = sorted(cards, key=lambda card: card.index % 13 - 3 * bool(faces(card._mask) & moon))
    return [card._mask for card in lowest_first[:size]]
