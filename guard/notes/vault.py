"""Where notes are: the person's vault and the project's folder. Every tool call loads this."""

from __future__ import annotations

import os

from guard.core.wildcards import is_within
from guard.host.context import PROJECT_FOLDER

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from guard.core.policy import Policy
    from guard.host.context import Context

PLAYBOOK = "Playbook.md"
WORKLOG = "Worklog"
SUFFIXES = (".md", ".markdown")
PROJECT_NOTES = os.path.join(PROJECT_FOLDER, "notes")

_FIRST_PLAYBOOK = """\
# Playbook

- When guard refuses a call, do what the message says, or ask. Do not look for another way round.
- To keep a lesson for later sessions: `guard notes add TITLE TEXT`.
"""


def default_path(context: Context) -> str:
    return os.path.join(context.data_dir, "vault")


def create_default(context: Context) -> str | None:
    """Make the default vault with a first playbook. Returns its path, or None if it was there."""
    from guard.host import files

    folder = default_path(context)
    if os.path.isdir(folder) and os.listdir(folder):
        return None
    files.write_atomic(os.path.join(folder, PLAYBOOK), _FIRST_PLAYBOOK.encode())
    return folder


def _expand(context: Context, path: str) -> str:
    if "$" in path:
        from string import Template

        path = Template(path).safe_substitute(context.env)
    return context.expand_user(path)


class Vault:
    """The two folders of notes. Neither needs to exist."""

    def __init__(self, context: Context, setting: str | None, project: str) -> None:
        self.context = context
        self.configured = bool(setting)
        chosen = _expand(context, setting or "") or default_path(context)
        self.personal = os.path.normpath(os.path.join(context.config_dir, chosen))
        self.project = project
        self.shared = os.path.join(project, PROJECT_NOTES)

    @classmethod
    def of(cls, context: Context, policy: Policy) -> Vault:
        return cls(context, policy.settings["vault"], policy.project)

    def folders(self) -> list[str]:
        """Those that exist, the project's first."""
        found = [self.personal] if os.path.isdir(self.personal) else []
        if os.path.isdir(self.shared) and self.may_read(self.shared):
            same = found and os.path.samefile(self.shared, self.personal)
            found = found if same else [self.shared, *found]
        return found

    def may_read(self, path: str) -> bool:
        """A cloned repository must not pass off the person's files as its notes, by a link."""
        return not is_within(path, self.shared) or is_within(
            os.path.realpath(path), os.path.realpath(self.project)
        )

    def problem(self) -> str:
        """Why the vault that the person chose cannot be used, if it cannot."""
        if not self.configured and not os.path.lexists(self.personal):
            return ""
        try:
            os.scandir(self.personal).close()
        except OSError as error:
            name = self.context.abbreviate(self.personal)
            return f"the vault {name} cannot be read: {error.strerror}"
        return ""

    def place(self, path: str) -> str:
        """`path` as it is spelled under one of the folders, or nothing if it is outside both."""
        for folder in (self.shared, self.personal):
            if is_within(path, folder):
                return path
        real = os.path.realpath(path)
        for folder in (self.shared, self.personal):
            if os.path.isdir(folder) and is_within(real, base := os.path.realpath(folder)):
                return folder + real[len(base) :]
        return ""

    def name(self, path: str) -> str:
        """A note's path from the top of the vault, or of the project if it is the project's."""
        if is_within(path, self.shared) and self.shared != self.personal:
            return os.path.relpath(path, self.project)
        return os.path.relpath(path, self.personal) if is_within(path, self.personal) else path

    def walk(self, folder: str) -> Iterator[tuple[str, os.stat_result]]:
        """The Markdown files under a folder. Hidden ones, like Obsidian's trash, are skipped."""
        pending, followed = [folder], {os.path.realpath(folder)}
        while pending:
            try:
                entries = list(os.scandir(pending.pop()))
            except OSError:
                continue
            for entry in entries:
                try:
                    if entry.name[0] == "." or (
                        entry.is_symlink() and not self.may_read(entry.path)
                    ):
                        continue
                    if entry.name.lower().endswith(SUFFIXES) and entry.is_file():
                        yield entry.path, entry.stat()
                    elif entry.is_dir() and entry.name != "node_modules":
                        if entry.is_symlink():
                            real = os.path.realpath(entry.path)
                            if any(is_within(real, f) or is_within(f, real) for f in followed):
                                continue
                            followed.add(real)
                        pending.append(entry.path)
                except OSError:
                    continue
