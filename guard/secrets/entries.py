"""The names and values in a secret file: env, INI, TOML, YAML, JSON, XML, PHP, netrc and keys.

The reading is loose on purpose. A file that its own parser would reject still holds its secrets.
"""

from __future__ import annotations

import posixpath

from guard.host import jsontext
from guard.secrets import classify, shapes

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator, Sequence
    from typing import Any

    Entry = tuple[str, str]

_NAME_CHARACTERS = f"{shapes.ALPHANUMERIC}_.-"
_LONGEST_NAME = 60
_DEEPEST = 30
_UNNAMED = "secret"  # the name of a value that stands alone, as in ~/.vault-token


def secrets_of(
    path: str, text: str, names: classify.SecretNames, markers: Sequence[str], *, any_name: bool
) -> list[Entry]:
    """Each secret in the file, with the name that its mask will show."""
    if present := [marker for marker in markers if marker in text]:
        text = "\n".join(line for line in text.split("\n") if not any(m in line for m in present))
    file = label(posixpath.basename(path))
    found = {text[start:end]: file for start, end in shapes.private_keys(text)}
    keys = "".join(found)
    for name, value in entries(path, text):
        if "PRIVATE KEY" not in value and value not in keys:
            for secret in classify.secrets_in(name, value, names, any_name=any_name):
                found.setdefault(secret, file if name == _UNNAMED else label(name))
    return [(name, secret) for secret, name in found.items()]


def label(name: str) -> str:
    return "".join(c if c in _NAME_CHARACTERS else "_" for c in name[-_LONGEST_NAME:])


def entries(path: str, text: str) -> Iterator[Entry]:
    file = posixpath.basename(path)
    if file.endswith("netrc"):
        words = text.split()
        pairs = zip(words, words[1:], strict=False)  # noqa: RUF007  # itertools is one more import
        return ((_UNNAMED, value.strip('"')) for name, value in pairs if name == "password")
    if file.endswith("pgpass"):
        fields = (line.split(":", 4) for line in text.split("\n") if line[:1] != "#")
        return ((_UNNAMED, f[4].replace("\\:", ":").replace("\\\\", "\\")) for f in fields if f[4:])
    words = text.split(None, 1)
    if len(words) == 1 and not any(mark in words[0].rstrip("=") for mark in "=:{#"):
        return iter([(_UNNAMED, words[0])])
    return _from_json("", text) or _from_lines(text)


def _from_json(name: str, text: str) -> Iterator[Entry] | None:
    if not text.lstrip().startswith(("{", "[{", "[\n")):
        return None
    try:
        return _members(name, jsontext.loads(text), 0)
    except (ValueError, RecursionError):
        return None


def _members(name: str, value: Any, depth: int) -> Iterator[Entry]:
    if isinstance(value, str):
        yield from _entry(name, value)
    elif isinstance(value, list) and depth < _DEEPEST:
        for item in value:
            is_line = isinstance(item, str) and "=" in item.rstrip("=")
            yield from _from_lines(item) if is_line else _members(name, item, depth + 1)
    elif isinstance(value, dict) and depth < _DEEPEST:
        title = value.get("name") or value.get("key") or name
        for key, item in value.items():
            yield from _members(str(title) if key == "value" else key, item, depth + 1)


def _entry(name: str, value: str) -> Iterator[Entry]:
    if nested := _from_json(name, value):
        yield from nested
        return
    yield name, value
    if name in ("auth", "_auth"):  # Docker and npm keep `user:password` in base64
        import binascii

        try:
            yield name, binascii.a2b_base64(value).decode().partition(":")[2]
        except ValueError:
            pass


def _from_lines(text: str) -> Iterator[Entry]:
    title = block = ""
    for line in text.split("\n"):
        name, value = split_line(line)
        if value in ("|", "|-", ">", ">-") or (name and not value):
            block = name if len(name) < 40 else block
        elif name == "name":
            title = value
        elif name:
            yield from _entry(title if name == "value" else name, value)
            block = ""
        elif "://" in value:
            yield _UNNAMED, value
        elif value and block and line[:1] in " \t":
            yield block, value


def split_line(line: str) -> Entry:
    """The name and the value on one line. A line with no name is all value.

    A setting that is commented out still counts: people keep the other environment's key so.
    """
    line = line.strip().lstrip("#;").strip().removeprefix("- ")
    if line.startswith("<") and "</" in line:
        name, _, rest = line[1:].partition(">")
        return name, rest.partition("</")[0].strip()
    if line.startswith("<add "):
        quoted = line.split('"')
        return (quoted[1], quoted[3]) if len(quoted) > 3 else ("", "")
    if line.startswith("define"):
        line = line.replace(",", "=", 1)
    elif line.startswith("//"):  # an .npmrc line starts with its registry
        line = line.rpartition("/:")[2]
    signs = [at for at in (line.find("="), line.find(": "), line.find('":')) if at > 0]
    at = min(signs, default=len(line) - 1 if line.endswith(":") else 0)
    if not at or "://" in line[:at]:
        return "", line
    head = line[:at].rstrip("'\"] \t:?")
    name = head[len(head.rstrip(_NAME_CHARACTERS)) :]
    rest = line[at + (2 if line[at] == '"' or line.startswith("=> ", at) else 1) :]
    return name, _unquoted(rest.strip())


def _unquoted(text: str) -> str:
    quote = text[:1]
    if quote not in ("'", '"'):
        return text.partition(" #")[0].partition("\t#")[0].rstrip(" \t,;")
    end = text.find(quote, 1)
    while end > 0 and quote == '"' and text[end - 1] == "\\" and text[end - 2] != "\\":
        end = text.find(quote, end + 1)
    inner = text[1:end] if end > 0 else text[1:]
    if quote == '"' and "\\" in inner:
        return inner.replace('\\"', '"').replace("\\$", "$").replace("\\\\", "\\")
    return inner
