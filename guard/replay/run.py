"""Judging past calls, and keeping the counts and a few examples."""

from __future__ import annotations

import copy
import functools
import os
from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING

from guard.analysis.holes import show
from guard.errors import describe
from guard.facts.disk import DiskFacts
from guard.host import paths
from guard.log.mask import mask
from guard.log.wording import REFUSALS
from guard.model import Finding, Judgement, strictest
from guard.policy.compiled import Policy, load_policy
from guard.policy.evaluate import judge
from guard.replay.transcript import PastCall

if TYPE_CHECKING:
    from guard.model import Json

_EXAMPLES = 3
_EXAMPLE_LENGTH = 300
_POLICIES_KEPT = 32
_CALLS_PER_FACTS = 2000


@dataclass
class Group:
    """Calls that have something in common."""

    calls: int = 0
    depend_on_files: int = 0
    examples: list[Json] = field(default_factory=list)

    def add(self, past: PastCall, source: str, used_files: bool) -> None:
        self.calls += 1
        self.depend_on_files += used_files
        if len(self.examples) < _EXAMPLES:
            # Masked together, since a part of a command may have lost the flag before its secret.
            call = past.call
            _, whole, part = mask((call.input, call.summary(), source))
            text = part if part and (len(whole) > 80 or "\n" in whole) else whole
            example = {"call": text[:_EXAMPLE_LENGTH], "agent": past.agent, "cwd": mask(past.cwd)}
            if all(example["call"] != other["call"] for other in self.examples):
                self.examples.append(example | {"time": past.time, "depends_on_files": used_files})


class Replay:
    """With `drafts`, the verdicts are those with the drafts, and `changes` says what they alter."""

    def __init__(self, drafts: Sequence[str] = ()) -> None:
        self.agents: Counter[str] = Counter()
        self.verdicts: Counter[str] = Counter()
        self.on_files: Counter[str] = Counter()  # the verdicts for which the disk was consulted
        self.rules: dict[tuple[str, str], Group] = defaultdict(Group)  # by rule and action
        self.changes: dict[tuple[str, str], Group] = defaultdict(Group)  # by old and new verdict
        self.failures = 0
        self.problems: dict[str, None] = {}
        self.drafts = tuple(drafts)
        self._facts = DiskFacts()
        self._compiled = functools.lru_cache(_POLICIES_KEPT)(self._load)
        self._policy = functools.lru_cache(_POLICIES_KEPT)(self._policy_at)
        self._compiled(os.devnull, self.drafts)  # a draft that does not load ends the replay here

    @property
    def stopped(self) -> int:
        return sum(self.verdicts[verdict] for verdict in REFUSALS)

    def _load(self, folder: str, drafts: tuple[str, ...]) -> Policy:
        policy = load_policy(folder, write_cache=False, drafts=drafts)
        self.problems |= dict.fromkeys(policy.problems)
        return policy

    def _policy_at(self, cwd: str, drafts: tuple[str, ...]) -> Policy:
        """Nothing is cached on disk, so projects with no rules of their own share a compilation."""
        project = paths.project_root(cwd)
        has_own = os.path.isdir(os.path.join(project, paths.PROJECT_FOLDER))
        policy = copy.copy(self._compiled(project if has_own else os.devnull, drafts))
        policy.project = project
        return policy

    def _judge(self, past: PastCall, drafts: tuple[str, ...]) -> tuple[Judgement, bool]:
        facts, asked = self._facts, self._facts.asked
        judgement = judge(past.call, past.cwd, self._policy(past.cwd, drafts), facts)
        # Calls share what git has said, but not its failures, and not so long that memory grows.
        failed = any("unavailable" in effect.fields for effect in judgement.effects)
        if failed or self.agents.total() % _CALLS_PER_FACTS == 0:
            self._facts = DiskFacts()
        return judgement, facts.asked > asked

    def add(self, past: PastCall) -> None:
        self.agents[past.agent] += 1
        try:
            judgement, used_files = self._judge(past, self.drafts)
            before = self._judge(past, ())[0] if self.drafts else judgement
        except Exception as error:  # as in the hook, one call that cannot be judged ends nothing
            self.failures += 1
            if self.failures <= _EXAMPLES:
                self.problems[mask(f"a call could not be judged: {describe(error)}")] = None
            return
        verdict = judgement.verdict
        self.verdicts[verdict] += 1
        self.on_files[verdict] += used_files
        by_rule: dict[str, list[Finding]] = defaultdict(list)
        for finding in judgement.findings:
            by_rule[finding.rule].append(finding)
        for rule, findings in by_rule.items():
            action = strictest(finding.action for finding in findings)
            self.rules[rule, action].add(past, _source(findings, action), used_files)
        if verdict != before.verdict:
            source = _source(judgement.findings, verdict)
            self.changes[before.verdict, verdict].add(past, source, used_files)


def _source(findings: Sequence[Finding], action: str) -> str:
    return next((show(f.effect.source) for f in findings if f.effect and f.action == action), "")
