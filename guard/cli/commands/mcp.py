"""`guard mcp`: the notes and `explain`, as an MCP server."""

from __future__ import annotations

from importlib.util import find_spec

import typer

from guard.core.errors import GuardError


def require_extra() -> None:
    if find_spec("mcp") is None:
        raise GuardError(
            "the MCP server needs the `mcp` extra. Reinstall guard from its source folder with it,"
            " for example: pipx install --force '.[mcp]'"
        )


def mcp() -> None:
    """Serve the notes to an agent over MCP, on standard input and output."""
    require_extra()
    from guard.mcp_server import build

    build().run()


def register(app: typer.Typer) -> None:
    app.command()(mcp)
