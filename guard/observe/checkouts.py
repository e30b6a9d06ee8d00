"""The field `other_checkout`: an agent in a linked worktree reaches into another checkout."""

from __future__ import annotations

import posixpath

from guard.core.holes import has_hole
from guard.core.wildcards import is_within
from guard.host import paths

TYPE_CHECKING = False
if TYPE_CHECKING:
    from guard.core.facts import Facts
    from guard.core.model import Effect
    from guard.core.scope import Scope


def other_checkout(effect: Effect, scope: Scope) -> str:
    """The root of that checkout, or nothing."""
    facts, path = scope.facts, effect.fields.get("path") or effect.fields.get("cwd", "")
    # An agent that moves itself or a subagent into a worktree keeps it in a folder of this name.
    start = scope.project if "/worktrees/" in scope.project else facts.started_in() or scope.project
    if facts.kind(f"{start}/.git") != "file" or effect.fields.get("host") or has_hole(path):
        return ""
    start, path, shared = facts.real(start), facts.real(path), _shared_folder(facts, start)
    root = path
    while len(root) > 1 and not facts.kind(f"{root}/.git"):
        root = posixpath.dirname(root)
    if not shared or root == start or is_within(path, shared) or facts.is_own(f"{root}/.git"):
        return ""
    return root if shared in (f"{root}/.git", _shared_folder(facts, root)) else ""


def _shared_folder(facts: Facts, root: str) -> str:
    """The git folder that a linked worktree shares. A submodule's `.git` file leads to none."""
    pointer = (facts.text(f"{root}/.git") or "").strip().removeprefix("gitdir: ")
    own = posixpath.normpath(posixpath.join(root, paths.portable(pointer)))
    common = (facts.text(f"{own}/commondir") or "").strip() if pointer else ""
    return facts.real(posixpath.normpath(posixpath.join(own, common))) if common else ""
