"""`guard notes`: search, show and add."""

from __future__ import annotations

import re
import sys
from typing import TYPE_CHECKING, Annotated

import typer

from guard.cli.output import print_json, print_table, say, warn
from guard.core.errors import GuardError
from guard.host import files
from guard.host.context import Context

if TYPE_CHECKING:
    from guard.core.policy import Policy
    from guard.notes.library import Library

AsJson = Annotated[bool, typer.Option("--json", help="Print JSON.")]


def current_policy(context: Context) -> Policy:
    from guard.policy.loading import load_policy

    policy = load_policy(context, context.cwd)
    for problem in policy.problems:
        warn(f"guard: {problem}")
    return policy


def open_library(context: Context, policy: Policy) -> Library:
    from guard.notes.library import Library
    from guard.notes.vault import Vault

    vault = Vault.of(context, policy)
    if problem := vault.problem():
        if not vault.folders():
            raise GuardError(problem)
        warn(f"guard: {problem}")
    return Library(vault, progress=_show_progress)


def _show_progress(done: int, total: int) -> None:
    same_line = sys.stderr.isatty() and done < total
    typer.echo(
        f"Indexing notes: {done:,} of {total:,}" + "\r" * same_line, nl=not same_line, err=True
    )


def search(
    query: Annotated[list[str], typer.Argument(help="Words, a question or an error message.")],
    as_json: AsJson = False,
    limit: Annotated[int, typer.Option("--limit", "-n", min=1, help="The most to list.")] = 10,
) -> None:
    """List the notes that match, best first."""
    context = Context.current()
    text = " ".join(query)
    if not text.strip():
        raise GuardError("the query is empty.")
    library = open_library(context, current_policy(context))
    hits = library.search(text, limit)
    for problem in library.problems()[:5]:
        warn(f"guard: {problem}")
    if as_json:
        print_json([hit.to_json() for hit in hits])
    elif hits:
        rows = ((f"{hit.score:.2f}", hit.name, hit.title) for hit in hits)
        print_table(("SCORE", "PATH", "TITLE"), rows)
    elif library.count():
        say("No note matches.")
    else:
        say(f"There are no notes in {context.abbreviate(library.vault.personal)} yet.")


def show(
    name: Annotated[list[str], typer.Argument(help="A note's path, title or alias.")],
    as_json: AsJson = False,
) -> None:
    """Print a note."""
    context = Context.current()
    note = open_library(context, current_policy(context)).get(" ".join(name))
    if not note.current:
        warn(f"guard: {note.name} is archived or has expired.")
    if as_json:
        print_json({"path": note.name, "title": note.title, "tags": note.tags, "text": note.text})
    else:
        say(note.text.rstrip("\n"))


def add(
    title: Annotated[str, typer.Argument(help="The title, which also names the file.")],
    text: Annotated[
        str, typer.Argument(help="The note, in Markdown. Without it, standard input is read.")
    ] = "-",
    tag: Annotated[list[str] | None, typer.Option(help="A tag for a new note. Repeatable.")] = None,
    folder: Annotated[str, typer.Option(help="A sub-folder to put it in.")] = "",
    project: Annotated[
        bool, typer.Option("--project", help="Write to the project's .guard/notes.")
    ] = False,
) -> None:
    """Write a note. If one has this title, add to its end."""
    from guard.notes.vault import Vault
    from guard.notes.writing import add_note
    from guard.secrets.mask import mask

    context = Context.current()
    for word in (title, text):
        if re.fullmatch(r"--?\w[\w=-]*", word):
            raise GuardError(f"there is no option {word}. See `guard notes add --help`.")
    if text == "-":
        if sys.stdin.isatty():
            warn("Type the note, then Ctrl-D.")
        text = files.decode(sys.stdin.buffer.read())
    vault = Vault.of(context, current_policy(context))
    path = add_note(vault, title, text, tags=tag or (), project=project, folder=folder)
    if mask(text) != text:
        warn("guard: what looked like a secret was masked.")
    say(f"Saved in {context.abbreviate(path)}")


def register(app: typer.Typer) -> None:
    group = typer.Typer(help="Search, read and write notes.", no_args_is_help=True)
    group.command()(search)
    group.command()(show)
    # A note often begins with the dash of a list item, which must not be read as options.
    as_text = {"ignore_unknown_options": True, "help_option_names": ["--help"]}
    group.command(context_settings=as_text)(add)
    app.add_typer(group, name="notes")
