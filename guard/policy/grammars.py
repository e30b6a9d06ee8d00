"""Compiles a program's grammar into the tables that the flag parser reads."""

from __future__ import annotations

from typing import Any

from guard.core.conditions import as_list

Json = dict[str, Any]
_KINDS = {"flags": "flag", "options": "option", "attached": "attached"}


def compile_programs(programs: Json) -> dict[str, Json | str]:
    """Each grammar under its first name. `a|b` makes `b` an alias, which holds the name `a`."""
    table: dict[str, Json | str] = {}
    for key, program in programs.items():
        name, *aliases = key.split("|")
        table[name] = _node(program) | {"name": name}
        table |= dict.fromkeys(aliases, name)
    return table


def _node(source: Json) -> Json:
    node = {key: value for key, value in source.items() if key not in (*_KINDS, "commands")}
    for key in node.keys() & {"operands", "final"}:
        node[key] = as_list(node[key])
    spellings = {
        spelling: (name, kind)
        for key, kind in _KINDS.items()
        for name, written in source.get(key, {}).items()
        for spelling in as_list(written)
    }
    if spellings:
        node["spellings"] = spellings
    for key, command in source.get("commands", {}).items():
        _add_command(node, key.split(), _node(command))
    return node


def _add_command(parent: Json, words: list[str], node: Json) -> None:
    """`db reset|wipe` nests. Commands that share a first name are merged."""
    name, *aliases = words[0].split("|")
    commands = parent.setdefault("commands", {})
    name = commands[name] if isinstance(commands.get(name), str) else name
    child = commands.setdefault(name, {})
    for alias in aliases:
        commands.setdefault(alias, name)
    if words[1:]:
        _add_command(child, words[1:], node)
    else:
        nested = child.get("commands", {}) | node.get("commands", {})
        child.update(node, **({"commands": nested} if nested else {}))
