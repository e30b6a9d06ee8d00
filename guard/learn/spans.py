"""What the text between backticks is: a command, a path, a piece of source, or none of them."""

from __future__ import annotations

import os
import re
from typing import TYPE_CHECKING

from guard.analysis.programs import identify
from guard.learn.words import words

if TYPE_CHECKING:
    from guard.core.policy import Policy

_FILE = re.compile(
    r"[\w.*-]*\.(?:json|ya?ml|toml|lockb?|md|txt|cfg|ini|env|[cm]?[jt]sx?|py|go|rs|rb|sh|sql|css"
    r"|html|xml|sum|mod|pbxproj|csproj|gradle|plist|proto|tf)"
)
_SOURCE = re.compile(
    r"[A-Za-z_]\w*(?:\.\w+)+(?:\(\))?|\w{4,}\(\)|@[a-z]+-[a-z-]+|(?:#|//) ?[\w@-]+:? ?[\w-]*"
    r"|!important|[a-z]{3,}!"
)
_NOT_FILES = ("/", "origin/", "upstream/", "refs/")  # routes and refs
_SYSTEM_FOLDERS = ("/etc", "/usr", "/var", "/opt")
_PLACEHOLDER = re.compile(r"<[\w -]+>|\[[\w -]+\]|(?<= )(?:\.\.\.|\u2026)$")


def is_command(text: str, policy: Policy, *, is_run: bool = True) -> bool:
    """People also "use" types and keywords, so unless it `is_run` the program must be known."""
    program, *rest = re.sub(r"^(?:\$ |[A-Z_]+=\S* )+", "", text).split() or [""]
    if not re.fullmatch(r"(?:\./)?[a-z][\w./+-]*", program) or re.search(r"\w\(|[{}]", text):
        return False
    if is_run or program in words()["tools"] or program.startswith("./"):
        return not _FILE.fullmatch(program) or program.endswith((".sh", ".py"))
    grammar = identify(policy, program)[1]
    has_flag = any(word.startswith("-") for word in rest)
    return bool(grammar) and (has_flag or (bool(rest) and "commands" in grammar))


def as_command(text: str) -> str:
    """A placeholder becomes a variable, whose value no rule depends on."""
    return _PLACEHOLDER.sub("$ANY", text.removeprefix("$ "))


def adds_flags(command: str, to: str) -> bool:
    return command.startswith(f"{to} -") and "-- " not in command


def is_distinctive_flag(text: str) -> bool:
    """`--no-verify` means one thing. `--force` means something else to each program."""
    return bool(re.fullmatch(r"--\w+(-\w+)+", text))


def is_source(text: str) -> bool:
    """A piece of source that means one thing wherever it is written."""
    return bool(_SOURCE.fullmatch(text)) and not _FILE.fullmatch(text)


def as_regex(source: str) -> str:
    """`print()` stands for any call of it."""
    text = source.removesuffix(")")
    start, end = (r"\b" * character.isalnum() for character in (text[0], text[-1]))
    if text.removesuffix("(") in words()["builtins"]:
        start = r"(?:^|[^.\w])"
    return start + re.sub(r"([.(])", r"\\\1", text) + end


def is_path(text: str, *, said_so: bool) -> bool:
    if not re.fullmatch(r"[\w.*~/+-][\w.*~/@+-]*", text):
        return False
    if text.startswith(_NOT_FILES) and not text.startswith(_SYSTEM_FOLDERS):
        return False
    if not said_so and _is_member(text):
        return False
    is_famous = text.endswith("file") or text in words()["file_names"]
    by_shape = "/" in text or text.startswith((".", "*.")) or is_famous
    return said_so or by_shape or bool(_FILE.fullmatch(text))


def _is_member(text: str) -> bool:
    """`process.env` and `res.json` are source, though they end as the names of files do."""
    return "/" not in text and "." in text and text.partition(".")[0] in words()["objects"]


def as_path_pattern(path: str, project: str) -> str:
    """People leave out the start of a path, so one that is not at the top may be at any depth."""
    path = re.sub(r"/\*\*(?:/\*)?$", "/", path)
    first, _, rest = path.partition("/")
    is_placed = first in ("", ".", "~", "**") or os.path.lexists(os.path.join(project, first))
    return path if is_placed or not rest else f"**/{path}"
