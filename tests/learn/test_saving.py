import json

import pytest

from guard.core.errors import GuardError
from guard.host.context import Context
from guard.policy.loading import load_policy
from tests.machine import BIN
from tests.test_faults import kill_at_random

FILE = "policies/learned.yaml"
OWN = "{id: own, action: warn, when: {effect: run, program: own}, message: No.}"
BLOCK = "id: own\n  action: warn\n  when: {effect: run, program: own}\n  message: |\n    No."


def in_force(machine):
    policy = load_policy(Context.current(), str(machine.project))
    assert policy.problems == []
    return {rule["id"]: rule for rule in policy.rules() if rule["layer"] != "built-in"}


@pytest.mark.parametrize(
    "text",
    [
        "",
        "# mine\n",
        "version: 1\nrules: []\n",
        f"rules:\n    - {OWN}  # mine\n\n# mine too\nlists: {{a: [b]}}",
        f"# mine\nrules:\n- {BLOCK}",
        f"\ufeffrules:\r\n- {OWN} # mine\r\n",
    ],
)
def test_edits_by_hand_survive_learning_and_replacing(machine, teach, text):
    file = machine.write(machine.config / FILE, text)
    teach(command="acme deploy")
    teach(command="acme reset")
    teach(command="acme deploy", message="no: yes # on", replace=True)
    rules = in_force(machine)
    assert len(rules) == 2 + ("own" in text)
    assert rules["learned.acme-deploy"]["message"] == "no: yes # on."
    assert file.read_text().count("# mine") == text.count("# mine")


@pytest.mark.parametrize(
    "text",
    [
        "rules: [",
        "rules:\n- id: half",
        "\0\1",
        f"rules: [{OWN}]",
        f"rules:\n- {OWN.replace('run', 'rnu')}",
    ],
)
def test_a_file_that_cannot_be_extended_is_left_alone(machine, teach, text):
    file = machine.write(machine.config / FILE, text)
    with pytest.raises(GuardError, match=r"learned\.yaml"):
        teach(command="acme deploy")
    assert file.read_text() == text
    assert not machine.vault.exists()


def test_a_protected_path_is_not_lost_with_a_folder_above_it(warm):
    for file in ("src/gen/api.ts", "src/app.ts", "docs/a.md"):
        warm.write(file, "text")
    assert warm.guard("learn", "--edit", "src/gen", "-m", "Leave it.").returncode == 0
    when = "[{effect: write, path: src/gen}, {effect: [delete, move], reaches: src/gen}]"
    assert f"when: {when}\n" in (warm.config / FILE).read_text()
    assert "Leave it." in warm.bash("mv src old").context


def test_a_rule_about_removal_is_named_after_its_path_and_saved_plainly(machine, teach):
    assert teach(delete=["data/a.db"]).rule["id"] == "learned.delete-data-a"
    assert len(teach(edit=["a/b"], delete=["a/b"]).rule["when"]) == 2
    teach(edit=["c/d"], delete=["e/f"])
    assert "&" not in (machine.config / FILE).read_text()


def test_a_known_rule_is_neither_narrowed_nor_replaced_without_the_flag(machine, teach):
    teach(command="acme deploy", id="mine")
    teach(command="acme ship", limit=1)
    before = (machine.config / FILE).read_text()
    for fields in (
        {"command": "acme deploy", "allow": ["acme deploy --safe"]},
        {"command": "acme reset", "id": "mine"},
        {"command": "acme ship", "limit": 100},
    ):
        with pytest.raises(GuardError, match="--replace"):
            teach(**fields)
    assert teach(command="acme deploy").status == "known"
    assert (machine.config / FILE).read_text() == before


def test_ids_never_collide(machine, teach):
    teach(command="git add .")
    teach(command="git add *")
    teach(command="git add .", project=True)
    teach(command="acme", id="project.git-add")
    assert len(in_force(machine)) == 4
    assert (machine.project / ".guard/notes/lessons/git-add.md").exists()


def test_a_project_cannot_redirect_the_file_by_a_link(machine, teach):
    (machine.project / ".guard").symlink_to(machine.home)
    with pytest.raises(GuardError, match="leads out of the project"):
        teach(command="acme", project=True)


def test_learning_cannot_end_the_trust_that_keeps_a_file_in_force(machine, teach):
    machine.write(f".guard/{FILE}", "programs: {acme: {}}")
    with pytest.raises(GuardError, match="would end the trust"):
        teach(command="acme", project=True)


def test_a_rule_that_a_setting_turns_off_is_not_passed_off_as_in_force(machine, teach):
    assert teach(command="acme").warnings == []
    machine.write(machine.config / "config.yaml", "packs: {learned: false}")
    assert "not in force" in teach(command="other").warnings[0]


def test_a_missing_vault_costs_only_the_note(machine, teach):
    machine.write(machine.config / "config.yaml", "vault: ~/unmounted")
    assert "no note" in teach(command="acme").warnings[0]
    assert in_force(machine)["learned.acme"]["notes"] == []


def test_a_secret_in_an_example_is_never_written(machine, teach):
    secret = "ghp_" + "aB3" * 12
    teach(command=f"acme login --token {secret}", message=f"Do not paste {secret}.")
    written = [path.read_bytes() for path in machine.home.rglob("*") if path.is_file()]
    assert not any(secret.encode() in content for content in written)
    (rule,) = in_force(machine).values()
    assert "masked" not in json.dumps(rule["when"])


def test_a_dry_run_shows_the_rule_and_its_past_matches_and_saves_nothing(machine, warm):
    commands = ["npm i zod", "pnpm i", "npm i zod"]
    uses = (
        {"type": "tool_use", "id": f"t{n}", "name": "Bash", "input": {"command": command}}
        for n, command in enumerate(commands)
    )
    lines = (
        {"type": "assistant", "sessionId": "s", "uuid": use["id"], "cwd": str(machine.project)}
        | {"message": {"role": "assistant", "content": [use]}}
        for use in uses
    )
    machine.write(machine.home / ".claude/projects/p/s.jsonl", "\n".join(map(json.dumps, lines)))
    before = set(machine.home.rglob("*"))
    shown = machine.guard("learn", "npm install x", "-m", "Use pnpm", "--dry-run").stdout
    assert "program: npm, command: install" in shown
    assert "matched 2 of 3 recent calls:\n  npm i zod  (2 times)" in shown
    assert set(machine.home.rglob("*")) == before


def test_a_rule_can_come_from_a_log_record_or_json(machine, warm):
    machine.commit({"a": ""})
    machine.bash("ls && git commit --no-verify -m x")
    record = machine.records("decision")[0]["id"]
    assert machine.guard("learn", record, "-m", "Fix what the hook reports").returncode == 0
    lesson = {"when": {"effect": "git.purge"}, "match": ["git filter-branch"], "message": "No."}
    refused = machine.guard("learn", "-", stdin=json.dumps(lesson | {"action": "deny"}))
    assert refused.returncode == 1 and "starts as `warn`" in refused.stderr
    assert machine.guard("learn", stdin=json.dumps(lesson)).returncode == 0
    assert set(in_force(machine)) == {"learned.git-commit-no-verify", "learned.git-purge"}


def test_a_rule_that_ignores_the_operands_says_how_to_keep_them(warm):
    learn = ("learn", "rm -rf build", "-m", "Keep the cache.")
    options = warm.guard(*learn).stdout.partition("To keep them, add: ")[2].split()
    assert "Replaced" in warm.guard(*learn, *options).stdout
    (rule,) = in_force(warm).values()
    assert rule["when"][0]["args"] == "build"


def test_a_log_that_cannot_be_used_does_not_cost_the_rule(warm):
    (warm.state / "compliance.jsonl").mkdir(parents=True)
    done = warm.guard("learn", "acme wipe", "-m", "No.")
    assert "The rule is saved, but" in done.stderr
    assert set(in_force(warm)) == {"learned.acme-wipe"}


@pytest.mark.slow
def test_killing_learn_leaves_every_file_whole(warm, teach):
    teach(command="acme deploy")
    file, note = warm.config / "policies/learned.yaml", warm.vault / "lessons/acme-wipe.md"
    old, texts, notes = file.read_text(), set(), set()
    argv = [BIN / "guard", "learn", "acme wipe", "-m", "No."]
    for _ in kill_at_random(warm, argv, 8, earliest=0.7):
        texts.add(file.read_text())
        if note.exists():
            notes.add(note.read_text())
        assert file.read_text() == old or note.exists()
        file.write_text(old)
        note.unlink(missing_ok=True)
    assert teach(command="acme wipe", message="No.").status == "new"
    assert texts - {old} == {file.read_text()} and notes == {note.read_text()}
    assert not load_policy(Context.current(), str(warm.project)).problems
