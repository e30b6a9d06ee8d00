"""The administrator's settings, and the fleet check. /etc is a folder of the test's own."""

import json
import stat
import tomllib

import pytest

from guard.harness import adapter, registry
from guard.host.context import Context
from guard.install import installer, managed, survey
from guard.install.managed import ManagedTarget
from guard.install.target import Target
from tests import private_etc

THEIRS = """# Kept by IT.
allowed_approval_policies = ["on-request"]

[[hooks.PreToolUse]]
[[hooks.PreToolUse.hooks]]
type = "command"
command = "audit"
"""


@pytest.fixture
def etc(machine):
    return machine.home.parent / "etc"


@pytest.fixture
def context(warm, etc):
    return Context(warm.env, str(warm.project), system_dir=str(etc / "guard"))


def install(context, name, kind=ManagedTarget):
    context = managed.context_for(context) if kind is ManagedTarget else context
    with installer.begin(context, dry_run=False) as run:
        assert (
            run.install(kind(context, registry.load_spec(context, name), context.cwd)).error == ""
        )


def states(context, name):
    return {w.target.scope: w.state for w in survey.survey(context, [name])[0] if w.installed}


def test_the_administrators_own_settings_are_kept_and_come_back(machine, context, etc):
    file = machine.write(etc / "codex/requirements.toml", THEIRS)
    install(context, "codex")
    settings = tomllib.loads(file.read_text())
    audit, own = (group["hooks"][0]["command"] for group in settings["hooks"]["PreToolUse"])
    assert audit == "audit" and "guard-hook codex@managed PreToolUse" in own
    assert settings["features"] == {"hooks": True} and file.read_text().startswith("# Kept by IT.")
    assert states(context, "codex") == {"managed": "guarded"}
    assert not (machine.home / ".codex").exists()
    file.write_text(file.read_text().replace("timeout = 30", "timeout = 1", 1))
    assert states(context, "codex") == {"managed": "stale"}
    install(context, "codex")
    assert tomllib.loads(file.read_text()) == settings
    with installer.begin(managed.context_for(context), dry_run=False) as run:
        assert run.uninstall_managed(run.record.installs[0]).error == ""
    assert file.read_text().strip() == THEIRS.strip()


def test_status_reads_the_administrators_settings(machine, context, etc):
    install(context, "claude", Target)
    machine.write(
        etc / "claude-code/managed-settings.d/10-it.json", '{"allowManagedHooksOnly": true}'
    )
    assert states(context, "claude") == {"user": "stale"}
    install(context, "claude")
    assert stat.S_IMODE((etc / "claude-code/managed-settings.json").stat().st_mode) == 0o644
    assert states(context, "claude") == {"managed": "guarded"}
    machine.write(etc / "claude-code/managed-settings.d/20-it.json", '{"disableAllHooks": true}')
    assert states(context, "claude") == {"user": "stale", "managed": "stale"}


def test_a_person_can_still_switch_geminis_hook_off_and_status_says_so(machine, context):
    install(context, "gemini")
    machine.write(
        machine.home / ".gemini/settings.json", '{"hooksConfig": {"disabled": ["guard"]}}'
    )
    assert states(context, "gemini") == {"managed": "stale"}


def test_on_error_deny_reaches_the_hook_that_judges_calls_and_no_other(machine, context, etc):
    install(context, "claude")
    machine.write(machine.config / "config.yaml", "on_error: deny")
    assert states(context, "claude") == {"managed": "guarded"}
    machine.write(etc / "guard/config.yaml", "on_error: deny")
    assert states(context, "claude") == {"managed": "stale"}
    install(context, "claude")
    hooks = json.loads((etc / "claude-code/managed-settings.json").read_text())["hooks"]
    entries = {event: groups[0]["hooks"][0] for event, groups in hooks.items()}
    assert [event for event, entry in entries.items() if entry.get("onFailure")] == ["PreToolUse"]
    missing = entries["PreToolUse"]["command"].replace("guard-hook ", "guard-hook-gone ", 1)
    reply = json.loads(machine.run("sh", "-c", missing).stdout)
    assert reply["hookSpecificOutput"]["permissionDecision"] == "deny"


def test_the_managed_hook_always_answers_and_the_persons_stands_back(context):
    def kind(route, session):
        payload = {"hook_event_name": "PreToolUse", "session_id": session, "tool_name": "Bash"}
        spec = registry.load_spec(context, route)
        return adapter.read_event(context, spec, payload | {"tool_input": {"command": "ls"}}).kind

    routes = ("claude@project", "claude@managed", "claude", "claude@project", "claude@managed")
    assert [kind(route, "a") == "before_tool" for route in routes] == [
        True,
        True,
        False,
        False,
        True,
    ]
    assert kind("claude", "b") == "before_tool"


@pytest.mark.slow
def test_the_fleet_check(warm, monkeypatch):
    etc = private_etc.for_processes(warm, monkeypatch)

    def failure():
        done = warm.guard("status", "--check", "--json", env={"PATH": "/usr/bin:/bin"})
        assert json.loads(done.stdout)["agents"] and done.returncode == bool(done.stderr)
        return done.stderr

    assert "no agent is guarded" in failure()
    assert warm.guard("install", "claude", "--managed").returncode == 0
    assert failure() == ""
    (warm.home / ".codex").mkdir()
    assert "codex is not guarded" in failure()
    assert warm.guard("install", "--managed").returncode == 0
    warm.write(etc / "guard/config.yaml", "locked: [git.*]")
    assert failure() == ""
    warm.write(warm.config / "config.yaml", "rules: {git.skip-hooks: off}")
    assert "the policy has problems" in failure()
    assert warm.guard("policy", "check").returncode == 1
    assert "no administrator settings" in warm.guard("install", "pi", "--managed").stderr
