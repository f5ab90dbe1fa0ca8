"""Shows the API under its public names, and fails the build if one of them is left out."""

import enum
import importlib
import inspect
import re
import typing

from sphinx.util import logging

import hearts

logger = logging.getLogger(__name__)

MODULES = ["rules", "presets", "protocols", "events", "codec", "catalogue", "search", "analysis", "svg", "testing"]
PUBLIC = [
    f"{module.__name__}.{name}"
    for module in [hearts, *(importlib.import_module(f"hearts.{name}") for name in MODULES)]
    for name in module.__all__
]
TYPE_VARIABLES = ("_T", "_R", "_V_co")
#: Only the library builds these, so their constructors are no part of the API.
BUILT_BY_THE_LIBRARY = {
    *("Entry", "HandInfo", "HandResult", "Odds", "Option", "PassRequest", "Position", "Scorer", "Standing"),
    *("ByCard", "Solution", "State", "Table", "Tally", "Trick", "Turn", "View"),
}


def tidy_signature(app, what, name, obj, options, signature, returns):
    if what == "class" and (obj.__name__ in BUILT_BY_THE_LIBRARY or isinstance(obj, enum.EnumMeta)):
        return "", None
    if what == "class" and inspect.isabstract(obj):
        return "", None
    return signature and readable(signature), returns and readable(returns)


def readable(annotations):
    """Puts back the names of the unions and the default rules, and hides the marker for "no seat given"."""
    annotations = annotations.replace(repr(hearts.presets.STANDARD), "presets.STANDARD").replace("= NOTHING", "= ...")
    for alias in ("Action", "Event"):
        members = [rf"[~\w.]*\b{member.__name__}" for member in typing.get_args(getattr(hearts, alias))]
        annotations = re.sub(r" \| ".join(members), f"~hearts.{alias}", annotations)
    return re.sub(r" \| [~\w.]*Anyone", "", annotations)


def public_bases(app, name, obj, options, bases):
    bases[:] = [
        next(each for each in base.__mro__ if not each.__name__.startswith("_")) if isinstance(base, type) else base
        for base in bases
    ]


def resolve(app, env, node, content):
    """Link a name that a docstring or annotation gives without its module, or under a private one."""
    if node["refdomain"] != "py":
        return None
    target = re.sub(r"^hearts\.(\w+\.)*_\w+\.", "", node["reftarget"])
    if target.rpartition(".")[2] in TYPE_VARIABLES:
        return content
    domain = env.get_domain("py")
    owner, dot, member = target.partition(".")
    for name in [target, *(name + dot + member for name in PUBLIC if name.endswith(f".{owner}"))]:
        if name in domain.objects:
            return domain.resolve_xref(env, node.get("refdoc", env.docname), app.builder, "obj", name, node, content)
    return None


def check_complete(app, env):
    documented = env.get_domain("py").objects
    for name in PUBLIC:
        if name not in documented:
            logger.warning("%s is public, but is not in the API reference", name)


def setup(app):
    app.connect("autodoc-process-signature", tidy_signature)
    app.connect("autodoc-process-bases", public_bases)
    app.connect("missing-reference", resolve)
    app.connect("env-check-consistency", check_complete)
    return {"parallel_read_safe": True}
