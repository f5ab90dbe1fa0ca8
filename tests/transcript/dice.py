"""Random picks that are the same on every Python."""

import random


class Dice:
    """Python promises to keep the sequence of `random()` alone, so everything is made from that."""

    def __init__(self, seed):
        self._random = random.Random(seed).random

    def chance(self, share=0.5):
        return self._random() < share

    def between(self, lowest, highest):
        return lowest + int(self._random() * (highest - lowest + 1))

    def pick(self, items):
        return items[self.between(0, len(items) - 1)]

    def shuffled(self, items):
        return sorted(items, key=lambda _: self._random())

    def some(self, items, count):
        return self.shuffled(items)[:count]
