import json
import os

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from guard.core.errors import GuardError
from guard.core.model import VERDICTS, Outcome
from guard.harness import adapter, registry
from guard.host.context import Context
from tests.machine import REPOSITORY

FIXTURES = {
    f"{path.parent.name}/{path.stem}": json.loads(path.read_text())
    for path in sorted((REPOSITORY / "selftest_fixtures").glob("*/*.json"))
}
BASH = {"hook_event_name": "PreToolUse", "tool_name": "Bash", "tool_input": {"command": "ls"}}


@pytest.fixture
def claude():
    return registry.load_spec(Context.current(), "claude")


def outcome(verdict="pass", reason="Because.", context=(), notices=()):
    result = Outcome()
    result.hold(verdict, reason)
    result.context, result.notices = list(context), list(notices)
    return result


def reply(spec, payload, result):
    text, status = adapter.render(
        Context.current(), spec, adapter.read_event(Context.current(), spec, payload), result
    )
    assert status == 0
    return json.loads(text or "{}")


def reply_to_unreadable(spec, payload, name, result):
    event = adapter.unreadable_event(Context.current(), spec, payload, name)
    return adapter.render(Context.current(), spec, event, result)


def test_no_reply_to_any_event_approves_or_fails():
    specs = {
        name: registry.load_spec(Context.current(), name)
        for name in registry.names(Context.current())
    }
    for name, fixture in FIXTURES.items():
        spec = specs[name.partition("/")[0]]
        event = adapter.parse_event(
            Context(dict(os.environ) | fixture.get("environment", {}), "/"),
            spec,
            fixture["payload"],
            fixture.get("argument", ""),
        )
        for verdict in VERDICTS:
            text, status = adapter.render(
                Context.current(), spec, event, outcome(verdict, "Because.", "c", "n")
            )
            assert status == 0
            assert "allow" not in text
            assert "approve" not in text
            held = verdict in ("consult", "ask", "deny") and (
                event.can.block or event.can.send_back
            )
            assert ("Because." in text) == held, (name, verdict)


@pytest.mark.parametrize(
    ("payload", "cause"),
    [
        ([], "the event should be a JSON object, not a list"),
        ({}, "`hook_event_name` is missing"),
        (BASH | {"hook_event_name": 3}, "`hook_event_name` should be text, not a number"),
        (BASH | {"cwd": {}}, "`cwd` should be text, not an object"),
        (BASH | {"cwd": "/a\0"}, "NUL"),
        (BASH | {"tool_name": None}, "`tool_name` is missing"),
        (BASH | {"tool_input": "ls"}, "`tool_input` should be an object, not text"),
        (BASH | {"tool_input": {}}, "`command` of the Bash call is missing"),
        (BASH | {"tool_input": {"command": ["ls"]}}, "should be text, not a list"),
        (BASH | {"tool_name": "mcp__a__b", "tool_input": 1}, "should be an object"),
    ],
)
def test_a_wrongly_typed_event_names_the_cause(claude, payload, cause):
    with pytest.raises(GuardError, match=cause):
        adapter.read_event(Context.current(), claude, payload)


def test_a_bad_optional_argument_does_not_hide_the_command():
    arguments = {"command": "ls", "dir_path": 5}
    call = {"tool_name": "run_shell_command", "tool_input": arguments}
    event = adapter.read_event(
        Context.current(), registry.load_spec(Context.current(), "gemini"), call, "BeforeTool"
    )
    assert event.call.actions == [{"shell": "ls"}]


def test_an_event_with_no_directory_is_judged_where_the_hook_runs(claude, machine):
    assert adapter.read_event(Context.current(), claude, BASH).cwd == str(machine.project)


def test_an_mcp_tool_may_have_the_separator_in_its_name(claude):
    (action,) = adapter.read_event(
        Context.current(), claude, BASH | {"tool_name": "mcp__db__run__sql"}
    ).call.actions
    assert (action["server"], action["mcp"]) == ("db", "run__sql")


def test_long_text_is_cut_to_what_arrives_and_keeps_its_end(claude):
    result = outcome("deny", "x" * 99_000 + " guard approve 1a2b", ["y" * 99_000])
    specific = reply(claude, BASH, result)["hookSpecificOutput"]
    assert len(specific["additionalContext"]) == 9900
    assert len(specific["permissionDecisionReason"]) < 48_000
    assert specific["permissionDecisionReason"].endswith(" guard approve 1a2b")


def test_a_refusal_is_valid_for_a_strict_reader(claude):
    result = outcome("deny", "caf\udce9 é")
    assert reply(claude, BASH, result)["hookSpecificOutput"]["permissionDecisionReason"] == "caf? é"
    result.reasons.clear()
    assert reply(claude, BASH, result)["hookSpecificOutput"]["permissionDecisionReason"]


@pytest.mark.parametrize("payload", [None, "text", [], {}, {"hook_event_name": 1}])
def test_an_unreadable_event_can_be_refused_under_every_agent(payload):
    for name in registry.names(Context.current()):
        spec = registry.load_spec(Context.current(), name)
        expected = FIXTURES[f"{name}/shell-deny"]["reply"]
        text, status = reply_to_unreadable(spec, payload, "", outcome("ask", "*"))
        assert (json.loads(text), status) == (expected, 0)


def test_an_unreadable_prompt_is_never_blocked(claude):
    payload = {"hook_event_name": "UserPromptSubmit", "cwd": 1}
    text, _ = reply_to_unreadable(claude, payload, "", outcome("deny", notices=["Look."]))
    assert json.loads(text) == {"systemMessage": "Look."}


JSON = st.recursive(
    st.none() | st.booleans() | st.integers() | st.text(max_size=3),
    lambda inner: st.lists(inner, max_size=2) | st.dictionaries(st.text(max_size=2), inner),
    max_leaves=3,
)


@settings(
    max_examples=300,
    derandomize=True,
    database=None,
    deadline=None,
    suppress_health_check=list(HealthCheck),
)
@given(st.sampled_from(list(FIXTURES)), JSON, st.randoms())
def test_any_value_in_any_field_is_read_or_named(name, value, random):
    spec, fixture = registry.load_spec(Context.current(), name.partition("/")[0]), FIXTURES[name]
    payload = parent = json.loads(json.dumps(fixture["payload"]))
    key = random.choice(list(parent))
    while isinstance(parent[key], dict) and parent[key] and random.random() < 0.7:
        parent = parent[key]
        key = random.choice(list(parent))
    parent[key] = value
    argument, refusal = fixture.get("argument", ""), outcome("deny")
    try:
        text, _ = adapter.render(
            Context.current(),
            spec,
            adapter.read_event(Context.current(), spec, payload, argument),
            refusal,
        )
    except GuardError:
        text, _ = reply_to_unreadable(spec, payload, argument, refusal)
    assert isinstance(json.loads(text or "{}"), dict)


def actions(agent, tool, arguments):
    spec = registry.load_spec(Context.current(), agent)
    payload = {spec["fields"]["tool"][0]: tool, spec["fields"]["input"][0]: arguments}
    return adapter.read_event(
        Context.current(), spec, payload, adapter.judging_event(spec)
    ).call.actions


@pytest.mark.parametrize(
    ("agent", "tool", "mode", "hidden"),
    [
        ("claude", "Grep", {"output_mode": "count"}, True),
        ("claude", "Grep", {"output_mode": "files_with_matches"}, True),
        ("claude", "Grep", {"output_mode": "content"}, False),
        ("claude", "Grep", {}, True),
        ("copilot", "grep", {"output_mode": "count"}, True),
        ("gemini", "grep_search", {"names_only": True}, True),
        ("gemini", "grep_search", {"names_only": False}, False),
        ("hermes", "search_files", {"output_mode": "files_only"}, True),
    ],
)
def test_a_search_that_shows_no_lines_says_so(agent, tool, mode, hidden):
    (action,) = actions(agent, tool, {"pattern": "KEY"} | mode)
    assert action.get("hidden", False) == hidden


@pytest.mark.parametrize(("agent", "tool"), [("claude", "NotebookEdit"), ("qwen", "notebook_edit")])
def test_changing_a_cell_is_an_edit_of_the_notebook(agent, tool):
    (action,) = actions(agent, tool, {"notebook_path": "a.ipynb", "new_source": "x = 1"})
    assert action == {"effect": "write", "path": "a.ipynb", "edits": [{"old": "", "new": "x = 1"}]}
