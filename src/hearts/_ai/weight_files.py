"""Reads the fitted weights, which are kept beside this module as one byte each. `benchmarks/fit` writes them."""

import functools
from importlib import resources
from typing import Final

#: The byte that stands for 0, and how many steps from there make a unit of log odds.
ZERO: Final = 128
UNIT: Final = 64

MODEL_FILE: Final = "model.bin"
CARD_ODDS_FILE: Final = "card_odds.bin"


@functools.cache
def weights_in(name: str) -> bytes:
    return resources.files("hearts._ai").joinpath(name).read_bytes()
