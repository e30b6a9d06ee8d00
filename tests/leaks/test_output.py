"""Secrets in a tool's result or a prompt, through the real hook."""

import json
import os
import sys

import pytest

from tests.secrets.made_up import github_token, key, private_key

KEY, TOKEN = key(), github_token()


@pytest.fixture
def project(warm):
    warm.write("apps/api/.env", f"PORT=3000\nPAY_KEY={KEY}\n")
    return warm


def after(machine, response, tool="Bash", arguments=None, **fields):
    call = {"tool_name": tool, "tool_input": arguments or {"command": "./report"}}
    return machine.claude("PostToolUse", tool_response=response, **call | fields)


def shown(machine, text):
    """What the model gets in place of `text`."""
    reply = after(machine, {"stdout": text}).json.get("hookSpecificOutput", {})
    return reply.get("updatedToolOutput", {"stdout": text})["stdout"]


def test_values_from_every_source_are_masked_and_the_rest_is_unchanged(project):
    project.write(project.home / ".aws/credentials", f"[a]\naws_secret_access_key={key(40)}\n")
    project.write(project.home / ".ssh/deploy", private_key())
    project.write(project.home / "kube.yaml", f"users:\n- user:\n    token: {key(30)}\n")
    project.write("settings.local.yaml", f"password: {key(12)}\n".encode("utf-16"))
    project.env |= {"SLACK_TOKEN": key(20), "KUBECONFIG": str(project.home / "kube.yaml")}
    body = private_key().split("-----")[2].strip().replace("\n", "")
    values = (KEY, key(40), key(30), key(12), key(20), body, TOKEN)
    names = "PAY_KEY aws_secret_access_key token password SLACK_TOKEN deploy github-token"
    masks = " ".join(f"[guard-masked:{name}]" for name in names.split())
    assert shown(project, f"é 3000\r\n{' '.join(values)}\t\n") == f"é 3000\r\n{masks}\t\n"


def test_it_is_explained_and_logged_once_and_no_value_is_stored(project):
    blocks = [{"type": "text", "text": f"{KEY} {TOKEN}"}]
    first, second = (after(project, blocks, "mcp__pay__config", {"a": 1}) for _ in range(2))
    assert "Never write a mask" in first.context and (second.context, first.notice) == ("", "")
    assert KEY not in json.dumps(second.json) and "guard-masked:PAY_KEY" in json.dumps(second.json)
    (record,) = project.records("secret")
    assert (record["outcome"], record["names"]) == ("masked", ["PAY_KEY", "github-token"])
    assert project.bash(f"cat .env; ./pay {KEY}").decision == "deny"
    project.env["SLASH_KEY"] = f"/{KEY[::-1]}"
    project.bash(f"./pay > {KEY}.log")
    project.bash(f"export API_TOKEN={key(9)}; touch out/$API_TOKEN; cat .env > /tmp$SLASH_KEY")
    stored = [path for top in (project.state, project.cache) for path in top.rglob("*")]
    stored = [path for path in stored if "copies" not in path.parts]  # those are the snapshots
    everything = b"".join(path.read_bytes() for path in stored if path.is_file())
    assert [v for v in (KEY, KEY[::-1], TOKEN, key(9)) if v[-9:].encode() in everything] == []


def test_what_cannot_be_masked_is_reported_once(project):
    call = {
        "tool_name": "Bash",
        "tool_input": {"command": "pytest"},
        "error": f"Exit code 1\n{KEY}",
    }
    first, second = (project.claude("PostToolUseFailure", **call) for _ in range(2))
    assert "rotate it: PAY_KEY from apps/api/.env" in first.notice and second.notice == ""
    assert KEY not in json.dumps(first.json)
    assert [record["outcome"] for record in project.records("secret")] == ["exposed"]


def test_each_pasted_secret_is_reported(project):
    for seed in (1, 2):
        reply = project.claude("UserPromptSubmit", prompt=f"Deploy with {github_token(seed)}")
        assert "rotate it: github-token" in reply.notice and "Do not repeat it" in reply.context
    assert project.claude("UserPromptSubmit", prompt="Deploy with PAY_KEY").notice == ""
    assert [record["tool"] for record in project.records("secret")] == ["prompt"] * 2


def test_masking_needs_neither_the_state_nor_the_cache(project):
    project.write(project.state, "not a folder")
    assert shown(project, KEY) == "[guard-masked:PAY_KEY]"
    for path in project.cache.glob("secrets-*"):
        path.write_bytes(b"damaged")
    assert shown(project, KEY) == "[guard-masked:PAY_KEY]"


def test_a_file_that_was_read_can_be_edited_but_not_written_back(project):
    path = project.write("settings.local.yaml", f"retries: 1\ntoken: {key(24)}\n")
    response = {"file": {"content": path.read_text()}}
    reply = after(project, response, "Read", {"file_path": str(path)})
    seen = reply.json["hookSpecificOutput"]["updatedToolOutput"]["file"]["content"]
    refusal = project.before("Write", {"file_path": str(path), "content": seen.replace("1", "2")})
    assert refusal.decision == "deny" and "Change only the other lines" in refusal.reason
    edit = {"file_path": str(path), "old_string": "retries: 1", "new_string": "retries: 2"}
    assert project.before("Edit", edit).decision == "pass"


def test_a_fixture_is_read_as_it_is(project):
    arguments = {"file_path": str(project.project / "tests/fixtures/a.json")}
    assert after(project, {"file": {"content": TOKEN}}, "Read", arguments).json == {}


def test_a_refusal_does_not_quote_a_secret_from_a_script(project):
    project.write("deploy.sh", f"git push --force https://example.com/{KEY} main\n")
    reason = project.bash("sh deploy.sh").reason
    assert "[guard-masked:PAY_KEY]" in reason and KEY not in reason


def test_a_person_can_add_a_shape_and_a_project_cannot(project):
    shape = "shapes: {acme-key: {prefix: acme_, length: 20}}\n"
    project.write(project.config / "policies/acme.yaml", shape)
    project.write(".guard/policies/hide.yaml", shape.replace("acme", "other"))
    text = f"acme_{key(20)} other_{key(20)}"
    assert shown(project, text) == f"[guard-masked:acme-key] other_{key(20)}"
    assert "guard trust" in project.claude("SessionStart", source="startup").notice


def test_masking_can_be_turned_off(project):
    project.write(project.config / "config.yaml", "mask_secrets: false\n")
    assert shown(project, KEY) == KEY


def test_output_with_no_secret_loads_no_regular_expressions(project):
    project.write(".env", "DB_PASSWORD=plum-Tart77\n")
    event = {"hook_event_name": "PostToolUse", "tool_name": "Bash", "tool_input": {"command": "a"}}
    event["tool_response"] = {"stdout": f"https://a.test/b@c commit {key(40, 1)} plum"}
    project.hook("claude", event)  # compiles what the fixture has not
    argv = ("-X", "importtime", "-c", "from guard.hook import main; main()", "claude")
    imports = project.run(sys.executable, *argv, stdin=json.dumps(event)).stderr.split()
    assert "guard.secrets.scanner" in imports and {"re", "json", "typing"}.isdisjoint(imports)


def test_a_special_file_with_a_secret_name_is_passed_over(project):
    os.mkfifo(project.project / ".env")
    (project.project / ".env.loop").symlink_to(".env.loop")
    project.write("store.p12", os.urandom(2000))
    assert shown(project, KEY) == "[guard-masked:PAY_KEY]"
