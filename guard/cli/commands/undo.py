"""`guard undo`: list and restore snapshots."""

from __future__ import annotations

import shlex
import time
from typing import Annotated

import typer

from guard.cli import output
from guard.core.errors import GuardError
from guard.host import clock, paths


def undo(
    identifier: Annotated[
        str | None, typer.Argument(metavar="[ID]", help="The snapshot; the newest by default.")
    ] = None,
    show: Annotated[bool, typer.Option("--list", help="List snapshots, or one's files.")] = False,
) -> None:
    """Bring back unsaved work that a call destroyed."""
    from guard.log import writer
    from guard.timeline import restore

    if show:
        _list_files(restore.find(identifier)) if identifier else _list_snapshots()
        return
    identifier = restore.find(identifier)
    result = restore.restore(identifier)
    for path in result.changed:
        output.say(f"restored {paths.abbreviate(path)}")
    if result.commands:
        output.say("The commits are back in the repository. To name them again, run:")
    for repository, command in result.commands:
        output.say("  " + command.replace("git", f"git -C {shlex.quote(repository)}", 1))
    if not result.changed and not result.commands:
        output.say(f"Nothing to do: the files are as the snapshot {identifier} has them.")
    if result.safety:
        output.say(f"What was overwritten is kept: `guard undo {result.safety}` goes back to it.")
    writer.append("control", control="undo", snapshot=identifier, files=result.changed)


def _list_snapshots() -> None:
    from guard.timeline import snapshots

    rows = []
    for identifier in snapshots.identifiers():
        try:
            manifest = snapshots.manifest(identifier)
        except GuardError as error:
            output.warn(f"guard: {error}")
            continue
        count = sum("data" in entry for entry in manifest["entries"])
        held = f"{count} file{'s' * (count != 1)}" if count else "commits"
        age = clock.format_duration(time.time() - manifest["time"])
        where, before = paths.abbreviate(manifest["cwd"]), output.one_line(manifest["before"], 60)
        rows.append((identifier, f"{age} ago", held, where, before))
    if rows:
        output.print_table(("ID", "TAKEN", "HOLDS", "IN", "BEFORE"), rows)
    else:
        output.say("There are no snapshots.")


def _list_files(identifier: str) -> None:
    from guard.timeline import snapshots

    manifest = snapshots.manifest(identifier)
    for entry in manifest["entries"]:
        if "data" in entry or "link" in entry:
            output.say(paths.abbreviate(entry["path"]))
    for pack in manifest["packs"]:
        output.say(f"commits of {paths.abbreviate(pack['repository'])}")


def register(app: typer.Typer) -> None:
    app.command()(undo)
