"""One Markdown note, read as people save it."""

from __future__ import annotations

import os
import re
import time
import zlib

from guard.host import files
from guard.notes.vault import WORKLOG

SIZE_LIMIT = 1 << 20

_FRONT_MATTER = re.compile(r"\s*(---|\+\+\+)[ \t]*\n(.*?)^(?:\1|\.\.\.)[ \t]*$\n?", re.S | re.M)
_FIELD = re.compile(r"""["']?([\w-]+)["']?[ \t]*[:=](.*)""")
_HEADING = re.compile(r"\s*#[ \t]+(.+)")
_INLINE_TAG = re.compile(r"(?<!\S)#([^\W\d][\w/-]*)")
_LINK = re.compile(r"\[\[([^\[\]|#\n]+)(?:[|#][^\[\]\n]*)?\]\]|\]\(<?([^()<>#:\n]+)\.md\b")
_LISTED_LINK = re.compile(r"\s*(?:$|#|[-*] \[[^\]]+\]\()")  # or a heading, or a blank line
_DATE = re.compile(r"(\d{4})[-/.](\d\d?)[-/.](\d\d?)")
_ARCHIVE_FOLDER = re.compile(r"(?:^|/)[\d_. -]*archive[ds]?/", re.I)
_INDEX_NAMES = ("index", "_index", "moc", "toc", "contents")
_YES = ("true", "yes", "on", "1")


class Note:
    """`path` is absolute. `name` is the path that people see, from the top of the vault."""

    def __init__(self, path: str, name: str, text: str) -> None:
        self.path = path
        self.name = name
        self.text = text
        self._fields, self.body = _split(text)
        self.first_line = 1 + text.count("\n", 0, len(text) - len(self.body))  # of the body
        self.stem = os.path.splitext(os.path.basename(path))[0]
        heading = _HEADING.match(self.body)
        title = self._value("title") or (heading[1].rstrip("# \t") if heading else "") or self.stem
        self.title = " ".join(title.split())[:200]

    @classmethod
    def read(cls, path: str, name: str) -> Note:
        return cls(path, name, files.decode(files.read_bytes(path, SIZE_LIMIT)))

    def _value(self, key: str) -> str:
        return _unquote(" ".join(self._fields.get(key, ())))

    def _list(self, *keys: str) -> list[str]:
        lines = (line for key in keys for line in self._fields.get(key, ()))
        items = (_unquote(item) for line in lines for item in line.strip("[]").split(","))
        return [item for item in items if item]

    @property
    def version(self) -> int:
        return zlib.crc32(self.text.encode(errors="replace"))

    @property
    def aliases(self) -> list[str]:
        return self._list("aliases", "alias")

    @property
    def names(self) -> list[str]:
        return [self.stem, self.title, *self.aliases]

    @property
    def _declared_tags(self) -> list[str]:
        return [tag.lstrip("#") for item in self._list("tags", "tag") for tag in item.split()]

    @property
    def tags(self) -> list[str]:
        prose = "".join(self.body.split("```")[::2])
        return self._declared_tags + _INLINE_TAG.findall(prose)

    @property
    def summary(self) -> str:
        return " ".join(self._list("description", "summary", "keywords"))

    @property
    def links(self) -> set[str]:
        """The file names, in lower case and without `.md`, of the notes that it links to."""
        targets = (wiki or inline.replace("%20", " ") for wiki, inline in _LINK.findall(self.body))
        return {os.path.basename(t).strip().lower().removesuffix(".md") for t in targets}

    def links_to(self, other: Note) -> bool:
        return not self.links.isdisjoint(map(str.lower, other.names))

    @property
    def is_index(self) -> bool:
        """Whether it only lists other notes or past work, and has no advice of its own."""
        if self.stem.lower() in _INDEX_NAMES or self.name.startswith(f"{WORKLOG}/"):
            return True
        links = len(self.links)
        if links > 1 and all(map(_LISTED_LINK.match, self.body.split("\n"))):
            return True
        return links >= 5 and len(_LINK.sub("", self.body).split()) < 4 * links

    @property
    def archived(self) -> bool:
        flag = self._value("archived").lower()
        return bool(
            flag in _YES
            or _DATE.match(flag)
            or self._value("status").lower() == "archived"
            or "archived" in map(str.lower, self.tags)
            or _ARCHIVE_FOLDER.search(self.name)
        )

    @property
    def expires(self) -> str:
        """Its last day, as YYYY-MM-DD, or nothing."""
        date = _DATE.match(self._value("expires"))
        return f"{date[1]}-{int(date[2]):02}-{int(date[3]):02}" if date else ""

    @property
    def expired(self) -> bool:
        return "" < self.expires < time.strftime("%Y-%m-%d")

    @property
    def current(self) -> bool:
        return not (self.archived or self.expired)

    @property
    def problem(self) -> str:
        value = self._value("expires")
        if value.lower() in ("", "never", "null", "~", "false") or self.expires:
            return ""
        return f"`expires: {value[:40]}` is ignored. Write the date as YYYY-MM-DD."


def _split(text: str) -> tuple[dict[str, list[str]], str]:
    """The front matter's lines by key, and the rest.

    A YAML parser would reject the whole block for one stray colon, and is slow to import.
    """
    block = _FRONT_MATTER.match(text)
    if not block:
        return {}, text
    fields: dict[str, list[str]] = {}
    lines: list[str] = []
    for line in block[2].split("\n"):
        if field := _FIELD.match(line):
            lines = fields[field[1].lower()] = []
            line = field[2]
        line = line.strip().removeprefix("- ")
        if line.strip("|>-") and not line.startswith("# "):
            lines.append(line if line[0] in "\"'" else line.partition(" # ")[0])
    # Two rulers with prose between them are not front matter.
    return fields, text[block.end() :] if fields or not block[2].strip() else text


def _unquote(value: str) -> str:
    value = value.strip()
    if value[:1] in ("'", '"') and (end := value.rfind(value[0])) > 0:
        rest = value[end + 1 :].strip()
        if not rest or rest[0] == "#":
            return value[1:end].replace("\\" + value[0], value[0])
    return value
