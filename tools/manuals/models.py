"""What vendors ship as data: npm's settings, gcloud's completion tree and AWS's API models."""

from __future__ import annotations

import functools
import json
import runpy
import shutil
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from tools.manuals.help_text import Kinds, ask

_NPM = """
const {definitions, shorthands} = require(process.argv[1]), kinds = {}
for (const [name, {type}] of Object.entries(definitions)) {
  const types = [].concat(type).filter(type => type !== null)
  kinds['--' + name] = types.includes(Boolean) ? 'flag' : 'option'
}
for (const [name, words] of Object.entries(shorthands)) {
  const kind = words.length === 1 && kinds[words[0]]
  kinds[(name.length > 1 ? '--' : '-') + name] = kind || 'flag'
}
console.log(JSON.stringify(kinds))
"""
_AWS = """
import json
from awscli.clidriver import create_clidriver
driver = create_clidriver()
def kinds(table):
    named = (a for a in table.values() if a.cli_name.startswith("--"))
    return {a.cli_name: "flag" if getattr(a, "_action", None) in ("store_true", "store_false",
        "version") else "option" for a in named}
services = driver._get_command_table()
found = {"": kinds(driver._get_argument_table())}
found |= {f"s3 {name}": kinds(c.arg_table) for name, c in services["s3"].subcommand_table.items()}
print(json.dumps(found))
"""


def installed(program: str) -> Path:
    return Path(shutil.which(program) or program).resolve()


@functools.cache
def npm() -> dict[str, Kinds]:
    definitions = installed("npm").parents[1] / "node_modules/@npmcli/config/lib/definitions"
    return {"": json.loads(ask(["node", "-e", _NPM, str(definitions)]))}


@functools.cache
def aws() -> dict[str, Kinds]:
    """The global options and those of `s3`. No other command has operands to mistake for values."""
    found: dict[str, Kinds] = json.loads(
        ask([str(installed("aws").with_name("python")), "-c", _AWS])
    )
    return found


@functools.cache
def gcloud() -> dict[str, Kinds]:
    data = installed("gcloud").parents[1] / "data/cli/gcloud_completions.py"
    return dict(_walk([], runpy.run_path(str(data))["STATIC_COMPLETION_CLI_TREE"]))


def _walk(path: list[str], node: dict[str, Any]) -> Iterator[tuple[str, Kinds]]:
    flags = node["flags"].items()
    yield " ".join(path), {name: "flag" if kind == "bool" else "option" for name, kind in flags}
    for name, child in node["commands"].items():
        yield from _walk([*path, name], child)


def aws_operations() -> Iterator[tuple[str, str, dict[str, Any], dict[str, Any]]]:
    """Each service and operation as the command line names them, with its model and the shapes."""
    from guard.analysis.parameters import kebab_case

    renamed = {"s3": "s3api", "codedeploy": "deploy", "config": "configservice"}
    models = sorted(installed("aws").parents[1].glob("lib/*/site-packages/**/service-2.json"))
    for service, path in {path.parents[1].name: path for path in models}.items():
        model = json.loads(path.read_text(encoding="utf-8"))
        for name, operation in model["operations"].items():
            yield renamed.get(service, service), kebab_case(name), operation, model["shapes"]
