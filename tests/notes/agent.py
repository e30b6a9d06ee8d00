"""An agent session driven through the pipeline in process, on a clock of its own."""

import os
import time
import uuid

from guard.core.model import Abilities, Event, ToolCall
from guard.host.context import Context
from guard.pipeline.runner import process
from guard.policy.loading import load_policy


class Agent:
    may_fail = False

    def __init__(self, machine, session="s1", subagent="", context=10_000):
        self.machine = machine
        self.identity = {"agent": "claude", "session": session, "subagent": subagent}
        self.room = context
        self.now = time.time()

    def send(self, kind, *, wait=5, **fields):
        """The outcome, with its context and reasons joined as `said`."""
        self.now = max(self.now + wait, time.time())
        cwd = str(self.machine.project)
        can = Abilities(block=True, ask=True, context=self.room)
        event = Event(kind, cwd=cwd, can=can, **self.identity, **fields)
        context = Context(os.environ, cwd, now=self.now)
        outcome = process(context, event, load_policy(context, cwd)).outcome
        outcome.said = "\n\n".join(outcome.context + outcome.reasons)
        assert self.may_fail or "the stage" not in "".join(outcome.notices)
        return outcome

    def start(self, source="startup"):
        return self.send("session_start", source=source)

    def prompt(self, text, human=True):
        return self.send("turn_start", prompt=text, human=human)

    def call(self, action, *, role="action", succeeded=True, wait=5):
        """The outcome of the call if it is held, else of the event after it. Nothing is run."""
        call = ToolCall("tool", action, [action], id=uuid.uuid4().hex, role=role)
        before = self.send("before_tool", call=call, wait=wait)
        if before.reasons:
            return before
        after = self.send("after_tool", call=call, succeeded=succeeded, wait=0)
        after.said = before.said + after.said
        after.notices += before.notices
        return after

    def shell(self, command, **options):
        return self.call({"shell": command}, **options)

    def read(self, note, **options):
        return self.call({"effect": "read", "path": str(self.machine.vault / note)}, **options)

    def is_held(self, command="touch a.txt", **options):
        return self.shell(command, **options).verdict == "consult"


def primed_agent(machine, config="", **options):
    if config:
        machine.write(machine.config / "config.yaml", config)
    agent = Agent(machine, **options)
    agent.start()
    return agent
