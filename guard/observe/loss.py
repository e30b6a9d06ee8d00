"""The field `loss`: the part of what is at stake that is not the agent's own, put in words."""

from __future__ import annotations

from guard.core.holes import UNKNOWN, has_hole
from guard.core.messages import short_path
from guard.observe.stakes import EDITED, at_stake, is_rebuildable

TYPE_CHECKING = False
if TYPE_CHECKING:
    from guard.core.model import Effect
    from guard.core.scope import Scope

_MOST_NAMED = 3


def disposable(effect: Effect, scope: Scope) -> bool:
    path = effect.fields["path"]
    return scope.is_temporary(path) or is_rebuildable(path, "untracked", scope)


def loss(effect: Effect, scope: Scope) -> str:
    fields, facts = effect.fields, scope.facts
    is_written_anew = fields.get("authored") and fields.get("content", "").strip()
    if is_written_anew and facts.has_read(facts.real(fields["path"])):
        return ""  # the agent's way to edit; the snapshot keeps the old text
    path = fields.get("moved_from") or fields.get("path", UNKNOWN)
    is_file = (
        not has_hole(path) and not fields.get("host") and facts.kind(path, follow=False) == "file"
    )
    if is_file and (facts.is_saved(facts.real(path)) or facts.is_own(facts.real(path))):
        return ""
    stake = at_stake(effect, scope)
    files = {path: status for path, status in stake.files.items() if not facts.is_own(path)}
    parts = _describe_files(files, scope, complete=stake.complete)
    for noun, groups in (("unpushed commit", stake.commits), ("stash", stake.stashes)):
        others = (commits for repo, commits in groups if not facts.owns_commits(repo, commits))
        if count := sum(map(len, others)):
            parts.append(_count(count, noun))
    if not parts:
        return "" if stake.complete else UNKNOWN
    if has_hole(fields.get("path", "")) and fields.get("script"):
        return ""  # scripts compute most of their paths, and asking about each would only nag
    return ", ".join(parts[:-1]) + ", and " * (len(parts) > 1) + parts[-1]


def _count(number: int, noun: str) -> str:
    plural = "es" if noun.endswith("h") else "s"
    return f"{number:,} {noun}{plural * (number != 1)}"


def _describe_files(files: dict[str, str], scope: Scope, *, complete: bool) -> list[str]:
    history = [path for path, status in files.items() if status == "history"]
    edited = [path for path, status in files.items() if status in EDITED]
    others = [path for path, status in files.items() if status not in ("history", *EDITED)]
    named = (edited + others)[:_MOST_NAMED]
    repository = scope.facts.repository(edited[0]) if edited else None
    inside = [path for path in edited[:_MOST_NAMED] if scope.facts.repository(path) is repository]
    lines = repository.changed_lines(inside) if repository else {}
    parts = []
    for path in named:
        name = short_path(path, scope.project, scope.places["~"])
        if path in edited:
            amount = _count(lines[path], "uncommitted line") if lines.get(path) else "the edits"
            name = f"{amount} in {name}"
        parts.append(name)
    if more := len(edited) + len(others) - len(named):
        parts.append(("" if complete else "at least ") + _count(more, "more file"))
    return [*parts, "the repository's local history"] if history else parts
