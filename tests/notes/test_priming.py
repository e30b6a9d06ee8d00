import shutil
from concurrent.futures import ThreadPoolExecutor

import pytest

from guard.host.context import Context
from guard.notes.vault import create_default
from tests.machine import Reply
from tests.notes.agent import Agent, primed_agent
from tests.notes.sample import TASK, fill


@pytest.fixture(autouse=True)
def vault(warm):
    fill(warm)


def test_each_new_context_gets_the_playbooks_and_an_index(machine):
    machine.write(".guard/notes/playbook.md", "Use pnpm. password=hunter2222")
    agent = Agent(machine)
    helper = Agent(machine, subagent="a1")
    for outcome in (agent.start(), agent.start("compact"), helper.send("subagent_start")):
        assert "Friday" in outcome.said
        assert "Use pnpm. password=[masked]" in outcome.said
        assert "backend/Money.md" in outcome.said
        assert "cents" not in outcome.said


@pytest.mark.parametrize(
    ("room", "length"), [(10_000, 8000), (10_000, 7500), (1000, 2000), (40, 99)]
)
def test_a_playbook_goes_in_whole_or_as_a_pointer(machine, room, length):
    machine.write(machine.vault / "Playbook.md", "START" + "x" * (length - 8) + "END")
    said = Agent(machine, context=room).start().said
    assert len(said) <= min(room, 8000)
    assert ("START" in said) == ("END" in said) == (length == 7500)
    assert ("Playbook.md" in said) == (room > 40)


def test_a_turn_primes_when_no_earlier_event_could(machine):
    agent = Agent(machine, context=0)
    agent.start()
    agent.room = 10_000
    assert "Friday" in agent.prompt("hello").said
    assert agent.prompt("hello").said == ""
    agent.room = 0
    agent.send("compaction")
    agent.room = 10_000
    assert "Friday" in agent.prompt("hello").said


def test_one_compaction_told_twice_primes_once(machine):
    agent = Agent(machine)
    agent.start("compact")
    assert agent.send("compaction", wait=1).said == agent.prompt("hello").said == ""


def test_a_start_that_is_overtaken_by_the_first_prompt_repeats_nothing(machine):
    agent = Agent(machine)
    assert "Friday" in agent.prompt(TASK).said
    assert agent.send("session_start", source="startup", wait=0).said == ""
    assert "DynamoDB" not in agent.prompt(TASK).said
    assert "Friday" in agent.send("session_start", source="clear", wait=0).said


def test_a_start_and_a_prompt_at_once_prime_once(machine):
    def send(session, event):
        payload = {"sessionId": session, "cwd": str(machine.project), "source": "new"}
        return machine.hook("copilot", payload | {"prompt": "hello"}, event).stdout

    with ThreadPoolExecutor(2) as pool:
        for session in "abc":
            replies = pool.map(send, [session] * 2, ["sessionStart", "userPromptSubmitted"])
            assert "".join(replies).count("Friday") == 1


def test_a_first_time_user_gets_next_to_nothing(machine):
    shutil.rmtree(machine.vault)
    assert Agent(machine, session="no vault").start().said == ""
    create_default(Context.current())
    agent = Agent(machine)
    greeting = agent.start().said
    assert len(greeting.replace(str(machine.vault), "")) < 300
    assert "notes search" not in greeting
    assert agent.prompt("add a note when guard refuses a call").said == ""
    assert agent.shell("touch a.txt").said == ""
    assert Agent(machine, subagent="a1").send("subagent_start").said == greeting


def test_the_handoff_tells_of_the_last_session_in_this_project(machine):
    first = primed_agent(machine, session="first")
    first.prompt(f"{TASK}, use token=abcdef123456")
    first.prompt("yes")
    first.call({"effect": "write", "path": "main.tf", "content": ""})
    first.call({"effect": "write", "path": "failed.tf", "content": ""}, succeeded=False)
    assert first.shell("rm -rf ~").verdict == "deny"
    primed_agent(machine, session="idle")
    said = Agent(machine, session="next").start().said
    assert f"{TASK}, use token=[masked]" in said
    assert "It changed: main.tf\n" in said
    assert "refused: rm -rf ~" in said
    assert b"abcdef123456" not in (machine.state / "state.db").read_bytes()

    machine.project = machine.write(machine.home / "other/file").parent
    assert TASK not in Agent(machine, session="elsewhere").start().said


def test_a_missing_vault_is_reported(machine):
    machine.write(machine.config / "config.yaml", "vault: ~/unmounted")
    assert "~/unmounted cannot be read" in "".join(Agent(machine).start().notices)


def test_priming_that_comes_back_inside_a_prompt_is_not_the_task(machine):
    def send(event, session, **fields):
        payload = {"hook_event_name": event, "session_id": session, "cwd": str(machine.project)}
        return Reply(machine.hook("gemini", payload | fields)).context

    priming = send("SessionStart", "first")
    prompt = f"<hook_context>{priming}</hook_context>\n\nwrite a haiku"
    assert send("BeforeAgent", "first", prompt=prompt) == ""
    assert "Its last task: write a haiku\n" in send("SessionStart", "next")
