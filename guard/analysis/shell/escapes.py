"""Backslash escapes, as `$'...'`, `printf` and `echo -e` read them."""

from __future__ import annotations

from guard.core.holes import neutralize
from guard.core.limits import check_words

_SINGLE = dict(zip("abeEfnrtv\\'\"?", "\a\b\x1b\x1b\f\n\r\t\v\\'\"?", strict=True))
_HEX_WIDTHS = {"x": 2, "u": 4, "U": 8}


def _digits(text: str, start: int, width: int, allowed: str) -> str:
    window = text[start : start + width]
    return window[: len(window) - len(window.lstrip(allowed))]


def unescape(text: str) -> str:
    pieces, position = [], 0
    while 0 <= (slash := text.find("\\", position)) < len(text) - 1:
        pieces.append(text[position:slash])
        letter, position = text[slash + 1], slash + 2
        if digits := _digits(text, position, _HEX_WIDTHS.get(letter, 0), "0123456789abcdefABCDEF"):
            pieces.append(neutralize(chr(min(int(digits, 16), 0x10FFFF))))
            position += len(digits)
        elif digits := _digits(text, slash + 1, 3, "01234567"):
            pieces.append(neutralize(chr(int(digits, 8))))
            position += len(digits) - 1
        else:
            pieces.append(_SINGLE.get(letter, "\\" + letter))
    return "".join(pieces) + text[position:]


def printf(template: str, arguments: list[str]) -> str:
    """What `printf` prints. Widths are ignored, and the template is reused as often as needed."""
    first, *conversions = unescape(template.replace("\\0", "\\n")).replace("%%", "\0").split("%")
    pending = list(reversed(arguments))
    pieces: list[str] = []
    while not pieces or (pending and conversions):
        check_words(len(pieces))
        pieces.append(first)
        for conversion in conversions:
            rest = conversion.lstrip("-+ #0123456789.")
            value = pending.pop() if pending else ""
            pieces += [unescape(value) if rest.startswith("b") else value, rest[1:]]
    return "".join(pieces).replace("\0", "%")
