"""The repository that a git command acts on, as far as the call has not changed it."""

from __future__ import annotations

from guard.analysis import files
from guard.core import holes
from guard.core.conditions import as_list
from guard.core.errors import FactsUnavailable

TYPE_CHECKING = False
if TYPE_CHECKING:
    from guard.analysis.command import Command
    from guard.core.facts import Repository
    from guard.core.model import Json


def find(command: Command) -> Repository | None:
    cwd, analysis = command.place.cwd, command.analysis
    if command.place.host or holes.has_hole(cwd):
        return None
    repository = analysis.facts.repository(cwd)
    # A repository that the call itself makes hides the one around it.
    made = (path[:-4] for path in analysis.folders if path.endswith("/.git"))
    inner = (root for root in made if f"{cwd}/".startswith(root))
    return (
        None if repository and any(len(r) > len(repository.root) + 1 for r in inner) else repository
    )


def root(command: Command) -> str:
    repository = find(command)
    return repository.root if repository else command.place.cwd


def branch(command: Command) -> str:
    if switched := command.analysis.branches.get(root(command)):
        return switched
    repository = find(command)
    try:
        return repository.branch() if repository else holes.UNKNOWN
    except FactsUnavailable:
        return holes.UNKNOWN


def resolves(command: Command, revision: str) -> bool:
    repository = find(command)
    try:
        return bool(repository and not holes.has_hole(revision) and repository.resolves(revision))
    except FactsUnavailable:
        return False


def setting(command: Command, key: str) -> str:
    repository = find(command)
    try:
        return repository.setting(key) if repository else ""
    except FactsUnavailable:
        return ""


def print_root(command: Command, _values: Json) -> str:
    return f"{root(command)}\n"


def print_branch(command: Command, _values: Json) -> str:
    return f"{branch(command)}\n"


def create(command: Command, values: Json) -> None:
    """A new repository or worktree in `folder`."""
    for folder in as_list(values["folder"]):
        files.make_folders(command, {"path": f"{folder}/.git"})


def clone(command: Command, values: Json) -> None:
    """Without a folder, a clone is named after the end of its URL."""
    if operands := values["operands"]:
        name = operands[0].rstrip("/").removesuffix(".git").replace(":", "/").rpartition("/")[2]
        create(command, {"folder": operands[1:2] or name})
