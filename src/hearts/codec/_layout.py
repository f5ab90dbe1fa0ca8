"""Formats JSON text. Whatever fits on one line stays on one, so that a rule, an action or a hand is easy to read."""

from __future__ import annotations

from json.encoder import encode_basestring_ascii

STEP = "  "
_WIDTH = 110
_CONSTANTS: dict[object, str] = {None: "null", True: "true", False: "false"}


def lay_out(data: object, indent: str) -> str:
    if isinstance(data, str):
        return encode_basestring_ascii(data)
    if isinstance(data, dict):
        return braced([f"{lay_out(key, '')}: {lay_out(item, indent + STEP)}" for key, item in data.items()], indent)
    if isinstance(data, list):
        return bracketed([lay_out(item, indent + STEP) for item in data], indent)
    return str(data) if type(data) is int else _CONSTANTS[data]


def braced(parts: list[str], indent: str) -> str:
    """An object, from entries that are laid out already."""
    line = f"{{{', '.join(parts)}}}"
    return line if len(indent) + len(line) <= _WIDTH else f"{{{_stacked(parts, indent)}}}"


def bracketed(parts: list[str], indent: str) -> str:
    """A list, from items that are laid out already. Plain values stay on one line, however many."""
    line = f"[{', '.join(parts)}]"
    if len(indent) + len(line) <= _WIDTH or not any(part[0] in "[{" for part in parts):
        return line
    return f"[{_stacked(parts, indent)}]"


def _stacked(parts: list[str], indent: str) -> str:
    """Each part on a line of its own."""
    new_line = f"\n{indent}{STEP}"
    return f"{new_line}{f',{new_line}'.join(parts)}\n{indent}"
