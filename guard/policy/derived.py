"""Small facts about an effect, each fetched when a rule first tests the field of its name."""

from __future__ import annotations

from guard.analysis.holes import UNKNOWN, has_hole

TYPE_CHECKING = False
if TYPE_CHECKING:
    from guard.facts.interface import Repository
    from guard.model import Effect
    from guard.policy.scene import Scene


def repository_of(effect: Effect, scene: Scene) -> Repository | None:
    cwd = effect.fields.get("cwd", UNKNOWN)
    return None if effect.fields.get("host") or has_hole(cwd) else scene.facts.repository(cwd)


def exists(effect: Effect, scene: Scene) -> bool | str:
    path = effect.fields.get("moved_from") or effect.fields.get("path", UNKNOWN)
    if effect.fields.get("host") or has_hole(path):
        return UNKNOWN
    return scene.facts.kind(path, follow=False) is not None


def resolved(effect: Effect, _scene: Scene) -> bool:
    return not has_hole(effect.fields.get("path", ""))


def temporary(effect: Effect, scene: Scene) -> bool:
    where = effect.fields.get("path") or effect.fields.get("cwd", "")
    return not effect.fields.get("host") and scene.is_temporary(where)


def current_branch(effect: Effect, scene: Scene) -> str:
    repository = repository_of(effect, scene)
    return repository.branch() if repository else ""


def behind(effect: Effect, scene: Scene) -> int:
    repository = repository_of(effect, scene)
    return repository.behind(effect.fields["base"]) if repository else 0


def merged(effect: Effect, scene: Scene) -> bool:
    repository, branch = repository_of(effect, scene), effect.fields.get("branch", "")
    if not repository or not branch or has_hole(branch) or "*" in branch:
        return False
    remote = effect.fields.get("remote") or "origin"
    copies = filter(
        repository.resolves, (f"refs/remotes/{remote}/{branch}", f"refs/heads/{branch}")
    )
    tip, default = next(copies, ""), repository.default_branch()
    return bool(tip and default) and repository.is_ancestor(tip, f"refs/remotes/{remote}/{default}")
