"""What may import what."""

import ast
import pathlib
import subprocess
import sys

import pytest

from hearts import rules

ROOT = pathlib.Path(__file__).parent.parent
SOURCE = ROOT / "src" / "hearts"
TOOLS = {"catalogue", "codec", "search", "svg", "testing"}


def imports(paths):
    """The dotted name of everything that these files import, at any depth."""
    found = set()
    for node in (node for path in paths for node in ast.walk(ast.parse(path.read_text(encoding="utf-8")))):
        if isinstance(node, ast.Import):
            found |= {alias.name for alias in node.names}
        elif isinstance(node, ast.ImportFrom):
            found |= {f"{'.' * node.level}{node.module}.{alias.name}" for alias in node.names}
    assert found
    return found


def parts_of_hearts(paths):
    return {name.split(".")[1] for name in imports(paths) if name.startswith("hearts.")}


ENGINE = [
    *SOURCE.glob("_engine/**/*.py"),
    *SOURCE.glob("protocols/*.py"),
    *SOURCE.glob("_rulesets/*.py"),
    *SOURCE.glob("_match/*.py"),
]


def test_the_engine_imports_no_rule_preset_or_tool():
    # A view reaches for `svg` only when a notebook asks for its picture.
    assert not parts_of_hearts(ENGINE) & {"rules", "presets", "_start", *TOOLS - {"svg"}}


@pytest.mark.parametrize("paths", [ENGINE, list(SOURCE.glob("search/*.py"))], ids=["engine", "search"])
def test_no_house_rule_is_named(paths):
    trees = [ast.parse(path.read_text(encoding="utf-8")) for path in paths]
    names = {getattr(node, "id", None) or getattr(node, "attr", None) for tree in trees for node in ast.walk(tree)}
    assert "Cursor" in names
    assert not names & set(rules.__all__)


def test_the_built_in_rules_use_only_what_an_outside_author_can_and_some_english():
    paths = [path for path in SOURCE.glob("rules/*.py") if path.name != "__init__.py"]
    private = {name for name in imports(paths) if name.startswith("hearts") and "._" in name}
    assert private == {"hearts._base.words.counted", "hearts._base.words.listed"}


def test_the_examples_use_only_public_names():
    assert not {name for name in imports(ROOT.glob("examples/**/*.py")) if name.startswith("hearts") and "._" in name}


def test_the_library_needs_only_attrs_and_typing_extensions():
    paths = [path for path in SOURCE.rglob("*.py") if path.parent.name not in ("testing", "hot")]
    outside = {name.split(".")[0] for name in imports(paths)} - set(sys.stdlib_module_names)
    assert outside == {"hearts", "attrs", "typing_extensions"}


def test_playing_loads_no_tool():
    program = "import sys, hearts; hearts.new_game().view(0); print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", program], text=True).split()
    assert "hearts._match.view" in loaded
    assert not set(loaded) & {"mypy_extensions", *(f"hearts.{name}" for name in TOOLS)}
