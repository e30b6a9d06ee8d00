"""The entry point of `guard`."""

from __future__ import annotations

import importlib
import os
import pkgutil
import sys
from typing import Annotated

import typer

from guard import __version__
from guard.cli import commands
from guard.cli.output import printable
from guard.core.errors import GuardError, describe
from guard.host import console


def _show_version(wanted: bool) -> None:
    if wanted:
        print(f"guard {__version__}")
        raise typer.Exit


def _options(
    version: Annotated[
        bool,
        typer.Option("--version", callback=_show_version, is_eager=True, help="Show the version."),
    ] = False,
) -> None:
    """One policy for every AI coding agent."""


def build() -> typer.Typer:
    app = typer.Typer(
        callback=_options,
        no_args_is_help=True,
        add_completion=False,
        pretty_exceptions_enable=False,
        rich_markup_mode=None,
        context_settings={"help_option_names": ["-h", "--help"]},
    )
    for module in pkgutil.iter_modules(commands.__path__):
        importlib.import_module(f"{commands.__name__}.{module.name}").register(app)
    return app


def main() -> None:
    console.use_utf8()
    try:
        # A glob is meant for guard, and Typer would expand it on Windows.
        build()(prog_name="guard", windows_expand_args=False)
    except BrokenPipeError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
    except (GuardError, OSError) as error:
        sys.exit(f"guard: {printable(describe(error))}")
