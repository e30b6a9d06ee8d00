"""What lies outside one payload: old notices, a shell's place and an agent's settings."""

import json

from guard.harness import adapter, permissions, registry
from guard.host.context import Context


def openhands(machine, event, **fields):
    common = {"event_type": event, "session_id": "s", "working_dir": str(machine.project)}
    return common | fields


def test_a_failure_that_cannot_be_shown_waits_in_status_and_for_the_next_prompt(warm):
    broken = warm.hook("openhands", openhands(warm, "PreToolUse", tool_name="terminal"))
    assert (broken.returncode, broken.stdout) == (0, "")
    assert "`command` of the terminal call is missing" in broken.stderr
    assert f"openhands could not show this: {broken.stderr.strip()}" in warm.guard("status").stdout
    prompt = openhands(warm, "UserPromptSubmit", message="Go on.")
    assert f"Tell the user: {broken.stderr.strip()}" in warm.hook("openhands", prompt).stdout
    assert "Tell the user" not in warm.hook("openhands", prompt).stdout


def test_a_command_starts_where_the_last_one_left_the_shell(machine):
    context, inner = Context.current(), machine.write("src/app.py").parent
    spec = registry.load_spec(context, "openhands")

    def starts_in(event, ends_in=None, **fields):
        call = {"tool_name": "terminal", "tool_input": {"command": "ls"}}
        result = {"tool_response": {"metadata": {"working_dir": ends_in}}}
        sent = openhands(machine, event, **call | result | fields)
        return adapter.read_event(context, spec, sent).call.actions[0].get("cwd")

    assert starts_in("PostToolUse", str(inner)) is None
    assert starts_in("PreToolUse") == str(inner)
    assert starts_in("PreToolUse", session_id="another") is None
    assert starts_in("PostToolUse", str(machine.project)) == str(inner)
    assert starts_in("PreToolUse") == str(machine.project)


def test_claude_codes_deny_list_becomes_absolute_patterns(machine):
    home, project = machine.home, machine.project

    def deny(path, *rules):
        machine.write(path, json.dumps({"permissions": {"deny": rules}}))

    deny(home / "moved/settings.json", "Read(~/.kube/**)", "Read(/own)", "Bash(curl *)", "Read", 7)
    deny(".claude/settings.json", "Read(./.env)", "Read(keys/*.pem)", "Read(//srv/a)", "Read(/b)")
    machine.write(".claude/settings.local.json", "{broken")
    context = Context(machine.env | {"CLAUDE_CONFIG_DIR": str(home / "moved")}, str(project))
    found = permissions.denied_reads(context, "claude", str(project))
    assert found[:6] == [
        f"{home}/.kube/**",
        f"{home}/moved/own",
        f"{project}/**/.env",
        f"{project}/keys/*.pem",
        "/srv/a",
        f"{project}/b",
    ]
    assert permissions.denied_reads(context, "codex", str(project)) == []
    assert permissions.denied_reads(context, "no-such-agent", str(project)) == []
