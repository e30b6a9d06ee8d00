"""The corrections that a person has made more than once, by the agents' past transcripts."""

from __future__ import annotations

import json
import os
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import TYPE_CHECKING

from guard.learn.chat.corrections import Correction, find, is_same
from guard.learn.chat.listening import lessons_in
from guard.policy.sources import personal_folder
from guard.secrets.mask import mask

if TYPE_CHECKING:
    from guard.core.policy import Policy
    from guard.replay.history import History


@dataclass
class Repeated:
    project: str
    corrections: list[Correction] = field(default_factory=list)
    mistakes: set[str] = field(default_factory=set)  # what the lessons in them are about

    @property
    def clearest(self) -> Correction:
        """The latest that surely is meant to last, or else the latest."""
        return max(reversed(self.corrections), key=lambda correction: correction.is_plain)

    @property
    def everywhere(self) -> bool:
        return any(correction.everywhere for correction in self.corrections)


def repeated(history: History, policy: Policy) -> list[Repeated]:
    """Those made at least twice in one repository, the most frequent first."""
    groups: dict[str, list[Repeated]] = {}
    for project, correction in _corrections(history):
        mistakes = set(_mistakes(correction, policy))
        known = groups.setdefault(personal_folder(project), [])
        group = next((each for each in known if _belongs(correction, mistakes, each)), None)
        if not group:
            known.append(group := Repeated(project))
        group.corrections.append(correction)
        group.mistakes |= mistakes
    found = [group for known in groups.values() for group in known if len(group.corrections) > 1]
    return sorted(found, key=lambda group: -len(group.corrections))


def _belongs(correction: Correction, mistakes: set[str], group: Repeated) -> bool:
    if mistakes and group.mistakes:
        return bool(mistakes & group.mistakes)
    return any(is_same(correction.words, each.words) for each in group.corrections)


def _mistakes(correction: Correction, policy: Policy) -> Iterator[str]:
    """ "Stop running npm install" and "we use pnpm here" are about one mistake."""
    for lesson in lessons_in(correction, policy):
        example = lesson.command or next(iter(lesson.match), "")
        if (
            isinstance(example, str)
            and example
            and not (lesson.requires or example.startswith("git"))
        ):
            yield example.split()[0]
        else:
            yield json.dumps(lesson.model_dump(exclude={"message", "allow", "exact"}))


def _corrections(history: History) -> Iterator[tuple[str, Correction]]:
    """Oldest first. A resumed session repeats the lines of the one before, which count once."""
    seen = set()
    for source in sorted(history.sources, key=lambda source: source.changed):
        for prompt in history.prompts_in(source):
            if (prompt.time, prompt.text) not in seen and (correction := find(prompt.text)):
                seen.add((prompt.time, prompt.text))
                project = history.context.project_root(prompt.cwd)
                if os.path.isdir(project) and personal_folder(project):
                    yield project, Correction(mask(correction.words), is_plain=correction.is_plain)
