"""The opponents, and the expert who gives hints. Each is given a view, so it cannot cheat."""

import asyncio
import random
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor

from hearts import Action, View, bots

LEVELS: dict[str, bots.Bot] = {"beginner": bots.beginner, "regular": bots.regular, "expert": bots.expert}
SLOW = {"expert"}
"""These search for up to a second, and would hold up every table if they ran in the server's loop."""

# One thread keeps the loop responsive. For more searches at once, use processes: views can be pickled.
_THINKER = ThreadPoolExecutor(1, "thinker")


def choose(view: View, level: str = "regular") -> Action:
    return LEVELS[level](view, random.Random())


def hint(view: View) -> Action:
    return bots.expert(view, random.Random(view.decision))


def think(search: Callable[[], Action]) -> asyncio.Future[Action]:
    """Run a search beside the server's loop."""
    return asyncio.get_running_loop().run_in_executor(_THINKER, search)
