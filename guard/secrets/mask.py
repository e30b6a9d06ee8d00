"""Hiding secrets in text and in JSON values, before they are written or sent."""

from __future__ import annotations

import re

from guard.secrets.clues import CLUES, NAME, NAME_HINTS

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Collection, Iterable
    from typing import Any, TypeVar

    T = TypeVar("T")

MASK = "[masked]"
_NOT_SECRET = frozenset(("", "true", "false", "null", "none", "str", "string", "0", "1", MASK))
_DEPTH_LIMIT = 50
_ECHO_LIMIT = 100  # secrets looked for a second time, which keeps the time linear
_ECHO_LENGTH = 6  # a shorter secret turns up in other words by chance


def mask(value: T, labels: Collection[str] = ()) -> T:
    """A copy of a string or a JSON value with its secrets replaced by `[masked]`.

    A secret that is recognized once is also hidden wherever else it appears in `value`, since the
    parts of a command lose the flag that gave it away. Values under the keys in `labels` are
    spared that second step, so that the password `secrets` cannot blank out a rule's id.
    """
    masker = _Masker(labels)
    masked: T = masker.hide_echoes(masker.value(value, 0))
    return masked


def hide(value: T, secrets: Iterable[str], labels: Collection[str] = ()) -> T:
    """A copy of `value` without these secrets, which the caller has recognized."""
    masker = _Masker(labels)
    for secret in secrets:
        masker.note(secret)
    hidden: T = masker.hide_echoes(value)
    return hidden


class _Masker:
    def __init__(self, labels: Collection[str]) -> None:
        self._labels = labels
        self._secrets: dict[str, None] = {}
        self._done: dict[str, str] = {}

    def value(self, value: Any, depth: int, *, secret: bool = False) -> Any:
        if isinstance(value, str):
            return MASK if secret and self.note(value) else self._text(value)
        if isinstance(value, dict | list | tuple) and depth > _DEPTH_LIMIT:
            return MASK
        if isinstance(value, dict):
            title = value.get("name") or value.get("key")
            return {
                self.value(key, depth): self.value(
                    item, depth + 1, secret=_names_secret(title if key == "value" else key)
                )
                for key, item in value.items()
            }
        if isinstance(value, list | tuple):
            return self._list(value, depth + 1, secret)
        return MASK if secret and type(value) is int and value > 999 else value

    def _list(self, items: Collection[Any], depth: int, secret: bool) -> list[Any]:
        """A list may be the words of a command, where one word tells on the next."""
        if len(items) > 1 and all(isinstance(item, str) for item in items):
            self._text(" ".join(f"'{item}'" if " " in item else item for item in items))
        return [self.value(item, depth, secret=secret) for item in items]

    def _text(self, text: str) -> str:
        if len(text) < _ECHO_LENGTH:
            return text
        if text not in self._done:
            masked, lowered = text, text.lower()
            for hints, pattern in CLUES:
                for hint in hints:
                    if hint in lowered:
                        masked = re.sub(pattern, self._replace, masked)
                        break
            self._done[text] = masked
        return self._done[text]

    def _replace(self, match: re.Match[str]) -> str:
        start, secret = match.start("secret"), match["secret"]
        if secret.lstrip("\\$")[:1] in ("'", '"'):
            secret = secret.rstrip(",)]}")
        bare = secret.strip("\\'\"")
        if secret.startswith("'$") and secret[2:3] not in "{(":
            self.note(bare[1:])  # single quotes make `$` an ordinary character
        elif not self.note(bare):
            return match[0]
        start += secret.index(bare)
        text = match.string
        return text[match.start() : start] + MASK + text[start + len(bare) : match.end()]

    def note(self, secret: str) -> bool:
        """Remember a secret. False if it is a placeholder or only says where a secret is kept."""
        if secret.lower().rstrip(",)") in _NOT_SECRET or _is_reference(secret):
            return False
        if len(self._secrets) < _ECHO_LIMIT:
            self._secrets[secret] = None
        return True

    def hide_echoes(self, value: Any) -> Any:
        if not self._secrets:
            return value
        if isinstance(value, str):
            for secret in sorted(self._secrets, key=len, reverse=True):
                if len(secret) >= _ECHO_LENGTH and secret not in MASK:
                    value = value.replace(secret, MASK)
                elif value == secret or (value[:1] == "-" and value[2:] == secret):
                    value = value.removesuffix(secret) + MASK
        elif isinstance(value, list | tuple):
            return [self.hide_echoes(item) for item in value]
        elif isinstance(value, dict):
            return {
                key: item if key in self._labels else self.hide_echoes(item)
                for key, item in value.items()
            }
        return value


def _is_reference(text: str) -> bool:
    if text.startswith(("$(", "${", "{{", "os.environ", "os.getenv", "process.env")):
        return ":-" not in text
    return text[:1] == "$" and text[1:].isidentifier() and (text.isupper() or text.islower())


def _names_secret(key: object) -> bool:
    if not isinstance(key, str):
        return False
    lowered = key.lower()
    if lowered in ("authorization", "proxy-authorization", "cookie", "set-cookie"):
        return True
    hinted = any(hint in lowered for hint in NAME_HINTS)
    return hinted and re.search(NAME + "$", key) is not None
