"""Puts the table of docs/_play/ on a page, with a wheel built from this checkout for it to run."""

import html
import importlib.metadata
import os
import shutil
import string
import subprocess
import sys
import tempfile
import zipfile
from pathlib import Path

from docutils import nodes
from sphinx.util.docutils import SphinxDirective

import hearts

PYODIDE_VERSION = "314.0.8"
ROOT = Path(__file__).parents[2]
SOURCE = ROOT / "docs" / "_play"
WHEEL = f"hearts_rules-{hearts.__version__}-py3-none-any.whl"
DEPENDENCIES = "dependencies.zip"


class Play(SphinxDirective):
    def run(self):
        self.env.note_reread()
        markup = string.Template((SOURCE / "play.html").read_text(encoding="utf-8")).substitute(
            pyodide=html.escape(self.config.pyodide_url.rstrip("/") + "/"), archives=f"{WHEEL} {DEPENDENCIES}"
        )
        return [nodes.raw("", markup, format="html")]


def fill_in_version(app, docname, source):
    if docname == "play":
        source[0] = source[0].replace("{{pyodide}}", PYODIDE_VERSION)


def build_wheel(folder):
    """Build the pure wheel from a copy, so that nothing left by an earlier build gets into it."""
    with tempfile.TemporaryDirectory() as copy:
        shutil.copytree(ROOT / "src", Path(copy, "src"), ignore=shutil.ignore_patterns("__pycache__", "*.egg-info"))
        for name in ("pyproject.toml", "setup.py", "README.md", "LICENSE"):
            shutil.copy(ROOT / name, copy)
        command = [sys.executable, "-c", f"from setuptools import build_meta; build_meta.build_wheel({str(folder)!r})"]
        subprocess.run(command, cwd=copy, env=os.environ | {"HEARTS_COMPILE": "0"}, check=True, stdout=subprocess.PIPE)


def pack_dependencies(path):
    """The installed copies are pure Python, so the page needs no package index. Their licences go with them."""
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as archive:
        for name in ("attrs", "typing-extensions"):
            for file in importlib.metadata.files(name):
                if file.suffix == ".py" or file.name in ("LICENSE", "METADATA"):
                    archive.write(file.locate(), file)


def copy_files(app, error):
    if error is None and app.builder.format == "html":
        folder = Path(app.outdir, "_static", "play")
        shutil.copytree(SOURCE, folder, ignore=shutil.ignore_patterns("*.html", "__pycache__"), dirs_exist_ok=True)
        build_wheel(folder)
        pack_dependencies(folder / DEPENDENCIES)


def setup(app):
    app.add_config_value("pyodide_url", f"https://cdn.jsdelivr.net/pyodide/v{PYODIDE_VERSION}/full/", "")
    app.add_directive("play", Play)
    app.connect("source-read", fill_in_version)
    app.connect("build-finished", copy_files)
    return {"parallel_read_safe": True}
