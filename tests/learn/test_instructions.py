import json
import sys

import pytest

from benchmarks import instructions as benchmark
from guard.host.context import Context
from guard.learn.instructions import Instructions
from guard.learn.past import Past
from guard.learn.teacher import Teacher
from guard.policy.loading import load_policy
from tests.log.records import decision, write_log

TEXT = """\
---
title: Never run `front matter`
---
# Shop

A web shop, written in Python.

- Use pnpm, not npm.
- Never edit `src/gen/`
  by hand.
- Keep functions short.
- Never run `pytest`.

<!-- Never run `hidden` -->
```sh
uv run pytest
# Never run `in a block`
```
"""


pytestmark = pytest.mark.usefixtures("warm")


def read(machine, text):
    return Instructions(
        Context.current(),
        text,
        Teacher(Context.current(), load_policy(Context.current(), str(machine.project))),
    )


@pytest.mark.parametrize("path", sorted(benchmark.DATA.glob("*.yaml")), ids=lambda path: path.stem)
def test_labelled_lines_seldom_become_wrong_rules(path):
    tally = benchmark.score(path)
    assert tally["wrong"] <= 0.02 * tally["lines"]
    assert tally["right"] >= 0.65 * tally["enforceable"]


def test_only_visible_instructions_are_read_and_the_rest_is_explained(machine):
    found = {each.statement.line: each for each in read(machine, TEXT).found}
    assert {line: len(each.proposals) for line, each in found.items()} == {8: 1, 9: 1, 11: 0, 12: 0}
    assert "`uv run pytest`, which line 16 gives" in found[12].reason


def test_a_ban_that_is_only_a_sign_is_listed_as_not_enforced(warm):
    (found,) = read(warm, "- \u274c `pip install`").found
    assert found.reason and not found.proposals


def test_lines_with_no_marks_are_separate_unless_one_is_a_condition(machine):
    found = read(
        machine, "never run `acme a`\nNEVER run `acme b`\n\nOn CI\nnever run `acme c`"
    ).found
    assert [len(each.proposals) for each in found] == [1, 1, 0]


@pytest.mark.parametrize("lead", ["## Legacy app\n", "**Legacy app**\n", "- Legacy app\n  "])
def test_a_ban_for_one_part_of_a_project_gives_no_rule(machine, lead):
    (found,) = read(machine, f"{lead}- Use npm, not pnpm.").found
    assert found.reason == 'it may hold only under "Legacy app".'


def test_a_line_that_is_about_manner_or_source_bans_no_command(warm):
    lines = [
        "Never run `docker compose up`; always add `-d`.",
        "Never run `pytest`. It is slow. Run a single file instead.",
        "Never run `pnpm dev` (run it in the background instead).",
        "Use `vitest`, not `jest`, for new tests.",
        "No `console.log` (tests are exempt).",
        "Use `new` instead of `make`.",
        "Use `gray` instead of `black`.",
    ]
    found = read(warm, "".join(f"- {line}\n" for line in lines)).found
    assert [each.proposals for each in found] == [[]] * len(lines)


def test_a_member_of_an_object_is_not_taken_for_a_file(warm):
    names = ["process.env", "import.meta.env", "Rails.env", "res.json", "prod.env", "res/a.json"]
    found = read(warm, "".join(f"- Never read `{name}`.\n" for name in names)).found
    assert [len(each.proposals) for each in found] == [0, 0, 0, 0, 1, 1]


def test_a_line_whose_rule_would_match_most_recent_calls_is_not_proposed(warm):
    write_log(warm, [decision("acme build") for _ in range(100)])
    policy = load_policy(Context.current(), str(warm.project))
    (found,) = Instructions(
        Context.current(),
        "Never run `acme`.",
        Teacher(Context.current(), policy),
        Past(Context.current(), policy),
    ).found
    assert not found.proposals and "100 of the last 100 calls" in found.reason


def test_the_person_accepts_each_rule_or_all(machine):
    machine.write("AGENTS.md", TEXT.replace("\n", "\r\n").encode("utf-16"))
    learn = ("learn", "--from-file", "AGENTS.md", "--project")
    unanswered = machine.guard(*learn)
    assert unanswered.returncode == 1 and "--yes" in unanswered.stderr
    asked = machine.guard(*learn, stdin="n\ny\n").stdout
    assert "2 rules proposed, 1 saved" in asked and "11: Keep functions short." in asked
    assert "1 rule proposed, 1 saved, 1 already known" in machine.guard(*learn, "--yes").stdout
    assert "Use pnpm, not npm." in machine.bash("npm ci").context


def use_model(machine, script):
    command = json.dumps([sys.executable, "-c", script])
    machine.write(machine.config / "config.yaml", f"model: {{command: {command}}}")


def test_the_model_drafts_the_rest_and_each_draft_must_pass_its_own_examples(machine):
    draft = {"kind": "command", "requires": "", "message": "CI does this."}
    drafts = [
        {"number": 0, "subject": "acme ship", "breaks": ["acme ship a"], "keeps": ["acme list"]},
        {"number": 1, "subject": "acme tag", "breaks": ["git tag v1"], "keeps": ["acme list"]},
        {"number": 2, "subject": "acme bump", "breaks": [], "keeps": []},
        {"number": 9, "subject": "acme drop", "breaks": ["acme drop"], "keeps": ["acme list"]},
    ]
    use_model(machine, f"print({json.dumps({'drafts': [draft | each for each in drafts]})!r})")
    text = "- Only CI ships.\n- Only CI tags.\n- Only CI bumps.\n- Never run `acme wipe`."
    shipping, tagging, bumping, wiping = read(machine, text).found
    assert shipping.by_model and shipping.proposals[0][0].rule["action"] == "warn"
    assert not tagging.proposals and "does not fire on its example" in tagging.reason
    assert not bumping.proposals
    assert wiping.proposals and not wiping.by_model


def test_plain_forms_still_work_when_the_model_fails(machine):
    use_model(machine, "raise SystemExit(1)")
    instructions = read(machine, "- Only CI ships.\n- Never run `acme wipe`.")
    assert [len(each.proposals) for each in instructions.found] == [0, 1]
    assert "did not draft" in instructions.problems[0]
