"""Makes the API pages easy to scan: each opens with a table of its names, and rarely needed members come last."""

import re

from docutils import nodes
from sphinx import addnodes
from sphinx.util import logging
from sphinx.util.docutils import SphinxDirective

logger = logging.getLogger(__name__)


class Moved(nodes.General, nodes.Element):
    """Marks members to move, until the class that has them is complete."""


class VariantMembers(SphinxDirective):
    """Inside a class: moves the members that it names to the end, under a heading."""

    has_content = True

    def run(self):
        return [Moved(members=" ".join(self.content).split())]


def anchor_of(description):
    return description[0]["ids"][0]


def descriptions_in(node):
    return [child for child in node.children if isinstance(child, addnodes.desc) and child[0]["ids"]]


def move_members(marker):
    content = marker.parent
    members = {anchor_of(each).rpartition(".")[2]: each for each in descriptions_in(content)}
    content.remove(marker)
    content += nodes.rubric(text="Only some rules use these")
    for name in marker["members"]:
        content.remove(members[name])
        content += members[name]


def first_sentence(description):
    paragraphs = (child for child in description[-1] if isinstance(child, nodes.paragraph))
    # autodoc puts a class's bases above its docstring.
    for child in next((each for each in paragraphs if not each.astext().startswith("Bases:")), ()):
        if isinstance(child, nodes.Text) and (end := re.search(r"\.(?=\s|$)", child)):
            yield nodes.Text(child[: end.end()])
            return
        yield child.deepcopy()
    logger.warning("%s does not open with a sentence", anchor_of(description), location=description)


def cell(*children, **attributes):
    return nodes.entry("", nodes.paragraph("", "", *children), **attributes)


def rows_for(section):
    for description in descriptions_in(section):
        anchor = anchor_of(description)
        link = nodes.reference("", "", nodes.literal(text=anchor.rpartition(".")[2]), refid=anchor)
        yield nodes.row("", cell(link), cell(*first_sentence(description)))
    for part in section.children:
        if isinstance(part, nodes.section) and (rows := list(rows_for(part))):
            yield nodes.row("", cell(nodes.strong(text=part[0].astext()), morecols=1), classes=["group"])
            yield from rows


def add_summary(page):
    """Put the table after the module's introduction."""
    if rows := list(rows_for(page)):
        group = nodes.tgroup("", nodes.colspec(colwidth=1), nodes.colspec(colwidth=3), nodes.tbody("", *rows), cols=2)
        first = next(child for child in page if isinstance(child, addnodes.desc | nodes.section))
        page.insert(page.index(first), nodes.table("", group, classes=["summary", "colwidths-auto"]))


def read(app, doctree):
    for marker in list(doctree.findall(Moved)):
        move_members(marker)
    if app.env.docname.startswith("api/"):
        add_summary(doctree.next_node(nodes.section))


def setup(app):
    app.add_directive("variant-members", VariantMembers)
    # Before Sphinx collects the page's table of contents.
    app.connect("doctree-read", read, priority=400)
    return {"parallel_read_safe": True}
