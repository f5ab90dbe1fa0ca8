"""The heuristic's action in every phase, from the record and one seat's secrets."""

from __future__ import annotations

import attrs

from hearts._ai.card_costs import Situation
from hearts._ai.harm import safer_plays
from hearts._ai.heuristic_tables import heuristic_for
from hearts._ai.players import HeuristicPlayers, cards_to_pass
from hearts._ai.utility import loss_of_option
from hearts._ai.weights import TUNED, Weights
from hearts._base.masks import union_of
from hearts._engine import rulings, stages
from hearts._engine.passing import refusals
from hearts._engine.passing.actions import pass_action
from hearts._engine.play import legal
from hearts._engine.record import NOBODY, Record, Setup
from hearts._engine.score.stage import scorer_for
from hearts._engine.secrets import Secrets, hand_of
from hearts._model.actions import Action, Bury, Choose, Claim, Expose, NextHand, PassAction, Play
from hearts._model.cards import CardSet, of_mask
from hearts._model.values import Answer, Choice, Phase
from hearts._rulesets.compiled_rules import CompiledRules
from hearts._simulation.board import EngineBoard
from hearts._simulation.masks import faces

#: With this many lower cards of its suit, a penalty card is safe to expose.
_GUARDS_TO_EXPOSE = 4
#: Of the answers to a question before the play, such as a thousand bids, only so many are looked at.
_MOST_OPTIONS = 16


class HeuristicActions:
    """Acts for any seat in one hand. It remembers the card values that each answer before the play leads to."""

    def __init__(self, weights: Weights = TUNED) -> None:
        self.weights = weights
        self._after_answers: dict[tuple[tuple[int, ...], tuple[Answer, ...]], CompiledRules] = {}

    def players(self, setup: Setup) -> HeuristicPlayers:
        return HeuristicPlayers(setup, [heuristic_for(setup.compiled, self.weights)] * setup.info.table.players)

    def action(self, record: Record, secrets: Secrets) -> Action:
        """What the seat does. It must be one that may act."""
        stage, seat = stages.current(record), secrets.seat
        if record.play.turn != NOBODY:
            if record.setup.compiled.may_claim and rulings.why_not(record, secrets, Claim(seat)) is None:
                return Claim(seat)
            return self._play(record, secrets)
        phase = stage.phase(record)
        if phase is Phase.PASSING:
            options, setup = refusals.legal_passes(record, secrets), record.setup
            heuristic = heuristic_for(setup.compiled, self.weights)
            cards = cards_to_pass(heuristic, secrets.held, options.cards.mask, setup.in_play, options.plan.total)
            return pass_of(record, seat, cards)
        if phase is Phase.EXPOSING:
            return Expose(seat, _to_expose(record, of_mask(secrets.held), rulings.legal_cards(record, secrets)))
        if phase is Phase.BURYING:
            return Bury(seat, of_mask(self._to_bury(record, secrets)))
        if phase is Phase.CHOOSING:
            choice = stage.choice(record)
            assert choice is not None
            return Choose(seat, self._answer(record, secrets, choice))
        return NextHand()

    def _play(self, record: Record, secrets: Secrets) -> Play:
        """The heuristic's choice among the cards that do least harm."""
        players, board = self.players(record.setup), EngineBoard(record.setup.info.table.players)
        cards = legal.playable(record, secrets.seat, hand_of(record, secrets))
        play = players.play(board, record, secrets, cards)
        if cards != play.card._mask and (safer := safer_plays(record, secrets, play, legal.as_plays(play.seat, cards))):
            return players.play(board, record, secrets, union_of([each.card._mask for each in safer]))
        return play

    def _to_bury(self, record: Record, secrets: Secrets) -> int:
        """Buried cards score for the seat. So it buries bonus cards, then what it would pass, and penalties last."""
        setup, allowed = record.setup, rulings.legal_cards(record, secrets)
        table, size = setup.info.table, setup.kitty_size
        by_value = sorted(allowed, key=lambda card: table.values.get(card, 0))
        scoring = union_of([card._mask for card in by_value[:size] if table.values.get(card, 0)])
        worthless = (allowed - table.penalty_cards - table.bonus_cards).mask
        heuristic, hand = heuristic_for(setup.compiled, self.weights), hand_of(record, secrets) & ~scoring
        unplayed = setup.in_play & ~record.play.played & ~scoring
        return scoring | union_of(cards_to_pass(heuristic, hand, worthless, unplayed, size - scoring.bit_count()))

    def _answer(self, record: Record, secrets: Secrets, choice: Choice) -> str:
        """After the play, the option that scores best. Before it, the first whose values suit the hand best."""
        if record.score is not None:
            scorer, answers = scorer_for(record, record.score.kitty), record.score.answers
            return min(choice.options, key=lambda option: loss_of_option(scorer, answers, choice, option))
        if record.declaring.choice is None:  # The dealer is choosing the pass.
            return choice.options[0]
        rules = {option: self._rules_after(record, choice, option) for option in choice.options[:_MOST_OPTIONS]}
        dangers = {compiled: self._danger(compiled, secrets.held) for compiled in set(rules.values())}
        return min(rules, key=lambda option: dangers[rules[option]])

    def _rules_after(self, record: Record, choice: Choice, option: str) -> CompiledRules:
        exposed = record.declaring.exposed
        answers = (*record.declaring.answers, Answer(choice.seat, choice.code, option))
        if (exposed, answers) not in self._after_answers:
            info = attrs.evolve(record.setup.info, exposed=tuple(map(of_mask, exposed)), answers=answers)
            self._after_answers[exposed, answers] = record.setup.rulebook.compiled_for(info)
        return self._after_answers[exposed, answers]

    def _danger(self, compiled: CompiledRules, hand: int) -> float:
        situation = Situation(heuristic_for(compiled, self.weights))
        situation.hand, situation.unseen = faces(hand), faces(compiled.table.deck.mask & ~hand)
        return situation.danger()


def pass_of(record: Record, seat: int, cards: list[int]) -> PassAction:
    """The action that passes `cards`. In a scatter the first of them go to opponents, and the last to a partner."""
    plan = record.passing.plan
    assert plan is not None
    shares = [of_mask(union_of(cards[start : start + plan.count])) for start in range(0, plan.total, plan.count)]
    if plan.kind == "scatter":
        side, recipients = next(side for side in record.setup.compiled.sides if seat in side), plan.recipients(seat)
        routes = sorted(range(len(recipients)), key=lambda route: recipients[route] in side)
        shares = [shares[routes.index(route)] for route in range(len(recipients))]
    return pass_action(plan, seat, shares)


def _to_expose(record: Record, hand: CardSet, allowed: CardSet) -> CardSet:
    """Each penalty card that is well guarded, and each bonus card that the hand has the high cards to capture."""
    values, shown = record.setup.info.table.values, []
    for card in allowed:
        if value := 0 if card.is_joker else values.get(card, 0):
            ranks = [other.rank for other in hand.of_suit(card.suit)]
            lower, higher = sum(rank < card.rank for rank in ranks), sum(rank > card.rank for rank in ranks)
            if lower >= _GUARDS_TO_EXPOSE and not higher if value > 0 else higher >= 2 and len(ranks) >= 4:
                shown.append(card)
    return CardSet(shown)
