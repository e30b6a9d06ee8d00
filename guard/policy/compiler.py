"""Builds the policy from its three layers. An invalid file gives way to its last good text."""

from __future__ import annotations

import math
import os
import time
import zlib
from collections.abc import Callable, Sequence
from typing import Any

from guard.core.errors import describe
from guard.host import files, paths, yamlfile
from guard.host.context import Context
from guard.host.yamlfile import Document, InvalidFile
from guard.policy import builtin, overrides, rulefile
from guard.policy.loading import layer_folders
from guard.policy.settings import Settings
from guard.policy.trust import is_trusted

Json = dict[str, Any]
# A project that kept the hook busy until the agent gave up on it would have turned guard off.
_PROJECT_SECONDS = 8
_CONFIG_NAMES = ("config.yaml", "config.yml")


def compile_policy(context: Context, project: str, drafts: Sequence[str], *, write: bool) -> Json:
    return _Compiler(context, project, write).compile(drafts)


class _Compiler:
    def __init__(self, context: Context, project: str, write: bool) -> None:
        self.context = context
        self._project = project
        self._write = write
        self._rules = builtin.load(context, write=write)
        self._deadline = time.monotonic() + _PROJECT_SECONDS
        self._problems: list[str] = []
        self._configs: list[tuple[Document, Json, bool]] = []

    def compile(self, drafts: Sequence[str]) -> Json:
        for layer, folder in layer_folders(self.context, self._project).items():
            configs = [path for path in self._list(folder) if path.endswith(_CONFIG_NAMES)]
            for path in configs[:1]:
                self._load(path, layer, self._add_config)
            for path in self._list(os.path.join(folder, "policies")):
                self._load(path, layer, self._add_rules)
        for path in drafts:
            self._rules = rulefile.added(
                self._rules, yamlfile.load(path, self.context.home), "draft", may_loosen=True
            )
        settings = Settings.model_validate({}).model_dump(mode="json")
        for document, given, may_loosen in self._configs:
            config = overrides.Config(document, given, may_loosen)
            settings = config.apply(settings, self._rules)
            self._problems += config.problems
        overrides.switch_off_packs(self._rules)
        return self._rules.pack(settings, self._problems)

    def _list(self, folder: str) -> list[str]:
        try:
            return paths.yaml_files(folder)
        except OSError as error:
            self._problems.append(f"{describe(error)}. The files in it are not in force.")
            return []

    def _add_config(self, document: Document, _layer: str, may_loosen: bool) -> None:
        given = document.validate(Settings).model_dump(mode="json", exclude_unset=True)
        self._configs.append((document, given, may_loosen))
        for name, patterns in given.get("lists", {}).items() if may_loosen else ():
            if name not in self._rules.lists:
                unknown = f"unknown list `{name}`.{yamlfile.suggest(name, self._rules.lists)}"
                self._problems.append(document.problem(["lists", name], unknown))
            self._rules.extend_lists({name: patterns})

    def _add_rules(self, document: Document, layer: str, may_loosen: bool) -> None:
        deadline = math.inf if may_loosen else self._deadline
        self._rules = rulefile.added(
            self._rules, document, layer, may_loosen=may_loosen, deadline=deadline
        )

    def _load(self, path: str, layer: str, add: Callable[[Document, str, bool], None]) -> None:
        def attempt(source: str) -> str:
            text = yamlfile.read(source)
            add(
                yamlfile.parse(text, path, self.context.home),
                layer,
                layer == "user" or is_trusted(self.context, path, text),
            )
            return text

        name = f"{zlib.crc32(os.fsencode(path)):08x}-{os.path.basename(path)}"
        last_good = os.path.join(self.context.state_dir, "last-good", name)
        try:
            self._keep(attempt(path), last_good)
        except InvalidFile as error:
            try:
                attempt(last_good)
                outcome = "Its last good version stays in force."
            except InvalidFile:
                outcome = "The file is not in force."
            self._problems += [f"{problem} {outcome}" for problem in error.problems]

    def _keep(self, text: str, last_good: str) -> None:
        try:
            if self._write:
                files.make_private_dir(self.context.state_dir)
                files.write_atomic(last_good, text.encode(), durable=False)
        except OSError:
            pass  # the stages that need the state report that it cannot be written
