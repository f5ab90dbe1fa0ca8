"""The translations that ship with the library."""

from __future__ import annotations

import functools
import gettext
import re
from collections.abc import Mapping
from importlib import resources
from types import MappingProxyType
from typing import Final

from hearts._base.errors import HeartsError
from hearts._base.words import listed, quoted

LANGUAGES: Final[Mapping[str, str]] = MappingProxyType({"en": "English", "es": "Español", "zh_CN": "简体中文"})
"""The code of each language that ships, with its name for itself. All but English are machine-translated."""

#: The other names of each language: those of the default locale, ISO 639's longer codes, Windows's and its own.
_OTHER_NAMES = {
    **dict.fromkeys(["c", "posix", "eng", "english"], "en"),
    **dict.fromkeys(["spa", "spanish", "español"], "es"),
    **dict.fromkeys(["zho", "chi", "cmn", "chinese", "简体中文"], "zh"),
}
#: The scripts, and failing those the regions, that mean Simplified or Traditional Chinese.
_SIMPLIFIED = {"hans", "chs", "simplified"}
_TRADITIONAL = {"hant", "cht", "traditional", "tw", "hk", "mo", "taiwan", "hong", "macao", "macau"}


def code_of(tag: str) -> str:
    """The shipped language for a browser's tag or a locale's name: "es-MX", "zh_CN.UTF-8", "C" or "Spanish_Spain"."""
    first, *rest = re.findall(r"[^\W_]+", re.split("[.@]", tag.lower())[0]) or [""]
    code = _OTHER_NAMES.get(first, first)
    if code == "zh" and (_SIMPLIFIED.intersection(rest) or not _TRADITIONAL.intersection(rest)):
        code = "zh_CN"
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
