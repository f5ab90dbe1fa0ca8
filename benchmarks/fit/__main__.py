"""Fit one part of the expert: its playout model, its odds of who holds each card, or its odds of winning the match.

The cards' odds are learnt from the model's play, so fit them after it.
"""

import argparse
import random
from pathlib import Path

from benchmarks.fit import card_odds, match_odds, model
from hearts._ai.weight_files import CARD_ODDS_FILE, MODEL_FILE

WITH_FILES = {"model": (model, MODEL_FILE), "cards": (card_odds, CARD_ODDS_FILE)}

parser = argparse.ArgumentParser(prog="python -m benchmarks.fit", description=__doc__)
parser.add_argument("part", choices=[*WITH_FILES, "match"])
parser.add_argument("--steps", type=int, help="or matches. By default, as many as the library's weights had")
parser.add_argument("--output", type=Path, help="by default, the file in src/hearts/_ai. `match` only prints")
arguments = parser.parse_args()
if arguments.steps is not None and arguments.steps < 1:
    parser.error("--steps must be at least 1")
if arguments.part == "match":
    match_odds.fit(arguments.steps or match_odds.STEPS, random.Random(0))
else:
    part, name = WITH_FILES[arguments.part]
    part.fit(arguments.steps or part.STEPS, arguments.output or Path("src/hearts/_ai", name), random.Random(0))
