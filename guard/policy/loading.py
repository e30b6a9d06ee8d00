"""Finds the policy's files, and compiles them again only when one has changed."""

from __future__ import annotations

import os

from guard.core.policy import Policy
from guard.host import cache, paths

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

    from guard.core.model import Json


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
