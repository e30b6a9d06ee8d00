"""What running a program does, by its grammar or, for a script, by its text."""

from __future__ import annotations

import posixpath

from guard.analysis import emits
from guard.analysis.flags import Arguments
from guard.core import holes
from guard.core.conditions import matches_text
from guard.core.errors import LimitReached

TYPE_CHECKING = False
if TYPE_CHECKING:
    from guard.analysis.command import Command
    from guard.analysis.context import Analysis, Catalog
    from guard.core.model import Json

_COMMAND_WORDS = 3


def identify(catalog: Catalog, word: str) -> tuple[str, Json]:
    """A program's name and grammar, whether it is `/bin/RM`, `python3.12` or `cdk@2`."""
    package = word[:1] + word[1:].partition("@")[0]
    name = posixpath.basename(package).removesuffix(".exe") or word
    folded = name.lower()
    family = folded.partition(".")[0] + ".*"
    if folded.startswith("@"):
        return name, {}  # such grammars describe libraries and tools, not programs
    for candidate in (package, folded, folded.rstrip("0123456789.-"), family):
        if grammar := catalog.grammar(candidate):
            return grammar["name"].removesuffix(".*"), grammar
    return name, {}


def run(command: Command, language: str = "") -> None:
    """Emit all that `command.argv` does. With a `language`, its first word is a script in it."""
    if not command.argv or not command.argv[0]:
        return
    analysis, word = command.analysis, command.argv[0]
    with analysis.budget:
        if analysis.origin(word):
            command.code(word, "other")
        name, grammar = identify(analysis.catalog, word)
        arguments = Arguments(grammar, command.argv[1:])
        values = arguments.values
        for folder in values.get("chdir", ()):
            command.place = command.place.inside(folder)
        command.common = {"program": name, "command": _subcommands(arguments)}
        inert = bool(values.get("help") or values.get("dry_run"))
        inert = inert or command.argv[1:] == ["--version"]
        read_only = inert or bool(arguments.setting("read_only"))
        typed_name = posixpath.basename(word)
        command.emit(
            "run",
            program=name if typed_name == name else [name, typed_name],
            args=arguments.operands + arguments.option_values,
            flags=arguments.all_spellings(),
            text=" ".join([typed_name, *command.argv[1:]]),
            dry_run=inert,
            read_only=read_only,
        )
        if not inert:
            try:
                command.output += _apply_grammar(command, arguments)
                if language or "/" in word:
                    command.output += _run_script(command, language)
            except (LimitReached, RecursionError):
                raise
            except Exception as error:
                analysis.failures.append(error)
        command.output = command.output or holes.UNKNOWN
        analysis.disk_known &= read_only


def _apply_grammar(command: Command, arguments: Arguments) -> str:
    values = {
        "args": command.argv[1:],
        "operands": arguments.operands,
        "command": arguments.typed,
        "stdin": command.stdin,
        "env": [f"{name}={value}" for name, value in command.env.items()],
        **arguments.values,
    }
    shared = [emit for node in arguments.nodes for emit in node.get("always", ())]
    known = arguments.nodes[0]
    node = arguments.nodes[-1] if known else command.analysis.catalog.grammar("@unknown") or {}
    return emits.apply(command, [*shared, *node.get("emits", ())], values)


def _subcommands(arguments: Arguments) -> list[str]:
    """Every way to name what is asked of the program: `db`, `db reset`, `db reset now`."""
    sure = [word for i, word in enumerate(arguments.operands) if i not in arguments.maybe_values]
    names: dict[str, None] = {}
    for head in (arguments.command, arguments.typed):
        for tail in (sure, arguments.operands):
            words = [*head, *tail[:_COMMAND_WORDS]]
            names |= dict.fromkeys(" ".join(words[: end + 1]) for end in range(len(words)))
    return list(names)


def is_installed(analysis: Analysis, path: str) -> bool:
    """Whether a script came with a tool. Those are judged by their name, not read."""
    patterns = analysis.catalog.patterns("installed_programs")
    return path not in analysis.written and matches_text(patterns, path)


def _run_script(command: Command, language: str) -> str:
    analysis = command.analysis
    host, path = command.place.locate(command.argv[0])
    if host or is_installed(analysis, path):
        return ""
    text = analysis.written.get(path) or analysis.content(path)
    if not text:
        return ""
    language = language or language_of(analysis.catalog, analysis.resolve(text))
    return command.code(text, language, file=path, args=command.argv[1:])


def language_of(catalog: Catalog, script: str) -> str:
    if not script.startswith("#!"):
        return "shell"
    words = script[2:].partition("\n")[0].split()
    languages = (identify(catalog, word)[1].get("language") for word in words)
    return next(filter(None, languages), "other")
