"""The translations that ship with the library."""

from __future__ import annotations

import functools
import gettext
from collections.abc import Mapping
from importlib import resources
from types import MappingProxyType
from typing import Final

from hearts._base.errors import HeartsError
from hearts._base.words import listed, quoted

LANGUAGES: Final[Mapping[str, str]] = MappingProxyType({"en": "English", "es": "Español", "zh_CN": "简体中文"})
"""The code of each language that ships, with its name for itself. All but English are machine-translated."""

_SIMPLIFIED = ("", "cn", "sg", "hans")


def code_of(tag: str) -> str:
    """The shipped language for a tag as a browser or a shell gives it, such as "es-MX" or "zh_CN.UTF-8"."""
    language, variety, *_ = [*tag.strip().lower().partition(".")[0].replace("-", "_").split("_"), ""]
    code = "zh_CN" if language == "zh" and variety in _SIMPLIFIED else language
    if code not in LANGUAGES:
        raise HeartsError(
            f"language must be {listed(map(repr, LANGUAGES), 'or')}, not {quoted(tag)}. "
            "For another, give your own gettext translations."
        )
    return code


@functools.cache
def shipped(code: str) -> gettext.GNUTranslations:
    with (resources.files("hearts.messages") / "locale" / code / "LC_MESSAGES" / "hearts.mo").open("rb") as file:
        return gettext.GNUTranslations(file)
