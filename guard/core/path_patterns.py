"""Path patterns, close to those of `.gitignore`. Case is ignored, as it is on a Mac.

.env  *.pem        a name, in any folder
secrets/           a folder of that name anywhere, and all that is in it
src/gen  ./build   from the top of the project, and all that is below
~/.ssh  /etc  **/x the same, from the home folder, the root or anywhere
!*.pub             an exception
"""

from __future__ import annotations

import posixpath

from guard.core.wildcards import comparable, glob, is_glob

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence


class PathPatterns:
    def __init__(self, patterns: Sequence[str], places: dict[str, str]) -> None:
        self._places = places
        self._wanted = [self._parse(p) for p in patterns if not p.startswith("!")]
        self._excepted = [self._parse(p[1:]) for p in patterns if p.startswith("!")]

    def _parse(self, pattern: str) -> tuple[str, str, str]:
        """Text that every match holds; the folder that the pattern starts in; and the rest."""
        first, slash, rest = comparable(pattern).partition("/")
        if first in self._places:
            start = comparable(self._places[first])
        elif not slash and pattern != ".":
            start, rest = "", pattern
        elif first == "**" or (first not in ("", ".") and not rest):
            start, rest = "/", pattern if first == "**" else f"**/{first}"
        else:
            start, rest = (comparable(self._places["{project}"]), pattern) if first else ("/", rest)
        if start and (rest.startswith(".") or rest.endswith("/")):
            rest = posixpath.normpath(f"/{rest}")[1:]
        pieces = rest.lower().partition("[")[0].replace("?", "*").replace("/", "*").split("*")
        return max(pieces, key=len), start, rest

    def matches(self, path: str, *, exactly: bool = False) -> bool:
        """With `exactly`, what lies below a match is not one."""
        path = comparable(path).lower()
        return _any(self._wanted, path, exactly) and not _any(self._excepted, path, False)

    def anchors(self) -> list[str]:
        """The paths that the patterns name outright, with no wildcard."""
        named = ((start, rest) for _, start, rest in self._wanted if start and not is_glob(rest))
        return [posixpath.join(start, rest).rstrip("/") or "/" for start, rest in named]

    def tails(self) -> list[str]:
        """What follows `**/` in the patterns that start so and have no other wildcard."""
        floating = (rest[3:] for _, _, rest in self._wanted if rest.startswith("**/"))
        return [tail for tail in floating if not is_glob(tail)]


def _any(patterns: list[tuple[str, str, str]], path: str, exactly: bool) -> bool:
    for text, start, rest in patterns:
        if text not in path:
            continue
        if not start:
            if glob(rest.lower(), posixpath.basename(path)):
                return True
            continue
        prefix = start.lower().rstrip("/") + "/"
        if start == "/" and rest.startswith("**"):
            prefix = ""  # this also fits a path that starts with an unresolved value
        if f"{path}/".startswith(prefix):
            parts = [part for part in path[len(prefix) :].split("/") if part]
            if _segments(rest.lower().split("/") if rest else [], parts, exactly):
                return True
    return False


def _segments(pattern: list[str], parts: list[str], exactly: bool) -> bool:
    positions = {0}
    for segment in pattern:
        if segment == "**":
            positions = set(range(min(positions), len(parts) + 1))
        else:
            positions = {i + 1 for i in positions if i < len(parts) and glob(segment, parts[i])}
        if not positions:
            return False
    return not exactly or len(parts) in positions
