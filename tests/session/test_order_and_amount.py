import pytest

from guard.api.explain import explain
from guard.core.model import ToolCall
from guard.host.context import Context
from guard.policy.examples import as_call
from tests.learn.agent import Agent

COMMIT = "git commit -m Fix"


@pytest.fixture
def agent(machine, teach):
    machine.commit({"app.py": "", ".gitignore": "*.log\n"})
    teach(command="git commit", requires="pytest -q tests/")
    return Agent(machine)


def test_tests_must_have_passed_since_the_last_edit(machine, agent):
    assert agent.call(COMMIT) == "warn" and "has not run in this session" in agent.told
    agent.call("python -m pytest -x")
    assert agent.call(COMMIT) == "pass"
    machine.write("run.log")
    for harmless in ({"write": "run.log"}, {"write": "/tmp/elsewhere"}, "cat app.py"):
        agent.call(harmless)
    agent.call({"edit": "app.py"}, succeeded=False)
    assert agent.call(COMMIT) == "pass"
    agent.call("sed -i s/a/b/ app.py")
    assert agent.call(COMMIT) == "warn" and "since app.py was changed" in agent.told
    agent.call("echo x >> app.py && pytest")
    assert agent.call(COMMIT) == "pass"
    assert Agent(machine, "another").call(COMMIT) == "warn"
    agent.call("pytest && echo x >> app.py")
    assert agent.call(COMMIT) == "warn"


def test_an_edit_made_while_the_tests_ran_counts(agent):
    tests = as_call("pytest")
    agent.send("before_tool", call=tests)
    agent.call({"edit": "app.py"})
    agent.send("after_tool", call=tests, succeeded=True)
    assert agent.call(COMMIT) == "warn"


def test_a_result_counts_only_where_it_can_be_told(agent):
    results = [
        ("pytest", False, "", "warn"),
        ("pytest", None, "", "pass"),
        ("pytest", None, "2 failed, 8 passed in 1s", "warn"),
        ("pytest | tail -3", True, "8 passed, 0 failed", "pass"),
        ("pytest | tail -3", True, "1 failed, 7 passed", "warn"),
        ("pytest > out.txt", True, "", "pass"),
        ("pytest || true", True, "", "warn"),
        ("pytest --help", True, "", "warn"),
        ("set -o pipefail; pytest | tee out.txt", True, "", "pass"),
    ]
    for command, succeeded, output, verdict in results:
        agent.call(command, succeeded=succeeded, output=output)
        assert agent.call(COMMIT) == verdict, (command, succeeded, output)


def test_a_background_run_has_no_result_yet(agent):
    call = ToolCall("Bash", {"run_in_background": True}, [{"shell": "pytest"}])
    agent.send("before_tool", call=call)
    agent.send("after_tool", call=call)
    assert agent.call(COMMIT) == "warn" and "in the foreground" in agent.told


def test_within_one_call_the_commit_must_depend_on_the_tests(machine, agent):
    verdicts = {
        "pytest && {}": "pass",
        "cd . && uv run pytest -x &&\n git add -u | cat && {}": "pass",
        "set -e\npytest\n{}": "pass",
        "pytest || exit 1; {}": "pass",
        "if pytest; then {}; fi": "pass",
        "bash -c 'pytest' && {}": "pass",
        "pytest; pytest && {}": "pass",
        "pytest; {}": "warn",
        "pytest || {}": "warn",
        "pytest | tail && {}": "warn",
        "pytest & {}": "warn",
        "pytest && git add -u; {}": "warn",
        "if pytest; then echo ok; fi; {}": "warn",
        "{} && pytest": "warn",
        "pytest && echo x > app.py && {}": "warn",
    }
    for form, verdict in verdicts.items():
        call = ToolCall.shell(form.format(COMMIT))
        assert explain(Context.current(), call, str(machine.project))["verdict"] == verdict, form


@pytest.mark.parametrize(("since", "next_turn"), [("turn", "warn"), ("session", "pass")])
def test_a_requirement_can_outlast_edits(machine, teach, since, next_turn):
    teach(command="acme apply", requires="acme plan", since=since)
    agent = Agent(machine).turn()
    agent.call("acme plan")
    agent.call({"write": "main.tf"})
    assert agent.call("acme apply") == "pass"
    assert agent.turn().call("acme apply") == next_turn


def test_a_session_limit_counts_only_calls_that_were_let_run(machine, teach):
    teach(command="acme deploy", limit=3, action="ask")
    agent = Agent(machine)
    assert agent.call("acme deploy && guard pause") == "deny"
    assert agent.call("for i in 1 2 3 4; do acme deploy $i; done") == "ask"
    assert [agent.call("acme deploy") for _ in range(4)] == ["pass", "pass", "pass", "ask"]
    assert "The limit is 3 per session, and this would make 4." in agent.told
    assert Agent(machine, "another").call("acme deploy") == "pass"


def test_a_daily_limit_spans_sessions_and_caps_a_paid_tool(machine, teach):
    teach(tool="search/*", limit=2, per="day", action="deny")
    query = {"mcp": "search/web"}
    assert Agent(machine, "old", days_ago=2).call(query) == "pass"
    assert [Agent(machine, name).call(query) for name in "abc"] == ["pass", "pass", "deny"]
    assert explain(Context.current(), as_call(query), str(machine.project))["verdict"] == "deny"


def test_a_permission_event_for_the_last_allowed_call_is_not_a_further_use(machine, teach):
    teach(command="acme deploy", limit=1, action="deny")
    agent, call = Agent(machine), as_call("acme deploy")
    kinds = ("before_tool", "permission", "before_tool")
    assert [agent.send(kind, call=call).verdict for kind in kinds] == ["pass", "pass", "deny"]
