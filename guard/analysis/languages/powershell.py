"""PowerShell source, run in a new shell, and the command line of `pwsh` and `powershell`."""

from __future__ import annotations

from guard.analysis.command import reader
from guard.analysis.powershell import commands, values
from guard.analysis.powershell.interpreter import Interpreter
from guard.analysis.windows import session

TYPE_CHECKING = False
if TYPE_CHECKING:
    from guard.analysis.command import Command
    from guard.analysis.powershell.values import Value
    from guard.core.model import Json

# Each switch that takes a value: its name, the shortest start that counts, and other spellings.
_OPTIONS = (
    ("command", "c", ()),
    ("commandwithargs", "commandw", ("cwa",)),
    ("file", "f", ()),
    ("encodedcommand", "e", ("ec",)),
    ("executionpolicy", "ex", ("ep",)),
    ("workingdirectory", "wo", ("wd",)),
    ("windowstyle", "w", ()),
    ("inputformat", "inp", ("if",)),
    ("outputformat", "o", ("of",)),
    ("encodedarguments", "encodeda", ("ea",)),
    ("configurationname", "config", ()),
    ("settingsfile", "settings", ()),
    ("version", "v", ()),
)


def read(command: Command, text: str) -> None:
    shell = Interpreter(command.analysis, session.start(command))
    script = shell.parse(text)
    statements = script.node.children
    if command.argv[1:] or command.stdin or any(node.kind == "param" for node in statements):
        arguments = [_argument(word) for word in command.argv[1:]]
        call = commands.Call(
            command.source, script, arguments, values.from_lines(command.stdin) or None
        )
        output = commands.dispatch(shell, call)
    else:
        output = shell.run_all(statements)
    command.output = values.lines(output)


def _argument(word: str) -> Value:
    name, colon, value = word[1:].partition(":")
    if not word.startswith("-") or not name.isidentifier():
        return word
    given = {"$true": True, "$false": False}.get(value.lower(), value)
    return commands.parameter(name, *([given] if colon else []))


def _option(word: str) -> str:
    typed = word.lstrip("-/").lower()
    for name, shortest, others in _OPTIONS:
        if typed in others or (name.startswith(typed) and typed.startswith(shortest)):
            return name
    return ""


def start(command: Command, _values: Json) -> str:
    """Without a switch, `powershell` takes its words for a command, and `pwsh` for a file."""
    words, how = command.argv[1:], ""
    while (
        words
        and not how
        and words[0][1:]
        and words[0][0] in "-/"
        and words[0].strip("-/").isalpha()
    ):
        name, words = _option(words[0]), words[1:]
        if name in ("command", "commandwithargs", "file", "encodedcommand"):
            how = name
        elif name and words:
            command.place = command.place.inside(words[0] if name == "workingdirectory" else ".")
            words = words[1:]
    if words in ([], ["-"]):
        source, command.stdin = command.stdin, ""
        return command.code(source, "powershell") if source else ""
    if how == "encodedcommand":
        source = words[0] if not values.is_known(words[0]) else _decoded(words[0])
        return command.code(source, "powershell")
    if how == "commandwithargs":
        return command.code(words[0], "powershell", args=words[1:])
    if how == "file" or (not how and words[0].lower().endswith(".ps1")):
        script = command.child(words, command.place.on_windows())
        reader("programs.run")(script, "powershell")
        return script.output
    return command.code(" ".join(words), "powershell")


def _decoded(encoded: str) -> str:
    source: str = reader("powershell.methods.decode")(encoded)
    return source


def run_cmdlet(command: Command, name: str) -> None:
    """A cmdlet in another shell's command: the tool may be PowerShell's after all."""
    shell = Interpreter(command.analysis, session.start(command))
    arguments = [_argument(word) for word in command.argv[1:]]
    call = commands.Call(command.source, name, arguments, values.from_lines(command.stdin) or None)
    command.output = values.lines(commands.dispatch(shell, call))
