"""Has a model draft lessons for some lines of a text, and repair those that guard refuses."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from pathlib import Path
from typing import TYPE_CHECKING

from pydantic import BaseModel

from guard.llm.ask import ask

if TYPE_CHECKING:
    from guard.core.types import Settings
    from guard.host.context import Context

_BATCH = 15
_AROUND = 40  # lines that are sent on either side of a batch, for what they say about it
_ROUNDS = 3
_SECONDS = 180
_TASK = """
# Your task

The material is a part of an instruction file, with line numbers, and then the lines to draft for.
Run nothing. For each lesson give its `line`, and the `lesson` as one YAML mapping with `match` and
`not_match` examples and no `origin`. Leave out the lines that make no rule. If the material ends
with drafts that guard refused, send those again, repaired, or leave them out."""


class Draft(BaseModel):
    line: int
    lesson: str


class Drafts(BaseModel):
    drafts: list[Draft]


def guide() -> str:
    """The skill, without its front matter."""
    return (
        Path(__file__)
        .with_name("SKILL.md")
        .read_text(encoding="utf-8")
        .split("---\n", 2)[2]
        .strip()
    )


def draft(
    context: Context,
    settings: Settings,
    text: str,
    lines: Sequence[int],
    judge: Callable[[int, str], str],
) -> None:
    """`judge` is given each draft with its line, and answers with why it is refused, if it is."""
    numbered = [f"{number}: {line[:2000]}" for number, line in enumerate(text.split("\n"), 1)]
    for start in range(0, len(lines), _BATCH):
        wanted = list(lines[start : start + _BATCH])
        part = "\n".join(numbered[max(wanted[0] - _AROUND, 0) : wanted[-1] + _AROUND])
        refusals: list[str] = []
        for _ in range(_ROUNDS):
            material = "\n\n".join([part, f"Draft for lines: {wanted}", *refusals])
            answer = ask(context, settings, guide() + "\n" + _TASK, material, Drafts, _SECONDS)
            judged = [(d, judge(d.line, d.lesson)) for d in answer.drafts if d.line in wanted]
            refusals = [
                f"Refused for line {d.line}:\n{d.lesson}\nguard: {why}" for d, why in judged if why
            ]
            wanted = sorted({d.line for d, why in judged if why})
            if not wanted:
                break
