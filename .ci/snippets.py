"""Writes the Python of each page of the manual as a module, for the type checkers: `python .ci/snippets.py FOLDER`.

Every line keeps its number, so an error in `docs_guides_ui.py` is on the same line of `docs/guides/ui.md`.
"""

import ast
import json
import re
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/**/*.md"))]
BLOCK = re.compile(r"^```(python|pycon|\{literalinclude\} \S+\.py)\n(.*?)^```", re.DOTALL | re.MULTILINE)


def included(path, options):
    """One line that stands for a part of an example: an import of the object, or the part's own statements."""
    if "pyobject" in options:
        return f"from {'.'.join(path.relative_to(ROOT).with_suffix('').parts)} import {options['pyobject']}"
    text = path.read_text(encoding="utf-8")
    start = text.index(options["start-at"])
    end = text.index("\n", text.index(options["end-at"], start))
    return "; ".join(map(ast.unparse, ast.parse(text[start:end]).body))


def code_in(page, kind, body):
    if kind == "python":
        return body.splitlines()
    if kind == "pycon":
        return [line[4:] if line.startswith((">>> ", "... ")) else "" for line in body.splitlines()]
    options = dict(re.findall(r"^:([\w-]+): (.*)", body, re.MULTILINE))
    return [included((page.parent / kind.split()[1]).resolve(), options)]


def module_for(page):
    text, lines = page.read_text(encoding="utf-8"), []
    for block in BLOCK.finditer(text):
        lines += [""] * (text.count("\n", 0, block.start(2)) - len(lines))
        lines += code_in(page, *block.groups())
    if not lines and page.parent.name == "guides":
        sys.exit(f"{page} has no Python to check.")
    return "\n".join([*lines, ""])


def main(folder):
    folder.mkdir(exist_ok=True)
    for page in PAGES:
        name = re.sub(r"\W", "_", str(page.relative_to(ROOT).with_suffix("")))
        if module := module_for(page):
            (folder / f"{name}.py").write_text(module, encoding="utf-8")
    # At a prompt, a bare expression is how a value is shown.
    settings = {"extraPaths": [str(ROOT)], "reportUnusedExpression": False}
    (folder / "pyrightconfig.json").write_text(json.dumps(settings))


main(Path(sys.argv[1]))
