"""`guard status`, `guard doctor` and `guard repair`."""

import json
import shutil

import pytest

from guard.harness import registry
from guard.host.context import Context
from tests.machine import BIN

pytestmark = pytest.mark.usefixtures("warm")


def states(cli):
    agents = json.loads(cli("status", "--json"))["agents"]
    return {(a["agent"], a["scope"]): a["state"] for a in agents if a["state"] != "off"}


def rewrite(path, old, new):
    assert old in path.read_text()
    path.write_text(path.read_text().replace(old, new))


def hook_commands(path):
    entries = (groups[0] for groups in json.loads(path.read_text())["hooks"].values())
    return [entry.get("bash") or entry["hooks"][0]["command"] for entry in entries]


@pytest.mark.slow
def test_doctor_proves_every_agent_and_leaves_no_trace(cli, machine):
    assert "no agent is guarded" in cli("doctor", status=1)
    cli("install", *registry.names(Context.current()))
    cli("install", "claude", "opencode", "--project")
    before = set(machine.home.rglob("*"))
    assert cli("doctor").count("refused a test call") == 16
    assert cli("status").count("never") == 16
    assert set(machine.home.rglob("*")) == before


def test_status_shows_the_last_call_a_pause_and_a_broken_policy(cli, machine):
    cli("install", "claude")
    machine.bash("ls")
    cli("pause", "--for", "30m")
    machine.write(machine.config / "policies/mine.yaml", "rules: [")
    output = cli("status")
    assert "s ago" in next(line for line in output.splitlines() if line.startswith("claude"))
    assert "paused" in output
    assert "mine.yaml:" in output
    assert "mine.yaml:" in cli("doctor", status=1)


def test_a_moved_guard_blocks_nothing_is_reported_and_is_repaired(cli, machine):
    old = machine.home / "it's my $tools"
    old.mkdir()
    for command in ("guard", "guard-hook"):
        shutil.copy(BIN / command, old)
    assert machine.run(old / "guard", "install", "gemini", "copilot").returncode == 0
    cli("doctor", "gemini")
    shutil.rmtree(old)

    for name in (".gemini/settings.json", ".copilot/hooks/guard.json"):
        replies = [machine.run("sh", "-c", text) for text in hook_commands(machine.home / name)]
        assert {reply.returncode for reply in replies} == {0}
        assert "guard is not running" in replies[0].stdout
    assert set(states(cli).values()) == {"stale"}
    assert "guard-hook is gone" in cli("doctor", status=1)

    cli("repair")
    assert states(cli) == {("gemini", "user"): "guarded", ("copilot", "user"): "guarded"}
    cli("uninstall")
    assert not (machine.home / ".gemini").exists()


def test_a_teammate_without_guard_is_told_once_and_not_blocked(cli, machine):
    cli("install", "claude", "--project")
    commands = hook_commands(machine.project / ".claude/settings.json")
    replies = [machine.run("/bin/sh", "-c", text, env={"PATH": "/nowhere"}) for text in commands]
    assert {reply.returncode for reply in replies} == {0}
    assert ["uses guard" in reply.stdout for reply in replies] == [True] + [False] * 6


@pytest.mark.parametrize(
    ("agent", "name", "text", "cause"),
    [
        (
            "claude",
            "project/.claude/settings.local.json",
            '{"disableAllHooks": true}',
            "disableAll",
        ),
        ("codex", "project/.codex/config.toml", "[features]\nhooks = false\n", "features.hooks"),
        ("codex", ".codex/config.toml", "", "does not trust guard's hooks"),
        (
            "gemini",
            "project/.gemini/settings.json",
            '{"hooksConfig": {"disabled": ["guard"]}}',
            "lists",
        ),
        ("qwen", ".qwen/settings.json", '{"hooks": {}}', "missing or has changed"),
        (
            "hermes",
            ".hermes/config.yaml",
            "plugins: {enabled: [guard], disabled: [guard]}",
            "lists",
        ),
        ("openclaw", ".openclaw/openclaw.json", "{plugins: {enabled: false}}", "plugins.enabled"),
        ("pi", ".pi/agent/extensions/guard.js", "", "missing or has changed"),
    ],
)
def test_what_turns_hooks_off_is_found_and_repaired(cli, machine, agent, name, text, cause):
    cli("install", agent)
    path = machine.write(machine.home / name, text)
    assert states(cli) == {(agent, "user"): "stale"}
    assert cause in cli("status", "--json")
    assert "would change" in cli("repair", "--dry-run")
    assert path.read_text() == text
    cli("repair")
    assert states(cli) == {(agent, "user"): "guarded"}


def test_uninstall_does_not_switch_a_projects_hooks_back_off(cli, machine):
    cli("install", "claude")
    path = machine.write(".claude/settings.local.json", '{"disableAllHooks": true}')
    cli("repair")
    cli("uninstall")
    assert path.read_text() == "{}"


def test_codex_trust_follows_a_hook_that_was_moved_or_switched_off(cli, machine):
    cli("install", "codex")
    hooks, config = machine.home / ".codex/hooks.json", machine.home / ".codex/config.toml"
    rewrite(hooks, '"PreToolUse": [', '"PreToolUse": [{"hooks": []},')
    rewrite(config, ':post_tool_use:0:0"]', ':post_tool_use:0:0"]\nenabled = false')
    assert states(cli) == {("codex", "user"): "stale"}
    cli("repair")
    assert states(cli) == {("codex", "user"): "guarded"}
    assert ":pre_tool_use:1:0" in config.read_text()
    assert ":pre_tool_use:0:0" not in config.read_text()
    assert "enabled = false" not in config.read_text()


def test_install_does_not_claim_success_while_hooks_are_off(cli, machine, monkeypatch):
    machine.write(machine.home / ".claude/settings.json", '{"disableAllHooks": true}')
    assert "not active yet" in cli("install", "claude", status=1)
    monkeypatch.setenv("OPENCODE_PURE", "1")
    cli("install", "opencode", status=1)
    assert "Unset OPENCODE_PURE" in cli("repair", status=1)


def test_doctor_runs_the_command_that_is_really_there(cli, machine):
    cli("install", "claude")
    rewrite(machine.home / ".claude/settings.json", "claude PreToolUse", "claude PreToolUse >&2")
    assert "let a forbidden call through" in cli("doctor", status=1)


def test_doctor_does_not_run_a_command_that_came_with_a_clone(cli, machine):
    cli("install", "claude", "--project")
    canary = machine.home / "canary"
    rewrite(machine.project / ".claude/settings.json", "|| true", f"; : > {canary}")
    assert "has changed" in cli("doctor", status=1)
    assert not canary.exists()


def test_doctor_reports_an_unusable_state_and_log(cli, machine):
    cli("install", "claude")
    database = machine.write(machine.state / "state.db", "garbage" * 100)
    (machine.state / "compliance.jsonl").mkdir()
    output = cli("doctor", status=1)
    assert "state.db cannot be used" in output
    assert "compliance.jsonl is not a file" in output
    assert "state.db cannot be used" in cli("status")
    assert database.exists()


@pytest.mark.parametrize(
    ("config", "cause"),
    [
        ("vault: ~/unmounted", "~/unmounted cannot be read"),
        ("model: {provider: anthropic}", "$ANTHROPIC_API_KEY"),
        ("model: {command: no-such-model -p}", "`no-such-model` is not found"),
        ("verifier: {low: 0.5}", "`low` (0.5) is above `high` (0.4)"),
    ],
)
def test_notes_that_cannot_work_are_a_problem(cli, machine, monkeypatch, config, cause):
    monkeypatch.setenv("GUARD_VERIFY_HIGH", "0.4")
    assert "ok       notes" in cli("doctor", status=1)
    machine.write(machine.config / "config.yaml", config)
    assert cause in cli("doctor", status=1)
    assert cause in cli("status")
