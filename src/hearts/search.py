"""Tools for bots: sample the hidden cards from a view, count their odds, play hands out, and weigh actions."""

from __future__ import annotations

import itertools
import random
from collections.abc import Callable, Iterable, Iterator
from typing import SupportsIndex

from hearts._ai.estimates import Estimate, estimates_for
from hearts._ai.expert import PLAYOUTS, beliefs_of, costs
from hearts._base.arguments import instance, positive, wrong_type
from hearts._base.errors import IllegalAction
from hearts._base.field_docs import document_fields
from hearts._inference.odds import Odds, odds_from
from hearts._inference.random_draws import standard_generator
from hearts._inference.sampler import Sampler
from hearts._match.state import State, parts, root
from hearts._match.view import View, known_to
from hearts._model.actions import Action
from hearts._simulation.playouts import total_points
from hearts._solver.position_key import position_key

__all__ = ["Estimate", "Odds", "estimates", "evaluate", "odds", "playouts", "position_key", "samples"]


def _generator(rng: random.Random) -> random.Random:
    return standard_generator(instance(rng, random.Random, "rng"))


def samples(view: View, rng: random.Random, *, likely: bool = False) -> Iterator[State]:
    """An endless stream of states that look exactly like `view` from its seat.

    Each respects all that the seat can deduce from the rules, has an empty history and a seed from `rng`, and can
    be played on and saved. The layouts of the unseen cards are exactly uniform wherever :func:`odds` counts them.
    After a draw from a stock, after a turn that teaches more than which cards a seat may hold, or where
    counting them would take too many steps, they fit but need not be uniform.

    With `likely`, layouts come as often as the expert believes in them: more often where the other seats' passes and
    plays make sense. They still all fit the view.

    :raises HeartsError: if the search for the first sample gives up. No preset comes to that.

    >>> import random
    >>> import hearts
    >>> view = hearts.new_game(seed=1).view(0)
    >>> sample = next(hearts.search.samples(view, random.Random(2)))
    >>> sample.view(0) == view
    True
    """
    record, secrets = known_to(instance(view, View, "view"))
    generator = _generator(rng)
    if instance(likely, bool, "likely"):
        beliefs = beliefs_of(record, secrets, generator)
        return (root(record, beliefs.whole_world().hidden()) for _ in itertools.count())
    return map(root, itertools.repeat(record), map(Sampler(record, secrets).hidden, itertools.repeat(generator)))


def odds(view: View) -> Odds:
    """For each card that `view` cannot see, the chance that each seat holds it, if all layouts are alike.

    Check :attr:`Odds.exact`: where :func:`samples` need not be uniform, these are an estimate. Until the exchange,
    a passed card counts as its passer's. A buried card counts as nobody's.

    :raises HeartsError: if the search for a layout that fits gives up. No preset comes to that.

    >>> import hearts
    >>> hands = ["2D", "3D", "QS 4D", "5C 6D"]
    >>> view = hearts.new_position(hearts.presets.STANDARD, hands, leader=0, trick="4C 3H").view(2)
    >>> chances = hearts.search.odds(view)
    >>> chances.exact, [str(chance) for chance in chances["5C"]]
    (True, ['1/3', '0', '0', '2/3'])
    """
    return odds_from(Sampler(*known_to(instance(view, View, "view"))))


def playouts(state: State, count: SupportsIndex, rng: random.Random) -> tuple[float, ...]:
    """Each seat's mean points for this hand, over `count` playouts with uniformly random legal moves.

    The points are the whole hand's, as on the score sheet, without any reset. A moon choice counts as adding,
    and nobody claims.

    >>> import random
    >>> import hearts
    >>> ending = hearts.new_position(hearts.presets.STANDARD, ["AS", "QS", "2H", "3D"], leader=0)
    >>> hearts.search.playouts(ending, 10, random.Random(1))
    (14.0, 0.0, 0.0, 0.0)
    """
    number = positive(count, "count")
    record, hidden = parts(instance(state, State, "state"))
    totals = total_points(record, hidden, number, _generator(rng))
    return tuple([total / number for total in totals])


def evaluate(view: View, rng: random.Random, *, playouts: SupportsIndex = PLAYOUTS) -> dict[Action, float]:
    """The expert's ranking of the seat's actions, each with its cost, lowest and so best first.

    While the totals are level and the end of the match is out of reach, a cost is how many more points a seat of this
    side scores in the hand than an opponent does, on average. Otherwise, and for a choice in the scoring, it is the
    chance of winning the match that is lost. That is scaled to points, so that the best and the worst that a hand can
    bring are about twice all the penalty cards apart.

    The first action is the expert's choice. It goes by the chance of winning, and in a close call by its own first
    impression. An action whose mean cost came out lower is put level with it. For plain means, use :func:`estimates`.

    Every legal play is there. Of the passes and burials, and of more than eight exposures or bids, only the most
    promising are. With no legal action the result is empty, and :class:`~hearts.NextHand` costs 0.

    `playouts` is a budget of work, in playouts of a whole ordinary hand. It buys more that are short, and fewer under
    rules that are slow to play. Most go to the close calls, so the cost of a bad action is the roughest.

    >>> import random
    >>> import hearts
    >>> hands = ["2D", "KS 3S", "9S 4D", "5S 6D"]
    >>> view = hearts.new_position(hearts.presets.STANDARD, hands, leader=0, trick="QS").view(1)
    >>> [str(action.card) for action in hearts.search.evaluate(view, random.Random(1))]
    ['3S', 'KS']
    """
    record, secrets = known_to(instance(view, View, "view"))
    budget = positive(playouts, "playouts")
    return costs(record, secrets, budget, _generator(rng))


def estimates(
    view: View,
    rng: random.Random,
    *,
    actions: Iterable[Action] | None = None,
    policy: Callable[[View, random.Random], Action] | None = None,
    playouts: SupportsIndex = PLAYOUTS,
) -> dict[Action, Estimate]:
    """The mean cost of each action with its standard error, lowest cost first.

    Costs mean what they do in :func:`evaluate`, but none is raised to suit the expert's choice. All the actions
    are tried in the same independent, `likely` :func:`samples`. With no legal action the result is empty.

    :param actions: what to weigh, which may be any legal actions. By default, those that :func:`evaluate` weighs.
    :param policy: a :type:`~hearts.bots.Bot` that plays every seat for the rest of the hand, from that seat's view of
        the sample. By default the expert's own policy does, which is far quicker. That one follows each action both
        with and without shooting, when a moon is in reach, and the better mean is given.
    :param playouts: how many there are in all. They are shared evenly, though each action gets at least two. An
        error from fewer than about 30 is itself rough.
    :raises IllegalAction: if one of `actions` is not legal.
    :raises HeartsError: if `policy` returns an action that is not legal.

    >>> import random
    >>> import hearts
    >>> hands = ["2D", "3D", "4D", "KS 3S"]
    >>> view = hearts.new_position(hearts.presets.STANDARD, hands, leader=0, trick="5S QS 7S").view(3)
    >>> hearts.search.estimates(view, random.Random(1), actions=[hearts.Play(3, "KS")])
    {Play(seat=3, card=Card.parse('KS')): Estimate(cost=13.0, error=0.0)}
    """
    record, secrets = known_to(instance(view, View, "view"))
    budget, generator = positive(playouts, "playouts"), _generator(rng)
    if policy is not None and not callable(policy):
        wrong_type("policy", "a function from a view and a generator to an action", policy)
    if actions is not None and (isinstance(actions, str) or not isinstance(actions, Iterable)):
        wrong_type("actions", "a list of actions", actions)
    listed = None if actions is None else list(actions)
    for action in listed or ():
        if (violation := view.why_not(action)) is not None:
            raise IllegalAction(violation)
    return estimates_for(record, secrets, listed, policy, budget, generator)


document_fields(__name__)
