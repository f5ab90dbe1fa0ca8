"""Gradient descent on weights that are stored as bytes."""

import numpy as np

from hearts._ai.weight_files import UNIT, ZERO


def stored(weights: np.ndarray) -> bytes:
    return np.clip(np.rint(weights * UNIT) + ZERO, 0, 255).astype(np.uint8).tobytes()


class Descent:
    """AdaGrad from weights of 0. `mean` averages the later steps, which takes out much of their noise."""

    def __init__(self, cells: int, rate: float, damping: float) -> None:
        """`damping` starts each cell's sum of squared gradients, so that a rare cell moves slowly."""
        self.weights, self.mean = np.zeros(cells), np.zeros(cells)
        self._squares, self._rate, self._steps = np.full(cells, damping), rate, 0

    def step(self, gradient: np.ndarray) -> None:
        self._steps += 1
        self._squares += gradient**2
        self.weights = np.clip(self.weights - self._rate * gradient / np.sqrt(self._squares), -ZERO / UNIT, ZERO / UNIT)
        self.mean += (self.weights - self.mean) * 6 / (self._steps + 5)
