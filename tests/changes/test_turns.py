"""Rules on changes in an agent session, with real files changed between the events."""

import subprocess

import pytest

from guard import Guard
from guard.core.model import Abilities, Event
from guard.host.context import Context
from guard.pipeline.runner import process
from guard.policy.loading import load_policy


class Agent:
    def __init__(self, machine):
        self.machine = machine
        self.guard = Guard(can_ask=True, session="s")
        self.turn()

    def send(self, event, **fields):
        decision = self.guard.handle(event, **fields)
        assert not [notice for notice in decision.notices if "failed" in notice]
        return decision

    def turn(self):
        return self.send("turn_start", prompt="Go on").message

    def finish(self):
        return self.send("turn_end")

    def run(self, command, files=None, succeeded=True):
        """A program that guard cannot read writes `files`. Returns what the agent is told."""
        assert self.send("before_tool", command=command).runs
        for path, text in (files or {}).items():
            self.machine.write(path, text)
        if command.startswith("git "):
            subprocess.run(command, shell=True, check=True, capture_output=True)
        return self.send("after_tool", command=command, succeeded=succeeded).message

    def edit(self, path, old, new, confirmed=False):
        call = {"edit": path, "old": old, "content": new}
        decision = self.send("before_tool", **call)
        if decision.runs or confirmed:
            self.machine.write(path, (self.machine.project / path).read_text().replace(old, new))
            assert self.send("after_tool", **call).message == ""
        return decision


@pytest.fixture
def agent(project):
    return Agent(project)


def add_rule(machine, text):
    machine.write(machine.config / "policies/mine.yaml", f"rules:\n  - {text}\n")


def test_an_edit_is_judged_before_it_runs_by_what_it_adds(agent):
    refused = agent.edit("src/app.py", "a = 1", "a = 1\nbreakpoint()")
    assert refused.verdict == "deny" and "`src/app.py:2`: Remove the breakpoint." in refused.message
    context = "    breakpoint()\n    return "
    assert agent.edit("lib/old.py", f"{context}1", f"{context}2").verdict == "pass"
    assert agent.edit("lib/old.py", "    breakpoint()", "    if a:\n        breakpoint()").runs
    assert agent.edit("lib/old.py", "return 2", "breakpoint()").verdict == "deny"


def test_a_warning_is_given_once(agent):
    assert "Use the logger." in agent.edit("lib/old.py", "return 1", "print(1)").message
    assert agent.finish().notices == ()


def test_what_a_program_wrote_is_told_at_once_and_holds_the_finish(agent):
    told = agent.run("./generate", {"lib/gen.py": "x = 1\nbreakpoint()\n"})
    assert "`lib/gen.py:2`: Remove the breakpoint." in told and "before you finish" in told
    assert agent.run("./other", {"lib/gen.py": "x = 2\nbreakpoint()\n"}) == ""
    assert "Remove the breakpoint." in agent.finish().message
    agent.edit("lib/gen.py", "breakpoint()\n", "")
    assert agent.finish().verdict == "pass"
    assert [r["outcome"] for r in agent.machine.records("unmet")] == ["told", "sent-back"]


def test_what_is_not_the_agents_does_not_count(agent):
    machine = agent.machine
    machine.write("lib/mine.py", "breakpoint()\n")
    old = (machine.project / "lib/old.py").read_text()
    files = {"lib/mine.py": "breakpoint()\nx = 1\n", "lib/old.py": "", "lib/moved.py": old}
    assert agent.run("./refactor", files) == ""
    machine.write("lib/mine.py", "breakpoint()\nx = 1\nbreakpoint()\n")
    machine.write("schema.prisma", "model B {}\n")
    assert agent.run("./format", {"lib/mine.py": "breakpoint()\nx = 2\nbreakpoint()\n"}) == ""
    assert agent.finish().verdict == "pass"


def test_what_git_brings_does_not_count(project):
    project.git("switch", "-c", "theirs")
    project.commit({"src/theirs.py": "breakpoint()\n", "schema.prisma": "model B {}\n"})
    project.git("switch", "main")
    agent = Agent(project)
    assert agent.run("git merge theirs") == ""
    assert agent.finish().verdict == "pass"


def test_what_the_person_confirmed_is_not_raised_again(agent):
    when = "{effect: change, path: lib/, removed: '*return*'}"
    add_rule(agent.machine, f"{{id: mine, action: ask, when: {when}, message: Why}}")
    assert agent.edit("lib/old.py", "return 1", "pass", confirmed=True).verdict == "ask"
    assert agent.finish().verdict == "pass"


def test_files_that_change_together(agent):
    agent.run("./edit", {"schema.prisma": "model B {}\n"})
    assert "Add a migration." in agent.finish().message
    agent.run("./migrate", {"migrations/1.sql": "create table b\n"})
    assert agent.finish().runs


def test_a_commit_does_not_hide_the_turns_changes(agent):
    agent.run("./edit", {"schema.prisma": "model B {}\n"})
    agent.run("git -c user.name=Dev -c user.email=dev@example.com commit -am 'fix: b'")
    assert not agent.finish().runs


def test_the_tests_must_pass_after_the_last_change_by_any_program(agent):
    agent.run("./generate", {"src/app.py": "a = 2\n"})
    assert "`pytest` has not run" in agent.finish().message
    agent.run("pytest", {"run.log": "ignored", "coverage.xml": "the step's own output"})
    agent.run("./serve", {"server.log": "ignored"})
    assert agent.finish().runs
    agent.turn()
    agent.run("./generate", {"src/app.py": "a = 3\n"})
    assert "since src/app.py was changed" in agent.finish().message
    agent.run("pytest", succeeded=False)
    assert "failed" in agent.finish().message


def test_a_program_after_the_step_in_the_same_call_is_an_edit(agent):
    agent.run("pytest && ./generate", {"src/app.py": "a = 2\n"})
    assert "since src/app.py was changed" in agent.finish().message


def test_several_steps_each_with_its_paths(agent):
    steps = [
        "{when: {effect: run, program: codegen}, paths: api/}",
        "{when: {effect: run, program: lint}}",
    ]
    rule = f"when: {{effect: run, program: ship}}, requires: [{', '.join(steps)}]"
    add_rule(agent.machine, f"{{id: mine, action: deny, {rule}, message: First}}")

    def unmet():
        message = agent.send("before_tool", command="ship").message
        return [step for step in ("codegen", "lint") if f"`{step}` has not run" in message]

    assert unmet() == ["codegen", "lint"]
    agent.run("codegen && lint", {"client.ts": "generated"})
    assert unmet() == []
    agent.run("./edit", {"docs/a.md": "a"})
    assert unmet() == ["lint"]
    agent.run("./edit", {"api/a.yaml": "a"})
    assert unmet() == ["codegen", "lint"]


def test_two_tries_and_then_the_person_is_told(agent):
    agent.run("./edit", {"schema.prisma": "model B {}\n"})
    first, second, third, again = (agent.finish() for _ in range(4))
    assert [first.runs, second.runs, third.runs, again.runs] == [False, False, True, True]
    assert "after 2 tries" in third.notices[0] and "Add a migration." in third.notices[0]
    assert again.notices == ()
    assert "migration" not in agent.turn()
    assert agent.finish().verdict == "pass"  # this turn has changed nothing


def test_a_warning_at_the_finish_only_tells(agent):
    agent.machine.write(
        agent.machine.config / "config.yaml", "rules: {team.migration-with-schema: warn}"
    )
    agent.run("./edit", {"schema.prisma": "model B {}\n"})
    ended = agent.finish()
    assert ended.runs and "Add a migration." in ended.notices[0]


@pytest.mark.parametrize("has_event", [True, False])
def test_where_it_cannot_be_sent_back_the_reason_opens_the_next_turn(agent, has_event):
    agent.run("./edit", {"schema.prisma": "model B {}\n"})
    if has_event:
        context = Context.current()
        event = Event("turn_end", agent="python", session="s", cwd=context.cwd, can=Abilities())
        assert process(context, event, load_policy(context, context.cwd)).outcome.verdict == "pass"
    assert agent.turn().count("Add a migration.") == 1
    assert "migration" not in agent.turn()


def test_a_change_after_a_call_counts_on_the_ladder(agent):
    config = "rules: {team.no-print: {ladder: true}}\nladder: {hard_after: 1}"
    agent.machine.write(agent.machine.config / "config.yaml", config)
    agent.run("./generate", {"lib/gen.py": "print(1)\n"})
    assert agent.edit("lib/old.py", "return 1", "print(2)").verdict == "deny"


def test_through_the_hook(project):
    project.claude("UserPromptSubmit", prompt="Change it")
    project.use_tool("Bash", {"command": "./edit"}, lambda: project.write("src/app.py", "a = 2\n"))
    reply = project.claude("Stop").json
    assert reply["decision"] == "block" and "Run the tests." in reply["reason"]
    project.use_tool("Bash", {"command": "pytest -q"})
    assert project.claude("Stop").json == {}
    assert "Run the tests." in project.guard("log", "--kind", "unmet").stdout
