"""What a rule is learned from, whether it comes from flags, JSON, MCP, a note or the model."""

from __future__ import annotations

import json
import re
from typing import Any, Literal

from pydantic import Field, model_validator

from guard.host.schema import Section
from guard.host.yamlfile import Document, InvalidFile
from guard.policy.schema import Conditions, Examples, Texts

_NOT_TEXT = re.compile(r"[\ud800-\udfff]|(?<!\\)\\u00[01]")
_SUBJECTS = ("command", "read", "edit", "delete", "content", "regex", "tool", "when")
# With a pattern, a command is its example and paths are where it applies.
_COMBINATIONS = ({"regex", "command"}, {"content", "edit"}, {"read", "edit", "delete"})


class Lesson(Section):
    message: str = Field(description="What is wrong, and what to do instead.")
    command: str = Field("", description="An example of the command.")
    exact: bool = Field(False, description="Keep the example's operands; take `edit` as writes.")
    read: Texts = Field([], description="Paths that must not be read.")
    edit: Texts = Field([], description="Paths that must not be changed.")
    delete: Texts = Field([], description="Paths that must not be deleted.")
    content: str = Field("", description="A regex that written text must not match.")
    regex: str = Field("", description="A regex that a command's words must not match.")
    tool: str = Field("", description="An agent's tool, or an MCP tool as `server/tool`.")
    when: Conditions = Field([], description="Conditions, as in a rule file.")
    unless: Conditions = []
    allow: Texts = Field([], description="Commands, paths or text that must stay allowed.")
    requires: str = Field("", description="A command that must have succeeded first.")
    since: Literal["edit", "turn", "session"] = "edit"
    limit: int | None = Field(None, ge=1, description="How many such calls pass.")
    per: Literal["session", "day"] = "session"
    id: str = ""
    match: Examples = Field([], description="Further calls that the rule must fire on.")
    not_match: Examples = Field([], description="Further calls that it must not fire on.")

    @model_validator(mode="after")
    def _has_one_subject(self) -> Lesson:
        self.message, self.command = " ".join(self.message.split()), self.command.strip()
        given = {name for name in _SUBJECTS if getattr(self, name)}
        if not given:
            raise ValueError(f"there is nothing to learn from. Give one of: {', '.join(_SUBJECTS)}")
        if len(given) > 1 and not any(given <= allowed for allowed in _COMBINATIONS):
            raise ValueError(f"{' and '.join(sorted(given))} make separate rules. Give one of them")
        if _NOT_TEXT.search(json.dumps(self.model_dump(), ensure_ascii=False)):
            raise ValueError("the lesson holds bytes that are not text")
        if not self.message:
            raise ValueError("a rule needs a message that says what to do instead")
        if not re.fullmatch(r"([A-Za-z0-9][\w.-]{0,80})?", self.id):
            raise ValueError("an id is a short name of letters, digits, `.` and `-`, as `use-pnpm`")
        if self.when and not self.match:
            raise ValueError("`when` needs a `match` example that shows it at work")
        for option, needs in (("since", "requires"), ("per", "limit")):
            if option in self.model_fields_set and not getattr(self, needs):
                raise ValueError(f"`{option}` means nothing without `{needs}`")
        return self

    @classmethod
    def of(cls, fields: Any) -> Lesson:
        """Raises `GuardError`, which names each field that is wrong."""
        try:
            return Document("", fields, None, "").validate(cls)
        except InvalidFile as error:
            causes = (p.removeprefix(":1: ").removeprefix("the file ") for p in error.problems)
            raise InvalidFile(" ".join(causes)) from None
