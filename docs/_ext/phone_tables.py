"""Puts each column's name in its cells, for manual.css to show on a phone, where a row's cells are stacked."""

import html

from docutils import nodes


def name_columns(app, doctree, docname):
    if app.builder.format != "html":
        return
    for head in doctree.findall(nodes.thead):
        names = [entry.astext() for entry in head[-1]]
        # Two stacked cells are clear enough under the table's own heading.
        if len(names) > 2:
            head.parent.parent["classes"].append("named-cells")
            for row in head.parent.next_node(nodes.tbody):
                for name, entry in zip(names, row, strict=True):
                    if name and entry.astext():
                        markup = f'<span class="column" data-name="{html.escape(name)}"></span>'
                        entry.insert(0, nodes.raw("", markup, format="html"))


def setup(app):
    app.connect("doctree-resolved", name_columns)
    return {"parallel_read_safe": True}
