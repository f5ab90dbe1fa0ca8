"""Compiles some modules with mypyc when HEARTS_COMPILE=1, and fits the README to PyPI. See pyproject.toml too."""

import glob
import importlib.util
import os
import re
from pathlib import Path

from setuptools import setup

#: What every move, sample and playout goes through.
#: Code that takes an outside rule's answers as they come stays interpreted.
COMPILED_MODULES = [
    "src/hearts/_base/masks.py",
    *[f"src/hearts/_rulesets/{name}.py" for name in ("restrictions", "compiled_rules")],
    *[f"src/hearts/_engine/declaring/{name}.py" for name in ("asking", "exposing")],
    *[f"src/hearts/_engine/{name}.py" for name in ("record", "secrets", "sheet", "stage", "stages", "score/totals")],
    *[f"src/hearts/_engine/{name}.py" for name in ("deal/chance", "rulings", "subsets")],
    *[f"src/hearts/_engine/passing/{name}.py" for name in ("actions", "exchange", "refusals")],
    *[f"src/hearts/_engine/play/{name}.py" for name in ("legal", "queries", "tricks", "winner")],
    *sorted(glob.glob("src/hearts/_engine/*/stage.py")),
    "src/hearts/_match/state.py",
    *[f"src/hearts/encoding/{name}.py" for name in ("_layout", "_planes", "_plays", "_writer")],
    *[f"src/hearts/_simulation/{name}.py" for name in ("bans", "board", "kernel", "masks", "playouts", "policy")],
    "src/hearts/_simulation/scoring.py",
    *[f"src/hearts/_solver/{name}.py" for name in ("kernel_search", "move_order", "outlook", "scoring_inputs")],
    *[f"src/hearts/_solver/{name}.py" for name in ("search_board", "suits", "table")],
    *[f"src/hearts/_ai/{name}.py" for name in ("beliefs", "card_costs", "card_odds", "heuristic", "policy")],
    *[f"src/hearts/_ai/{name}.py" for name in ("heuristic_rollouts", "rollouts", "utility")],
    *[f"src/hearts/_inference/{name}.py" for name in ("counting", "random_draws", "sampler")],
    *[f"src/hearts/_inference/pass_history/{name}.py" for name in ("inventing", "origins")],
    *[f"src/hearts/_inference/{name}.py" for name in ("budget", "burial", "knowledge", "matching", "hand_constraints")],
]
COMPILER = ["mypy>=2.5,<2.6", "attrs>=23.2"]


def description():
    """The README for PyPI, which cannot reach the repository's files: pictures go, and links show their paths."""
    text = Path("README.md").read_text(encoding="utf-8")
    text = re.sub(r'<img src="(?!https?:)[^>]*>\n*|!\[[^]]*]\((?!https?:)[^)]*\)\n*', "", text)
    text = re.sub(r"(?<![\w\])])\[([^][]+)]\((?!https?:|#)([^)\s]+)\)", r"\1 (`\2`)", text)
    return {"long_description": text, "long_description_content_type": "text/markdown"}


if os.environ.get("HEARTS_COMPILE") != "1":
    setup(**description())
elif importlib.util.find_spec("mypyc") is None:
    # An installer's first call only asks what the build needs, and ends inside `setup`. It installs that, and calls
    # again. Without build isolation it asks and installs nothing, so `setup` returns.
    setup(**description(), setup_requires=COMPILER)
    raise SystemExit(
        f'HEARTS_COMPILE=1 needs mypy, which is not installed. Run: pip install "{COMPILER[0]}" "{COMPILER[1]}"\n'
        "Or leave out --no-build-isolation, and the installer fetches it."
    )
else:
    from mypyc.build import mypycify

    extensions = mypycify(
        ["--config-file=", "--follow-imports=silent", *COMPILED_MODULES], group_name="hearts._compiled"
    )
    setup(**description(), setup_requires=COMPILER, ext_modules=extensions)
