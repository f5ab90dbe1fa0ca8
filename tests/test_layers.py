"""What may import what."""

import ast
import pathlib
import subprocess
import sys

import pytest

import hearts
from hearts import rules

ROOT = pathlib.Path(__file__).parent.parent
SOURCE = ROOT / "src" / "hearts"
TOOLS = {
    *["_ai", "_simulation", "_solver"],
    *["analysis", "bots", "catalogue", "codec", "encoding", "messages", "notation", "search", "svg", "testing"],
}


def names_in(node):
    if isinstance(node, ast.ImportFrom):
        return {f"{'.' * node.level}{node.module}.{alias.name}" for alias in node.names}
    return {alias.name for alias in node.names} if isinstance(node, ast.Import) else set()


def imports(paths):
    """The dotted name of everything that these files import, at any depth."""
    nodes = [node for path in paths for node in ast.walk(ast.parse(path.read_text(encoding="utf-8")))]
    assert nodes
    return {name for node in nodes for name in names_in(node)}


#: Each entry may import only from those before it.
LAYERS = [
    *["_base", "_model", "_language", "events", "protocols", "_rulesets", "_engine", "_validation"],
    *["_inference", "_match", "rules", "presets", "_start", "_simulation", "_solver", "_ai"],
    *["search", "analysis", "encoding", "bots", "codec", "messages", "notation", "catalogue", "svg", "testing"],
]
#: A notebook's picture, a pickle and pydantic's schemas are made by code further down, so these methods import it
#: when they are called.
HOOKS = {"_repr_svg_", "__reduce__", "__get_pydantic_core_schema__", "__get_pydantic_json_schema__"}


def files_of(layer):
    return [SOURCE / f"{layer}.py"] if (SOURCE / f"{layer}.py").exists() else list((SOURCE / layer).rglob("*.py"))


def run_time_imports(node, inside=None):
    """Each import statement outside `if TYPE_CHECKING`, with the name of the function that it is in."""
    if isinstance(node, ast.Import | ast.ImportFrom):
        yield node, inside
    elif not (isinstance(node, ast.If) and ast.unparse(node.test) == "TYPE_CHECKING"):
        for child in ast.iter_child_nodes(node):
            yield from run_time_imports(child, node.name if isinstance(node, ast.FunctionDef) else inside)


def layer_of(name):
    """The layer of a dotted name, which may be one that `hearts` exports."""
    part = name.split(".")[1]
    if part in LAYERS:
        return part
    return (
        "_model"
        if part == "Action"
        else "events"
        if part == "Event"
        else getattr(hearts, part).__module__.split(".")[1]
    )


def test_every_file_is_in_a_layer():
    assert {path.stem for path in SOURCE.iterdir() if path.suffix == ".py" or (path / "__init__.py").exists()} <= {
        "__init__",
        *LAYERS,
    }


@pytest.mark.parametrize("layer", LAYERS)
def test_a_layer_imports_only_those_before_it_and_does_so_at_the_top(layer):
    allowed = LAYERS[: LAYERS.index(layer) + 1]
    for path in files_of(layer):
        for node, inside in run_time_imports(ast.parse(path.read_text(encoding="utf-8"))):
            if inside not in HOOKS:
                assert inside is None, f"{path.name} imports late, in {inside}"
                used = {layer_of(name) for name in names_in(node) if name.startswith("hearts.")}
                assert used <= set(allowed), f"{path.name}: {ast.unparse(node)}"


@pytest.mark.parametrize(
    "layer",
    [
        "protocols",
        "_rulesets",
        "_engine",
        "_validation",
        "_inference",
        "_match",
        "_simulation",
        "_ai",
        "search",
        "bots",
    ],
)
def test_no_house_rule_is_named(layer):
    trees = [ast.parse(path.read_text(encoding="utf-8")) for path in files_of(layer)]
    names = {getattr(node, "id", None) or getattr(node, "attr", None) for tree in trees for node in ast.walk(tree)}
    assert "table" in names or "record" in names
    assert not names & set(rules.__all__)


def test_no_code_asks_which_build_it_is_in():
    assert [path.name for path in SOURCE.rglob("*.py") if "COMPILED" in path.read_text(encoding="utf-8")] == [
        "__init__.py"
    ]


def test_the_built_in_rules_use_only_what_an_outside_author_can():
    paths = [path for path in SOURCE.glob("rules/*.py") if path.name != "__init__.py"]
    private = {name for name in imports(paths) if name.startswith("hearts") and "._" in name}
    private = {name for name in private if not name.startswith("hearts.rules.")}
    assert private == set()


def test_the_examples_use_only_public_names():
    assert not {name for name in imports(ROOT.glob("examples/**/*.py")) if name.startswith("hearts") and "._" in name}


def test_the_library_needs_only_attrs_and_typing_extensions():
    paths = [path for path in SOURCE.rglob("*.py") if path.parent.name != "testing" and path.name != "_pydantic.py"]
    nodes = [node for path in paths for node, _ in run_time_imports(ast.parse(path.read_text(encoding="utf-8")))]
    outside = {name.split(".")[0] for node in nodes for name in names_in(node)} - set(sys.stdlib_module_names)
    assert outside == {"hearts", "attrs", "typing_extensions"}


def test_playing_loads_no_tool():
    program = "import sys, hearts; hearts.new_game().view(0); print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", program], text=True).split()
    assert "hearts._match.view" in loaded
    assert not set(loaded) & {"mypy_extensions", *(f"hearts.{name}" for name in TOOLS)}
