"""Tools for bots: sample the hidden cards from a view, count their odds, play hands out, and weigh actions."""

from __future__ import annotations

import itertools
import random
from collections.abc import Iterator
from typing import SupportsIndex

from hearts._ai.evaluation import PLAYOUTS, costs
from hearts._base.arguments import instance, positive
from hearts._inference.odds import Odds, odds_from
from hearts._inference.random_draws import standard_generator
from hearts._inference.sampler import Sampler
from hearts._match.state import State, parts, root
from hearts._match.view import View, known_to
from hearts._model.actions import Action
from hearts._simulation.playouts import total_points

__all__ = ["Odds", "evaluate", "odds", "playouts", "samples"]


def samples(view: View, rng: random.Random) -> Iterator[State]:
    """An endless stream of states that look exactly like `view` from its seat.

    Each respects all that the seat can deduce from the rules, has an empty history and a seed from `rng`, and can
    be played on and saved. The layouts of the unseen cards are exactly uniform wherever :func:`odds` counts them.
    After a draw from a stock, after a turn that teaches more than which cards a seat may hold, or where
    counting them would take too many steps, they fit but need not be uniform.

    :raises HeartsError: from the first sample, if the search for one gives up. No preset comes to that.

    >>> import random
    >>> import hearts
    >>> view = hearts.new_game(seed=1).view(0)
    >>> sample = next(hearts.search.samples(view, random.Random(2)))
    >>> sample.view(0) == view
    True
    """
    record, secrets = known_to(instance(view, View, "view"))
    draws = map(
        Sampler(record, secrets).hidden, itertools.repeat(standard_generator(instance(rng, random.Random, "rng")))
    )
    return map(root, itertools.repeat(record), draws)


def odds(view: View) -> Odds:
    """For each card that `view` cannot see, the chance that each seat holds it, if all layouts are alike.

    Check :attr:`Odds.exact`: where :func:`samples` need not be uniform, these are an estimate. Until the exchange,
    a passed card counts as its passer's.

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
    totals = total_points(record, hidden, number, standard_generator(instance(rng, random.Random, "rng")))
    return tuple([total / number for total in totals])


def evaluate(view: View, rng: random.Random, *, playouts: SupportsIndex = PLAYOUTS) -> dict[Action, float]:
    """The expected cost of each of the seat's actions, lowest and so best first, as the expert sees it.

    A cost is how many more points a seat of this side scores in the hand than an opponent does, on average. Once the
    hand can end the match, and for a choice in the scoring, it also counts the chance of winning that is gained or
    lost. The whole match is then worth three times all the penalty cards.

    Every legal play is there. Of the passes, and of more than eight exposures or answers before the play, only the
    most promising are. With no legal action the result is empty, and :class:`~hearts.NextHand` costs 0.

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
    return costs(record, secrets, budget, standard_generator(instance(rng, random.Random, "rng")), to_choose=False)
