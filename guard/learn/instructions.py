"""Proposes rules from written instructions, and says which lines it cannot enforce."""

from __future__ import annotations

import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING

from guard.core.errors import GuardError
from guard.learn import drafter
from guard.learn.bench import show
from guard.learn.lesson import Lesson
from guard.learn.markdown import SPAN, Statement, statements
from guard.learn.phrases import Reader
from guard.learn.teacher import Proposal, Teacher
from guard.llm.ask import configured
from guard.llm.providers import ModelError

if TYPE_CHECKING:
    from guard.core.model import Json
    from guard.host.context import Context
    from guard.learn.past import Past

_LONGEST = 1000
_NEGATIVE = re.compile(
    r"(?i)\b(?:never|not|no|don['\u2019]t|avoid|instead|rather|forbidden|banned|wrong|bad)\b|\u274c"
)
_DIRECTIVE = re.compile(
    r"(?i)\b(?:never|always|must|should|do not|don['\u2019]t|avoid|only|instead of|forbidden"
    r"|banned|before (?:commit|push|you)\w*)\b|(?:^|[.:] )\W*(?:use|run|prefer|keep|ask|make sure"
    r"|ensure|no|write|add|follow|put|place|name|update|check)\b"
    r"|not allowed|\u274c|\U0001f6ab"
)
_NOT_PLAIN = "it is not in a form that guard can check."


@dataclass
class Instruction:
    statement: Statement
    proposals: list[tuple[Proposal, Lesson]] = field(default_factory=list)
    reason: str = ""  # why it, or a part of it, has no rule
    by_model: bool = False


class Instructions:
    """What a text asks for. Prose that asks for nothing is left out."""

    def __init__(
        self, context: Context, text: str, teacher: Teacher, past: Past | None = None
    ) -> None:
        self.context = context
        self._teacher = teacher
        self._past = past
        self._statements = statements(text)
        self._recommended = self._find_recommended()
        self.problems: list[str] = []
        read = (self._read(each) for each in self._statements if not each.is_code)
        self.found = [instruction for instruction in read if instruction]
        if configured(teacher.bench.policy.settings):
            self._ask_model([each for each in self.found if not each.proposals])

    def _find_recommended(self) -> dict[str, int]:
        """The commands that the text itself tells agents to run, each with its line."""
        found: dict[str, int] = {}
        for each in self._statements:
            if not any(map(_NEGATIVE.search, [each.text, *each.context[-1:]])):
                spans = [each.text] if each.is_code else [m[2] for m in SPAN.finditer(each.text)]
                is_advice = each.is_code or re.search(r"(?i)\b(?:use|run)\b|^`|: `", each.text)
                if is_advice and not re.search(r"(?i)\b(?:ask|approval|permission)\b", each.text):
                    found |= {s: each.line for s in spans if " " in s and len(s) < _LONGEST}
        return found

    def _read(self, statement: Statement) -> Instruction | None:
        instruction = Instruction(statement)
        try:
            if len(statement.text) <= _LONGEST:
                for fields, action in Reader(statement, self._teacher.bench.policy).lessons():
                    self._propose(instruction, fields, action)
        except GuardError as error:
            instruction.reason = str(error)
        if not instruction.proposals and not instruction.reason:
            introduces = statement.text.rstrip("*_ ").endswith(":")
            forbidden = any(map(_NEGATIVE.search, statement.context[-1:]))
            if introduces or not (forbidden or _DIRECTIVE.search(statement.text)):
                return None
            instruction.reason = _NOT_PLAIN
        return instruction

    def _propose(self, instruction: Instruction, fields: Json, action: str) -> None:
        try:
            lesson = Lesson.of(fields)
            proposal = self._teacher.propose(lesson, action)
            self._check_against_text(proposal.rule)
            if self._past and proposal.status != "known":
                self._past.preview(proposal.rule).refuse_if_broad()
        except GuardError as error:
            instruction.reason = str(error)
        else:
            instruction.proposals.append((proposal, lesson))

    def _check_against_text(self, rule: Json) -> None:
        if rule["action"] == "ask" or rule.get("requires") or rule.get("limit"):
            return
        if command := self._teacher.bench.first_match(rule, self._recommended):
            line = self._recommended[command]
            raise GuardError(f"the rule would fire on {show(command)}, which line {line} gives.")

    def _ask_model(self, left: Sequence[Instruction]) -> None:
        try:
            settings = self._teacher.bench.policy.settings
            for index, fields in drafter.drafts(
                self.context, [each.statement for each in left], settings
            ):
                instruction = left[index]
                instruction.reason, instruction.by_model = "", True
                self._propose(instruction, fields, "warn")
                if instruction.reason:
                    instruction.reason = f"the model's draft was dropped: {instruction.reason}"
        except ModelError as error:
            self.problems.append(f"The model did not draft the rest: {error}")
