"""The expert's rollout policy: every seat plays by the fitted model where that suits, and else by the heuristic."""

from __future__ import annotations

import functools
import random
from typing import Final, final

from hearts._ai.beliefs import World
from hearts._ai.heuristic_actions import HeuristicActions
from hearts._ai.model import ModelPlayers, model_for
from hearts._ai.players import HeuristicPlayers, PlayersPolicy, RolloutPlayers
from hearts._ai.rollouts import Candidate
from hearts._ai.utility import lines_with_best_options
from hearts._engine import stages
from hearts._engine.passing.refusals import passable
from hearts._engine.passing.stage import passers
from hearts._engine.play import legal, tricks
from hearts._engine.play.opening import FirstLead, opening_for
from hearts._engine.record import NOBODY, PassRecord, Record, Setup
from hearts._engine.score.stage import scorer_for
from hearts._engine.score.totals import ResultBuilder
from hearts._engine.secrets import Hidden, hand_of, with_seats
from hearts._model.actions import Pass
from hearts._model.values import HandResult
from hearts._rulesets.compiled_rules import CompiledRules
from hearts._simulation.board import EngineBoard
from hearts._simulation.kernel import Kernel, accepts
from hearts._simulation.scoring import PlayoutScorer, final_points, final_result

#: Of 256 cards that the heuristic plays in the kernel, how many are random, since real players differ from it.
_SLIPS: Final = 12
#: One seat often takes all of a set of this many cards.
_FEW_CARDS: Final = 3


def before_any_pass(record: Record, hidden: Hidden) -> tuple[Record, Hidden]:
    """Take back the passes made so far. A sample's are made up at random, so a rollout chooses them all afresh."""
    if not record.passing.waiting:
        return record, hidden
    plan = record.passing.plan
    seats = [own._replace(held=own.dealt, passed=None) for own in hidden.seats]
    return record.with_passing(PassRecord(plan, passers(record.setup, plan))), with_seats(hidden, seats)


@final
class KernelRollout:
    """A kernel with a policy and a scorer, to be played out from one position with many different hands."""

    def __init__(self, record: Record, hidden: Hidden, policy: PlayersPolicy) -> None:
        kernel = Kernel(record, hidden)
        kernel.recall_voids(record)
        self._kernel, self._policy = kernel, policy
        self._scorer = PlayoutScorer(record, hidden, kernel, lines_with_best_options)
        self.result: ResultBuilder = self._scorer.result

    def points(self, hands: list[int], first_card: int) -> list[int]:
        """Each seat's points after one playout from `hands`, which begins with `first_card` unless that is 0."""
        self._kernel.redeal(hands)
        self._policy.first_card = first_card
        self._kernel.play_out(self._policy)
        return self._scorer.points()


@final
class ExpertRollouts:
    """A `RolloutPolicy` for one decision of one seat. It takes the quickest of three routes that the rules allow.

    In an ordinary hand it reuses one kernel. Before an ordinary pass it exchanges the cards on masks, and then does
    likewise. Otherwise the engine plays, until the kernel can take over.
    """

    def __init__(
        self,
        record: Record,
        seat: int,
        example: World,
        actions: HeuristicActions,
        rng: random.Random,
        at_random: bool = False,
    ) -> None:
        """`example` is any one of the worlds that it will be given. With `at_random`, every seat plays any card."""
        self._record, self._seat, self._actions, self._rng = record, seat, actions, rng
        self._at_random = at_random
        self._in_kernel: dict[CompiledRules, RolloutPlayers] = {}
        self._in_engine: dict[CompiledRules, HeuristicPlayers] = {}
        #: By the seat whose turn it is as each begins.
        self._kernels: dict[int, KernelRollout] = {}
        #: Builds the result of the latest rollout.
        self._result: ResultBuilder = functools.partial(final_result, record)
        self._reuses_kernel = example.has_only_hands and accepts(record)
        #: Only for passing on masks: who leads, the latest world, and its hands once the other seats have passed.
        self._first_lead: FirstLead | None = None
        self._world, self._others_passed = example, example.hands
        plan = record.passing.plan
        is_plain_pass = plan is not None and plan.kind == "pass" and bool(record.passing.waiting)
        if is_plain_pass and example.has_only_hands and not record.setup.rulebook.varies_by_hand:
            at_first_lead = self._up_to_the_play(*before_any_pass(record, example.hidden()))[0]
            if accepts(at_first_lead):
                self._first_lead = opening_for(record.setup)
                self._others_passed = self._after_the_others_pass(example.hands)

    def effort(self) -> float:
        """Roughly how long one rollout takes, where that of a whole ordinary hand in the kernel is 1."""
        record, compiled = self._record, self._record.setup.compiled
        cards = (record.setup.in_play & ~record.play.played).bit_count()
        effort = 0.15 + 0.85 * cards / 52
        if self._reuses_kernel or self._first_lead is not None:
            # A rule that looks out for only a few cards is asked in most playouts. One that awards the match, in all.
            asks_rules = any(cards.bit_count() <= _FEW_CARDS for cards in compiled.watched)
            return effort + (0.7 if asks_rules else 0.0) + (0.3 if record.setup.rulebook.win_rules else 0.0)
        if accepts(record):
            return effort + 1.0
        if record.play.turn == NOBODY:
            effort += 0.5
        return 1.0 + effort * (5.0 if compiled.winner_rules or compiled.asks_each_turn else 3.0)

    def play_out(self, world: World, candidate: Candidate) -> list[int]:
        if self._reuses_kernel:
            return self._in_a_reused_kernel(world, world.hands, self._record.play.turn, candidate)
        if self._first_lead is not None and isinstance(candidate.action, Pass):
            hands = self._after_the_pass(world, candidate.action)
            return self._in_a_reused_kernel(world, hands, self._first_lead.leader(hands), candidate)
        return self._in_the_engine(world, candidate)

    def result(self, scores: tuple[int, ...]) -> HandResult:
        return self._result(scores)

    def _kernel_players(self, setup: Setup, shoots: bool) -> RolloutPlayers:
        players = self._in_kernel.get(setup.compiled)
        if players is None:
            players = self._in_kernel[setup.compiled] = model_for(setup) or self._actions.players(setup)
        players.shooting = 1 << self._seat if shoots else 0
        return players

    def _engine_players(self, setup: Setup, shoots: bool) -> HeuristicPlayers:
        players = self._in_engine.get(setup.compiled)
        if players is None:
            players = self._in_engine[setup.compiled] = self._actions.players(setup)
        players.shooting = 1 << self._seat if shoots else 0
        return players

    def _kernel(self, record: Record, hidden: Hidden, players: RolloutPlayers) -> KernelRollout:
        slips = 256 if self._at_random else 0 if isinstance(players, ModelPlayers) else _SLIPS
        return KernelRollout(record, hidden, PlayersPolicy(players, slips, self._rng))

    def _in_a_reused_kernel(self, world: World, hands: list[int], turn: int, candidate: Candidate) -> list[int]:
        players = self._kernel_players(self._record.setup, candidate.shoots)
        if turn not in self._kernels:
            record, hidden = self._up_to_the_play(*before_any_pass(self._record, world.hidden()))
            if self._record.play.turn == NOBODY:
                record = record.with_play(tricks.before_first_lead(record.setup, turn))
            self._kernels[turn] = self._kernel(record, hidden, players)
        kernel = self._kernels[turn]
        self._result = kernel.result
        return kernel.points(hands, candidate.card)

    def _after_the_pass(self, world: World, action: Pass) -> list[int]:
        """Exchange the cards on masks, since the engine would take ten times as long as the playout."""
        plan = self._record.passing.plan
        assert plan is not None
        if world is not self._world:
            self._world, self._others_passed = world, self._after_the_others_pass(world.hands)
        hands, cards = self._others_passed.copy(), action.cards.mask
        hands[self._seat] ^= cards
        hands[plan.routes[0][self._seat]] ^= cards
        return hands

    def _after_the_others_pass(self, dealt: list[int]) -> list[int]:
        setup, plan = self._record.setup, self._record.passing.plan
        assert plan is not None
        players, hands = self._kernel_players(setup, False), dealt.copy()
        size, recipients = plan.total, plan.routes[0]
        for seat, hand in enumerate(dealt):
            if seat != self._seat:
                allowed = passable(setup.rulebook, hand, size)
                cards = int(players.cards_to_pass(seat, recipients[seat], hand, allowed, size))
                hands[seat] ^= cards
                hands[recipients[seat]] ^= cards
        return hands

    def _up_to_the_play(self, record: Record, hidden: Hidden) -> tuple[Record, Hidden]:
        """Take every action that comes before the next card is played."""
        while record.play.turn == NOBODY and record.score is None:
            seat = stages.current(record).to_act(record)[0]
            record, hidden = stages.apply(record, hidden, self._actions.action(record, hidden.seats[seat]))
        return record, hidden

    def _scored(self, record: Record) -> list[int]:
        """Each seat's points in a hand that the engine has played out."""
        assert record.score is not None
        if record.score.choice is None:
            self._result = functools.partial(final_result, record)
            return final_points(record)
        scorer = scorer_for(record, record.score.kitty)
        lines = lines_with_best_options(scorer)
        self._result = functools.partial(scorer.result, lines)
        return scorer.points(lines)

    def _in_the_engine(self, world: World, candidate: Candidate) -> list[int]:
        record, hidden = before_any_pass(self._record, world.hidden())
        record, hidden = stages.apply(record, hidden, candidate.action)
        # This goes round again only after a burial.
        while True:
            record, hidden = self._up_to_the_play(record, hidden)
            if record.score is not None:
                return self._scored(record)
            if accepts(record):
                kernel = self._kernel(record, hidden, self._kernel_players(record.setup, candidate.shoots))
                self._result = kernel.result
                return kernel.points([own.held for own in hidden.seats], 0)
            players, board = self._engine_players(record.setup, candidate.shoots), EngineBoard(len(hidden.seats))
            while record.play.turn != NOBODY:
                secrets = hidden.seats[record.play.turn]
                cards = legal.playable(record, secrets.seat, hand_of(record, secrets))
                if self._at_random:
                    play = self._rng.choice(legal.as_plays(secrets.seat, cards))
                else:
                    play = players.play(board, record, secrets, cards)
                record, hidden = stages.apply(record, hidden, play)
