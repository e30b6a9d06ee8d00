"""Where a policy comes from. Each source has a name, and an authority that says what it may do."""

from __future__ import annotations

import os

from guard.host import paths
from guard.host.context import PROJECT_FOLDER

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Literal

    from guard.host.context import Context

    # `organisation` sets the floor, `person` may loosen down to it, and `tighten` only adds.
    Authority = Literal["organisation", "person", "tighten"]

LOCK_FILE = "packs.lock"
MISNAMED_FOLDERS = ("policy", "rules")
_DEEPEST = 8


class Source:
    """A folder with `policies/`, and perhaps `config.yaml`, `notes/` and a lock file of packs."""

    def __init__(
        self, layer: str, authority: Authority, folder: str, *, pack: str = "", copy: str = ""
    ) -> None:
        self.layer = layer
        self.authority = authority
        self.folder = folder
        self.pack = pack
        self.name = f"pack {pack}" if pack else layer
        self.read_from = copy or folder  # a copy, such as that of another commit, stands in for it
        self.lock_file = os.path.join(folder, LOCK_FILE)

    def top_files(self) -> list[str]:
        return [entry.path for entry in _entries(self.read_from)]

    def policy_files(self) -> list[str]:
        """All below `policies/`, nearest first. A link in a clone could lead anywhere."""
        found, follows_links = [], self.authority != "tighten"
        folders = [(os.path.join(self.read_from, "policies"), 0)]
        for folder, depth in folders:
            for entry in _entries(folder):
                if depth < _DEEPEST and entry.is_dir(follow_symlinks=follows_links):
                    folders.append((entry.path, depth + 1))
                else:
                    found.append(entry.path)
        return found


def _entries(folder: str) -> list[os.DirEntry[str]]:
    try:
        with os.scandir(folder) as listing:
            return sorted((e for e in listing if e.name[0] != "."), key=lambda entry: entry.name)
    except (FileNotFoundError, NotADirectoryError):
        return []


def is_yaml(path: str) -> bool:
    return path.lower().endswith((".yaml", ".yml"))


def organisation(context: Context) -> Source:
    return Source("organisation", "organisation", context.system_dir)


def user(context: Context) -> Source:
    return Source("user", "person", context.config_dir)


def project(root: str, copy: str = "") -> Source:
    return Source("project", "tighten", os.path.join(root, PROJECT_FOLDER), copy=copy)


def of_project(root: str, copy: str = "") -> list[Source]:
    """An archive can carry a `.git`, so the personal source has no more say than the project."""
    personal = personal_folder(root)
    return [project(root, copy), *([Source("personal", "tighten", personal)] if personal else [])]


def personal_folder(root: str) -> str:
    """For one person's rules in one repository: never committed, and shared by its worktrees."""
    common = paths.git_common_dir(root)
    return common and os.path.join(common, "guard")


def pack_store(context: Context, layer: str) -> str:
    """The organisation's packs lie where only it can write."""
    top = context.system_dir if layer == "organisation" else context.state_dir
    return os.path.join(top, "packs")
