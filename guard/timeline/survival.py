"""Whether the person's part of a text survives a change to it.

It goes by words, so that new spacing, quotes, line breaks or order make no difference.
"""

from __future__ import annotations

_LEAST_SHARE = 0.5
_FEW_LINES = 2  # an edit that rewrites no more than these of the person's is just an edit
_TO_WORDS = bytes(b if b > 127 or chr(b).isalnum() else 32 for b in range(256)).lower()


def _count(items: list[bytes]) -> dict[bytes, int]:
    counts: dict[bytes, int] = {}
    for item in items:
        counts[item] = counts.get(item, 0) + 1
    return counts


def _words(*texts: bytes) -> dict[bytes, int]:
    return _count(b" ".join(texts).translate(_TO_WORDS).split())


def _shared(some: dict[bytes, int], others: dict[bytes, int]) -> dict[bytes, int]:
    return {word: min(count, others[word]) for word, count in some.items() if word in others}


def added_lines(base: bytes, text: bytes) -> list[bytes]:
    """The lines of a text that its base lacks, without their indentation."""
    known, added = _count([line.strip() for line in base.splitlines()]), []
    for line in filter(None, (line.strip() for line in text.splitlines())):
        known[line] = known.get(line, 0) - 1
        added += [line] * (known[line] < 0)
    return added


def only_adds(old: bytes, new: bytes) -> bool:
    return not added_lines(new, old)


def is_lost(committed: bytes, persons: bytes, old: bytes, new: bytes, *, is_edit: bool) -> bool:
    """`persons` is the text as the person left it, and `old` as agents have changed it since."""
    if _without_layout(old) in (_without_layout(committed), _without_layout(new)):
        return False
    if _without_layout(new) in (_without_layout(committed), b""):
        return True
    lines = added_lines(committed, persons)
    if is_edit and len(added_lines(new, old)) <= _FEW_LINES:
        return False
    theirs = _shared(_words(*lines), _words(*added_lines(committed, old)))
    left = _shared(theirs, _words(*added_lines(committed, new)))
    return sum(left.values()) < _LEAST_SHARE * sum(theirs.values())


def _without_layout(text: bytes) -> bytes:
    return text.translate(None, b" \t\r\n\"',;")


def is_among(committed: bytes, text: bytes, lines: set[bytes]) -> bool:
    """Whether most of what a text adds to its committed version is found in these lines."""
    added = added_lines(committed, text)
    found = sum(len(line) for line in added if line in lines)
    return bool(added) and found >= _LEAST_SHARE * sum(map(len, added))
