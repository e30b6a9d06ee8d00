"""The ways in which a program may spell a value that guard knows."""

from __future__ import annotations

from guard.secrets.shapes import ALPHANUMERIC, places, starts_word

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from guard.secrets.shapes import Span

_SHORT = 12  # a shorter value counts only as a whole word
_LONG = 24  # half of a longer one is still a secret, and is not met by chance
_PARTS = bytes.maketrans(bytes(range(128)).translate(None, ALPHANUMERIC.encode()), b" " * 66)
_LETTER_ESCAPES = {"\n": "n", "\r": "r", "\t": "t"}
_ENTITIES = {"&": "amp", "<": "lt", ">": "gt", '"': "quot", "'": "apos"}


def spans(value: str, text: str) -> list[Span]:
    """Where `text` holds the value: as it is, escaped, or with up to half of it cut off."""
    if len(value) >= _LONG:
        found = list(_halves(value, text))
    else:
        found = [(at, at + len(value)) for at in places(value, text)]
    if not (value.isascii() and value.isalnum()):
        found += _escaped(value, text)
    return found if len(value) >= _SHORT else [span for span in found if _is_word(text, *span)]


def _is_word(text: str, start: int, end: int) -> bool:
    is_attached_option = text[start - 2 : start - 1] == "-"  # as in `mysql -pPASSWORD`
    return (starts_word(text, start) or is_attached_option) and not text[end : end + 1].isalnum()


def _halves(value: str, text: str) -> Iterator[Span]:
    """Test runners and terminals shorten or wrap long values."""
    size = len(value) // 2
    for at in places(value[:size], text):
        yield at, at + _shared(value, text[at : at + len(value)])
    for at in places(value[-size:], text):
        end = at + size
        yield end - _shared(value[::-1], text[max(end - len(value), 0) : end][::-1]), end


def _shared(first: str, second: str) -> int:
    if first == second:
        return len(first)
    pairs = enumerate(zip(first, second, strict=False))
    return next((index for index, (a, b) in pairs if a != b), len(second))


def _escaped(value: str, text: str) -> Iterator[Span]:
    """No escape changes a letter or a digit, so text without those parts needs no closer look."""
    parts = value.encode("ascii", "replace").translate(_PARTS).decode().split()
    parts.sort(key=len, reverse=True)
    for part in parts[:4]:
        if part not in text:
            return
    if parts and text.count(parts[0]) == text.count(value):
        return
    import re

    pattern = "".join(c if c in ALPHANUMERIC else _spellings(c) for c in value)
    yield from (match.span() for match in re.finditer(pattern, text))


def _spellings(character: str) -> str:
    """A pattern for the character as JSON, URLs, shells, HTML and `repr` write it."""
    import re

    data = character.encode("utf-8", "replace")
    units = character.encode("utf-16-be", "replace").hex(" ", 2).split()
    slash = r"\\{1,4}"
    ways = [
        "(?i:" + "".join(f"(?:%(?:25)?|{slash}x){byte:02x}" for byte in data) + ")",
        "(?i:" + "".join(f"{slash}u{unit}" for unit in units) + ")",
        f"&(?:#0?{ord(character)}|#(?i:x{ord(character):x})|{_ENTITIES.get(character, '#')});",
        rf"\\{{0,4}}{re.escape(character)}",
    ]
    if character in _LETTER_ESCAPES:
        ways += [slash + _LETTER_ESCAPES[character], r"\s{0,20}"]
    ways += [r"\+"] * (character == " ")
    return f"(?:{'|'.join(ways)})"
