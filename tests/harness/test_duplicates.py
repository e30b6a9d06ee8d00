from concurrent.futures import ThreadPoolExecutor

from guard.harness import adapter, registry
from guard.host.context import Context

CALL = {"tool_name": "run_shell_command", "tool_input": {"command": "ls"}, "session_id": "s"}


def answers(route, payload=CALL, event="BeforeTool"):
    return (
        adapter.read_event(
            Context.current(), registry.load_spec(Context.current(), route), payload, event
        ).kind
        != "other"
    )


def test_a_lone_hook_answers_every_repeat_and_keeps_no_ledger(machine):
    assert [answers("gemini"), answers("gemini")] == [True, True]
    assert not machine.state.exists()
    assert [answers("gemini@project"), answers("gemini@project")] == [True, True]


def test_two_hooks_answer_each_repeat_once_in_either_order():
    order = ["gemini@project", "gemini", "gemini", "gemini@project", "gemini@project", "gemini"]
    assert [answers(route) for route in order] == [True, False] * 3


def test_two_hooks_that_race_answer_once():
    answers("gemini@project", event="SessionStart")
    with ThreadPoolExecutor(2) as pool:
        for _ in range(20):
            assert sum(pool.map(answers, ["gemini", "gemini@project"])) == 1


def test_another_session_is_not_a_twin():
    assert answers("gemini@project")
    assert answers("gemini", CALL | {"session_id": "other"})


def test_copilots_two_dialects_are_twins(monkeypatch):
    monkeypatch.setenv("COPILOT_CLI", "1")
    arguments = {"command": "ls"}
    pascal = {"session_id": "s", "timestamp": "now", "tool_name": "Bash", "tool_input": arguments}
    camel = {"sessionId": "s", "toolName": "bash", "toolArgs": arguments}
    assert answers("claude@project", pascal, "PreToolUse")
    assert not answers("copilot", camel, "preToolUse")


def test_a_damaged_or_unusable_ledger_silences_nobody(machine):
    ledger = machine.write(machine.state / adapter.DUPLICATES_FILE, '{"events": {"a": 1')
    assert answers("gemini")
    ledger.unlink()
    ledger.mkdir()
    assert [answers("gemini@project"), answers("gemini")] == [True, True]
