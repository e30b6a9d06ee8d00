"""The policy in the form that the hook reads: plain data, unpacked only as far as a call needs."""

from __future__ import annotations

import marshal
import os

from guard.host import cache, paths

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

    from guard.model import Json

    # A rule's id, with a field and the texts of which that field must hold one for it to match.
    Candidate = tuple[str, str, tuple[str, ...]]


class Policy:
    def __init__(self, data: Json, project: str) -> None:
        self.project = project
        self.revision: str = data["revision"]
        self.problems: list[str] = data["problems"]
        self.settings: Json = data["settings"]
        self.path_fields: list[str] = data["path_fields"]
        self._data = data
        self._unpacked: dict[tuple[str, str], Json] = {}

    def _unpack(self, table: str, key: str) -> Json | None:
        packed = self._data[table].get(key)
        if isinstance(packed, str):
            return self._unpack(table, packed)
        if packed is not None and (table, key) not in self._unpacked:
            self._unpacked[table, key] = marshal.loads(packed)
        return self._unpacked.get((table, key))

    def grammar(self, program: str) -> Json | None:
        return self._unpack("programs", program)

    def rule(self, identifier: str) -> Json | None:
        return self._unpack("rules", identifier)

    def rules(self) -> list[Json]:
        """Every rule, with those that are turned off: their `action` is `off`."""
        return [rule for identifier in self._data["rules"] if (rule := self.rule(identifier))]

    def candidates(self, effect: str) -> Sequence[Candidate]:
        """The rules that may fire on this kind of effect."""
        found: Sequence[Candidate] = self._data["index"].get(effect, ())
        return found

    def requirements(self) -> list[str]:
        """The ids of the rules that have a `requires`."""
        return list(self._data["requirements"])

    def patterns(self, list_name: str) -> list[str]:
        found: list[str] = self._data["lists"].get(list_name, [])
        return found


def layer_folders(project: str) -> dict[str, str]:
    return {"user": paths.config_dir(), "project": os.path.join(project, paths.PROJECT_FOLDER)}


def built_in_files(folder: str) -> list[str]:
    return paths.yaml_files(os.path.join(paths.bundled("policies"), folder))


def built_in_sources() -> list[str]:
    compiler = os.path.join(os.path.dirname(__file__), "compiler.py")
    specs = paths.yaml_files(paths.bundled("harnesses"))
    return [
        compiler,
        *built_in_files(""),
        *built_in_files("programs"),
        *built_in_files("rules"),
        *specs,
    ]


def _own_sources(project: str) -> list[str]:
    found = paths.yaml_files(os.path.join(paths.config_dir(), "harnesses"))
    for folder in layer_folders(project).values():
        found += paths.yaml_files(folder) + paths.yaml_files(os.path.join(folder, "policies"))
    return found


def load_policy(cwd: str, *, write_cache: bool = True, drafts: Sequence[str] = ()) -> Policy:
    """The policy in force at `cwd`. `drafts` are further rule files, as if they were the user's."""
    project = paths.project_root(cwd)

    def build() -> Json:
        from guard.policy.compiler import compile_policy

        return compile_policy(project, drafts, write=write_cache and not drafts)

    if drafts:
        return Policy(build(), project)
    try:
        own = _own_sources(project)
    except OSError:
        return Policy(build(), project)
    # Projects with no files of their own share one compiled policy.
    key = project if os.path.isdir(layer_folders(project)["project"]) else ""
    sources = [*built_in_sources(), *own, paths.trust_file()]
    path = cache.path_of("policy", paths.PACKAGE + key)
    return Policy(cache.cached(path, sources, build, write=write_cache), project)
