"""The field `masks`: the masks that an effect would put where a secret belongs."""

from __future__ import annotations

from guard.core.conditions import as_list
from guard.core.holes import has_hole
from guard.secrets.scanner import MASK_END, MASK_START, PRIVATE_KEY, URL_PASSWORD, Scanner
from guard.secrets.shapes import places

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from guard.core.model import Effect
    from guard.core.scope import Scope

_TEXT_FIELDS = ("content", "args", "arguments")
_BEFORE_A_VALUE = (*"=:\"'/>(,", "\\n", "Bearer")
_PROSE = (".md", ".mdx", ".rst", ".txt", ".adoc")


def masks(effect: Effect, scope: Scope) -> list[str]:
    """A mask that is only mentioned, in a sentence or an example, replaces nothing."""
    fields = effect.fields
    texts = as_list(next((fields.get(name) for name in _TEXT_FIELDS if name in fields), None))
    path = fields["path"] if effect.kind == "write" else ""
    old = "" if not path or fields.get("host") or has_hole(path) else scope.facts.text(path) or ""
    scanner = Scanner(scope.policy, scope.facts)
    held = {secret.name for secret in scanner.find(old)}
    real = {URL_PASSWORD, PRIVATE_KEY, *scanner.shapes, *(name for name, _, _ in scanner.known)}
    markers, found = scope.policy.patterns("secret_markers"), []
    for name, before, line in _masks_in("\n".join(map(str, texts))):
        mask = MASK_START + name + MASK_END
        if name in held and mask not in old:
            found.append(mask)
        elif mask in old or name == "NAME" or any(marker in line for marker in markers):
            continue
        elif not before or before.endswith(_BEFORE_A_VALUE):
            found += [mask] * (name in real or not path.endswith(_PROSE))
    return list(dict.fromkeys(found))


def _masks_in(text: str) -> Iterator[tuple[str, str, str]]:
    """The name of each mask, what stands before it on its line, and the line."""
    for line in text.split("\n"):
        for at in places(MASK_START, line):
            name, closed, _ = line[at + len(MASK_START) : at + 100].partition(MASK_END)
            if closed and name:
                yield name, line[max(at - 100, 0) : at].strip().removeprefix("-"), line
