"""Finds the policy's files, and compiles them again only when one has changed."""

from __future__ import annotations

import os

from guard.core.policy import Policy
from guard.host import cache, paths
from guard.host.context import PROJECT_FOLDER

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

    from guard.core.model import Json
    from guard.host.context import Context


def trust_file(context: Context) -> str:
    return os.path.join(context.state_dir, "trusted.json")


def layer_folders(context: Context, project: str) -> dict[str, str]:
    return {"user": context.config_dir, "project": os.path.join(project, PROJECT_FOLDER)}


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


def _own_sources(context: Context, project: str) -> list[str]:
    found = paths.yaml_files(os.path.join(context.config_dir, "harnesses"))
    for folder in layer_folders(context, project).values():
        found += paths.yaml_files(folder) + paths.yaml_files(os.path.join(folder, "policies"))
    return found


def load_policy(
    context: Context, cwd: str, *, write_cache: bool = True, drafts: Sequence[str] = ()
) -> Policy:
    """The policy in force at `cwd`. `drafts` are further rule files, as if they were the user's."""
    project = context.project_root(cwd)

    def build() -> Json:
        from guard.policy.compiler import compile_policy

        return compile_policy(context, project, drafts, write=write_cache and not drafts)

    if drafts:
        return Policy(build(), project)
    try:
        own = _own_sources(context, project)
    except OSError:
        return Policy(build(), project)
    # Projects with no files of their own share one compiled policy.
    key = project if os.path.isdir(layer_folders(context, project)["project"]) else ""
    sources = [*built_in_sources(), *own, trust_file(context)]
    path = cache.path_of(context, "policy", paths.PACKAGE + key)
    return Policy(cache.cached(path, sources, build, write=write_cache), project)
