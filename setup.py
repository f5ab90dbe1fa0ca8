"""Compiles the hot modules with mypyc when HEARTS_COMPILE=1. All else is in pyproject.toml."""

import glob
import importlib.util
import os

from setuptools import setup

HOT_MODULES = [*sorted(glob.glob("src/hearts/_engine/hot/[a-z]*.py")), "src/hearts/_match/state.py"]
COMPILER = ["mypy>=2.5,<2.6", "attrs>=23.2"]

if os.environ.get("HEARTS_COMPILE") != "1":
    setup()
elif importlib.util.find_spec("mypyc") is None:
    # The installer's first call only asks what the build needs. It installs that, and calls again.
    setup(setup_requires=COMPILER)
else:
    from mypyc.build import mypycify

    options = ["--config-file=", "--follow-imports=silent"]
    setup(setup_requires=COMPILER, ext_modules=mypycify([*options, *HOT_MODULES], group_name="hearts._compiled"))
