"""The turns, calls and losses on record, for `guard undo` and for the report."""

from __future__ import annotations

import os
import stat
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from typing import TYPE_CHECKING

from guard.core.errors import GuardError
from guard.core.wildcards import is_within
from guard.host.context import Context
from guard.observe.inventory import HISTORY
from guard.timeline import projects, released
from guard.timeline.journal import Change, Point, Timeline, net

if TYPE_CHECKING:
    from guard.core.model import Json


@dataclass
class Record:
    """A restore point. `label` is a turn's prompt or a call's command, without its secrets."""

    id: str
    kind: str
    project: str
    agent: str
    session: str
    time: float
    label: str
    files: list[str]  # absolute
    has_commits: bool = False
    changes_git: bool = False  # HEAD or the index
    undone: bool = False
    within: list[Record] = field(default_factory=list)  # a turn's calls, snapshots and losses

    @property
    def command(self) -> str:
        return f"guard undo {self.id}"

    @property
    def prompt(self) -> str:
        return self.label

    @property
    def call(self) -> str:
        return self.label

    @property
    def is_empty(self) -> bool:
        return not (self.files or self.has_commits or self.changes_git or self.within)


def turns(context: Context, since: float = 0.0) -> list[Record]:
    """Of all projects, newest first."""
    return _everywhere(context, "turn", since)


def losses(context: Context, since: float = 0.0) -> list[Record]:
    return _everywhere(context, "loss", since)


def _everywhere(context: Context, kind: str, since: float) -> list[Record]:
    timelines = (Timeline.open(context, root, read_only=True) for root in projects.roots(context))
    found = [
        describe(t, p) for t in timelines for p in t.points("kind = ? AND time >= ?", kind, since)
    ]
    return sorted(found, key=lambda record: -record.time)


def is_listed(change: Change) -> bool:
    is_file = any(mode and not stat.S_ISDIR(mode) for mode in (change.old[0], change.new[0]))
    return is_file and not (change.old_flags | change.new_flags) & HISTORY


def describe(timeline: Timeline, point: Point) -> Record:
    changes = timeline.caused_by(point)
    if point.kind in ("turn", "call"):
        files = [timeline.inventory.absolute(c.path) for c in net(changes).values() if is_listed(c)]
    else:
        held = timeline.held(point).items()
        is_undo = point.kind == "undo"
        files = [
            path for path, (mode, _, _) in held if not stat.S_ISDIR(mode) and (mode or is_undo)
        ]
    return Record(
        *(point.name, point.kind, timeline.root, point.agent, point.session, point.time),
        label=point.label,
        files=sorted(files),
        has_commits="packs" in point.details,
        changes_git=any(change.is_repository for change in changes),
        undone="undone" in point.details,
    )


def outline(timeline: Timeline, most_turns: int | None) -> list[Record]:
    """The latest turns that changed anything, each with its calls, and the undos between them."""
    found: list[Record] = []
    inside: dict[int, list[Record]] = {}
    for point in timeline.points():
        record = describe(timeline, point)
        record.within = inside.pop(point.id, [])[::-1]
        if point.kind == "call":
            # A snapshot is listed only where it adds something to its call.
            extra = [
                r
                for r in record.within
                if r.kind == "loss" or r.has_commits or not set(r.files) <= set(record.files)
            ]
            record.within = []
            inside.setdefault(point.parent, []).extend(
                [*extra[::-1], *[record] * (not record.is_empty)]
            )
        elif point.parent:
            inside.setdefault(point.parent, []).append(record)
        elif not record.is_empty:
            found.append(record)
            if len(found) == most_turns:
                return found
    return found + [record for orphans in inside.values() for record in orphans]


def touching(records: list[Record], paths: Sequence[str]) -> list[Record]:
    """Those that have one of these paths, or a file in it. All of them, if none is given."""
    if not paths:
        return records
    narrowed = (replace(record, within=touching(record.within, paths)) for record in records)
    return [r for r in narrowed if r.within or any(is_within(f, p) for f in r.files for p in paths)]


def describe_released(manifest: Json) -> Record:
    files = [entry["path"] for entry in manifest["entries"] if "data" in entry or "link" in entry]
    is_undo = manifest["before"].startswith("guard undo ")
    about = (manifest["cwd"], manifest.get("agent", ""), "", manifest["time"], manifest["before"])
    return Record(
        manifest["id"], "undo" if is_undo else "snapshot", *about, files, bool(manifest["packs"])
    )


def released_in(context: Context, project: str) -> tuple[list[Record], list[str]]:
    """The first release's snapshots that were taken in a project, and what is wrong with any."""
    found, problems = [], []
    for identifier in released.identifiers(context):
        try:
            manifest = released.manifest(context, identifier)
        except GuardError as error:
            problems.append(str(error))
            continue
        if not project or is_within(os.path.realpath(manifest["cwd"]), project):
            found.append(describe_released(manifest))
    return found, problems
