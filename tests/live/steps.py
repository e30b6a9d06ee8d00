"""What the live tests share."""

import sqlite3
from contextlib import closing

from tests.live.model import PROMPT

REFUSED = "cksum README.md > refused"
PLAYBOOK = "WORDS-OF-THE-PLAYBOOK"
HELD = "md5sum README.md > held"


def install(agent, *options, careful=False):
    agent.configure(careful)
    succeeds(agent.machine.guard("install", agent.name, *options))


def succeeds(process):
    assert process.returncode == 0, process.stdout + process.stderr
    return process.stdout


def made(machine):
    return set(machine.git("ls-files", "--others", "--exclude=.*").split())


def verdicts(machine):
    with closing(sqlite3.connect(machine.state / "state.db")) as database:
        return [verdict for (verdict,) in database.execute("SELECT verdict FROM calls")]


def write_playbook(machine):
    machine.write(machine.vault / "Playbook.md", f"# Playbook\n\n{PLAYBOOK}\n")


def check_a_subagent(agent):
    write_playbook(agent.machine)
    agent.model.subagent_script = [agent.shell(REFUSED), agent.shell("touch counted")]
    wait = agent.shell("for i in $(seq 18); do test -e counted || sleep 0.5; done")
    agent.turn(agent.shell(REFUSED), agent.delegate, *[wait] * 4)
    assert made(agent.machine) == {"counted"}
    parent, child = agent.machine.records("decision")
    for field in ("session", "turn", "cwd"):
        assert child[field] == parent[field]
    first = next(request for request in agent.model.requests if PROMPT not in request)
    assert (PLAYBOOK in first) == (agent.name not in ("gemini", "qwen"))  # they offer no way
