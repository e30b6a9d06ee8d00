"""Finds the AWS operations whose response holds a credential, from the API models."""

from __future__ import annotations

import re
from collections.abc import Iterator
from typing import Any

from tools.manuals import models

# These are credentials whether or not the model marks them as sensitive.
_CERTAIN = re.compile(
    r"(?i)(secret_?(access)?key|privateKey(Base64)?|auth(orization)?Token|^accessToken|^password)$"
)
_IF_SENSITIVE = re.compile(
    r"(?i)(password(Data)?|secret(String|Binary)?|token|keyMaterial|plaintext|apiKey|streamKey)$"
)
_NOT_CREDENTIALS = re.compile(r"(?i)next|pag(e|inat)|clientToken|continuation|random")
# A list or a setting may have a slot for a secret, which the service leaves empty or masks.
_NOT_FOR_THE_SECRET = re.compile(r"(list|update|delete|associate|start|register)-|.*-random|.*-bot")
_DEEPEST = 1


def _holds_credential(shapes: dict[str, Any], name: str, depth: int) -> Iterator[bool]:
    shape = shapes[name]
    if shape["type"] == "list":
        shape = shapes[shape["member"]["shape"]]
    for member, reference in shape.get("members", {}).items():
        inner = shapes[reference["shape"]]
        if inner["type"] not in ("string", "blob"):
            if depth < _DEEPEST:
                yield from _holds_credential(shapes, reference["shape"], depth + 1)
        elif not _NOT_CREDENTIALS.search(member):
            is_marked = inner.get("sensitive") and _IF_SENSITIVE.search(member)
            yield bool(is_marked or _CERTAIN.search(member))


def credential_operations() -> dict[str, str]:
    """The operations of each service, joined by spaces."""
    found: dict[str, list[str]] = {}
    for service, name, operation, shapes in models.aws_operations():
        output = operation.get("output", {}).get("shape")
        if (
            output
            and not _NOT_FOR_THE_SECRET.match(name)
            and any(_holds_credential(shapes, output, 0))
        ):
            found.setdefault(service, []).append(name)
    return {service: " ".join(names) for service, names in found.items()}
