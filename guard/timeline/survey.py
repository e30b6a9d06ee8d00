"""Notes what the person has unsaved, before the agent can mix its own work into it."""

from __future__ import annotations

import os

from guard.core.errors import FactsUnavailable
from guard.observe.git import GitRepository
from guard.observe.ownership import Ownership

TYPE_CHECKING = False
if TYPE_CHECKING:
    from guard.core.facts import Status
    from guard.core.model import Effect
    from guard.run import Run

_SECONDS = 1.0
_MOST_LISTED = 2000


def at_start(run: Run) -> None:
    if run.event.kind == "session_start" or run.event.human:
        take(run, run.event.cwd)


def before_git(run: Run, effect: Effect) -> None:
    """A stash or a commit hides whose work it holds, and an applied stash looks newly written."""
    repository = run.facts.repository(effect.fields["cwd"])
    if not repository:
        return
    take(run, repository.root)
    if not {"stash pop", "stash apply", "stash branch"} & set(effect.fields.get("command", ())):
        return
    try:
        stashes = [s for s in repository.stashes() if not run.facts.owns_commits(repository, [s])]
        files = repository.touched([name for name, _ in stashes]) if stashes else []
    except FactsUnavailable:
        Ownership(run.session).record_survey(repository.root, None, run.now)
    else:
        Ownership(run.session).note(files)


def take(run: Run, path: str) -> None:
    """Survey the repository around `path`. If git fails, only new files will be the agent's."""
    found = run.facts.repository(path)
    if not found:
        return
    unsaved: list[str] | None
    try:
        unsaved = _by_name(GitRepository(run.context, found.root, _SECONDS).status(found.root))
    except FactsUnavailable:
        unsaved = None
    Ownership(run.session).record_survey(found.root, unsaved, run.now)


def _by_name(statuses: dict[str, Status]) -> list[str]:
    """Untracked folders are listed file by file, until there are too many."""
    listed: list[str] = []
    for entry, status in statuses.items():
        if status != "untracked" or not entry.endswith("/"):
            listed.append(entry)
            continue
        for folder, subfolders, names in os.walk(entry.rstrip("/")):
            if len(listed) + len(names) > _MOST_LISTED or ".git" in subfolders + names:
                listed.append(f"{folder}/")
                subfolders.clear()
            else:
                listed += [f"{folder}/{name}" for name in names]
    return listed
