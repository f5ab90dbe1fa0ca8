"""Shows the API under its public names and with readable types, and fails the build if one of them is left out."""

import enum
import importlib
import inspect
import pkgutil
import re
import typing

from sphinx.domains.python import PythonDomain
from sphinx.util import logging

import hearts

logger = logging.getLogger(__name__)

MODULES = [module.name for module in pkgutil.iter_modules(hearts.__path__) if not module.name.startswith("_")]
PUBLIC = [
    f"{module.__name__}.{name}"
    for module in [hearts, *(importlib.import_module(f"hearts.{name}") for name in MODULES)]
    for name in module.__all__
]
TYPE_VARIABLES = ("T", "R", "V")
#: Only the library builds these, so their constructors are no part of the API.
BUILT_BY_THE_LIBRARY = {
    *("Entry", "HandInfo", "HandResult", "Odds", "Option", "PassRequest", "Position", "Scorer", "Standing"),
    *("ByCard", "Solution", "State", "Table", "Tally", "Trick", "Turn", "View"),
    *("Caption", "Duel", "Estimate", "Problem", "Verdict"),
}


def tidy_signature(app, what, name, obj, options, signature, returns):
    if what == "class" and (obj.__name__ in BUILT_BY_THE_LIBRARY or isinstance(obj, enum.EnumMeta)):
        return "", None
    if what == "class" and inspect.isabstract(obj):
        return "", None
    return signature, returns


def pattern_for(annotation):
    """Matches the annotation, whichever of its names are written with their modules."""
    return re.sub(r"[A-Z]\w*", lambda name: rf"[~\w.]*\b{name[0]}\b", re.escape(annotation))


def members_of(union):
    return " | ".join(member.__name__ for member in typing.get_args(union))


#: Each real type, and how the reference shows it. They are replaced in this order.
SHOWN_AS = {
    members_of(hearts.Action): "~hearts.Action",
    members_of(hearts.Event): "~hearts.Event",
    "Callable[[View, Random], Action]": "~hearts.bots.Bot",
    "Iterable[Card | str] | Card | str": "~hearts.CardsLike",
    "Iterable[Card | str] | str": "~hearts.CardsLike",
    "Card | str": "~hearts.CardLike",
    "SupportsIndex": "int",
    " | Anyone": "",
    "TypeForm": "type",
}


def readable(annotations):
    """A signature or a type as a user thinks of it."""
    annotations = annotations.replace(repr(hearts.presets.STANDARD), "presets.STANDARD").replace("= NOTHING", "= ...")
    annotations = re.sub(r"[~\w.]*\b_([TRV])(?:_co)?\b", r"\1", annotations)
    annotations = re.sub(r"type\[R] \| [~\w.]*Callable\[\[?\.\.\.]?, R]", "type[R]", annotations)
    for real, shown in SHOWN_AS.items():
        annotations = re.sub(pattern_for(real), shown, annotations)
    return annotations


class ReadableTypes:
    """Mixed into Python's directives, since autodoc has no event for an overload or for an attribute's type."""

    def get_signatures(self):
        if self.options.get("type", "").endswith("Final"):
            del self.options["type"]
        elif "type" in self.options:
            self.options["type"] = readable(self.options["type"])
        return list(dict.fromkeys(map(readable, super().get_signatures())))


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
    for name in ("function", "class", "exception", "method", "property", "attribute", "data"):
        directive = type(f"Readable{name.title()}", (ReadableTypes, PythonDomain.directives[name]), {})
        app.add_directive_to_domain("py", name, directive, override=True)
    app.connect("autodoc-process-signature", tidy_signature)
    app.connect("autodoc-process-bases", public_bases)
    app.connect("missing-reference", resolve)
    app.connect("env-check-consistency", check_complete)
    return {"parallel_read_safe": True}
