"""`guard selftest`: the recorded payloads and every rule's examples, for CI."""

from __future__ import annotations

from typing import Annotated

import typer

from guard.cli import output
from guard.host.context import Context


def selftest(
    verbose: Annotated[bool, typer.Option("--verbose", "-v", help="Name each check.")] = False,
) -> None:
    """Check each agent's recorded payloads and each rule's examples. Writes nothing."""
    from guard.selftest import run_checks

    context = Context.current()
    passed = failed = 0
    for name, failure in run_checks(context, context.cwd):
        if failure:
            output.say(f"FAIL {name}: {failure}")
        elif verbose:
            output.say(f"ok   {name}")
        passed, failed = passed + (not failure), failed + bool(failure)
    output.say(f"selftest: {passed} passed, {failed} failed")
    raise typer.Exit(1 if failed else 0)


def register(app: typer.Typer) -> None:
    app.command()(selftest)
