"""Hooks that an agent runs only while their hash is on record under their position."""

from __future__ import annotations

import hashlib
import json
from collections.abc import Iterator

from guard.harness.install_schema import HookTrust
from guard.install.changes import Hook, Position, Value
from guard.install.document import Documents
from guard.install.target import Target, fill, snake_case


class Trust:
    """Made before any hook is touched, so that it knows where the other tools' hooks were."""

    def __init__(
        self, spec: HookTrust, target: Target, documents: Documents, hooks: list[Hook]
    ) -> None:
        self._spec = spec
        self._file: str = fill(spec.file, target.values)
        self._documents = documents
        self._hooks = list({hook.identity: hook for hook in hooks}.values())
        self._others_before = self._others()

    def _key(self, hook: Hook, place: Position) -> list[str]:
        values = {
            "file": hook.file,
            "event": snake_case(hook.key[-1]),
            "group": place[-3],
            "index": place[-1],
        }
        return [*self._spec.table, fill(self._spec.position, values)]

    def _others(self) -> list[list[str]]:
        return [
            self._key(hook, place)
            for hook in self._hooks
            for place, entry in hook.entries(self._documents[hook.file])
            if not hook.command_in(entry)
        ]

    def changes(self, hooks: list[Hook]) -> Iterator[Value]:
        for hook in hooks:
            key = self._key(hook, hook.positions(self._documents[hook.file])[0])
            values = {"event": snake_case(hook.key[-1]), "entry": self._spec.defaults | hook.entry}
            hashed = hook.group | fill(self._spec.hashed, values)
            text = json.dumps(hashed, sort_keys=True, separators=(",", ":"), ensure_ascii=False)
            digest = f"sha256:{hashlib.sha256(text.encode()).hexdigest()}"
            yield Value(file=self._file, key=[*key, self._spec.hash_key], value=digest)
            enabled = [*key, self._spec.enabled_key]
            yield Value(file=self._file, key=enabled, value=True, if_present=True)

    def follow_others(self) -> None:
        """Taking guard's hook out moves those after it up, which would turn them off."""
        document = self._documents[self._file]
        for old, new in zip(self._others_before, self._others(), strict=True):
            if old != new and (record := document.get(old)):
                document.delete(old)
                if document.get(new) is not None:
                    document.delete(new)
                document.put(new, record)
