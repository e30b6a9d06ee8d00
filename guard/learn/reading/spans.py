"""What a piece of code in a line is: a command, a path, a piece of source, or none of them."""

from __future__ import annotations

import os
import re
from typing import TYPE_CHECKING

from guard.analysis.programs import identify
from guard.learn.reading.lexicon import conventions
from guard.learn.words import words

if TYPE_CHECKING:
    from guard.core.model import Json
    from guard.core.policy import Policy

FILE = re.compile(
    r"[\w.*-]*\.(?:json|ya?ml|toml|lockb?|mdx?|txt|cfg|ini|env|[cm]?[jt]sx?|py|go|rs|rb|sh|sql|css"
    r"|html|xml|sum|mod|pbxproj|xcodeproj|csproj|gradle|plist|proto|tf|prisma|dart|swift|kt|java)"
)
_NOT_FILES = ("/", "origin/", "upstream/", "refs/", "../", "@")  # routes, refs and imports
_SYSTEM_FOLDERS = ("/etc", "/usr", "/var", "/opt", "/tmp")
_PLACEHOLDER = re.compile(r" (?:<[\w ./-]+>|\[[\w ./-]+\]|\.\.\.|\u2026)")
_LONGEST_SOURCE = 40


def is_command(text: str, policy: Policy, *, is_run: bool = True) -> bool:
    """People also "use" types and keywords, so unless it `is_run` the program must be known."""
    program, *rest = re.sub(r"^(?:\$ |[A-Z_]+=\S* )+", "", text).split() or [""]
    if not re.fullmatch(r"(?:\./)?[a-z][\w./+-]*", program) or re.search(r"\w\(|[{}]", text):
        return False
    if program.endswith("/") or (FILE.fullmatch(program) and not program.endswith((".sh", ".py"))):
        return False
    if is_run or program.startswith("./") or program.endswith(".sh"):
        return True
    if program in words()["tools"]:
        return bool(rest) or program not in words()["homonyms"]
    has_flag = any(re.match(r"--?[a-zA-Z]", word) for word in rest)
    return has_flag or (bool(rest) and "commands" in identify(policy, program)[1])


def as_command(text: str) -> str:
    """Without its placeholders, which no rule depends on."""
    return _PLACEHOLDER.sub("", text.removeprefix("$ ")).strip()


def is_flag(text: str) -> bool:
    return bool(re.fullmatch(r"--?[a-zA-Z][\w-]*(?:[= ][\w./-]+)?", text))


def is_distinctive_flag(text: str) -> bool:
    """`--no-verify` means one thing. `--force` means something else to each program."""
    return bool(re.fullmatch(r"--\w+(-\w+)+", text))


def is_own_name(text: str) -> bool:
    """A name such as `createEventDispatcher` has one use, so that its purpose narrows nothing."""
    return bool(re.fullmatch(r"[a-z]+(?:[A-Z][a-z]+){2,}(?:\(\))?", text))


def as_content(source: str) -> Json | None:
    """The fields of a lesson that bans this source, if it means one thing wherever it stands."""
    text = re.sub(r"\((?:\.\.\.|\u2026)?\)$", "(", source.strip())
    name = text.removesuffix("(")
    if known := conventions()["keywords"].get(name):
        return dict(known)
    is_snippet = len(text) > _LONGEST_SOURCE or re.search(r"\.\.\.|\u2026| = |<[a-z]+>\S", text)
    if is_snippet or text.lower() in conventions()["vague"] or not re.search(r"\w{2}|\.\./", text):
        return None
    if name in words()["builtins"]:
        return {"content": rf"(?:^|[^.\w]){name}\(", "match": [f"{name}(a)"]}
    if re.fullmatch(r"[a-z][a-z0-9-]+", text):
        # A library or a function, and not the same word in a comment.
        used = rf"\b{text}(?:\(|!|\.\w)|\b(?:import|from|require|use)[ (]+['\x22]?{text}\b"
        return {"content": used, "match": [f"{text}(a)"], "id": text}
    if tag := re.fullmatch(r"<(\w+) ?/?>", text):
        return {"content": rf"<{tag[1]}\b", "match": [text]}
    if re.fullmatch(r"\w+\[\w*(?:, ?\w+)*\]", text):
        text = text.partition("[")[0] + "["
    text = text.removesuffix("*") if text.endswith(".*") else text
    start, end = (r"\b" * bool(re.match(r"\w", edge)) for edge in (text[0], text[-1]))
    escaped = re.sub(r"([.^$*+?()\[\]{}|\\])", r"\\\1", text)
    escaped = re.sub(r"(?<=\w) (?=\w)", r"\\s+", escaped).replace(" ", r"\s*")
    return {"content": start + escaped + end, "match": [text]}


def is_path(text: str, *, said_so: bool = False) -> bool:
    if not re.fullmatch(r"[\w.*~/+-][\w.*~/@+-]*", text):
        return False
    if text.startswith(_NOT_FILES) and not text.startswith(_SYSTEM_FOLDERS):
        return said_so and text.count("/") < 3 and text.startswith("/")
    if "/" not in text and text.partition(".")[0] in words()["objects"]:
        return False  # `process.env` and `res.json` are source
    is_famous = re.fullmatch(r"[A-Z]\w+file", text) or text in words()["file_names"]
    by_shape = "/" in text or text.startswith((".", "*."))
    return said_so or by_shape or bool(is_famous or FILE.fullmatch(text))


def as_path_pattern(path: str, project: str) -> str:
    """People leave out the start of a path, so one that is not at the top may be at any depth."""
    path = re.sub(r"/\*\*?(?:/\*)?$", "/", path)
    if path.startswith("/") and not path.startswith(_SYSTEM_FOLDERS):
        return f".{path}"
    if path.startswith(".") and FILE.fullmatch(path) and path != ".env":
        return f"*{path}"  # an extension
    first, _, rest = path.partition("/")
    is_placed = first in ("", ".", "~", "**") or os.path.lexists(os.path.join(project, first))
    return path if is_placed or not rest else f"**/{path}"
