"""Which language a shell tool speaks, and tools that no spec maps."""

import pytest

from guard.harness import adapter, registry
from guard.harness.payload import Payload
from guard.host.context import Context


def language(agent, tool, cwd, **env):
    spec = registry.load_spec(Context.current(), agent)
    payload = {}
    for field, value in {"cwd": cwd, "tool": tool, "input": {"command": "dir"}}.items():
        *above, key = spec["fields"][field][0].split(".")
        inner = payload
        for step in above:
            inner = inner.setdefault(step, {})
        inner[key] = value
    (action,) = Payload(spec, payload, env).call(cwd).actions
    assert "guessed" not in action
    return action.get("language", "shell")


@pytest.mark.parametrize(
    ("agent", "tool", "env", "on_windows"),
    [
        ("claude", "Bash", {}, "shell"),
        ("codex", "Bash", {}, "powershell"),
        ("cursor", "Shell", {}, "powershell"),
        ("gemini", "run_shell_command", {}, "powershell"),
        ("openclaw", "exec", {}, "powershell"),
        ("opencode", "bash", {}, "powershell"),
        ("opencode", "bash", {"SHELL": "C:/Git/bin/bash.exe"}, "shell"),
        ("qwen", "run_shell_command", {}, "cmd"),
        ("qwen", "run_shell_command", {"MSYSTEM": "MINGW64"}, "shell"),
    ],
)
def test_a_tools_language_depends_on_the_platform(agent, tool, env, on_windows):
    assert language(agent, tool, "C:\\work", **env) == on_windows
    assert language(agent, tool, "/work", **env) == "shell"


@pytest.mark.parametrize("agent", ["copilot", "pi"])
def test_a_powershell_tool_is_one_anywhere(agent):
    assert language(agent, "powershell", "/work") == "powershell"


def test_a_windows_folder_in_a_recorded_event_is_kept():
    spec = registry.load_spec(Context.current(), "claude")
    payload = {"hook_event_name": "SessionStart", "cwd": "C:\\work"}
    assert adapter.parse_event(Context.current(), spec, payload, "").cwd == "C:\\work"


def test_an_unmapped_tool_with_a_command_is_judged_and_told_of_once(dirty):
    first = dirty.before("Terminal", {"command": "cat .env"})
    assert first.decision == "deny"
    assert "Terminal is new to guard" in first.notice
    second = dirty.before("Terminal", {"command": ["sh", "-c", "cat .env"]}, session="s2")
    assert (second.decision, second.notice) == ("deny", "")
    assert dirty.before("Planner", {"goal": "cat .env"}).json == {}
