"""The opponents and the hint. Both are given a view, so they cannot cheat.

They run inside the server's loop, and so have to be quick. Give a full-strength search a worker process.
"""

import random

from hearts import Action, View, bots

ADVISER = bots.Search(playouts=100)


def choose(view: View) -> Action:
    return bots.regular(view, random.Random())


def hint(view: View) -> Action:
    return ADVISER(view, random.Random(view.decision))
