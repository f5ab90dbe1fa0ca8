"""Compiles some modules with mypyc when HEARTS_COMPILE=1, and fits the README to PyPI. See pyproject.toml too."""

import ast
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
    *[f"src/hearts/_solver/{name}.py" for name in ("search_board", "suits", "transpositions")],
    *[f"src/hearts/_ai/{name}.py" for name in ("beliefs", "card_costs", "card_odds", "heuristic_tables", "players")],
    *[f"src/hearts/_ai/{name}.py" for name in ("expert_rollouts", "rollouts", "utility")],
    *[f"src/hearts/_ai/{name}.py" for name in ("features", "match_odds", "model", "self_play")],
    *[f"src/hearts/_inference/{name}.py" for name in ("counting", "random_draws", "sampler")],
    *[f"src/hearts/_inference/pass_history/{name}.py" for name in ("inventing", "origins")],
    *[f"src/hearts/_inference/{name}.py" for name in ("budget", "burial", "knowledge", "matching", "hand_constraints")],
]
COMPILER = ["mypy>=2.5,<2.6", "attrs>=23.2"]


def pypi_page():
    """The README and the links for PyPI, which cannot reach the repository's files by their paths.

    The release workflow sets HEARTS_REPOSITORY_URL and HEARTS_COMMIT, and HEARTS_MANUAL_URL if the manual is hosted.
    Without them pictures are left out, and links show their paths.
    """
    repository, commit = os.environ.get("HEARTS_REPOSITORY_URL"), os.environ.get("HEARTS_COMMIT") or "HEAD"
    text = Path("README.md").read_text(encoding="utf-8")
    picture = r'(<img src="|!\[[^]]*]\()(?!https?:)'
    link = r"(?<![\w\])!])\[([^][]+)]\((?!https?:|#)([^)\s]+)\)"
    urls = {}
    if repository:
        if manual := os.environ.get("HEARTS_MANUAL_URL", "").rstrip("/"):
            # The API reference and the page to play in exist only once they are built.
            text = text.replace("](docs/api)", "](docs/api/index.md)")
            text = re.sub(r"]\(docs/([\w/-]+)\.md", rf"]({manual}/\1.html", text)
        files = f"{repository}/blob/{commit}"
        text = re.sub(picture, rf"\1{repository}/raw/{commit}/", text)
        text = re.sub(link, rf"[\1]({files}/\2)", text)
        urls = {
            "Documentation": manual or f"{repository}/tree/{commit}#documentation",
            "Source": repository,
            "Changelog": f"{files}/CHANGELOG.md",
            "Issues": f"{repository}/issues",
        }
    else:
        text = re.sub(rf"{picture}[^>)]*?(?:\)|\"[^>]*>)\n*", "", text)
        text = re.sub(link, r"\1 (`\2`)", text)
        text += "\nThe files named on this page are in the source distribution.\n"
    return {"long_description": text, "long_description_content_type": "text/markdown", "project_urls": urls}


def add_docstrings(c_file, module, class_name):
    """Copy a class's docstrings into the C that mypyc wrote, which has none. They cost nothing at run time."""
    from mypyc.codegen.cstring import c_string_initializer

    tree = ast.parse(Path(module).read_text(encoding="utf-8"))
    (kind,) = [node for node in tree.body if isinstance(node, ast.ClassDef) and node.name == class_name]
    prefix = rf"\w*{Path(module).stem}___{class_name}"
    # For each docstring, a pattern for the C that comes before it.
    places = {rf"{prefix}_template_ = \{{[^}}]*\.tp_doc = ": ast.get_docstring(kind)}
    for node in kind.body:
        if not isinstance(node, ast.FunctionDef) or not (text := ast.get_docstring(node)):
            continue
        if "property" in map(ast.unparse, node.decorator_list):
            places[rf"\(getter\){prefix}_get_{node.name},\s*NULL, "] = text
        else:
            places[rf"\(PyCFunction\){prefix}___{node.name},[^,]*, "] = f"{text_signature(node)}\n--\n\n{text}"
    code = c_file.read_text(encoding="utf-8")
    for before, text in places.items():
        (found,) = re.finditer(rf'{before}(NULL|PyDoc_STR\((?:NULL|".*")\))', code)
        code = f"{code[: found.start(1)]}PyDoc_STR({c_string_initializer(text.encode())}){code[found.end(1) :]}"
    c_file.write_text(code, encoding="utf-8")


def text_signature(method):
    """A method's signature as `inspect` reads it from C: without annotations, and with only literal defaults."""
    arguments = method.args
    for argument in [*arguments.args, *arguments.kwonlyargs]:
        argument.annotation = None
    arguments.defaults = [each if isinstance(each, ast.Constant) else ast.Constant(...) for each in arguments.defaults]
    return f"{method.name}(${ast.unparse(arguments)})"


if os.environ.get("HEARTS_COMPILE") != "1":
    setup(**pypi_page())
elif importlib.util.find_spec("mypyc") is None:
    # An installer's first call only asks what the build needs, and ends inside `setup`. It installs that, and calls
    # again. Without build isolation it asks and installs nothing, so `setup` returns.
    setup(**pypi_page(), setup_requires=COMPILER)
    raise SystemExit(
        f'HEARTS_COMPILE=1 needs mypy, which is not installed. Run: pip install "{COMPILER[0]}" "{COMPILER[1]}"\n'
        "Or leave out --no-build-isolation, and the installer fetches it."
    )
else:
    from mypyc.build import mypycify

    extensions = mypycify(
        ["--config-file=", "--follow-imports=silent", *COMPILED_MODULES], group_name="hearts._compiled"
    )
    # State is the only public class that is compiled.
    add_docstrings(Path("build/hearts/__native__compiled.c"), "src/hearts/_match/state.py", "State")
    setup(**pypi_page(), setup_requires=COMPILER, ext_modules=extensions)
