"""What the rules of one judgement share: the policy, the facts and what has been worked out."""

from __future__ import annotations

from guard.core.conditions import matches_text
from guard.core.path_patterns import PathPatterns
from guard.core.wildcards import comparable, is_within

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence
    from typing import Any

    from guard.core.facts import Facts
    from guard.core.model import Effect
    from guard.core.policy import Policy


class Scope:
    def __init__(self, policy: Policy, facts: Facts, project: str = "") -> None:
        self.policy = policy
        self.facts = facts
        self.project = comparable(project or policy.project)
        self.places = facts.places | {"{project}": self.project}
        self.effects: list[Effect] = []  # of the whole call, in order
        self.spellings: dict[Effect, list[str]] = {}  # these two are kept by `matching`
        self.conditions: dict[int, Any] = {}
        self.stakes: dict[Effect, Any] = {}  # kept by `observe.stakes`, which is slow to ask
        self._paths: dict[tuple[str, ...], PathPatterns] = {}
        self._kept: dict[str, bool] | None = None

    def expand(self, patterns: Sequence[str]) -> list[str]:
        """`patterns`, with each `$list` or `!$list` replaced by its items."""
        expanded = []
        for pattern in patterns:
            sign, dollar, name = pattern.partition("$")
            items = self.policy.patterns(name) if dollar and sign in ("", "!") else []
            expanded += [sign + item for item in items] or [pattern]
        return expanded

    def paths(self, *patterns: str) -> PathPatterns:
        if patterns not in self._paths:
            resolved = filter(None, map(self._from_variable, self.expand(patterns)))
            spelled = [one for pattern in resolved for one in self._in_vault(pattern)]
            self._paths[patterns] = PathPatterns(spelled, self.places)
        return self._paths[patterns]

    def _in_vault(self, pattern: str) -> list[str]:
        """A vault is often reached through a link, so `{vault}` also means where that leads."""
        if not pattern.startswith(("{vault}", "!{vault}")):
            return [pattern]
        from guard.core.vault_path import vault_path

        self.places["{vault}"] = vault_path(self.policy.settings.get("vault"), self.facts)
        self.places["{real vault}"] = self.facts.real(self.places["{vault}"])
        return [pattern, pattern.replace("{vault}", "{real vault}")]

    def _from_variable(self, pattern: str) -> str:
        """`$NAME/rest` starts where that variable points, and is dropped if it is not set."""
        if not pattern.startswith("$") or "/" not in pattern:
            return pattern
        name, _, rest = pattern[1:].partition("/")
        folder = self.facts.variable(name)
        return f"{folder.rstrip('/')}/{rest}" if folder else ""

    def matches_text(self, patterns: Sequence[str], text: str, cwd: str) -> bool:
        expanded = self.expand(patterns)
        if "{default_branch}" in expanded and (repository := self.facts.repository(cwd)):
            expanded.append(repository.default_branch() or "{default_branch}")
        return matches_text(expanded, text)

    def is_temporary(self, path: str) -> bool:
        """A project or a home that happens to lie in a temporary folder is not temporary."""
        temporary = self.paths("$temporary")
        if not temporary.matches(path):
            return False
        if self._kept is None:
            folders = {self.project, self.places["~"], self.facts.real(self.project)}
            self._kept = {f: temporary.matches(f) for f in folders - set(temporary.anchors())}
        return not any(
            is_within(kept, path) or (lies_in_temporary and is_within(path, kept))
            for kept, lies_in_temporary in self._kept.items()
        ) or self.paths("~/.cache").matches(path)
