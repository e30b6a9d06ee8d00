"""Has the model restate as lessons the instructions that are in no plain form."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING, Literal

from pydantic import BaseModel

from guard.learn.markdown import Statement
from guard.llm.ask import ask

if TYPE_CHECKING:
    from guard.core.model import Json
    from guard.core.types import Settings
    from guard.host.context import Context

_BATCH = 20
_SECONDS = 90
_SYSTEM = """\
The material is numbered instructions for a coding agent. Restate those that can be checked by
looking at a single tool call, and leave out the rest. A wrong rule is far worse than no rule, so
also leave out any that depends on intent, on circumstances or on judgement.

For each draft give:
- number: the instruction's number.
- kind and subject: `command` with the shortest shell command that breaks the instruction; `read`
  or `edit` with a path pattern as in .gitignore; or `content` with an RE2 regular expression for
  text that must not be written.
- requires: for `command`, a command that must have succeeded before it, or an empty string.
- message: one or two sentences that say what is wrong and what to do instead.
- breaks: two examples that break it. Each is a command, a path or a piece of text, by the kind.
- keeps: two similar examples that do not break it."""


class Draft(BaseModel):
    number: int
    kind: Literal["command", "read", "edit", "content"]
    subject: str
    requires: str
    message: str
    breaks: list[str]
    keeps: list[str]


class Drafts(BaseModel):
    drafts: list[Draft]


def drafts(
    context: Context, statements: Sequence[Statement], settings: Settings
) -> Iterator[tuple[int, Json]]:
    """A statement's index, and the fields of a lesson whose examples are the model's own."""
    for start in range(0, len(statements), _BATCH):
        batch = dict(enumerate(statements[start : start + _BATCH], start))
        lines = (
            f"{n}. {' > '.join([*each.context, each.text])[:2000]}" for n, each in batch.items()
        )
        for draft in ask(context, settings, _SYSTEM, "\n".join(lines), Drafts, _SECONDS).drafts:
            if draft.number in batch and draft.breaks and draft.keeps:
                yield draft.number, _fields(draft)


def _fields(draft: Draft) -> Json:
    def example(text: str) -> object:
        if draft.kind == "content":
            return {"write": "src/example", "content": text}
        return text if draft.kind == "command" else {draft.kind: text}

    fields: Json = {draft.kind: draft.subject, "message": draft.message, "requires": draft.requires}
    examples = {"match": draft.breaks, "not_match": draft.keeps}
    fields |= {key: list(map(example, texts)) for key, texts in examples.items()}
    return fields | {"exact": draft.kind == "command"}
