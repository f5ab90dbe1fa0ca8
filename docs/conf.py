"""Sphinx configuration. The build needs no network."""

import doctest
import sys
from pathlib import Path

import hearts

DOCS = Path(__file__).parent
# The repository's root is there so that snippets can import from examples/.
sys.path[:0] = [str(DOCS / "_ext"), str(DOCS.parent)]

project = "hearts-rules"
author = "The hearts-rules contributors"
release = version = hearts.__version__

extensions = ["myst_parser", "sphinx.ext.autodoc", "sphinx.ext.doctest"]
extensions += ["phone_tables", "play_page", "public_api", "rule_reference", "snippets", "summaries"]
exclude_patterns = ["_build"]
myst_heading_anchors = 3
# Dashes only: quoted words are often literal values, such as "left".
smartquotes_action = "D"
default_role = "code"
doctest_default_flags = doctest.ELLIPSIS | doctest.DONT_ACCEPT_TRUE_FOR_1

add_module_names = False
autodoc_default_options = {"members": True, "member-order": "bysource"}
python_maximum_signature_line_length = 88
python_use_unqualified_type_names = True
toc_object_entries_show_parents = "hide"

# Only names from the standard library and other packages.
nitpick_ignore_regex = [
    ("py:.*", r"(abc|array|attrs|collections|enum|fractions|gettext|hypothesis|random|typing|typing_extensions)\..*"),
    ("py:.*", r"AssertionError|TypeError|ValueError|array|bool|bytes|dict|frozenset|int|list|object|str|tuple|type"),
    ("py:.*", r"float|slice"),
    ("py:.*", r"Callable|Fraction|Iterable|Iterator|Mapping|NullTranslations|Sequence|SupportsIndex|TypeForm|secrets"),
]

html_theme = "furo"
html_title = f"hearts-rules {release}"
html_static_path = ["_static"]
html_css_files = ["manual.css"]
html_show_copyright = False
html_copy_source = False
html_theme_options = {
    "light_css_variables": {
        "color-brand-primary": "#b3192c",
        "color-brand-content": "#17684a",
        "color-brand-visited": "#17684a",
    },
    "dark_css_variables": {
        "color-brand-primary": "#ff8791",
        "color-brand-content": "#6fcf9f",
        "color-brand-visited": "#6fcf9f",
    },
}
