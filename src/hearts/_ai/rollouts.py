"""Tries plans in a sampled world, and plays the hand out by rule of thumb: in the kernel where it can."""

from __future__ import annotations

import random
from typing import Final, final

from hearts._ai.beliefs import Worlds
from hearts._ai.card_costs import thumb_for
from hearts._ai.heuristic_actions import Habits, players_for
from hearts._ai.policy import ThumbPlayers, ThumbPolicy, to_pass
from hearts._ai.utility import Stakes
from hearts._ai.weights import TUNED
from hearts._engine import stages
from hearts._engine.passing.stage import passers
from hearts._engine.play import tricks
from hearts._engine.play.opening import opening_for
from hearts._engine.record import NOBODY, PassRecord, Record
from hearts._engine.score import totals
from hearts._engine.secrets import Hidden, Secrets, hand_of
from hearts._model.actions import Action, Pass, Play
from hearts._rulesets.compiled_rules import CompiledRules
from hearts._simulation.kernel import Kernel, accepts
from hearts._simulation.playouts import Referee, cards_that_score, final_points

#: Of 256 cards in a playout, how many are left to chance.
_SLIPS: Final = 12


@final
class Plan:
    """An action, whether the seat then shoots, and what that has cost in each world so far."""

    def __init__(self, action: Action, shoots: bool) -> None:
        self.action = action
        self.shoots = shoots
        self.card: int = action.card._mask if isinstance(action, Play) else 0
        self.worlds = 0
        self.latest = 0.0
        self.total = 0.0
        #: The sum of what it cost more than the first plan in the same world, and of the squares of that.
        self.gaps = 0.0
        self.squares = 0.0


@final
class Redealer:
    """A kernel that is dealt new hands again and again."""

    def __init__(self, record: Record, hidden: Hidden, policy: ThumbPolicy) -> None:
        self._record, self._hidden, self._policy = record, hidden, policy
        self._kernel = Kernel(record, hidden)
        self._scoring = cards_that_score(record.setup.compiled)
        self._known: dict[tuple[int, ...], list[int]] = {}

    def points(self, hands: list[int], opening: int) -> list[int]:
        """Each seat's points after one playout from `hands`, whose first choice is `opening` unless that is 0."""
        record, kernel = self._record, self._kernel
        for seat in kernel.seats:
            seat.first_hand = hands[seat.number] & ~record.play.played
        self._policy.start(opening)
        kernel.play_out(self._policy)
        taken = [int(seat.taken) for seat in kernel.seats]
        points = totals.plain_points(record.setup.compiled, taken)
        if points is not None:
            return points
        if self._scoring is None:
            return self._ask(hands)
        key = tuple([cards & self._scoring for cards in taken])
        if key not in self._known:
            self._known[key] = self._ask(hands)
        return self._known[key]

    def _ask(self, hands: list[int]) -> list[int]:
        seats = tuple([own._replace(held=hands[own.seat]) for own in self._hidden.seats])
        return Referee(self._record, self._hidden._replace(seats=seats), self._kernel).points()


@final
class Trials:
    def __init__(self, record: Record, secrets: Secrets, rng: random.Random) -> None:
        setup, plan = record.setup, record.passing.plan
        self._record, self._secrets, self._rng = record, secrets, rng
        self._thumb = thumb_for(setup.compiled, TUNED)
        self._worlds = Worlds(record, secrets, self._thumb, rng)
        self._stakes = Stakes(setup, secrets.seat)
        self._habits = Habits()
        self._players: dict[CompiledRules, ThumbPlayers] = {}
        #: By the seat whose turn it is as each begins.
        self._tables: dict[int, Redealer] = {}
        self._opening: list[int] = []
        self._opener = NOBODY
        self._reuses_tables = self._worlds.are_hands_alone and accepts(record)
        self._passes_itself = False
        if plan is not None and record.passing.waiting:
            # Nobody knows what another seat has passed, so every seat passes afresh.
            self._record = record.with_passing(PassRecord(plan, passers(setup, plan)))
            if plan.kind == "pass" and self._worlds.are_hands_alone and not setup.rulebook.varies_by_hand:
                opening = opening_for(setup)
                self._opening, self._opener = [card._mask for card in opening.cards], opening.seat
                self._passes_itself = accepts(self._at_the_first_lead(self._worlds.hidden(), None)[0])

    def effort(self) -> float:
        """Roughly what one playout takes, where that of a whole ordinary hand in the kernel is 1."""
        record, compiled = self._record, self._record.setup.compiled
        cards = (record.setup.in_play & ~record.play.played).bit_count()
        effort = 0.15 + 0.85 * cards / 52
        if self._reuses_tables or self._passes_itself:
            return effort + (0.0 if all(compiled.watched) else 0.7)
        if accepts(record):
            return effort + 1.0
        if record.play.turn == NOBODY:
            effort += 0.5
        return 1.0 + effort * (5.0 if compiled.winner_rules or compiled.asks_each_turn else 3.0)

    def run(self, plans: list[Plan]) -> None:
        """Add one world to each plan. It is the same for all, so that a lucky layout favours none."""
        if self._reuses_tables:
            hands = self._worlds.hands()
            for plan in plans:
                self._add(plan, plans[0], self._at_a_table(hands, self._record.play.turn, plan))
            return
        if self._passes_itself and all(isinstance(plan.action, Pass) for plan in plans):
            self._run_passes(plans)
            return
        hidden = self._worlds.hidden()
        for plan in plans:
            self._add(plan, plans[0], self._in_the_engine(hidden, plan))

    def _add(self, plan: Plan, first: Plan, points: list[int]) -> None:
        plan.latest = self._stakes.cost(points)
        gap = plan.latest - first.latest
        plan.worlds += 1
        plan.total += plan.latest
        plan.gaps += gap
        plan.squares += gap * gap

    def _players_for(self, compiled: CompiledRules, plan: Plan) -> ThumbPlayers:
        if compiled not in self._players:
            self._players[compiled] = players_for(compiled)
        players = self._players[compiled]
        players.shooting = 1 << self._secrets.seat if plan.shoots else 0
        return players

    def _at_a_table(self, hands: list[int], turn: int, plan: Plan) -> list[int]:
        players = self._players_for(self._record.setup.compiled, plan)
        if turn not in self._tables:
            record, hidden = self._record, self._worlds.holding(hands)
            if record.play.turn == NOBODY:
                record = self._at_the_first_lead(hidden, None)[0]
                record = record.with_play(tricks.before_first_lead(record.setup, turn))
            self._tables[turn] = Redealer(record, hidden, ThumbPolicy(players, record, _SLIPS, self._rng))
        return self._tables[turn].points(hands, plan.card)

    def _run_passes(self, plans: list[Plan]) -> None:
        """Exchange the cards on masks, since the engine would take ten times as long as the playout."""
        record, own, passing = self._record, self._secrets.seat, self._record.passing.plan
        assert passing is not None
        route, dealt = passing.routes[0], self._worlds.hands()
        banned, others = record.setup.rulebook.unpassable.mask, dealt.copy()
        for seat, hand in enumerate(dealt):
            if seat != own:
                allowed = hand & ~banned if (hand & ~banned).bit_count() >= passing.total else hand
                for card in to_pass(self._thumb, hand, allowed, record.setup.in_play, passing.total):
                    others[seat] ^= card
                    others[route[seat]] ^= card
        for plan in plans:
            assert isinstance(plan.action, Pass)
            hands, cards = others.copy(), plan.action.cards.mask
            hands[own] ^= cards
            hands[route[own]] ^= cards
            self._add(plan, plans[0], self._at_a_table(hands, self._leader(hands), plan))

    def _leader(self, hands: list[int]) -> int:
        for card in self._opening:
            for seat, hand in enumerate(hands):
                if hand & card:
                    return seat
        return self._opener

    def _at_the_first_lead(self, hidden: Hidden, action: Action | None) -> tuple[Record, Hidden]:
        """After `action`, if there is one, and all else that comes before the play."""
        record = self._record
        if record.passing.waiting:
            seats = [own._replace(held=own.dealt, passed=None) for own in hidden.seats]
            hidden = hidden._replace(seats=tuple(seats))
        if action is not None:
            record, hidden = stages.apply(record, hidden, action)
        while record.play.turn == NOBODY:
            seat = stages.current(record).to_act(record)[0]
            record, hidden = stages.apply(record, hidden, self._habits.action(record, hidden.seats[seat]))
        return record, hidden

    def _in_the_engine(self, hidden: Hidden, plan: Plan) -> list[int]:
        if self._record.play.turn == NOBODY:
            record, hidden = self._at_the_first_lead(hidden, plan.action)
        else:
            record, hidden = stages.apply(self._record, hidden, plan.action)
        players = self._players_for(record.setup.compiled, plan)
        if accepts(record):
            table = Redealer(record, hidden, ThumbPolicy(players, record, _SLIPS, self._rng))
            return table.points([own.held for own in hidden.seats], 0)
        players.read(record)
        while record.score is None:
            play = players.play(record, hand_of(record, hidden.seats[record.play.turn]))
            record, hidden = stages.apply(record, hidden, play)
        return final_points(record)
