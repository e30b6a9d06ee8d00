"""What a call does to git's index before it commits, so that the commit's content can be known."""

from __future__ import annotations

from guard.analysis.git.worktree import pathspecs
from guard.core.conditions import as_list

TYPE_CHECKING = False
if TYPE_CHECKING:
    from guard.analysis.command import Command
    from guard.core.model import Json


def note(command: Command, values: Json) -> None:
    """`how` is `add`, `force`, `update` (tracked files only) or `unstage`."""
    specs = as_list(values.get("paths"))
    if values["how"] == "unstage":
        # What is no file is a revision, as in `git reset HEAD notes.txt`.
        named = [spec for spec in specs if command.analysis.kind(command.place.absolute(spec))]
        specs = named or [spec for spec in specs if not spec.startswith(("HEAD", "@"))]
    targets = pathspecs(command, specs or [":/"], [])
    command.analysis.staging += [target | {"how": values["how"]} for target in targets]


def of_commit(command: Command, fields: Json) -> Json:
    """The private fields of a `git.commit` effect."""
    analysis, paths = command.analysis, as_list(fields.get("paths"))
    if paths and not fields.get("include"):
        note(command, {"how": "unstage"})
    if paths or fields.get("all"):
        note(command, {"how": "update", "paths": paths})
    rewritten = [*analysis.written, *analysis.removed]
    return {
        "staging": list(analysis.staging),
        "rewritten": rewritten,
        "amends": bool(fields.get("amend")),
    }
