"""Brace expansion: `a{b,c}` and `{1..3}`."""

from __future__ import annotations

from guard.analysis.shell.syntax import Text
from guard.core import holes
from guard.core.limits import check_size, check_words

TYPE_CHECKING = False
if TYPE_CHECKING:
    from guard.analysis.shell.syntax import Part, Word
    from guard.core.limits import Budget

    # A character of unquoted text, or any other part whole.
    Atom = str | Part

_LONGEST_RANGE = 100


def expand(word: Word, budget: Budget) -> list[Word]:
    atoms: list[Atom] = []
    for part in word:
        atoms += part.text if isinstance(part, Text) and not part.quoted else [part]
    return [_word(result) for result in _expand(atoms, budget)]


def _word(atoms: list[Atom]) -> Word:
    parts: list[Part] = []
    run: list[str] = []
    for atom in [*atoms, None]:
        if isinstance(atom, str):
            run.append(atom)
            continue
        parts += [Text("".join(run), False)] if run else []
        parts += [atom] if atom else []
        run = []
    return tuple(parts)


def _groups(atoms: list[Atom]) -> dict[int, list[int]]:
    """For each `{` that is closed, the positions of its commas and of its `}`."""
    closed, stack = {}, []
    for index, atom in enumerate(atoms):
        if atom == "{":
            stack.append([index])
        elif stack and atom in (",", "}"):
            stack[-1].append(index)
            if atom == "}":
                start, *marks = stack.pop()
                closed[start] = marks
    return closed


def _expand(atoms: list[Atom], budget: Budget) -> list[list[Atom]]:
    results: list[list[Atom]] = [[]]
    done = 0
    with budget:
        for start, marks in sorted(_groups(atoms).items()):
            if start < done:
                continue
            if len(marks) > 1:
                pieces = (atoms[a + 1 : b] for a, b in zip([start, *marks], marks, strict=False))
                choices = [choice for piece in pieces for choice in _expand(piece, budget)]
            else:
                choices = _range(atoms[start + 1 : min(marks[0], start + 64)])
            if choices:
                check_words(len(results) * len(choices))
                check_size(len(results) * len(choices) * marks[-1])
                results = [[*head, *atoms[done:start], *c] for head in results for c in choices]
                done = marks[-1] + 1
    check_size(len(results) * len(atoms))
    return [head + atoms[done:] for head in results]


def _range(atoms: list[Atom]) -> list[list[Atom]]:
    ends = "".join(atom if isinstance(atom, str) else "?" for atom in atoms).split("..")
    if len(ends) not in (2, 3) or not "".join(ends).isascii():
        return []
    letters = all(len(end) == 1 and end.isalpha() for end in ends[:2])
    numbers = ends[2:] if letters else ends
    if not all(number.removeprefix("-").isdecimal() for number in numbers):
        return []
    first, last = (ord(end) if letters else int(end) for end in ends[:2])
    step = (abs(int(ends[2])) if ends[2:] else 1) or 1
    if abs(last - first) // step > _LONGEST_RANGE:
        return [[Text(holes.UNKNOWN, True)]]
    values = range(first, last + 1, step) if first <= last else range(first, last - 1, -step)
    padded = any(len(end) > 1 and end.startswith("0") for end in ends[:2])
    width = max(map(len, ends[:2])) if padded else 0
    return [list(chr(value) if letters else str(value).zfill(width)) for value in values]
