"""Writes SVG elements. All text passes through `escaped`."""

from __future__ import annotations

import html
import re
import unicodedata

_FONT = "system-ui, 'Segoe UI', Roboto, Helvetica, Arial, sans-serif"
# XML has no way to write these, not even as character references.
_FORBIDDEN = re.compile(r"[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")


def escaped(text: str) -> str:
    """Plain ASCII, so that a picture survives being written to a file in any encoding."""
    return html.escape(_FORBIDDEN.sub("\ufffd", text)).encode("ascii", "xmlcharrefreplace").decode()


def element(tag: str, /, *children: str, **attributes: str | float) -> str:
    """`children` are markup. An underscore in an attribute's name stands for a hyphen."""
    written = "".join(f' {name.replace("_", "-")}="{_value(value)}"' for name, value in attributes.items())
    return f"<{tag}{written}>{''.join(children)}</{tag}>" if children else f"<{tag}{written}/>"


def _value(value: str | float) -> str:
    return escaped(value) if isinstance(value, str) else f"{round(value, 2):g}"


def picture(width: float, height: float, description: str, *children: str) -> str:
    """A whole SVG document. `description` is for screen readers."""
    return element(
        "svg",
        *children,
        xmlns="http://www.w3.org/2000/svg",
        width=width,
        height=height,
        viewBox=f"0 0 {width:g} {height:g}",
        role="img",
        aria_label=description,
        font_family=_FONT,
    )


def placed(x: float, y: float, *children: str, scale: float = 1, turn: float = 0) -> str:
    """`children` with their origin moved to `x` and `y`, scaled, and turned by `turn` degrees."""
    steps = f"translate({x:.1f} {y:.1f})"
    steps += f" rotate({turn:.1f})" if turn else ""
    steps += f" scale({scale:.3g})" if scale != 1 else ""
    return element("g", *children, transform=steps)


def tooltip(text: str) -> str:
    return element("title", escaped(text))


def text(words: str, x: float, y: float, size: float, fill: str, *, anchor: str = "middle", bold: bool = False) -> str:
    weight = 700 if bold else 400
    return element("text", escaped(words), x=x, y=y, font_size=size, font_weight=weight, fill=fill, text_anchor=anchor)


def label(words: str, x: float, y: float, size: float, fill: str, room: float, *, bold: bool = False) -> str:
    """Text of unknown length, centred on `x` and kept within `room`."""
    line = text(shortened(words, room / size), room / 2, size * 1.1, size, fill, bold=bold)
    # The reader's font may be wider than the estimate. An inner <svg> clips it, and unlike a clipPath needs no id.
    return element("svg", line, x=x - room / 2, y=y - size * 1.1, width=room, height=size * 1.5, overflow="hidden")


def shortened(words: str, ems: float) -> str:
    """`words` on one line, ending in an ellipsis if they would be wider than `ems` times the font's size."""
    words = " ".join(words.split())
    used, fitting = 0.0, 0
    for count, letter in enumerate(words, start=1):
        used += _ems(letter)
        if used > ems:
            return words[:fitting].rstrip() + "\u2026"
        if used <= ems - 1:
            fitting = count
    return words


def width_in_ems(words: str) -> float:
    return sum(map(_ems, words))


def _ems(letter: str) -> float:
    """About how wide a letter is in a bold sans-serif font."""
    if unicodedata.combining(letter):
        return 0.05
    if letter in "MWmw@%" or unicodedata.east_asian_width(letter) in ("W", "F"):
        return 1.1
    if letter in " fijlrtI.,:;'!|\u00b7":
        return 0.38
    return 0.78 if letter.isupper() else 0.66
