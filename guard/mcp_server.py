"""The MCP server. Each call loads the policy afresh, since the server outlives edits to it."""

from __future__ import annotations

import os
from collections.abc import Callable
from functools import wraps
from typing import Annotated, Any, ParamSpec, TypeVar

from mcp.server import MCPServer
from mcp.server.mcpserver.exceptions import ToolError
from mcp.types import ToolAnnotations
from pydantic import Field

from guard import __version__
from guard.api.explain import explain as explain_call
from guard.core.errors import GuardError, describe
from guard.core.model import ToolCall
from guard.host.context import Context
from guard.learn.lesson import parse
from guard.learn.recording import Recording, layer_of
from guard.notes.library import Library
from guard.notes.vault import Vault
from guard.notes.writing import add_note
from guard.policy.loading import load_policy
from guard.secrets.mask import mask

Parameters = ParamSpec("Parameters")
Result = TypeVar("Result")


def _vault() -> Vault:
    context = Context.current()
    return Vault.of(context, load_policy(context, context.cwd))


def _library() -> Library:
    vault = _vault()
    if not vault.folders() and (problem := vault.problem()):
        raise GuardError(problem)
    return Library(vault)


def search(query: str, limit: Annotated[int, Field(ge=1, le=50)] = 5) -> list[dict[str, Any]]:
    """Search the team's notes: rules, runbooks and lessons.

    Each result has a note's best passage as `text`, and a `path` and `heading` to pass to `read`.
    """
    return [hit.to_json() for hit in _library().search(query, limit)]


def read(note: str) -> str:
    """Read a note, by its path, title or alias. `PATH#HEADING` reads only that section."""
    found, part = _library().get_part(note)
    warning = "" if found.current else "This note is archived or has expired.\n\n"
    return warning + mask(part.text if part else found.text)


def remember(title: str, text: str, tags: list[str] | None = None, project: bool = False) -> str:
    """Write a lesson down for later sessions. If a note has this title, the text is added to it.

    With `project`, the note goes in the repository, to be shared with the team.
    """
    vault = _vault()
    return f"Saved in {vault.name(add_note(vault, title, text, tags=tags or (), project=project))}"


def explain(command: str, cwd: str = "") -> dict[str, Any]:
    """Say what a shell command would do and whether guard would stop it. It is not run."""
    context = Context.current()
    folder = os.path.join(context.cwd, context.expand_user(cwd))
    return mask(explain_call(context, ToolCall.shell(command), os.path.normpath(folder)))


def learn(
    message: str = "",
    example: str = "",
    no_read: list[str] | None = None,
    no_edit: list[str] | None = None,
    no_content: str = "",
    allow: list[str] | None = None,
    requires: str = "",
    limit: int | None = None,
    project: bool = False,
    here: bool = False,
    lessons: str = "",
    correction: int | None = None,
    dry_run: bool = False,
) -> str:
    """Turn a correction from the user into a rule that warns every agent from now on.

    `message` says what to do instead. Give one of: an `example` of the wrong shell command, the
    paths in `no_read` and `no_edit`, or `no_content`, a regex for text that must not be written.
    `allow` has examples that must stay allowed. With `requires`, the call is fine once that command
    has passed; with `limit`, that many times in a session. For any other kind of rule give
    `lessons`, in YAML, as the guard-learn skill and `guard learn --guide` show.

    Set `here` to keep it to this repository, or `project` to share it with the team. If guard asked
    you to record a correction, give its number as `correction`; alone, that keeps it as a note.
    """
    context = Context.current()
    subject = {"command": example, "read": no_read, "edit": no_edit, "content": no_content}
    terms = {"message": message, "allow": allow, "requires": requires, "limit": limit}
    fields = {key: value for key, value in (subject | terms).items() if value not in (None, "")}
    is_note = correction is not None and not (lessons or any(subject.values()))
    drafts = [] if is_note else [each | fields for each in parse(lessons)] if lessons else [fields]
    layer, policy = layer_of(here=here, project=project), load_policy(context, context.cwd)
    answer = Recording(context, policy, layer, correction=correction, dry_run=dry_run).learn(drafts)
    text = "\n".join([*answer.said, *answer.warnings, *answer.errors])
    if answer.errors:
        raise GuardError(text)
    return text


def _telling_why(tool: Callable[Parameters, Result]) -> Callable[Parameters, Result]:
    """The client sees the text of no exception but `ToolError`."""

    @wraps(tool)
    def wrapper(*args: Parameters.args, **kwargs: Parameters.kwargs) -> Result:
        try:
            return tool(*args, **kwargs)
        except (GuardError, OSError) as error:
            raise ToolError(describe(error)) from None

    return wrapper


def build() -> MCPServer:
    server = MCPServer("guard", version=__version__, log_level="WARNING")
    tools: dict[Callable[..., Any], bool] = {
        search: True,
        read: True,
        remember: False,
        explain: True,
        learn: False,
    }
    for tool, read_only in tools.items():
        hints = ToolAnnotations(
            read_only_hint=read_only, destructive_hint=False, open_world_hint=False
        )
        server.tool(annotations=hints)(_telling_why(tool))
    return server
