"""Makes every Python block a doctest, and draws pictures from a page's own snippets.

A `pycon` block is checked against its output. A `python` block, included ones too, must run and print nothing.
The blocks of a page share their names, in order.
"""

import contextlib
import doctest
import io

from docutils import nodes
from sphinx.util import logging
from sphinx.util.docutils import SphinxDirective

logger = logging.getLogger(__name__)

TEST_TYPES = {"pycon": "doctest", "python": "testcode"}
NOT_PYTHON = {"bash", "console", "javascript", "json", "sh", "shell", "text", "toml", "typescript"}


class Drawing(nodes.General, nodes.Element):
    """Stands in for a picture until the snippets above it have run."""


class Picture(SphinxDirective):
    """Shows the SVG that a Python expression gives at this point of the page."""

    has_content = True

    def run(self):
        # The library may have changed even if the page has not.
        self.env.note_reread()
        return [Drawing(expression="\n".join(self.content))]


def mark_tests(doctree):
    for block in doctree.findall(nodes.literal_block):
        language = block.get("language")
        if language in TEST_TYPES:
            block["testnodetype"], block["groups"], block["options"] = TEST_TYPES[language], ["default"], {}
            if language == "pycon" and not block.astext().startswith(">>>"):
                logger.warning("a pycon block must start with >>>, or it would not be run", location=block)
        elif language not in NOT_PYTHON or ">>> " in block.astext():
            logger.warning("this block would not be run: mark it python, pycon or text", location=block)


def draw_pictures(doctree):
    if not any(True for _ in doctree.findall(Drawing)):
        return
    names = {"__name__": "__main__"}
    for node in list(doctree.findall(lambda node: isinstance(node, Drawing | nodes.literal_block))):
        if isinstance(node, Drawing):
            markup = f'<div class="picture">{eval(node["expression"], names)}</div>'
            node.replace_self(nodes.raw("", markup, format="html"))
            continue
        with contextlib.redirect_stdout(io.StringIO()):
            for source in sources_in(node):
                exec(source, names)


def sources_in(block):
    if block.get("language") == "pycon":
        return [each.source for each in doctest.DocTestParser().get_examples(block.astext()) if not each.exc_msg]
    return [block.astext()] if block.get("language") == "python" else []


def read(app, doctree):
    mark_tests(doctree)
    draw_pictures(doctree)


def setup(app):
    app.add_directive("picture", Picture)
    app.connect("doctree-read", read)
    return {"parallel_read_safe": True}
