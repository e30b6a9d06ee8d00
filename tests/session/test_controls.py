"""approve, pause and trust, as a person uses them beside a running agent."""

import json
import re
import sqlite3
from concurrent.futures import ThreadPoolExecutor

UNATTENDED = {"permission_mode": "bypassPermissions"}


def request(machine, command, **fields):
    reply = machine.bash(command, **fields)
    assert reply.decision == "deny"
    return re.search(r"guard approve (\w+)$", reply.reason)[1]


def controls(machine):
    return [record["control"] for record in machine.records("control")]


def test_an_approval_lets_that_call_through_once(dirty):
    identifier = request(dirty, "git reset --hard", **UNATTENDED)
    assert request(dirty, "git reset --hard", **UNATTENDED) == identifier
    listing = dirty.guard("approve").stdout
    assert identifier in listing and "git reset --hard" in listing and "src/app.py" in listing
    assert dirty.guard("approve", identifier).returncode == 0
    request(dirty, "git reset --hard HEAD", **UNATTENDED)
    request(dirty, "git reset --hard", cwd=str(dirty.project / "src"), **UNATTENDED)
    retry = {"command": "git reset --hard", "description": "Said another way"}
    assert dirty.before("Bash", retry, **UNATTENDED).json == {}
    assert dirty.guard("undo", "--list").stdout.count("snapshot: git reset --hard") == 1
    assert request(dirty, "git reset --hard", **UNATTENDED) != identifier
    assert "already consumed" in dirty.guard("approve", identifier).stderr
    assert controls(dirty) == ["approve", "consume"]


def test_racing_calls_cannot_share_one(warm):
    warm.guard("approve", request(warm, "cat .env"))
    with ThreadPoolExecutor(16) as pool:
        decisions = list(pool.map(lambda _: warm.bash("cat .env").decision, range(16)))
    assert sorted(decisions) == ["deny"] * 15 + ["pass"]


def test_an_approval_expires(warm):
    warm.guard("approve", request(warm, "cat .env"))
    with sqlite3.connect(warm.state / "state.db") as database:
        database.execute("UPDATE approvals SET changed = changed - 901")
    request(warm, "cat .env")


def test_a_rejection_reaches_the_agent(warm):
    warm.guard("approve", "--reject", request(warm, "cat .env"))
    assert warm.bash("cat .env").reason.endswith("Do not try it again.")
    assert "Nothing is pending" in warm.guard("approve").stdout
    assert "no request `nope`" in warm.guard("approve", "nope").stderr


def test_an_agent_cannot_use_the_controls_and_that_cannot_be_approved(warm):
    for command in ("guard approve 1a", "guard pause", "guard resume", "guard trust"):
        reply = warm.bash(command)
        assert reply.decision == "deny" and "[self.commands]" in reply.reason
        assert not re.search(r"guard approve \w+$", reply.reason)


def test_ask_deny_suits_unattended_runs(dirty):
    dirty.write(dirty.config / "config.yaml", "ask: deny")
    request(dirty, "rm notes.txt")


def test_a_call_that_was_asked_about_and_ran_is_logged_as_allowed(dirty):
    dirty.use_tool("Bash", {"command": "rm notes.txt"})
    decision, allowed = dirty.records()
    assert (allowed["control"], allowed["decision"]) == ("allowed", decision["id"])


def test_a_pause(dirty):
    dirty.write(dirty.config / "config.yaml", "rules: {git.skip-hooks: warn}")
    commands = ("git commit -n", "rm notes.txt", "cat .env", "rm -rf ~/.config/guard")

    def answers():
        replies = map(dirty.bash, commands)
        return ["warn" if reply.context else reply.decision for reply in replies]

    dirty.guard("pause", "--for", "30m")
    assert "paused until" in dirty.claude("SessionStart", source="startup").notice
    assert "paused until" in dirty.guard("status").stdout
    assert answers() == ["pass", "ask", "deny", "deny"]
    dirty.guard("pause", "--all")
    assert answers() == ["pass", "pass", "pass", "deny"]
    assert dirty.guard("explain", "cat .env").returncode == 0
    dirty.guard("resume")
    assert answers() == ["warn", "ask", "deny", "deny"]
    assert controls(dirty) == ["pause", "pause", "resume"]


def test_a_pause_is_bounded(warm):
    for duration in ("5h", "soon"):
        assert warm.guard("pause", "--for", duration).returncode == 2
    warm.write(warm.state / "pause.json", json.dumps({"version": 1, "until": 1e12, "all": True}))
    assert warm.bash("cat .env").decision == "deny"


def test_trust_is_pinned_to_the_content(warm):
    warm.write(".guard/config.yaml", "rules: {secrets.show-file: off}\n")
    assert warm.bash("cat .env").decision == "deny"
    assert "secrets.show-file: off" in warm.guard("trust").stdout
    assert warm.bash("cat .env").decision == "pass"
    warm.write(".guard/config.yaml", "rules: {secrets.show-file: off, secrets.send: off}\n")
    reply = warm.bash("cat .env")
    assert reply.decision == "deny" and "guard trust" in reply.notice
    warm.guard("trust")
    warm.guard("trust", "--revoke")
    assert warm.bash("cat .env").decision == "deny"
    assert controls(warm) == ["trust"] * 3
