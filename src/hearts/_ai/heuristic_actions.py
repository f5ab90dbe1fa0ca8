"""An action for every phase by rule of thumb, from the record and one seat's secrets."""

from __future__ import annotations

import attrs

from hearts._ai.card_costs import Outlook, faces, thumb_for
from hearts._ai.policy import ThumbPlayers, to_pass
from hearts._ai.utility import Stakes
from hearts._ai.weights import TUNED
from hearts._engine import rulings, stages
from hearts._engine.passing import refusals
from hearts._engine.passing.actions import pass_action
from hearts._engine.record import NOBODY, Record
from hearts._engine.score.stage import scorer_for
from hearts._engine.secrets import Secrets, hand_of
from hearts._model.actions import Action, Choose, Claim, Expose, NextHand, PassAction
from hearts._model.cards import CardSet, of_mask
from hearts._model.values import Answer, Choice, Phase
from hearts._rulesets.compiled_rules import CompiledRules

#: With so many lower cards of its suit, a penalty card is safe to expose.
_GUARDS_TO_EXPOSE = 4


def players_for(compiled: CompiledRules) -> ThumbPlayers:
    return ThumbPlayers(compiled, [thumb_for(compiled, TUNED)] * compiled.table.players)


def passing(record: Record, seat: int, cards: list[int]) -> PassAction:
    """The action that passes `cards`. In a scatter the first of them go to opponents."""
    plan = record.passing.plan
    assert plan is not None
    parcels = [of_mask(sum(cards[start : start + plan.count])) for start in range(0, plan.total, plan.count)]
    if plan.kind == "scatter":
        side, recipients = next(side for side in record.setup.compiled.sides if seat in side), plan.recipients(seat)
        order = sorted(recipients, key=side.__contains__)
        parcels = [parcels[order.index(recipient)] for recipient in recipients]
    return pass_action(plan, seat, parcels)


class Habits:
    """Serves one hand, and remembers what the rules make of each answer in it."""

    def __init__(self) -> None:
        self._terms: dict[tuple[tuple[int, ...], tuple[Answer, ...]], CompiledRules] = {}

    def action(self, record: Record, secrets: Secrets) -> Action:
        """What the seat does. It must be one that may act."""
        stage, seat = stages.current(record), secrets.seat
        if record.play.turn != NOBODY:
            if record.setup.compiled.may_claim and rulings.why_not(record, secrets, Claim(seat)) is None:
                return Claim(seat)
            players = players_for(record.setup.compiled)
            players.read(record)
            return players.play(record, hand_of(record, secrets))
        phase = stage.phase(record)
        if phase is Phase.PASSING:
            options, setup = refusals.legal_passes(record, secrets), record.setup
            thumb = thumb_for(setup.compiled, TUNED)
            cards = to_pass(thumb, secrets.held, options.cards.mask, setup.in_play, options.plan.total)
            return passing(record, seat, cards)
        if phase is Phase.EXPOSING:
            return Expose(seat, _to_expose(record, of_mask(secrets.held), rulings.legal_cards(record, secrets)))
        if phase is Phase.CHOOSING:
            choice = stage.choice(record)
            assert choice is not None
            return Choose(seat, self._answer(record, secrets, choice))
        return NextHand()

    def _answer(self, record: Record, secrets: Secrets, choice: Choice) -> str:
        """After the play, the option that scores best. Before it, the first whose values suit the hand best."""
        if record.score is not None:
            return min(choice.options, key=lambda option: scoring_cost(record, Choose(choice.seat, option)))
        if record.declaring.choice is None:
            return choice.options[0]
        laid = {option: self._terms_after(record, choice, option) for option in choice.options}
        dangers = {compiled: _danger(compiled, secrets.held) for compiled in set(laid.values())}
        return min(choice.options, key=lambda option: dangers[laid[option]])

    def _terms_after(self, record: Record, choice: Choice, option: str) -> CompiledRules:
        exposed = record.declaring.exposed
        answers = (*record.declaring.answers, Answer(choice.seat, choice.code, option))
        if (exposed, answers) not in self._terms:
            info = attrs.evolve(record.setup.info, exposed=tuple(map(of_mask, exposed)), answers=answers)
            self._terms[exposed, answers] = record.setup.rulebook.compiled_for(info)
        return self._terms[exposed, answers]


def scoring_cost(record: Record, action: Choose) -> float:
    """What an answer about the score comes to, if any later question gets its first option."""
    assert record.score is not None
    lines = scorer_for(record, record.score.kitty)
    points = lines.points(lines.assuming((*record.score.answers, action.option)))
    return Stakes(record.setup, action.seat, always=True).cost(points)


def _danger(compiled: CompiledRules, hand: int) -> float:
    outlook = Outlook(thumb_for(compiled, TUNED))
    outlook.hand, outlook.unseen = faces(hand), faces(compiled.table.deck.mask & ~hand)
    return outlook.danger()


def _to_expose(record: Record, hand: CardSet, allowed: CardSet) -> CardSet:
    """A penalty card that is well guarded, and a bonus card that the hand has the high cards to bring home."""
    values, shown = record.setup.info.table.values, []
    for card in allowed:
        if value := 0 if card.is_joker else values.get(card, 0):
            ranks = [other.rank for other in hand.of_suit(card.suit)]
            lower, higher = sum(rank < card.rank for rank in ranks), sum(rank > card.rank for rank in ranks)
            if lower >= _GUARDS_TO_EXPOSE and not higher if value > 0 else higher >= 2 and len(ranks) >= 4:
                shown.append(card)
    return CardSet(shown)
