"""`guard policy`: list, show and check the rules in force."""

from __future__ import annotations

import os
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from guard.cli import output
from guard.errors import GuardError
from guard.host import paths

if TYPE_CHECKING:
    from guard.policy.compiled import Policy

AsJson = Annotated[bool, typer.Option("--json", help="Print JSON.")]
_BOOKKEEPING = ("pack", "layer", "enabled", "file", "overridden")
policy_app = typer.Typer(help="List, show and check the rules in force here.")


def _load() -> Policy:
    from guard.policy.compiled import load_policy

    policy = load_policy(paths.working_dir(), write_cache=False)
    for problem in policy.problems:
        output.warn(f"guard: {problem}")
    return policy


@policy_app.callback(invoke_without_command=True)
def _default(context: typer.Context, as_json: AsJson = False) -> None:
    if context.invoked_subcommand is None:
        list_rules(as_json)


@policy_app.command("list")
def list_rules(as_json: AsJson = False) -> None:
    """List every rule, with its action and where it comes from."""
    rules = _load().rules()
    if as_json:
        output.print_json([_public(rule) for rule in rules])
        return
    rows = [(rule["id"], rule["action"], rule["layer"], rule["pack"]) for rule in rules]
    output.print_table(("RULE", "ACTION", "LAYER", "PACK"), rows)


def _public(rule: dict[str, Any]) -> dict[str, Any]:
    return {key: rule[key] for key in ("id", "action", "layer", "pack", "file", "message")}


@policy_app.command()
def show(identifier: Annotated[str, typer.Argument(metavar="RULE")]) -> None:
    """Show one rule as it is in force, with the changes that a config makes to it."""
    import yaml

    from guard.host.yamlfile import suggest

    policy = _load()
    rule = policy.rule(identifier)
    if not rule:
        hint = suggest(identifier, (rule["id"] for rule in policy.rules()))
        raise GuardError(f"there is no rule `{identifier}`.{hint or ' `guard policy` lists them.'}")
    changed = "; its action is set in a config" if rule.get("overridden") else ""
    output.say(f"# {rule['layer']}: {rule['file']}{changed}")
    shown = {key: value for key, value in rule.items() if value and key not in _BOOKKEEPING}
    text = yaml.safe_dump(shown, sort_keys=False, allow_unicode=True, default_flow_style=None)
    output.say(text.rstrip())


@policy_app.command()
def check(
    files: Annotated[
        list[Path] | None, typer.Argument(exists=True, dir_okay=False, help="Further rule files.")
    ] = None,
) -> None:
    """Check the config and rule files, with their examples. Exits 1 on a problem."""
    from guard.policy.compiled import load_policy

    drafts = [os.path.abspath(file) for file in files or ()]
    policy = load_policy(paths.working_dir(), write_cache=False, drafts=drafts)
    for problem in policy.problems:
        output.say(problem)
    if policy.problems:
        raise typer.Exit(1)
    active = sum(rule["action"] != "off" for rule in policy.rules())
    output.say(f"The policy is valid: {active} rules are in force, at revision {policy.revision}.")


def register(app: typer.Typer) -> None:
    app.add_typer(policy_app, name="policy")
