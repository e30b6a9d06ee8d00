"""A person installs the last release, uses it, upgrades it, and finds all still working."""

import json
import subprocess
import sys
import uuid

import pytest

from tests.machine import OUTER_ENVIRONMENT, REPOSITORY, Machine

pytestmark = pytest.mark.upgrade

RELEASED = "aa3b558"
RULE = """\
version: 1
rules:
  - id: team.no-deploy
    action: deny
    when: {effect: run, program: shipit}
    message: Deploy through CI.
    match: [shipit now]
"""


class Installation(Machine):
    """A machine with its own copy of guard, whose hooks run as the agent's settings name them."""

    def __init__(self, root):
        super().__init__(root)
        self.bin = root / "venv/bin"
        self.env["PATH"] = f"{self.bin}:/usr/bin:/bin"
        subprocess.run([sys.executable, "-m", "venv", self.bin.parent], check=True)

    def install(self, commit):
        if subprocess.run(["git", "-C", REPOSITORY, "cat-file", "-e", commit]).returncode:
            pytest.fail(f"This clone lacks commit {commit}. Run: git fetch --unshallow")
        source = self.home.parent / f"{commit}.tar"
        git = ["git", "-C", REPOSITORY, "archive", "--prefix=guard/", "--output", source, commit]
        subprocess.run(git, check=True)
        pip = [self.bin / "pip", "install", "--quiet", "--upgrade", source]
        subprocess.run(pip, env=OUTER_ENVIRONMENT, check=True)

    def ok(self, *arguments):
        done = self.run(self.bin / "guard", *arguments)
        assert done.returncode == 0, done.stdout + done.stderr
        return done.stdout

    def hooks(self):
        return json.loads((self.home / ".claude/settings.json").read_text())["hooks"]

    def hook(self, agent, payload):
        (group,) = self.hooks()[payload["hook_event_name"]]
        return self.run("sh", "-c", group["hooks"][0]["command"], stdin=json.dumps(payload))

    def break_rule(self, command):
        """One turn in which the agent makes this call."""
        session = uuid.uuid4().hex
        self.claude("UserPromptSubmit", session, prompt="Add the package")
        return self.use_tool("Bash", {"command": command}, session=session)[0]

    def levels(self):
        return {rule["id"]: rule.get("level") for rule in self.rules() if rule.get("level")}

    def rules(self):
        return json.loads(self.ok("policy", "list", "--json"))


@pytest.fixture(scope="module")
def upgraded(tmp_path_factory):
    machine = Installation(tmp_path_factory.mktemp("upgrade").resolve())
    machine.install(RELEASED)
    machine.commit({"src/app.py": "a\n"})
    machine.write(machine.home / ".claude/settings.json", '{"model": "opus"}\n')
    machine.ok("install", "claude", "codex")
    machine.write(machine.config / "policies/team.yaml", RULE)
    machine.write(".guard/config.yaml", "rules: {git.skip-hooks: off}\n")
    machine.ok("trust")
    machine.ok("learn", "npm install left-pad", "--message", "Use pnpm", "--id", "use-pnpm")
    machine.ok("learn", "pip install six", "--message", "Use uv", "--id", "use-uv")
    for command in ["npm install a"] * 3 + ["pip install a"] * 2:
        assert machine.break_rule(command).decision == "pass"
    machine.ok("notes", "add", "Staging deploys", "Drain the queue before a deploy to staging.")
    notes = machine.write("notes.txt", "only copy\n")
    assert machine.use_tool("Bash", {"command": "rm notes.txt"}, notes.unlink)[0].decision == "ask"

    machine.before_upgrade = {
        "levels": machine.levels(),
        "rules": {rule["id"] for rule in machine.rules()},
        "log": machine.ok("log", "--json").splitlines(),
        "snapshot": max(path.name for path in (machine.state / "snapshots").iterdir()),
    }
    machine.install("HEAD")
    assert "check" in machine.ok("--help").split()
    return machine


def test_ladder_levels_and_counts_carry_over(upgraded):
    assert sorted(upgraded.before_upgrade["levels"].values()) == ["hard", "soft"]
    assert upgraded.levels() == upgraded.before_upgrade["levels"]
    assert upgraded.bash("npm install b").decision == "deny"
    assert upgraded.break_rule("pip install b").decision == "pass"
    assert upgraded.bash("pip install c").decision == "deny"


def test_the_hooks_as_they_were_installed_still_guard(upgraded):
    assert upgraded.bash("cat ~/.aws/credentials").decision == "deny"
    assert upgraded.bash("ls").json == {}


def test_every_rule_and_the_trust_in_a_project_remain(upgraded):
    assert upgraded.before_upgrade["rules"] <= {rule["id"] for rule in upgraded.rules()}
    assert "Deploy through CI" in upgraded.bash("shipit now").reason
    assert upgraded.bash("git commit --no-verify -m Fix").json == {}
    upgraded.ok("policy", "check")


def test_notes_are_found_and_handed_over(upgraded):
    assert "Staging deploys" in upgraded.ok("notes", "search", "drain", "queue")
    prompt = {"prompt": "Deploy to staging, and mind the queue"}
    assert "Drain the queue" in upgraded.claude("UserPromptSubmit", "notes", **prompt).context


def test_the_log_opens_whole(upgraded, tmp_path):
    old = [json.loads(line) for line in upgraded.before_upgrade["log"]]
    now = [json.loads(line) for line in upgraded.ok("log", "--json").splitlines()]
    assert len(old) > 5 and now[: len(old)] == old
    upgraded.ok("report", "--html", tmp_path / "report.html")
    assert "rm notes.txt" in (tmp_path / "report.html").read_text()


def test_a_snapshot_is_restored(upgraded):
    snapshot = upgraded.before_upgrade["snapshot"]
    assert snapshot in upgraded.ok("undo", "--list")
    upgraded.ok("undo", snapshot)
    assert (upgraded.project / "notes.txt").read_text() == "only copy\n"


def test_a_repair_adds_the_new_hooks_and_an_uninstall_leaves_nothing(upgraded):
    assert "Stop" not in upgraded.hooks()
    assert "guard repair" in upgraded.run(upgraded.bin / "guard", "doctor", "claude").stdout
    upgraded.ok("repair")
    assert upgraded.claude("Stop").json == {}
    assert "guard repair" not in upgraded.ok("doctor", "claude")
    assert upgraded.bash("cat .env").decision == "deny"
    upgraded.ok("uninstall", "--all")
    assert (upgraded.home / ".claude/settings.json").read_text() == '{"model": "opus"}\n'
