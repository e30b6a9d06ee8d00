"""`guard undo`: list and restore snapshots."""

from __future__ import annotations

import shlex
import time
from typing import Annotated

import typer

from guard.cli import output
from guard.core.errors import GuardError
from guard.host import clock
from guard.host.context import Context


def undo(
    identifier: Annotated[
        str | None, typer.Argument(metavar="[ID]", help="The snapshot; the newest by default.")
    ] = None,
    show: Annotated[bool, typer.Option("--list", help="List snapshots, or one's files.")] = False,
) -> None:
    """Bring back unsaved work that a call destroyed."""
    from guard.log import writer
    from guard.timeline import restore

    context = Context.current()
    if show:
        _list_files(context, restore.find(context, identifier)) if identifier else _list_snapshots(
            context
        )
        return
    identifier = restore.find(context, identifier)
    result = restore.restore(context, identifier)
    for path in result.changed:
        output.say(f"restored {context.abbreviate(path)}")
    if result.commands:
        output.say("The commits are back in the repository. To name them again, run:")
    for repository, command in result.commands:
        output.say("  " + command.replace("git", f"git -C {shlex.quote(repository)}", 1))
    if not result.changed and not result.commands:
        output.say(f"Nothing to do: the files are as the snapshot {identifier} has them.")
    if result.safety:
        output.say(f"What was overwritten is kept: `guard undo {result.safety}` goes back to it.")
    writer.append(context, "control", control="undo", snapshot=identifier, files=result.changed)


def _list_snapshots(context: Context) -> None:
    from guard.timeline import snapshots

    rows = []
    for identifier in snapshots.identifiers(context):
        try:
            manifest = snapshots.manifest(context, identifier)
        except GuardError as error:
            output.warn(f"guard: {error}")
            continue
        count = sum("data" in entry for entry in manifest["entries"])
        held = f"{count} file{'s' * (count != 1)}" if count else "commits"
        age = clock.format_duration(time.time() - manifest["time"])
        where, before = context.abbreviate(manifest["cwd"]), output.one_line(manifest["before"], 60)
        rows.append((identifier, f"{age} ago", held, where, before))
    if rows:
        output.print_table(("ID", "TAKEN", "HOLDS", "IN", "BEFORE"), rows)
    else:
        output.say("There are no snapshots.")


def _list_files(context: Context, identifier: str) -> None:
    from guard.timeline import snapshots

    manifest = snapshots.manifest(context, identifier)
    for entry in manifest["entries"]:
        if "data" in entry or "link" in entry:
            output.say(context.abbreviate(entry["path"]))
    for pack in manifest["packs"]:
        output.say(f"commits of {context.abbreviate(pack['repository'])}")


def register(app: typer.Typer) -> None:
    app.command()(undo)
