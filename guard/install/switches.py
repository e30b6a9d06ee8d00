"""What keeps an agent from running hooks that are in place."""

from __future__ import annotations

import json
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from guard.core.errors import GuardError
from guard.harness.install_schema import Lookup
from guard.host.context import Context
from guard.install.changes import Position
from guard.install.document import Document, Documents
from guard.install.target import Target, fill

REPAIR = "Run: guard repair"


@dataclass(frozen=True)
class Problem:
    text: str
    fix: str


def _hits(
    lookup: Lookup, values: dict[str, str], documents: Documents
) -> Iterator[tuple[Document, Position, Any]]:
    key, wanted = fill(lookup.key, values), fill(lookup.values, values)
    for file in fill(lookup.files, values):
        try:
            value = documents[file].get(key)
        except GuardError:
            continue  # the agent takes nothing from a file that it cannot read
        if not wanted:
            if value:
                yield documents[file], key, None
        elif isinstance(value, list):
            for index in reversed(range(len(value))):
                if value[index] in wanted:
                    yield documents[file], [*key, index], value[index]
        elif value in wanted:
            yield documents[file], key, value


def find(target: Target, documents: Documents) -> Iterator[Problem]:
    for switch in target.install.switches:
        for document, place, value in _hits(switch, target.values, documents):
            key = ".".join(step for step in place if isinstance(step, str))
            verb = "lists" if isinstance(place[-1], int) else "is"
            said = "set" if value is None else json.dumps(value)
            text = f"`{key}` {verb} {said} in {document.name}, so no hook runs"
            yield Problem(text, switch.by_hand or "Remove it, or run: guard repair")
    for name in target.install.variables:
        if _is_set(target.context, name):
            yield Problem(f"{name} is set, so no hook runs", f"Unset {name}.")


def clear(target: Target, documents: Documents) -> None:
    for switch in target.install.switches:
        if not switch.by_hand:
            for document, place, _ in list(_hits(switch, target.values, documents)):
                if document.get(place) is not None:
                    document.delete(place)


def untrusted_folder(target: Target, documents: Documents) -> Problem | None:
    """Trust also lets a repository's other settings in, so guard leaves it to the person."""
    trust = target.install.folder_trust
    if not trust or not target.project or _is_set(target.context, trust.variable):
        return None
    folders = [Path(target.project), *(Path(target.project).parents if trust.inherited else ())]
    if any(any(_hits(trust, target.values | {"folder": str(f)}, documents)) for f in folders):
        return None
    return Problem(
        f"{target.title} does not trust this folder yet, so it skips the project's hooks",
        fill(trust.by_hand, {"project": target.context.abbreviate(target.project)}),
    )


def _is_set(context: Context, variable: str) -> bool:
    return context.env.get(variable, "").lower() not in ("", "0", "false")
