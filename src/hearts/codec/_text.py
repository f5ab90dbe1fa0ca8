"""Parses JSON text, within the limits on its size and depth, and explains any syntax error."""

from __future__ import annotations

import itertools
import json
import re
import unicodedata
from typing import NoReturn

from hearts._base.arguments import wrong_type
from hearts._base.errors import HeartsError, ParseError
from hearts._base.words import quoted

MAX_BYTES = 16 * 1024 * 1024
MAX_DEPTH = 32
LINE_END = re.compile("\r\n|[\r\n\x85\u2028\u2029]")
_MISREAD_MARKS = tuple("\ufeff".encode(encoding).decode("cp1252") for encoding in ("utf-8", "utf-16-le", "utf-16-be"))


def decoded(text: str | bytes, noun: str) -> str:
    """Input as text, with no byte-order mark. `noun` is what an error calls it."""
    if not isinstance(text, str | bytes | bytearray):
        wrong_type("text", "a str or bytes", text)
    if len(text) > MAX_BYTES or (isinstance(text, str) and len(text.encode(errors="replace")) > MAX_BYTES):
        raise ParseError(f"The {noun} is over the limit of 16 MiB.")
    if not isinstance(text, str):
        try:
            text = text.decode(json.detect_encoding(text))
        except UnicodeDecodeError as error:
            before = error.object[: error.start].decode(error.encoding, errors="replace")
            line, byte = 1 + len(LINE_END.findall(before)), len(text) - len(error.object) + error.start
            raise ParseError(
                f"Line {line}: Byte {byte} is not valid {error.encoding}. Save the file as UTF-8."
            ) from None
    return text.removeprefix("\ufeff")


def read(text: str | bytes) -> object:
    text = decoded(text, "JSON")
    _check_depth(text)
    try:
        return json.loads(text, object_pairs_hook=_object, parse_int=_integer, parse_constant=_not_a_number)
    except json.JSONDecodeError as error:
        raise ParseError(_explain(error, text)) from None


def _explain(error: json.JSONDecodeError, text: str) -> str:
    if not text.strip():
        return "The JSON is empty."
    rest = text[error.pos :].lstrip(" \t\r\n")
    if not rest or error.msg.startswith("Unterminated"):
        hint = " It seems to be cut off."
    elif re.search("^(```|~~~)", rest, re.MULTILINE):
        hint = " It is inside a Markdown fence. Remove the fence's lines, and any text outside them."
    elif rest.startswith(_MISREAD_MARKS):
        hint = " It starts with a byte-order mark that was read in the wrong encoding, such as cp1252. Pass the bytes."
    elif unicodedata.category(rest[0]) in ("Zs", "Zl", "Zp", "Cf"):
        hint = f" That is a {unicodedata.name(rest[0]).lower()} (U+{ord(rest[0]):04X}). Use plain spaces."
    elif rest.startswith(("//", "/*", "#")):
        hint = " JSON has no comments."
    elif rest[0] in "]}" and text[: error.pos].rstrip().endswith(","):
        hint = " JSON allows no comma after the last item."
    elif rest[0] in "'\u2018\u201c":
        hint = ' JSON takes only straight double quotes (").'
    else:
        hint = ""
    return f"Not valid JSON at line {error.lineno}, column {error.colno}: {error.msg.removesuffix(' at')}.{hint}"


def _check_depth(text: str) -> None:
    """Count brackets outside strings, before the parser can recurse into them."""
    outside = "".join(text.replace("\\\\", "").replace('\\"', "").split('"')[::2])
    steps = (1 if bracket in "[{" else -1 for bracket in re.sub(r"[^][{}]+", "", outside))
    if any(depth > MAX_DEPTH for depth in itertools.accumulate(steps)):
        raise ParseError(f"The JSON is nested deeper than the limit of {MAX_DEPTH}.")


def _object(pairs: list[tuple[str, object]]) -> dict[str, object]:
    found: dict[str, object] = {}
    for key, value in pairs:
        if key in found:
            raise ParseError(f"The key {quoted(key)} is given twice in one object. Keep one of them.")
        found[key] = value
    return found


def _integer(digits: str) -> int:
    if len(digits) > 20:
        raise ParseError(f"The number {quoted(digits)} is too large.")
    return int(digits)


def _not_a_number(word: str) -> NoReturn:
    raise ParseError(f"{word} is not valid JSON.")


def within_limit(text: str) -> str:
    """`text`, unless it is too large to be loaded again."""
    if len(text) > MAX_BYTES:
        raise HeartsError("This would be over 16 MiB, which loads() refuses. Use to_data() and from_data().")
    return text
