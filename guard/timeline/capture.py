"""Snapshots all that a call would destroy, the agent's own work included."""

from __future__ import annotations

import os

from guard.core.errors import FactsUnavailable, GuardError
from guard.core.scope import Scope
from guard.observe.stakes import MOST_FILES, Stake, at_stake

TYPE_CHECKING = False
if TYPE_CHECKING:
    from guard.core.model import Effect
    from guard.run import Run
    from guard.timeline.snapshots import Draft


def before_call(run: Run, effects: list[Effect]) -> str:
    """The id of the snapshot, or nothing if nothing is at stake."""
    scope, settings = run.scope, run.policy.settings["undo"]
    stakes = {effect: stake for effect in effects if (stake := _stake(effect, scope))}
    if not stakes or not run.event.call:
        return ""
    if not all(stake.complete for stake in stakes.values()):
        raise GuardError(f"there are more than {MOST_FILES:,} files, or they are slow to list")
    from guard.timeline import snapshots

    limit = settings["snapshot_mb"] * snapshots.MEGABYTE
    paths = {path for stake in stakes.values() for path in _paths(stake)}
    if run.dry_run:
        files = (path for path in paths if run.facts.kind(path, follow=False) == "file")
        snapshots.check_size(sum(map(run.facts.size, files)), limit)
        return ""
    with snapshots.Draft(run.context, limit) as draft:
        draft.add_paths(paths)
        for effect, stake in stakes.items():
            if not stake.repositories:
                _add_commits(draft, effect, stake, run)
        before = run.mask(run.event.call.summary())[:500]
        identifier = draft.publish(before=before, cwd=run.event.cwd, agent=run.event.agent)
    snapshots.prune(run.context, settings)
    return identifier


def _stake(effect: Effect, scope: Scope) -> Stake:
    """Without git's word on it, a single file is simply copied."""
    try:
        return at_stake(effect, scope)
    except FactsUnavailable:
        path = scope.facts.real(effect.fields.get("path", "/"))
        if scope.facts.kind(path) != "file":
            raise
        stake = Stake()
        stake.files[path] = "untracked"
        return stake


def _paths(stake: Stake) -> list[str]:
    paths = [*stake.files, *stake.companions]
    for repository in stake.repositories:
        for folder, _, names in os.walk(repository):
            paths += [folder, *(os.path.join(folder, name) for name in names)]
    return paths


def _add_commits(draft: Draft, effect: Effect, stake: Stake, run: Run) -> None:
    for kind, groups in (("branch", stake.commits), ("stash", stake.stashes)):
        for found, commits in groups:
            repository, names = run.facts.repository(found.root), [name for name, _ in commits]
            assert repository
            tips = names[::-1] if kind == "stash" else repository.tips(names)
            commands = [
                f"git stash store -m restored {tip}"
                if kind == "stash"
                else f"git branch restored-{tip[:8]} {tip}"
                for tip in tips
            ]
            pack = repository.pack(tips, effect.fields.get("refs", ()), f"{draft.path}/objects")
            draft.add_pack(repository.root, pack, commands)
