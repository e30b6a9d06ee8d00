"""Finds a project's instruction files, and the part of the project that each one governs."""

from __future__ import annotations

import os
import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field

from guard.core.errors import GuardError
from guard.core.wildcards import is_within
from guard.host import files
from guard.learn.reading.markdown import SPAN
from guard.learn.words import words

_LARGEST = 1 << 20
_MOST_HOPS = 5
_IMPORT = re.compile(r"(?<!\S)@([\w~./-]*\w)")
_FENCED = re.compile(r"(?ms)^\s*```.*?^\s*```")
_FRONT_MATTER = re.compile(r"(?s)\A---\n(.*?)\n---")
# Cursor's front matter is not valid YAML, as `globs: *.ts` shows.
_GLOBS = re.compile(r"(?m)^(?:globs|applyTo|paths):(.*(?:\n\s*- .*)*)")


@dataclass
class InstructionFile:
    path: str
    text: str
    folder: str = ""  # from the top of the project, if it governs only that
    globs: list[str] = field(default_factory=list)  # the files that its front matter limits it to


def read(path: str, project: str) -> InstructionFile:
    data = files.read_bytes(path, _LARGEST + 1)
    text = files.decode(data)
    if len(data) > _LARGEST or "\0" in text:
        raise GuardError(f"{path} is not a text file of at most 1 MB.")
    relative = os.path.relpath(path, project).replace(os.sep, "/")
    folder = (_folder_of(relative) or "") if is_within(path, project) else ""
    return InstructionFile(path, text, folder, _globs(text))


def find(project: str, names: Iterable[str]) -> list[InstructionFile]:
    """Those of the project's files, given by their `names`, that agents take instructions from."""
    own = {name: None for name in names if _folder_of(name) is not None}
    # A person's own file is usually ignored by git.
    own |= {name: None for name in words()["instruction_files"] if "*" not in name}
    paths = [os.path.join(project, name) for name in sorted(own, key=lambda n: (n.count("/"), n))]
    return with_imports([read(p, project) for p in paths if _is_inside(p, project)], project)


def with_imports(found: list[InstructionFile], project: str) -> list[InstructionFile]:
    """Each file once, followed by those that it names as `@path`, which share its scope."""
    seen: dict[str, InstructionFile] = {}

    def visit(file: InstructionFile, hops: int) -> None:
        if seen.setdefault(os.path.realpath(file.path), file) is file and hops < _MOST_HOPS:
            for path in _imports(file, project):
                visit(
                    InstructionFile(path, read(path, project).text, file.folder, file.globs),
                    hops + 1,
                )

    for file in found:
        visit(file, 0)
    return list(seen.values())


def _is_inside(path: str, project: str) -> bool:
    """A cloned repository must not have other files read, and perhaps sent to a model."""
    return os.path.isfile(path) and is_within(os.path.realpath(path), os.path.realpath(project))


def _imports(file: InstructionFile, project: str) -> Iterator[str]:
    for name in _IMPORT.findall(SPAN.sub("", _FENCED.sub("", file.text))):
        starts = (os.path.dirname(file.path), project)
        candidates = (os.path.normpath(os.path.join(start, name)) for start in starts)
        if name.endswith((".md", ".mdc", ".markdown", ".txt")):
            yield from [path for path in candidates if _is_inside(path, project)][:1]


def _folder_of(name: str) -> str | None:
    """None if this is no instruction file."""
    for pattern in words()["instruction_files"]:
        ending = re.escape(pattern).replace(r"\*", ".*")
        if found := re.fullmatch(rf"(?:(.*?)/)??{ending}", name):
            folder = found[1] or ""
            return None if set(folder.split("/")) & set(words()["not_the_project"]) else folder
    return None


def _globs(text: str) -> list[str]:
    front = _FRONT_MATTER.match(text)
    listed = _GLOBS.search(front[1]) if front else None
    if not (front and listed) or re.search(r"(?m)^alwaysApply: *true", front[1]):
        return []
    globs = []
    for glob in re.findall(r"(?:[^\s,\[\]\"'{]|\{[^}]*\})+", re.sub(r"\n\s*- ", " ", listed[1])):
        choice = re.search(r"\{([^}]*)\}", glob)
        globs += (
            [glob.replace(choice[0], c.strip()) for c in choice[1].split(",")] if choice else [glob]
        )
    return [] if {"*", "**", "**/*"} & set(globs) else globs
