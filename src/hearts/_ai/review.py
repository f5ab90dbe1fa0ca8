"""Reviews a seat's decisions in a hand, each from the view that the seat had then.

For each decision, the expert's search picks the best action. If the seat did something else, the two are compared in
fresh worlds, so that the luck which made one of many candidates look best does not count as a loss.
"""

from __future__ import annotations

import random
from typing import Final, SupportsIndex

from hearts._ai.candidates import shortlist, with_each_aim
from hearts._ai.expert import PLAYOUTS, ExpertSearch, exact_costs
from hearts._ai.heuristic_tables import USUAL_TOTAL
from hearts._ai.match_odds import points_at_stake
from hearts._ai.rollouts import Candidate
from hearts._ai.verdict import Grade, Verdict
from hearts._base.arguments import instance, integer, positive, seat_at
from hearts._base.errors import HeartsError
from hearts._engine import rulings
from hearts._engine.record import Record
from hearts._engine.secrets import Secrets
from hearts._inference.random_draws import standard_generator
from hearts._match.state import State
from hearts._match.view import known_to
from hearts._model.actions import Action

#: Half of it picks the best action, and half measures the loss.
_PLAYOUTS: Final = 4 * PLAYOUTS
#: However small the budget, a loss is measured in this many worlds. With fewer, its error could not be trusted.
_FEWEST_WORLDS: Final = 20
#: Only the part of a loss that is beyond this many standard errors is graded.
_NOISE: Final = 2.0
#: The least such loss for each grade, in a hand of 26 points.
_GRADES: Final[tuple[tuple[float, Grade], ...]] = ((5.0, "blunder"), (2.0, "mistake"), (0.5, "inaccuracy"))


def review(
    state: State,
    seat: SupportsIndex,
    rng: random.Random,
    *,
    hand: SupportsIndex | None = None,
    playouts: SupportsIndex = _PLAYOUTS,
) -> tuple[Verdict, ...]:
    """A :class:`Verdict` on each action of `seat` in one hand, in order, but for those where it had no choice.

    Each is judged from the seat's view at the time, so a sound play that turned out badly is no mistake. A loss is in
    the costs of :func:`hearts.search.estimates`. What is left of it after two standard errors sets the grade: 0.5
    points is an inaccuracy, 2 a mistake and 5 a blunder. Those figures are for a hand of 26 points, and scale with it.

    :param hand: the hand's number. By default it is the state's own hand, finished or not.
    :param playouts: the budget for each decision, as for :func:`hearts.search.evaluate`. However small it is, a loss
        is measured in at least 20 samples.
    :raises HeartsError: if the state's history does not reach that hand.

    >>> import random
    >>> import hearts
    >>> hands = ["2D", "3D", "4D", "KS 3S"]
    >>> state = hearts.new_position(hearts.presets.STANDARD, hands, leader=0, trick="5S QS 7S")
    >>> (verdict,) = hearts.analysis.review(state.apply(hearts.Play(3, "KS")), 3, random.Random(1), playouts=20)
    >>> verdict.grade, str(verdict.best), round(verdict.loss)
    ('blunder', 'seat 3 plays 3S', 17)
    """
    timeline = instance(state, State, "state").timeline()
    reviewed = seat_at(seat, state.ruleset.players)
    generator, budget = standard_generator(instance(rng, random.Random, "rng")), positive(playouts, "playouts")
    first, last = timeline[0].hand_number, state.hand_number
    number = last if hand is None else integer(hand, "hand")
    if not first <= number <= last:
        held = f"only hand {last}" if first == last else f"hands {first} to {last}"
        raise HeartsError(f"Hand {number} cannot be reviewed: this state's history has {held}.")
    verdicts = []
    for index, (before, action) in enumerate(zip(timeline, state.history, strict=False)):
        if before.hand_number == number and rulings.seat_of(action) == reviewed:
            view = before.view(reviewed)
            if len(view.legal_actions()) > 1:
                record, secrets = known_to(view)
                best, loss, error = _best_and_loss(record, secrets, action, budget, generator)
                if loss > 0:
                    verdicts.append(Verdict(index, action, best, loss, error, _grade(record, loss, error)))
                else:
                    verdicts.append(Verdict(index, action, action, 0.0, 0.0, "best"))
    return tuple(verdicts)


def _best_and_loss(
    record: Record, secrets: Secrets, action: Action, playouts: int, rng: random.Random
) -> tuple[Action, float, float]:
    """The action that looks best, how much more `action` costs than that, and the standard error of the difference."""
    if (exact := exact_costs(record, secrets)) is not None:
        lowest = next(iter(exact))
        return lowest, exact[action] - exact[lowest], 0.0
    candidates, equivalents = shortlist(record, secrets)
    taken = equivalents.get(action, action)
    if all(candidate.action == taken for candidate in candidates):
        return action, 0.0, 0.0
    search = ExpertSearch(record, secrets, rng)
    leader = search.best(candidates, playouts / 2)
    if leader.action == taken:
        return action, 0.0, 0.0
    # The seat's aim is unknown, so it is credited with the better one.
    best, aims = Candidate(leader.action, leader.shoots), with_each_aim(record, secrets, [taken])
    worlds = round(search.rollouts_within(playouts / 2) / (1 + len(aims)))
    search.independent.run([best, *aims], max(_FEWEST_WORLDS, worlds))
    return best.action, *min(aim.mean_gap(best) for aim in aims)


def _grade(record: Record, loss: float, error: float) -> Grade:
    sure_loss = (loss - _NOISE * error) * USUAL_TOTAL / points_at_stake(record.setup.info.table)
    return next((grade for least, grade in _GRADES if sure_loss >= least), "good")
