"""Masks in a tool's result, and the trap that reaches a failed command's."""

import json
import secrets

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from guard.harness import results


def test_only_the_masked_texts_change_and_the_shape_stays():
    result = {"file": {"lines": ["a KEY-1 b", "KEY-12", "KEY-"], "count": 2}, "image": None}
    masks = {"KEY-1": "[one]", "KEY-12": "[KEY-1]", "": "[nothing]"}
    lines = ["a [one] b", "[KEY-1]", "KEY-"]
    assert results.masked(result, masks) == {"file": {"lines": lines, "count": 2}, "image": None}
    assert results.text_of([result, "KEY-12"]) == "a KEY-1 b\nKEY-12\nKEY-"


@settings(derandomize=True, database=None, deadline=None, suppress_health_check=list(HealthCheck))
@given(st.text("ab(\\\n"), st.sets(st.text("ab(\\\n", min_size=1, max_size=4), max_size=8))
def test_the_longest_text_at_each_place_is_replaced(text, texts):
    expected, rest = "", text
    while rest:
        found = max(filter(rest.startswith, texts), key=len, default="")
        expected += f"<{len(found)}>" if found else rest[0]
        rest = rest[len(found) or 1 :]
    assert results.masked(text, {each: f"<{len(each)}>" for each in texts}) == expected


@pytest.fixture
def value(warm):
    value = f"Zq7{secrets.token_hex(12)}"
    warm.write(".env", f"SERVICE_TOKEN={value}\n")
    return value


def test_an_agent_that_takes_only_text_gets_all_ten_megabytes(warm, value):
    filler = "an ordinary line of output\n" * 400_000
    call = {"tool_name": "Bash", "tool_input": {"command": "./report"}, "session_id": "s"}
    payload = call | {"tool_response": f"{value}\n{filler}{value}.", "cwd": str(warm.project)}
    reply = json.loads(warm.hook("codex", payload, "PostToolUse").stdout)
    mask = "[guard-masked:SERVICE_TOKEN]"
    assert reply["decision"] == "block"
    assert f"{mask}\n{filler}{mask}." in reply["reason"]


@pytest.fixture
def shell(warm):
    """Runs a command as Claude Code does: after the set-up file, and into a file of output."""
    setup, output = warm.home / "it's set-up.sh", warm.write(warm.home / "tasks/1.output")
    payload = {"session_id": "s", "cwd": str(warm.project)}
    for _ in range(2):
        warm.hook("claude", payload, "SessionStart", env={"CLAUDE_ENV_FILE": str(setup)})
    assert len(setup.read_text().splitlines()) == 1

    def run(command):
        output.write_bytes(b"")
        script = f"exec >>'{output}' 2>&1\n{setup.read_text()}{command}"
        return warm.run("bash", "-c", script).returncode, output.read_bytes()

    return run


def test_a_failed_command_keeps_its_status_and_all_but_the_secret(warm, value, shell):
    status, output = shell(f"set -e; cd ..; HOME=$PWD/nowhere; printf '\\377 {value} b'; exit 3")
    assert status == 3
    assert output.startswith(b"\xff [guard-masked:SERVICE_TOKEN] b\n")
    assert [(r["outcome"], r["session"]) for r in warm.records("secret")] == [("masked", "s")]
    assert shell("echo nothing to hide; false") == (1, b"nothing to hide\n")


def test_no_mask_lands_in_a_file_that_the_command_sent_its_output_to(warm, value, shell):
    assert shell(f"exec >copy.txt; echo {value}; false") == (1, b"")
    assert (warm.project / "copy.txt").read_text() == f"{value}\n"
