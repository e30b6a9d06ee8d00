"""A machine with an organisation, judged in process through the hook's own stages."""

import itertools
import json

from guard.core.model import Abilities, Event, ToolCall
from guard.host.context import Context
from guard.pipeline import runner
from guard.policy.loading import load_policy

_CALLS = itertools.count()


def rules(*written, **more):
    """A rule file. Each rule refuses, unless it says otherwise."""
    filled = [{"action": "deny", "message": f"{rule['id']} says no."} | rule for rule in written]
    return json.dumps({"rules": filled, **more}, indent=1)


def forbid(program, identifier="", **more):
    when = {"effect": "run", "program": program}
    return {"id": identifier or f"no.{program}", "when": when, "match": [program]} | more


class World:
    def __init__(self, machine):
        self.machine = machine
        self.system = machine.home.parent / "system"

    @property
    def context(self):
        return Context(self.machine.env, str(self.machine.project), system_dir=str(self.system))

    def organisation(self, name, text):
        return self.machine.write(self.system / name, text)

    def user(self, name, text):
        return self.machine.write(self.machine.config / name, text)

    def project(self, name, text):
        return self.machine.write(f".guard/{name}", text)

    def personal(self, name, text):
        return self.machine.write(f".git/guard/{name}", text)

    def policy(self, cwd=None, **options):
        return load_policy(self.context, str(cwd or self.machine.project), **options)

    def event(self, kind, cwd=None, **fields):
        cwd = str(cwd or self.machine.project)
        can = Abilities(block=True, ask=True)
        event = Event(kind, agent="claude", session="s", cwd=cwd, can=can, **fields)
        return runner.process(self.context, event, self.policy(cwd))

    def call(self, command, cwd=None):
        call = ToolCall.shell(command)
        call.id = str(next(_CALLS))
        run = self.event("before_tool", cwd, call=call)
        assert not [notice for notice in run.outcome.notices if " failed" in notice]
        return run

    def succeed(self, command, cwd=None):
        """Both events of a command that passes. It is never run."""
        run = self.call(command, cwd)
        return self.event("after_tool", cwd, call=run.event.call, succeeded=True)

    def verdict(self, command, cwd=None):
        return self.call(command, cwd).decision.verdict

    def found(self, command, cwd=None):
        return {
            finding.rule: finding.action for finding in self.call(command, cwd).decision.findings
        }
