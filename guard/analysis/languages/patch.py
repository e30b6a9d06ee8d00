"""Patches: the `*** Begin Patch` format that several agents use, and unified diffs."""

from __future__ import annotations

from guard.analysis import files

TYPE_CHECKING = False
if TYPE_CHECKING:
    from guard.analysis.command import Command

_HEADERS = ("*** Add File:", "*** Update File:", "*** Delete File:")


def read(command: Command, text: str) -> None:
    lines = text.split("\n")
    has_headers = any(line.lstrip().startswith(_HEADERS) for line in lines)
    for action, path, body in (_sections if has_headers else _diffs)(lines):
        added = "".join(line[1:] + "\n" for line in body if line.startswith("+"))
        if action == "Delete":
            files.delete(command, path)
        elif action == "Add":
            files.write(command, path, added, authored=True)
        else:
            files.write(command, path, added, "edit", edits=_edits(body))
        for line in body:
            if line.startswith("*** Move to:"):
                command.output += command.run(["mv", "--", path, line.partition(":")[2].strip()])


def _sections(lines: list[str]) -> list[tuple[str, str, list[str]]]:
    sections: list[tuple[str, str, list[str]]] = []
    for line in lines:
        if line.lstrip().startswith(_HEADERS):
            sections.append((line.split()[1], line.partition(":")[2].strip(), []))
        elif sections:
            sections[-1][2].append(line)
    return sections


def _diffs(lines: list[str]) -> list[tuple[str, str, list[str]]]:
    sections: list[tuple[str, str, list[str]]] = []
    for previous, line, following in zip(["", *lines], lines, [*lines[1:], ""], strict=False):
        if line.startswith("--- ") and following.startswith("+++ "):
            old, new = _diff_path(line), _diff_path(following)
            action = "Delete" if new == "/dev/null" else "Update"
            sections.append((action, old if action == "Delete" else new, []))
        elif sections and not (previous.startswith("--- ") and line.startswith("+++ ")):
            sections[-1][2].append(line)
    return sections


def _diff_path(line: str) -> str:
    path = line[4:].partition("\t")[0].strip()
    return path[2:] if path.startswith(("a/", "b/")) else path


def _edits(body: list[str]) -> list[dict[str, str]]:
    hunks: list[list[str]] = [[]]
    for line in body:
        if line.startswith("@@"):
            hunks.append([])
        elif line.startswith((" ", "+", "-")):
            hunks[-1].append(line)
    return [
        {
            "old": "\n".join(line[1:] for line in hunk if line[0] != "+"),
            "new": "\n".join(line[1:] for line in hunk if line[0] != "-"),
        }
        for hunk in hunks
        if hunk
    ]
