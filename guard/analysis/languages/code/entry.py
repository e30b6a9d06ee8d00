"""Decides whether a script is worth parsing. Most are not, and this is all that they load."""

from __future__ import annotations

from guard.analysis.command import reader
from guard.core import holes

TYPE_CHECKING = False
if TYPE_CHECKING:
    from guard.analysis.command import Command
    from guard.core.model import Json

_SEPARATORS = str.maketrans(dict.fromkeys("!\"#$%&'()*+,-./:;<=>?@[\\]^{|}~", " ") | {"`": " qx "})


def read(command: Command, text: str, language: str, parse: str) -> None:
    """`parse` names the function that turns `text` into a tree."""
    catalog = command.analysis.catalog
    apis: Json = {}
    for key in (f"@{language}", "@code"):  # the first pattern that fits is used
        table = (catalog.grammar(key) or {}).get("commands", {})
        apis |= {name: table[api] if isinstance(api, str) else api for name, api in table.items()}
    words = set(text.translate(_SEPARATORS).split())
    named = [api for name, api in apis.items() if not api.get("read_only") and _names(words, name)]
    if named or holes.has_hole(text):
        tree = reader(f"languages.code.{parse}")(text, language)
        reader("languages.code.machine.run")(command, tree, text, language, apis, named)


def _names(words: set[str], api: str) -> bool:
    """Whether the words include the first and the last part of a dotted name."""
    first, last = api.partition(".")[0], api.rpartition(".")[2]
    if first[0] not in "*$" and first not in words:
        return False
    if last.endswith("*"):
        return any(word.startswith(last[:-1]) for word in words)
    return last.lstrip("*$") in words
